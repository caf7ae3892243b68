//! Scoring, and who wins.

use piecepack_core::{Finite, Outcome, Seat, Set};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::{Colour, Combo, Disc, Haul, Item, Points};

/// A seat's points, by where they come from. It serializes as these fields and `total`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(into = "ScoreData", try_from = "ScoreData")]
#[non_exhaustive]
pub struct Score {
    /// For cubes of other colours.
    pub nectar: i32,
    /// For cubes of the seat's own colour.
    pub own_nectar: i32,
    /// For elephants.
    pub elephants: i32,
    /// For honey in hand.
    pub honey: i32,
    /// For magic items.
    pub items: i32,
    /// The bonuses of combos.
    pub combos: i32,
    /// For visits watched as a Hopeful, by a house rule.
    pub hopeful: i32,
    /// For cash, by a house rule.
    pub cash: i32,
}

impl Score {
    /// The score of `seat`, whose items earn `bonus`.
    #[inline(always)]
    pub(crate) fn new(points: Points, seat: Seat, board: &Board, bonus: u16) -> Self {
        let holdings = board.of(seat);
        Self {
            honey: i32::from(Disc::total(holdings.hand)) * i32::from(points.honey),
            items: holdings.items.len() as i32 * i32::from(points.item),
            combos: bonus.into(),
            hopeful: i32::from(board.hopeful_visits[seat.index()]) * i32::from(points.hopeful),
            cash: i32::from(holdings.cash / Points::CASH_UNIT) * i32::from(points.cash),
            ..Self::of_haul(points, seat, holdings.winnings)
        }
    }

    #[inline]
    pub(crate) fn of_haul(points: Points, seat: Seat, haul: Haul) -> Self {
        let own = Colour::of(seat).map_or(0, |colour| i32::from(haul.nectar.count(colour)));
        let each = i32::from(points.nectar);
        Self {
            nectar: (haul.nectar.total() as i32 - own) * each,
            own_nectar: own * each * i32::from(points.own_nectar_factor),
            elephants: i32::from(haul.elephants) * i32::from(points.elephant),
            ..Self::default()
        }
    }

    /// The score.
    #[inline]
    pub fn total(&self) -> i32 {
        self.parts().iter().sum()
    }

    #[inline]
    fn parts(&self) -> [i32; 8] {
        let Self { nectar, own_nectar, elephants, honey, items, combos, hopeful, cash } = *self;
        [nectar, own_nectar, elephants, honey, items, combos, hopeful, cash]
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Score")]
struct ScoreData {
    nectar: i32,
    own_nectar: i32,
    elephants: i32,
    honey: i32,
    items: i32,
    combos: i32,
    #[serde(default)]
    hopeful: i32,
    #[serde(default)]
    cash: i32,
    total: i32,
}

impl From<Score> for ScoreData {
    fn from(score: Score) -> Self {
        let [nectar, own_nectar, elephants, honey, items, combos, hopeful, cash] = score.parts();
        Self {
            nectar,
            own_nectar,
            elephants,
            honey,
            items,
            combos,
            hopeful,
            cash,
            total: score.total(),
        }
    }
}

impl TryFrom<ScoreData> for Score {
    type Error = &'static str;

    fn try_from(data: ScoreData) -> Result<Self, Self::Error> {
        let ScoreData { nectar, own_nectar, elephants, honey, items, combos, hopeful, cash, total } =
            data;
        let score = Self { nectar, own_nectar, elephants, honey, items, combos, hopeful, cash };
        let sum = score.parts().into_iter().try_fold(0, i32::checked_add);
        (sum == Some(total)).then_some(score).ok_or("a score's `total` is the sum of its parts")
    }
}

/// What the combos add up to for each set of items. The most is 32 combos of 1,000.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bonuses([u16; 1 << Item::COUNT]);

impl Bonuses {
    pub(crate) fn new(combos: &[Combo]) -> Self {
        Self(std::array::from_fn(|bits| {
            let met = combos.iter().filter(|combo| combo.is_met_by(Set::from_bits(bits as u64)));
            met.map(|combo| combo.bonus).sum()
        }))
    }

    #[inline]
    pub(crate) fn of(&self, items: Set<Item>) -> u16 {
        self.0[items.bits() as usize]
    }

    /// Each seat's bonus.
    #[inline]
    pub(crate) fn earned(&self, board: &Board) -> [u16; Seat::COUNT] {
        std::array::from_fn(|seat| self.of(board.holdings[seat].items))
    }
}

impl Board {
    /// Each seat's score so far.
    #[inline]
    pub(crate) fn totals(&self, points: Points, bonuses: [u16; Seat::COUNT]) -> [i32; Seat::COUNT] {
        Seat::ALL.map(|seat| Score::new(points, seat, self, bonuses[seat.index()]).total())
    }

    /// The highest score wins, and then the most cash; seats still level share the win.
    pub(crate) fn outcome(&self, points: Points, bonuses: [u16; Seat::COUNT]) -> Outcome {
        let scores = self.totals(points, bonuses);
        let winners = self.seats().iter().filter(|&seat| self.rank(seat, &scores) == 1).collect();
        Outcome::new(winners, scores.into_iter().take(self.players.into()))
    }

    /// A seat's place from 1, by score and then by cash.
    #[inline]
    pub(crate) fn rank(&self, seat: Seat, scores: &[i32; Seat::COUNT]) -> usize {
        let standing = |seat: Seat| (scores[seat.index()], self.of(seat).cash);
        1 + self.seats().iter().filter(|&other| standing(other) > standing(seat)).count()
    }
}
