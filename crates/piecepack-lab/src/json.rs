//! A report as JSON.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::{Notable, Report, Trial};

/// The newest version of the JSON. Only a run from a position is written in it, so that a release
/// that knows no positions refuses to merge it.
pub(crate) const FORMAT: u64 = 2;

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &if self.first().start().is_some() { FORMAT } else { 1 })?;
        map.serialize_entry("game", self.game())?;
        map.serialize_entry("seed", &self.saved.is_none().then(|| self.seed().to_string()))?;
        if let Some(saved) = &self.saved {
            map.serialize_entry("left_out", &saved.left_out)?;
        }
        totals(self.first(), &mut map)?;
        map.serialize_entry("findings", &self.findings())?;
        map.serialize_entry("overview", &self.overview())?;
        map.serialize_entry("trials", self.trials())?;
        map.serialize_entry("shard", &self.shard.to_string())?;
        map.serialize_entry("run", &self.run)?;
        map.end()
    }
}

impl Serialize for Trial {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let notable =
            Notable::ALL.into_iter().filter_map(|kind| Some((kind.name(), self.notable(kind)?)));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("label", self.label())?;
        totals(self, &mut map)?;
        map.serialize_entry("notable", &notable.collect::<std::collections::BTreeMap<_, _>>())?;
        map.serialize_entry("measures", &self.measures())?;
        if self.has_panel() {
            let kind = |it: &Trial| json!({ "name": it.seats()[0], "games": it.games(), "measures": it.measures() });
            map.serialize_entry("panel", &self.kinds().iter().map(kind).collect::<Vec<_>>())?;
        }
        map.serialize_entry("sections", &self.sections())?;
        map.serialize_entry("setup", &self.setup)?;
        map.serialize_entry("tally", &self.tally)?;
        map.end()
    }
}

fn totals<M: SerializeMap>(trial: &Trial, map: &mut M) -> Result<(), M::Error> {
    map.serialize_entry("seats", trial.seats())?;
    map.serialize_entry("games", &trial.games())?;
    map.serialize_entry("steps", &trial.steps())?;
    map.serialize_entry("draws", &trial.draws())?;
    map.serialize_entry("forfeits", &trial.forfeits())?;
    map.serialize_entry("wins", &trial.wins())?;
    map.serialize_entry("wins_by_seat", &trial.wins_by_seat())?;
    map.serialize_entry("wins_by_order", &trial.wins_by_order())
}
