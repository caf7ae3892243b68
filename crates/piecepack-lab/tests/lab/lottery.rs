//! A toy game whose truth is known: chance picks who starts, each seat calls heads or tails a few
//! times to no effect, and chance picks the winner. The starter has `edge` extra tickets.

use std::fmt;
use std::str::FromStr;

use piecepack_bots::Guided;
use piecepack_core::notation::NotationError;
use piecepack_core::options::{Kind, OptionError, OptionSpec};
use piecepack_core::{Actor, Game, Names, Narrate, Outcome, Seat, Set, Stream, Viewer};
use piecepack_lab::{Gauge, Gauged, Measure, Readings, Unit};
use serde::{Deserialize, Serialize};

pub(crate) const TICKETS: u32 = 20;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Lottery {
    pub(crate) players: usize,
    pub(crate) edge: u32,
    #[serde(skip)]
    pub(crate) flaw: Option<Flaw>,
}

/// A mistake that a game's author might make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flaw {
    DrawsIllegally,
    DrawsNothing,
    HasNoOutcome,
}

impl Lottery {
    pub(crate) const fn new(players: usize, edge: u32) -> Self {
        Self { players, edge, flaw: None }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct State {
    first: Option<Seat>,
    calls: usize,
    winner: Option<Seat>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Action {
    Draw(Seat),
    Heads,
    Tails,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").replace('(', " ").to_lowercase())
    }
}

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Err(NotationError::expected("no record of this game", text))
    }
}

impl Narrate for Action {
    fn narrate(&self, _: &Names) -> String {
        self.to_string()
    }
}

impl Game for Lottery {
    const NAME: &'static str = "lottery";
    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec::new("players", Kind::Integer(2, 6), ""),
        OptionSpec::new("edge", Kind::Integer(0, 99), ""),
    ];

    type Options = Self;
    type State = State;
    type Action = Action;
    type View = State;
    type Event = Action;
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
        State::default()
    }

    /// Seat n, if it starts, makes 2n calls.
    fn to_act(&self, state: &State) -> Option<Actor> {
        let caller = state.first.filter(|first| state.calls < 2 * usize::from(first.number()));
        state.winner.is_none().then_some(caller.map_or(Actor::Chance, Actor::Seat))
    }

    fn actions(&self, state: &State, mut each: impl FnMut(Action, u32)) {
        let tickets = |seat| TICKETS + if state.first == Some(seat) { self.edge } else { 0 };
        match self.to_act(state) {
            Some(Actor::Chance) => {
                self.seats().iter().for_each(|seat| each(Action::Draw(seat), tickets(seat)))
            }
            Some(_) => [Action::Heads, Action::Tails].into_iter().for_each(|call| each(call, 1)),
            None => {}
        }
    }

    fn draw(&self, state: &State, below: impl FnOnce(u32) -> u32) -> Option<Action> {
        let mut tickets = Vec::new();
        self.actions(state, |action, weight| tickets.extend((0..weight).map(|_| action)));
        match self.flaw {
            Some(Flaw::DrawsIllegally) => Some(Action::Heads),
            Some(Flaw::DrawsNothing) => None,
            _ if tickets.is_empty() => None,
            _ => tickets.get(below(tickets.len() as u32) as usize).copied(),
        }
    }

    fn check(&self, state: &State, action: Action) -> Result<(), fmt::Error> {
        if self.legal(state).contains(&action) { Ok(()) } else { Err(fmt::Error) }
    }

    fn play_unchecked(&self, state: &mut State, action: Action) {
        match (action, state.first) {
            (Action::Draw(seat), None) => state.first = Some(seat),
            (Action::Draw(seat), _) => state.winner = Some(seat),
            _ => state.calls += 1,
        }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let winner = state.winner.filter(|_| self.flaw != Some(Flaw::HasNoOutcome))?;
        Some(Outcome::new(
            Set::of(winner),
            self.seats().iter().map(|seat| 3 * i32::from(seat == winner)),
        ))
    }

    fn view(&self, state: &State, _: Viewer) -> State {
        *state
    }

    fn choices(&self, view: &State, each: impl FnMut(Action)) {
        self.legal(view).into_iter().for_each(each);
    }

    fn sample(&self, view: &State, _: &mut Stream) -> State {
        *view
    }

    fn tell(&self, _: &State, action: Action, _: Viewer) -> Action {
        action
    }

    fn reveals(&self, _: &State, _: Action) -> bool {
        false
    }

    fn first_seat(&self, state: &State) -> Option<Seat> {
        state.first
    }

    fn leaders(&self, state: &State) -> Set<Seat> {
        state.first.into_iter().collect()
    }
}

impl Guided for Lottery {
    type Guide = ();
}

impl Gauged for Lottery {
    type Gauge = Clustered;
}

/// A share whose occasions come in clumps: all the calls of a game count alike.
#[derive(Default)]
pub(crate) struct Clustered;

impl Gauge<Lottery> for Clustered {
    fn measures(_: &Lottery) -> Vec<Measure> {
        vec![Measure::new("Calls", "in games won by seat 1", Unit::Share)]
    }

    fn end(&mut self, _: &Lottery, state: &State, readings: &mut Readings) {
        (0..state.calls).for_each(|_| readings.note(0, state.winner.map(Seat::index) == Some(0)));
    }
}
