//! The rules. Seat 1 starts on rows 5 and 6 and heads south, and seat 2 starts on rows 1 and 2.

use std::fmt;
use std::str::FromStr;

use piecepack_core::notation::{self, NotationError};
use piecepack_core::options::{self, Kind, OptionError, OptionSpec};
use piecepack_core::{Actor, Compass, Finite, OpenGame, Outcome, Seat, Set};
use serde::{Deserialize, Serialize};

/// Three by three tiles, with four cells each.
pub(crate) type Cell = piecepack_core::Cell<6, 6>;

/// The way that each seat heads, and the row that it wins on.
pub(crate) const FORWARD: [Compass; 2] = [Compass::South, Compass::North];
const GOAL: [u8; 2] = [0, 5];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Options {
    players: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { players: 2 }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Rules(Options);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct State {
    pub(crate) coins: [Set<Cell>; 2],
    /// Who moves next or, once the game is over, who lost.
    seat: Seat,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Illegal {
    #[error("the game is over")]
    Over,
    #[error("you have no coin on {0}")]
    NoCoin(Cell),
    #[error("a coin goes one row forward: to an empty cell, or diagonally onto an enemy coin")]
    NoWay,
}

impl State {
    /// Whether the seat that has just moved is on its far row, or has taken the last enemy coin.
    fn is_over(&self) -> bool {
        let arrived = |at: usize| self.coins[at] & Cell::of_row(GOAL[at]);
        !(arrived(0) | arrived(1)).is_empty() || self.coins[self.seat.index()].is_empty()
    }

    /// Each of the mover's three ways forward, with the cells that its coins can reach that way.
    #[inline(always)]
    fn landings(&self) -> [(Compass, Set<Cell>); 3] {
        let [first, second] = self.coins;
        match self.seat {
            Seat::FIRST => landings(first, second, FORWARD[0]),
            _ => landings(second, first, FORWARD[1]),
        }
    }
}

#[inline(always)]
fn landings(own: Set<Cell>, enemy: Set<Cell>, forward: Compass) -> [(Compass, Set<Cell>); 3] {
    let (left, right) = (forward.turned(-1), forward.turned(1));
    let straight = (forward, own.shifted(forward) - own - enemy);
    [(left, own.shifted(left) - own), straight, (right, own.shifted(right) - own)]
}

impl Move {
    fn onto(to: Cell, way: Compass) -> Option<Self> {
        Some(Self { from: to.step(way.turned(4))?, to })
    }
}

impl OpenGame for Rules {
    const NAME: &'static str = "breakthrough";
    const OPTIONS: &'static [OptionSpec] =
        &[OptionSpec::new("players", Kind::Integer(2, 2), "How many seats play.")];

    type Options = Options;
    type State = State;
    type Action = Move;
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
        State {
            coins: [4, 0].map(|row| Cell::of_row(row) | Cell::of_row(row + 1)),
            seat: Seat::FIRST,
        }
    }

    fn to_act(&self, state: &State) -> Option<Actor> {
        (!state.is_over()).then_some(state.seat.into())
    }

    fn actions(&self, state: &State, mut each: impl FnMut(Move, u32)) {
        for (way, cells) in state.landings().into_iter().filter(|_| !state.is_over()) {
            cells.iter().filter_map(|to| Move::onto(to, way)).for_each(|step| each(step, 1));
        }
    }

    /// Finds one move without listing the others, which makes playouts several times as fast.
    fn draw(&self, state: &State, below: impl FnOnce(u32) -> u32) -> Option<Move> {
        if state.is_over() {
            return None;
        }
        let ways = state.landings();
        let [left, straight, right] = ways.map(|(_, cells)| cells.len() as u32);
        let position = below(left + straight + right);
        let index = usize::from(position >= left) + usize::from(position >= left + straight);
        let (way, cells) = ways[index];
        Move::onto(cells.draw(|_| position - [0, left, left + straight][index])?, way)
    }

    fn check(&self, state: &State, Move { from, to }: Move) -> Result<(), Illegal> {
        let (at, sideways) = (state.seat.index(), from.column().abs_diff(to.column()));
        let is_forward = from.row().wrapping_add_signed(FORWARD[at].offset().1) == to.row();
        let is_blocked =
            state.coins[at].contains(to) | (state.coins[1 - at].contains(to) & (sideways == 0));
        match state.coins[at].contains(from) {
            _ if state.is_over() => Err(Illegal::Over),
            false => Err(Illegal::NoCoin(from)),
            true if is_forward && sideways <= 1 && !is_blocked => Ok(()),
            true => Err(Illegal::NoWay),
        }
    }

    fn play_unchecked(&self, state: &mut State, Move { from, to }: Move) {
        state.coins = state.coins.map(|coins| coins - Set::of(from) - Set::of(to));
        state.coins[state.seat.index()].insert(to);
        state.seat = state.seat.left(2);
    }

    /// A seat's score is how many coins it has left.
    fn outcome(&self, state: &State) -> Option<Outcome> {
        let scores = state.coins.map(|coins| coins.len() as i32);
        state.is_over().then(|| Outcome::new(Set::of(state.seat.left(2)), scores))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {} {}", self.from, self.to)
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        notation::parse(text, &["move FROM TO"], |_, words| {
            Ok(Self { from: words.read()?, to: words.read()? })
        })
    }
}
