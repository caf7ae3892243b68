//! All that one viewer may be shown of a game.

use serde::ser::{SerializeSeq, SerializeStruct};
use serde::{Deserialize, Serialize, Serializer};

use crate::{Actor, Game, Names, Narrate, Outcome, Record, Viewer};

/// A step as one viewer saw it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct Told<E> {
    /// Who acted.
    pub actor: Actor,
    /// What the viewer saw, in sentences.
    pub text: String,
    /// What the viewer saw.
    pub event: E,
    /// Whether it is one of a long run of set-up steps. A text format has it only when it is.
    #[serde(default)]
    pub routine: bool,
}

impl<E: Serialize> Serialize for Told<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_whole = self.routine || !serializer.is_human_readable();
        let mut fields = serializer.serialize_struct("Told", 3 + usize::from(is_whole))?;
        fields.serialize_field("actor", &self.actor)?;
        fields.serialize_field("text", &self.text)?;
        fields.serialize_field("event", &self.event)?;
        if is_whole {
            fields.serialize_field("routine", &self.routine)?;
        }
        fields.end()
    }
}

/// A record as one viewer knows it. Two records that the viewer cannot tell apart give the same
/// answers here, and serialize to the same bytes.
///
/// It serializes as a map of `game`, `rules`, `step`, `to_act`, `legal`, `view` and `log`, with
/// `winners` and `scores` once the game is over. A [`Snapshot`](crate::Snapshot) reads that back.
pub struct Perspective<'a, G: Game> {
    record: &'a Record<G>,
    viewer: Viewer,
    names: Names,
    log_start: usize,
}

impl<G: Game> Record<G> {
    /// This record as a seat or a spectator knows it.
    pub fn perspective(&self, viewer: impl Into<Viewer>) -> Perspective<'_, G> {
        let viewer = viewer.into();
        Perspective { record: self, viewer, names: Names::new(viewer), log_start: 0 }
    }
}

impl<G: Game> Perspective<'_, G> {
    /// Leaves the first `steps` steps out of the log.
    #[must_use]
    pub fn since(self, steps: usize) -> Self {
        Self { log_start: steps, ..self }
    }

    /// Calls the seats by these names in the log's sentences.
    #[must_use]
    pub fn with_names(self, names: Vec<String>) -> Self {
        Self { names: Names::with_names(self.viewer, names), ..self }
    }

    /// The rules.
    pub fn rules(&self) -> &G {
        self.record.rules()
    }

    /// How many steps have been played.
    pub fn step(&self) -> usize {
        self.record.steps().len()
    }

    /// Who takes the next step, or `None` once the game is over.
    pub fn to_act(&self) -> Option<Actor> {
        self.rules().to_act(self.record.state())
    }

    /// What the viewer knows of the position.
    pub fn view(&self) -> G::View {
        self.rules().view(self.record.state(), self.viewer)
    }

    /// The viewer's own choices. For the referee, those of whichever seat is to act.
    pub fn legal(&self) -> Vec<G::Action> {
        match self.to_act() {
            Some(Actor::Seat(seat)) if self.viewer.is_privy_to(seat) => {
                self.rules().legal(self.record.state())
            }
            _ => Vec::new(),
        }
    }

    /// The steps as the viewer saw them, one entry for each.
    pub fn log(&self) -> impl Iterator<Item = Told<G::Event>> {
        self.record.replay_from(self.log_start).map(|(before, step)| {
            let event = self.rules().tell(&before, step.action, self.viewer);
            let (text, routine) = (event.narrate(&self.names), event.is_routine());
            Told { actor: step.actor, text, event, routine }
        })
    }

    /// The winners and scores, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.rules().outcome(self.record.state())
    }
}

impl<G: Game> std::fmt::Debug for Perspective<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Perspective")
            .field("step", &self.step())
            .field("view", &self.view())
            .finish()
    }
}

impl<G: Game> Serialize for Perspective<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let legal: Vec<String> = self.legal().iter().map(ToString::to_string).collect();
        let outcome = self.outcome();
        let is_whole = outcome.is_some() || !serializer.is_human_readable();
        let mut fields =
            serializer.serialize_struct("Perspective", if is_whole { 9 } else { 7 })?;
        fields.serialize_field("game", G::NAME)?;
        fields.serialize_field("rules", self.rules().options())?;
        fields.serialize_field("step", &self.step())?;
        fields.serialize_field("to_act", &self.to_act())?;
        fields.serialize_field("legal", &legal)?;
        fields.serialize_field("view", &self.view())?;
        fields.serialize_field("log", &Log(self))?;
        if is_whole {
            fields.serialize_field("winners", &outcome.as_ref().map(Outcome::winners))?;
            fields.serialize_field("scores", &outcome.as_ref().map(Outcome::scores))?;
        }
        fields.end()
    }
}

/// Serializes the log entry by entry, since that of a long game would not fit in memory.
struct Log<'a, G: Game>(&'a Perspective<'a, G>);

impl<G: Game> Serialize for Log<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let length = self.0.step().saturating_sub(self.0.log_start);
        let mut entries = serializer.serialize_seq(Some(length))?;
        self.0.log().try_for_each(|told| entries.serialize_element(&told))?;
        entries.end()
    }
}
