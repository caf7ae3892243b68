//! The rules. Seat 1 starts on rows 5 and 6 and heads south, and seat 2 starts on rows 1 and 2.

use piecepack_core::options::{self, OptionError, OptionSpec};
use piecepack_core::{Actor, Compass, OpenGame, Outcome, Seat, Set};
use serde::Serialize;

/// Three by three tiles, with four cells each.
pub(crate) type Cell = piecepack_core::Cell<6, 6>;

/// The way that each seat heads, and the row that it wins on.
pub(crate) const FORWARD: [Compass; 2] = [Compass::South, Compass::North];
const GOAL: [u8; 2] = [0, 5];

piecepack_core::options! {
    pub(crate) struct Options {
        /// How many seats play.
        players: usize = 2, Integer(2, 2);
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

piecepack_core::actions! {
    pub(crate) enum Action {
        Move(Cell, Cell) = "move FROM TO",
    }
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

/// A landing always has a cell behind it. Not testing for one makes counting moves much quicker.
fn onto(to: Cell, way: Compass) -> Action {
    Action::Move(to.step(way.turned(4)).unwrap_or(to), to)
}

impl OpenGame for Rules {
    const NAME: &'static str = "breakthrough";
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
        State {
            coins: [4, 0].map(|row| Cell::of_row(row) | Cell::of_row(row + 1)),
            seat: Seat::FIRST,
        }
    }

    fn to_act(&self, state: &State) -> Option<Actor> {
        (!state.is_over()).then_some(state.seat.into())
    }

    fn actions(&self, state: &State, mut each: impl FnMut(Action, u32)) {
        for (way, cells) in state.landings().into_iter().filter(|_| !state.is_over()) {
            cells.iter().for_each(|to| each(onto(to, way), 1));
        }
    }

    /// Finds one move without listing the others, which makes playouts several times as fast.
    fn draw(&self, state: &State, below: impl FnOnce(u32) -> u32) -> Option<Action> {
        if state.is_over() {
            return None;
        }
        let ways = state.landings();
        let [left, straight, right] = ways.map(|(_, cells)| cells.len() as u32);
        let position = below(left + straight + right);
        let index = usize::from(position >= left) + usize::from(position >= left + straight);
        let (way, cells) = ways[index];
        Some(onto(cells.draw(|_| position - [0, left, left + straight][index])?, way))
    }

    fn check(&self, state: &State, Action::Move(from, to): Action) -> Result<(), Illegal> {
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

    fn play_unchecked(&self, state: &mut State, Action::Move(from, to): Action) {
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
