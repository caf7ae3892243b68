//! The second phase of a round: honey and shields wear down Nimskill's will.

use std::mem;

use piecepack_core::{Bag, Seat, Set};

use crate::board::Board;
use crate::event::Report;
use crate::{Disc, Fact, Options, Phase, Shield, State, UnplayedHoney};

impl Shield {
    /// Of the orders in which `flips` of these shields can turn up, how many break the will, and how
    /// many there are. `flips` is no more than a seat may declare.
    pub fn ways_to_break(shields: Bag<Self, 3>, flips: u8, will: u8) -> (u32, u32) {
        if flips == 0 || shields.total() == 0 {
            return ((will == 0).into(), 1);
        }
        shields.iter().fold((0, 0), |(breaking, all), (shield, count)| {
            let mut rest = shields;
            rest.remove(shield);
            let after = Self::ways_to_break(rest, flips - 1, will.saturating_sub(shield.value()));
            (breaking + u32::from(count) * after.0, all + u32::from(count) * after.1)
        })
    }
}

impl State {
    #[inline]
    pub(crate) fn pick(
        &mut self,
        options: &Options,
        seat: Seat,
        disc: Disc,
        report: &mut impl Report,
    ) {
        report(Fact::Picked { seat, disc: Some(disc) });
        self.picks.insert(disc);
        if let Some(seat) = self.board.picker_after(seat) {
            self.board.phase = Phase::Picking { seat };
            return;
        }
        let shown = mem::take(&mut self.picks);
        for (seat, disc) in self.board.with_owners(shown) {
            report(Fact::Shown { seat, disc });
        }
        self.board.spend(options, shown, self.board.house.most_shields, report);
    }
}

impl Board {
    /// Those of `discs` that are in a hand, rising, each with the seat that holds it.
    #[inline]
    pub(crate) fn with_owners(&self, discs: Set<Disc>) -> impl Iterator<Item = (Seat, Disc)> {
        discs.iter().filter_map(|disc| Some((self.owner(disc)?, disc)))
    }

    #[inline]
    fn owner(&self, disc: Disc) -> Option<Seat> {
        self.seat_with(|seat| seat.hand.contains(disc))
    }

    /// The seats that hold honey and do not rest, and so take part in a set.
    #[inline]
    pub(crate) fn pickers(&self) -> Set<Seat> {
        Set::matching(|seat| !self.of(seat).hand.is_empty()) - self.resting.into_iter().collect()
    }

    /// Who picks after `seat`, unless its pick is the last of the set.
    #[inline]
    pub(crate) fn picker_after(&self, seat: Seat) -> Option<Seat> {
        (self.pickers() - Set::first_n(seat.number().into())).first()
    }

    /// The seats whose picks lie face down.
    #[inline]
    pub(crate) fn picked(&self) -> Set<Seat> {
        match self.phase {
            Phase::Picking { seat } => {
                self.pickers().iter().filter(|&other| other < seat).collect()
            }
            _ => Set::EMPTY,
        }
    }

    /// The state with these picks, and with `guess` of the hand for each face-down one they lack.
    #[inline]
    pub(crate) fn with_picks(
        &self,
        known: Set<Disc>,
        guess: impl FnMut(Set<Disc>) -> Option<Disc>,
    ) -> State {
        let hands = self.picked().iter().map(|seat| self.of(seat).hand);
        let guesses = hands.filter(|&hand| (hand & known).is_empty()).filter_map(guess);
        State { board: *self, picks: known | guesses.collect() }
    }

    pub(crate) fn begin_set(&mut self, report: &mut impl Report) {
        self.phase = match self.pickers().first() {
            Some(seat) => Phase::Picking { seat },
            None => {
                report(Fact::HoneyRanOut);
                Phase::OutOfHoney { seat: self.flipper_from(self.divider) }
            }
        };
    }

    /// Who flips a shield when it is the turn of `seat` and no honey is left.
    #[inline]
    fn flipper_from(&self, seat: Seat) -> Seat {
        if self.resting == Some(seat) { self.left_of(seat) } else { seat }
    }

    /// Spends the set's discs, lowest first, until a seat has `most` shields to declare, the will
    /// breaks or the set ends.
    fn spend(
        &mut self,
        options: &Options,
        mut unspent: Set<Disc>,
        most: u8,
        report: &mut impl Report,
    ) {
        for disc in unspent {
            let Some(seat) = self.owner(disc) else { continue };
            unspent.remove(disc);
            self.discard_from(seat, disc);
            self.will = self.will.saturating_sub(disc.value());
            report(Fact::Spent { seat, disc, will: self.will });
            if self.will == 0 {
                return self.admit(options, seat, unspent, report);
            }
            if most > 0 {
                self.phase = Phase::Declaring { seat, most, unspent };
                return;
            }
        }
        self.begin_set(report);
    }

    #[inline]
    fn discard_from(&mut self, seat: Seat, disc: Disc) {
        self.of_mut(seat).hand.remove(disc);
        self.discard.insert(disc);
    }

    #[inline]
    pub(crate) fn declare(
        &mut self,
        options: &Options,
        seat: Seat,
        declared: u8,
        unspent: Set<Disc>,
        report: &mut impl Report,
    ) {
        report(Fact::Declared { seat, shields: declared });
        if declared == 0 {
            self.spend(options, unspent, 0, report);
        } else {
            self.phase = Phase::FlippingShields { seat, declared, left: declared, unspent };
        }
    }

    #[inline]
    pub(crate) fn flip_shield(
        &mut self,
        options: &Options,
        seat: Seat,
        shield: Shield,
        report: &mut impl Report,
    ) {
        self.shields.remove(shield);
        self.will = self.will.saturating_sub(shield.value());
        report(Fact::ShieldFlipped { seat, shield, will: self.will });
        match self.phase {
            _ if self.will == 0 => self.admit(options, seat, self.unspent(), report),
            Phase::FlippingShields { declared, left: 1, unspent, .. } => {
                self.spend(options, unspent, declared - 1, report);
            }
            Phase::FlippingShields { ref mut left, .. } => *left -= 1,
            _ => self.phase = Phase::OutOfHoney { seat: self.flipper_from(self.left_of(seat)) },
        }
    }

    /// The discs that have been shown, and are still to be spent.
    #[inline]
    pub(crate) fn unspent(&self) -> Set<Disc> {
        match self.phase {
            Phase::Declaring { unspent, .. } | Phase::FlippingShields { unspent, .. } => unspent,
            _ => Set::EMPTY,
        }
    }

    /// Makes `guest`, who broke the will, the Guest.
    fn admit(
        &mut self,
        options: &Options,
        guest: Seat,
        unspent: Set<Disc>,
        report: &mut impl Report,
    ) {
        report(Fact::Admitted { seat: guest });
        for disc in unspent {
            let Some(seat) = self.owner(disc) else { continue };
            report(Fact::Unplayed { seat, disc, fate: options.unplayed_honey });
            if options.unplayed_honey == UnplayedHoney::Discarded {
                self.discard_from(seat, disc);
            }
        }
        self.resting = None;
        self.open_mousehole(guest);
    }
}
