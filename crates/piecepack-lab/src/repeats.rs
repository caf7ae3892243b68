//! Noticing that a trial plays the same few games over and over.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use serde::{Deserialize, Serialize};

/// A hash of a game's actions. Parts from different machines must agree on it, so it is FNV-1a of
/// their notation, cut to 48 bits so that no JSON reader rounds it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) const EMPTY: Self = Self(0x9ce4_8422_2325);

    pub(crate) fn with(self, action: impl Display) -> Self {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(format!("{action}\n").bytes().fold(self.0, mix) % (1 << 48))
    }
}

/// The one game that each arrangement of the bots has played. It is `None` once chance or a bot has
/// varied: games that are then alike by luck are samples like any other.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Repeats(Option<BTreeMap<u32, Fingerprint>>);

impl Repeats {
    pub(crate) const UNPLAYED: Self = Self(Some(BTreeMap::new()));
    pub(crate) const VARIED: Self = Self(None);

    pub(crate) fn of(arrangement: u32, game: Fingerprint) -> Self {
        Self(Some(BTreeMap::from([(arrangement, game)])))
    }

    pub(crate) fn is_varied(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn add(&mut self, arrangement: u32, game: Fingerprint) {
        self.0.take_if(|games| *games.entry(arrangement).or_insert(game) != game);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        match &other.0 {
            Some(games) => {
                games.iter().for_each(|(&arrangement, &game)| self.add(arrangement, game))
            }
            None => *self = Self::VARIED,
        }
    }

    /// How many different games there were among those `played`, if the rest only repeated them.
    pub(crate) fn distinct(&self, played: u64) -> Option<u64> {
        let games = self.0.as_ref().filter(|games| (1..played).contains(&(games.len() as u64)))?;
        Some(games.values().collect::<BTreeSet<_>>().len() as u64)
    }
}
