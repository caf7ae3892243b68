//! The legal actions at every position of a record, to compare with another implementation.

use std::fmt::Display;
use std::io::{self, Write};

use piecepack_core::{Actor, Game, Outcome, Record};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
#[serde(bound = "A: Display")]
struct Line<'a, A> {
    to_act: Option<Actor>,
    legal: &'a [Notation<A>],
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<&'a [u32]>,
    #[serde(flatten)]
    outcome: Option<Outcome>,
}

struct Notation<A>(A);

impl<A: Display> Serialize for Notation<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub(crate) fn write<G: Game>(record: &Record<G>, out: &mut dyn Write) -> io::Result<()> {
    let rules = record.rules();
    let (mut legal, mut weights, mut text) = (Vec::new(), Vec::new(), Vec::new());
    for state in record.positions() {
        rules.actions(&state, |action, weight| {
            legal.push(Notation(action));
            weights.push(weight);
        });
        let to_act = rules.to_act(&state);
        let line = Line {
            to_act,
            legal: &legal,
            weights: (to_act == Some(Actor::Chance)).then_some(&weights),
            outcome: rules.outcome(&state),
        };
        serde_json::to_writer(&mut text, &line)?;
        text.push(b'\n');
        out.write_all(&text)?;
        legal.clear();
        weights.clear();
        text.clear();
    }
    Ok(())
}
