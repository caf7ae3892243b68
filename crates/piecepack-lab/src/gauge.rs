//! A game's own measures.

use piecepack_core::{Game, Seat, Set};
use serde::{Deserialize, Serialize};

use crate::estimate::{Sums, Worth};
use crate::tally::{WHOLE_WIN, part_of_win};
use crate::{Estimate, Unit};

/// Takes a game's own measures. A new one watches each game, and `()` measures nothing.
///
/// It sees every secret. It is called at each step, so it should look at the action before it
/// makes a view.
pub trait Gauge<G: Game>: Default {
    /// What is measured under these rules. [`Readings`] go by the place in this list.
    fn measures(rules: &G) -> Vec<Measure>;

    /// A gauge for a game that is [played on](crate::Study::starting_from) from this position, in
    /// place of the default one. It should leave out any measure that needs the earlier steps.
    fn starting_from(_rules: &G, _state: &G::State) -> Self {
        Self::default()
    }

    /// Notes a step, given the position after it.
    fn step(
        &mut self,
        _rules: &G,
        _action: G::Action,
        _after: &G::State,
        _readings: &mut Readings,
    ) {
    }

    /// Notes the last position.
    fn end(&mut self, _rules: &G, _state: &G::State, _readings: &mut Readings) {}
}

impl<G: Game> Gauge<G> for () {
    fn measures(_: &G) -> Vec<Measure> {
        Vec::new()
    }
}

/// A game that can be playtested.
pub trait Gauged: Game {
    /// Its own measures, which may be `()`.
    type Gauge: Gauge<Self>;

    /// Whether the game's own tests show that `draw` gives only legal actions, so that a release
    /// build need not check each step of random play.
    #[doc(hidden)]
    fn is_draw_proven(&self) -> bool {
        false
    }
}

/// Something that a [`Gauge`] measures: an amount for each occasion, over all games.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Measure {
    pub(crate) group: String,
    pub(crate) name: String,
    pub(crate) unit: Unit,
    pub(crate) headline: Option<String>,
    pub(crate) is_of_a_seat: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_never_negative: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) lasting_name: Option<String>,
    /// Like a headline, for a measure that is told only where trials differ in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) sentence: Option<String>,
}

impl Measure {
    /// A measure under the heading `group`. The measures of one heading stand together in the list,
    /// and share a chart's scale.
    pub fn new(group: impl Into<String>, name: impl Into<String>, unit: Unit) -> Self {
        Self {
            group: group.into(),
            name: name.into(),
            unit,
            headline: None,
            sentence: None,
            is_of_a_seat: false,
            is_never_negative: false,
            lasting_name: None,
        }
    }

    /// The share of wins that some kind of seat has, read with [`Readings::note_win`]. A chart marks
    /// the fair share beside it.
    pub fn of_wins(group: impl Into<String>, name: impl Into<String>) -> Self {
        Self { is_of_a_seat: true, ..Self::new(group, name, Unit::Share) }
    }

    /// Gives it the lasting name that the JSON, `--rank` and `tune` know it by, such as `wrong_picks`.
    /// Any words are put in lower case and joined by `_`. By default they are those of its group
    /// and its name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { lasting_name: Some(name.into()), ..self }
    }

    /// Also tells it among a report's findings, in this sentence, with the figure in place of `{}`.
    #[must_use]
    pub fn headline(self, sentence: impl Into<String>) -> Self {
        Self { headline: Some(sentence.into()), ..self }
    }

    #[cfg(feature = "under-the-cupboard")]
    pub(crate) fn told(self, sentence: impl Into<String>) -> Self {
        Self { sentence: Some(sentence.into()), ..self }
    }

    /// Says that no amount can be below zero, as for a price, so that no interval is either.
    #[must_use]
    pub fn never_negative(self) -> Self {
        Self { is_never_negative: true, ..self }
    }

    pub(crate) fn estimate(&self, sums: &Sums, worth: Worth) -> Option<Estimate> {
        let estimate = sums.estimate(self.unit, worth)?;
        Some(if self.is_never_negative { estimate.never_negative() } else { estimate })
    }
}

/// One game's amounts and occasions, for each [`Measure`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Readings(pub(crate) Vec<(i64, i64)>);

impl Readings {
    /// Notes one occasion of a measure, with its amount. For a share, that is `true` or `false`.
    #[inline]
    pub fn note(&mut self, measure: usize, amount: impl Into<i64>) {
        self.note_many(measure, amount, 1);
    }

    /// Notes a seat's part of the win: all of it, none, or its share of a shared one.
    #[inline]
    pub fn note_win(&mut self, measure: usize, seat: Seat, winners: Set<Seat>) {
        self.note_many(measure, part_of_win(seat, winners), WHOLE_WIN as i64);
    }

    /// Notes several occasions with their total amount, such as 12 points out of 80.
    #[inline]
    pub fn note_many(&mut self, measure: usize, amount: impl Into<i64>, occasions: impl Into<i64>) {
        if let Some((x, y)) = self.0.get_mut(measure) {
            (*x, *y) = (x.saturating_add(amount.into()), y.saturating_add(occasions.into()));
        }
    }
}
