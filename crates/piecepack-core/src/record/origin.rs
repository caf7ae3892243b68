//! Records that start from a position, and not from the start of their game.

use super::{Counts, Origin, Record, slot};
use crate::position::Position;
use crate::{Actor, Game, Seed, SetupError, Viewer};

/// Deals the secrets of a position in a record with no seed, until a session deals them anew.
const STAND_IN: Seed = Seed::new(0);

/// How many deals are tried for one that fits the steps after a position.
const MOST_DEALS: u64 = 1000;

impl<G: Game> Record<G> {
    /// A record with no steps yet, that starts from `state`.
    ///
    /// # Errors
    ///
    /// If the game has no positions, or the state does not fit these rules.
    pub fn from_state(rules: G, state: G::State) -> Result<Self, SetupError> {
        let given = written(&rules, &state, Viewer::Referee)?;
        let record = Self::from_position(rules, given, None)?;
        crate::require!(
            record.state == state,
            "position",
            "it belongs to a game with other options"
        );
        Ok(record)
    }

    pub(super) fn from_position(
        rules: G,
        given: Position,
        seed: Option<Seed>,
    ) -> Result<Self, SetupError> {
        let state = rules.read_position(given.clone(), &mut seed.unwrap_or(STAND_IN).secrets())?;
        let origin = Origin { given, is_dealt: seed.is_some(), skipped: Counts::default() };
        Ok(Self { seed, origin: Some(origin.into()), ..Self::starting_at(rules, state) })
    }

    /// A record with no steps that starts where this one ends, and holds only what `viewer` knows.
    ///
    /// The referee's keeps the seats and the seed, and goes on with the very rolls that would have
    /// come. Two records that any other viewer cannot tell apart give the same text.
    ///
    /// # Errors
    ///
    /// If the game has no positions.
    pub fn position(&self, viewer: impl Into<Viewer>) -> Result<Self, SetupError> {
        let (rules, viewer) = (self.rules.clone(), viewer.into());
        if viewer != Viewer::Referee {
            return Self::from_position(rules, written(&self.rules, &self.state, viewer)?, None);
        }
        let mut origin = match self.origin.as_deref() {
            // Secrets that are still unknown stay so.
            Some(origin) if self.steps.is_empty() => origin.clone(),
            _ => Origin { given: written(&rules, &self.state, viewer)?, ..Origin::default() },
        };
        origin.skipped = std::array::from_fn(|slot| self.skipped()[slot] + self.counts[slot]);
        let (seed, seats, origin) = (self.seed, self.seats.clone(), Some(origin.into()));
        Ok(Self { seed, seats, origin, ..Self::starting_at(rules, self.state) })
    }

    /// A record with no steps and no seed that starts where this one does, but under these rules.
    /// Secrets that its position leaves unknown stay so.
    #[doc(hidden)]
    pub fn start_under(&self, rules: G) -> Result<Self, SetupError> {
        let given = match &self.origin {
            Some(origin) => origin.given.clone(),
            None => written(&self.rules, self.start(), Viewer::Referee)?,
        };
        Self::from_position(rules, given, None)
    }

    /// This record before its first step, with no comments.
    #[doc(hidden)]
    #[must_use]
    pub fn rewound(&self) -> Self {
        let (seed, seats, origin) = (self.seed, self.seats.clone(), self.origin.clone());
        Self { seed, seats, origin, ..Self::starting_at(self.rules.clone(), *self.start()) }
    }

    /// The same steps under another seed, whose streams start at the record's first step. Secrets
    /// that its position leaves unknown are dealt anew from that seed, so that the steps still fit.
    #[doc(hidden)]
    #[must_use]
    pub fn reseeded(&self, seed: Seed) -> Self {
        let mut record = self.clone();
        record.deal_secrets(seed);
        record.origin.iter_mut().for_each(|origin| origin.skipped = Counts::default());
        record.seed = Some(seed);
        record
    }

    /// Whether `viewer` knows something that the record's position leaves unknown, and that was
    /// therefore made up: at the position, or through a step after it.
    #[doc(hidden)]
    pub fn has_made_up(&self, viewer: Viewer) -> bool {
        // After 30 deals that agree, the chance of having missed a difference is under one in a billion.
        const DEALS: usize = 30;
        let differ = |viewer, one: &G::State, other: &G::State| {
            self.rules.view(one, viewer) != self.rules.view(other, viewer)
        };
        let at_start = |viewer| {
            self.deals(STAND_IN).take(DEALS).any(|start| differ(viewer, &start, self.start()))
        };
        let at_end = || {
            let mut others = self.fitting_deals(STAND_IN).take(DEALS);
            others.any(|other| differ(viewer, &other.state, &self.state))
        };
        at_start(Viewer::Referee) && (at_start(viewer) || at_end())
    }

    /// Takes the seed's first deal that the steps fit, so each such deal is as likely as any other.
    /// If it has none, the secrets stay as they are.
    pub(crate) fn deal_secrets(&mut self, seed: Seed) {
        let dealt = self.fitting_deals(seed).next();
        if let Some(dealt) = dealt {
            (self.state, self.marks) = (dealt.state, dealt.marks);
        }
        self.origin.iter_mut().for_each(|origin| origin.is_dealt = true);
    }

    /// The bare steps from each of the seed's deals in which they are legal.
    fn fitting_deals(&self, seed: Seed) -> impl Iterator<Item = Self> {
        self.deals(seed).filter_map(|start| self.replayed(start))
    }

    /// The position under each deal that the seed gives. A record with no position has none.
    fn deals(&self, seed: Seed) -> impl Iterator<Item = G::State> {
        let later = (1..MOST_DEALS).map(move |deal| seed.series()(deal));
        std::iter::once(seed).chain(later).map_while(|seed| self.dealt_from(seed))
    }

    fn dealt_from(&self, seed: Seed) -> Option<G::State> {
        self.rules.read_position(self.origin.as_ref()?.given.clone(), &mut seed.secrets()).ok()
    }

    /// The bare steps from another start, if they are all legal.
    fn replayed(&self, start: G::State) -> Option<Self> {
        let mut record = Self::starting_at(self.rules.clone(), start);
        self.steps.iter().try_for_each(|step| record.push(step.actor, step.action)).ok()?;
        Some(record)
    }

    /// The position to write, if the record has one. Secrets that are dealt are spelled out, so
    /// that a saved game does not depend on how they were.
    pub(super) fn position_to_write(&self) -> Option<Position> {
        let origin = self.origin.as_ref()?;
        let is_open = !origin.is_dealt && self.seed.is_none();
        let whole = (!is_open).then(|| written(&self.rules, self.start(), Viewer::Referee).ok());
        whole.flatten().or_else(|| Some(origin.given.clone()))
    }

    pub(super) fn skipped(&self) -> Counts {
        self.origin.as_ref().map_or_else(Counts::default, |origin| origin.skipped)
    }

    /// How far into the seed's streams the game is: the steps that `actor` has taken, or with
    /// `None` all steps, those before the record's position included.
    #[doc(hidden)]
    pub fn seeded_steps(&self, actor: Option<Actor>) -> u64 {
        let total = |slot: usize| self.skipped()[slot] as u64 + self.counts[slot] as u64;
        actor.map_or_else(|| (0..self.counts.len()).map(total).sum(), |actor| total(slot(actor)))
    }
}

pub(super) fn written<G: Game>(
    rules: &G,
    state: &G::State,
    viewer: Viewer,
) -> Result<Position, SetupError> {
    let position = rules.write_position(&rules.view(state, viewer));
    position.ok_or_else(|| SetupError::unsupported(G::NAME))
}
