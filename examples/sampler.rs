//! A toy that shows all that a scene can hold, and that the browser's tests play.
//!
//! Each seat drops a coin on a cell, turns its last coin over, or passes, four times in all.
//! `cargo run --example sampler -- serve` offers it twice: `sampler` has a scene, and
//! `plain-sampler` has only the defaults.

use std::process::ExitCode;

use piecepack_bots::Guided;
use piecepack_core::options::{self, OptionError, OptionSpec};
use piecepack_core::{
    Actor, Coin, Compass, LaidCoin, Names, OpenGame, Outcome, Seat, Set, Side, Suit, SuitedDie,
    Tile, Value,
};
use piecepack_lab::Gauged;
use piecepack_table::{Catalogue, Piece, Place, Present, Scene};
use serde::Serialize;

type Cell = piecepack_core::Cell<8, 4>;

const TURNS: usize = 8;

piecepack_core::options! {
    struct Options {
        /// How many seats play.
        players: usize = 2, Integer(2, 2);
    }
}

#[derive(Debug, Clone)]
struct Rules<const HAS_SCENE: bool>(Options);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
struct State {
    turn: usize,
    /// The coin that was dropped in each turn.
    dropped: [Option<(Cell, LaidCoin)>; TURNS],
}

piecepack_core::actions! {
    enum Action {
        Drop(Cell, Compass) = "drop CELL WAY",
        Flip(Cell) = "flip CELL",
        Pass = "pass",
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not one of the choices now")]
struct Illegal(Action);

fn seat_of(turn: usize) -> Seat {
    Seat::ALL[turn % 2]
}

fn coin_of(turn: usize) -> Coin {
    Coin::new(Suit::ALL[turn % 2], Value::ALL[1 + turn / 2])
}

impl State {
    /// The turn in which the seat to act last dropped a coin.
    fn last_drop(&self) -> Option<usize> {
        (self.turn % 2..self.turn).step_by(2).rfind(|&turn| self.dropped[turn].is_some())
    }
}

impl<const HAS_SCENE: bool> OpenGame for Rules<HAS_SCENE> {
    const NAME: &'static str = if HAS_SCENE { "sampler" } else { "plain-sampler" };
    const OPTIONS: &'static [OptionSpec] = Options::SPECS;

    type Options = Options;
    type State = State;
    type Action = Action;
    type Illegal = Illegal;

    fn new(options: Options) -> Result<Self, OptionError> {
        options::check(Self::OPTIONS, &options).map(|()| Self(options))
    }

    fn options(&self) -> &Options {
        &self.0
    }

    fn players(&self) -> usize {
        2
    }

    fn start(&self) -> State {
        State { turn: 0, dropped: [None; TURNS] }
    }

    fn to_act(&self, state: &State) -> Option<Actor> {
        (state.turn < TURNS).then(|| seat_of(state.turn).into())
    }

    fn actions(&self, state: &State, mut each: impl FnMut(Action, u32)) {
        if state.turn == TURNS {
            return;
        }
        for cell in Set::all() {
            Compass::ALL.into_iter().for_each(|way| each(Action::Drop(cell, way), 1));
        }
        if let Some((cell, _)) = state.last_drop().and_then(|turn| state.dropped[turn]) {
            each(Action::Flip(cell), 1);
        }
        each(Action::Pass, 1);
    }

    fn check(&self, state: &State, action: Action) -> Result<(), Illegal> {
        let legal = piecepack_core::Game::legal(self, state);
        if legal.contains(&action) { Ok(()) } else { Err(Illegal(action)) }
    }

    fn play_unchecked(&self, state: &mut State, action: Action) {
        if let Action::Drop(cell, facing) = action {
            let coin = LaidCoin { coin: coin_of(state.turn), side: Side::Down, facing };
            state.dropped[state.turn] = Some((cell, coin));
        } else if let (Action::Flip(_), Some(turn)) = (action, state.last_drop())
            && let Some((_, coin)) = &mut state.dropped[turn]
        {
            coin.side = coin.side.other();
        }
        state.turn += 1;
    }

    /// A seat scores the values that its coins show.
    fn outcome(&self, state: &State) -> Option<Outcome> {
        let score = |first: usize| {
            let coins = state.dropped[first..].iter().step_by(2).flatten();
            let shown = coins.filter(|(_, laid)| laid.side == Side::Up);
            shown.map(|(_, laid)| i32::from(laid.coin.value().number())).sum()
        };
        (state.turn == TURNS).then(|| Outcome::highest([score(0), score(1)]))
    }
}

impl<const HAS_SCENE: bool> Guided for Rules<HAS_SCENE> {
    type Guide = ();
}

impl<const HAS_SCENE: bool> Gauged for Rules<HAS_SCENE> {
    type Gauge = ();
}

impl Present for Rules<false> {}

impl Present for Rules<true> {
    fn scene(&self, view: &Self::View, _: &Names) -> Option<Scene> {
        let State { turn, dropped } = view.state;
        let mut scene = Scene::board(Set::<Cell>::all());
        for (cell, coin) in dropped.into_iter().flatten() {
            scene.put(cell, coin);
        }
        for seat in [0, 1].map(seat_of) {
            scene.put(Place::of(seat, "hand"), Piece::Pawn(Suit::of(seat)?));
        }
        for later in turn..TURNS {
            let coin = Piece::CoinSuit(coin_of(later).suit(), Compass::North);
            scene.put(Place::of(seat_of(later), "hand"), coin);
        }
        let round = Value::ALL[1 + turn / 2];
        scene.put("Round", Piece::TileBack).put("Round", Tile::new(Suit::Crowns, round));
        scene.put("Round", SuitedDie::new(Suit::Arms, round));
        scene.note("Round", format_args!("Turns left: {}", TURNS - turn));
        Some(scene)
    }

    fn targets(&self, view: &Self::View, action: Action) -> Vec<Place> {
        match action {
            Action::Drop(cell, _) => vec![Place::of(seat_of(view.state.turn), "hand"), cell.into()],
            Action::Flip(cell) => vec![cell.into()],
            Action::Pass => Vec::new(),
        }
    }
}

fn main() -> ExitCode {
    piecepack_cli::run(Catalogue::new().with::<Rules<true>>().with::<Rules<false>>())
}

#[cfg(test)]
mod tests {
    use piecepack_core::{Seed, Viewer};

    use super::*;

    fn board<G: Present>(viewer: Viewer) -> String {
        let text = format!("format = 1\ngame = '{}'\n---\n1 drop b2 E\n2 pass\n", G::NAME);
        let opened = Catalogue::new().with::<G>().read(text.as_bytes(), Seed::new(0)).unwrap();
        opened.table.board(viewer).to_string()
    }

    #[test]
    fn only_the_seat_to_act_has_its_first_targets_marked() {
        let own = board::<Rules<true>>(Seat::FIRST.into());
        assert!(own.contains("*(S→)") && own.contains("\n* Your hand:"), "{own}");
        assert_eq!(own.matches('*').count(), 3, "two places and the legend: {own}");
        assert!(!board::<Rules<true>>(Viewer::Table).contains('*'));
    }

    #[test]
    fn a_game_with_no_scene_is_shown_as_an_outline() {
        let outline = board::<Rules<false>>(Viewer::Table);
        assert!(outline.contains("b2, S1/down/E") && outline.ends_with("\nturn: 2\n"), "{outline}");
    }
}
