//! Game records: a TOML header, a line `---`, and then one step a line.
//!
//! ```text
//! format = 1
//! game = "choosy-sushi"
//! seed = "42"
//!
//! [rules]
//! players = 2
//! ---
//! * order S2
//! ```
//!
//! A [`Record`] parses from and displays as this text. [`Reader`] reads one from a file,
//! when the game is not known beforehand.

mod comments;
mod error;
mod header;
mod origin;
mod players;
mod read;
mod step;
mod twin;
mod write;

pub use error::RecordError;
pub use read::{CutLine, Reader};
pub use step::{Step, StepError};
pub(crate) use twin::Miscast;

use crate::position::Position;
use crate::{Actor, Finite, Game, Seat, Seed};
use comments::Comments;

/// The newest version of the format. A record that starts from a [position](Record::position) is
/// written in it, and any other in format 1.
pub const FORMAT: u32 = 2;

/// The most bytes in a record. Its header has [its own limit](crate::options::MAX_BYTES).
pub const MAX_BYTES: u64 = 256 << 20;

/// The most bytes in a line after the header.
pub const MAX_LINE_BYTES: usize = 4 << 10;

const MARK_SPACING: usize = 128;

/// A count of steps for each seat, and then for chance.
type Counts = [usize; Seat::COUNT + 1];

/// A game so far: its rules and steps, all checked, and the comments of the file that it came from.
///
/// It holds every secret. Show players a [`Perspective`](crate::Perspective) of it instead.
#[derive(Clone)]
pub struct Record<G: Game> {
    rules: G,
    seed: Option<Seed>,
    seats: Option<Vec<String>>,
    /// `None` for a record that starts where its game does.
    origin: Option<Box<Origin>>,
    steps: Vec<Step<G::Action>>,
    state: G::State,
    /// The position at every `MARK_SPACING` steps from the start, so that no replay starts far back.
    marks: Vec<G::State>,
    counts: Counts,
    comments: Comments,
}

/// What a record knows of the position that it starts from.
#[derive(Debug, Clone, Default)]
struct Origin {
    /// The position as it was given, which may leave secrets unknown.
    given: Position,
    /// Whether those secrets were dealt from a seed of this game's own, and so are to be kept.
    is_dealt: bool,
    /// How many steps came before the position, so that the seed's streams go on where they were.
    skipped: Counts,
}

impl<G: Game> Record<G> {
    /// A record with no steps yet.
    pub fn new(rules: G) -> Self {
        let state = rules.start();
        Self::starting_at(rules, state)
    }

    fn starting_at(rules: G, state: G::State) -> Self {
        Self {
            rules,
            seed: None,
            seats: None,
            origin: None,
            steps: Vec::new(),
            state,
            marks: vec![state],
            counts: Default::default(),
            comments: Comments::default(),
        }
    }

    /// The rules.
    pub fn rules(&self) -> &G {
        &self.rules
    }

    /// The seed of the steps to come, if there is one.
    pub fn seed(&self) -> Option<Seed> {
        self.seed
    }

    /// Sets or removes the seed.
    pub fn set_seed(&mut self, seed: Option<Seed>) {
        self.seed = seed;
    }

    /// Who sits in each seat, such as `human` or a bot, if the record says.
    pub fn seats(&self) -> Option<&[String]> {
        self.seats.as_deref()
    }

    /// Says who sits in each seat.
    ///
    /// # Errors
    ///
    /// Unless there is one entry for each player, each a line of 1 to 1,000 printable characters.
    pub fn set_seats(&mut self, seats: Vec<String>) -> Result<(), crate::options::OptionError> {
        header::check_seats(&seats, self.rules.players())?;
        self.seats = Some(seats);
        Ok(())
    }

    /// Drops every comment.
    #[doc(hidden)]
    pub fn forget_comments(&mut self) {
        self.comments = Comments::default();
    }

    /// The steps so far.
    pub fn steps(&self) -> &[Step<G::Action>] {
        &self.steps
    }

    /// The position before the first step.
    pub(crate) fn start(&self) -> &G::State {
        &self.marks[0]
    }

    /// The position after the last step.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// How many of the steps this actor took.
    pub fn steps_by(&self, actor: Actor) -> usize {
        self.counts[slot(actor)]
    }

    /// Each step with the position before it.
    pub fn replay(&self) -> impl Iterator<Item = (G::State, Step<G::Action>)> {
        self.replay_from(0)
    }

    /// Like [`replay`](Self::replay) without its first `steps` steps, which cost almost nothing.
    pub fn replay_from(&self, steps: usize) -> impl Iterator<Item = (G::State, Step<G::Action>)> {
        let steps = steps.min(self.steps.len());
        let mark = steps / MARK_SPACING;
        let replay =
            self.steps[mark * MARK_SPACING..].iter().scan(self.marks[mark], |state, &step| {
                let before = *state;
                self.rules.play_unchecked(state, step.action);
                Some((before, step))
            });
        replay.skip(steps % MARK_SPACING)
    }

    /// Every position, from the start to the one after the last step.
    pub fn positions(&self) -> impl Iterator<Item = G::State> {
        self.replay().map(|(before, _)| before).chain([self.state])
    }

    /// Adds a step.
    ///
    /// # Errors
    ///
    /// If it is not this actor's step, or the action is illegal. The record is then as it was.
    pub fn push(&mut self, actor: Actor, action: G::Action) -> Result<(), StepError<G::Illegal>> {
        match self.rules.to_act(&self.state) {
            None => return Err(StepError::Over),
            Some(to_act) if to_act != actor => return Err(StepError::OutOfTurn { actor, to_act }),
            Some(_) => self.rules.play(&mut self.state, action).map_err(StepError::Illegal)?,
        }
        self.steps.push(Step { actor, action });
        self.counts[slot(actor)] += 1;
        if self.steps.len().is_multiple_of(MARK_SPACING) {
            self.marks.push(self.state);
        }
        Ok(())
    }

    /// Keeps only the first `len` steps. Comments on the others stay, at the end.
    pub fn truncate(&mut self, len: usize) {
        let Some((state, _)) = self.replay_from(len).next() else { return };
        self.steps.drain(len..).for_each(|step| self.counts[slot(step.actor)] -= 1);
        self.marks.truncate(len / MARK_SPACING + 1);
        self.comments.truncate(len);
        self.state = state;
    }
}

fn slot(actor: Actor) -> usize {
    actor.seat().map_or(Seat::COUNT, Seat::index)
}
