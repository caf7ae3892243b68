//! The game, under one choice of options.

use piecepack_core::options::{OptionError, OptionSpec, Preset};
use piecepack_core::position::Position;
use piecepack_core::{Actor, Game, Listing, Outcome, Seat, Set, SetupError, Stream, Viewer};

use crate::board::Board;
use crate::house_rules::HouseRules;
use crate::options::SPECS;
use crate::preset::BALANCED;
use crate::score::Bonuses;
use crate::{Action, Event, Illegal, Item, Options, Phase, State, View, position};

/// The rules of Under the Cupboard, with checked [`Options`]. Play them through [`Game`]. They
/// serialize as their options.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    pub(crate) options: Options,
    pub(crate) bonuses: Bonuses,
    pub(crate) house: HouseRules,
    stamp: u32,
}

impl Rules {
    /// How many rounds a game has, unless the house rule [`Options::rounds`] says otherwise.
    pub const ROUNDS: u8 = HouseRules::NONE.rounds;

    /// How many shields of each value Nimskill has in a round.
    pub const SHIELDS_OF_EACH_VALUE: u8 = crate::board::SHIELDS_OF_EACH_VALUE;
    /// The most shields that a seat can declare, under any options.
    pub const MOST_SHIELDS: u8 = crate::limits::MOST_SHIELDS;
    /// The highest will that Nimskill can start with.
    pub const MOST_WILL: u8 = crate::limits::MOST_WILL;
    /// The most cash that a seat can hold, and so the highest bid.
    pub const MOST_CASH: u16 = crate::limits::MOST_CASH;
    /// How many of the 36 tiles are turned blue.
    pub const BLUE_TILES: u8 = crate::mousehole::BLUE_TILES;
    /// How many pawns each seat places.
    pub const PAWNS: u8 = crate::mousehole::PAWNS;

    /// How many nectar cubes of each colour the game needs. A longer game needs more.
    pub fn cubes_of_each_colour(&self) -> u8 {
        self.house.cubes_of_each_colour()
    }

    /// How many elephants the game needs.
    pub fn elephants_in_the_box(&self) -> u8 {
        self.house.elephants_in_the_box()
    }

    /// The most cash that a seat can come to hold.
    pub fn most_cash(&self) -> u16 {
        self.options.most_cash()
    }

    /// What the combos add up to for a seat that holds these items.
    #[inline]
    pub fn bonus(&self, items: Set<Item>) -> u16 {
        self.bonuses.of(items)
    }

    /// Whether these rules can play on from a position: whatever its points, cash and will.
    #[inline]
    fn fits(&self, board: &Board) -> bool {
        board.stamp == self.stamp
    }

    fn from_checked(options: Options) -> Self {
        let (bonuses, house) = (Bonuses::new(&options.combos), HouseRules::of(&options));
        Self { bonuses, house, stamp: house.stamp(options.players), options }
    }
}

piecepack_core::serde_as_options!(Rules);

impl Default for Rules {
    fn default() -> Self {
        Self::from_checked(Options::default())
    }
}

impl Game for Rules {
    const NAME: &'static str = "under-the-cupboard";
    const DRAWS_QUICKLY: bool = true;
    const OPTIONS: &'static [OptionSpec] = SPECS;
    const FIRST_SEAT: &'static str = "first divider";
    const SEAT_KEYS: &'static [&'static str] = position::SEAT_KEYS;

    type Options = Options;
    type State = State;
    type Action = Action;
    type View = View;
    type Event = Event;
    type Illegal = Illegal;

    fn new(options: Options) -> Result<Self, OptionError> {
        options.check()?;
        Ok(Self::from_checked(options))
    }

    fn presets(players: usize) -> Vec<Preset> {
        let rows = BALANCED.into_iter().filter(|&(count, _)| count == players);
        rows.map(|(_, options)| Preset::new("balanced", options)).collect()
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
        State { board: Board::new(&self.options), picks: Set::EMPTY }
    }

    #[inline(always)]
    fn to_act(&self, state: &State) -> Option<Actor> {
        state.board.phase.to_act()
    }

    #[inline]
    fn actions(&self, state: &State, mut each: impl FnMut(Action, u32)) {
        if self.fits(&state.board) {
            state.board.actions(&mut each);
        }
    }

    #[inline(always)]
    fn list(&self, state: &State, listing: &mut Listing<Action>) {
        listing.clear();
        if self.fits(&state.board) {
            state.board.actions(listing);
        }
    }

    #[inline(always)]
    fn draw(&self, state: &State, below: impl FnOnce(u32) -> u32) -> Option<Action> {
        if self.fits(&state.board) { state.board.draw(below) } else { None }
    }

    #[inline]
    fn check(&self, state: &State, action: Action) -> Result<(), Illegal> {
        if !self.fits(&state.board) {
            let (found, players) = (state.board.players, self.options.players as u8);
            return Err(if found == players {
                Illegal::OtherHouseRules
            } else {
                Illegal::OtherRules { found, players }
            });
        }
        state.board.check(action)
    }

    #[inline(always)]
    fn play_unchecked(&self, state: &mut State, action: Action) {
        state.play(self, action, &mut |_| {});
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        matches!(state.board.phase, Phase::Over)
            .then(|| state.board.outcome(self.options.points, self.bonuses.earned(&state.board)))
    }

    #[inline(always)]
    fn view(&self, state: &State, viewer: Viewer) -> View {
        View::new(state, viewer, self.options.points, self.bonuses.earned(&state.board))
    }

    #[inline]
    fn choices(&self, view: &View, mut each: impl FnMut(Action)) {
        if self.fits(&view.board) && view.is_viewers_turn() {
            view.board.actions(&mut |action, _| each(action));
        }
    }

    #[inline]
    fn sample(&self, view: &View, stream: &mut Stream) -> State {
        view.sample(stream)
    }

    fn tell(&self, before: &State, action: Action, viewer: Viewer) -> Event {
        let (mut state, mut facts) = (*before, Vec::new());
        if self.check(before, action).is_ok() {
            state.play(self, action, &mut |fact| facts.push(fact));
        }
        Event::new(facts, viewer, self.options.rounds)
    }

    fn reveals(&self, before: &State, _: Action) -> bool {
        let board = &before.board;
        matches!(board.phase, Phase::Picking { seat } if board.picker_after(seat).is_none())
    }

    /// Only the picks of the last set can be secret. Each set lowers the will, so that tells it apart.
    fn recast(&self, before: &State, action: Action, sample: &State) -> Action {
        let (then, now) = (&before.board, &sample.board);
        match then.phase {
            Phase::Picking { seat } if (then.round, then.will) == (now.round, now.will) => {
                (sample.picks & now.of(seat).hand).first().map_or(action, Action::Honey)
            }
            _ => action,
        }
    }

    #[inline(always)]
    fn verb_number(action: Action) -> Option<usize> {
        Some(action.verb_number())
    }

    fn write_position(&self, view: &View) -> Option<Position> {
        Some(position::write(&view.setup()))
    }

    fn read_position(&self, text: Position, stream: &mut Stream) -> Result<State, SetupError> {
        self.set_up(&position::read(text, &self.options)?, stream)
    }

    fn recast_start(&self, start: &State, sample: &State) -> State {
        let (then, now) = (&start.board, &sample.board);
        let is_same_set = (then.round, then.will) == (now.round, now.will);
        let picks = if is_same_set { sample.picks } else { start.picks };
        then.with_picks(Set::EMPTY, |hand| (hand & picks).first())
    }

    fn waiting_for(&self, state: &State) -> Set<Seat> {
        match state.board.phase {
            Phase::Picking { .. } => state.board.pickers() - state.board.picked(),
            phase => phase.to_act().and_then(Actor::seat).into_iter().collect(),
        }
    }

    /// The seats that would win if the game ended now.
    fn leaders(&self, state: &State) -> Set<Seat> {
        self.view(state, Viewer::Table).standings().winners()
    }

    /// The first divider.
    #[inline]
    fn first_seat(&self, state: &State) -> Option<Seat> {
        (state.board.phase != Phase::ChoosingDivider).then_some(state.board.first_divider)
    }
}
