//! A solved game with a secret. Seat 1 hides a coin on one of four tiles, and seat 2 searches tile 0,
//! tile 1, or both of the others. With best play seat 1 is found one time in three.

use piecepack_bots::Guided;
use piecepack_core::options::{OptionError, OptionSpec};
use piecepack_core::{Actor, Game, Outcome, Seat, Set, Step, Stream, Viewer};
use piecepack_lab::Gauged;

piecepack_core::actions! {
    pub(crate) enum Action {
        Hide(u8) = "hide TILE",
        Search(u8) = "search TILE",
    }
}

#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Hiding {}

/// Where the coin is, and where the search was.
type State = [Option<u8>; 2];
const UNSEEN: u8 = 9;

impl Game for Hiding {
    const NAME: &'static str = "hiding";
    const OPTIONS: &'static [OptionSpec] = &[];

    type Options = Self;
    type State = State;
    type Action = Action;
    type View = State;
    type Event = Step<Action>;
    type Illegal = std::fmt::Error;

    fn new(options: Self) -> Result<Self, OptionError> {
        Ok(options)
    }

    fn options(&self) -> &Self {
        self
    }

    fn players(&self) -> usize {
        2
    }

    fn start(&self) -> State {
        [None; 2]
    }

    fn to_act(&self, state: &State) -> Option<Actor> {
        Some(Seat::ALL[state.iter().position(Option::is_none)?].into())
    }

    fn actions(&self, state: &State, mut each: impl FnMut(Action, u32)) {
        match state {
            [None, _] => (0..4).for_each(|tile| each(Action::Hide(tile), 1)),
            [_, None] => (0..3).for_each(|tile| each(Action::Search(tile), 1)),
            _ => {}
        }
    }

    fn check(&self, state: &State, action: Action) -> Result<(), std::fmt::Error> {
        self.legal(state).contains(&action).then_some(()).ok_or(std::fmt::Error)
    }

    fn play_unchecked(&self, state: &mut State, action: Action) {
        match action {
            Action::Hide(tile) => state[0] = Some(tile),
            Action::Search(tile) => state[1] = Some(tile),
        }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let is_found = state[0]?.min(2) == state[1]?;
        Some(Outcome::new(Set::of(Seat::ALL[usize::from(is_found)]), [0, 0]))
    }

    fn view(&self, state: &State, viewer: Viewer) -> State {
        let knows = viewer == Viewer::Referee || viewer == Seat::FIRST.into();
        [state[0].map(|tile| if knows { tile } else { UNSEEN }), state[1]]
    }

    fn choices(&self, view: &State, each: impl FnMut(Action)) {
        self.legal(view).into_iter().for_each(each);
    }

    fn sample(&self, view: &State, stream: &mut Stream) -> State {
        [view[0].map(|tile| if tile == UNSEEN { stream.below(4) as u8 } else { tile }), view[1]]
    }

    fn tell(&self, state: &State, action: Action, viewer: Viewer) -> Step<Action> {
        let mut after = *state;
        self.play_unchecked(&mut after, action);
        let seen = self.view(&after, viewer)[0].filter(|_| state[0].is_none());
        Step { actor: self.to_act(state).unwrap(), action: seen.map_or(action, Action::Hide) }
    }

    fn reveals(&self, _: &State, _: Action) -> bool {
        false
    }
}

impl Guided for Hiding {
    type Guide = ();
}

impl Gauged for Hiding {
    type Gauge = ();
}
