//! What a designer wants of a measure.

use std::fmt;

use piecepack_core::text::Quoted;
use serde::Serialize;

use crate::{Estimate, Report, Trial, Unit, named};

/// That a measure be below or above a limit.
#[derive(Debug, Clone)]
pub(super) struct Wish {
    pub(super) name: String,
    pub(super) unit: Unit,
    pub(super) limit: f64,
    is_below: bool,
    /// The limit as it was written.
    written: String,
}

/// What some games say of a wish, by where their 95% interval lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    Met,
    Missed,
    Unclear,
}

impl Wish {
    /// Reads `NAME<X` or `NAME>X`, for one of the report's measures.
    pub(super) fn read(typed: &str, report: &Report) -> Result<Self, String> {
        let refuse = |cause: &str| format!("{}: {cause}", Quoted(typed));
        let form = || {
            refuse(
                "expected NAME<X or NAME>X, where X is a number or a percentage. A shell needs quotes round it",
            )
        };
        let (name, written) = typed.split_once(['<', '>']).ok_or_else(form)?;
        if written.starts_with('=') {
            return Err(refuse("leave out the `=`, since games cannot show a figure to be exact"));
        }
        let is_below = typed[name.len()..].starts_with('<');
        let (name, written) = (name.trim().to_lowercase(), written.trim().to_owned());
        let percentage = written.strip_suffix('%');
        let number = percentage.unwrap_or(&written).trim().parse::<f64>().ok();
        let number = number.filter(|number| number.is_finite()).ok_or_else(form)?;
        let limit = if percentage.is_some() { number / 100.0 } else { number };

        named::check(&name, report.trials()).map_err(|cause| refuse(&cause))?;
        let unit = report.first().measure(&name).map_or(Unit::Share, |named| named.unit);
        match unit {
            Unit::Share if !(0.0..=1.0).contains(&limit) => Err(refuse(
                "it is a share, so give a number from 0 to 1, or a percentage with its `%`",
            )),
            Unit::Mean if percentage.is_some() => {
                Err(refuse("it is no share, so give a plain number"))
            }
            _ => Ok(Self { name, unit, limit, is_below, written }),
        }
    }

    /// How far a value is on the wrong side of the limit, and so negative if it meets the wish. So that
    /// wishes can be added up, a mean is counted in parts of twice its limit.
    pub(super) fn excess(&self, value: f64) -> f64 {
        let scale = match self.unit {
            Unit::Mean if self.limit != 0.0 => 2.0 * self.limit.abs(),
            _ => 1.0,
        };
        (value - self.limit) / if self.is_below { scale } else { -scale }
    }

    pub(super) fn estimate(&self, trial: &Trial) -> Option<Estimate> {
        trial.measure(&self.name)?.estimate(1)
    }

    /// The [excess](Self::excess) at the better and the worse end of the interval.
    pub(super) fn bounds(&self, trial: &Trial) -> Option<[f64; 2]> {
        let named = trial.measure(&self.name).filter(|named| named.has_enough_games())?;
        let [a, b] = named.estimate(1)?.interval?.map(|end| self.excess(end));
        Some([a.min(b), a.max(b)])
    }

    pub(super) fn verdict(&self, trial: &Trial) -> Verdict {
        match self.bounds(trial) {
            Some([_, worst]) if worst < 0.0 => Verdict::Met,
            Some([best, _]) if best >= 0.0 => Verdict::Missed,
            _ => Verdict::Unclear,
        }
    }
}

impl fmt::Display for Wish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.name, if self.is_below { '<' } else { '>' }, self.written)
    }
}
