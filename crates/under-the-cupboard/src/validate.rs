//! Checking a setup into a state.

use piecepack_core::position::check_seats;
use piecepack_core::{Bag, Game, Seat, Set, SetupError, Stream, require};

use crate::board::{Board, SHIELDS_OF_EACH_VALUE};
use crate::{Colour, Cubes, Disc, Haul, Options, Phase, Rules, Setup, Shield, State};

impl Rules {
    /// The state that a setup describes. Picks that it leaves unknown are dealt from `stream`, as
    /// [`sample`](Game::sample) deals them.
    ///
    /// # Errors
    ///
    /// Names what is wrong, such as a disc that is in two places, or a pick that is not in the hand.
    pub fn set_up(&self, setup: &Setup, stream: &mut Stream) -> Result<State, SetupError> {
        setup.to_state(self.options(), stream)
    }
}

impl Setup {
    pub(crate) fn to_state(
        &self,
        options: &Options,
        stream: &mut Stream,
    ) -> Result<State, SetupError> {
        let mut board = Board::new(options);
        board.set_round(self)?;
        board.set_will(self)?;
        board.set_holdings(self, options.most_cash())?;
        board.set_honey(self)?;
        board.set_grid(self)?;
        board.fill_bank()?;
        board.check_supplies()?;
        board.check_phase()?;
        let picks = board.check_picks(&self.picks)?;
        Ok(board.with_picks(picks, |hand| hand.draw(|count| stream.below(count))))
    }
}

impl Board {
    /// Each entry of a list with its seat.
    pub(crate) fn by_seat<T: Copy>(
        &self,
        key: &str,
        list: &[T],
    ) -> Result<Vec<(Seat, T)>, SetupError> {
        let players = self.players;
        require!(list.len() <= players.into(), key, "{} entries for {players} seats", list.len());
        Ok(self.seats().iter().zip(list.iter().copied()).collect())
    }

    fn set_round(&mut self, setup: &Setup) -> Result<(), SetupError> {
        let (phase, round, last) = (setup.phase, setup.round, self.house.rounds);
        require!((1..=last).contains(&round), "round", "it must be from 1 to {last}, not {round}");
        require!(phase != Phase::Over || round == last, "round", "a game ends in round {last}");
        check_seats("divider", self.players, [setup.divider])?;
        check_seats("first_divider", self.players, setup.first_divider)?;
        check_seats("guest", self.players, setup.guest.into_iter().chain(phase.guest()))?;
        check_seats("resting", self.players, setup.resting)?;
        check_seats("seat", self.players, phase.seat())?;
        (self.phase, self.round, self.divider) = (phase, round, setup.divider);
        self.first_divider = setup.first_divider.unwrap_or(setup.divider);
        if phase == Phase::ChoosingDivider {
            let is_open = round == 1 && [self.divider, self.first_divider] == [Seat::FIRST; 2];
            require!(is_open, "phase", "the divider is drawn in round 1, before there is one");
        }
        if phase.has_guest() {
            self.guest = setup.guest.or(phase.guest()).unwrap_or(Seat::FIRST);
            let is_same = phase.guest().is_none_or(|guest| guest == self.guest);
            require!(
                is_same,
                "guest",
                "seat {} is the Guest, and the phase is another's",
                self.guest
            );
        } else {
            require!(setup.guest.is_none(), "guest", "there is no Guest until the will is broken");
            self.guest = self.divider;
            self.resting = self.house.resting_in(setup);
        }
        let finished = round - u8::from(phase != Phase::Over);
        for (seat, visits) in self.by_seat("hopeful_visits", &setup.hopeful_visits)? {
            require!(
                visits <= finished,
                "hopeful_visits",
                "seat {seat} has {visits}, of {finished} finished"
            );
            self.hopeful_visits[seat.index()] = visits;
        }
        Ok(())
    }

    fn set_will(&mut self, setup: &Setup) -> Result<(), SetupError> {
        for (shield, count) in setup.flipped.iter() {
            let most = SHIELDS_OF_EACH_VALUE;
            require!(count <= most, "flipped", "there are only {most} shields worth {shield}");
        }
        self.shields = Bag::from_fn(|shield| SHIELDS_OF_EACH_VALUE - setup.flipped.count(shield));
        let whole = self.will;
        if self.phase.has_guest() {
            require!(setup.will.unwrap_or(0) == 0, "will", "it is broken once there is a Guest");
            self.will = 0;
            return Ok(());
        }
        self.will = setup.will.unwrap_or(whole);
        require!(
            (1..=whole).contains(&self.will),
            "will",
            "1 to {whole} can be left, not {}",
            self.will
        );
        let worth = |(shield, count): (Shield, u8)| shield.value() * count;
        let left: u8 = self.shields.iter().map(worth).sum();
        require!(
            left >= self.will,
            "flipped",
            "the shields left add up to {left}, less than the will"
        );
        Ok(())
    }

    fn set_holdings(&mut self, setup: &Setup, most: u16) -> Result<(), SetupError> {
        for (seat, cash) in self.by_seat("cash", &setup.cash)? {
            require!(
                cash <= most,
                "cash",
                "seat {seat} has {cash}, more than the options `cash` and `income` give, {most}"
            );
            self.of_mut(seat).cash = cash;
        }
        for (seat, items) in self.by_seat("items", &setup.items)? {
            for item in items {
                if let Some(other) = self.seat_with(|other| other.items.contains(item)) {
                    let problem =
                        format!("the {item} is in two places: with seats {other} and {seat}");
                    return Err(SetupError::new("items", problem));
                }
            }
            self.of_mut(seat).items = items;
        }
        for (seat, winnings) in self.by_seat("winnings", &setup.winnings)? {
            self.of_mut(seat).winnings = winnings;
        }
        Ok(())
    }

    fn set_honey(&mut self, setup: &Setup) -> Result<(), SetupError> {
        for (seat, hand) in self.by_seat("hands", &setup.hands)? {
            self.take_from_discard("hands", hand)?;
            self.of_mut(seat).hand = hand;
        }
        let is_auction = matches!(self.phase, Phase::Stacking { .. } | Phase::Bidding(_));
        for (index, (_, discs)) in self.by_seat("stacks", &setup.stacks)?.into_iter().enumerate() {
            require!(
                is_auction || discs.is_empty(),
                "stacks",
                "stacks hold honey only in the auction"
            );
            self.take_from_discard("stacks", discs)?;
            self.stacks[index] = discs;
        }
        Ok(())
    }

    fn take_from_discard(&mut self, key: &str, discs: Set<Disc>) -> Result<(), SetupError> {
        if let Some(disc) = (discs - self.discard).first() {
            return Err(SetupError::new(key, format_args!("the disc {disc} is in two places")));
        }
        self.discard = self.discard - discs;
        Ok(())
    }

    fn set_grid(&mut self, setup: &Setup) -> Result<(), SetupError> {
        check_seats("grid", self.players, setup.pawns.iter().map(|pawn| pawn.seat))?;
        let visitor = self.phase.visitor();
        let grid = &mut self.grid;
        setup.blue.iter().for_each(|cell| grid.flip(cell));
        setup.cubes.iter().for_each(|(&cell, &colour)| grid.put_cube(cell, colour));
        setup.elephants.iter().for_each(|cell| grid.put_elephant(cell));
        let others = setup.pawns.iter().copied().filter(|&pawn| Some(pawn) != visitor);
        for pawn in others.chain(visitor) {
            let cell = pawn.place;
            require!(
                grid.vacant().contains(cell),
                "grid",
                "{cell} holds a pawn and another figure"
            );
            grid.put_pawn(pawn);
        }
        // Whatever stands on a tile leaves with its cube.
        let figures =
            Set::all() - grid.vacant() - visitor.iter().map(|guest| guest.place).collect();
        if let Some(cell) = (figures - grid.cubes()).first() {
            let problem =
                format!("{cell} has no cube, so it can hold no elephant and no pawn but the Guest");
            return Err(SetupError::new("grid", problem));
        }
        let is_gathered = visitor.is_some() || setup.stash == Haul::default();
        require!(is_gathered, "stash", "there is a stash only during a visit");
        self.stash = setup.stash;
        Ok(())
    }

    fn fill_bank(&mut self) -> Result<(), SetupError> {
        let used = |colour| {
            let hauls = self.holdings.iter().map(|seat| seat.winnings).chain([self.stash]);
            let on_grid =
                self.grid.cubes().iter().filter(|&cell| self.grid.cube(cell) == Some(colour));
            hauls.map(|haul| usize::from(haul.nectar.count(colour))).sum::<usize>()
                + on_grid.count()
        };
        let key = if self.grid.cubes().is_empty() { "winnings" } else { "grid" };
        let most = self.house.cubes_of_each_colour();
        for colour in Colour::ALL {
            require!(
                used(colour) <= most.into(),
                key,
                "{} {colour} cubes are in use, of {most}",
                used(colour)
            );
        }
        self.bank = Cubes::from_fn(|colour| most - used(colour) as u8);
        Ok(())
    }
}
