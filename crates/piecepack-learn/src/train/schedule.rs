//! How the training changes as it goes. It is the same for every game, given its length and whether it has secrets.

/// The settings of one round.
#[derive(Debug, Clone, Copy)]
pub(super) struct Schedule {
    /// The size of a step.
    pub(super) rate: f32,
    /// The pull of the policy towards playing every verb alike.
    pub(super) variety: f32,
    /// Its pull towards its own earlier average. Without that, bluffs go round in circles.
    pub(super) magnet: f32,
    /// The share of choices that are made at random, so that it learns to answer bad play too.
    pub(super) trembles: f32,
    /// The share of them by which unlikely actions learn faster, so that a lost bluff can come back.
    pub(super) revival: f32,
    /// A choice that follows a rival's tremble counts for less, but at least for this much. With secrets,
    /// trembles would teach it to misread its rivals.
    pub(super) least_reach: f32,
    /// The values are those of the policy to this power, and so of better play than it practises.
    pub(super) sharpness: f32,
    /// How far a choice is judged by what came of it, and not by the value of the seat's next choice.
    pub(super) lambda: f32,
    /// What a usual lead in score is worth beside a win.
    pub(super) score: f32,
    /// How far the magnet moves towards the network.
    pub(super) following: f32,
    /// Whether the network counts towards the average that is the result.
    pub(super) is_late: bool,
}

impl Schedule {
    /// `progress` runs from 0 to 1. A seat makes so many `choices` in a game.
    pub(super) fn at(progress: f32, round: u64, choices: f32, has_secrets: bool) -> Self {
        let left = 1.0 - progress.clamp(0.0, 1.0);
        // A game's pulls add up to the same, however many choices it has.
        let each = 3.0 / choices.max(3.0);
        let common = Self {
            // The first rounds find the inputs.
            rate: 0.002 * (round as f32 / 4.0).min(1.0) * (0.02 + left * left.sqrt()),
            // With no bluffs there are no circles. A search then needs a wide policy, and sound values
            // off the beaten track.
            variety: each * (0.35 + 0.6 * left),
            magnet: 0.0,
            trembles: each * (0.2 + 0.12 * left),
            revival: 0.0,
            least_reach: 1.0,
            sharpness: 4.0,
            lambda: 0.55 + 0.35 * each,
            // A trace of the score stays, for a game in which all win alike.
            score: (left - 0.5).max(0.002),
            following: 1.0 / (10.0 + 0.04 * each * round as f32),
            is_late: left < 0.35,
        };
        if !has_secrets {
            return common;
        }
        // In a long training the noise dies down, and the policy can afford to be more exact.
        let calm = (2000.0 / round.max(1) as f32).sqrt().min(1.0);
        Self {
            variety: each * calm * (0.012 + 0.06 * left),
            magnet: each * 0.8,
            trembles: each * (0.1 + 0.1 * left),
            revival: 1.0,
            least_reach: 0.02,
            sharpness: 1.0,
            lambda: 0.65 + 0.35 * each,
            ..common
        }
    }
}
