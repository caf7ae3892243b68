//! A game in progress, whichever game it is.

pub(crate) mod answer;
pub(crate) mod hosted;
pub(crate) mod indexed;
pub(crate) mod occupant;
pub(crate) mod of_game;
mod privacy;
mod trace;

use std::fmt::Debug;
use std::io::{self, Write};

use piecepack_bots::{BotError, BotSpec};
use piecepack_core::options::OptionError;
use piecepack_core::{Actor, Outcome, Seat, Seed, Set, SetupError, UndoError, Viewer};

use crate::{Entry, Hint, Hosted, Indexed, Occupant, Picture, Prompt, Ruleset, Slip};

/// A game in progress, in strings, JSON and pictures.
///
/// A method that takes a viewer or a seat answers with only what that one knows. The seed, the
/// record, its lines and the trace hold every secret.
pub trait Table: Hosted + Indexed + Debug + Send + Sync {
    /// Which game this is.
    fn game(&self) -> &'static dyn Entry;

    /// The game under this table's options.
    fn rules(&self) -> Box<dyn Ruleset>;

    /// The same game, with the same chance to come. Its bots start afresh.
    fn copy(&self) -> Box<dyn Table>;

    /// A game that the seat cannot tell from this one, as
    /// [`Session::sample`](piecepack_core::Session::sample).
    fn sample(&self, seat: Seat, seed: Seed) -> Option<Box<dyn Table>>;

    /// The seats that play.
    fn seats(&self) -> Set<Seat>;

    /// Who sits in each seat, if the record says. These may name bots that this release lacks.
    fn occupants(&self) -> Option<&[String]>;

    /// Notes in the record who sits in each seat.
    ///
    /// # Errors
    ///
    /// Unless there is one for each seat.
    fn set_occupants(&mut self, occupants: &[Occupant]) -> Result<(), OptionError>;

    /// Calls the seats by these names in sentences and pictures. An empty one goes by its number.
    fn set_names(&mut self, names: Vec<String>);

    /// How many steps have been played.
    fn step(&self) -> usize;

    /// Who takes the next step, or `None` once the game is over.
    fn to_act(&self) -> Option<Actor>;

    /// The seats that could choose now, as [`Game::waiting_for`](piecepack_core::Game::waiting_for).
    fn waiting_for(&self) -> Set<Seat>;

    /// The winners and scores, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// The aim of the game in a few sentences.
    fn introduction(&self) -> String;

    /// How to play: paragraphs parted by blank lines.
    fn manual(&self) -> String;

    /// The position.
    fn board(&self, viewer: Viewer) -> Picture;

    /// Each seat's score so far, and how it is made up.
    fn score_sheet(&self, viewer: Viewer) -> Picture;

    /// The seat's decision, if it is to act.
    fn prompt(&self, seat: Seat) -> Option<Prompt>;

    /// The seat's legal actions: none, unless it is to act.
    fn legal(&self, seat: Seat) -> Vec<String>;

    /// One entry for each step after the first `since`.
    fn log(&self, viewer: Viewer, since: usize) -> Box<dyn Iterator<Item = LogEntry> + '_>;

    /// Whether the seat knows something that a spectator does not, or is about to choose in
    /// secret. If not, others may watch its screen.
    fn is_private(&self, seat: Seat) -> bool;

    /// Writes the viewer's [`Perspective`](piecepack_core::Perspective) as a line of JSON, with the
    /// first `since` steps left out of its log.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    fn write_json(&self, viewer: Viewer, since: usize, out: &mut dyn Write) -> io::Result<()>;

    /// Writes the viewer's view as JSON.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    fn write_view(&self, viewer: Viewer, out: &mut dyn Write) -> io::Result<()>;

    /// Plays one chance step, if chance is to act, and answers whether it did.
    fn deal(&mut self) -> bool;

    /// Plays what a player typed: an action, or just the words after its verb where that is plain.
    ///
    /// # Errors
    ///
    /// Gives the reason, and changes nothing.
    fn play(&mut self, seat: Seat, typed: &str) -> Result<(), Slip>;

    /// Lets a bot take the next step, if a seat is to act, and answers whether one was. The table
    /// keeps each seat's bot from step to step, for as long as it is asked for by the same spec.
    ///
    /// # Errors
    ///
    /// If the bot gives no legal action. Nothing then changes.
    fn play_bot(&mut self, spec: &BotSpec) -> Result<bool, BotError>;

    /// What a bot would do for the seat to act, if one is, from that seat's view and `seed` alone.
    ///
    /// # Errors
    ///
    /// If the bot gives no legal action.
    fn advise(&self, spec: &BotSpec, seed: Seed) -> Result<Option<Hint>, BotError>;

    /// Takes back the seat's last real choice, as [`Session::undo`](piecepack_core::Session::undo).
    ///
    /// # Errors
    ///
    /// If a roll, a reveal or another seat's step has come since.
    fn undo(&mut self, seat: Seat) -> Result<usize, UndoError>;

    /// The seed, which no seat may learn before the game is over.
    fn seed(&self) -> Seed;

    /// The action of the step with this index.
    fn action(&self, index: usize) -> Option<String>;

    /// The text of the record.
    fn record(&self) -> String;

    /// The text of a record with no steps that starts here, as
    /// [`Record::position`](piecepack_core::Record::position). The referee's holds the seed.
    ///
    /// # Errors
    ///
    /// If the game has no positions.
    fn position(&self, viewer: Viewer) -> Result<String, SetupError>;

    /// Writes a line of JSON for each position: `to_act`, `legal`, `weights` if chance is to act,
    /// and `winners` and `scores` once the game is over.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    fn write_trace(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Counts the sequences of `depth` steps from here, as [`piecepack_core::perft`].
    fn perft(&self, depth: usize, go_on: &mut dyn FnMut(u64) -> bool) -> Option<u64>;
}

/// A step as it is told to one viewer.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogEntry {
    /// Who acted.
    pub actor: Actor,
    /// What the viewer saw, in sentences.
    pub text: String,
    /// Whether it is one of a long run of set-up steps that the picture shows better.
    pub routine: bool,
    /// Whether it uncovered something for this viewer that a spectator did not see.
    pub discovery: bool,
}
