//! The games that a program offers.

pub(crate) mod entry;
pub(crate) mod of_game;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use piecepack_core::record::{MAX_BYTES, Reader, RecordError};
use piecepack_core::text::{self, Quoted};
use piecepack_core::{Seed, notation};

use crate::record::Recorded;
use crate::{Entry, FileError, FileFault, GAMES, Opened, Present};

/// The games that a command or a server offers. Two are equal if they list the same names in order.
///
/// ```
/// use piecepack_table::Catalogue;
///
/// let games = Catalogue::new().with::<choosy_sushi::Rules>();
/// assert_eq!(games.find("Choosy-Sushi")?.title(), "Choosy Sushi");
/// assert!(games.find("under-the-cupboard").is_err());
/// # Ok::<(), piecepack_table::UnknownGame>(())
/// ```
#[derive(Clone, Default)]
pub struct Catalogue {
    games: Vec<&'static dyn Entry>,
}

/// A name that is not in the [`Catalogue`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown game {}; {}", Quoted(found), text::suggest(found.trim(), known.iter().copied()))]
pub struct UnknownGame {
    found: String,
    known: Vec<&'static str>,
}

impl Catalogue {
    /// A catalogue with no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// The catalogue of piecepack's own [`GAMES`].
    pub fn built_in() -> Self {
        Self { games: GAMES.to_vec() }
    }

    /// Adds game `G` at the end, and drops any other game of its name.
    #[must_use]
    pub fn with<G: Present>(mut self) -> Self {
        self.games.retain(|game| game.name() != G::NAME);
        self.games.push(of_game::entry::<G>());
        self
    }

    /// The games, in the order in which they were added.
    pub fn games(&self) -> &[&'static dyn Entry] {
        &self.games
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.games.iter().map(|game| game.name())
    }

    /// The game with this name, in any letter case.
    ///
    /// # Errors
    ///
    /// Names the game that is near, or else all of them.
    pub fn find(&self, name: &str) -> Result<&'static dyn Entry, UnknownGame> {
        let tidy = notation::tidy(name);
        let game = self.games.iter().find(|game| game.name().eq_ignore_ascii_case(tidy.trim()));
        game.copied()
            .ok_or_else(|| UnknownGame { found: name.to_owned(), known: self.names().collect() })
    }

    /// Reads a record of any of these games. If it has no seed, chance goes on from `fresh`.
    ///
    /// # Errors
    ///
    /// Names the line at fault and the cause.
    pub fn read(&self, source: impl Read, fresh: Seed) -> Result<Opened, RecordError> {
        Ok(self.read_record(source)?.resume(fresh))
    }

    /// Like [`read`](Self::read), from a file, pipe or device, which it leaves as it is.
    ///
    /// # Errors
    ///
    /// Names the file, the line and the cause.
    pub fn open(&self, path: &Path, fresh: Seed) -> Result<Opened, FileError> {
        Ok(self.open_record(path)?.resume(fresh))
    }

    /// Like [`open`](Self::open), but gives the record no seed.
    ///
    /// # Errors
    ///
    /// Names the file, the line and the cause.
    #[doc(hidden)]
    pub fn open_record(&self, path: &Path) -> Result<Recorded, FileError> {
        let file = File::open(path).map_err(FileFault::Open);
        let recorded = file.and_then(|file| Ok(self.read_file(&file)?));
        recorded.map_err(|fault| FileError::new(path, fault))
    }

    /// The catalogue of just this game.
    #[doc(hidden)]
    pub fn of(game: &'static dyn Entry) -> Self {
        Self { games: vec![game] }
    }

    pub(crate) fn read_file(&self, file: &File) -> Result<Recorded, RecordError> {
        let metadata = file.metadata()?;
        if metadata.is_file() && metadata.len() > MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        self.read_record(file)
    }

    fn read_record(&self, mut source: impl Read) -> Result<Recorded, RecordError> {
        let reader = Reader::new(&mut source as &mut dyn Read)?;
        self.find(reader.game()).map_err(|_| reader.wrong_game(self.names()))?.open(reader)
    }
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}

impl PartialEq for Catalogue {
    fn eq(&self, other: &Self) -> bool {
        self.names().eq(other.names())
    }
}

impl Eq for Catalogue {}

// An entry holds no data, so a panic cannot leave one half changed.
impl UnwindSafe for Catalogue {}
impl RefUnwindSafe for Catalogue {}

/// [`Catalogue::find`], among the [`GAMES`].
///
/// # Errors
///
/// Names the game that is near, or else all of them.
pub fn find(name: &str) -> Result<&'static dyn Entry, UnknownGame> {
    Catalogue::built_in().find(name)
}

/// [`Catalogue::read`], for a record of one of the [`GAMES`].
///
/// # Errors
///
/// Names the line at fault and the cause.
pub fn read(source: impl Read, fresh: Seed) -> Result<Opened, RecordError> {
    Catalogue::built_in().read(source, fresh)
}

/// [`Catalogue::open`], for a record of one of the [`GAMES`].
///
/// # Errors
///
/// Names the file, the line and the cause.
pub fn open(path: &Path, fresh: Seed) -> Result<Opened, FileError> {
    Catalogue::built_in().open(path, fresh)
}
