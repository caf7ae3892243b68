//! A perspective that has been read back.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use crate::text::Quoted;
use crate::{Actor, Game, Outcome, Seat, Set, Told};

/// What a [`Perspective`](crate::Perspective) deserializes as: the line that a `cmd:` bot gets, the
/// output of `replay --json`, or a table from the server. Keys that it does not know are ignored.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Snapshot<G: Game> {
    /// The rules.
    pub rules: G,
    /// How many steps have been played.
    pub step: usize,
    /// Who takes the next step, or `None` once the game is over.
    pub to_act: Option<Actor>,
    /// The viewer's own choices.
    pub legal: Vec<G::Action>,
    /// What the viewer knows of the position.
    pub view: G::View,
    /// The steps as the viewer saw them, or only the newest of them.
    pub log: Vec<Told<G::Event>>,
    /// The winners and scores, once the game is over.
    pub outcome: Option<Outcome>,
}

#[derive(Deserialize)]
struct Data<O, V, E> {
    game: String,
    rules: O,
    step: usize,
    to_act: Option<Actor>,
    legal: Vec<String>,
    view: V,
    log: Vec<Told<E>>,
    winners: Option<Set<Seat>>,
    scores: Option<Vec<i32>>,
}

impl<'de, G> Deserialize<'de> for Snapshot<G>
where
    G: Game<View: DeserializeOwned, Event: DeserializeOwned>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Data { game, rules, step, to_act, legal, view, log, winners, scores } =
            Data::deserialize(deserializer)?;
        if game != G::NAME {
            return Err(Error::custom(format_args!("expected {}, not {}", G::NAME, Quoted(&game))));
        }
        let legal = legal.iter().map(|action| action.parse().map_err(Error::custom));
        Ok(Self {
            rules: G::new(rules).map_err(Error::custom)?,
            step,
            to_act,
            legal: legal.collect::<Result<_, _>>()?,
            view,
            log,
            outcome: winners.zip(scores).map(|(winners, scores)| Outcome::new(winners, scores)),
        })
    }
}
