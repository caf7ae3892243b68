//! Teaching the policies to pick and declare.
//!
//! At each decision of a contest every action is played out, with the same luck, until the will
//! breaks. The policy moves towards the actions that did better, with a bonus for staying mixed.

use piecepack_bots::Memory;
use piecepack_bots::fitting::{Contest, ContestInputs, Policy, Standing, UNITS, Weights};
use piecepack_core::{Actor, Finite, Game, Seat, Seed, Stream, Viewer};
use under_the_cupboard::{Action, Phase, Rules, State};

use crate::adam::Adam;
use crate::on_all_cores;

/// A step learns from this many groups of so many contests. The groups are shared among the cores.
const GROUPS: usize = 4;
const GROUP: usize = 8;
const STEP: f32 = 0.012;
/// What a mixed policy is worth, as a share of what is at stake, for each unit of entropy.
const MIXING: f32 = 0.012;

type Slopes = [Policy<ContestInputs>; 2];

/// Learns from these positions, each at the start of a contest. `pace` scales the steps.
pub(crate) fn learn(
    weights: &mut Weights,
    adam: &mut Adam,
    starts: &[(u64, &Rules, State)],
    pace: f32,
) {
    for batch in starts.chunks(GROUPS * GROUP) {
        let groups = on_all_cores(&batch.chunks(GROUP).collect::<Vec<_>>(), |starts| {
            let mut slopes = Slopes::default();
            starts.iter().for_each(|&(seed, rules, state)| {
                practise(weights, rules, state, seed, pace, &mut slopes)
            });
            slopes
        });
        let mut total = Slopes::default();
        for mut slopes in groups {
            for (sums, slopes) in
                parameters(total.each_mut()).into_iter().zip(parameters(slopes.each_mut()))
            {
                sums.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += *slope);
            }
        }
        let policies = [&mut weights.picking, &mut weights.declaring];
        adam.step(&mut parameters(policies), &parameters(total.each_mut()), STEP * pace);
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
    seed: u64,
    pace: f32,
    slopes: &mut Slopes,
) {
    let mut rng = Seed::new(seed).dice();
    while rules.view(&state, Viewer::Table).guest().is_none() {
        if let Some(Actor::Seat(seat)) = rules.to_act(&state) {
            let view = rules.view(&state, seat.into());
            let contest = Contest::new(weights, rules, &view, seat, &Memory::PERFECT, &mut rng);
            if contest.actions().count() > 1 {
                let luck = rng.below(u32::MAX).into();
                let worth = |action| {
                    chance_after(weights, rules, state, action, seat, luck) / contest.importance()
                };
                let worths: Vec<_> = contest.actions().map(worth).collect();
                let kind = usize::from(matches!(view.phase(), Phase::Declaring { .. }));
                add_slopes(
                    weights,
                    &contest,
                    &worths,
                    MIXING * (1.0 + 3.0 * pace * pace),
                    &mut slopes[kind],
                );
            }
        }
        let action = next_action(weights, rules, &state, &mut rng);
        rules.play_unchecked(&mut state, action);
    }
}

fn next_action(weights: &Weights, rules: &Rules, state: &State, rng: &mut Stream) -> Action {
    let action = match rules.to_act(state) {
        Some(Actor::Seat(seat)) => {
            let view = rules.view(state, seat.into());
            Contest::new(weights, rules, &view, seat, &Memory::PERFECT, rng).choose(weights, rng)
        }
        _ => rules.draw(state, |total| rng.below(total)),
    };
    action.expect("a contest goes on until there is a Guest")
}

fn chance_after(
    weights: &Weights,
    rules: &Rules,
    mut state: State,
    mut action: Action,
    seat: Seat,
    luck: u64,
) -> f32 {
    let (mut rng, before) = (Seed::new(luck).dice(), rules.view(&state, Viewer::Table));
    loop {
        rules.play_unchecked(&mut state, action);
        if let Some(standing) =
            Standing::reached(rules, &before, &rules.view(&state, Viewer::Table))
        {
            return weights.chances(&standing)[seat.index()];
        }
        action = next_action(weights, rules, &state, &mut rng);
    }
}

/// Adds the slopes of what the policy loses at one decision, given the worth of each action.
fn add_slopes(
    weights: &Weights,
    contest: &Contest<'_>,
    worths: &[f32],
    mixing: f32,
    slopes: &mut Policy<ContestInputs>,
) {
    let (policy, odds) = (contest.policy(weights), contest.odds(weights));
    let gains: Vec<_> =
        worths.iter().zip(odds).map(|(worth, odds)| worth - mixing * odds.max(1e-6).ln()).collect();
    let mean: f32 = gains.iter().zip(odds).map(|(gain, odds)| gain * odds).sum();
    let (mut common, mut of_common) = ([0.0; UNITS], [0.0; UNITS]);
    contest.describe(|input, amount| policy.add(&mut common, input, amount));
    for ((action, gain), odds) in contest.actions().zip(gains).zip(odds) {
        let (error, mut sums, mut back) = (odds * (mean - gain), common, [0.0; UNITS]);
        contest.describe_action(action, |input, amount| policy.add(&mut sums, input, amount));
        for unit in (0..UNITS).filter(|&unit| sums[unit] > 0.0) {
            slopes.output[unit] += error * sums[unit];
            back[unit] = error * policy.output[unit];
            of_common[unit] += back[unit];
        }
        contest.describe_action(action, |input, amount| {
            crate::add(&mut slopes.rows[input], amount, &back)
        });
    }
    contest.describe(|input, amount| crate::add(&mut slopes.rows[input], amount, &of_common));
}
