//! The news in a few lines. Results stay, and the steps that led to a result give way to it.

use std::mem::discriminant;

use piecepack_core::{Actor, Names, Narrate};
use under_the_cupboard::{Event, Fact};

use super::recap::prize;
use crate::News;

pub(super) fn news(steps: &[(usize, Actor, Event)], names: &Names) -> Vec<News> {
    let (mut past_rounds, mut results, mut prizes) = (Vec::new(), Vec::new(), Vec::new());
    // Since the last result, the latest line of each kind, or of each kind and seat.
    let (mut details, mut entered) = (Vec::new(), None);
    for (step, fact) in
        steps.iter().flat_map(|(step, _, event)| event.facts().iter().map(|fact| (*step, *fact)))
    {
        let line = |seat| News::new(step, seat, words(fact, names));
        let mut detail = |kind, key, seat| {
            details.retain(|(earlier, _)| *earlier != (kind, key));
            details.push(((kind, key), line(Some(seat))));
        };
        match fact {
            Fact::Bid { seat, .. }
            | Fact::Passed { seat }
            | Fact::Spent { seat, .. }
            | Fact::ShieldFlipped { seat, .. } => detail(None, Some(seat), seat),
            Fact::Stacked { seat, .. }
            | Fact::TileFlipped { seat, .. }
            | Fact::PawnPlaced { seat, .. }
            | Fact::ElephantPlaced { seat, .. }
            | Fact::Moved { seat, .. } => detail(Some(discriminant(&fact)), None, seat),
            Fact::Shown { .. } => details.clear(),
            Fact::Started { .. } => (entered, details) = (Some(step), Vec::new()),
            Fact::Sold { seat, .. } | Fact::Admitted { seat } => {
                details.clear();
                results.push(line(Some(seat)));
            }
            Fact::Unsold { .. } | Fact::IncomePaid { .. } | Fact::IncomeCapped { .. } => {
                details.clear();
                results.push(line(None));
            }
            Fact::ItemTaken { seat, item, from } if from != Some(seat) => {
                prizes.push(News::new(step, Some(seat), prize(seat, item, from, names)));
            }
            // The end of a visit says all that matters of its round.
            Fact::Left { seat, .. } | Fact::Expelled { seat, .. } => {
                past_rounds.push(News { from: entered.take(), ..line(Some(seat)) });
                past_rounds.append(&mut prizes);
                (results, details) = (Vec::new(), Vec::new());
            }
            _ => {}
        }
    }
    let details = details.into_iter().map(|(_, line)| line).collect();
    [past_rounds, results, details, prizes].concat()
}

fn words(fact: Fact, names: &Names) -> String {
    let mut words = fact.narrate(names);
    // The question tells what is left of the will, and a phone has room for few words.
    if let (Fact::Spent { .. } | Fact::ShieldFlipped { .. }, Some(colon)) = (fact, words.rfind(':'))
    {
        words.replace_range(colon.., ".");
    }
    words
}
