//! The numbers that no rule fixes. The example `fit` writes them to `weights.json`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::network::Network;

/// All that is fitted.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// For the rule of thumb.
    pub play: PlayWeights,
    /// For guessing a rival's order.
    pub reading: ReadingWeights,
    /// For the chances of winning.
    pub chances: Network,
}

/// The weights of the rule of thumb. All are above 0.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PlayWeights {
    /// The turns that a look costs: a `monitor` gives two and a half, and the last wastes some.
    pub look_turns: f32,
    /// How much a look prefers a dish that is likelier than the others of its suit.
    pub look_at_likely: f32,
    /// How much it prefers a suit with many leads. Those with few can be settled by picking.
    pub look_at_broad: f32,
    /// How much it prefers a near dish, which could be taken soonest.
    pub look_at_near: f32,
    /// The turns that a `monitor` saves when there is no end of dishes to find.
    pub monitor_worth: f32,
    /// With this many looks to go it saves half of that, as most of its looks would be spare.
    pub monitor_half: f32,
    /// What a `run` is charged, in turns. A `move` is charged 1.
    pub run_turns: f32,
    /// What a repair is charged.
    pub repair_turns: f32,
    /// The same where it rules out a repair on the next turn.
    pub repair_turns_without_repeats: f32,
    /// How much of a later leg's advantage is left by the time it is walked, as the belt gets
    /// changed, with 2, 3 and 4 dishes to go.
    pub foresight: [f32; 3],
    /// What it is worth to have a second way to go on, as good as the first.
    pub choice_worth: f32,
    /// How many turns worse the second way may be, and still be worth something.
    pub choice_span: f32,
    /// What it is worth to end a turn on the tile of a dish, where no repair can part the two.
    pub same_tile: f32,
    /// The same for the last dish.
    pub same_tile_as_last_dish: f32,
    /// The same for a rival's waiter, when it is pushed.
    pub rival_on_same_tile: f32,
    /// What it is worth to put a rival's dish a turn further away, by the dishes on its tray. With
    /// others to fetch, it can take those first.
    pub hindrance_by_rivals_tray: [f32; 4],
    /// What that is multiplied by, by the dishes on the seat's own tray.
    pub hindrance_by_own_tray: [f32; 5],
    /// And with 3 players, since a bystander gains as much and pays nothing.
    pub hindrance_with_three: f32,
    /// And with 4.
    pub hindrance_with_four: f32,
    /// And in `easy`, where a rival has only one dish to go for, by the dishes on its tray.
    pub hindrance_in_easy: [f32; 4],
    /// And in `hard`.
    pub hindrance_in_hard: f32,
    /// And where a delivery is sure.
    pub hindrance_with_sure_delivery: f32,
    /// And where no seat may repair twice running.
    pub hindrance_without_repeats: f32,
    /// And there again, if the rival has just repaired.
    pub hindrance_if_rival_cannot_repair: f32,
    /// How much likelier a rival is to want a dish that it has seen: it stops looking once it finds.
    pub seen_odds: f32,
    /// How much likelier it is to want a dish that its waiter stands beside.
    pub near_odds: f32,
    /// The same for its last dish.
    pub near_odds_of_last_dish: f32,
    /// By this round a rival has had time to find most of its order. Before, its looks say less.
    pub hunt_rounds: f32,
}

/// What a rival's play tells of its order. All are above 0.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ReadingWeights {
    /// The odds that it wants a dish that it has seen and passed over. People err and bluff, so no
    /// dish is ever ruled out.
    pub passed_odds: f32,
    /// The same when the look that passed it over may have been a spare one, after the hunt.
    pub maybe_passed_odds: f32,
    /// How much each turn without a `monitor` tells against unseen dishes, for each look they need.
    pub unhunted: f32,
    /// How much its own step tells for a dish, for each turn that it brings it nearer.
    pub approach: f32,
    /// How much it tells against a dish, for each turn that it takes it further.
    pub retreat: f32,
    /// `approach`, for its last dish.
    pub approach_to_last_dish: f32,
    /// `retreat`, for its last dish.
    pub retreat_from_last_dish: f32,
}

impl Weights {
    /// Those that the example `fit` wrote.
    pub fn fitted() -> Self {
        static FITTED: LazyLock<Weights> = LazyLock::new(|| {
            serde_json::from_str(include_str!("weights.json"))
                .expect("every test of a bot reads it")
        });
        *FITTED
    }
}
