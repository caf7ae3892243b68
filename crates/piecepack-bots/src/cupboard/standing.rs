//! How the seats stand at a break in play, real or imagined, and how a network is told of it.

use piecepack_core::{Finite, Game, Seat, Set};
use under_the_cupboard::{Disc, Divider, FirstBidder, LastGuest, Phase, Rules, Stacks, View};

use super::network::{SeatInputs, TableInputs};
use super::prices::Prices;
use super::terms::Terms;
use crate::extremes::most;

/// Half of all the honey, as a unit that keeps inputs near 1.
const HALF_THE_HONEY: f32 = 68.0;
/// Past this many times the stakes, a lead is as good as any greater one.
const SAFE_LEAD: f32 = 5.0;

/// A break in play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// The honey is about to be divided.
    BeforeAuction,
    /// The auction is over, and no disc has been picked.
    BeforeSets,
    /// The will is broken, and the mousehole not yet laid out.
    BeforeVisit,
}

/// What one seat has.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Means {
    pub(super) hand: Set<Disc>,
    /// The hand's face value.
    face: f32,
    pub(super) cash: u16,
    /// Points that it cannot lose.
    won: f32,
    /// Points for items and combos.
    items: f32,
}

impl Means {
    pub(super) fn set_hand(&mut self, hand: Set<Disc>) {
        (self.hand, self.face) = (hand, Disc::total(hand).into());
    }
}

/// All that a seat's chances rest on at a [`Moment`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Standing {
    pub(super) means: [Means; Seat::COUNT],
    pub(super) terms: Terms,
    pub(super) prices: Prices,
    pub(super) moment: Moment,
    /// How many rounds come after this one.
    pub(super) later: u8,
    elephants: u8,
    /// Who divides the next honey to be sold, and who rests in the next sets, if that is known.
    divider: Option<Seat>,
    resting: Option<Seat>,
    guest: Option<Seat>,
}

impl Standing {
    /// The seats as they stand in a view, taken to be at this moment of its round. Before a visit,
    /// the Guest is yet to be named by [`with_guest`](Self::with_guest).
    #[inline(always)]
    pub(super) fn new(rules: &Rules, view: &View, moment: Moment) -> Self {
        let options = rules.options();
        let mut means = [Means::default(); Seat::COUNT];
        for seat in view.seats() {
            let (score, means) = (view.score(seat), &mut means[seat.index()]);
            means.set_hand(view.hand(seat));
            means.cash = view.cash(seat);
            means.won = (score.nectar + score.own_nectar + score.elephants + score.hopeful) as f32;
            means.items = (score.items + score.combos) as f32;
        }
        let divider = match (moment, options.divider) {
            (Moment::BeforeAuction, _) => view.divider(),
            (_, Divider::Next) => view.divider().map(|seat| seat.left(options.players)),
            _ => None,
        };
        Self {
            terms: Terms::of(options),
            prices: Prices::new(options),
            moment,
            later: view.later_rounds(),
            elephants: view.elephants_to_place(),
            means,
            divider,
            resting: view.resting().filter(|_| moment != Moment::BeforeVisit),
            guest: None,
        }
    }

    /// The standing in `view`, if play has just reached a break there. `before` is any view since
    /// the last break.
    pub fn reached(rules: &Rules, before: &View, view: &View) -> Option<Self> {
        let moment = last_break(view)?;
        if (last_break(before), before.round()) == (Some(moment), view.round()) {
            return None;
        }
        let standing = Self::new(rules, view, moment);
        Some(view.guest().map_or(standing, |guest| standing.with_guest(guest)))
    }

    /// The same before a visit, if `guest` has broken the will.
    pub(super) fn with_guest(mut self, guest: Seat) -> Self {
        self.guest = Some(guest);
        // Every other seat is about to gain these, which comes to the same.
        self.means[guest.index()].won -= f32::from(self.terms.hopeful);
        if self.later > 0 {
            if self.terms.divider == Divider::Guest {
                self.divider = Some(guest);
            }
            self.resting = Some(guest).filter(|_| self.terms.last_guest == LastGuest::Rests);
        }
        self
    }

    /// The start of the next round, if the visit brings nothing. There must be a next round.
    pub(super) fn after_visit(mut self) -> Self {
        if self.terms.divider == Divider::Trailing {
            // Of equals, it is the first to the Guest's left.
            let (guest, players) = (self.guest.unwrap_or(Seat::FIRST), self.terms.players);
            let round = std::iter::successors(Some(guest), |seat| Some(seat.left(players)));
            let hopefuls = round.take(players).filter(|&seat| Some(seat) != self.guest);
            self.divider = hopefuls.min_by(|&a, &b| self.score(a).total_cmp(&self.score(b)));
        }
        self.means[..self.terms.players]
            .iter_mut()
            .for_each(|means| means.cash += self.terms.income);
        Self { moment: Moment::BeforeAuction, later: self.later - 1, guest: None, ..self }
    }

    /// Which network rates this standing: by its moment, and by the rounds that come later.
    pub fn key(&self) -> (Moment, u8) {
        (self.moment, self.later)
    }

    pub(super) fn seats(&self) -> Set<Seat> {
        Set::first_n(self.terms.players)
    }

    /// The score of `seat`, if the game ended here.
    pub(super) fn score(&self, seat: Seat) -> f32 {
        let Means { face, cash, won, items, .. } = self.means[seat.index()];
        won + items + face * self.prices.honey + f32::from(cash) * self.prices.coin
    }

    /// The inputs named in `TABLE_INPUTS`.
    #[inline(always)]
    pub fn table_inputs(&self) -> TableInputs {
        let (terms, prices) = (self.terms, self.prices);
        let seats = &self.means[..terms.players];
        let held: f32 = seats.iter().map(|seat| seat.face).sum();
        let cash =
            f32::from(seats.iter().map(|seat| seat.cash).sum::<u16>()) / terms.players as f32;
        let to_come = f32::from(terms.income * u16::from(self.later));
        let visit =
            |elephants| (prices.visit(elephants) - f32::from(terms.hopeful)) / prices.stakes;
        [
            1.0,
            (terms.players - 2) as f32 / 3.0,
            f32::from(self.later.saturating_sub(3)) / 4.0,
            2.0 - held / HALF_THE_HONEY,
            f32::from(terms.will_power) / f32::from(Rules::MOST_WILL) - 1.0,
            f32::from(terms.most_shields) / f32::from(Rules::MOST_SHIELDS) - 1.0,
            squash(prices.honey * HALF_THE_HONEY / prices.stakes / 2.0) * 2.0 - 1.0,
            visit(self.elephants).min(3.0) - 1.0,
            visit(terms.elephants) - 1.0,
            squash(prices.coin * cash / prices.stakes),
            to_come / (to_come + cash + 1.0),
            (terms.stacks == Stacks::Even).into(),
            f32::from(terms.divider == Divider::Guest) - 1.0,
            (terms.last_guest == LastGuest::Rests).into(),
            (terms.first_bidder == FirstBidder::Divider).into(),
        ]
    }

    /// The inputs named in `POINT_INPUTS` and `SEAT_INPUTS`. Of the Guest and the divider they tell
    /// only whether that is this seat, so naming another seat Guest leaves its rating as it was.
    #[inline(always)]
    pub fn seat_inputs(&self, seat: Seat) -> SeatInputs {
        let (own, prices) = (&self.means[seat.index()], &self.prices);
        let (mut honey, mut most_honey, mut all_cash, mut most_cash, mut richer) =
            (Set::EMPTY, 0.0, own.cash, 0, 0.0);
        for rival in self.seats() - Set::of(seat) {
            let theirs = &self.means[rival.index()];
            if self.moment != Moment::BeforeSets || self.resting != Some(rival) {
                honey = honey | theirs.hand;
                most_honey = most(theirs.face, most_honey);
            }
            (all_cash, most_cash) = (all_cash + theirs.cash, most_cash.max(theirs.cash));
            richer += f32::from(theirs.cash > own.cash).midpoint((theirs.cash >= own.cash).into());
        }
        let (cash, players) = (f32::from(own.cash), self.terms.players as f32);
        let height = |disc: Disc| disc.index() as f32 / Disc::COUNT as f32;
        let lowness = own.hand.first().map_or(0.0, |disc| 1.0 - height(disc));
        let (divides, visits) = (self.divider == Some(seat), self.guest == Some(seat));
        let edge = u16::from(self.terms.first_bidder == FirstBidder::Divider);
        let lead = if visits && self.later == 0 { self.lead(seat) / prices.stakes } else { 0.0 };
        let points = [own.won, own.face * prices.honey, own.items, cash * prices.coin];
        let traits = [
            own.face / HALF_THE_HONEY,
            own.hand.len() as f32 / 8.0,
            own.hand.is_empty().into(),
            lowness * lowness,
            own.hand.last().map_or(0.0, height),
            (honey | own.hand).first().is_some_and(|disc| own.hand.contains(disc)).into(),
            most_honey / HALF_THE_HONEY,
            (players * cash + 1.0) / f32::from(all_cash + 1) - 1.0,
            (cash - f32::from(most_cash)) / f32::from(own.cash.max(most_cash) + 1),
            (own.cash > most_cash).into(),
            (own.cash == most_cash).into(),
            richer / (players - 1.0),
            divides.into(),
            (divides && own.cash + edge > most_cash).into(),
            (self.resting == Some(seat)).into(),
            visits.into(),
            lead.clamp(-SAFE_LEAD, SAFE_LEAD),
        ];
        SeatInputs { points: points.map(|points| points / prices.stakes), traits }
    }

    fn lead(&self, seat: Seat) -> f32 {
        let rivals = (self.seats() - Set::of(seat)).iter().map(|rival| self.score(rival));
        self.score(seat) - rivals.fold(f32::MIN, f32::max)
    }
}

/// The latest break of the round, unless the game is over or has no divider yet.
fn last_break(view: &View) -> Option<Moment> {
    match view.phase() {
        Phase::ChoosingDivider | Phase::Over => None,
        Phase::Stacking { .. } | Phase::Bidding(_) => Some(Moment::BeforeAuction),
        _ if view.guest().is_none() => Some(Moment::BeforeSets),
        _ => Some(Moment::BeforeVisit),
    }
}

/// Takes any amount from 0 up to one from 0 to 1.
fn squash(amount: f32) -> f32 {
    amount / (1.0 + amount)
}
