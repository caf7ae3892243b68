//! The network. Its inputs are few among many, so each is a row of weights that is added when present.
//!
//! The view's rows add up to a wide layer, and a second one adds to that. From there come the values,
//! and a narrow summary. An action is rated by that summary with the rows of its parts, and by the
//! wide layer against a row of its own.

use piecepack_core::{Finite, Seat};

use crate::inputs::{Choice, Inputs, Term};
use crate::math::{add, dot, normalise, products, rectify, total, widest};

pub(crate) const WIDE: usize = 256;
pub(crate) const NARROW: usize = 32;
/// The chance of each seat, counted from the viewer's, and then the viewer's lead in score.
pub(crate) const VALUES: usize = Seat::COUNT + 1;

// The wide rows start with one for each unit of the first layer, which the second adds up.
pub(crate) const BIAS: usize = WIDE;
pub(crate) const SUMMARY: usize = BIAS + 1;
pub(crate) const VALUE: usize = SUMMARY + NARROW;
/// How many wide rows, and how many narrow ones, belong to no input.
pub(crate) const FIXED: [usize; 2] = [VALUE + VALUES, 1];
/// The narrow row that rates an action.
pub(crate) const RATING: usize = 0;

/// Wide loads are quicker where they do not straddle two cache lines.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C, align(64))]
pub(crate) struct Row<const N: usize>(pub(crate) [f32; N]);

impl<const N: usize> Default for Row<N> {
    fn default() -> Self {
        Self([0.0; N])
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Network {
    pub(crate) wide: Vec<Row<WIDE>>,
    pub(crate) narrow: Vec<Row<NARROW>>,
}

/// What the network has worked out for one decision.
#[derive(Debug, Clone, Default)]
pub(crate) struct Thought {
    pub(crate) first: Row<WIDE>,
    /// What the second layer adds to the first, and their sum.
    pub(crate) added: Row<WIDE>,
    pub(crate) second: Row<WIDE>,
    summary: Row<NARROW>,
    parts: Vec<Row<NARROW>>,
    /// The logarithm of each action's chance.
    pub(crate) policy: Vec<f32>,
}

#[inline(always)]
fn add_up<const N: usize>(rows: &[Row<N>], terms: &[Term]) -> [f32; N] {
    let mut sums = [0.0; N];
    for &(row, amount) in terms {
        add(&mut sums, &rows[row as usize].0, amount);
    }
    sums
}

/// The units that are above 0, as terms. There are so many of them.
#[inline(always)]
pub(crate) fn active(units: &Row<WIDE>) -> ([Term; WIDE], usize) {
    let (mut terms, mut count) = ([(0, 0.0); WIDE], 0);
    for (unit, &amount) in units.0.iter().enumerate() {
        terms[count % WIDE] = (unit as u32, amount);
        count += usize::from(amount > 0.0);
    }
    (terms, count)
}

impl Network {
    /// Works out the wide layers.
    pub(crate) fn look(&self, view: &[Term], thought: &mut Thought) {
        widest(
            #[inline(always)]
            || {
                thought.first.0 = add_up(&self.wide, view);
                rectify(&mut thought.first.0);
                let (units, count) = active(&thought.first);
                thought.added.0 = add_up(&self.wide, &units[..count]);
                add(&mut thought.added.0, &self.wide[BIAS].0, 1.0);
                rectify(&mut thought.added.0);
                thought.second = thought.first;
                add(&mut thought.second.0, &thought.added.0, 1.0);
            },
        );
    }

    /// The values of so many seats, once it has looked. They are centred on 0.
    pub(crate) fn values(&self, thought: &Thought, players: usize) -> [f32; VALUES] {
        widest(
            #[inline(always)]
            || {
                let mut values = [0.0; VALUES];
                for at in (0..players).chain([VALUES - 1]) {
                    values[at] = dot(&self.wide[VALUE + at].0, &thought.second.0);
                }
                values
            },
        )
    }

    /// Works out the policy, once it has looked.
    pub(crate) fn rate(&self, inputs: &Inputs, thought: &mut Thought) {
        widest(
            #[inline(always)]
            || {
                for (unit, row) in thought.summary.0.iter_mut().zip(&self.wide[SUMMARY..]) {
                    *unit = dot(&row.0, &thought.second.0);
                }
                thought.parts.clear();
                for terms in inputs.parts() {
                    thought.parts.push(Row(add_up(&self.narrow, terms)));
                }
                thought.policy.clear();
                for choice in &inputs.choices {
                    let mut rating =
                        products([0.0; 16], &thought.units(choice), &self.narrow[RATING].0);
                    if let Some(row) = choice.whole {
                        rating = products(rating, &self.wide[row as usize].0, &thought.second.0);
                    }
                    thought.policy.push(choice.prior + total(rating));
                }
                normalise(&mut thought.policy);
            },
        );
    }
}

impl Thought {
    /// The narrow layer of one action.
    #[inline(always)]
    pub(crate) fn units(&self, choice: &Choice) -> [f32; NARROW] {
        let mut units = self.summary.0;
        for &part in choice.parts() {
            add(&mut units, &self.parts[part as usize].0, 1.0);
        }
        rectify(&mut units);
        units
    }
}
