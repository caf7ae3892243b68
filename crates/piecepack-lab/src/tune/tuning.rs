//! What a search found, in words, as JSON and as a page.

use std::collections::BTreeMap;
use std::fmt::Display;

use piecepack_core::options::Settings;
use piecepack_core::text::{self, Escaped, Quoted, counted};
use serde::Serialize;

use super::search::UNCHANGED;
use super::wish::{Verdict, Wish};
use super::{Stage, Tuner};
use crate::findings::{caveat, finding, name_the_bots, options, repeats};
use crate::page::Page;
use crate::{Comparison, Digest, Estimate, Finding, Topic, Trial, Unit};

/// The rules that a search chose, and what fresh games say of them. It serializes as `tune --json`.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Tuning {
    game: String,
    seed: String,
    /// Whether fresh games show every wish to be met.
    pub(crate) met: bool,
    /// Every option of the chosen rules.
    rules: serde_json::Value,
    /// Those that have changed, as `--set` takes them.
    changes: Vec<String>,
    wishes: Vec<Judged>,
    /// From the fresh games, so empty if the search was stopped before them.
    measures: BTreeMap<String, Estimate>,
    confirmation: Option<Confirmation>,
    /// How many games were played in all.
    pub(crate) games: u64,
    /// How many sets of rules were played, and how many more the game refused.
    tried: usize,
    refused: usize,
    /// Whether it ended before its last game.
    pub(crate) stopped: bool,
    pub(crate) findings: Vec<Finding>,
    /// The chosen rules.
    #[serde(skip)]
    pub(crate) settings: Settings,
    /// The unchanged rules, and then the chosen ones if they are others.
    #[serde(skip)]
    trials: Vec<Trial>,
}

#[derive(Debug, Clone, Serialize)]
struct Judged {
    wish: String,
    name: String,
    verdict: Verdict,
}

/// The playtest that gave the verdict.
#[derive(Debug, Clone, Serialize)]
struct Confirmation {
    games: u64,
    seed: String,
}

impl Tuner {
    /// The best rules so far. Before the last round has been told, they are not confirmed.
    pub(crate) fn result(&self) -> Tuning {
        let (search, best) = (&self.search, self.search.best());
        let point = &search.candidates[best].point;
        let fresh =
            self.confirmation.as_ref().and_then(|(trials, seed)| Some((trials.last()?, seed)));
        let trials = match &self.confirmation {
            Some((trials, _)) => trials.clone(),
            None => {
                let shown = [UNCHANGED].into_iter().chain((best != UNCHANGED).then_some(best));
                shown.filter_map(|index| search.candidates[index].trial.clone()).collect()
            }
        };
        let judge = |wish: &Wish| Judged {
            wish: wish.to_string(),
            name: wish.name.clone(),
            verdict: fresh.map_or(Verdict::Unclear, |(trial, _)| wish.verdict(trial)),
        };
        let wishes: Vec<_> = search.wishes.iter().map(judge).collect();
        let mut tuning = Tuning {
            game: self.game.clone(),
            seed: self.seed.to_string(),
            met: wishes.iter().all(|wish| wish.verdict == Verdict::Met),
            rules: search.space.options_at(point).unwrap_or_default(),
            changes: search.space.pairs(point),
            wishes,
            measures: fresh.map(|(trial, _)| trial.measures()).unwrap_or_default(),
            confirmation: fresh
                .map(|(trial, seed)| Confirmation { games: trial.games(), seed: seed.to_string() }),
            games: self.played,
            tried: search.candidates.iter().filter(|it| it.games() > 0).count().max(trials.len()),
            refused: search.refused,
            stopped: self.stage != Stage::Finished,
            findings: Vec::new(),
            settings: search.space.settings(point),
            trials,
        };
        let ends = search.space.changes(point).filter(|(axis, value)| axis.is_at_an_end(*value));
        let ends: Vec<_> = ends.map(|(axis, _)| Quoted(&axis.key)).collect();
        let wishes = search.wishes.iter().zip(&tuning.wishes);
        tuning.findings = [tuning.answer()]
            .into_iter()
            .chain(wishes.filter_map(|(wish, judged)| tuning.account_of(wish, judged.verdict)))
            .chain(tuning.side_effects())
            .chain(repeats(&tuning.trials).or_else(|| tuning.advice(&ends, self.budget)))
            .chain(options(&tuning.trials))
            .collect();
        name_the_bots(&tuning.trials, &mut tuning.findings);
        tuning
    }
}

impl Tuning {
    fn has(&self, verdict: Verdict) -> bool {
        self.wishes.iter().any(|wish| wish.verdict == verdict)
    }

    fn answer(&self) -> Finding {
        let changes = self.changes.iter().map(|change| format!("`{}`", Escaped(change)));
        let change = match self.changes.len() {
            0 => "the rules as they are".to_owned(),
            _ => text::list(changes, "and"),
        };
        let text = if self.confirmation.is_none() {
            format!(
                "The search was stopped, so nothing is confirmed. So far it did best with {change}."
            )
        } else if self.met {
            format!("Every wish is met with {change}.")
        } else if self.has(Verdict::Missed) {
            format!(
                "No rules were found that meet every wish. The search came nearest with {change}."
            )
        } else {
            format!(
                "These games cannot tell whether every wish can be met. The search did best with {change}."
            )
        };
        finding(Topic::Rules, self.met || self.has(Verdict::Missed), text)
    }

    fn account_of(&self, wish: &Wish, verdict: Verdict) -> Option<Finding> {
        let (chosen, earlier) = self.trials.split_last()?;
        let Some(estimate) = wish.estimate(chosen) else {
            let text = format!("`{wish}` cannot be judged, since no game gave a reading of it.");
            return Some(finding(Topic::Rules, false, text));
        };
        let (figure, gap) = (estimate.show(wish.unit), (estimate.value - wish.limit).abs());
        let gap = match wish.unit {
            Unit::Share => format!("{:.1} percentage points", 100.0 * gap),
            Unit::Mean => wish.unit.show(gap),
        };
        let account = match verdict {
            _ if self.confirmation.is_none() => {
                format!(
                    "is not confirmed: the search's own games, which may flatter, gave {figure}"
                )
            }
            Verdict::Met => format!("is met, at {figure}"),
            Verdict::Missed => format!("is not met: at {figure}, it misses by {gap}"),
            Verdict::Unclear if wish.bounds(chosen).is_none() => {
                format!("cannot be judged from so few games, which gave {figure}")
            }
            Verdict::Unclear => format!("is too close to call, at {figure}"),
        };
        let before = earlier.first().and_then(|unchanged| wish.estimate(unchanged));
        let before =
            before.map(|it| format!(" With no change it is {}.", wish.unit.show(it.value)));
        let dispute = chosen.measure(&wish.name).and_then(|named| named.disagreement());
        let dispute = dispute
            .map(|it| format!(" Under the chosen rules, {}", crate::named::lower(&it)))
            .unwrap_or_default();
        let text = format!("`{wish}` {account}.{}{dispute}", before.unwrap_or_default());
        Some(finding(Topic::Rules, verdict != Verdict::Unclear, text))
    }

    /// The main measures that nobody wished for, and that the change clearly moves.
    fn side_effects(&self) -> Option<Finding> {
        let table = self.comparison().filter(|_| self.confirmation.is_some())?;
        let is_wished = |name: &str| self.wishes.iter().any(|wish| wish.name == name);
        let moved = table.columns.iter().filter(|it| it.matters() && !is_wished(&it.name));
        let moves = moved.map(|column| {
            let [from, to] =
                [0, 1].map(|trial| column.unit.show(column.value(trial).unwrap_or(0.0)));
            format!("{} from {from} to {to}", column.wording.phrase())
        });
        let moves = Some(text::list(moves, "and")).filter(|moves| !moves.is_empty())?;
        Some(finding(Topic::Rules, true, format!("The change also moves {moves}.")))
    }

    /// `ends` are the options that went as far as they were allowed to.
    fn advice(&self, ends: &[Quoted<'_>], budget: u64) -> Option<Finding> {
        let text = match (self.has(Verdict::Missed), ends) {
            _ if self.met || self.stopped => return None,
            (false, _) if self.trials.iter().any(Trial::has_panel) => {
                "More games may settle it, unless the kinds of player disagree.".to_owned()
            }
            (false, _) => "More games may settle it.".to_owned(),
            (true, []) if self.games < budget - budget / 10 => {
                "Other values or options may come nearer.".to_owned()
            }
            (true, []) => "Other options, or more games, may come nearer.".to_owned(),
            (true, _) => format!(
                "{} could go no further. Other values or options may come nearer.",
                text::list(ends, "and")
            ),
        };
        Some(finding(Topic::Rules, false, text))
    }

    pub(crate) fn digest(&self) -> Digest {
        let (games, tried) = (counted(self.games, "game"), counted(self.tried, "set"));
        Digest {
            kind: "Tuning report",
            extent: format!("{games} of {tried} of rules, from seed {}", self.seed),
            findings: self.findings.clone(),
            caveat: self.caveat(),
            comparison: self.comparison(),
            start: None,
        }
    }

    /// Where the figures come from, and who played.
    fn caveat(&self) -> String {
        let source = match &self.confirmation {
            Some(Confirmation { games, seed }) => format!(
                "Each figure is from {} that the search did not use, from seed {seed}. ",
                counted(games, "game")
            ),
            None => "Each figure is from the search's own games. ".to_owned(),
        };
        let refused = match self.refused {
            0 => String::new(),
            count => format!("The rules refused {}. ", counted(count, "combination")),
        };
        source + &refused + &caveat(&self.trials, self.comparison().map_or(0, |table| table.tests))
    }

    /// The unchanged rules beside the chosen ones, which shows what else the change does.
    fn comparison(&self) -> Option<Comparison> {
        let wished: Vec<_> = self.wishes.iter().map(|wish| &*wish.name).collect();
        (self.trials.len() > 1).then(|| Comparison::new(&self.trials, None, &wished))
    }

    /// Comments for the top of the rules file, so that it never passes for more than it is.
    pub(crate) fn comments(&self) -> String {
        self.findings.iter().map(|finding| format!("# {}\n", Escaped(&finding.text))).collect()
    }

    /// A web page under the game's `title`, with no script and nothing to load.
    pub(crate) fn html(&self, title: &str) -> impl Display {
        Page::new(title, self.digest(), None, &self.trials)
    }
}
