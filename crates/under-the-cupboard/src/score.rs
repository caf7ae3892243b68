//! Scoring, and who wins.

use piecepack_core::{Finite, Outcome, Seat, Set};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Board;
use crate::{Colour, Combo, Disc, Haul, Holdings, Item, Points};

/// A seat's points, by where they come from. It serializes as these fields and `total`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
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
}

impl Score {
    /// The score of `seat`, whose items earn `bonus`.
    #[inline]
    pub(crate) fn new(points: Points, seat: Seat, holdings: &Holdings, bonus: u16) -> Self {
        Self {
            honey: i32::from(Disc::total(holdings.hand)) * i32::from(points.honey),
            items: holdings.items.len() as i32 * i32::from(points.item),
            combos: bonus.into(),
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
        self.nectar + self.own_nectar + self.elephants + self.honey + self.items + self.combos
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Score", 7)?;
        fields.serialize_field("nectar", &self.nectar)?;
        fields.serialize_field("own_nectar", &self.own_nectar)?;
        fields.serialize_field("elephants", &self.elephants)?;
        fields.serialize_field("honey", &self.honey)?;
        fields.serialize_field("items", &self.items)?;
        fields.serialize_field("combos", &self.combos)?;
        fields.serialize_field("total", &self.total())?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Data {
            nectar: i32,
            own_nectar: i32,
            elephants: i32,
            honey: i32,
            items: i32,
            combos: i32,
            total: i32,
        }
        let Data { nectar, own_nectar, elephants, honey, items, combos, total } =
            Data::deserialize(deserializer)?;
        let parts = [nectar, own_nectar, elephants, honey, items, combos];
        if parts.into_iter().try_fold(0, i32::checked_add) != Some(total) {
            return Err(serde::de::Error::custom("a score's `total` is the sum of its parts"));
        }
        Ok(Self { nectar, own_nectar, elephants, honey, items, combos })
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

    /// Each seat's bonus.
    #[inline]
    pub(crate) fn earned(&self, board: &Board) -> [u16; Seat::COUNT] {
        board.holdings.map(|seat| self.0[seat.items.bits() as usize])
    }
}

impl Board {
    /// The highest score wins, and then the most cash; seats still level share the win.
    pub(crate) fn outcome(&self, points: Points, bonuses: [u16; Seat::COUNT]) -> Outcome {
        let scores = Seat::ALL
            .map(|seat| Score::new(points, seat, self.of(seat), bonuses[seat.index()]).total());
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
