//! How each legal action changes the position.

use piecepack_core::{Coin, Finite, Seat, Set, Side, Tile, Value};

use crate::board::Board;
use crate::{Action, Delivery, Dish, Options, Phase, Purpose, State};

impl State {
    /// Plays a legal action. It looks at the phase first, which a processor predicts far better
    /// than the action, and the commonest phases stand alone so that they need no jump table.
    #[inline(always)]
    pub(crate) fn apply(&mut self, action: Action, options: &Options) {
        let board = &mut self.board;
        let next = match (board.phase, action) {
            (Phase::Turn, Action::Repair(corner, tile)) => {
                if !options.repeat_repair {
                    board.repaired.insert(board.seat);
                }
                board.belt.repair(corner, tile);
                let away = board.belt.away_from(corner, board.belt.placed_waiter(board.seat));
                Some(Phase::Roll { purpose: Purpose::Repair(away) })
            }
            (Phase::Roll { purpose: Purpose::Repair(direction) }, Action::Roll(most)) => {
                Some(Phase::Push { most, direction })
            }
            (Phase::Push { .. }, _) => {
                board.belt.walk(board.seat, action.walked());
                None
            }
            _ => return self.apply_rarer(action, options),
        };
        board.go_on(next, options);
    }

    #[inline(never)]
    fn apply_rarer(&mut self, action: Action, options: &Options) {
        let board = &mut self.board;
        let next = match (board.phase, action) {
            (Phase::Order { drawn }, Action::Order(tile)) => Some(self.draw_tile(tile, drawn + 1)),
            (Phase::Deal { dealt }, Action::Dish(coin)) => Some(self.deal(coin, Dish(dealt))),
            (Phase::Start, Action::Start(square)) => {
                board.belt.place_waiter(board.seat, square);
                board.seat = board.left();
                Some(if board.seat == Seat::FIRST {
                    board.start_roll_off(board.seats())
                } else {
                    Phase::Start
                })
            }
            (Phase::RollOff { rolling, leaders, best }, Action::Roll(roll)) => {
                Some(board.roll_off(rolling, leaders, best, roll))
            }
            (Phase::Turn, _) => {
                board.repaired.remove(board.seat);
                let is_sure = action == Action::Deliver && options.delivery == Delivery::Sure;
                Some(if is_sure { board.win() } else { Phase::Roll { purpose: purpose(action) } })
            }
            (Phase::Roll { purpose }, Action::Roll(roll)) => self.roll(purpose, roll),
            (Phase::Walk { .. }, _) => {
                board.belt.walk(board.seat, action.walked());
                board.offer_pick_up()
            }
            (Phase::Carry { .. }, _) => {
                board.belt.walk(board.seat, action.walked());
                None
            }
            (Phase::Look { left, mut looked }, Action::Look(square)) => {
                let dish = board.belt.dishes[square.index()];
                board.looked[board.seat.index()].insert(dish);
                board.sides.lay(dish, Side::Down);
                looked.insert(dish);
                (left > 1).then_some(Phase::Look { left: left - 1, looked })
            }
            (Phase::Slide { .. }, _) => {
                if let Action::Slide(rear, by) = action {
                    board.belt.slide_unchecked(rear, by);
                }
                board.offer_pick_up()
            }
            (Phase::PickUp, Action::Pick) => Some(self.pick()),
            (Phase::PickUp, _) => None,
            (Phase::Return, Action::Return(side)) => {
                board.put_back(side);
                None
            }
            (phase, _) => Some(phase),
        };
        self.board.go_on(next, options);
    }

    fn draw_tile(&mut self, tile: Tile, drawn: u8) -> Phase {
        let board = &mut self.board;
        self.orders[board.seat.index()].insert(tile);
        if drawn.is_multiple_of(4) {
            board.seat = board.left();
        }
        if drawn == 4 * board.players { Phase::Deal { dealt: 0 } } else { Phase::Order { drawn } }
    }

    fn deal(&mut self, coin: Coin, dish: Dish) -> Phase {
        let board = &mut self.board;
        board.belt.put(board.variant.first_square(dish), dish);
        board.suits[coin.suit().index()].insert(dish);
        self.values[dish.index()] = coin.value();
        let dealt = dish.0 + 1;
        if dealt == board.variant.dish_count() { Phase::Start } else { Phase::Deal { dealt } }
    }

    #[inline]
    fn roll(&mut self, purpose: Purpose, roll: Value) -> Option<Phase> {
        match purpose {
            Purpose::Move => Some(Phase::Walk { most: roll }),
            Purpose::Run => Some(Phase::Slide { most: roll }),
            Purpose::Repair(direction) => Some(Phase::Push { most: roll, direction }),
            Purpose::Carry => Some(Phase::Carry { most: roll }),
            Purpose::Monitor => {
                let left = roll.number().min(self.board.belt.dish_count());
                (left > 0).then_some(Phase::Look { left, looked: Set::EMPTY })
            }
            Purpose::Deliver => self.delivers(roll).then(|| self.board.win()),
        }
    }

    fn pick(&mut self) -> Phase {
        let (seat, dish) = (self.board.seat, self.board.dish_in_hand());
        if !self.board.accepted(seat, &self.orders).contains(self.coin(dish)) {
            self.board.refuse(dish);
            return Phase::Return;
        }
        let board = &mut self.board;
        board.belt.take(board.belt.placed_waiter(seat));
        board.trays[seat.index()].insert(dish);
        board.show(dish);
        Phase::Roll { purpose: Purpose::Carry }
    }
}

impl Board {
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

    fn win(&mut self) -> Phase {
        self.turns += 1;
        Phase::Over { winner: Some(self.seat) }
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
    fn go_on(&mut self, next: Option<Phase>, options: &Options) {
        self.phase = next.unwrap_or_else(|| {
            self.turns += 1;
            self.seat = self.left();
            if self.turns < options.turn_limit { Phase::Turn } else { Phase::Over { winner: None } }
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
