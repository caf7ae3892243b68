//! The findings of a comparison: what its trials differ in, from what matters most.

use piecepack_core::text::{self, Quoted, counted};

use crate::agreement::trend;
use crate::comparison::{Column, Comparison, SLIGHT};
use crate::findings::{finding, name_of};
use crate::named::{ORDER_GAP, lower};
use crate::{Finding, Topic};

/// How many differences get a sentence each, and how many more are named.
const FEWEST_TOLD: usize = 2;
const MOST_TOLD: usize = 5;
const MOST_NAMED: usize = 4;
/// How many differences are told that only some of a panel show.
const MOST_DISPUTED: usize = 2;

impl Comparison {
    /// `order` is the finding on the order of play, with the widest gap that it claims. It stands
    /// among the differences by that size. A ranking that nobody asked for is told only if it is clear.
    pub(crate) fn findings(
        &self,
        is_rank_asked: bool,
        order: Option<(Finding, f64)>,
    ) -> Vec<Finding> {
        let ranking = self.ranking().filter(|(ranking, _)| is_rank_asked || ranking.is_claim);
        let ranked = self.ranked().filter(|_| ranking.as_ref().is_some_and(|it| it.0.is_claim));
        let others = (self.columns.iter())
            .filter(|column| column.differs() && ranked.is_none_or(|it| it.0.name != column.name));
        let others: Vec<_> = others.collect();
        let main = others.iter().filter(|column| column.matters()).count();
        let (told, rest) = others.split_at(main.clamp(FEWEST_TOLD, MOST_TOLD).min(others.len()));

        let mut weighed =
            Vec::from_iter(ranking.map(|(ranking, size)| {
                (ranking, if is_rank_asked { f64::INFINITY } else { size })
            }));
        weighed.extend(order);
        weighed.extend(told.iter().filter_map(|column| {
            Some((self.difference(column)?, if column.matters() { column.size() } else { 0.0 }))
        }));
        weighed.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut findings: Vec<_> = weighed.into_iter().map(|(finding, _)| finding).collect();
        if !self.columns.iter().any(Column::differs) {
            let text = match (self.is_uniform, self.is_varied) {
                (true, _) => {
                    "No measure differs at all between the trials: these games came out the same in each."
                }
                _ if !self.kinds.is_empty() => {
                    "No difference between the trials holds for every kind of player."
                }
                (_, true) => {
                    "No measure clearly differs between the trials. More games would show a smaller difference."
                }
                _ => "No measure clearly differs between the trials.",
            };
            findings.insert(
                usize::from(is_rank_asked).min(findings.len()),
                finding(Topic::Rules, false, text.to_owned()),
            );
        } else if !rest.is_empty() {
            let named = rest.iter().take(MOST_NAMED).map(|column| column.wording.phrase());
            let more = (rest.len() > MOST_NAMED).then(|| counted(rest.len() - MOST_NAMED, "other"));
            let text =
                format!("The trials also differ in {}.", text::list(named.chain(more), "and"));
            let after_claims = findings.iter().rposition(|it| it.is_claim).map_or(0, |at| at + 1);
            findings.insert(after_claims, finding(Topic::Rules, true, text));
        }
        let mut disputes: Vec<_> = self.columns.iter().filter_map(|it| self.dispute(it)).collect();
        disputes.sort_by(|a, b| b.1.total_cmp(&a.1));
        findings.extend(disputes.into_iter().take(MOST_DISPUTED).map(|(finding, _)| finding));
        findings
    }

    fn difference(&self, column: &Column) -> Option<Finding> {
        let [low, high] = column.extremes?;
        let [less, more] = [column.cells[low]?, column.cells[high]?];
        let gaps: Vec<_> =
            more.beside(&less).flatten().map(|(more, less)| more.less(less)).collect();
        let skill = (gaps.len() > 1).then(|| format!(" The difference {}.", trend(&gaps)));
        let text = format!(
            "With {}, {} With {} it is {}.{}",
            self.name_of(low),
            lower(&column.wording.with(&column.unit.show(less.estimate.value))),
            self.name_of(high),
            column.unit.show(more.estimate.value),
            skill.unwrap_or_default()
        );
        Some(finding(Topic::Rules, true, text))
    }

    /// The largest difference in a main measure that one kind of player shows and another does not.
    fn dispute(&self, column: &Column) -> Option<(Finding, f64)> {
        if !column.is_main || column.differs() {
            return None;
        }
        let cells = || column.cells.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)));
        let mut widest = None;
        for ((low, less), (high, more)) in cells().flat_map(|a| cells().map(move |b| (a, b))) {
            let Some(pairs) = more.beside(&less).collect::<Option<Vec<_>>>() else { continue };
            let kinds = || self.kinds.iter().zip(&pairs);
            let gap = |(_, (more, less)): &(_, &(crate::Estimate, crate::Estimate))| {
                more.value - less.value
            };
            let most = kinds().max_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            let least = kinds().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            let (more, less) = *most.1;
            let size = column.unit.gap([less.value, more.value]);
            if more.is_clearly_above(less) && widest.as_ref().is_none_or(|(_, it)| size > *it) {
                let [most, least] = [most, least].map(|(kind, (more, less))| {
                    let [from, to] = [less, more].map(|it| column.unit.show(it.value));
                    format!("from {from} to {to} among {} players", Quoted(kind))
                });
                let (from, to) = (self.name_of(low), self.name_of(high));
                let text = format!(
                    "Not every kind of player shows a difference in {}. From {from} to {to} it goes {most}, but {least}.",
                    column.wording.phrase()
                );
                widest = Some((finding(Topic::Rules, false, text), size));
            }
        }
        widest.filter(|(_, size)| *size >= SLIGHT)
    }

    /// Which trial ranks first and whom it clearly beats, with the size of the difference.
    fn ranking(&self) -> Option<(Finding, f64)> {
        let ((column, is_highest_first), (&first, rest)) =
            (self.ranked()?, self.order.split_first()?);
        let best = column.cells[first]?;
        let rest: Vec<_> = rest.iter().filter_map(|&it| Some((it, column.cells[it]?))).collect();
        let beaten = rest.iter().filter(|(_, other)| match is_highest_first {
            true => best.is_clearly_above(other),
            false => other.is_clearly_above(&best),
        });
        let beaten: Vec<_> = beaten.map(|&(trial, _)| self.name_of(trial)).collect();
        let (most, more) = match (is_highest_first, column.name == ORDER_GAP) {
            (true, _) => ("highest", "higher"),
            (false, true) => ("fairest", "fairer"),
            (false, false) => ("lowest", "lower"),
        };
        let verdict = match beaten.len() {
            _ if rest.is_empty() => "No other trial has a reading of it.".to_owned(),
            0 => "These games cannot tell it from the others.".to_owned(),
            count if count == rest.len() => format!("It is clearly {more} than the rest."),
            1..=3 => format!(
                "It is clearly {more} than {}, and cannot be told from the rest.",
                text::list(&beaten, "and")
            ),
            count => format!("It is clearly {more} than {count} of the {} others.", rest.len()),
        };
        let figure = column.wording.with(&best.estimate.show(column.unit));
        let text =
            format!("With {} the game came out {most}. {figure} {verdict}", self.name_of(first));
        Some((finding(Topic::Rules, !beaten.is_empty(), text), column.size()))
    }

    fn name_of(&self, trial: usize) -> String {
        name_of(trial, &self.labels[trial])
    }
}
