//! Whether a game can go on to its end from a board that a setup has laid out.

use std::cmp::Ordering;

use piecepack_core::position::check_seats;
use piecepack_core::text::counted;
use piecepack_core::{Finite, Seat, Set, SetupError, Viewer, require};

use crate::board::Board;
use crate::mousehole::{BLUE_TILES, PAWNS};
use crate::{Auction, Cell, Cubes, Disc, Grid, Haul, Phase, Stack, TileColour};

impl Board {
    /// However the visits go, the bank can fill every grid, and there is always an elephant to place.
    pub(crate) fn check_supplies(&self) -> Result<(), SetupError> {
        let won =
            |count: fn(Haul) -> u32| self.holdings.iter().map(|seat| count(seat.winnings)).sum();
        let (cubes, elephants): (u32, u32) =
            (won(|haul| haul.nectar.total()), won(|haul| haul.elephants.into()));
        let (round, later) = (self.round, u32::from(self.house.rounds - self.round));

        let (cells, bank) =
            (Cell::COUNT as u32, Cubes::with_each(self.house.cubes_of_each_colour()).total());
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

        let early = u32::from(self.house.elephants);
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
        let most = u32::from(self.house.elephants_in_the_box()) - kept_back;
        require!(
            elephants + in_play <= most,
            if elephants > 0 { "winnings" } else { "grid" },
            "round {round} has at most {}, won or in play, and this needs {}",
            counted(most, "elephant"),
            elephants + in_play
        );
        Ok(())
    }

    pub(crate) fn check_phase(&self) -> Result<(), SetupError> {
        let is_auction = matches!(self.phase, Phase::Stacking { .. } | Phase::Bidding(_));
        if let Some(seat) = self.phase.seat().filter(|_| !is_auction) {
            require!(
                self.resting != Some(seat),
                "resting",
                "seat {seat} rests, so it takes no part here"
            );
        }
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
                let limit = self.house.most_shields;
                require!((1..=limit).contains(&most), "most", "it is 1 to {limit}, not {most}");
                self.check_unspent(seat, unspent)?;
            }
            Phase::FlippingShields { seat, declared, left, unspent } => {
                let limit = self.house.most_shields;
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
        check_seats("bidders", self.players, bidders)?;
        check_seats("buyers", self.players, buyers)?;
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
            self.resting.is_none_or(|seat| !owners.contains(seat)),
            "unspent",
            "a seat that rests shows no disc"
        );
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
                let is_due = left > 0 && flips == usize::from(BLUE_TILES);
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
            Phase::PlacingElephants { left, .. } if usize::from(left) > grid.vacant().len() => {
                return Err(SetupError::new("left", "too few tiles are free for these elephants"));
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
    pub(crate) fn check_picks(&self, picks: &[Option<Disc>]) -> Result<Set<Disc>, SetupError> {
        let mut given = Set::EMPTY;
        for (seat, pick) in self.by_seat("picks", picks)? {
            let Some(disc) = pick else { continue };
            require!(
                self.of(seat).hand.contains(disc),
                "picks",
                "the {disc} is not in seat {seat}'s hand"
            );
            require!(self.resting != Some(seat), "picks", "seat {seat} rests, so it picks nothing");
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
