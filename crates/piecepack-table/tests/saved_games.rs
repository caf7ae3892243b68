//! Saving, resuming and the one-writer rule.

use std::fs;
use std::path::{Path, PathBuf};

use piecepack_bots::BotSpec;
use piecepack_core::options::Settings;
use piecepack_core::record::MAX_BYTES;
use piecepack_core::{Seat, Seed};
use piecepack_table::{Claim, FileError, FileFault, SaveFile, Table};
use tempfile::TempDir;

const FRESH: Seed = Seed::new(999);

/// A hand-written record in which seat 1 has just made a choice that it may take back.
const BY_HAND: &str = "# Our game\nformat = 1\ngame = \"under-the-cupboard\"\n---\n\
                       * divider 1\n1 stack 16 1\n# thinking\n1 stack 15 2 # why not";

fn start(game: &str, options: &str) -> Box<dyn Table> {
    let settings: Settings = options.parse().unwrap();
    piecepack_table::find(game).unwrap().rules(&settings).unwrap().start(Seed::new(3))
}

fn step(table: &mut dyn Table) -> bool {
    table.deal() || table.play_bot(&BotSpec::RANDOM).unwrap()
}

fn text(table: &dyn Table) -> String {
    let mut text = Vec::new();
    table.recorded().write_appendable(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn file(content: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.game");
    fs::write(&path, content).unwrap();
    (folder, path)
}

fn resume(path: &Path) -> Result<(SaveFile, Box<dyn Table>), FileError> {
    let (claim, opened) = Claim::open(path, FRESH)?;
    Ok((claim.resume(&*opened.table)?, opened.table))
}

#[test]
fn a_game_cut_at_any_byte_of_its_steps_resumes_to_the_same_end() {
    for (game, options) in
        [("choosy-sushi", "turn_limit = 60"), ("under-the-cupboard", "players = 2")]
    {
        let mut straight = start(game, options);
        let header = text(&*straight).len();
        while step(&mut *straight) {}
        let whole = text(&*straight);
        for cut in header..=whole.len() {
            let mut opened = piecepack_table::read(&whole.as_bytes()[..cut], FRESH).unwrap();
            assert_eq!(opened.cut.is_none(), whole[..cut].ends_with('\n'));
            while step(&mut *opened.table) {}
            assert_eq!(text(&*opened.table), whole, "{game} cut at byte {cut}");
        }
    }
}

#[test]
fn the_file_is_the_record_after_every_step_and_every_undo() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.game");
    let (mut table, mut undone) = (start("under-the-cupboard", ""), 0);
    let mut save = SaveFile::create(&path, &*table).unwrap();
    let mut straight = start("under-the-cupboard", "");
    while let Some(actor) = table.to_act() {
        step(&mut *table);
        save.update(&*table).unwrap();
        if actor.seat().is_some_and(|seat| table.undo(seat).is_ok()) {
            undone += 1;
            save.update(&*table).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text(&*table));
        }
        step(&mut *straight);
        while table.step() < straight.step() {
            step(&mut *table);
        }
        save.update(&*table).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text(&*straight));
    }
    assert!(undone > 100);
}

#[test]
fn a_new_game_never_overwrites_a_file() {
    let (_folder, path) = file("precious");
    let error = SaveFile::create(&path, &*start("choosy-sushi", "")).unwrap_err();
    assert!(matches!(error.fault(), FileFault::Exists));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
}

#[test]
fn resuming_rewrites_utf16_as_marked_utf8_with_its_comments() {
    let windows = format!("\u{feff}{}", BY_HAND.replace('\n', "\r\n"));
    let (folder, path) =
        file(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    resume(&path).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.starts_with("# Our game\nformat = 1\n"), "{saved}");
    assert!(saved.contains("\nseed = \"999\"\nappended = true\n"), "{saved}");
    assert!(saved.ends_with("1 stack 16 1\n# thinking\n1 stack 15 2 # why not\n"), "{saved}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "no draft is left behind");
}

#[test]
fn undoing_a_step_from_before_the_resume_keeps_its_comments() {
    let (_folder, path) = file(BY_HAND);
    let (mut save, mut table) = resume(&path).unwrap();
    table.undo(Seat::FIRST).unwrap();
    save.update(&*table).unwrap();
    table.play(Seat::FIRST, "3").unwrap();
    save.update(&*table).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.ends_with("1 stack 16 1\n# thinking\n# why not\n1 stack 15 3\n"), "{saved}");
    assert!(matches!(resume(&path).unwrap_err().fault(), FileFault::Busy));
}

#[test]
fn a_second_writer_is_refused_before_and_after_the_rewrite() {
    let (_folder, path) = file(BY_HAND);
    let is_busy = || matches!(Claim::open(&path, FRESH).unwrap_err().fault(), FileFault::Busy);
    let (claim, opened) = Claim::open(&path, FRESH).unwrap();
    assert!(is_busy());
    let save = claim.resume(&*opened.table).unwrap();
    assert!(is_busy());
    drop(save);
    assert!(resume(&path).is_ok());
}

#[cfg(unix)]
#[test]
fn resuming_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, path) = file(BY_HAND);
    let link = folder.path().join("link.game");
    symlink("a.game", &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    resume(&link).unwrap();
    assert!(link.is_symlink());
    assert!(fs::read_to_string(&path).unwrap().contains("appended = true"));
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_header_that_is_full_of_comments_can_be_resumed() {
    // The header fits its limit only until the options are spelled out.
    let letters = (64 << 10) - 100;
    let (_folder, path) = file(format!("#{}\n{BY_HAND}", "~".repeat(letters)));
    assert_eq!(resume(&path).unwrap().1.step(), 3);
    assert_eq!(fs::read_to_string(&path).unwrap().matches('~').count(), letters);
}

#[test]
fn an_undo_is_noticed_even_when_other_steps_have_taken_its_place() {
    let (_folder, path) = file(BY_HAND);
    let (mut save, mut table) = resume(&path).unwrap();
    // The second time, only a step before the last one differs.
    for stacks in [&["3"][..], &["2", "3"], &["1", "3", "1"]] {
        stacks.iter().take(2).for_each(|_| assert_eq!(table.undo(Seat::FIRST), Ok(1)));
        stacks.iter().for_each(|stack| table.play(Seat::FIRST, stack).unwrap());
        save.update(&*table).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text(&*table));
    }
    let mut copy = table.copy();
    table.play(Seat::FIRST, "1").unwrap();
    save.update(&*table).unwrap();
    copy.play(Seat::FIRST, "2").unwrap();
    save.update(&*copy).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), text(&*copy));
}

#[cfg(unix)]
#[test]
fn no_step_is_saved_unless_it_is_in_the_file_of_that_name() {
    let meddlings: [fn(&Path); 5] = [
        |path| {
            fs::copy(path, path.with_extension("copy")).unwrap();
            fs::rename(path.with_extension("copy"), path).unwrap();
        },
        |path| fs::remove_file(path).unwrap(),
        |path| fs::rename(path, path.with_extension("old")).unwrap(),
        |path| fs::write(path, BY_HAND).unwrap(),
        |path| fs::File::open(path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap(),
    ];
    let is_replaced = |error: FileError| matches!(error.fault(), FileFault::Replaced);
    for meddle in meddlings {
        let (_folder, path) = file(BY_HAND);
        let (mut save, mut table) = resume(&path).unwrap();
        meddle(&path);
        let theirs = fs::read(&path).ok();
        assert!(save.sync().is_err_and(is_replaced));
        table.play(Seat::FIRST, "1").unwrap();
        assert!(save.update(&*table).is_err_and(is_replaced));
        table.undo(Seat::FIRST).unwrap();
        assert!(save.update(&*table).is_err_and(is_replaced));
        assert_eq!(fs::read(&path).ok(), theirs);

        let (_folder, path) = file(format!("{BY_HAND}\n"));
        let (claim, opened) = Claim::open(&path, FRESH).unwrap();
        meddle(&path);
        assert!(claim.resume(&*opened.table).is_err_and(is_replaced));
    }
}

#[test]
fn resuming_leaves_a_file_alone_that_needs_no_rewriting() {
    let (_folder, path) = file(BY_HAND);
    resume(&path).unwrap();
    let before = same_file::Handle::from_path(&path).unwrap();
    let (mut save, mut table) = resume(&path).unwrap();
    table.play(Seat::FIRST, "1").unwrap();
    save.update(&*table).unwrap();
    assert_eq!(same_file::Handle::from_path(&path).unwrap(), before);
    assert_eq!(fs::read_to_string(&path).unwrap(), text(&*table));
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_takes_no_new_file_is_named_and_the_game_left_alone() {
    // Permissions do not stop a superuser, but a path with no room for a draft's name stops anyone.
    const LONGEST_PATH: usize = 4095;
    let folder = TempDir::new().unwrap();
    let mut deep = folder.path().canonicalize().unwrap();
    while let room @ 12.. = LONGEST_PATH - deep.as_os_str().len() {
        deep.push("d".repeat((room - 10).min(200)));
    }
    fs::create_dir_all(&deep).unwrap();
    fs::write(deep.join("a.game"), BY_HAND).unwrap();
    let error = resume(&deep.join("a.game")).unwrap_err();
    assert!(matches!(error.fault(), FileFault::Folder(_)), "{error}");
    assert_eq!(fs::read_to_string(deep.join("a.game")).unwrap(), BY_HAND);
}

#[test]
fn an_oversized_file_is_refused_by_its_length_alone() {
    let (_folder, path) = file("no record at all");
    fs::File::options().write(true).open(&path).unwrap().set_len(MAX_BYTES + 1).unwrap();
    for error in [piecepack_table::open(&path, FRESH).unwrap_err(), resume(&path).unwrap_err()] {
        assert!(error.to_string().ends_with("larger than the limit of 256 MiB"), "{error}");
    }
}
