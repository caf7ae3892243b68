//! Which way each row should move, by proximal policy optimisation (PPO).
//!
//! A lesson pushes each row that it used along one of a few vectors. The pushes are filed by blocks of
//! rows, so that each block can add up its own in the lessons' order, on whichever thread.

use super::schedule::Schedule;
use super::self_play::Lesson;
use crate::math::{add, dot, exp, widest};
use crate::network::{
    BIAS, NARROW, Network, RATING, Row, SUMMARY, Thought, VALUE, VALUES, WIDE, active,
};

pub(super) const BLOCK: usize = 32;
/// A choice whose chance has changed by more than this share since it was played is pushed no further.
const CLIP: f32 = 0.2;
/// How much an error in a value counts beside the policy.
const VALUE_WEIGHT: f32 = 4.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Push {
    /// Within its block.
    pub(super) row: u32,
    pub(super) vector: u32,
    pub(super) amount: f32,
}

#[derive(Debug, Default)]
pub(super) struct Pushes<const N: usize> {
    pub(super) vectors: Vec<Row<N>>,
    pub(super) blocks: Vec<Vec<Push>>,
}

impl<const N: usize> Pushes<N> {
    fn clear(&mut self, rows: usize) {
        self.vectors.clear();
        self.blocks.resize_with(rows.div_ceil(BLOCK), Vec::new);
        self.blocks.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    fn vector(&mut self, vector: [f32; N]) -> u32 {
        self.vectors.push(Row(vector));
        self.vectors.len() as u32 - 1
    }

    #[inline(always)]
    fn push(&mut self, row: usize, vector: u32, amount: f32) {
        self.blocks[row / BLOCK].push(Push { row: (row % BLOCK) as u32, vector, amount });
    }
}

/// One thread's share of a step.
#[derive(Debug, Default)]
pub(super) struct Gradient {
    pub(super) wide: Pushes<WIDE>,
    pub(super) narrow: Pushes<NARROW>,
    thought: Thought,
    slopes: Vec<f32>,
    parts: Vec<Row<NARROW>>,
}

impl Gradient {
    pub(super) fn of(
        &mut self,
        network: &Network,
        lessons: &[&Lesson],
        players: usize,
        schedule: &Schedule,
    ) {
        self.wide.clear(network.wide.len());
        self.narrow.clear(network.narrow.len());
        for lesson in lessons {
            network.look(&lesson.inputs.view, &mut self.thought);
            network.rate(&lesson.inputs, &mut self.thought);
            self.find_slopes(lesson, schedule);
            let values = network.values(&self.thought, players);
            widest(
                #[inline(always)]
                || self.pass_back(network, lesson, values, players),
            );
        }
    }

    /// How much the loss falls as each action's rating rises.
    fn find_slopes(&mut self, lesson: &Lesson, schedule: &Schedule) {
        let policy = &self.thought.policy;
        let ratio = exp(policy[lesson.chosen] - lesson.chance);
        let is_clipped =
            if lesson.advantage > 0.0 { ratio > 1.0 + CLIP } else { ratio < 1.0 - CLIP };
        let gain = if is_clipped { 0.0 } else { lesson.advantage * ratio.min(3.0) };
        let pulls = policy
            .iter()
            .zip(if lesson.magnet.is_empty() { policy } else { &lesson.magnet })
            .zip(&lesson.inputs.choices);
        let pulls = pulls.map(|((own, magnet), choice)| {
            lesson.reach
                * (schedule.magnet * (magnet - own) + schedule.variety * (choice.prior - own))
        });
        self.slopes.clear();
        self.slopes.extend(policy.iter().copied().map(exp));
        let mean: f32 =
            self.slopes.iter().zip(pulls.clone()).map(|(chance, pull)| chance * pull).sum();
        let (even, mut likeliest) = (schedule.revival * schedule.trembles / policy.len() as f32, 0);
        for (at, (slope, pull)) in self.slopes.iter_mut().zip(pulls).enumerate() {
            let plain =
                *slope * (pull - mean - gain) + if at == lesson.chosen { gain } else { 0.0 };
            let revived = plain * (1.0 + even / (*slope + 1e-3 * even + 1e-9));
            // Most actions of a trained policy are too unlikely to teach anything.
            *slope = if revived.abs() > 1e-4 { revived } else { 0.0 };
            likeliest = if policy[at] > policy[likeliest] { at } else { likeliest };
        }
        // The slopes must add up to nothing. Any rest would raise all ratings together, without end.
        self.slopes[likeliest] -= self.slopes.iter().sum::<f32>();
    }

    #[inline(always)]
    fn pass_back(
        &mut self,
        network: &Network,
        lesson: &Lesson,
        values: [f32; VALUES],
        players: usize,
    ) {
        let Self { wide, narrow, thought, slopes, parts } = self;
        let (second, mut to_second) = (wide.vector(thought.second.0), [0.0; WIDE]);
        let (mut to_summary, mut to_rating) = ([0.0; NARROW], [0.0; NARROW]);
        parts.clear();
        parts.resize(lesson.inputs.ends.len(), Row::default());
        for (choice, &slope) in lesson.inputs.choices.iter().zip(&*slopes) {
            if slope == 0.0 {
                continue;
            }
            let (units, mut back) = (thought.units(choice), network.narrow[RATING].0);
            add(&mut to_rating, &units, slope);
            gate(&mut back, &units);
            add(&mut to_summary, &back, slope);
            for &part in choice.parts() {
                add(&mut parts[part as usize].0, &back, slope);
            }
            if let Some(row) = choice.whole {
                wide.push(row as usize, second, slope);
                add(&mut to_second, &network.wide[row as usize].0, slope);
            }
        }
        let rating = narrow.vector(to_rating);
        narrow.push(RATING, rating, 1.0);
        for (terms, part) in lesson.inputs.parts().zip(&*parts) {
            if *part != Row::default() {
                let vector = narrow.vector(part.0);
                terms.iter().for_each(|&(row, amount)| narrow.push(row as usize, vector, amount));
            }
        }
        let errors = (0..players)
            .chain([VALUES - 1])
            .map(|at| (VALUE + at, VALUE_WEIGHT * (lesson.values[at] - values[at])));
        for (row, slope) in (SUMMARY..).zip(to_summary).chain(errors) {
            if slope != 0.0 {
                wide.push(row, second, slope);
                add(&mut to_second, &network.wide[row].0, slope);
            }
        }

        let (mut to_added, mut to_first) = (to_second, to_second);
        gate(&mut to_added, &thought.added.0);
        let (added, (units, count)) = (wide.vector(to_added), active(&thought.first));
        wide.push(BIAS, added, 1.0);
        for &(unit, amount) in &units[..count] {
            wide.push(unit as usize, added, amount);
            to_first[unit as usize] += dot(&network.wide[unit as usize].0, &to_added);
        }
        gate(&mut to_first, &thought.first.0);
        let first = wide.vector(to_first);
        lesson.inputs.view.iter().for_each(|&(row, amount)| wide.push(row as usize, first, amount));
    }
}

/// Nothing passes back through a unit that is off.
#[inline(always)]
fn gate<const N: usize>(slopes: &mut [f32; N], units: &[f32; N]) {
    for (slope, &unit) in slopes.iter_mut().zip(units) {
        *slope = if unit > 0.0 { *slope } else { 0.0 };
    }
}
