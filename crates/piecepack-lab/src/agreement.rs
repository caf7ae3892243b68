//! Whether the kinds of player in a panel agree on a figure.

use piecepack_core::text::Quoted;

use crate::named::Named;
use crate::{Estimate, Trial, Unit};

/// About how many pairs of kinds a report looks at, over all the figures that it tells.
const TESTS: usize = 60;
/// A smaller [gap](Unit::gap) between kinds is not worth a sentence.
const SLIGHT: f64 = 0.03;

impl Estimate {
    /// The same value, with an interval that also covers those of the `others`.
    pub(crate) fn covering(self, others: impl IntoIterator<Item = Self>) -> Self {
        let hull = |all: Option<[f64; 2]>, other: Self| {
            let ([low, high], [least, most]) = (all?, other.interval?);
            Some([low.min(least), high.max(most)])
        };
        Self { interval: others.into_iter().fold(self.interval, hull), ..self }
    }

    /// This figure less another. The two intervals combine as in Newcombe's for a difference.
    pub(crate) fn less(self, other: Self) -> Self {
        let value = self.value - other.value;
        let interval = self.interval.zip(other.interval).map(|([low, high], [least, most])| {
            let down = (self.value - low).hypot(most - other.value);
            [value - down, value + (high - self.value).hypot(other.value - least)]
        });
        Self { value, interval }
    }

    pub(crate) fn is_clearly_above(self, other: Self) -> bool {
        self.less(other).interval.is_some_and(|[low, _]| low > 0.0)
    }
}

impl Unit {
    /// How far apart two figures are. A mean that doubles counts as 25 percentage points do.
    pub(crate) fn gap(self, [low, high]: [f64; 2]) -> f64 {
        match self {
            _ if low >= high => 0.0,
            Self::Share => high - low,
            Self::Mean => (high - low) / (2.0 * high.abs().max(low.abs())),
        }
    }
}

impl Trial {
    /// A figure of the whole trial, with an interval that covers each kind's.
    pub(crate) fn across(&self, figure: impl Fn(&Self) -> Option<Estimate>) -> Option<Estimate> {
        Some(figure(self)?.covering(self.kinds().iter().filter_map(&figure)))
    }
}

/// How an amount goes from the weakest kind to the strongest, to follow "It" or the like.
pub(crate) fn trend(amounts: &[Estimate]) -> &'static str {
    let rises = |low: Estimate, high: Estimate| {
        let is_outside = |it: &Estimate| low.is_clearly_above(*it) || it.is_clearly_above(high);
        high.is_clearly_above(low) && !amounts.iter().any(is_outside)
    };
    match *amounts {
        [weakest, .., strongest] if rises(weakest, strongest) => "grows with skill",
        [weakest, .., strongest] if rises(strongest, weakest) => "shrinks with skill",
        _ => "does not clearly grow or shrink with skill",
    }
}

impl Named {
    /// Each kind's figure, with an interval that allows for a report's tests among kinds.
    pub(crate) fn of_kinds(&self) -> Option<Vec<Estimate>> {
        let read = |it: &Named| it.estimate(TESTS).filter(|_| it.has_enough_games());
        self.kinds.iter().map(|(_, kind)| read(kind)).collect()
    }

    /// Sentences with the range, if the kinds clearly differ in it.
    pub(crate) fn disagreement(&self) -> Option<String> {
        let figures = self.of_kinds()?;
        let kinds = || figures.iter().zip(self.kinds.iter().map(|(name, _)| Quoted(name)));
        let (low, least) = kinds().min_by(|a, b| a.0.value.total_cmp(&b.0.value))?;
        let (high, most) = kinds().max_by(|a, b| a.0.value.total_cmp(&b.0.value))?;
        let ends = [low.value, high.value];
        (high.is_clearly_above(*low) && self.unit.gap(ends) >= SLIGHT).then(|| {
            let [low, high] = ends.map(|end| self.unit.show(end));
            format!(
                "{} The players disagree: it is least among {least} ones and most among {most} ones, and {}.",
                self.wording.with(&format!("between {low} and {high}")),
                trend(&figures)
            )
        })
    }
}
