//! A toy game in which a habit can be planted. Each seat bets and then calls a coin, in four
//! rounds, and chance draws the winner by tickets. With no `prize`, no choice changes anything.

use std::fmt;
use std::str::FromStr;

use piecepack_bots::{Guide, Guided, Memory};
use piecepack_core::notation::{self, NotationError};
use piecepack_core::options::{OptionError, OptionSpec};
use piecepack_core::{Actor, Finite, OpenGame, Outcome, Seat, Set, Value};
use piecepack_lab::Gauged;
use serde::{Deserialize, Serialize};

const ROUNDS: usize = 4;
const TICKETS: u32 = 20;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Bets {
    pub(crate) players: usize,
    /// The tickets that a bet of 5 gains in the first two rounds, and loses in the last two.
    pub(crate) prize: u32,
    /// Whether a seat that has called `tails` four times goes on calling for as long as it does so.
    pub(crate) can_stall: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct State {
    choices: usize,
    tickets: [u32; Seat::COUNT],
    tails: [usize; Seat::COUNT],
    winner: Option<Seat>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Bet(Value),
    Heads,
    Tails,
    Draw(Seat),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bet(value) => write!(f, "bet {value}"),
            Self::Heads => f.write_str("heads"),
            Self::Tails => f.write_str("tails"),
            Self::Draw(seat) => write!(f, "draw {seat}"),
        }
    }
}

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        notation::parse(text, &["bet N", "heads", "tails", "draw SEAT"], |verb, words| match verb {
            "bet" => words.read().map(Self::Bet),
            "heads" => Ok(Self::Heads),
            "tails" => Ok(Self::Tails),
            _ => words.read().map(Self::Draw),
        })
    }
}

impl Bets {
    fn seats(&self) -> Set<Seat> {
        Set::first_n(self.players)
    }

    fn round(&self, state: &State) -> usize {
        state.choices / 2 / self.players
    }
}

impl OpenGame for Bets {
    const NAME: &'static str = "bets";
    const OPTIONS: &'static [OptionSpec] = &[];

    type Options = Self;
    type State = State;
    type Action = Action;
    type Illegal = fmt::Error;

    fn new(options: Self) -> Result<Self, OptionError> {
        Ok(options)
    }

    fn options(&self) -> &Self {
        self
    }

    fn players(&self) -> usize {
        self.players
    }

    fn start(&self) -> State {
        let tickets = [TICKETS + 2 * self.prize; Seat::COUNT];
        State { choices: 0, tickets, tails: [0; Seat::COUNT], winner: None }
    }

    fn to_act(&self, state: &State) -> Option<Actor> {
        let seat = Seat::ALL[state.choices / 2 % self.players];
        let actor = if self.round(state) < ROUNDS { seat.into() } else { Actor::Chance };
        state.winner.is_none().then_some(actor)
    }

    fn actions(&self, state: &State, mut each: impl FnMut(Action, u32)) {
        match self.to_act(state) {
            Some(Actor::Chance) => {
                let tickets = |seat: Seat| state.tickets[seat.index()];
                self.seats().iter().for_each(|seat| each(Action::Draw(seat), tickets(seat)));
            }
            Some(_) if state.choices.is_multiple_of(2) => {
                Value::ALL.into_iter().for_each(|value| each(Action::Bet(value), 1));
            }
            Some(_) => [Action::Heads, Action::Tails].into_iter().for_each(|call| each(call, 1)),
            None => {}
        }
    }

    fn check(&self, state: &State, action: Action) -> Result<(), fmt::Error> {
        let mut is_listed = false;
        self.actions(state, |listed, _| is_listed |= listed == action);
        is_listed.then_some(()).ok_or(fmt::Error)
    }

    fn play_unchecked(&self, state: &mut State, action: Action) {
        let seat = state.choices / 2 % self.players;
        match action {
            Action::Bet(Value::Five) if self.round(state) < 2 => state.tickets[seat] += self.prize,
            Action::Bet(Value::Five) => state.tickets[seat] -= self.prize,
            Action::Tails if self.can_stall && state.tails[seat] == ROUNDS - 1 => return,
            Action::Tails => state.tails[seat] += 1,
            Action::Draw(winner) => state.winner = Some(winner),
            Action::Bet(_) | Action::Heads => {}
        }
        state.choices += 1;
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let winner = state.winner?;
        Some(Outcome::highest(self.seats().iter().map(|seat| i32::from(seat == winner))))
    }
}

/// Makes `greedy` play at random, so that a habit has something to gain.
#[derive(Default)]
pub(crate) struct Whim;

impl Guide<Bets> for Whim {
    fn choose(
        &self,
        rules: &Bets,
        view: &<Bets as piecepack_core::Game>::View,
        _: &Memory,
        stream: &mut piecepack_core::Stream,
    ) -> Option<<Bets as piecepack_core::Game>::Action> {
        let mut legal = Vec::new();
        piecepack_core::Game::choices(rules, view, |action| legal.push(action));
        stream.pick(&legal)
    }
}

impl Guided for Bets {
    type Guide = Whim;
}

impl Gauged for Bets {
    type Gauge = ();
}
