//! Teaching the policies to pick and declare.
//!
//! At each decision of a contest the actions are played out, with the same luck, until the will
//! breaks. The policy moves towards the actions that did better, with a bonus for staying mixed.

use piecepack_bots::Memory;
use piecepack_bots::cupboard_fitting::{
    Amounts, Contest, ContestInputs, Policy, Stakes, Standing, UNITS, Weights,
};
use piecepack_core::{Actor, Finite, Game, Seat, Seed, Stream, Viewer};
use under_the_cupboard::{Action, Phase, Rules, State};

use super::adam::Adam;
use super::add;
use super::self_play::Played;

/// How many contests a step learns from.
const BATCH: usize = 32;
const STEP: f32 = 0.02;
/// What a mixed policy is worth, as a share of what is at stake, for each unit of entropy.
const MIXING: f32 = 0.011;
/// An action with lower odds than these is played out only now and then, to save time.
const RARE: f32 = 0.1;
/// The share of a contest's choices that are made at random, so that the policies meet odd positions.
const WILD: f64 = 0.1;

type Slopes = [Policy<ContestInputs>; 2];

/// Learns from the contests of these games. `pace` scales the steps.
pub(crate) fn learn(
    weights: &mut Weights,
    adam: &mut Adam,
    games: &[Played],
    pace: f32,
    rng: &mut Stream,
) {
    let starts = games.iter().flat_map(|game| game.contests.iter().map(|&at| (&game.rules, at)));
    let mixing = MIXING * (1.0 + 3.0 * pace * pace);
    for batch in starts.collect::<Vec<_>>().chunks(BATCH) {
        let mut slopes = Slopes::default();
        for &(rules, state) in batch {
            practise(weights, rules, state, mixing, rng, &mut slopes);
        }
        let policies = [&mut weights.picking, &mut weights.declaring];
        adam.step(&mut parameters(policies), &parameters(slopes.each_mut()), STEP * pace);
    }
}

/// Every weight of the two policies.
pub(crate) fn parameters(policies: [&mut Policy<ContestInputs>; 2]) -> [&mut [f32]; 4] {
    let [picking, declaring] = policies;
    [
        picking.rows.as_flattened_mut(),
        &mut picking.output,
        declaring.rows.as_flattened_mut(),
        &mut declaring.output,
    ]
}

/// Plays one contest, and adds what each of its decisions teaches.
fn practise(
    weights: &Weights,
    rules: &Rules,
    mut state: State,
    mixing: f32,
    rng: &mut Stream,
    slopes: &mut Slopes,
) {
    while rules.view(&state, Viewer::Table).guest().is_none() {
        let Some(Actor::Seat(seat)) = rules.to_act(&state) else {
            let flip = rules.draw(&state, |total| rng.below(total)).expect("a shield is left");
            rules.play_unchecked(&mut state, flip);
            continue;
        };
        let view = rules.view(&state, seat.into());
        let future = Future::new(weights, rules, state, rng);
        let stakes = future.stakes[seat.index()];
        let contest = Contest::new(rules, &view, seat, stakes, &Memory::PERFECT, rng);
        let (actions, mut tried) = (contest.actions().collect::<Vec<_>>(), Vec::new());
        for (&action, odds) in actions.iter().zip(contest.odds(weights)) {
            if actions.len() > 1 && (odds >= RARE || rng.happens((odds / RARE).into())) {
                let worth = future.chance_after(action, seat) / stakes.importance;
                tried.push((action, odds.max(RARE), worth - mixing * odds.ln()));
            }
        }
        let kind = usize::from(matches!(view.phase(), Phase::Declaring { .. }));
        add_slopes(contest.policy(weights), &contest, &tried, &mut slopes[kind]);
        let action = match rng.happens(WILD) {
            true => actions[rng.below(actions.len() as u32) as usize],
            false => contest.choose(weights, rng).expect("the seat has a choice"),
        };
        rules.play_unchecked(&mut state, action);
    }
}

/// One way for the rest of a contest to go, whatever is chosen now.
struct Future<'a> {
    weights: &'a Weights,
    rules: &'a Rules,
    state: State,
    /// They change little in a contest, so those of this moment serve throughout.
    stakes: [Stakes; Seat::COUNT],
    /// The luck of the flips is kept apart from that of the choices, so that both stay in step.
    luck: [Stream; 2],
}

impl<'a> Future<'a> {
    fn new(weights: &'a Weights, rules: &'a Rules, state: State, rng: &mut Stream) -> Self {
        let stakes = Stakes::of_all(weights, rules, &rules.view(&state, Viewer::Table));
        let luck = [(); 2].map(|()| Seed::new(rng.below(u32::MAX).into()).dice());
        Self { weights, rules, state, stakes, luck }
    }

    fn chance_after(&self, mut action: Action, seat: Seat) -> f32 {
        let Self { weights, rules, mut state, .. } = *self;
        let ([mut flips, mut choices], before) =
            (self.luck.clone(), rules.view(&state, seat.into()));
        loop {
            rules.play_unchecked(&mut state, action);
            let next = rules.to_act(&state).and_then(Actor::seat);
            let view = rules.view(&state, next.unwrap_or(seat).into());
            if let Some(standing) = Standing::reached(rules, &before, &view) {
                return weights.chances(&standing)[seat.index()];
            }
            let chosen = match next {
                Some(next) => {
                    let stakes = self.stakes[next.index()];
                    Contest::new(rules, &view, next, stakes, &Memory::PERFECT, &mut choices)
                        .choose(weights, &mut choices)
                }
                None => rules.draw(&state, |total| flips.below(total)),
            };
            action = chosen.expect("a contest goes on until there is a Guest");
        }
    }
}

/// Adds the slopes of what a policy loses at one decision. Each action that was tried comes with
/// how much it counts, and what it gained.
fn add_slopes(
    policy: &Policy<ContestInputs>,
    contest: &Contest<'_>,
    tried: &[(Action, f32, f32)],
    slopes: &mut Policy<ContestInputs>,
) {
    if tried.len() < 2 {
        return;
    }
    let total: f32 = tried.iter().map(|&(_, weight, _)| weight).sum();
    let mean = tried.iter().map(|&(_, weight, gain)| weight * gain).sum::<f32>() / total;
    let (mut shared, mut own) = (Amounts::default(), Amounts::default());
    contest.describe(&mut shared);
    let (common, mut of_common) = (policy.add(&[0.0; UNITS], &shared), [0.0; UNITS]);
    for &(action, weight, gain) in tried {
        contest.describe_action(action, &mut own);
        let (error, sums, mut back) =
            (weight * (mean - gain), policy.add(&common, &own), [0.0; UNITS]);
        for unit in (0..UNITS).filter(|&unit| sums[unit] > 0.0) {
            slopes.output[unit] += error * sums[unit];
            back[unit] = error * policy.output[unit];
            of_common[unit] += back[unit];
        }
        own.iter().for_each(|(input, amount)| add(&mut slopes.rows[input], amount, &back));
    }
    shared.iter().for_each(|(input, amount)| add(&mut slopes.rows[input], amount, &of_common));
}
