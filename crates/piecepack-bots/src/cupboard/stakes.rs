//! What the fight for the mousehole means to each seat.

use piecepack_core::{Finite, Seat, Set};
use under_the_cupboard::{Rules, View};

use super::network::chances;
use super::standing::{Moment, Standing};
use super::weights::Weights;

/// About the face value that a seat spends on winning a contest.
const USUAL_COST: f32 = 20.0;
/// Keeps the ratios below in hand once a game is as good as settled.
const LEAST_CHANCE: f32 = 0.003;

/// What is at stake, as one seat sees it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stakes {
    /// How much each seat wants to be the Guest, against keeping its honey: -1 to 1.
    pub(super) desires: [f32; Seat::COUNT],
    /// How much this seat would mind each rival's being the Guest, on the same scale.
    pub(super) fears: [f32; Seat::COUNT],
    /// About how much of this seat's chance of winning hangs on the contest.
    pub(super) importance: f32,
}

impl Stakes {
    pub(super) fn new(weights: &Weights, rules: &Rules, view: &View, seat: Seat) -> Self {
        let contenders = view.seats() - view.resting().into_iter().collect();
        let standing = Standing::new(rules, view, Moment::BeforeVisit);
        let judge = weights.judge(&standing);
        let ratings = judge.ratings(&standing);
        let mut if_guest = [[0.0; Seat::COUNT]; Seat::COUNT];
        for guest in contenders {
            let mut ratings = ratings;
            ratings[guest.index()] = judge.rating(&standing.with_guest(guest), guest);
            if_guest[guest.index()] = chances(&ratings[..standing.options.players]);
        }
        let per_point = weights.network((Moment::BeforeSets, standing.later)).per_point(&standing);
        let mut stakes = Self { desires: [0.0; _], fears: [0.0; _], importance: 0.0 };
        for one in contenders {
            let (at, others) = (one.index(), contenders - Set::of(one));
            let chance = |guest: Seat| if_guest[guest.index()][at];
            let otherwise = others.iter().map(chance).sum::<f32>() / others.len().max(1) as f32;
            let (gain, mean) = (chance(one) - otherwise, chance(one).midpoint(otherwise));
            let cost = USUAL_COST * standing.prices.honey * per_point * mean * (1.0 - mean);
            let importance = gain.abs() + cost.abs() + LEAST_CHANCE;
            stakes.desires[at] = gain / importance;
            if one == seat {
                stakes.importance = importance;
                others.iter().for_each(|rival| {
                    stakes.fears[rival.index()] =
                        ((chance(one) - chance(rival)) / importance).clamp(-2.0, 2.0)
                });
            }
        }
        stakes
    }
}
