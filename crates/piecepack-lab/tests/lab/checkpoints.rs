//! Going on from a checkpoint.

use std::fs;
use std::path::Path;

use piecepack_bots::BotSpec;
use piecepack_core::Seed;
use piecepack_lab::checkpoint::Checkpoint;
use piecepack_lab::ledger::Ending;
use piecepack_lab::{Plan, PlaytestError, Report, Study, Variation};

use super::lottery::Lottery;

/// The run of `plan()` with a CSV, stopped twice and then killed in the middle of a line.
const SAMPLE: &str = include_str!("../samples/checkpoint-format-1.jsonl");

fn study() -> Study<Lottery> {
    let trial = |edge| {
        let entrants = vec![BotSpec::RANDOM.into(); 2];
        Variation::new(format!("edge,\n{edge}"), Lottery::new(2, edge), entrants).unwrap()
    };
    Study::new(vec![trial(0), trial(9)]).unwrap()
}

fn plan() -> Plan<'static> {
    Plan::new(12, Seed::new(1))
}

/// The sample, as if this release had played it. Random play is the same in every one.
fn sample() -> String {
    SAMPLE.replacen("0.1.0", env!("CARGO_PKG_VERSION"), 1)
}

fn go_on(path: &Path, plan: &Plan<'_>) -> Result<(Report, Vec<u8>), PlaytestError> {
    let (mut checkpoint, mut csv) = (Checkpoint::open(path)?, Vec::new());
    let ending = study().run_while_able(plan, Some(&mut csv), Some(&mut checkpoint))?;
    assert_eq!(ending.fault, None);
    Ok((ending.report, csv))
}

#[test]
fn a_checkpoint_of_format_1_goes_on_to_an_unbroken_run_wherever_it_was_cut() {
    let (folder, sample, mut csv) = (tempfile::tempdir().unwrap(), sample(), Vec::new());
    let (path, whole) = (folder.path().join("kept"), study().run_with_csv(&plan(), &mut csv));
    let (whole, mut held) = ((whole.unwrap(), csv), Vec::new());
    let ends = sample.match_indices('\n').flat_map(|(at, _)| [at - 9, at, at + 1]);
    for length in [0, 5].into_iter().chain(ends).chain([sample.len()]) {
        fs::write(&path, &sample[..length]).unwrap();
        held.push(Checkpoint::open(&path).unwrap().games());
        assert_eq!(go_on(&path, &plan()).unwrap(), whole, "cut at {length}");
        // It now holds every game, so none need be played.
        assert_eq!(go_on(&path, &plan().stop_when(&|| true)).unwrap(), whole, "cut at {length}");
    }
    held.dedup();
    assert_eq!(held, [0, 3, 7]);
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_left_as_it_was() {
    let (folder, good) = (tempfile::tempdir().unwrap(), sample());
    let path = folder.path().join("kept");
    let edited = |old, new| good.replacen(old, new, 1);
    let cases = [
        (good.clone(), Plan::new(12, Seed::new(2)), "they differ in the seed"),
        (good.clone(), Plan::new(13, Seed::new(1)), "they differ in the number of games"),
        (good.clone(), plan().forfeit(true), "whether a bot that fails forfeits"),
        (edited(r#""edge":9"#, r#""edge":8"#), plan(), "they differ in the rules"),
        (edited(r#""release":""#, r#""release":"9"#), Plan::new(12, Seed::new(2)), "the seed"),
        (edited(":1,", ":2,"), plan(), "it has format 2, which needs a newer release"),
        (edited(r#""by_seat":["#, r#""by_seat":[1"#), plan(), "it is damaged"),
        (edited(r#"{"rows""#, "\0"), plan(), "it is damaged"),
        (edited(r#"{"rows":""#, r#"{"rows":"x\n"#), plan(), "it is damaged"),
        ("my notes".to_owned(), plan(), "it is not a checkpoint"),
    ];
    for (text, plan, cause) in cases {
        fs::write(&path, &text).unwrap();
        let error = go_on(&path, &plan).unwrap_err().to_string();
        assert!(error.contains(cause), "no {cause:?} in {error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_checkpoint_of_another_release_gives_its_report_and_rows_and_no_new_game() {
    let (folder, mut whole) = (tempfile::tempdir().unwrap(), Vec::new());
    study().run_with_csv(&plan(), &mut whole).unwrap();
    // That release had other options.
    let older = SAMPLE.replacen("0.1.0", "0.0.9", 1).replace(r#""edge":"#, r#""old":1,"edge":"#);
    let path = folder.path().join("kept");
    fs::write(&path, &older).unwrap();
    for _ in 0..2 {
        let (mut checkpoint, mut csv) = (Checkpoint::open(&path).unwrap(), Vec::new());
        let ending = study().run_while_able(&plan(), Some(&mut csv), Some(&mut checkpoint));
        let Ending { report, fault } = ending.unwrap();
        assert!(fault.unwrap().to_string().contains("release `0.0.9` played its games"));
        assert_eq!(report.games(), 7);
        assert!(whole.starts_with(&csv) && csv.len() > whole.len() / 2);
        assert!(older.starts_with(&fs::read_to_string(&path).unwrap()));
    }
}

/// Goes on from the sample, with `meddle` done to the file once the run has it open. Answers the
/// run's fault.
#[cfg(unix)]
fn meddled(path: &Path, meddle: impl Fn() + Sync) -> Option<PlaytestError> {
    fs::write(path, sample()).unwrap();
    let (mut checkpoint, once) = (Checkpoint::open(path).unwrap(), std::sync::Once::new());
    let progress = |_| once.call_once(&meddle);
    study()
        .run_while_able(&plan().on_progress(&progress), None, Some(&mut checkpoint))
        .unwrap()
        .fault
}

#[cfg(unix)]
#[test]
fn a_checkpoint_that_is_removed_or_replaced_by_a_copy_is_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let [path, copy] = ["kept", "copy"].map(|name| folder.path().join(name));
    let remove = || fs::remove_file(&path).unwrap();
    let replace = || fs::copy(&path, &copy).and_then(|_| fs::rename(&copy, &path)).unwrap();
    for meddle in [&remove as &(dyn Fn() + Sync), &replace] {
        assert_eq!(meddled(&path, meddle), None);
        assert_eq!(Checkpoint::open(&path).unwrap().games(), 12);
    }
}

#[cfg(unix)]
#[test]
fn a_checkpoint_that_now_holds_something_else_ends_the_run_and_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [path, other] = ["kept", "other"].map(|name| folder.path().join(name));
    let overwrite = || fs::write(&path, "precious").unwrap();
    let replace =
        || fs::write(&other, "precious").and_then(|()| fs::rename(&other, &path)).unwrap();
    for meddle in [&overwrite as &(dyn Fn() + Sync), &replace] {
        let fault = meddled(&path, meddle).unwrap().to_string();
        assert!(fault.contains("another program has changed it"), "{fault}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    }
}

#[test]
fn a_save_drops_old_tallies_once_they_are_most_of_the_file_and_keeps_the_rows() {
    let (folder, sample, mut csv) = (tempfile::tempdir().unwrap(), sample(), Vec::new());
    let path = folder.path().join("kept");
    let whole = (study().run_with_csv(&plan(), &mut csv).unwrap(), csv);
    let saved =
        sample.split_inclusive('\n').find(|line| line.starts_with(r#"{"tallies""#)).unwrap();
    fs::write(&path, sample.replacen(saved, &saved.repeat(500), 1)).unwrap();
    assert_eq!(go_on(&path, &plan()).unwrap(), whole);
    assert!(fs::read(&path).unwrap().len() < 2 * sample.len());
    assert_eq!(go_on(&path, &plan().stop_when(&|| true)).unwrap(), whole);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
