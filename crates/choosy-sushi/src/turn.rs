//! How each legal action changes the position.

use piecepack_core::{Coin, Finite, Seat, Set, Side, Tile, Value};

use crate::table::Table;
use crate::{Action, Dish, Phase, Purpose, State};

impl State {
    /// Plays a legal action. It looks at the phase first, which a processor predicts far better
    /// than the action, and the commonest phases stand alone so that they need no jump table.
    #[inline(always)]
    pub(crate) fn apply(&mut self, action: Action, turn_limit: u32) {
        let table = &mut self.table;
        let next = match (table.phase, action) {
            (Phase::Turn, Action::Repair(corner, tile)) => {
                table.belt.repair(corner, tile);
                let away = table.belt.away_from(corner, table.belt.placed_waiter(table.seat));
                Some(Phase::Roll { purpose: Purpose::Repair(away) })
            }
            (Phase::Roll { purpose: Purpose::Repair(direction) }, Action::Roll(most)) => {
                Some(Phase::Push { most, direction })
            }
            (Phase::Push { .. }, _) => {
                table.belt.walk(table.seat, action.walked());
                None
            }
            _ => return self.apply_rarer(action, turn_limit),
        };
        table.go_on(next, turn_limit);
    }

    #[inline(never)]
    fn apply_rarer(&mut self, action: Action, turn_limit: u32) {
        let table = &mut self.table;
        let next = match (table.phase, action) {
            (Phase::Order { drawn }, Action::Order(tile)) => Some(self.draw_tile(tile, drawn + 1)),
            (Phase::Deal { dealt }, Action::Dish(coin)) => Some(self.deal(coin, Dish(dealt))),
            (Phase::Start, Action::Start(square)) => {
                table.belt.place_waiter(table.seat, square);
                table.seat = table.left();
                Some(if table.seat == Seat::FIRST {
                    table.start_roll_off(table.seats())
                } else {
                    Phase::Start
                })
            }
            (Phase::RollOff { rolling, leaders, best }, Action::Roll(roll)) => {
                Some(table.roll_off(rolling, leaders, best, roll))
            }
            (Phase::Turn, _) => Some(Phase::Roll { purpose: purpose(action) }),
            (Phase::Roll { purpose }, Action::Roll(roll)) => self.roll(purpose, roll),
            (Phase::Walk { .. }, _) => {
                table.belt.walk(table.seat, action.walked());
                table.offer_pick_up()
            }
            (Phase::Carry { .. }, _) => {
                table.belt.walk(table.seat, action.walked());
                None
            }
            (Phase::Look { left, mut looked }, Action::Look(square)) => {
                let dish = table.belt.dishes[square.index()];
                table.looked[table.seat.index()].insert(dish);
                table.sides.lay(dish, Side::Down);
                looked.insert(dish);
                (left > 1).then_some(Phase::Look { left: left - 1, looked })
            }
            (Phase::Slide { .. }, _) => {
                if let Action::Slide(rear, by) = action {
                    table.belt.slide_unchecked(rear, by);
                }
                table.offer_pick_up()
            }
            (Phase::PickUp, Action::Pick) => Some(self.pick()),
            (Phase::PickUp, _) => None,
            (Phase::Return, Action::Return(side)) => {
                table.put_back(side);
                None
            }
            (phase, _) => Some(phase),
        };
        self.table.go_on(next, turn_limit);
    }

    fn draw_tile(&mut self, tile: Tile, drawn: u8) -> Phase {
        let table = &mut self.table;
        self.orders[table.seat.index()].insert(tile);
        if drawn.is_multiple_of(4) {
            table.seat = table.left();
        }
        if drawn == 4 * table.players { Phase::Deal { dealt: 0 } } else { Phase::Order { drawn } }
    }

    fn deal(&mut self, coin: Coin, dish: Dish) -> Phase {
        let table = &mut self.table;
        table.belt.put(table.variant.first_square(dish), dish);
        table.suits[coin.suit().index()].insert(dish);
        self.values[dish.index()] = coin.value();
        let dealt = dish.0 + 1;
        if dealt == table.variant.dish_count() { Phase::Start } else { Phase::Deal { dealt } }
    }

    #[inline]
    fn roll(&mut self, purpose: Purpose, roll: Value) -> Option<Phase> {
        match purpose {
            Purpose::Move => Some(Phase::Walk { most: roll }),
            Purpose::Run => Some(Phase::Slide { most: roll }),
            Purpose::Repair(direction) => Some(Phase::Push { most: roll, direction }),
            Purpose::Carry => Some(Phase::Carry { most: roll }),
            Purpose::Monitor => {
                let left = roll.number().min(self.table.belt.dish_count());
                (left > 0).then_some(Phase::Look { left, looked: Set::EMPTY })
            }
            Purpose::Deliver => self.delivers(roll).then(|| {
                self.table.turns += 1;
                Phase::Over { winner: Some(self.table.seat) }
            }),
        }
    }

    fn pick(&mut self) -> Phase {
        let (seat, dish) = (self.table.seat, self.table.dish_in_hand());
        if !self.table.accepted(seat, &self.orders).contains(self.coin(dish)) {
            self.table.refuse(dish);
            return Phase::Return;
        }
        let table = &mut self.table;
        table.belt.take(table.belt.placed_waiter(seat));
        table.trays[seat.index()].insert(dish);
        table.show(dish);
        Phase::Roll { purpose: Purpose::Carry }
    }
}

impl Table {
    fn start_roll_off(&mut self, rolling: Set<Seat>) -> Phase {
        self.seat = rolling.first().unwrap_or(Seat::FIRST);
        if rolling.single().is_some() {
            self.first = Some(self.seat);
            return Phase::Turn;
        }
        Phase::RollOff { rolling, leaders: Set::EMPTY, best: Value::Null }
    }

    fn roll_off(
        &mut self,
        mut rolling: Set<Seat>,
        mut leaders: Set<Seat>,
        best: Value,
        roll: Value,
    ) -> Phase {
        if roll > best {
            leaders = Set::EMPTY;
        }
        if roll >= best {
            leaders.insert(self.seat);
        }
        rolling.remove(self.seat);
        let Some(next) = rolling.first() else { return self.start_roll_off(leaders) };
        self.seat = next;
        Phase::RollOff { rolling, leaders, best: best.max(roll) }
    }

    #[inline]
    fn offer_pick_up(&self) -> Option<Phase> {
        self.belt.dish(self.belt.placed_waiter(self.seat)).map(|_| Phase::PickUp)
    }

    /// The dish beside the waiter of the seat to act, when there is known to be one.
    #[inline]
    fn dish_in_hand(&self) -> Dish {
        self.belt.dishes[self.belt.placed_waiter(self.seat).index()]
    }

    #[inline]
    fn put_back(&mut self, side: Side) {
        let dish = self.dish_in_hand();
        match side {
            Side::Up => self.show(dish),
            Side::Down => self.sides.lay(dish, Side::Down),
        }
    }

    #[inline]
    fn show(&mut self, dish: Dish) {
        self.sides.lay(dish, Side::Up);
        self.shown.insert(dish);
    }

    /// Enters the next phase of the turn, or with none finishes the turn.
    #[inline(always)]
    fn go_on(&mut self, next: Option<Phase>, turn_limit: u32) {
        self.phase = next.unwrap_or_else(|| {
            self.turns += 1;
            self.seat = self.left();
            if self.turns < turn_limit { Phase::Turn } else { Phase::Over { winner: None } }
        });
    }
}

/// What the roll decides after a kind of turn other than a repair.
#[inline]
fn purpose(turn: Action) -> Purpose {
    match turn {
        Action::Monitor => Purpose::Monitor,
        Action::Run => Purpose::Run,
        Action::Deliver => Purpose::Deliver,
        _ => Purpose::Move,
    }
}
