//! `piecepack playtest`.

use std::io::{self, Write};

use piecepack_bots::BotSpec;
use piecepack_core::text::{self, Quoted, counted};
use piecepack_lab::{Plan, Report};
use piecepack_table::{Picture, Tint};

use crate::failure::Failure;
use crate::screen::Screen;
use crate::{args, entropy, interrupt, progress};

pub(crate) fn run(args: &args::Playtest) -> Result<(), Failure> {
    let game = piecepack_table::find(&args.game)?;
    let rules = args.options.rules(game)?;
    let bots = bots(&args.options)?;
    let plan = Plan::new(args.games, entropy::seed(args.seed)?).threads(args.threads);

    interrupt::catch();
    let bar = progress::games(args.games);
    let advance = |games| bar.inc(games);
    let report =
        rules.playtest(&bots, &plan.on_progress(&advance).stop_when(&interrupt::is_requested));
    bar.finish_and_clear();

    let report = report?;
    if args.json {
        let json = serde_json::to_string(&report).map_err(io::Error::from)?;
        writeln!(io::stdout(), "{json}")?;
    } else {
        let mut screen = Screen::new();
        screen.picture(&summary(game.title(), &report))?;
        screen.flush()?;
    }
    if report.games() < args.games {
        let (done, all) = (report.games(), args.games);
        return Err(Failure::Interrupted(format!(
            "the report has the first {done} of {all} games"
        )));
    }
    Ok(())
}

fn bots(options: &args::Options) -> Result<Vec<BotSpec>, Failure> {
    let occupants = options.occupants()?.unwrap_or_default();
    let bots: Option<Vec<_>> = occupants.iter().map(|seat| seat.bot().cloned()).collect();
    bots.ok_or_else(|| {
        let known = text::list(BotSpec::NAMES.iter().map(|name| Quoted(name)), "or");
        Failure::at(
            "--seats",
            format_args!("a playtest cannot seat a `human`; give a bot: {known}"),
        )
    })
}

fn summary(title: &str, report: &Report) -> Picture {
    let each = |total: f64| total / report.games().max(1) as f64;
    let mut picture = Picture::new();
    let (games, seed) = (counted(report.games(), "game"), report.seed());
    picture.paragraph(Tint::Strong, &format!("{title}: {games}, from seed {seed}"));
    let (steps, draws) = (each(report.steps() as f64), counted(report.draws(), "draw"));
    picture.paragraph(Tint::Plain, &format!("{steps:.1} steps a game, and {draws}."));

    let mut section = |heading: &str, wins: Vec<f64>, label: &dyn Fn(usize) -> String| {
        picture.line().line().add(Tint::Strong, heading);
        for (index, wins) in wins.into_iter().enumerate() {
            let (label, percent) = (label(index), 100.0 * each(wins));
            picture.line().add(Tint::Plain, format!("  {label:<24}{wins:>12.1}{percent:>8.1}%"));
        }
    };
    let entrant = |index: usize| format!("{}. {}", index + 1, report.entrants()[index]);
    let place =
        |index: usize| ["first", "second", "third", "fourth", "fifth", "sixth"][index].into();
    section("Wins by bot", report.wins(), &entrant);
    section("Wins by seat", report.wins_by_seat(), &|index| format!("seat {}", index + 1));
    section("Wins by order of play", report.wins_by_order(), &place);
    picture
}
