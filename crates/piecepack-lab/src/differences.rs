//! The findings of a comparison: what its trials differ in, from what matters most.

use piecepack_core::text::{self, counted};

use crate::comparison::{Column, Comparison};
use crate::findings::{finding, name_of};
use crate::named::ORDER_GAP;
use crate::{Finding, Topic};

/// How many differences get a sentence each, and how many more are named.
const FEWEST_TOLD: usize = 2;
const MOST_TOLD: usize = 5;
const MOST_NAMED: usize = 6;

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
            let named = rest.iter().take(MOST_NAMED).map(|column| format!("`{}`", column.name));
            let more = (rest.len() > MOST_NAMED).then(|| counted(rest.len() - MOST_NAMED, "other"));
            let text =
                format!("The trials also differ in {}.", text::list(named.chain(more), "and"));
            let after_claims = findings.iter().rposition(|it| it.is_claim).map_or(0, |at| at + 1);
            findings.insert(after_claims, finding(Topic::Rules, true, text));
        }
        findings
    }

    fn difference(&self, column: &Column) -> Option<Finding> {
        let [low, high] = column.extremes?.map(|trial| {
            let value = column.unit.show(column.value(trial).unwrap_or_default());
            format!("{value} with {}", self.name_of(trial))
        });
        let text = format!(
            "{} (`{}`): {low}, and {high}.",
            column.meaning.replace(": ", ", "),
            column.name
        );
        Some(finding(Topic::Rules, true, text))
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
            (true, _) => ("has the highest", "higher"),
            (false, true) => ("came out fairest, with the lowest", "fairer"),
            (false, false) => ("has the lowest", "lower"),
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
        let figure = best.estimate.show(column.unit);
        let text = format!(
            "With {} the game {most} `{}`: {figure}. {verdict}",
            self.name_of(first),
            column.name
        );
        Some((finding(Topic::Rules, !beaten.is_empty(), text), column.size()))
    }

    fn name_of(&self, trial: usize) -> String {
        name_of(trial, &self.labels[trial])
    }
}
