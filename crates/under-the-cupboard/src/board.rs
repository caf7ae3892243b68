//! The part of a position that everyone knows, and the turn of the rounds.

use piecepack_core::{Bag, Finite, Seat, Set};

use crate::event::Report;
use crate::house_rules::HouseRules;
use crate::limits::MOST_CASH;
use crate::{
    Cubes, Disc, Divider, Fact, Grid, Haul, Holdings, LastGuest, Options, Phase, Rules, Shield,
    Stack,
};

pub(crate) const SHIELDS_OF_EACH_VALUE: u8 = 10;

/// Everything on the table but the secret picks. Which actions are legal follows from this alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub(crate) phase: Phase,
    pub(crate) players: u8,
    pub(crate) house: HouseRules,
    /// The two above, as [`HouseRules::stamp`] has them.
    pub(crate) stamp: u32,
    pub(crate) round: u8,
    /// These three mean nothing until chance has picked a divider.
    pub(crate) first_divider: Seat,
    pub(crate) divider: Seat,
    /// The seat that broke Nimskill's will. Until one does, the divider.
    pub(crate) guest: Seat,
    /// The last Guest, if it rests, until the will is broken again.
    pub(crate) resting: Option<Seat>,
    /// How many finished visits each seat has watched as a Hopeful.
    pub(crate) hopeful_visits: [u8; Seat::COUNT],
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
        let house = HouseRules::of(options);
        Self {
            phase: Phase::ChoosingDivider,
            house,
            stamp: house.stamp(options.players),
            players: options.players as u8,
            round: 1,
            first_divider: Seat::FIRST,
            divider: Seat::FIRST,
            guest: Seat::FIRST,
            resting: None,
            hopeful_visits: [0; Seat::COUNT],
            holdings,
            discard: Set::all(),
            stacks: [Set::EMPTY; Stack::COUNT],
            will: options.will_power,
            shields: Bag::with_each(SHIELDS_OF_EACH_VALUE),
            bank: Bag::with_each(house.cubes_of_each_colour()),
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

    #[inline]
    pub(crate) fn won_elephants(&self) -> u8 {
        self.holdings.iter().map(|seat| seat.winnings.elephants).sum()
    }

    pub(crate) fn choose_divider(&mut self, seat: Seat, report: &mut impl Report) {
        self.first_divider = seat;
        self.begin_round(seat, report);
    }

    fn begin_round(&mut self, divider: Seat, report: &mut impl Report) {
        report(Fact::RoundBegan { round: self.round, divider });
        self.divider = divider;
        self.guest = divider;
        self.next_disc(report);
    }

    /// Ends a visit whose stash has been kept or lost.
    pub(crate) fn end_round(&mut self, rules: &Rules, report: &mut impl Report) {
        self.grid.clear(&mut self.bank);
        self.stash = Haul::default();
        for hopeful in self.seats() - Set::of(self.guest) {
            self.hopeful_visits[hopeful.index()] += 1;
        }
        if self.round == self.house.rounds {
            report(Fact::GameEnded);
            self.phase = Phase::Over;
            return;
        }
        self.round += 1;
        self.will = rules.options.will_power;
        self.shields = Bag::with_each(SHIELDS_OF_EACH_VALUE);
        if self.house.last_guest == LastGuest::Rests {
            self.resting = Some(self.guest);
        }
        self.begin_round(self.next_divider(rules), report);
        self.pay_income(rules.options.income, report);
    }

    fn next_divider(&self, rules: &Rules) -> Seat {
        match self.house.divider {
            Divider::Guest => self.guest,
            Divider::Next => self.left_of(self.divider),
            Divider::Trailing => {
                let scores = self.totals(rules.options.points, rules.bonuses.earned(self));
                let lowest = self.seats().iter().map(|seat| scores[seat.index()]).min();
                let last = Set::matching(|seat: Seat| Some(scores[seat.index()]) == lowest);
                self.guest.next_in(last & self.seats()).unwrap_or(self.guest)
            }
        }
    }

    fn pay_income(&mut self, amount: u16, report: &mut impl Report) {
        if amount == 0 {
            return;
        }
        report(Fact::IncomePaid { amount });
        for (seat, holdings) in
            Set::<Seat>::all().iter().zip(&mut self.holdings[..self.players.into()])
        {
            let paid = amount.min(MOST_CASH - holdings.cash);
            holdings.cash += paid;
            if paid < amount {
                report(Fact::IncomeCapped { seat, amount: paid });
            }
        }
    }
}
