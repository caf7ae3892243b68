//! Many games at a call, for `piecepack.vector`.

use numpy::{PyArray1, PyReadonlyArray1};
use piecepack_bots::{BotSpec, Hurry};
use piecepack_core::{Actor, Seat, Seed};
use piecepack_table::{Ruleset, Table};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::encoding::{Vocabulary, observation_size};
use crate::error::{BotError, IllegalAction, raise};
use crate::game::Game;
use crate::reward::rewards;
use crate::waiting::think;
use crate::{argument, record};

/// Few enough that a step takes a fraction of a second, and so needs no ear for Ctrl-C.
const MOST_SLOTS: u64 = 100_000;
/// How many slots a bot chooses for between two looks for Ctrl-C.
const SLOTS_AT_ONCE: usize = 1024;

/// The games of a `piecepack.vector.Batch`.
#[pyclass(module = "piecepack._native")]
pub(crate) struct Slots {
    rules: Box<dyn Ruleset>,
    vocabulary: &'static Vocabulary,
    observation_size: usize,
    step_limit: usize,
    slots: Vec<Slot>,
}

struct Slot {
    table: Box<dyn Table>,
    /// The seed of this slot's series of games, and how many of them it has finished.
    seed: Seed,
    finished: u64,
}

/// The flat arrays of a `piecepack.vector.Step`.
#[derive(Default)]
struct Arrays {
    observations: Vec<f32>,
    masks: Vec<bool>,
    to_act: Vec<i64>,
    rewards: Vec<f32>,
    terminated: Vec<bool>,
    truncated: Vec<bool>,
    final_observations: Vec<f32>,
}

/// A slot as it is pickled: its record, its seed and its count of games.
type Stored = (String, u64, u64);

impl Slot {
    fn start(rules: &dyn Ruleset, seed: Seed, finished: u64) -> Self {
        let mut table = rules.start(seed.series()(finished));
        while table.deal() {}
        Self { table, seed, finished }
    }

    fn seat(&self) -> Seat {
        self.table.to_act().and_then(Actor::seat).unwrap_or(Seat::FIRST)
    }
}

impl Slots {
    fn check(&self, actions: &[i64]) -> Result<(), String> {
        if actions.len() != self.slots.len() {
            return Err(format!("there are {} slots, not {}", self.slots.len(), actions.len()));
        }
        for (number, (slot, &action)) in self.slots.iter().zip(actions).enumerate() {
            let index = usize::try_from(action).ok();
            let index = index
                .filter(|&index| index < self.vocabulary.scheme.choices)
                .ok_or_else(|| format!("slot {number}: no action has the index {action}"))?;
            slot.table.check_index(index).map_err(|slip| format!("slot {number}: {slip}"))?;
        }
        Ok(())
    }

    /// Plays checked actions, if there are any, and looks at each game while it is in the cache.
    fn advance(&mut self, actions: &[i64]) -> Arrays {
        let (size, players) = (self.slots.len(), self.rules.players());
        let (width, choices) = (self.observation_size, self.vocabulary.scheme.choices);
        let mut out = Arrays {
            observations: Vec::with_capacity(size * width),
            masks: Vec::with_capacity(size * choices),
            rewards: vec![0.0; size * players],
            terminated: vec![false; size],
            truncated: vec![false; size],
            ..Arrays::default()
        };
        for (number, slot) in self.slots.iter_mut().enumerate() {
            let table = slot.table.as_mut();
            if actions.get(number).is_some_and(|&index| table.play_index(index as usize).is_ok()) {
                while table.deal() {}
                let is_over = table.to_act().is_none();
                if is_over || table.step() >= self.step_limit {
                    (out.terminated[number], out.truncated[number]) = (is_over, !is_over);
                    let row = out.rewards[number * players..].iter_mut();
                    row.zip(rewards(table)).for_each(|(cell, reward)| *cell = reward as f32);
                    for seat in table.seats() {
                        table.observe(seat.into(), new_row(&mut out.final_observations, width));
                    }
                    *slot =
                        Slot::start(self.rules.as_ref(), slot.seed, slot.finished.wrapping_add(1));
                }
            }
            let seat = slot.seat();
            out.to_act.push(seat.number().into());
            slot.table.observe(seat.into(), new_row(&mut out.observations, width));
            slot.table.mask(seat, new_row(&mut out.masks, choices));
        }
        out
    }
}

fn new_row<T: Clone + Default>(rows: &mut Vec<T>, width: usize) -> &mut [T] {
    let start = rows.len();
    rows.resize(start + width, T::default());
    &mut rows[start..]
}

#[pymethods]
impl Slots {
    #[new]
    fn new(
        game: &str,
        options: &Bound<'_, PyDict>,
        size: &Bound<'_, PyAny>,
        seed: Option<&Bound<'_, PyAny>>,
        step_limit: usize,
    ) -> PyResult<Self> {
        let (py, rules) = (options.py(), argument::rules(game, Some(options))?);
        let size = argument::within("size", size, 1..=MOST_SLOTS)?;
        let series = argument::seed(py, seed)?.series();
        let start = |slot| Slot::start(rules.as_ref(), series(slot), 0);
        Ok(Self {
            slots: py.detach(|| (0..size).map(start).collect()),
            vocabulary: Vocabulary::of(py, argument::game(game)?),
            observation_size: observation_size(rules.as_ref()),
            step_limit,
            rules,
        })
    }

    /// Starts the next game of each slot.
    fn restart(&mut self, py: Python<'_>) {
        let Self { rules, slots, .. } = self;
        py.detach(|| {
            for slot in slots {
                *slot = Slot::start(rules.as_ref(), slot.seed, slot.finished.wrapping_add(1));
            }
        });
    }

    /// Plays an action in each slot, or with `None` only looks.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Option<PyReadonlyArray1<'py, i64>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let actions = actions.map(|actions| actions.as_array().to_vec());
        let out = py.detach(|| {
            actions.as_deref().map_or(Ok(()), |actions| self.check(actions))?;
            Ok::<_, String>(self.advance(actions.as_deref().unwrap_or_default()))
        });
        let out = out.map_err(raise::<IllegalAction>)?;
        (
            PyArray1::from_vec(py, out.observations),
            PyArray1::from_vec(py, out.masks),
            PyArray1::from_vec(py, out.to_act),
            PyArray1::from_vec(py, out.rewards),
            PyArray1::from_vec(py, out.terminated),
            PyArray1::from_vec(py, out.truncated),
            PyArray1::from_vec(py, out.final_observations),
        )
            .into_pyobject(py)
    }

    /// A bot's action in each slot that is wanted, and -1 in the others.
    fn choose<'py>(
        &self,
        py: Python<'py>,
        bot: &str,
        wanted: Option<PyReadonlyArray1<'py, bool>>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let wanted = wanted.map(|wanted| wanted.as_array().to_vec());
        let choose = |number: usize, slot: &Slot, bot: &BotSpec, hurry: &Hurry| {
            let is_wanted = wanted.as_ref().is_none_or(|wanted| wanted.get(number) == Some(&true));
            if !is_wanted || hurry.is_raised() {
                return Ok(-1);
            }
            slot.table.choose_index(bot).map(|index| index.map_or(-1, |index| index as i64))
        };
        let mut actions = Vec::with_capacity(self.slots.len());
        for (slots, first) in self.slots.chunks(SLOTS_AT_ONCE).zip((0..).step_by(SLOTS_AT_ONCE)) {
            let chosen = think(py, bot, |bot, hurry| {
                let each =
                    (first..).zip(slots).map(|(number, slot)| choose(number, slot, bot, hurry));
                each.collect::<Result<Vec<_>, _>>()
            })?;
            actions.extend(chosen.map_err(raise::<BotError>)?);
            py.check_signals()?;
        }
        Ok(PyArray1::from_vec(py, actions))
    }

    fn game(&self, py: Python<'_>, slot: usize) -> PyResult<Game> {
        let slot = self.slots.get(slot).ok_or_else(|| PyIndexError::new_err("no such slot"))?;
        Ok(Game::at(py, slot.table.copy()))
    }

    fn store(&self, py: Python<'_>) -> Vec<Stored> {
        let store = |slot: &Slot| (slot.table.record(), slot.seed.get(), slot.finished);
        py.detach(|| self.slots.iter().map(store).collect())
    }

    fn restore(&mut self, py: Python<'_>, stored: Vec<Stored>) -> PyResult<()> {
        let restore = |(record, seed, finished): Stored| {
            py.check_signals()?;
            let seed = Seed::new(seed);
            Ok(Slot { table: record::read(py, record.as_bytes(), seed)?, seed, finished })
        };
        self.slots = stored.into_iter().map(restore).collect::<PyResult<_>>()?;
        Ok(())
    }
}
