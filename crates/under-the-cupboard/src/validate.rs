//! Checking a setup into a state.

use std::cmp::Ordering;

use piecepack_core::text::counted;
use piecepack_core::{Bag, Finite, Game, Seat, Set, SetupError, Stream, Viewer, require};

use crate::board::{Board, CUBES_OF_EACH_COLOUR, ELEPHANTS, SHIELDS_OF_EACH_VALUE};
use crate::cupboard::MOST_SHIELDS;
use crate::mousehole::{BLUE_TILES, ELEPHANTS_IN_AN_EARLY_ROUND, PAWNS};
use crate::{
    Auction, Cell, Colour, Cubes, Disc, Grid, Haul, Options, Phase, Rules, Setup, Shield, Stack,
    State, TileColour,
};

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
        board.set_holdings(self)?;
        board.set_honey(self)?;
        board.set_grid(self)?;
        board.fill_bank()?;
        board.check_supplies()?;
        board.check_phase()?;
        let picks = board.check_picks(&self.picks)?;
        Ok(board.with_picks(picks, |hand| hand.draw(|count| stream.below(count))))
    }
}

/// Laying out what the setup says.
impl Board {
    fn check_seats(
        &self,
        key: &str,
        seats: impl IntoIterator<Item = Seat>,
    ) -> Result<(), SetupError> {
        seats.into_iter().try_for_each(|seat| {
            let players = self.players;
            require!(self.seats().contains(seat), key, "a game of {players} has no seat {seat}");
            Ok(())
        })
    }

    /// Each entry of a list with its seat.
    fn by_seat<T: Copy>(&self, key: &str, list: &[T]) -> Result<Vec<(Seat, T)>, SetupError> {
        let players = self.players;
        require!(list.len() <= players.into(), key, "{} entries for {players} seats", list.len());
        Ok(self.seats().iter().zip(list.iter().copied()).collect())
    }

    fn set_round(&mut self, setup: &Setup) -> Result<(), SetupError> {
        let (phase, round, last) = (setup.phase, setup.round, Rules::ROUNDS);
        require!((1..=last).contains(&round), "round", "there are rounds 1 to {last}, not {round}");
        require!(phase != Phase::Over || round == last, "round", "a game ends in round {last}");
        self.check_seats("divider", [setup.divider])?;
        self.check_seats("first_divider", setup.first_divider)?;
        self.check_seats("guest", setup.guest.into_iter().chain(phase.guest()))?;
        self.check_seats("seat", phase.seat())?;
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
            if round > 1 {
                self.guest = self.divider;
            }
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

    fn set_holdings(&mut self, setup: &Setup) -> Result<(), SetupError> {
        for (seat, cash) in self.by_seat("cash", &setup.cash)? {
            let most = self.of(seat).cash;
            require!(
                cash <= most,
                "cash",
                "seat {seat} has {cash}, more than the option `cash`, {most}"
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
        self.check_seats("grid", setup.pawns.iter().map(|pawn| pawn.seat))?;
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
        for colour in Colour::ALL {
            let (key, most) = (
                if self.grid.cubes().is_empty() { "winnings" } else { "grid" },
                CUBES_OF_EACH_COLOUR,
            );
            require!(
                used(colour) <= most.into(),
                key,
                "{} {colour} cubes are in use, of {most}",
                used(colour)
            );
        }
        self.bank = Cubes::from_fn(|colour| CUBES_OF_EACH_COLOUR - used(colour) as u8);
        Ok(())
    }
}

/// Checking that the game can go on from there.
impl Board {
    /// However the visits go, the bank can fill every grid, and there is always an elephant to place.
    fn check_supplies(&self) -> Result<(), SetupError> {
        let won =
            |count: fn(Haul) -> u32| self.holdings.iter().map(|seat| count(seat.winnings)).sum();
        let (cubes, elephants): (u32, u32) =
            (won(|haul| haul.nectar.total()), won(|haul| haul.elephants.into()));
        let (round, later) = (self.round, u32::from(Rules::ROUNDS - self.round));

        let (cells, bank) = (Cell::COUNT as u32, Cubes::with_each(CUBES_OF_EACH_COLOUR).total());
        let gathered = self.stash.nectar.total() + self.grid.cubes().len() as u32;
        require!(
            gathered <= cells,
            "stash",
            "the stash and the grid hold {gathered} cubes, of {cells} laid out"
        );
        let most = bank - cells * (later + u32::from(self.phase != Phase::Over));
        require!(
            cubes <= most,
            "winnings",
            "at most {most} cubes can be won by round {round}, not {cubes}"
        );

        let early = u32::from(ELEPHANTS_IN_AN_EARLY_ROUND);
        let to_place = match self.phase {
            Phase::PlacingElephants { left, .. } => left.into(),
            Phase::Starting { .. } | Phase::Over => 0,
            _ if self.phase.visitor().is_some() => 0,
            _ if later == 0 => 1,
            _ => early,
        };
        let in_play =
            self.grid.elephants().len() as u32 + u32::from(self.stash.elephants) + to_place;
        let kept_back = later.checked_sub(1).map_or(0, |early_rounds| early * early_rounds + 1);
        let most = u32::from(ELEPHANTS) - kept_back;
        require!(
            elephants + in_play <= most,
            if elephants > 0 { "winnings" } else { "grid" },
            "round {round} has at most {}, won or in play, and this needs {}",
            counted(most, "elephant"),
            elephants + in_play
        );
        Ok(())
    }

    fn check_phase(&self) -> Result<(), SetupError> {
        match self.phase {
            Phase::Stacking { seat, disc } => {
                require!(
                    seat == self.divider,
                    "divider",
                    "seat {seat} stacks, so it is the divider"
                );
                let is_next = self.discard.last() == Some(disc);
                require!(is_next, "phase", "the {disc} is not the highest disc in the discard");
            }
            Phase::Bidding(auction) => self.check_auction(auction)?,
            Phase::Picking { seat } => {
                require!(
                    self.pickers().contains(seat),
                    "hands",
                    "seat {seat} has no honey to pick"
                );
            }
            Phase::Declaring { seat, most, unspent } => {
                let limit = MOST_SHIELDS;
                require!((1..=limit).contains(&most), "most", "it is 1 to {limit}, not {most}");
                self.check_unspent(seat, unspent)?;
            }
            Phase::FlippingShields { seat, declared, left, unspent } => {
                let limit = MOST_SHIELDS;
                require!(
                    (1..=limit).contains(&declared),
                    "declared",
                    "it is 1 to {limit}, not {declared}"
                );
                require!(
                    (1..=declared).contains(&left),
                    "left",
                    "it is 1 to {declared}, not {left}"
                );
                self.check_unspent(seat, unspent)?;
            }
            Phase::OutOfHoney { .. } => {
                require!(self.pickers().is_empty(), "hands", "in this phase nobody holds honey");
            }
            _ => {}
        }
        if self.phase.has_guest() && self.phase != Phase::Over {
            self.check_mousehole()
        } else {
            require!(self.grid == Grid::BARE, "grid", "it is bare and red in this phase");
            Ok(())
        }
    }

    fn check_auction(&self, auction: Auction) -> Result<(), SetupError> {
        let Auction { stack, seat, high, bidders, buyers } = auction;
        self.check_seats("bidders", bidders)?;
        self.check_seats("buyers", buyers)?;
        let unsold = Set::<Stack>::matching(|stack| !self.stacks[stack.index()].is_empty());
        require!(
            unsold.first() == Some(stack),
            "stacks",
            "stack {stack} is not the first with honey"
        );
        let is_wanted = unsold.len() <= (self.seats() - buyers).len();
        require!(is_wanted, "buyers", "more stacks are left than seats that may buy one");
        require!((bidders & buyers).is_empty(), "bidders", "a seat that has bought bids no more");
        require!(
            bidders.contains(seat),
            "seat",
            "seat {seat} has passed or bought, so it is not asked"
        );
        let Some(high) = high else { return Ok(()) };
        let is_rival = high.seat != seat && bidders.contains(high.seat);
        require!(
            is_rival,
            "high_bidder",
            "it must be a bidder other than seat {seat}, who is asked"
        );
        let cash = self.of(high.seat).cash;
        require!(high.amount <= cash, "bid", "seat {} has only {cash}", high.seat);
        Ok(())
    }

    /// A set has one disc from each seat, and that of `spender` is spent.
    fn check_unspent(&self, spender: Seat, unspent: Set<Disc>) -> Result<(), SetupError> {
        let owners: Set<Seat> = self.with_owners(unspent).map(|(seat, _)| seat).collect();
        let is_a_set = owners.len() == unspent.len() && !owners.contains(spender);
        require!(
            is_a_set,
            "unspent",
            "each disc must be in a different hand, and not seat {spender}'s"
        );
        Ok(())
    }

    fn check_mousehole(&self) -> Result<(), SetupError> {
        let (grid, guest) = (&self.grid, self.guest);
        let pawns = |seat| grid.pawns_of(seat).len();
        for seat in self.seats() {
            require!(pawns(seat) <= PAWNS.into(), "grid", "seat {seat} has only {PAWNS} pawns");
        }
        let has_figures = grid.vacant() != Set::all();
        let is_laid = grid.cubes() == Set::all() || self.phase.visitor().is_some();
        match self.phase {
            Phase::FlippingTiles { left, .. } => {
                require!(grid.cubes().is_empty(), "grid", "cubes come after the tiles are flipped");
                let flips = grid.tiles(TileColour::Blue).len() + usize::from(left);
                let is_due = left > 0 && flips == BLUE_TILES.into();
                require!(is_due, "grid", "flipping ends when {BLUE_TILES} tiles are blue");
            }
            Phase::DrawingNectar { cell } => {
                require!(!has_figures, "grid", "pawns and elephants come after the cubes");
                let is_due = grid.cubes() == Set::first_n(cell.index());
                require!(is_due, "grid", "cubes are drawn in order from a1, and {cell} is next");
            }
            _ if !is_laid => {
                return Err(SetupError::new("grid", "every tile has a cube until the visit"));
            }
            Phase::PlacingPawns { seat, left } => {
                require!(grid.elephants().is_empty(), "grid", "elephants come after the pawns");
                let turn = |seat: Seat| Viewer::Seat(guest).place_of(seat, self.players.into());
                let due = |other| match turn(other).cmp(&turn(seat)) {
                    Ordering::Less => Some(PAWNS),
                    Ordering::Equal => PAWNS.checked_sub(left).filter(|_| left > 0),
                    Ordering::Greater => Some(0),
                };
                let is_due =
                    self.seats().iter().all(|other| due(other) == Some(pawns(other) as u8));
                require!(
                    is_due,
                    "grid",
                    "from the Guest on, each seat places all {PAWNS} pawns in turn"
                );
            }
            Phase::PlacingElephants { seat, .. } if seat == guest => {
                return Err(SetupError::new("seat", "only Hopefuls place elephants"));
            }
            Phase::PlacingElephants { left: 0, .. } => {
                return Err(SetupError::new("left", "no elephant is left to place"));
            }
            Phase::PlacingElephants { .. } | Phase::Starting { .. } => {
                require!(
                    pawns(guest) > 0,
                    "grid",
                    "the Guest, seat {guest}, has no pawn to start from"
                );
            }
            _ => {
                require!(pawns(guest) == 1, "grid", "the Guest, seat {guest}, visits with one pawn")
            }
        }
        if let Phase::Moving { dice, .. } = self.phase {
            require!(
                !self.targets().is_empty(),
                "dice",
                "with {dice} the Guest has no move, and is expelled"
            );
        }
        Ok(())
    }

    /// The picks that are given.
    fn check_picks(&self, picks: &[Option<Disc>]) -> Result<Set<Disc>, SetupError> {
        let mut given = Set::EMPTY;
        for (seat, pick) in self.by_seat("picks", picks)? {
            let Some(disc) = pick else { continue };
            require!(
                self.of(seat).hand.contains(disc),
                "picks",
                "the {disc} is not in seat {seat}'s hand"
            );
            require!(
                self.picked().contains(seat),
                "picks",
                "seat {seat} has no pick face down: only those before the seat that picks next have"
            );
            given.insert(disc);
        }
        Ok(given)
    }
}
