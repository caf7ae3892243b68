//! The trait that every game implements.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::notation::NotationError;
use crate::options::{OptionError, OptionSpec, Preset};
use crate::position::Position;
use crate::tabletop::layout::{Layout, Visitor};
use crate::{Actor, Listing, Narrate, Outcome, Seat, Set, SetupError, Stream, Viewer};

/// What a game on the [`tabletop`](crate::tabletop) offers beyond [`Game`].
#[derive(Debug)]
pub struct Hooks<G: Game> {
    /// A view as plain data.
    pub layout: fn(&G::View) -> Layout,
    /// Visits a view's pieces, place by place and from the bottom up.
    pub pieces: fn(&G::View, &mut Visitor<'_>),
    /// Serves in place of [`Game::recast`], since these steps cannot be recast one by one.
    pub twin: Twin<G, G::State, G::Action>,
}

/// From a start and its actions, makes another such pair that the seat cannot tell from them.
type Twin<G, S, A> = fn(&G, &S, &[A], Seat, &mut Stream) -> Option<(S, Vec<A>)>;

/// The rules of a game with turns, chance and secrets, under one choice of options.
///
/// A game with no secrets can implement the shorter [`OpenGame`](crate::OpenGame) instead, and one
/// whose secrets are all on its pieces can use the [`tabletop`](crate::tabletop).
///
/// Chance is a player: when [`to_act`](Self::to_act) is [`Actor::Chance`], the actions are the
/// possible outcomes, with weights, and the caller draws one.
///
/// No method but [`play_unchecked`](Self::play_unchecked) may panic, even on a state or a view
/// that was made under other options.
pub trait Game: Clone + Debug + Send + Sync + 'static {
    /// The game's name in records and commands, such as `choosy-sushi`.
    const NAME: &'static str;

    /// One entry for each field of [`Options`](Self::Options), in the order to write them.
    const OPTIONS: &'static [OptionSpec];

    /// What reports call the seat from which the order of play counts.
    const FIRST_SEAT: &'static str = "first player";

    /// Whether [`draw`](Self::draw) is much quicker than listing, so that it serves to count actions.
    #[doc(hidden)]
    const DRAWS_QUICKLY: bool = false;

    /// Set by [`tabletop_game!`](crate::tabletop_game).
    #[doc(hidden)]
    const TABLETOP: Option<Hooks<Self>> = None;

    /// The keys of a [position](Self::read_position) that name a seat, or list an entry for each.
    /// They tell how many play, if its record has no option `players`.
    const SEAT_KEYS: &'static [&'static str] = &[];

    /// The options, not yet checked. Missing ones take their default.
    type Options: Clone + Debug + Default + Serialize + DeserializeOwned;

    /// The whole truth about a position, secrets included.
    type State: Copy + Eq + Hash + Debug + Send + Sync;

    /// A choice or a chance outcome. `Display` and `FromStr` are its notation, which starts with a
    /// verb. With several verbs, an enum with a variant for each serves best.
    type Action: Copy + Eq + Hash + Debug + Display + FromStr<Err = NotationError> + Send + Sync;

    /// What one [`Viewer`] knows of a position.
    type View: Clone + Eq + Hash + Debug + Serialize + Send + Sync;

    /// A step as one [`Viewer`] saw it.
    type Event: Clone + PartialEq + Debug + Serialize + Narrate;

    /// The rule that an action breaks. It may name only what its actor knows.
    type Illegal: Error + Send + Sync + 'static;

    /// The rules under these options.
    ///
    /// # Errors
    ///
    /// Names the option that is out of range. See [`options::check`](crate::options::check).
    fn new(options: Self::Options) -> Result<Self, OptionError>;

    /// Named sets of options for so many players, which the command and the browser offer. By
    /// default there are none.
    fn presets(_players: usize) -> Vec<Preset> {
        Vec::new()
    }

    /// The options that these rules were built from.
    fn options(&self) -> &Self::Options;

    /// How many seats play: 1 to 6.
    fn players(&self) -> usize;

    /// The position before any step, set-up included.
    fn start(&self) -> Self::State;

    /// Who takes the next step, or `None` once the game is over.
    fn to_act(&self, state: &Self::State) -> Option<Actor>;

    /// Calls `each` with every legal action and its weight, which is 1 for a seat's choices.
    /// Seeded games depend on the order, so it may never change.
    fn actions(&self, state: &Self::State, each: impl FnMut(Self::Action, u32));

    /// Whether `action` is legal for whoever is to act.
    ///
    /// # Errors
    ///
    /// Names the rule that it breaks.
    fn check(&self, state: &Self::State, action: Self::Action) -> Result<(), Self::Illegal>;

    /// Plays an action that is known to be legal.
    ///
    /// # Panics
    ///
    /// An illegal action may panic or leave the state meaningless, though never unsafe.
    fn play_unchecked(&self, state: &mut Self::State, action: Self::Action);

    /// The winners and scores, once the game is over.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// What `viewer` knows of the position, with all that it has seen before.
    fn view(&self, state: &Self::State, viewer: Viewer) -> Self::View;

    /// Calls `each` with the viewer's legal actions, in the order of [`actions`](Self::actions).
    /// There are none unless the viewer is the seat to act.
    fn choices(&self, view: &Self::View, each: impl FnMut(Self::Action));

    /// A state that gives this view, drawn with the chance that it is the true one, if nothing is
    /// read into the other seats' choices.
    fn sample(&self, view: &Self::View, stream: &mut Stream) -> Self::State;

    /// What `viewer` sees of a legal `action` played from `before`.
    fn tell(&self, before: &Self::State, action: Self::Action, viewer: Viewer) -> Self::Event;

    /// Whether a seat's legal `action` uncovers something hidden, so that it cannot be undone. By
    /// default every one may, which is always safe.
    fn reveals(&self, _before: &Self::State, _action: Self::Action) -> bool {
        true
    }

    /// What a legal `action` from `before` must have been, for its game to have come to `sample`: a
    /// later position of that game, with other secrets from [`sample`](Self::sample).
    ///
    /// [`Session::sample`](crate::Session::sample) needs it from a game with secrets.
    fn recast(
        &self,
        _before: &Self::State,
        action: Self::Action,
        _sample: &Self::State,
    ) -> Self::Action {
        action
    }

    /// What the view holds, as the `[position]` table of a record. By default a game has no
    /// positions, and is always played from its start.
    fn write_position(&self, _view: &Self::View) -> Option<Position> {
        None
    }

    /// The state that a `[position]` table describes. Secrets that it leaves unknown are dealt as
    /// [`sample`](Self::sample) deals them.
    ///
    /// # Errors
    ///
    /// Names what is wrong. Every state that it gives must play to its end.
    fn read_position(
        &self,
        _position: Position,
        _stream: &mut Stream,
    ) -> Result<Self::State, SetupError> {
        Err(SetupError::unsupported(Self::NAME))
    }

    /// The state that some lines of a `[position]` table describe, with or without that heading.
    /// Secrets that they leave unknown are always dealt in the same way. For other deals,
    /// [`sample`](Self::sample) a view.
    ///
    /// # Errors
    ///
    /// Names the line and what is wrong.
    fn parse_state(&self, text: &str) -> Result<Self::State, OptionError> {
        crate::position::parse_state(self, text)
    }

    /// Like [`recast`](Self::recast), for the position that a record starts from: `start`, with the
    /// secrets that it must have had for its game to have come to `sample`.
    fn recast_start(&self, start: &Self::State, _sample: &Self::State) -> Self::State {
        *start
    }

    /// The seats that could choose now: the one to act, and any that choose in secret along with it
    /// and come later in the record.
    ///
    /// They must take the next steps, one each, and what one of them knows and may do at its step
    /// may not depend on what the others chose.
    fn waiting_for(&self, state: &Self::State) -> Set<Seat> {
        self.to_act(state).and_then(Actor::seat).into_iter().collect()
    }

    /// The seat from which the order of play counts, once that is decided.
    fn first_seat(&self, _state: &Self::State) -> Option<Seat> {
        Some(Seat::FIRST)
    }

    /// The seats that are ahead in an unfinished game, or none if the game has no such idea.
    fn leaders(&self, _state: &Self::State) -> Set<Seat> {
        Set::EMPTY
    }

    /// The first word of an action's notation, by which playtests count kinds of choice.
    fn verb(action: Self::Action) -> String {
        crate::notation::verb(&action.to_string()).to_owned()
    }

    /// A number below 32 for each verb, which spares the fastest playtests a look-up at every step.
    #[doc(hidden)]
    #[inline(always)]
    fn verb_number(_action: Self::Action) -> Option<usize> {
        None
    }

    /// The seats that play.
    #[inline]
    fn seats(&self) -> Set<Seat> {
        Set::first_n(self.players())
    }

    /// One legal action: the one at position `below(total weight)` along the weights of
    /// [`actions`](Self::actions). `None` once the game is over, or for an answer out of range.
    ///
    /// Override it to find the action without listing the others.
    fn draw(&self, state: &Self::State, below: impl FnOnce(u32) -> u32) -> Option<Self::Action> {
        draw_by_listing(self, state, below)
    }

    /// Puts the legal actions and their weights in `listing`, in place of what it held.
    ///
    /// Override it to copy whole runs of actions at once; see [`Sink`](crate::Sink).
    #[inline]
    fn list(&self, state: &Self::State, listing: &mut Listing<Self::Action>) {
        listing.clear();
        self.actions(state, |action, weight| listing.push(action, weight));
    }

    /// The legal actions, as a new list.
    fn legal(&self, state: &Self::State) -> Vec<Self::Action> {
        Listing::collect(|listing| self.list(state, listing))
    }

    /// Plays `action` for whoever is to act.
    ///
    /// # Errors
    ///
    /// Names the rule that the action breaks, and leaves the state as it was.
    #[inline]
    fn play(&self, state: &mut Self::State, action: Self::Action) -> Result<(), Self::Illegal> {
        self.check(state, action)?;
        self.play_unchecked(state, action);
        Ok(())
    }
}

/// What [`Game::draw`] does by default.
pub(crate) fn draw_by_listing<G: Game>(
    rules: &G,
    state: &G::State,
    below: impl FnOnce(u32) -> u32,
) -> Option<G::Action> {
    let mut total = 0;
    rules.actions(state, |_, weight| total += weight);
    if total == 0 {
        return None;
    }
    let (position, mut start, mut drawn) = (below(total), 0, None);
    rules.actions(state, |action, weight| {
        if (start..start + weight).contains(&position) {
            drawn = Some(action);
        }
        start += weight;
    });
    drawn
}
