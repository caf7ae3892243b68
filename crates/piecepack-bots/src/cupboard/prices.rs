//! What the options make things worth, in points.

use piecepack_core::{Finite, Seat};
use under_the_cupboard::{Colour, Options, Points};

/// The cubes that a visit brings on average, expulsions counted.
const CUBES_A_VISIT: f32 = 6.0;
/// The share of the elephants on the grid that a visit brings.
const ELEPHANTS_CAUGHT: f32 = 0.35;
/// What a whole purse is worth in points, for breaking a tie.
const TIE_BREAK: f32 = 0.5;

/// The worth in points of what the options put on the table.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Prices {
    /// A cube of unknown colour.
    pub(super) cube: f32,
    pub(super) elephant: f32,
    /// One unit of face value.
    pub(super) honey: f32,
    /// One unit of cash.
    pub(super) coin: f32,
    /// The scale of a round's luck, about one visit under the standard points. It is never 0.
    pub(super) stakes: f32,
}

impl Prices {
    pub(super) fn new(options: &Options) -> Self {
        let points = options.points;
        let colours = Colour::COUNT as f32;
        let own = f32::from(points.own_nectar_factor);
        let mut prices = Self {
            cube: f32::from(points.nectar) * (colours - 1.0 + own) / colours,
            elephant: points.elephant.into(),
            honey: points.honey.into(),
            coin: f32::from(points.cash) / f32::from(Points::CASH_UNIT)
                + TIE_BREAK / f32::from(options.cash + options.income + 1),
            stakes: 0.0,
        };
        let visit = prices.visit(options.elephants).max(points.hopeful.into());
        let others = prices.honey * f32::from(options.will_power) / 4.0 + f32::from(points.item);
        prices.stakes = (2.0 * (visit + others) / 3.0).max(1.0);
        prices
    }

    /// An average visit to a grid with so many elephants.
    pub(super) fn visit(&self, elephants: u8) -> f32 {
        CUBES_A_VISIT * self.cube + ELEPHANTS_CAUGHT * f32::from(elephants) * self.elephant
    }
}

/// The points of one cube to `seat`.
pub(super) fn cube_points(options: &Options, seat: Seat, colour: Colour) -> f32 {
    let is_own = Colour::of(seat) == Some(colour);
    f32::from(options.points.nectar * if is_own { options.points.own_nectar_factor } else { 1 })
}
