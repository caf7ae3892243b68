//! All that one viewer may be shown of a game.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::{Actor, Game, Names, Narrate, Outcome, Record, Viewer};

/// A step as one viewer saw it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Told<E> {
    /// Who acted.
    pub actor: Actor,
    /// What the viewer saw, in sentences.
    pub text: String,
    /// What the viewer saw.
    pub event: E,
    /// Whether it is one of a long run of set-up steps. It serializes only when it is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub routine: bool,
}

/// A record as one viewer knows it. Two records that the viewer cannot tell apart give the same
/// answers here, and serialize to the same bytes.
///
/// It serializes as a map of `game`, `rules`, `step`, `to_act`, `legal`, `view` and `log`, with
/// `winners` and `scores` once the game is over.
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
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", G::NAME)?;
        map.serialize_entry("rules", self.rules().options())?;
        map.serialize_entry("step", &self.step())?;
        map.serialize_entry("to_act", &self.to_act())?;
        map.serialize_entry("legal", &legal)?;
        map.serialize_entry("view", &self.view())?;
        map.serialize_entry("log", &Log(self))?;
        if let Some(outcome) = self.outcome() {
            map.serialize_entry("winners", &outcome.winners())?;
            map.serialize_entry("scores", outcome.scores())?;
        }
        map.end()
    }
}

/// Serializes the log entry by entry, since that of a long game would not fit in memory.
struct Log<'a, G: Game>(&'a Perspective<'a, G>);

impl<G: Game> Serialize for Log<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.log())
    }
}
