//! Close Call, a whole game in one small program, and the model for `docs/adding-a-game.md`.
//!
//! Each seat draws a secret coin. Then each in turn rolls a die onto its pile for as long as it
//! dares. The highest total of coin and pile that does not pass the limit wins.
//!
//! `cargo run --release --example close-call -- play close-call` plays it, and every other command
//! of `piecepack` works too. With no arguments it runs two playtests from Rust.

mod action;
mod event;
mod rules;

use std::process::ExitCode;

use piecepack_bots::{BotSpec, Guided};
use piecepack_core::{Compass, Game, Names, Seed, Suit};
use piecepack_lab::{Entrant, Gauged, Plan, Report, playtest};
use piecepack_table::{Catalogue, Piece, Place, Present, Scene};

use rules::Rules;

type Failure = Box<dyn std::error::Error>;

/// With no guide, the bots have only the rules to go by, so `greedy` makes a small search.
impl Guided for Rules {
    type Guide = ();
}

/// With no gauge, the lab measures what every game has.
impl Gauged for Rules {
    type Gauge = ();
}

/// The prompt and the score sheet are the plain ones.
impl Present for Rules {
    const TITLE: &'static str = "Close Call";

    fn introduction(&self) -> String {
        format!(
            "You have a secret coin. Roll the die onto your pile for as long as you dare, and then \
             stand. The highest total of coin and pile wins, but one over {} scores nothing.",
            self.options().limit
        )
    }

    /// There is no board, only an area for each seat. No action has targets, so each is a button.
    fn scene(&self, view: &Self::View, _: &Names) -> Option<Scene> {
        let mut scene = Scene::new();
        for seat in self.seats() {
            let (area, back) =
                (Place::of(seat, "coin"), Piece::CoinSuit(Suit::of(seat)?, Compass::North));
            if let Some(seen) = view.coin(seat) {
                scene.put(
                    area.clone(),
                    seen.map_or(back, |value| Piece::CoinValue(value, Compass::North)),
                );
            }
            scene.note(area, format_args!("plus {} rolled", view.pile(seat)));
        }
        Some(scene)
    }
}

fn main() -> Result<ExitCode, Failure> {
    if std::env::args_os().len() > 1 {
        return Ok(piecepack_cli::run(Catalogue::new().with::<Rules>()));
    }
    print_playtests().map(|()| ExitCode::SUCCESS)
}

fn print_playtests() -> Result<(), Failure> {
    let search = "search:iterations=200";
    let report = study(&[search, "random"], 1000)?;
    println!("`search` won {} of 1000 games against `random`.\n", report.first().wins()[0]);
    println!("Among two of `search`:");
    study(&[search, search], 4000)?
        .findings()
        .iter()
        .for_each(|found| println!("- {}", found.text));
    Ok(())
}

fn study(bots: &[&str], games: u64) -> Result<Report, Failure> {
    let rules = Rules::new(rules::Options { players: bots.len(), ..Default::default() })?;
    let entrants = bots.iter().map(|bot| bot.parse::<BotSpec>().map(Entrant::from));
    Ok(playtest(
        &rules,
        &entrants.collect::<Result<Vec<_>, _>>()?,
        &Plan::new(games, Seed::new(1)),
    )?)
}

#[cfg(test)]
mod tests {
    use piecepack_core::options::Settings;
    use piecepack_core::{Record, Seat, conformance};

    use super::*;

    #[test]
    fn it_passes_the_conformance_kit() {
        for options in ["", "players = 4\nlimit = 5", "players = 3\nlimit = 30"] {
            let rules: Rules = options.parse::<Settings>().unwrap().build().unwrap();
            conformance::check_game(&rules, 50, 1000).unwrap();
        }
    }

    #[test]
    fn a_coin_counts_towards_the_limit_and_only_its_owner_sees_it() {
        let steps = "* coin 5\n* coin 0\n1 roll\n* die 5\n1 stand\n2 roll\n* die 2\n2 stand";
        let text = format!("format = 1\ngame = 'close-call'\n---\n{steps}");
        let record: Record<Rules> = text.parse().unwrap();
        let outcome = record.rules().outcome(record.state()).unwrap();
        assert_eq!(outcome.scores(), [0, 2]);
        assert_eq!(outcome.winners().single(), Seat::new(2));
        let log: Vec<_> = record.perspective(Seat::FIRST).log().map(|told| told.text).collect();
        assert_eq!(log[..2], ["You drew a coin worth 5.", "Seat 2 drew a coin."]);
    }

    #[test]
    fn a_table_draws_only_the_viewers_coin() {
        let text = "format = 1\ngame = 'close-call'\n---\n* coin 5\n* coin 3\n";
        let games = Catalogue::new().with::<Rules>();
        let table = games.read(text.as_bytes(), Seed::new(0)).unwrap().table;
        let board = table.board(Seat::FIRST.into()).to_string();
        assert!(
            board.starts_with("Your coin: (5↑) plus 0 rolled\nSeat 2's coin: (M↑) plus 0 rolled\n"),
            "{board}"
        );
        let choices = table.prompt(Seat::FIRST).unwrap().choices;
        assert_eq!(
            choices.iter().map(|choice| &choice.form).collect::<Vec<_>>(),
            ["roll", "stand"]
        );
    }

    #[test]
    fn with_no_guide_each_level_beats_the_one_below() {
        for (bots, games) in [(["easy", "random"], 200), (["normal", "easy"], 1500)] {
            let report = study(&bots, games).unwrap();
            let wins = report.first().wins();
            // Between equals, the gap has a standard error of at most the root of the games.
            assert!(wins[0] - wins[1] > 2.0 * (games as f64).sqrt(), "{bots:?}: {wins:?}");
        }
    }

    #[test]
    fn search_beats_random_in_the_lab() {
        let report = study(&["search:iterations=100", "random"], 200).unwrap();
        assert!(report.first().wins()[0] > 140.0, "{:?}", report.first().wins());
    }
}
