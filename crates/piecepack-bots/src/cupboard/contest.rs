//! Picking honey and declaring shields, by policies that were learned in self-play.
//!
//! This file tells a policy about a decision. The inputs do the sums that matter, such as the will
//! that a disc would leave, so that a small network need only learn what each result is worth.

use piecepack_core::{Finite, Game, Seat, Set, Stream};
use under_the_cupboard::{Action, Disc, Options, Phase, Rules, UnplayedHoney, View};

use super::flips::Flips;
use super::inputs::*;
use super::network::{UNITS, shares};
use super::policy::{Amounts, Policy};
use super::recall;
use super::stakes::Stakes;
use super::weights::Weights;
use crate::Memory;
use crate::extremes::most;
use crate::processor::accelerated;

/// An action is never played if its odds are below this share of the likeliest one's.
const RAREST: f32 = 0.15;

/// One seat's decision under the cupboard.
#[derive(Debug)]
pub struct Contest<'a> {
    options: &'a Options,
    view: &'a View,
    seat: Seat,
    will: i32,
    /// The honey that each seat could pick: in this set, or once it is shown in the next.
    hands: [Set<Disc>; Seat::COUNT],
    rivals: Set<Seat>,
    /// For a declaration, the discs of the set that come after it, and what flips may do.
    declaring: Option<(u8, Set<Disc>, Flips)>,
    stakes: Stakes,
}

impl<'a> Contest<'a> {
    /// The decision of the seat to act, or of any seat that has a pick to make in this set.
    pub fn new(
        rules: &'a Rules,
        view: &'a View,
        seat: Seat,
        stakes: Stakes,
        memory: &Memory,
        stream: &mut Stream,
    ) -> Self {
        let mut hands = recall::hands(view, seat, memory, stream);
        let mut declaring = None;
        if let Phase::Declaring { most, unspent, .. } = view.phase() {
            hands = hands.map(|hand| hand - unspent);
            declaring = Some((most, unspent, Flips::new(recall::shields(view, memory))));
        }
        let rivals = view.seats() - Set::of(seat) - view.resting().into_iter().collect();
        Self {
            options: rules.options(),
            view,
            seat,
            will: view.will().into(),
            hands,
            rivals,
            declaring,
            stakes,
        }
    }

    /// The seat's choices.
    pub fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        let (hand, counts) = match self.declaring {
            Some((most, ..)) => (Set::EMPTY, 0..most + 1),
            None => (self.hands[self.seat.index()], 0..0),
        };
        hand.iter().map(Action::Honey).chain(counts.map(Action::Shields))
    }

    /// The policy for this kind of decision.
    pub fn policy<'w>(&self, weights: &'w Weights) -> &'w Policy<ContestInputs> {
        if self.declaring.is_some() { &weights.declaring } else { &weights.picking }
    }

    /// How often to play each of the [`actions`](Self::actions).
    pub fn odds(&self, weights: &Weights) -> [f32; Disc::COUNT] {
        accelerated(
            #[inline(always)]
            || {
                let (policy, mut amounts) = (self.policy(weights), Amounts::default());
                self.describe(&mut amounts);
                let common = policy.add(&[0.0; UNITS], &amounts);
                let (mut ratings, mut count) = ([0.0; Disc::COUNT], 0);
                for action in self.actions() {
                    self.describe_action(action, &mut amounts);
                    ratings[count] = policy.rate(&policy.add(&common, &amounts));
                    count += 1;
                }
                shares(&ratings[..count])
            },
        )
    }

    /// An action, drawn by its odds. The rarest are left out: they are only the policy's way of
    /// saying never.
    pub fn choose(&self, weights: &Weights, stream: &mut Stream) -> Option<Action> {
        const STEPS: u32 = 1 << 20;
        let odds = self.odds(weights);
        let least = RAREST * odds.into_iter().fold(0.0, most);
        let likely = || self.actions().zip(odds).filter(move |&(_, odds)| odds >= least);
        let total: f32 = likely().map(|(_, odds)| odds).sum();
        let mut left = total * stream.below(STEPS) as f32 / STEPS as f32;
        let mut chosen = None;
        for (action, odds) in likely() {
            chosen = if left >= 0.0 { Some(action) } else { chosen };
            left -= odds;
        }
        chosen
    }

    /// Fills `amounts` with the inputs that are the same for all actions.
    #[inline(always)]
    pub fn describe(&self, amounts: &mut Amounts) {
        amounts.clear();
        let (hand, stakes) = (self.hands[self.seat.index()], &self.stakes);
        let each = 1.0 / self.rivals.len().max(1) as f32;
        amounts.put(WILL.at(self.will), 1.0);
        amounts.put(PICKERS.at(1 + self.rival_hands().count() as i32), 1.0);
        amounts.put(LATER.at(self.view.later_rounds().into()), 1.0);
        amounts.put(MOST_SHIELDS.at(self.options.most_shields.into()), 1.0);
        amounts
            .put(DISCARDS.at(1), (self.options.unplayed_honey == UnplayedHoney::Discarded).into());
        amounts.put(GAIN_AS_GUEST.at(0), stakes.gains_as_guest[self.seat.index()]);
        amounts.put(
            GAIN_AS_GUEST.at(1),
            each * self
                .rivals
                .iter()
                .map(|rival| stakes.gains_as_guest[rival.index()])
                .sum::<f32>(),
        );
        if let Some((next, _)) = self.view.unspent().next() {
            amounts.put(GAIN_AS_GUEST.at(2), stakes.gains_as_guest[next.index()]);
        }
        amounts.put(HAND_SIZE.at(hand.len() as i32), 1.0);
        for disc in hand {
            amounts.put(OWN_DISCS.at(value(disc)), 0.5);
        }
        for rival in self.rivals {
            let (hand, loss) = (self.hands[rival.index()], stakes.threats[rival.index()]);
            amounts.put(RIVAL_HAND_SIZE.at(hand.len() as i32), each);
            for disc in hand {
                amounts.put(RIVAL_DISCS.at(value(disc)), 0.5);
                amounts.put(RIVAL_DISCS_BY_THREAT.at(value(disc)), 0.5 * loss);
            }
        }
    }

    /// Fills `amounts` with the inputs about one action.
    #[inline(always)]
    pub fn describe_action(&self, action: Action, amounts: &mut Amounts) {
        amounts.clear();
        match (action, &self.declaring) {
            (Action::Honey(disc), _) => self.describe_pick(disc, amounts),
            (Action::Shields(count), Some((_, unspent, flips))) => {
                self.describe_shields(count, *unspent, flips, amounts)
            }
            _ => {}
        }
    }

    /// Each rival is taken to pick any of its discs, while the others pick an average one.
    #[inline(always)]
    fn describe_pick(&self, disc: Disc, amounts: &mut Amounts) {
        let (left, below) = (self.will - value(disc), Set::<Disc>::first_n(disc.index()));
        let mean =
            |discs: Set<Disc>, hand: Set<Disc>| f32::from(Disc::total(discs)) / hand.len() as f32;
        let (mut before, mut all, mut first, mut low, mut high) = (0.0, 0.0, 1.0, 0, 0);
        let mut means = [(0.0, 0.0); Seat::COUNT];
        for (hand, means) in self.rival_hands().zip(&mut means) {
            *means = (mean(hand & below, hand), mean(hand, hand));
            (before, all) = (before + means.0, all + means.1);
            first *= (hand - below).len() as f32 / hand.len() as f32;
            (low, high) =
                (low + hand.first().map_or(0, value), high + hand.last().map_or(0, value));
        }
        for (hand, means) in self.rival_hands().zip(means) {
            let each = 1.0 / hand.len() as f32;
            let (before, all) = ((before - means.0 + 0.5) as i32, (all - means.1 + 0.5) as i32);
            for one in hand & below {
                amounts.put(LEFT_AFTER_LOWER.at(left - value(one) - before), each);
            }
            for one in hand {
                amounts.put(LEFT_AFTER_SET.at(left - value(one) - all), each);
            }
        }
        let kept = self.hands[self.seat.index()] - Set::of(disc);
        amounts.put(AMOUNT.at(value(disc)), 1.0);
        amounts.put(LEFT.at(left), 1.0);
        amounts.put(LEFT_IF_LOW.at(left - low), 1.0);
        amounts.put(LEFT_IF_HIGH.at(left - high), 1.0);
        amounts.put(CHANCES.at(0), first);
        if let Some((next, highest)) = kept.first().zip(kept.last()) {
            let left = left - (all + 0.5) as i32;
            amounts.put(LEFT_IF_OWN.at(left - value(next)), 1.0);
            amounts.put(LEFT_IF_OWN_HIGH.at(left - value(highest)), 1.0);
            amounts.put(LOWER_DISCS.at(self.rival_discs_below(next)), 1.0);
        }
    }

    /// Each later seat of the set is taken to declare all that it may if that can break the will.
    #[inline(always)]
    fn describe_shields(
        &self,
        count: u8,
        unspent: Set<Disc>,
        flips: &Flips,
        amounts: &mut Amounts,
    ) {
        let own = self.hands[self.seat.index()];
        let lowest = self.rival_hands().filter_map(Set::first).min();
        let highest = self.rival_hands().filter_map(Set::last).max();
        let mut spenders = [(0.0, 0); Seat::COUNT];
        for (spender, (rival, disc)) in spenders.iter_mut().zip(self.view.unspent()) {
            *spender = (self.stakes.threats[rival.index()], value(disc));
        }
        let (mut breaks, mut rival_breaks, mut loss) = (0.0, 0.0, 0.0);
        for (sum, mut chance) in flips.sums(count) {
            let (mut will, mut most) = (self.will - sum, count.saturating_sub(1));
            if will <= 0 {
                breaks += chance;
                continue;
            }
            amounts.put(LEFT.at(will), chance);
            if let Some(next) = unspent.first() {
                amounts.put(LEFT_AFTER_LOWER.at(will - value(next)), chance);
            }
            for &(threat, disc) in &spenders[..unspent.len()] {
                will -= disc;
                let (short, taken) = flips.falling_short(most, will);
                rival_breaks += chance * (1.0 - short);
                loss += chance * (1.0 - short) * threat;
                (chance, will) = (chance * short, will - taken);
                most = if taken > 0 { most - 1 } else { 0 };
            }
            if chance > 0.0 {
                amounts.put(LEFT_AFTER_SET.at(will), chance);
                for (run, disc) in [
                    (LEFT_IF_OWN, own.first()),
                    (LEFT_IF_OWN_HIGH, own.last()),
                    (LEFT_IF_LOW, lowest),
                    (LEFT_IF_HIGH, highest),
                ] {
                    if let Some(disc) = disc {
                        amounts.put(run.at(will - value(disc)), chance);
                    }
                }
            }
        }
        amounts.put(AMOUNT.at(count.into()), 1.0);
        for (at, chance) in (1..).zip([breaks, rival_breaks, loss]) {
            amounts.put(CHANCES.at(at), 2.0 * chance);
        }
        if let Some(next) = own.first() {
            amounts.put(LOWER_DISCS.at(self.rival_discs_below(next)), 1.0);
        }
    }

    fn rival_hands(&self) -> impl Iterator<Item = Set<Disc>> {
        self.rivals.iter().map(|rival| self.hands[rival.index()]).filter(|hand| !hand.is_empty())
    }

    #[inline(always)]
    fn rival_discs_below(&self, disc: Disc) -> i32 {
        let all = self.rival_hands().fold(Set::EMPTY, |all, hand| all | hand);
        (all & Set::first_n(disc.index())).len() as i32
    }
}

fn value(disc: Disc) -> i32 {
    disc.value().into()
}
