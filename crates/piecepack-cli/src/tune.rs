//! `piecepack tune`.

use std::path::PathBuf;

use piecepack_bots::BotSpec;
use piecepack_core::Seed;
use piecepack_core::options::Settings;
use piecepack_core::text::{Quoted, counted};
use piecepack_files::{Kind, Output, check_distinct};
use piecepack_lab::tune::{Space, Tuner, Tuning};
use piecepack_lab::{Ending, Plan};
use piecepack_table::{AnyStudy, Catalogue, Entry, Proposal, Tint};

use crate::args::{Options, Search};
use crate::failure::Failure;
use crate::playtest::{bots, summary, table, unplayed};
use crate::screen::{self, Screen};
use crate::{entropy, interrupt, layout, list, output, progress};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The game
    game: String,
    #[command(flatten)]
    options: Options,
    /// An option that may change, with its values: a list, or whole numbers as LO..HI. It may also stay
    /// as it is. May be repeated
    #[arg(long = "try", value_name = "KEY=A,B,…", required = true)]
    tries: Vec<String>,
    /// A wish for a measure, such as 'order_gap<3%' or 'steps>200'. May be repeated
    #[arg(long = "want", value_name = "NAME<X", required = true)]
    wishes: Vec<String>,
    /// The most games to play in all
    #[arg(long, value_name = "N", default_value_t = Tuner::GAMES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Write the best rules to this file, which --rules reads
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
}

/// Everything is checked, and every file is opened, before the first game.
pub(crate) fn run(args: &Args, catalogue: &Catalogue) -> Result<(), Failure> {
    let game = catalogue.find(&args.game)?;
    let bots = bots("--seats", &args.options.occupants()?.unwrap_or_default(), interrupt::hurried)?;
    let base = args.options.seated_settings(game, Settings::new())?;
    let unplayed = unplayed(&*study(game, vec![(String::new(), base.clone())], &bots)?)?;
    let space = space(game, base, &args.tries, bots.len())?;
    let seed = entropy::seed(args.search.seed)?;
    let tuner = Tuner::new(space, &args.wishes, args.games, seed, &unplayed);
    let mut tuner = tuner.map_err(|error| Failure::at("--want", error))?;
    check_distinct([&args.out, &args.search.html, &args.options.rules].into_iter().flatten())?;
    let out = output::open(args.out.as_ref(), Kind::Rules(&|old| game.rules(old).is_ok()))?;
    let page = output::open(args.search.html.as_ref(), Kind::Report)?;

    interrupt::catch();
    let fault = play(&mut tuner, game, &bots, args, seed)?;
    let tuning = tuner.result();
    let stop = || {
        Failure::Interrupted(format!("the search ended after {}", counted(tuning.games, "game")))
    };
    let ending = fault.or_else(|| tuning.stopped.then(stop));
    if tuning.games == 0 {
        return ending.map_or(Ok(()), Err);
    }
    // A failure of one output must not cost the others.
    let done = [
        out.map_or(Ok(()), |out| write_rules(out, game, &tuning, ending.is_none())),
        page.map_or(Ok(()), |page| {
            output::finish(page, tuning.html(game.title()), ending.is_none())
        }),
        print(&tuning, game.title(), args.search.json),
    ];
    Failure::first_of(done.into_iter().filter_map(Result::err).chain(ending))
}

fn space(
    game: &'static dyn Entry,
    base: Settings,
    tries: &[String],
    seats: usize,
) -> Result<Space, Failure> {
    let read = |typed: &String| {
        let (key, values) = typed.split_once('=').ok_or_else(|| {
            Failure::at(
                "--try",
                format_args!("expected KEY=A,B,… or KEY=LO..HI, not {}", Quoted(typed)),
            )
        })?;
        Ok((key.to_owned(), list::split(values).map(str::to_owned).collect()))
    };
    let tries = tries.iter().map(read).collect::<Result<Vec<_>, Failure>>()?;
    let check =
        move |settings: &Settings| Ok(game.rules_for(&mut settings.clone(), seats)?.to_json());
    Space::new(base, &tries, check).map_err(|error| Failure::at("--try", error))
}

fn study(
    game: &dyn Entry,
    trials: Vec<(String, Settings)>,
    bots: &[BotSpec],
) -> Result<Box<dyn AnyStudy>, Failure> {
    let propose = |(label, settings)| Proposal::new(label, settings, bots.to_vec());
    let proposals: Vec<_> = trials.into_iter().map(propose).collect();
    game.study(&proposals).map_err(|error| Failure::at("--try", error))
}

/// Plays each round that the search asks for. Answers what cut it short, unless that was a stop.
fn play(
    tuner: &mut Tuner,
    game: &dyn Entry,
    bots: &[BotSpec],
    args: &Args,
    seed: Seed,
) -> Result<Option<Failure>, Failure> {
    let bar = progress::games(0, args.games);
    let advance = |games| bar.inc(games);
    let blame = |error| Failure::at(format_args!("the search with --seed {seed}"), error);
    while let Some(round) = tuner.round() {
        let plan = Plan::new(round.games, round.seed).threads(args.search.threads);
        let plan = plan.on_progress(&advance).stop_when(&interrupt::is_requested);
        let ending = study(game, round.trials, bots)?.run_while_able(&plan, None, None);
        let Ending { report, fault } = ending.map_err(blame)?;
        tuner.tell(report.trials()).map_err(|error| Failure::at("--want", error))?;
        if let Some(fault) = fault {
            return Ok(Some(blame(fault)));
        }
    }
    Ok(None)
}

fn write_rules(
    out: Output,
    game: &dyn Entry,
    tuning: &Tuning,
    is_whole: bool,
) -> Result<(), Failure> {
    let rules = game.rules(&tuning.settings).map_err(|error| Failure::at("--out", error))?;
    output::finish(out, format_args!("{}\n{}", tuning.comments(), rules.rules_file()), is_whole)
}

fn print(tuning: &Tuning, title: &str, json: bool) -> Result<(), Failure> {
    if json {
        return Ok(screen::print_json(tuning)?);
    }
    let mut picture = summary::opening(&format!("{title}: {}", tuning.extent()), &tuning.findings);
    tuning.comparison().iter().for_each(|comparison| table::add(&mut picture, comparison, false));
    layout::paragraph(picture.line(), Tint::Faint, &tuning.caveat());
    let mut screen = Screen::new();
    screen.picture(&picture)?;
    Ok(screen.flush()?)
}
