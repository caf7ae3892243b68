//! A small neural network that says how often to play each action.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::network::{Layer, UNITS, add_up, read_out};

/// Room for the longest description: nine sums of four shields with seven inputs each, and a few more.
const MOST_AMOUNTS: usize = 80;

/// The inputs of a policy, as named runs. Most runs have an input for each value of one number, so
/// that few inputs are ever above 0.
pub trait Inputs: Clone {
    /// Each run's name and length, in order.
    const RUNS: &'static [(&'static str, usize)];
}

/// Defines the runs of an [`Inputs`], with a constant for each.
macro_rules! inputs {
    ($(#[$doc:meta])* $name:ident { $($run:ident: $text:literal, $values:expr;)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq)]
        pub struct $name;

        impl $crate::cupboard::policy::Inputs for $name {
            const RUNS: &'static [(&'static str, usize)] = &[$(($text, Run::length($values))),*];
        }

        inputs!(@runs 0; $($run $values;)*);
    };
    (@runs $first:expr;) => {};
    (@runs $first:expr; $run:ident $values:expr; $($rest:tt)*) => {
        pub(super) const $run: Run = Run::new($first, $values);
        inputs!(@runs $run.end(); $($rest)*);
    };
}
pub(super) use inputs;

/// The inputs for one number. A number out of range counts as the nearest that is in it.
#[derive(Clone, Copy)]
pub(super) struct Run {
    first: usize,
    least: i32,
    most: i32,
}

impl Run {
    pub(super) const fn new(first: usize, values: std::ops::RangeInclusive<i32>) -> Self {
        Self { first, least: *values.start(), most: *values.end() }
    }

    pub(super) const fn length(values: std::ops::RangeInclusive<i32>) -> usize {
        Self::new(0, values).end()
    }

    pub(super) const fn end(self) -> usize {
        self.first + (self.most - self.least + 1) as usize
    }

    /// The input for this value.
    #[inline(always)]
    pub(super) fn at(self, value: i32) -> usize {
        self.first + (value.clamp(self.least, self.most) - self.least) as usize
    }
}

/// Some inputs of a policy, each with its amount. One may come more than once.
#[derive(Debug, Clone)]
pub struct Amounts {
    entries: [(u32, f32); MOST_AMOUNTS],
    len: usize,
}

impl Default for Amounts {
    fn default() -> Self {
        Self { entries: [(0, 0.0); _], len: 0 }
    }
}

impl Amounts {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub(super) fn put(&mut self, input: usize, amount: f32) {
        self.entries[self.len] = (input as u32, amount);
        self.len += 1;
    }

    /// Each input with its amount, in the order given.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, f32)> {
        self.entries[..self.len].iter().map(|&(input, amount)| (input as usize, amount))
    }
}

/// The weights of one kind of decision.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "I: Inputs", into = "Named", try_from = "Named")]
pub struct Policy<I> {
    /// For each input, its weight in each hidden unit.
    pub rows: Vec<Layer>,
    /// The weight of each hidden unit in an action's rating.
    pub output: Layer,
    inputs: PhantomData<I>,
}

impl<I: Inputs> Default for Policy<I> {
    fn default() -> Self {
        let count = I::RUNS.iter().map(|&(_, length)| length).sum();
        Self { rows: vec![[0.0; UNITS]; count], output: [0.0; UNITS], inputs: PhantomData }
    }
}

impl<I> Policy<I> {
    /// The hidden layer with these inputs added.
    #[inline(always)]
    pub fn add(&self, sums: &Layer, amounts: &Amounts) -> Layer {
        add_up(sums, amounts.iter().map(|(input, amount)| (&self.rows[input], amount)))
    }

    /// The log odds of the action whose inputs have been added up.
    #[inline(always)]
    pub fn rate(&self, sums: &Layer) -> f32 {
        read_out(sums, &self.output)
    }
}

/// A policy as it is stored: each run's weights under its name.
#[derive(Serialize, Deserialize)]
struct Named {
    hidden: BTreeMap<String, Vec<Layer>>,
    output: Layer,
}

impl<I: Inputs> From<Policy<I>> for Named {
    fn from(policy: Policy<I>) -> Self {
        let mut rows = policy.rows.into_iter();
        let run = |&(name, length): &(&str, usize)| {
            (name.to_owned(), rows.by_ref().take(length).collect())
        };
        Self { hidden: I::RUNS.iter().map(run).collect(), output: policy.output }
    }
}

impl<I: Inputs> TryFrom<Named> for Policy<I> {
    type Error = String;

    fn try_from(named: Named) -> Result<Self, String> {
        let mut rows = Vec::new();
        for &(name, length) in I::RUNS {
            let run = named.hidden.get(name).filter(|run| run.len() == length);
            rows.extend(run.ok_or_else(|| format!("`{name}` needs {length} rows of weights"))?);
        }
        Ok(Self { rows, output: named.output, inputs: PhantomData })
    }
}
