//! The rules.

use piecepack_core::options::{self, Kind, OptionError, OptionSpec};
use piecepack_core::{Actor, Finite, Game, Outcome, Seat, Stream, Value, Viewer};
use serde::{Deserialize, Serialize};

use crate::action::Action;
use crate::event::Event;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Options {
    pub(crate) players: usize,
    pub(crate) limit: u8,
}

impl Default for Options {
    fn default() -> Self {
        Self { players: 2, limit: 9 }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Rules(Options);

/// What everyone can see.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
struct Table {
    phase: Phase,
    seat: Seat,
    piles: [u8; 4],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
enum Phase {
    Drawing,
    Choosing,
    Rolling,
    Over,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct State {
    table: Table,
    coins: [Option<Value>; 4],
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct View {
    viewer: Viewer,
    table: Table,
    /// Only those that the viewer has seen.
    coins: [Option<Value>; 4],
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not one of the choices now")]
pub(crate) struct Illegal(Action);

impl View {
    pub(crate) fn pile(&self, seat: Seat) -> u8 {
        self.table.piles[seat.index()]
    }

    /// `None` before the seat has drawn its coin, and then its value if the viewer has seen it.
    pub(crate) fn coin(&self, seat: Seat) -> Option<Option<Value>> {
        let has_drawn = self.table.phase != Phase::Drawing || seat < self.table.seat;
        has_drawn.then_some(self.coins[seat.index()])
    }
}

impl Rules {
    /// Moves on to the next seat, or after the last one to the first seat and the next phase.
    fn pass(&self, table: &mut Table, next: Phase) {
        table.seat = table.seat.left(self.players());
        if table.seat == Seat::FIRST {
            table.phase = next;
        }
    }
}

impl Game for Rules {
    const NAME: &'static str = "close-call";
    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec::new("players", Kind::Integer(2, 4), "How many seats play."),
        OptionSpec::new("limit", Kind::Integer(5, 30), "The highest total that scores."),
    ];

    type Options = Options;
    type State = State;
    type Action = Action;
    type View = View;
    type Event = Event;
    type Illegal = Illegal;

    fn new(options: Options) -> Result<Self, OptionError> {
        options::check(Self::OPTIONS, &options).map(|()| Self(options))
    }

    fn options(&self) -> &Options {
        &self.0
    }

    fn players(&self) -> usize {
        self.0.players
    }

    fn start(&self) -> State {
        let table = Table { phase: Phase::Drawing, seat: Seat::FIRST, piles: [0; 4] };
        State { table, coins: [None; 4] }
    }

    fn to_act(&self, state: &State) -> Option<Actor> {
        match state.table.phase {
            Phase::Drawing | Phase::Rolling => Some(Actor::Chance),
            Phase::Choosing => Some(state.table.seat.into()),
            Phase::Over => None,
        }
    }

    fn actions(&self, state: &State, mut each: impl FnMut(Action, u32)) {
        let Table { phase, seat, piles } = state.table;
        match phase {
            Phase::Drawing => Value::ALL.into_iter().for_each(|value| each(Action::Coin(value), 1)),
            Phase::Rolling => Value::ALL.into_iter().for_each(|value| each(Action::Die(value), 1)),
            Phase::Choosing => {
                // The pile alone decides this, or the choices would give the coin away.
                if piles[seat.index()] < self.0.limit {
                    each(Action::Roll, 1);
                }
                each(Action::Stand, 1);
            }
            Phase::Over => {}
        }
    }

    fn check(&self, state: &State, action: Action) -> Result<(), Illegal> {
        if self.legal(state).contains(&action) { Ok(()) } else { Err(Illegal(action)) }
    }

    fn play_unchecked(&self, State { table, coins }: &mut State, action: Action) {
        match action {
            Action::Coin(value) => {
                coins[table.seat.index()] = Some(value);
                self.pass(table, Phase::Choosing);
            }
            Action::Roll => table.phase = Phase::Rolling,
            Action::Die(value) => {
                table.piles[table.seat.index()] += value.number();
                table.phase = Phase::Choosing;
            }
            Action::Stand => self.pass(table, Phase::Over),
        }
    }

    fn outcome(&self, State { table, coins }: &State) -> Option<Outcome> {
        let total = |at: usize| table.piles[at] + coins[at].map_or(0, Value::number);
        let scores =
            (0..self.players()).map(total).map(|total| total * u8::from(total <= self.0.limit));
        (table.phase == Phase::Over).then(|| Outcome::highest(scores.map(i32::from)))
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        let seen = |at: usize| state.coins[at].filter(|_| viewer.is_privy_to(Seat::ALL[at]));
        View { viewer, table: state.table, coins: std::array::from_fn(seen) }
    }

    fn choices(&self, &View { viewer, table, coins }: &View, mut each: impl FnMut(Action)) {
        if table.phase == Phase::Choosing && viewer.seat() == Some(table.seat) {
            self.actions(&State { table, coins }, |action, _| each(action));
        }
    }

    /// Each seat draws from its own suit, so the coins that the viewer has not seen are independent.
    fn sample(&self, &View { table, mut coins, .. }: &View, stream: &mut Stream) -> State {
        let drawn = if table.phase == Phase::Drawing { table.seat.index() } else { self.players() };
        for coin in &mut coins[..drawn] {
            *coin = coin.or_else(|| stream.pick(&Value::ALL));
        }
        State { table, coins }
    }

    fn recast(&self, before: &State, action: Action, sample: &State) -> Action {
        match (action, sample.coins[before.table.seat.index()]) {
            (Action::Coin(_), Some(value)) => Action::Coin(value),
            _ => action,
        }
    }

    fn tell(&self, before: &State, action: Action, viewer: Viewer) -> Event {
        let seat = before.table.seat;
        match action {
            Action::Coin(value) => Event::Drew(seat, viewer.is_privy_to(seat).then_some(value)),
            Action::Roll => Event::Dared(seat),
            Action::Die(value) => Event::Rolled(seat, value),
            Action::Stand => Event::Stood(seat),
        }
    }
}
