//! A game picked at run time.

use std::fmt::Debug;
use std::io::Read;
use std::marker::PhantomData;

use piecepack_bots::BotSpec;
use piecepack_core::options::{self, OptionError, OptionSpec, Settings};
use piecepack_core::record::{CutLine, Reader, RecordError};
use piecepack_core::text::{self, Quoted};
use piecepack_core::{Feature, Seed, Session, notation};
use piecepack_lab::{Entrant, PlaytestError, Study};

use crate::sealed::Sealed;
use crate::sitting::Sitting;
use crate::{AnyStudy, GAMES, Present, Proposal, Recorded, Scheme, StudyError, Table};

/// One of the [`GAMES`].
pub trait Entry: Sealed + Debug + Send + Sync {
    /// The name in records and commands, such as `choosy-sushi`.
    fn name(&self) -> &'static str;

    /// The name in print.
    fn title(&self) -> &'static str;

    /// The game's options.
    fn options(&self) -> &'static [OptionSpec];

    /// What the game's action indices mean.
    #[doc(hidden)]
    fn scheme(&self) -> Scheme;

    /// The game under these options.
    ///
    /// # Errors
    ///
    /// Names the option that is unknown or out of range.
    fn rules(&self, settings: &Settings) -> Result<Box<dyn Ruleset>, OptionError>;

    /// The same, with `players` set to the length of a list called `seats`.
    ///
    /// # Errors
    ///
    /// As [`rules`](Self::rules), or if the game cannot have so many players.
    #[doc(hidden)]
    fn seat(&self, settings: &mut Settings, seats: usize) -> Result<Box<dyn Ruleset>, OptionError> {
        self.rules(settings)?;
        settings.set_players(seats).and_then(|settings| self.rules(settings)).map_err(|error| {
            OptionError::new(
                "seats",
                format_args!("names {}: {error}", text::counted(seats, "seat")),
            )
        })
    }

    /// A playtest with a trial for each proposal.
    ///
    /// # Errors
    ///
    /// If there is none, an option is bad, or the bots do not fill the seats.
    #[doc(hidden)]
    fn study(&self, proposals: &[Proposal]) -> Result<Box<dyn AnyStudy>, StudyError>;

    /// Reads the rest of a record of this game.
    ///
    /// # Errors
    ///
    /// As [`Reader::read`].
    #[doc(hidden)]
    fn open(&self, reader: Reader<&mut dyn Read>) -> Result<Recorded, RecordError>;
}

/// A game under options that have been checked.
pub trait Ruleset: Sealed + Debug + Send + Sync {
    /// How many seats play.
    fn players(&self) -> usize;

    /// The options, as a commented rules file.
    fn rules_file(&self) -> String;

    /// The options, as JSON.
    #[doc(hidden)]
    fn to_json(&self) -> String;

    /// The parts of an observation array.
    #[doc(hidden)]
    fn layout(&self) -> Vec<Feature>;

    /// A new game, before its first step.
    fn start(&self, seed: Seed) -> Box<dyn Table>;

    /// A playtest of these bots, from the weakest up, each against the one before it.
    ///
    /// # Errors
    ///
    /// If there are fewer than two.
    #[doc(hidden)]
    fn ladder(&self, rungs: &[BotSpec]) -> Result<Box<dyn AnyStudy>, PlaytestError>;
}

/// A record that has been read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The game, after the record's last step.
    pub table: Box<dyn Table>,
    /// A last line that was dropped, which the user should be warned of.
    pub cut: Option<CutLine>,
}

/// A name that is none of the [`GAMES`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown game {}; {}", Quoted(found), text::suggest(found.trim(), names()))]
pub struct UnknownGame {
    found: String,
}

/// The game with this name, in any letter case.
///
/// # Errors
///
/// Names the game that is near, or else all of them.
pub fn find(name: &str) -> Result<&'static dyn Entry, UnknownGame> {
    let tidy = notation::tidy(name).trim().to_ascii_lowercase();
    let game = GAMES.iter().copied().find(|game| game.name() == tidy);
    game.ok_or_else(|| UnknownGame { found: name.to_owned() })
}

/// Reads a record of any of the [`GAMES`]. If it has no seed, chance goes on from `fresh`.
///
/// # Errors
///
/// Names the line at fault and the cause.
pub fn read(source: impl Read, fresh: Seed) -> Result<Opened, RecordError> {
    Ok(read_record(source)?.resume(fresh))
}

pub(crate) fn read_record(mut source: impl Read) -> Result<Recorded, RecordError> {
    let reader = Reader::new(&mut source as &mut dyn Read)?;
    find(reader.game()).map_err(|_| reader.wrong_game(names()))?.open(reader)
}

fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|game| game.name())
}

pub(crate) const fn entry<G: Present>() -> &'static dyn Entry {
    &Listed::<G>(PhantomData)
}

#[derive(Debug)]
struct Listed<G>(PhantomData<G>);

impl<G> Sealed for Listed<G> {}

impl<G: Present> Entry for Listed<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn title(&self) -> &'static str {
        G::TITLE
    }

    fn options(&self) -> &'static [OptionSpec] {
        G::OPTIONS
    }

    fn scheme(&self) -> Scheme {
        Scheme::of::<G>()
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Ruleset>, OptionError> {
        Ok(Box::new(Checked(settings.build::<G>()?)))
    }

    fn study(&self, proposals: &[Proposal]) -> Result<Box<dyn AnyStudy>, StudyError> {
        Ok(Box::new(Study::<G>::new(
            proposals.iter().map(Proposal::check).collect::<Result<_, _>>()?,
        )?))
    }

    fn open(&self, reader: Reader<&mut dyn Read>) -> Result<Recorded, RecordError> {
        let (record, cut) = reader.read::<G>()?;
        Ok(Recorded { record: Box::new(record), cut })
    }
}

#[derive(Debug)]
pub(crate) struct Checked<G>(pub(crate) G);

impl<G> Sealed for Checked<G> {}

impl<G: Present> Ruleset for Checked<G> {
    fn players(&self) -> usize {
        self.0.players()
    }

    fn rules_file(&self) -> String {
        options::rules_file(&self.0)
    }

    fn to_json(&self) -> String {
        serde_json::to_string(self.0.options()).unwrap_or_default()
    }

    fn layout(&self) -> Vec<Feature> {
        self.0.layout()
    }

    fn start(&self, seed: Seed) -> Box<dyn Table> {
        Box::new(Sitting::new(Session::new(self.0.clone(), seed)))
    }

    fn ladder(&self, rungs: &[BotSpec]) -> Result<Box<dyn AnyStudy>, PlaytestError> {
        Ok(Box::new(Study::ladder(
            &self.0,
            &rungs.iter().cloned().map(Entrant::from).collect::<Vec<_>>(),
        )?))
    }
}
