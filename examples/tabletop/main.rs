//! Claim Jumpers, a game of our own on the tabletop, and the model for `docs/adding-a-game.md`.
//!
//! `cargo run --release --example tabletop -- play claim-jumpers`, or `-- serve`.

mod rules;

use piecepack_bots::{Guide, Guided, Memory};
use piecepack_core::tabletop::{Action, Kind, Place};
use piecepack_core::{Game, Names, Stream, Suit, Value, Viewer};
use piecepack_lab::{Gauge, Gauged, Measure, Readings, Unit};
use piecepack_table::{Catalogue, Present, Scene};

use rules::{Cell, Move, Rules, Table};

type Step = Action<Move>;
type State = <Rules as Game>::State;

fn main() -> std::process::ExitCode {
    piecepack_cli::run(Catalogue::new().with::<Rules>())
}

impl Present for Rules {
    const TITLE: &str = "Claim Jumpers";

    fn introduction(&self) -> String {
        "Win the richest of 16 face-down tiles, with four secret coins. Each turn, walk your pawn in \
         a straight line, at most as far as your die shows. There, `peek` at the tile, `stake` a coin \
         on it, `swap` it with a neighbour (the coins stay put), or `dig` it up if it has a coin. \
         Nobody can touch the tile under a rival's pawn. A tile that is dug up goes to the highest \
         coin on it, or the earliest of equals, and scores its value. After the last round, every \
         tile with a coin is dug up."
            .to_owned()
    }

    fn scene(&self, table: &Table, _: &Names) -> Option<Scene> {
        let (mut scene, round) = (Scene::of(self, table)?, table.counters.turns / self.players);
        scene.note("Round", format_args!("{} of {}", self.rounds.min(round + 1), self.rounds));
        Some(scene)
    }
}

impl Guided for Rules {
    type Guide = Prospector;
}

/// Peeks until it finds a rich tile or time runs short, and matches its coins to the tiles.
#[derive(Default)]
pub(crate) struct Prospector;

impl Guide<Rules> for Prospector {
    fn choose(&self, rules: &Rules, table: &Table, _: &Memory, dice: &mut Stream) -> Option<Step> {
        let seat = table.viewer().seat()?;
        let number = |piece| table.value(piece).map_or(2.5, |value| f32::from(value.number()));
        let worth = |cell: Cell| table.top(cell, Kind::Tile).map_or(0.0, number);
        let coins = |cell: Cell| table.at(cell).filter(|piece| piece.kind() == Kind::Coin);
        // 1 where its own coin is likely to win, -1 where a rival's is, and 0 where there is none.
        let sign = |coin| if table.suit(coin) == Suit::of(seat) { 1.0 } else { -1.0 };
        let best_coin = |cell| coins(cell).max_by(|&a, &b| number(a).total_cmp(&number(b)));
        let lead = |cell| best_coin(cell).map_or(0.0, sign);
        let held = table.at(Place::Hand(seat)).count();
        let has_time = held > 0 && rules.rounds > held + 1 + table.counters.turns / rules.players;
        let gain = |chosen| match chosen {
            Move::Peek(_) if has_time => 2.8,
            Move::Stake(coin, cell) => match (lead(cell), f32::from(coin.value().number())) {
                (0.0, value) => worth(cell) - 0.1 * (worth(cell) - value).abs(),
                (lead, value) => -lead * worth(cell) * value / 4.0,
            },
            Move::Swap(a, b) => (worth(b) - worth(a)) * (lead(a) - lead(b)),
            Move::Dig(cell) => lead(cell) * (worth(cell) - 2.0),
            Move::Peek(_) | Move::Pass => 0.0,
        };
        let mut best = (f32::MIN, None);
        rules.choices(table, |action| {
            let Action::Move(chosen) = action else { return };
            let rating = gain(chosen) + 0.0001 * dice.below(100) as f32;
            best = if rating > best.0 { (rating, Some(action)) } else { best };
        });
        best.1
    }
}

impl Gauged for Rules {
    type Gauge = Assay;
}

/// Measures what the staked tiles are worth.
#[derive(Default)]
pub(crate) struct Assay;

impl Gauge<Rules> for Assay {
    fn measures(_: &Rules) -> Vec<Measure> {
        let rich = Measure::new("Stakes", "on a 4 or a 5", Unit::Share);
        vec![rich.named("rich_stakes").headline("{} of the coins are staked on a 4 or a 5.")]
    }

    fn step(&mut self, rules: &Rules, action: Step, after: &State, readings: &mut Readings) {
        if let Action::Move(Move::Stake(_, cell)) = action {
            let table = rules.view(after, Viewer::Referee);
            let value = table.top(cell, Kind::Tile).and_then(|tile| table.value(tile));
            value.into_iter().for_each(|value| readings.note(0, value >= Value::Four));
        }
    }
}

#[test]
fn it_passes_the_conformance_kit() {
    piecepack_core::conformance::check_game(&Rules { players: 3, rounds: 6 }, 10, 200).unwrap();
}
