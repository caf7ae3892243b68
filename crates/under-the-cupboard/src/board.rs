//! The part of a position that everyone knows, and the turn of the rounds.

use piecepack_core::{Bag, Finite, Seat, Set};

use crate::event::Report;
use crate::{Cubes, Disc, Fact, Grid, Haul, Holdings, Options, Phase, Rules, Shield, Stack};

pub(crate) const CUBES_OF_EACH_COLOUR: u8 = 31;
pub(crate) const SHIELDS_OF_EACH_VALUE: u8 = 10;
pub(crate) const ELEPHANTS: u8 = 10;

/// Everything on the table but the secret picks. Which actions are legal follows from this alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub(crate) phase: Phase,
    pub(crate) players: u8,
    pub(crate) round: u8,
    /// These three mean nothing until chance has picked a divider.
    pub(crate) first_divider: Seat,
    pub(crate) divider: Seat,
    /// The last seat to break Nimskill's will.
    pub(crate) guest: Seat,
    /// Seats that do not play own nothing, so that any seat may be looked up.
    pub(crate) holdings: [Holdings; Seat::COUNT],
    pub(crate) discard: Set<Disc>,
    pub(crate) stacks: [Set<Disc>; Stack::COUNT],
    pub(crate) will: u8,
    /// The shields that are still face down.
    pub(crate) shields: Bag<Shield, 3>,
    pub(crate) bank: Cubes,
    pub(crate) grid: Grid,
    pub(crate) stash: Haul,
}

impl Board {
    pub(crate) fn new(options: &Options) -> Self {
        let mut holdings = [Holdings::default(); Seat::COUNT];
        holdings[..options.players].iter_mut().for_each(|seat| seat.cash = options.cash);
        Self {
            phase: Phase::ChoosingDivider,
            players: options.players as u8,
            round: 1,
            first_divider: Seat::FIRST,
            divider: Seat::FIRST,
            guest: Seat::FIRST,
            holdings,
            discard: Set::all(),
            stacks: [Set::EMPTY; Stack::COUNT],
            will: options.will_power,
            shields: Bag::with_each(SHIELDS_OF_EACH_VALUE),
            bank: Bag::with_each(CUBES_OF_EACH_COLOUR),
            grid: Grid::BARE,
            stash: Haul::default(),
        }
    }

    #[inline]
    pub(crate) fn seats(&self) -> Set<Seat> {
        Set::first_n(self.players.into())
    }

    #[inline]
    pub(crate) fn left_of(&self, seat: Seat) -> Seat {
        seat.left(self.players.into())
    }

    #[inline]
    pub(crate) fn of(&self, seat: Seat) -> &Holdings {
        &self.holdings[seat.index()]
    }

    #[inline]
    pub(crate) fn of_mut(&mut self, seat: Seat) -> &mut Holdings {
        &mut self.holdings[seat.index()]
    }

    /// The first seat whose holdings pass the test.
    #[inline]
    pub(crate) fn seat_with(&self, test: impl Fn(&Holdings) -> bool) -> Option<Seat> {
        Set::matching(|seat| test(self.of(seat))).first()
    }

    /// How many elephants are in nobody's winnings.
    #[inline]
    pub(crate) fn unowned_elephants(&self) -> u8 {
        ELEPHANTS - self.holdings.iter().map(|seat| seat.winnings.elephants).sum::<u8>()
    }

    pub(crate) fn choose_divider(&mut self, seat: Seat, report: &mut impl Report) {
        self.first_divider = seat;
        self.begin_round(seat, report);
    }

    fn begin_round(&mut self, divider: Seat, report: &mut impl Report) {
        report(Fact::RoundBegan { round: self.round, divider });
        self.divider = divider;
        self.next_disc(report);
    }

    /// Ends a visit whose stash has been kept or lost.
    pub(crate) fn end_round(&mut self, options: &Options, report: &mut impl Report) {
        self.grid.clear(&mut self.bank);
        self.stash = Haul::default();
        if self.round == Rules::ROUNDS {
            report(Fact::GameEnded);
            self.phase = Phase::Over;
            return;
        }
        self.round += 1;
        self.will = options.will_power;
        self.shields = Bag::with_each(SHIELDS_OF_EACH_VALUE);
        self.begin_round(self.guest, report);
    }
}
