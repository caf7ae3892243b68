//! The slots of a batch, shared among its threads.

use std::ops::Range;

use numpy::PyArray1;
use piecepack_bots::{BotError, BotSpec, Hurry};
use piecepack_core::{Encoding, Seed};
use piecepack_table::{Present, Table};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::precision::Precision;
use super::slot::{self, Slot};
use super::workers::Workers;
use crate::encoding::observation_size;
use crate::error::{IllegalAction, raise};
use crate::reward::rewards_of;

pub(super) struct Games<G: Encoding> {
    rules: G,
    width: usize,
    step_limit: usize,
    workers: Workers,
    slots: Vec<Slot<G>>,
}

/// The small arrays of a `piecepack.vector.Step`, flat, for some of the slots.
struct Arrays<T> {
    to_act: Vec<i64>,
    rewards: Vec<f32>,
    terminated: Vec<bool>,
    truncated: Vec<bool>,
    final_observations: Vec<T>,
}

impl<G: Encoding + Present> Games<G> {
    pub(super) fn new(
        rules: G,
        seeds: impl Iterator<Item = Seed>,
        step_limit: usize,
        workers: Workers,
    ) -> Self {
        let slots = seeds.map(|seed| Slot::start(&rules, None, seed, 0)).collect();
        Self { width: observation_size(&rules.layout()), rules, step_limit, workers, slots }
    }

    pub(super) fn restart(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.restart(&self.rules));
    }

    /// A slot's table, its seed and its count of finished games.
    pub(super) fn table(&mut self, number: usize) -> Option<(Box<dyn Table>, Seed, u64)> {
        let slot = self.slots.get_mut(number)?;
        Some((slot.table(&self.rules), slot.seed, slot.finished))
    }

    /// Puts back what [`table`](Self::table) gave.
    pub(super) fn restore(
        &mut self,
        number: usize,
        (table, seed, finished): (&dyn Table, Seed, u64),
    ) -> Result<(), String> {
        let mut slot = Slot::start(&self.rules, None, seed, finished);
        for (_, index) in table.history().into_iter().filter(|&(_, index)| index < G::CHOICES) {
            slot.play(&self.rules, slot.check(&self.rules, index as i64)?);
        }
        *self.slots.get_mut(number).ok_or("no such slot")? = slot;
        Ok(())
    }

    /// A bot's index in each of these slots that is wanted, and -1 in the others.
    pub(super) fn choose(
        &mut self,
        numbers: Range<usize>,
        wanted: Option<&[bool]>,
        bot: &BotSpec,
        hurry: &Hurry,
    ) -> Result<Vec<i64>, BotError> {
        let rules = &self.rules;
        let (share, mut actions) = (self.workers.share_of(numbers.len()), vec![-1; numbers.len()]);
        let pieces = self.slots[numbers.clone()].chunks_mut(share).zip(actions.chunks_mut(share));
        let chosen =
            self.workers.map(pieces.zip(numbers.step_by(share)), |((slots, actions), first)| {
                let mut bot = slot::bot(bot);
                for (at, (slot, action)) in (first..).zip(slots.iter_mut().zip(actions)) {
                    let is_wanted = wanted.is_none_or(|wanted| wanted.get(at) == Some(&true));
                    if is_wanted && (bot.is_none() || !hurry.is_raised()) {
                        let index = slot.choose(rules, bot.as_mut())?.and_then(G::action_index);
                        *action = index.map_or(-1, |index| index as i64);
                    }
                }
                Ok(())
            });
        chosen.into_iter().collect::<Result<(), _>>().map(|()| actions)
    }

    /// Plays an action in each slot, or with `None` only looks, and gives the small arrays.
    pub(super) fn step<'py, T: Precision>(
        &mut self,
        py: Python<'py>,
        indices: Option<&[i64]>,
        observations: &mut [T],
        masks: &mut [bool],
    ) -> PyResult<Bound<'py, PyTuple>> {
        let pieces = py.detach(|| {
            let actions = indices.map(|indices| self.check(indices)).transpose()?;
            Ok::<_, String>(self.advance(&actions.unwrap_or_default(), observations, masks))
        });
        let pieces = pieces.map_err(raise::<IllegalAction>)?;
        (
            joined(py, &pieces, |piece| &piece.to_act),
            joined(py, &pieces, |piece| &piece.rewards),
            joined(py, &pieces, |piece| &piece.terminated),
            joined(py, &pieces, |piece| &piece.truncated),
            joined(py, &pieces, |piece| &piece.final_observations),
        )
            .into_pyobject(py)
    }

    /// The actions, in the same pieces as the slots.
    fn check(&self, indices: &[i64]) -> Result<Vec<Vec<G::Action>>, String> {
        if indices.len() != self.slots.len() {
            return Err(format!("there are {} slots, not {}", self.slots.len(), indices.len()));
        }
        let share = self.workers.share_of(indices.len());
        let pieces = self.slots.chunks(share).zip(indices.chunks(share)).zip((0..).step_by(share));
        let checked = self.workers.map(pieces, |((slots, indices), first)| {
            let mut actions = Vec::with_capacity(slots.len());
            for (slot, &index) in slots.iter().zip(indices) {
                let refuse = |slip| format!("slot {}: {slip}", first + actions.len());
                actions.push(slot.check(&self.rules, index).map_err(refuse)?);
            }
            Ok(actions)
        });
        checked.into_iter().collect()
    }

    /// Plays the actions, if there are any, and looks at each game while it is in the cache.
    fn advance<T: Precision>(
        &mut self,
        actions: &[Vec<G::Action>],
        observations: &mut [T],
        masks: &mut [bool],
    ) -> Vec<Arrays<T>> {
        let (rules, width, step_limit) = (&self.rules, self.width, self.step_limit);
        let (players, share) = (rules.players(), self.workers.share_of(self.slots.len()));
        let rows = observations.chunks_mut(share * width).zip(masks.chunks_mut(share * G::CHOICES));
        let pieces = self.slots.chunks_mut(share).zip(rows).enumerate();
        self.workers.map(pieces, |(piece, (slots, (observations, masks)))| {
            let (mut scratch, actions) = (vec![0.0; width], actions.get(piece));
            let mut out = Arrays {
                to_act: vec![0; slots.len()],
                rewards: vec![0.0; slots.len() * players],
                terminated: vec![false; slots.len()],
                truncated: vec![false; slots.len()],
                final_observations: Vec::new(),
            };
            let rows = observations.chunks_mut(width).zip(masks.chunks_mut(G::CHOICES));
            for (at, (slot, (observation, mask))) in slots.iter_mut().zip(rows).enumerate() {
                if let Some(actions) = actions {
                    slot.play(rules, actions[at]);
                    if rules.to_act(&slot.state).is_none() || slot.steps >= step_limit {
                        out.finish(at, rules, &slot.state, &mut scratch);
                        slot.restart(rules);
                    }
                }
                let seat = slot.seat(rules);
                out.to_act[at] = seat.number().into();
                T::observe(rules, &rules.view(&slot.state, seat.into()), observation, &mut scratch);
                mask.fill(false);
                rules.mask(&slot.state, mask);
            }
            out
        })
    }
}

impl<T: Precision> Arrays<T> {
    /// Notes the end of the game in a slot.
    #[cold]
    fn finish<G: Encoding>(&mut self, at: usize, rules: &G, end: &G::State, scratch: &mut [f32]) {
        let outcome = rules.outcome(end);
        (self.terminated[at], self.truncated[at]) = (outcome.is_some(), outcome.is_none());
        let row = self.rewards[at * rules.players()..].iter_mut();
        row.zip(rewards_of(rules.seats(), outcome)).for_each(|(cell, it)| *cell = it as f32);
        for seat in rules.seats() {
            let start = self.final_observations.len();
            self.final_observations.resize(start + scratch.len(), T::default());
            let row = &mut self.final_observations[start..];
            T::observe(rules, &rules.view(end, seat.into()), row, scratch);
        }
    }
}

fn joined<'py, P, T: numpy::Element + Copy>(
    py: Python<'py>,
    pieces: &[P],
    part: impl Fn(&P) -> &Vec<T>,
) -> Bound<'py, PyArray1<T>> {
    PyArray1::from_vec(py, pieces.iter().map(|piece| &part(piece)[..]).collect::<Vec<_>>().concat())
}
