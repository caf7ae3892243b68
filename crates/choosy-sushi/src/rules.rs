//! The checked options, and the `Game` that they make.

use piecepack_core::options::{self, OptionError, OptionSpec, Preset};
use piecepack_core::position::Position;
use piecepack_core::{
    Actor, Finite, Game, Listing, Outcome, Seat, Set, SetupError, Stream, Tile, Viewer, notation,
};

use crate::board::Board;
use crate::layout::{self, Path};
use crate::{Action, Belt, Event, Illegal, Options, Phase, Place, Square, State, Variant, View};
use crate::{legal, position};

/// Choosy Sushi under one choice of [`Options`]. Play it through [`Game`]. It serializes as its
/// options.
#[derive(Clone, PartialEq, Eq)]
pub struct Rules {
    options: Options,
    path: Path,
    corners: Set<Place>,
    stamp: u8,
    /// The lists that are the same in every position that offers them.
    pub(crate) starts: Vec<Action>,
    pub(crate) turns: [Vec<Action>; 4],
}

impl Rules {
    /// Where each tile lies on the table, as (column, row) from tile 0. Rows count southwards.
    pub fn path(&self) -> &[(i8, i8); 20] {
        &self.path
    }

    /// The places of the corner tiles, which a repair starts from.
    #[inline]
    pub fn corners(&self) -> Set<Place> {
        self.corners
    }

    /// Whether a position could come from these rules. With one that cannot, nothing is legal.
    #[inline]
    pub(crate) fn fits(&self, board: &Board) -> bool {
        board.stamp == self.stamp
    }
}

piecepack_core::serde_as_options!(Rules);

impl Default for Rules {
    fn default() -> Self {
        Self::new(Options::default()).expect("the default options are in range")
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Rules").field(&self.options).finish()
    }
}

impl Game for Rules {
    const NAME: &'static str = "choosy-sushi";
    const DRAWS_QUICKLY: bool = true;
    const OPTIONS: &'static [OptionSpec] = crate::options::SPECS;
    const SEAT_KEYS: &'static [&'static str] = position::SEAT_KEYS;

    type Options = Options;
    type State = State;
    type Action = Action;
    type View = View;
    type Event = Event;
    type Illegal = Illegal;

    fn new(mut options: Options) -> Result<Self, OptionError> {
        options::check(Self::OPTIONS, &options)?;
        options.layout = notation::tidy(&options.layout).trim().to_ascii_uppercase();
        let bad_layout = |error| OptionError::new("layout", error);
        let winding = layout::walk(&options.layout).map_err(bad_layout)?;
        layout::check_room(&winding).map_err(bad_layout)?;

        let is_ring = options.variant != Variant::Hard;
        let path = if is_ring { layout::walk(layout::RING).map_err(bad_layout)? } else { winding };
        let corners = layout::corners(&path, is_ring);
        let ends = if is_ring { Set::EMPTY } else { Set::of(Place(0)) | Set::of(Place(19)) };
        let squares = (0..Belt::new(options.variant).square_count()).map(Square);
        let starts = squares
            .filter(|square| (corners | ends).contains(square.place()))
            .map(Action::Start)
            .collect();
        let stamp = Board::stamp(options.players as u8, options.variant);
        Ok(Self { options, path, corners, stamp, starts, turns: legal::turn_menus(corners) })
    }

    fn presets(_: usize) -> Vec<Preset> {
        vec![Preset::new("brisk", &["repeat_repair=false", "delivery=sure"])]
    }

    #[inline]
    fn options(&self) -> &Options {
        &self.options
    }

    #[inline]
    fn players(&self) -> usize {
        self.options.players
    }

    #[inline]
    fn start(&self) -> State {
        State::new(self.options.players as u8, self.options.variant)
    }

    #[inline(always)]
    fn to_act(&self, state: &State) -> Option<Actor> {
        state.board.actor()
    }

    #[inline]
    fn actions(&self, state: &State, mut each: impl FnMut(Action, u32)) {
        self.each_action(state, &mut each);
    }

    #[inline(always)]
    fn list(&self, state: &State, listing: &mut Listing<Action>) {
        listing.clear();
        self.each_action(state, listing);
    }

    #[inline(always)]
    fn draw(&self, state: &State, below: impl FnOnce(u32) -> u32) -> Option<Action> {
        self.draw_action(state, below)
    }

    #[inline]
    fn check(&self, state: &State, action: Action) -> Result<(), Illegal> {
        self.check_action(state, action)
    }

    #[inline(always)]
    fn play_unchecked(&self, state: &mut State, action: Action) {
        state.apply(action, &self.options);
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        let board = &state.board;
        let Phase::Over { winner } = board.phase else { return None };
        let scores = board.seats().iter().map(|seat| board.trays[seat.index()].len() as i32);
        Some(Outcome::new(winner.into_iter().collect(), scores))
    }

    #[inline]
    fn view(&self, state: &State, viewer: Viewer) -> View {
        View::new(state, viewer)
    }

    #[inline]
    fn choices(&self, view: &View, mut each: impl FnMut(Action)) {
        let to_act = view.board.actor().and_then(Actor::seat);
        if self.fits(&view.board) && to_act.is_some_and(|seat| view.viewer == seat.into()) {
            self.each_choice(&view.board, &mut |action, _| each(action));
        }
    }

    #[inline]
    fn sample(&self, view: &View, stream: &mut Stream) -> State {
        view.facts().sample(stream)
    }

    fn tell(&self, before: &State, action: Action, viewer: Viewer) -> Event {
        Event::new(self, before, action, viewer)
    }

    #[inline]
    fn reveals(&self, _before: &State, action: Action) -> bool {
        matches!(action, Action::Look(_) | Action::Pick | Action::Return(piecepack_core::Side::Up))
    }

    fn recast(&self, before: &State, action: Action, sample: &State) -> Action {
        match (before.board.phase, action) {
            (Phase::Deal { dealt }, _) => Action::Dish(sample.coin(crate::Dish(dealt))),
            (_, Action::Order(tile)) => {
                let order = sample.orders[before.board.seat.index()];
                Action::Order((order & Tile::of_suit(tile.suit())).first().unwrap_or(tile))
            }
            _ => action,
        }
    }

    #[inline(always)]
    fn verb_number(action: Action) -> Option<usize> {
        Some(action.verb_number())
    }

    fn write_position(&self, view: &View) -> Option<Position> {
        Some(position::write(&view.setup(), view.seats().len(), view.variant()))
    }

    fn read_position(&self, text: Position, stream: &mut Stream) -> Result<State, SetupError> {
        self.set_up(&position::read(text, self.players(), self.options.variant)?, stream)
    }

    fn recast_start(&self, start: &State, sample: &State) -> State {
        let mut state = *start;
        for dish in start.board.dealt() {
            state.values[dish.index()] = sample.values[dish.index()];
        }
        for (drawn, whole) in state.orders.iter_mut().zip(sample.orders) {
            *drawn = drawn.iter().flat_map(|tile| whole & Tile::of_suit(tile.suit())).collect();
        }
        state
    }

    /// The seats with the most dishes on their trays.
    fn leaders(&self, state: &State) -> Set<Seat> {
        let dishes = |seat: Seat| state.board.trays[seat.index()].len();
        let most = state.board.seats().iter().map(dishes).max();
        state.board.seats().iter().filter(|&seat| Some(dishes(seat)) == most).collect()
    }

    #[inline]
    fn first_seat(&self, state: &State) -> Option<Seat> {
        state.board.first
    }
}
