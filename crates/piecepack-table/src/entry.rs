//! A game picked at run time.

use std::fmt::Debug;
use std::io::Read;
use std::marker::PhantomData;

use piecepack_bots::BotSpec;
use piecepack_core::options::{OptionError, OptionSpec, Settings};
use piecepack_core::record::{CutLine, Reader, RecordError};
use piecepack_core::text::counted;
use piecepack_core::{Feature, Seed};
use piecepack_lab::PlaytestError;
use piecepack_lab::exploits::Survey;

use crate::sealed::Sealed;
use crate::{AnyStudy, Contender, Present, Proposal, Recorded, Scheme, StudyError, Table};

/// One game of a [`Catalogue`](crate::Catalogue).
pub trait Entry: Sealed + Debug + Send + Sync {
    /// The name in records and commands, such as `choosy-sushi`.
    fn name(&self) -> &'static str;

    /// The name in print.
    fn title(&self) -> &'static str;

    /// The game's options.
    fn options(&self) -> &'static [OptionSpec];

    /// Each preset's name, a number of players that it is for, and its options as `KEY=VALUE`.
    #[doc(hidden)]
    fn presets(&self) -> Vec<(&'static str, usize, &'static [&'static str])>;

    /// What the game's action indices mean.
    #[doc(hidden)]
    fn scheme(&self) -> Scheme;

    /// The game under these options.
    ///
    /// # Errors
    ///
    /// Names the option that is unknown or out of range.
    fn rules(&self, settings: &Settings) -> Result<Box<dyn Ruleset>, OptionError>;

    /// The same for so many seats. It sets the option `players`, if the game has one.
    ///
    /// # Errors
    ///
    /// As [`rules`](Self::rules), or if the game cannot have so many players.
    #[doc(hidden)]
    fn rules_for(
        &self,
        settings: &mut Settings,
        seats: usize,
    ) -> Result<Box<dyn Ruleset>, OptionError> {
        if self.options().iter().any(|option| option.key == "players") {
            settings.set_players(seats)?;
        }
        let rules = self.rules(settings)?;
        match rules.players() {
            players if players == seats => Ok(rules),
            players => Err(OptionError::new(
                self.name(),
                format_args!("is for {}", counted(players, "player")),
            )),
        }
    }

    /// Like [`rules_for`](Self::rules_for), but a wrong count is blamed on a list called `seats`.
    ///
    /// # Errors
    ///
    /// As `rules_for`.
    #[doc(hidden)]
    fn seat(&self, settings: &mut Settings, seats: usize) -> Result<Box<dyn Ruleset>, OptionError> {
        self.rules(settings)?;
        self.rules_for(settings, seats).map_err(|error| {
            OptionError::new("seats", format_args!("names {}: {error}", counted(seats, "seat")))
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

    /// A self-contained web page to print and play.
    #[doc(hidden)]
    fn kit(&self) -> String;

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
    fn ladder(&self, rungs: &[Contender]) -> Result<Box<dyn AnyStudy>, PlaytestError>;

    /// Whether a bot's habits fit this game.
    ///
    /// # Errors
    ///
    /// As [`BotSpec::check`].
    #[doc(hidden)]
    fn check_bot(&self, bot: &BotSpec) -> Result<(), String>;

    /// Watches a bot, to begin a hunt for habits that beat it.
    ///
    /// # Errors
    ///
    /// As [`Survey::take`].
    #[doc(hidden)]
    fn survey(
        &self,
        bot: &BotSpec,
        games: Option<u64>,
        seed: Seed,
        stop: &dyn Fn() -> bool,
    ) -> Result<Survey, PlaytestError>;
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

pub(crate) const fn entry<G: Present>() -> &'static dyn Entry {
    &Listed::<G>(PhantomData)
}

/// The [`Entry`] of game `G`.
#[derive(Debug)]
pub(crate) struct Listed<G>(PhantomData<G>);

/// The [`Ruleset`] of game `G`.
#[derive(Debug)]
pub(crate) struct Checked<G>(pub(crate) G);
