//! Games with no secrets.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::notation::NotationError;
use crate::options::{OptionError, OptionSpec, Preset};
use crate::{Actor, Game, Outcome, Seat, Set, Step, Stream, Viewer};

/// A game in which everyone sees the whole position, though it may have dice.
///
/// Implement this in place of [`Game`], and get that with its views, samples and events. Each item
/// means what the one of its name does there. Since the names are the same, import only this trait
/// where you write the rules, and only `Game` where you use them.
#[expect(missing_docs, reason = "`Game` explains each item")]
pub trait OpenGame: Clone + Debug + Send + Sync + 'static {
    const NAME: &'static str;
    const OPTIONS: &'static [OptionSpec];

    type Options: Clone + Debug + Default + Serialize + DeserializeOwned;
    type State: Copy + Eq + Hash + Debug + Serialize + Send + Sync;
    type Action: Copy + Eq + Hash + Debug + Display + FromStr<Err = NotationError> + Send + Sync;
    type Illegal: Error + Send + Sync + 'static;

    fn new(options: Self::Options) -> Result<Self, OptionError>;
    fn options(&self) -> &Self::Options;
    fn players(&self) -> usize;
    fn start(&self) -> Self::State;
    fn to_act(&self, state: &Self::State) -> Option<Actor>;
    fn actions(&self, state: &Self::State, each: impl FnMut(Self::Action, u32));
    fn check(&self, state: &Self::State, action: Self::Action) -> Result<(), Self::Illegal>;
    fn play_unchecked(&self, state: &mut Self::State, action: Self::Action);
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    fn presets(_players: usize) -> Vec<Preset> {
        Vec::new()
    }

    fn draw(&self, state: &Self::State, below: impl FnOnce(u32) -> u32) -> Option<Self::Action> {
        crate::game::draw_by_listing(self, state, below)
    }

    fn first_seat(&self, _state: &Self::State) -> Option<Seat> {
        Some(Seat::FIRST)
    }

    fn leaders(&self, _state: &Self::State) -> Set<Seat> {
        Set::EMPTY
    }
}

/// What anyone knows of an [`OpenGame`]: the whole state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OpenView<S> {
    /// Whose view this is.
    pub viewer: Viewer,
    /// The position.
    pub state: S,
}

impl<G: OpenGame> Game for G {
    const NAME: &'static str = <G as OpenGame>::NAME;
    const OPTIONS: &'static [OptionSpec] = <G as OpenGame>::OPTIONS;

    type Options = <G as OpenGame>::Options;
    type State = <G as OpenGame>::State;
    type Action = <G as OpenGame>::Action;
    type View = OpenView<Self::State>;
    type Event = Step<Self::Action>;
    type Illegal = <G as OpenGame>::Illegal;

    fn new(options: Self::Options) -> Result<Self, OptionError> {
        OpenGame::new(options)
    }

    fn presets(players: usize) -> Vec<Preset> {
        <G as OpenGame>::presets(players)
    }

    fn options(&self) -> &Self::Options {
        OpenGame::options(self)
    }

    fn players(&self) -> usize {
        OpenGame::players(self)
    }

    fn start(&self) -> Self::State {
        OpenGame::start(self)
    }

    #[inline(always)]
    fn to_act(&self, state: &Self::State) -> Option<Actor> {
        OpenGame::to_act(self, state)
    }

    #[inline(always)]
    fn actions(&self, state: &Self::State, each: impl FnMut(Self::Action, u32)) {
        OpenGame::actions(self, state, each);
    }

    #[inline(always)]
    fn check(&self, state: &Self::State, action: Self::Action) -> Result<(), Self::Illegal> {
        OpenGame::check(self, state, action)
    }

    #[inline(always)]
    fn play_unchecked(&self, state: &mut Self::State, action: Self::Action) {
        OpenGame::play_unchecked(self, state, action);
    }

    fn outcome(&self, state: &Self::State) -> Option<Outcome> {
        OpenGame::outcome(self, state)
    }

    #[inline(always)]
    fn draw(&self, state: &Self::State, below: impl FnOnce(u32) -> u32) -> Option<Self::Action> {
        OpenGame::draw(self, state, below)
    }

    fn first_seat(&self, state: &Self::State) -> Option<Seat> {
        OpenGame::first_seat(self, state)
    }

    fn leaders(&self, state: &Self::State) -> Set<Seat> {
        OpenGame::leaders(self, state)
    }

    #[inline(always)]
    fn view(&self, &state: &Self::State, viewer: Viewer) -> Self::View {
        OpenView { viewer, state }
    }

    fn choices(&self, view: &Self::View, mut each: impl FnMut(Self::Action)) {
        let to_act = OpenGame::to_act(self, &view.state).and_then(Actor::seat);
        if to_act.is_some_and(|seat| view.viewer == seat.into()) {
            OpenGame::actions(self, &view.state, |action, _| each(action));
        }
    }

    fn sample(&self, view: &Self::View, _: &mut Stream) -> Self::State {
        view.state
    }

    fn tell(&self, before: &Self::State, action: Self::Action, _: Viewer) -> Self::Event {
        Step { actor: OpenGame::to_act(self, before).unwrap_or(Actor::Chance), action }
    }

    fn reveals(&self, _: &Self::State, _: Self::Action) -> bool {
        false
    }
}
