//! What the fight for the mousehole means to each seat.

use piecepack_core::{Finite, Seat, Set};
use under_the_cupboard::{Rules, View};

use super::network::chances;
use super::recent::Recent;
use super::standing::{Moment, Standing};
use super::weights::Weights;

/// About the face value that a seat spends on winning a contest.
const USUAL_COST: f32 = 20.0;
/// Keeps the ratios below in hand once a game is as good as settled.
const LEAST_CHANCE: f32 = 0.003;

/// How the seats stand, and which of them could be the Guest.
type Question = (Standing, Set<Seat>);

/// What is at stake, as one seat sees it.
#[derive(Debug, Clone, Copy)]
pub struct Stakes {
    /// How much each seat wants to be the Guest, against keeping its honey: -1 to 1.
    pub(super) gains_as_guest: [f32; Seat::COUNT],
    /// How much this seat would mind each rival's being the Guest, on the same scale.
    pub(super) threats: [f32; Seat::COUNT],
    /// About how much of this seat's chance of winning hangs on the contest.
    pub importance: f32,
}

impl Stakes {
    /// What is at stake for each seat.
    pub fn of_all(weights: &Weights, rules: &Rules, view: &View) -> [Self; Seat::COUNT] {
        Self::among(weights, &Self::question(rules, view))
    }

    /// What is at stake for `seat`.
    pub(super) fn of(weights: &'static Weights, rules: &Rules, view: &View, seat: Seat) -> Self {
        // Every pick of a set has the same stakes.
        thread_local!(static RECENT: Recent<Weights, Question, [Stakes; Seat::COUNT], 1> = const { Recent::new() });
        let question = Self::question(rules, view);
        RECENT.with(|recent| recent.answer(weights, &question, || Self::among(weights, &question)))
            [seat.index()]
    }

    fn question(rules: &Rules, view: &View) -> Question {
        let contenders = view.seats() - view.resting().into_iter().collect();
        (Standing::new(rules, view, Moment::BeforeVisit), contenders)
    }

    fn among(weights: &Weights, &(standing, contenders): &Question) -> [Self; Seat::COUNT] {
        let judge = weights.judge(&standing);
        let ratings = judge.ratings(&standing);
        let mut if_guest = [[0.0; Seat::COUNT]; Seat::COUNT];
        for guest in contenders {
            let mut ratings = ratings;
            ratings[guest.index()] = judge.rating(&standing.with_guest(guest), guest);
            if_guest[guest.index()] = chances(&ratings[..standing.terms.players]);
        }
        let per_point = weights.network((Moment::BeforeSets, standing.later)).per_point(&standing);
        let mut gains_as_guest = [0.0; Seat::COUNT];
        let mut all =
            [Self { gains_as_guest, threats: [0.0; _], importance: LEAST_CHANCE }; Seat::COUNT];
        for one in contenders {
            let (at, others) = (one.index(), contenders - Set::of(one));
            let chance = |guest: Seat| if_guest[guest.index()][at];
            let otherwise = others.iter().map(chance).sum::<f32>() / others.len().max(1) as f32;
            let (gain, mean) = (chance(one) - otherwise, chance(one).midpoint(otherwise));
            let cost = USUAL_COST * standing.prices.honey * per_point * mean * (1.0 - mean);
            let importance = gain.abs() + cost.abs() + LEAST_CHANCE;
            (gains_as_guest[at], all[at].importance) = (gain / importance, importance);
            for rival in others {
                let loss = (chance(one) - chance(rival)) / importance;
                all[at].threats[rival.index()] = loss.clamp(-2.0, 2.0);
            }
        }
        all.map(|stakes| Self { gains_as_guest, ..stakes })
    }
}
