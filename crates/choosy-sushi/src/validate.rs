//! Checking a setup into a state.

use piecepack_core::position::check_seats;
use piecepack_core::text::counted;
use piecepack_core::{
    Coin, Finite, Game, Seat, Set, SetupError, Side, Stream, Suit, Value, require,
};

use crate::board::Board;
use crate::sample::Facts;
use crate::{
    Delivery, Dish, Phase, PlacedDish, Purpose, Rules, Setup, Spot, Square, State, Variant,
};

impl Rules {
    /// The state that a setup describes. Values and orders that it leaves unknown are dealt from
    /// `stream`, as [`sample`](Game::sample) deals them.
    ///
    /// # Errors
    ///
    /// Names what is wrong, such as a coin that is in two places, or knowledge that no deal fits.
    pub fn set_up(&self, setup: &Setup, stream: &mut Stream) -> Result<State, SetupError> {
        let limit = self.options().turn_limit;
        let most = limit - u32::from(!matches!(setup.phase, Phase::Over { .. }));
        require!(setup.turns <= most, "turns", "the game ends at its `turn_limit`, {limit}");
        let awaits_roll = setup.phase == Phase::Roll { purpose: Purpose::Deliver };
        let is_sure = self.options().delivery == Delivery::Sure;
        require!(!(awaits_roll && is_sure), "purpose", "a `sure` delivery has no roll");
        let mut state = setup.to_state(self.players(), self.options().variant, stream)?;
        if self.options().repeat_repair {
            state.board.repaired = Set::EMPTY;
        }
        Ok(state)
    }
}

impl Setup {
    /// Checks all but the limit on turns and the house rules, which a view does not know.
    pub(crate) fn to_state(
        &self,
        players: usize,
        variant: Variant,
        stream: &mut Stream,
    ) -> Result<State, SetupError> {
        let mut setup = self.clone();
        setup.fill_belt(variant);
        let mut state = State::new(players as u8, variant);
        state.board.set_turn(&setup)?;
        state.board.place_waiters(&setup.waiters)?;
        check_coins(&setup, variant)?;
        let mut known = Set::EMPTY;
        for (dish, placed) in Set::<Dish>::all().iter().zip(&setup.dishes) {
            state.board.place_dish(dish, placed)?;
            state.board.note_knowledge(dish, placed)?;
            if let Some(value) = placed.value {
                state.values[dish.index()] = value;
                known.insert(dish);
            }
        }
        state.board.check_phase()?;
        state.take_orders(&setup.orders)?;
        state.check_trays()?;
        let facts =
            Facts { board: &state.board, values: &state.values, orders: &state.orders, known };
        check_knowledge(facts)?;
        Ok(facts.sample(stream))
    }
}

/// No coin is in two places, and once the deal is over each is in one.
fn check_coins(setup: &Setup, variant: Variant) -> Result<(), SetupError> {
    let each = variant.values().len();
    let mut spots = [None; Coin::COUNT];
    for (dish, coin) in setup.dishes.iter().filter_map(|dish| Some((dish, dish.coin()?))) {
        let (key, spot) = (key_of(dish.spot), dish.spot);
        require!(variant.coins().contains(coin), key, "the coin {coin} stays in the box in `easy`");
        if let Some(other) = spots[coin.index()].replace(spot) {
            let problem = format!("the coin {coin} is in two places: {other} and {spot}");
            return Err(SetupError::new(key, problem));
        }
    }
    for suit in Suit::ALL {
        let count = setup.dishes.iter().filter(|dish| dish.suit == suit).count();
        require!(
            count == each || (count < each && setup.phase.is_dealing()),
            "belt",
            "the belt and the trays hold {} of {}, and the game has {each}",
            counted(count, "dish"),
            suit.name()
        );
    }
    Ok(())
}

fn key_of(spot: Spot) -> &'static str {
    match spot {
        Spot::Belt(_) => "belt",
        Spot::Tray(_) => "trays",
    }
}

impl Board {
    fn check_square(&self, key: &str, square: Square) -> Result<(), SetupError> {
        require!(self.belt.has(square), key, "the ring has no square {square}, only 0 to 39");
        Ok(())
    }

    fn set_turn(&mut self, setup: &Setup) -> Result<(), SetupError> {
        check_seats("seat", self.players, [setup.seat])?;
        check_seats("first", self.players, setup.first)?;
        check_seats("repaired", self.players, setup.repaired)?;
        self.repaired = setup.repaired;
        (self.phase, self.seat, self.turns) = (setup.phase, setup.seat, setup.turns);
        if self.phase.is_before_turns() {
            require!(setup.first.is_none(), "first", "nobody has rolled for the first turn yet");
            require!(setup.turns == 0, "turns", "no turn is played before the set-up ends");
        } else {
            self.first = setup.first.or(Some(setup.seat));
        }
        Ok(())
    }

    fn place_waiters(&mut self, waiters: &[Square]) -> Result<(), SetupError> {
        let placed = match self.phase {
            Phase::Order { .. } | Phase::Deal { .. } => 0,
            Phase::Start => self.seat.index(),
            _ => self.players.into(),
        };
        let given = counted(waiters.len(), "waiter");
        require!(
            waiters.len() <= placed,
            "waiters",
            "there is room for {placed} here, not {given}"
        );
        for seat in Set::<Seat>::first_n(placed) {
            let square = waiters.get(seat.index()).copied().unwrap_or(Square(0));
            self.check_square("waiters", square)?;
            self.belt.place_waiter(seat, square);
        }
        Ok(())
    }

    fn place_dish(&mut self, dish: Dish, placed: &PlacedDish) -> Result<(), SetupError> {
        let first = Spot::Belt(self.variant.first_square(dish));
        let is_in_row = !self.phase.is_dealing() || placed.spot == first;
        require!(is_in_row, key_of(placed.spot), "the deal puts its next dish on {first}");
        match placed.spot {
            Spot::Belt(square) => {
                self.check_square("belt", square)?;
                require!(
                    self.belt.dish(square).is_none(),
                    "belt",
                    "square {square} has two dishes"
                );
                self.belt.put(square, dish);
            }
            Spot::Tray(seat) => {
                check_seats("trays", self.players, [seat])?;
                require!(placed.value.is_some(), "trays", "a dish on a tray must show its value");
                self.trays[seat.index()].insert(dish);
            }
        }
        self.suits[placed.suit.index()].insert(dish);
        Ok(())
    }

    fn note_knowledge(&mut self, dish: Dish, placed: &PlacedDish) -> Result<(), SetupError> {
        check_seats("looked", self.players, placed.looked_at_by)?;
        check_seats("refused", self.players, placed.refused_by)?;
        let is_up = placed.face_up || placed.square().is_none();
        let is_seen =
            is_up || placed.shown || !(placed.looked_at_by | placed.refused_by).is_empty();
        require!(!is_seen || !self.phase.is_dealing(), "phase", "no dish is seen during the deal");
        self.sides.lay(dish, if is_up { Side::Up } else { Side::Down });
        if is_up || placed.shown {
            self.shown.insert(dish);
        }
        placed.looked_at_by.iter().for_each(|seat| self.looked[seat.index()].insert(dish));
        placed.refused_by.iter().for_each(|seat| self.refused[seat.index()].insert(dish));

        let (spot, owner) = (placed.spot, Seat::ALL[placed.suit.index()]);
        let was_needed = self.variant == Variant::Easy && placed.refused_by.contains(owner);
        for value in placed.ruled_out {
            require!(
                was_needed && self.variant.values().contains(value),
                "ruled_out",
                "only in `easy`, and only a refusal by seat {owner}, rules out a 1 to 4 for the dish on {spot}"
            );
            self.ruled_out[value.index() - 1].insert(dish);
        }
        // Whenever it was refused, the ace was either needed or on the tray already.
        if was_needed && placed.ruled_out.is_empty() {
            self.ruled_out[0].insert(dish);
        }
        Ok(())
    }

    /// Checks that the phase can go on from this table, and notes what it says has just been seen.
    fn check_phase(&mut self) -> Result<(), SetupError> {
        let seat = self.seat;
        let beside = self.belt.waiter(seat).and_then(|square| self.belt.dish(square));
        match self.phase {
            Phase::Order { drawn } => {
                require!(self.variant != Variant::Easy, "phase", "`easy` draws no orders");
                require!(self.dealt().is_empty(), "belt", "no dish is dealt before the orders");
                let is_due = usize::from(drawn / 4) == seat.index();
                require!(
                    is_due,
                    "drawn",
                    "seat {seat} does not draw after {}",
                    counted(drawn, "tile")
                );
            }
            Phase::Deal { dealt } => {
                let is_due =
                    usize::from(dealt) == self.dealt().len() && dealt < self.variant.dish_count();
                require!(
                    is_due,
                    "phase",
                    "the deal has no dish to come after {}",
                    self.dealt().len()
                );
                require!(seat == Seat::FIRST, "seat", "during the deal, seat 1 is next");
            }
            Phase::RollOff { rolling, leaders, best } => {
                check_seats("rolling", self.players, rolling)?;
                check_seats("leaders", self.players, leaders)?;
                require!(rolling.first() == Some(seat), "rolling", "seat {seat} must be the first");
                require!((rolling & leaders).is_empty(), "leaders", "a leader has rolled already");
                require!(
                    !leaders.is_empty() || best == Value::Null,
                    "leaders",
                    "nobody has rolled the {best}"
                );
            }
            Phase::Roll { purpose: Purpose::Run } | Phase::Slide { .. } => {
                require!(
                    self.belt.has_chain(),
                    "phase",
                    "the belt cannot run while no two dishes touch"
                );
            }
            Phase::Roll { purpose: Purpose::Deliver } => {
                require!(self.tray_is_full(), "trays", "seat {seat} needs four dishes to deliver");
            }
            Phase::Look { left, looked } => {
                let on_belt: Set<Dish> = self.belt.dishes().map(|(_, dish)| dish).collect();
                require!(
                    (looked - on_belt).is_empty(),
                    "just_looked",
                    "a look is at a dish on the belt"
                );
                let most = on_belt.len().min(Value::Five.index()).saturating_sub(looked.len());
                require!(
                    (1..=most).contains(&left.into()),
                    "looks",
                    "1 to {most} can be left, not {left}"
                );
                self.looked[seat.index()] = self.looked[seat.index()] | looked;
            }
            Phase::PickUp | Phase::Return => {
                let problem = format_args!("no dish is beside seat {seat}'s waiter");
                let dish = beside.ok_or_else(|| SetupError::new("phase", problem))?;
                if self.phase == Phase::Return {
                    self.refuse(dish);
                }
            }
            Phase::Over { winner: Some(winner) } => {
                require!(
                    winner == seat,
                    "winner",
                    "the winner is the seat whose turn it was, {seat}"
                );
                require!(self.tray_is_full(), "trays", "seat {seat} needs four dishes to have won");
            }
            _ => {}
        }
        Ok(())
    }
}

impl State {
    fn take_orders(&mut self, orders: &[Set<Coin>]) -> Result<(), SetupError> {
        let (board, given) = (&self.board, counted(orders.len(), "order"));
        require!(
            orders.len() <= board.players.into(),
            "orders",
            "{given} for {} seats",
            board.players
        );
        let mut ordered = Set::EMPTY;
        for (seat, &order) in board.seats().iter().zip(orders) {
            for coin in order {
                let suit = coin.suit();
                require!(board.variant != Variant::Easy, "orders", "`easy` has no orders to give");
                require!(!ordered.contains(coin), "orders", "two seats want {coin}");
                require!(
                    (order & Coin::of_suit(suit)).len() == 1,
                    "orders",
                    "seat {seat} wants two dishes of {}, and an order has one of each suit",
                    suit.name()
                );
                let has_drawn = board.seats_with(suit).contains(seat);
                require!(has_drawn, "orders", "seat {seat} has not drawn {coin} yet");
                ordered.insert(coin);
                self.orders[seat.index()].insert(coin.tile());
            }
        }
        Ok(())
    }

    /// A tray holds only dishes of its seat's order.
    fn check_trays(&self) -> Result<(), SetupError> {
        let board = &self.board;
        for seat in board.seats() {
            let dishes = board.trays[seat.index()];
            let tray: Set<Coin> = dishes.iter().map(|dish| self.coin(dish)).collect();
            if board.variant == Variant::Easy {
                let own = Suit::of(seat).map_or(Set::EMPTY, Coin::of_suit) & Variant::Easy.coins();
                let first: Set<Coin> = own.iter().take(tray.len()).collect();
                require!(tray == first, "trays", "seat {seat} takes its own suit, from the ace up");
                continue;
            }
            for dish in dishes {
                let (coin, order) = (self.coin(dish), board.accepted(seat, &self.orders));
                let others = Coin::of_suit(coin.suit()) - Set::of(coin);
                if let Some(other) = ((tray | order) & others).first() {
                    let problem = format!("seat {seat} cannot want both {coin} and {other}");
                    return Err(SetupError::new("trays", problem));
                }
                let is_refused = board.refused[seat.index()].contains(dish);
                require!(
                    !is_refused,
                    "refused",
                    "seat {seat} has kept {coin}, so it never refused it"
                );
            }
        }
        Ok(())
    }
}

/// Some deal fits all that is known.
fn check_knowledge(facts: Facts<'_>) -> Result<(), SetupError> {
    let board = facts.board;
    for (value, dishes) in Variant::Easy.values().iter().zip(board.ruled_out) {
        let mut values = (dishes & facts.known).iter().map(|dish| facts.values[dish.index()]);
        let is_sound = values.all(|known| known != value);
        require!(is_sound, "refused", "a seat has refused its {value} when it needed just that");
    }
    for clues in facts.clues() {
        let fits = match board.variant {
            Variant::Easy => clues.values_of_dishes().exists(),
            Variant::Standard | Variant::Hard => clues.dishes_of_seats().exists(),
        };
        require!(
            fits,
            if board.refused == [Set::EMPTY; 4] { "orders" } else { "refused" },
            "no deal of {} fits: some seat would want a dish that it has refused, or that another wants",
            clues.suit.name()
        );
    }
    Ok(())
}
