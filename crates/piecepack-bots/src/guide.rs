//! What a game can tell the bots beyond its rules.

use piecepack_core::{Finite, Game, Seat, Stream};

use crate::{Decision, Encoder, Memory, OwnHabit};

/// Each seat's chance of winning, in seat order. A shared win is split, and a draw is no win.
pub type Chances = [f32; Seat::COUNT];

/// Advice on playing game `G`, for [`Greedy`](crate::Greedy) and [`Search`](crate::Search).
///
/// Every method is optional, and `()` is the guide that knows nothing. A method that takes a state
/// is only ever given one that was sampled from a view.
pub trait Guide<G: Game>: Send + Sync {
    /// How many playouts `search` gives a decision by default.
    const ITERATIONS: u32 = 2000;

    /// The rule of thumb: a legal action for the viewer, who is to act. `stream` breaks ties.
    /// With `None`, [`Greedy`](crate::Greedy) makes a small search.
    fn choose(
        &self,
        _rules: &G,
        _view: &G::View,
        _memory: &Memory,
        _stream: &mut Stream,
    ) -> Option<G::Action> {
        None
    }

    /// A mistake that a person might make. With `None`, a lapse is now and then a slip.
    #[doc(hidden)]
    fn lapse(
        &self,
        _rules: &G,
        _view: &G::View,
        _memory: &Memory,
        _stream: &mut Stream,
    ) -> Option<G::Action> {
        None
    }

    /// The choice that a search starts from, and keeps unless its playouts show a better one. It is
    /// asked for once a decision, so it may think far longer than [`choose`](Self::choose).
    fn ponder(&self, rules: &G, view: &G::View, stream: &mut Stream) -> Option<G::Action> {
        self.choose(rules, view, &Memory::PERFECT, stream)
    }

    /// How the viewer plays in a playout. With `None` it plays at random.
    fn rollout(&self, rules: &G, view: &G::View, stream: &mut Stream) -> Option<G::Action> {
        self.choose(rules, view, &Memory::PERFECT, stream)
    }

    /// Cuts the viewer's legal actions down to those worth searching, the most promising first.
    /// The rule of thumb's own choice is searched in any case.
    fn shortlist(&self, _rules: &G, _view: &G::View, _actions: &mut Vec<G::Action>) {}

    /// Whether the choices here differ too little for playouts to tell. Then `search` plays by
    /// [`ponder`](Self::ponder), and advice leaves that choice only for a very clear gain.
    #[doc(hidden)]
    fn is_minor(&self, _rules: &G, _view: &G::View) -> bool {
        false
    }

    /// A better guide for a search of this decision, if there is something to learn from how the
    /// game has gone, such as what the other seats' choices give away.
    fn briefed(&self, _decision: &Decision<'_, G>) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// A state for a playout to start from. It must fit the view, but may favour the secrets that
    /// explain how the other seats have played.
    fn imagine(&self, rules: &G, view: &G::View, stream: &mut Stream) -> G::State {
        rules.sample(view, stream)
    }

    /// Whether the tree may grow through this decision. If not, the playout leaves the tree here.
    fn branches(&self, _rules: &G, _view: &G::View) -> bool {
        true
    }

    /// The seats' chances, if a playout that began at `root` should stop at this unfinished state.
    fn estimate(&self, _rules: &G, _root: &G::View, _state: &G::State) -> Option<Chances> {
        None
    }

    /// The same for a search that has already tried so many worlds, and so can afford to look further.
    #[doc(hidden)]
    fn estimate_after(
        &self,
        _worlds: u32,
        rules: &G,
        root: &G::View,
        state: &G::State,
    ) -> Option<Chances> {
        self.estimate(rules, root, state)
    }

    /// A name for the chance step that is due, such as "the roll of turn 12". Playouts that are
    /// compared draw the same random word for the same name, so that luck cancels out. No name may
    /// come twice in a playout. `draws` counts its chance steps so far.
    fn name_draw(&self, _rules: &G, _state: &G::State, draws: u64) -> u64 {
        draws
    }
}

impl<G: Game> Guide<G> for () {}

/// A game with a guide of its own, so that a [`BotSpec`](crate::BotSpec) can build bots for it.
pub trait Guided: Game {
    /// The guide, which may be `()`.
    type Guide: Guide<Self> + Default + 'static;

    /// A file that `piecepack learn` wrote, as `include_bytes!` gives it. Under the options that it
    /// fits, `greedy` and `search` go by it in place of the guide.
    const LEARNED: &'static [u8] = &[];

    /// The game in numbers, for programs and the Python package.
    #[doc(hidden)]
    const ENCODER: Encoder<Self> = Encoder::NONE;

    /// The round that a view is in, from 1, if the game has rounds. Habits then tell early from
    /// late by rounds, and not by steps.
    fn round_of(&self, _view: &Self::View) -> Option<u32> {
        None
    }

    /// A guide that was made otherwise, under its name in the lab's panel.
    #[doc(hidden)]
    fn other_style() -> Option<(&'static str, Self::Guide)> {
        None
    }

    /// Ways of playing that `exploits` tries besides the general habits.
    fn own_habits(&self) -> Vec<OwnHabit<Self>> {
        Vec::new()
    }
}
