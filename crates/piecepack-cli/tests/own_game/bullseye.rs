//! The least that a game can write: one seat, no secrets, no option `players`, and every default
//! but for one preset.
//!
//! Three times a die is added to the total, and the player may add 1 to 3 more. Hitting the target
//! at the end wins.

use std::fmt;
use std::str::FromStr;

use piecepack_core::notation::{self, NotationError};
use piecepack_core::options::{self, Kind, OptionError, OptionSpec, Preset};
use piecepack_core::{Actor, OpenGame, Outcome, Seat, Value};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Bullseye {
    target: u8,
}

impl Default for Bullseye {
    fn default() -> Self {
        Self { target: 12 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct State {
    total: u8,
    steps_left: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Die(Value),
    /// Adding nothing is written `pass`, so one variant has two verbs.
    Add(Value),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Die(value) => write!(f, "die {value}"),
            Self::Add(value) if value.number() == 0 => f.write_str("pass"),
            Self::Add(value) => write!(f, "add {value}"),
        }
    }
}

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        notation::parse(text, &["die VALUE", "add VALUE", "pass"], |verb, words| match verb {
            "die" => words.read().map(Self::Die),
            "add" => words.read().map(Self::Add),
            _ => Ok(Self::Add(Value::ALL[0])),
        })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not one of the choices now")]
pub(crate) struct Illegal(Action);

impl OpenGame for Bullseye {
    const NAME: &'static str = "bullseye";
    const OPTIONS: &'static [OptionSpec] =
        &[OptionSpec::new("target", Kind::Integer(1, 30), "The total that wins.")];

    type Options = Self;
    type State = State;
    type Action = Action;
    type Illegal = Illegal;

    fn new(options: Self) -> Result<Self, OptionError> {
        options::check(Self::OPTIONS, &options).map(|()| options)
    }

    fn presets(_players: usize) -> Vec<Preset> {
        vec![Preset::new("far", &["target=21"])]
    }

    fn options(&self) -> &Self {
        self
    }

    fn players(&self) -> usize {
        1
    }

    fn start(&self) -> State {
        State { total: 0, steps_left: 6 }
    }

    fn to_act(&self, state: &State) -> Option<Actor> {
        match state.steps_left {
            0 => None,
            2 | 4 | 6 => Some(Actor::Chance),
            _ => Some(Seat::FIRST.into()),
        }
    }

    fn actions(&self, state: &State, mut each: impl FnMut(Action, u32)) {
        match self.to_act(state) {
            None => {}
            Some(Actor::Chance) => Value::ALL.iter().for_each(|&value| each(Action::Die(value), 1)),
            Some(_) => Value::ALL[..4].iter().for_each(|&value| each(Action::Add(value), 1)),
        }
    }

    fn check(&self, state: &State, action: Action) -> Result<(), Illegal> {
        let mut is_legal = false;
        self.actions(state, |legal, _| is_legal |= legal == action);
        if is_legal { Ok(()) } else { Err(Illegal(action)) }
    }

    fn play_unchecked(&self, state: &mut State, (Action::Die(value) | Action::Add(value)): Action) {
        state.total += value.number();
        state.steps_left -= 1;
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let winner = (state.total == self.target).then_some(Seat::FIRST);
        (state.steps_left == 0)
            .then(|| Outcome::new(winner.into_iter().collect(), [state.total.into()]))
    }
}

impl piecepack_bots::Guided for Bullseye {
    type Guide = ();
}

impl piecepack_lab::Gauged for Bullseye {
    type Gauge = ();
}

impl piecepack_table::Present for Bullseye {}
