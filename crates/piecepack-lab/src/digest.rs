//! What the terminal and the page both show of a report, above its charts.

use piecepack_core::text::counted;

use crate::findings::caveat;
use crate::saved::{self, Saved};
use crate::{Comparison, Finding, Report, Shard};

/// A playtest or a tuning, in words and one table.
#[derive(Debug, Clone)]
pub struct Digest {
    /// What kind of report it is.
    pub(crate) kind: &'static str,
    /// How much was played, as in "2000 games, from seed 1".
    pub extent: String,
    /// What the games show.
    pub findings: Vec<Finding>,
    /// Who played, and the warning that goes with that.
    pub caveat: String,
    /// The trials by their measures, if rules are compared.
    pub comparison: Option<Comparison>,
    /// The text of the record that the games go on from, if they do not start afresh.
    pub start: Option<String>,
}

impl Report {
    /// The report in words and one table.
    #[doc(hidden)]
    pub fn digest(&self) -> Digest {
        Digest {
            kind: if self.saved.is_some() { "Report on saved games" } else { "Playtest report" },
            extent: self
                .saved
                .as_ref()
                .map_or_else(|| self.extent(), |_| saved::extent(self.trials())),
            findings: self.findings(),
            caveat: self
                .saved
                .as_ref()
                .map_or_else(|| caveat(self.trials(), self.comparisons()), Saved::caveat),
            comparison: self.comparison(),
            start: self.first().start().map(str::to_owned),
        }
    }

    fn extent(&self) -> String {
        let mut extent = counted(self.games(), "game");
        match self.trials() {
            [only] if only.label().is_empty() => {}
            [only] => extent += &format!(" with {}", only.label()),
            trials => extent += &format!(" in each of {} trials", trials.len()),
        }
        if self.games() < self.games_planned() {
            extent += &format!(" (stopped short of {})", self.games_planned());
        }
        extent += &format!(", from seed {}", self.seed());
        if self.shard != Shard::WHOLE {
            extent += &format!(", as part {}", self.shard);
        }
        extent
    }
}
