//! Picking honey and declaring shields.
//!
//! Each choice is tried against guesses at the other picks, through this set and the next. A seat
//! that can reach the will with its shields is taken to declare them all, and any other seat none.

use std::array::from_fn;

use piecepack_core::{Finite, Seat, Set, Stream};
use under_the_cupboard::{Action, Disc, Rules, Shield, UnplayedHoney};

use super::outlook::Outlook;
use super::ranking::Ranking;
use super::recall;
use crate::Memory;

const MOST_SHIELDS: usize = Rules::MOST_SHIELDS as usize;
const MOST_WILL: usize = Rules::MOST_WILL as usize;
/// More guesses than this at the next set add little to a choice of shields.
const MOST_GUESSES: usize = 16;
/// One more than the most that a seat's shields can add up to.
const SUMS: usize = Shield::ALL[Shield::COUNT - 1].value() as usize * MOST_SHIELDS + 1;

/// The habit that rivals are credited with: the disc that a seat of three wants at a will of 0, `AIM_STEP`, twice that, and so on.
const AIM: [f32; 10] = [0.0, 0.0, 4.0, 18.0, 18.0, 20.0, 12.0, 3.0, 4.0, 2.0];
const AIM_STEP: f32 = 6.0;
/// How far a pick strays from that aim, either way, as a share of it.
const STRAY: f32 = 0.95;
/// Up to this will the lowest disc and its shields settle a set, however many seats play.
const SHORT_WILL: f32 = 12.0;
/// How far to trust a guess at the next set, against an even share of the visit.
const FORESIGHT: f32 = 0.9;

/// How many sets a contest is taken to last beyond those that are looked into.
const DELAY: f32 = 1.5;

type Hands = [Set<Disc>; Seat::COUNT];
/// For each seat, how its pick strays: -1 to 1.
type Deviations = [f32; Seat::COUNT];

fn aim(will: usize, pickers: usize) -> f32 {
    let will = will as f32;
    let as_for_three = will.min(SHORT_WILL) + (will - SHORT_WILL).max(0.0) * 3.0 / pickers as f32;
    let place = as_for_three / AIM_STEP;
    let below = (place as usize).min(AIM.len() - 2);
    AIM[below] + (AIM[below + 1] - AIM[below]) * (place - below as f32).min(1.0)
}

/// How far a guessed pick strays from its aim: -1 to 1.
fn deviation(stream: &mut Stream) -> f32 {
    const STEPS: u32 = 1 << 10;
    (2 * stream.below(STEPS) + 1) as f32 / STEPS as f32 - 1.0
}

fn nearest(hand: Set<Disc>, aim: f32, deviation: f32) -> Option<Disc> {
    let wanted = (aim * (1.0 + STRAY * deviation)) as usize;
    let low = hand & Set::first_n(wanted);
    match (low.last(), (hand - low).first()) {
        (Some(under), Some(over)) if over.index() - wanted < wanted - under.index() => Some(over),
        (under, over) => under.or(over),
    }
}

/// What flipping shields may do. Flips are taken as independent, which is close for so few.
#[derive(Clone)]
struct Flips {
    /// By the number flipped, the chance of each sum.
    sums: [[f32; SUMS]; MOST_SHIELDS + 1],
    /// By the number flipped and the will, the chance of falling short, and the likely sum then.
    short: [[(f32, u8); SUMS]; MOST_SHIELDS + 1],
}

impl Flips {
    fn new(shields: [u8; 3]) -> Self {
        let total = f32::from(shields.iter().sum::<u8>().max(1));
        let each = shields.map(|count| f32::from(count) / total);
        let mut sums = [[0.0; SUMS]; MOST_SHIELDS + 1];
        let mut short = [[(0.0, 0); SUMS]; MOST_SHIELDS + 1];
        sums[0][0] = 1.0;
        for count in 1..=MOST_SHIELDS {
            for before in count - 1..=3 * (count - 1) {
                for (value, chance) in (1..).zip(each) {
                    sums[count][before + value] += sums[count - 1][before] * chance;
                }
            }
            let (mut chance, mut moment) = (0.0, 0.0);
            for sum in count..3 * count {
                chance += sums[count][sum];
                moment += sums[count][sum] * sum as f32;
                short[count][sum + 1] = (chance, (moment / chance.max(f32::EPSILON) + 0.5) as u8);
            }
        }
        Self { sums, short }
    }
}

/// The fight for the mousehole, as one seat sees it. Worths are in points of that seat's lead.
#[derive(Clone)]
pub(super) struct Contest<'a> {
    outlook: &'a Outlook<'a>,
    seat: Seat,
    /// The seats that take part.
    seats: Set<Seat>,
    will: usize,
    hands: Hands,
    flips: Flips,
    owners: [Seat; Disc::COUNT],
    /// What each disc is worth to its owner.
    losses: [f32; Disc::COUNT],
    /// The worth of each disc's leaving its hand.
    spending: [f32; Disc::COUNT],
    /// The worth of each seat's becoming the Guest.
    admitting: [f32; Seat::COUNT],
}

impl<'a> Contest<'a> {
    pub(super) fn new(
        outlook: &'a Outlook<'a>,
        seat: Seat,
        memory: &Memory,
        stream: &mut Stream,
    ) -> Self {
        let (view, prices, ahead) = (outlook.view, outlook.prices, outlook.ahead);
        let mut hands = recall::hands(view, seat, memory, stream);
        if let Some(resting) = view.resting() {
            hands[resting.index()] = Set::EMPTY;
        }
        let (mut owners, mut losses) = ([seat; Disc::COUNT], [0.0; Disc::COUNT]);
        for owner in view.seats() {
            let hand = hands[owner.index()];
            let whole = prices.hand(hand, ahead);
            for disc in hand {
                owners[disc.index()] = owner;
                losses[disc.index()] = whole - prices.hand(hand - Set::of(disc), ahead);
            }
        }
        Self {
            outlook,
            seat,
            seats: view.seats() - view.resting().into_iter().collect(),
            will: view.will().into(),
            hands,
            flips: Flips::new(recall::shields(view, memory)),
            owners,
            losses,
            spending: [0.0; Disc::COUNT],
            admitting: [0.0; Seat::COUNT],
        }
        .seen_by(seat)
    }

    /// The same beliefs, with the interests of `seat`.
    fn seen_by(self, seat: Seat) -> Self {
        let mut stakes = self.outlook.threats(seat).map(|threat| -threat);
        stakes[seat.index()] = 1.0;
        let (visit, dividing) = (self.outlook.visit(), self.outlook.dividing());
        Self {
            seat,
            spending: from_fn(|disc| -self.losses[disc] * stakes[self.owners[disc].index()]),
            admitting: from_fn(|guest| stakes[guest] * (visit + dividing[guest])),
            ..self
        }
    }

    /// The best disc against `guesses` sets of the rivals' picks. In the first `shrewd` pairs of
    /// them the rivals have thought in the same way, and in the rest they pick by habit. The guesses
    /// are few and drawn afresh, so a close choice goes either way.
    pub(super) fn pick(&self, guesses: u32, shrewd: u32, stream: &mut Stream) -> Option<Disc> {
        let hand = self.hands[self.seat.index()];
        if hand.len() <= 1 {
            return hand.first();
        }
        let mut worths = [0.0; Disc::COUNT];
        let (mut deviations, mut others) = ([[0.0; Seat::COUNT]; 2], Set::EMPTY);
        for guess in 0..guesses {
            // Every other guess mirrors the last, which evens out the luck of so few.
            let is_fresh = guess % 2 == 0;
            deviations = deviations
                .map(|last| if is_fresh { self.deviations(stream) } else { last.map(|w| -w) });
            if guess >= 2 * shrewd {
                others = self.habits(Set::EMPTY, self.will, &deviations[0]) - hand;
            } else if is_fresh {
                let rivals = (self.seats - Set::of(self.seat)).iter();
                others = rivals
                    .filter_map(|rival| self.clone().seen_by(rival).pick(2, 0, stream))
                    .collect();
            }
            for disc in hand {
                let shown = others | Set::of(disc);
                worths[disc.index()] += self.set(shown, self.will, self.most_shields(), |will| {
                    self.next_set(shown, will, &deviations[1])
                });
            }
        }
        let most = hand.iter().map(|disc| worths[disc.index()]).fold(f32::MIN, f32::max);
        (hand & Set::matching(|disc: Disc| worths[disc.index()] == most))
            .draw(|ties| stream.below(ties))
    }

    pub(super) fn declare(
        &self,
        most: u8,
        unspent: Set<Disc>,
        guesses: u32,
        stream: &mut Stream,
        ranking: &mut impl Ranking,
    ) {
        // The worth of the next set, for each will that it may start with.
        let mut known = [None; MOST_WILL + 1];
        let mut deviations = [[0.0; Seat::COUNT]; MOST_GUESSES];
        let deviations = &mut deviations[..(guesses as usize).clamp(1, MOST_GUESSES)];
        deviations.fill_with(|| self.deviations(stream));
        let mut next = |will: usize| {
            *known[will].get_or_insert_with(|| {
                let worths =
                    deviations.iter().map(|deviations| self.next_set(unspent, will, deviations));
                worths.sum::<f32>() / deviations.len() as f32
            })
        };
        let breaking = self.admit(self.seat, unspent);
        for declared in 0..=most {
            let count = usize::from(declared);
            let worths = (count..=3 * count).map(|sum| {
                let worth = match self.will.saturating_sub(sum) {
                    0 => breaking,
                    will => self.set(unspent, will, count.saturating_sub(1), &mut next),
                };
                self.flips.sums[count][sum] * worth
            });
            ranking.offer(Action::Shields(declared), worths.sum());
        }
    }

    fn most_shields(&self) -> usize {
        self.outlook.options.most_shields.into()
    }

    fn deviations(&self, stream: &mut Stream) -> Deviations {
        Seat::ALL.map(|seat| if self.seats.contains(seat) { deviation(stream) } else { 0.0 })
    }

    /// Every seat's pick by habit, once the discs in `gone` are spent.
    fn habits(&self, gone: Set<Disc>, will: usize, deviations: &Deviations) -> Set<Disc> {
        let hands = self.hands.map(|hand| hand - gone);
        let aim = aim(will, hands.iter().filter(|hand| !hand.is_empty()).count().max(1));
        let pick = |seat: Seat| nearest(hands[seat.index()], aim, deviations[seat.index()]);
        self.seats.iter().filter_map(pick).collect()
    }

    /// The worth of spending `unspent`, where `then` gives the worth of any will that outlasts it.
    fn set(
        &self,
        mut unspent: Set<Disc>,
        mut will: usize,
        mut most: usize,
        then: impl FnOnce(usize) -> f32,
    ) -> f32 {
        let (mut worth, mut unbroken) = (0.0, 1.0);
        for disc in unspent {
            unspent.remove(disc);
            let owner = self.owners[disc.index()];
            worth += unbroken * self.spending[disc.index()];
            will = will.saturating_sub(disc.value().into());
            if will > 3 * most {
                most = 0;
                continue;
            }
            let (short, sum) = self.flips.short[most][will];

            worth += unbroken * (1.0 - short) * self.admit(owner, unspent);
            if short == 0.0 {
                return worth;
            }
            (unbroken, will, most) = (unbroken * short, will - usize::from(sum), most - 1);
        }
        worth + unbroken * then(will)
    }

    fn admit(&self, guest: Seat, unplayed: Set<Disc>) -> f32 {
        let is_lost = self.outlook.options.unplayed_honey == UnplayedHoney::Discarded;
        let lost = if is_lost { unplayed } else { Set::EMPTY };
        let spending = lost.iter().map(|disc| self.spending[disc.index()]);
        self.admitting[guest.index()] + spending.sum::<f32>()
    }

    fn next_set(&self, gone: Set<Disc>, will: usize, deviations: &Deviations) -> f32 {
        let shown = self.habits(gone, will, deviations);
        let guess = self.set(shown, will, self.most_shields(), |_| self.toss_up(gone | shown));
        FORESIGHT * guess + (1.0 - FORESIGHT) * self.toss_up(gone)
    }

    /// The worth of a contest that any seat with honey may win, or any seat at all if none has.
    fn toss_up(&self, gone: Set<Disc>) -> f32 {
        let (mut prizes, mut costs, mut pickers) = (0.0, 0.0, 0.0);
        for seat in self.seats {
            if let Some(cheapest) = (self.hands[seat.index()] - gone).first() {
                prizes += self.admitting[seat.index()];
                costs += self.spending[cheapest.index()];
                pickers += 1.0;
            }
        }
        prizes / f32::max(pickers, 1.0) + DELAY * costs
    }
}
