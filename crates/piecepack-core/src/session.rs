//! A game in progress.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::options::OptionError;
use crate::record::Miscast;
use crate::text::counted;
use crate::{Actor, Game, Outcome, Record, Seat, Seed, StepError, Stream, Viewer};

/// A game in progress: a [`Record`] that deals its own chance from a seed, and can undo.
///
/// Saving is `session.record().to_string()`, and [`resume`](Self::resume) goes on with the very
/// rolls that would have come. Through serde a session is that same text.
#[derive(Clone)]
pub struct Session<G: Game> {
    record: Record<G>,
    seed: Seed,
    dice: Stream,
}

/// Why nothing was undone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UndoError {
    /// The end of a game may show every secret and the seed, so it is final.
    #[error("the game is over")]
    Over,
    /// The seat has made no choice yet.
    #[error("there is no choice to take back yet")]
    NoChoice,
    /// Chance has acted since the seat's last choice.
    #[error("there has been a roll or a draw since that choice, so it stands")]
    Chance,
    /// The seat's last choice, or what it forced, uncovered something.
    #[error("that choice uncovered something hidden, so it stands")]
    Revealed,
    /// This other seat has acted since.
    #[error("seat {0} has played since that choice, so it stands")]
    OtherSeat(Seat),
}

/// Chance is to act, but the game's [`draw`](Game::draw) gives nothing that its
/// [`check`](Game::check) accepts. That is a fault in the game's code.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the game is broken after {}: {cause}", counted(steps, "step"))]
pub struct DealError {
    steps: usize,
    cause: String,
}

impl<G: Game> Session<G> {
    /// A new game, before its first step.
    pub fn new(rules: G, seed: Seed) -> Self {
        Self::resume(Record::new(rules), seed)
    }

    /// Goes on from a record, with its own seed if it has one and otherwise with `fresh`, which
    /// then also deals any secrets that the record's position leaves unknown.
    pub fn resume(mut record: Record<G>, fresh: Seed) -> Self {
        if record.seed().is_none() {
            record.deal_secrets(fresh);
        }
        let seed = record.seed().unwrap_or(fresh);
        record.set_seed(Some(seed));
        let mut dice = seed.dice();
        dice.seek(record.seeded_steps(Some(Actor::Chance)));
        Self { record, seed, dice }
    }

    /// The rules.
    pub fn rules(&self) -> &G {
        self.record.rules()
    }

    /// The game so far, with its secrets and its seed.
    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    /// The seed, which no seat may learn before the game is over.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Says who sits in each seat, as [`Record::set_seats`] does.
    ///
    /// # Errors
    ///
    /// Unless there is one printable entry for each player.
    pub fn set_seats(&mut self, seats: Vec<String>) -> Result<(), OptionError> {
        self.record.set_seats(seats)
    }

    /// Who takes the next step, or `None` once the game is over.
    pub fn to_act(&self) -> Option<Actor> {
        self.rules().to_act(self.record.state())
    }

    /// What a seat or a spectator knows.
    pub fn view(&self, viewer: impl Into<Viewer>) -> G::View {
        self.rules().view(self.record.state(), viewer.into())
    }

    /// What `seat` may do: nothing, unless it is to act.
    pub fn legal(&self, seat: Seat) -> Vec<G::Action> {
        if self.to_act() == Some(seat.into()) {
            self.rules().legal(self.record.state())
        } else {
            Vec::new()
        }
    }

    /// The winners and scores, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.rules().outcome(self.record.state())
    }

    /// Plays one chance step, if chance is to act, and answers whether it did.
    ///
    /// # Panics
    ///
    /// With a [`DealError`], if the game's code contradicts itself.
    pub fn deal(&mut self) -> bool {
        self.try_deal().unwrap_or_else(|error| panic!("{error}"))
    }

    #[inline(always)]
    fn try_deal(&mut self) -> Result<bool, DealError> {
        if self.to_act() != Some(Actor::Chance) {
            return Ok(false);
        }
        let (drawn, _) = self.dice.step(self.record.rules(), self.record.state());
        match drawn.map(|action| self.record.push(Actor::Chance, action)) {
            Some(Ok(())) => Ok(true),
            pushed => Err(self.take_back_draw(drawn.zip(pushed.and_then(Result::err)))),
        }
    }

    #[cold]
    fn take_back_draw(&mut self, refused: Option<(G::Action, StepError<G::Illegal>)>) -> DealError {
        self.dice.seek(self.record.seeded_steps(Some(Actor::Chance)));
        let cause = match refused {
            Some((action, rule)) => format!("`draw` gives `{action}`, which is refused: {rule}"),
            None => "chance is to act, and `draw` gives nothing".to_owned(),
        };
        DealError { steps: self.record.steps().len(), cause }
    }

    /// Plays a chance step with an outcome of your choice. Later ones are dealt as they would have been.
    ///
    /// # Errors
    ///
    /// If chance is not to act, or that outcome cannot be. Nothing then changes.
    pub fn deal_as(&mut self, outcome: G::Action) -> Result<(), StepError<G::Illegal>> {
        self.record.push(Actor::Chance, outcome).inspect(|()| _ = self.dice.below(1))
    }

    /// A game that `seat` cannot tell from this one, log and all. Its secrets and its chance to come
    /// follow from `seed` and what the seat knows, even if `seed` is this game's own.
    ///
    /// It is `None` if the game's [`recast`](Game::recast) does not lead to the sampled state.
    pub fn sample(&self, seat: Seat, seed: Seed) -> Option<Self> {
        self.try_sample(seat, seed).ok()
    }

    pub(crate) fn try_sample(&self, seat: Seat, seed: Seed) -> Result<Self, Miscast<G>> {
        let mut stream = seed.sampling(seat);
        let fresh = (0..4).fold(0, |bits, _| bits << 16 | u64::from(stream.below(1 << 16)));
        self.record.twin(seat, &mut stream).map(|record| Self::resume(record, Seed::new(fresh)))
    }

    /// Plays chance steps until a seat is to act, and answers which; `None` once the game is over.
    ///
    /// # Panics
    ///
    /// If the game's code contradicts itself, which ours never does. For a game that may, use
    /// [`try_advance`](Self::try_advance).
    pub fn advance(&mut self) -> Option<Seat> {
        self.try_advance().unwrap_or_else(|error| panic!("{error}"))
    }

    /// Like [`advance`](Self::advance), for a game that is still being written.
    ///
    /// # Errors
    ///
    /// If the game draws an outcome that it refuses, or none. The steps before that one stand.
    pub fn try_advance(&mut self) -> Result<Option<Seat>, DealError> {
        while self.try_deal()? {}
        Ok(self.to_act().and_then(Actor::seat))
    }

    /// Plays a seat's choice.
    ///
    /// # Errors
    ///
    /// If the seat is not to act, or the action is illegal. Nothing then changes.
    pub fn play(&mut self, seat: Seat, action: G::Action) -> Result<(), StepError<G::Illegal>> {
        self.record.push(seat.into(), action)
    }

    /// Takes back the seat's last real choice and the forced steps after it, and answers how many
    /// steps that was.
    ///
    /// # Errors
    ///
    /// If a roll, a reveal, another seat's step or the end has come since. Nothing then changes.
    pub fn undo(&mut self, seat: Seat) -> Result<usize, UndoError> {
        self.to_act().ok_or(UndoError::Over)?;
        let steps = self.record.steps().len();
        for index in (0..steps).rev().filter(|_| self.record.steps_by(seat.into()) > 0) {
            let Some((before, step)) = self.record.replay_from(index).next() else { break };
            match step.actor {
                Actor::Chance => return Err(UndoError::Chance),
                Actor::Seat(other) if other != seat => return Err(UndoError::OtherSeat(other)),
                Actor::Seat(_) if self.rules().reveals(&before, step.action) => {
                    return Err(UndoError::Revealed);
                }
                Actor::Seat(_) if self.rules().legal(&before).len() == 1 => {}
                Actor::Seat(_) => {
                    self.record.truncate(index);
                    return Ok(steps - index);
                }
            }
        }
        Err(UndoError::NoChoice)
    }
}

impl Stream {
    /// What the game draws for whoever is to act, and whether there was more than one way.
    ///
    /// It takes exactly one word, even if the game draws without asking, since a game is resumed by
    /// counting its steps.
    #[doc(hidden)]
    #[inline(always)]
    pub fn step<G: Game>(&mut self, rules: &G, state: &G::State) -> (Option<G::Action>, bool) {
        let mut asked = None;
        let action = rules.draw(state, |total| self.below(*asked.insert(total)));
        if asked.is_none() {
            self.below(1);
        }
        (action, asked > Some(1))
    }
}

/// Shows no secret and no seed, so that it is safe in a log.
impl<G: Game> fmt::Debug for Session<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Session");
        fields
            .field("game", &G::NAME)
            .field("steps", &self.record.steps().len())
            .finish_non_exhaustive()
    }
}

impl<G: Game> Serialize for Session<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.record.serialize(serializer)
    }
}

/// Needs a record with a seed, as every session writes. [`Session::resume`] takes one without.
impl<'de, G: Game> Deserialize<'de> for Session<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = Record::<G>::deserialize(deserializer)?;
        let seed = record.seed().ok_or_else(|| serde::de::Error::missing_field("seed"))?;
        Ok(Self::resume(record, seed))
    }
}
