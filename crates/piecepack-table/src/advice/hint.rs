//! Advice for a person or a program.

use std::collections::BTreeMap;

use piecepack_bots::{Advice, Appraisal, Decision};
use piecepack_core::{Names, Seat};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::present::extras::{Odds, Wording};
use crate::{Picture, Present, Tint};

/// How many actions a picture ranks, and how many its brief form does.
const MOST_SHOWN: usize = 5;
const FEWEST_SHOWN: usize = 2;

/// What the seat to act should do, from its view alone.
///
/// It serializes as `seat`, `action`, `actions` (`action`, `win`, `visits`, `meaning`, `words` and
/// `why`, best first), a learned bot's `policy` and, if the game has them, `odds`.
#[derive(Debug, Clone, PartialEq)]
pub struct Hint {
    seat: Seat,
    advice: Advice<String>,
    /// What each of the actions would do.
    meanings: Vec<String>,
    wordings: Vec<Wording>,
    odds: Option<Odds>,
}

impl Hint {
    pub(crate) fn new<G: Present>(decision: &Decision<'_, G>, advice: Advice<G::Action>) -> Self {
        let (rules, view, names) =
            (decision.rules(), decision.view(), Names::new(decision.seat().into()));
        let actions = || advice.actions().iter().map(|one| one.action);
        Self {
            seat: decision.seat(),
            meanings: actions().map(|action| rules.describe(view, action, &names)).collect(),
            wordings: actions()
                .map(|action| G::EXTRAS.wording(rules, view, action, &names))
                .collect(),
            advice: advice.map(|action| action.to_string()),
            odds: G::EXTRAS.odds(rules, view),
        }
    }

    /// The seat that is advised.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The actions in their notation, best first.
    pub fn advice(&self) -> &Advice<String> {
        &self.advice
    }

    /// The best few actions in words, and then the odds.
    pub fn picture(&self) -> Picture {
        let shown = || self.advice.actions().iter().zip(&self.wordings).take(MOST_SHOWN);
        let width = shown().map(|(one, _)| one.action.len()).max().unwrap_or(0);
        let mut picture = Picture::new();
        picture.paragraph(Tint::Strong, &self.wordings[0].to_string());
        picture.paragraph(
            Tint::Plain,
            &format!("Type `{}`. Your chance of winning is about:", self.advice.action()),
        );
        for (place, (one, wording)) in shown().enumerate() {
            let text = if place == 0 { format!("{}.", wording.words) } else { wording.to_string() };
            let lead = format!("{:>5.0}%  {:<width$}  ", 100.0 * one.win, one.action);
            let indent = " ".repeat(lead.len());
            let layout = textwrap::Options::new(Picture::WIDTH)
                .initial_indent(&lead)
                .subsequent_indent(&indent);
            for line in textwrap::wrap(&text, layout) {
                if place < FEWEST_SHOWN { picture.line() } else { picture.aside() }
                    .add(Tint::Plain, line);
            }
        }
        for line in self.odds.iter().flat_map(|odds| odds.picture.lines()) {
            picture.aside();
            line.iter().for_each(|span| _ = picture.add(span.tint, &span.text));
        }
        picture
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Explained<'a> {
            #[serde(flatten)]
            appraisal: &'a Appraisal<String>,
            meaning: &'a String,
            #[serde(flatten)]
            wording: &'a Wording,
        }
        let actions = self.advice.actions().iter().zip(&self.meanings).zip(&self.wordings);
        let explain = |((appraisal, meaning), wording)| Explained { appraisal, meaning, wording };
        let actions: Vec<_> = actions.map(explain).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("seat", &self.seat)?;
        map.serialize_entry("action", &self.advice.action())?;
        map.serialize_entry("actions", &actions)?;
        if !self.advice.policy().is_empty() {
            let policy: BTreeMap<_, _> = self.advice.policy().iter().cloned().collect();
            map.serialize_entry("policy", &policy)?;
        }
        if let Some(odds) = &self.odds {
            map.serialize_entry("odds", odds)?;
        }
        map.end()
    }
}

/// Odds serialize as a map from each place to its chances.
impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.chances.iter().map(|(place, chances)| (place, chances)))
    }
}
