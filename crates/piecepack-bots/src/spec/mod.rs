//! A bot as a value, which names it in text and builds it for any game.

mod advise;
mod build;
mod parse;

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use piecepack_core::text::Quoted;

use crate::function::Function;
use crate::habit::Habit;
use crate::learned::Learned;
use crate::program::Launch;
use crate::{BotError, Budget, Guided, Hurry, Question};

pub use parse::SpecError;

/// A bot with its settings, written `NAME` or `NAME:KEY=VALUE:…`. The default is `greedy`.
///
/// | spec | is |
/// | --- | --- |
/// | `random` | [`Random`](crate::Random) |
/// | `greedy`, with `memory=P`, `lapses=P` and `slips=P` | [`Greedy`](crate::Greedy) |
/// | `search`, with `iterations=N` or `ms=N` | [`Search`](crate::Search) |
/// | `easy`, `normal`, `hard` | [`LEVELS`](Self::LEVELS) |
/// | `cmd:PROGRAM ARGS` | [`Program`](crate::Program), only through [`from_command_line`](Self::from_command_line) |
/// | `learned:FILE`, and `search` with `guide=FILE` last | a bot from `piecepack learn`, only through [`from_command_line`](Self::from_command_line) |
/// | `HABIT+BOT`, such as `never:pass+greedy` | that bot, overridden for one kind of decision |
///
/// Records and requests are read with `FromStr`, which never starts a program or opens a file.
#[derive(Debug, Clone, PartialEq)]
pub struct BotSpec(Kind);

#[derive(Debug, Clone, PartialEq)]
enum Kind {
    Random,
    Greedy {
        memory: f64,
        slips: f64,
        lapses: f64,
    },
    Search(Budget, Option<Hurry>, Option<Learned>),
    Learned(Learned),
    Program {
        text: String,
        launch: Launch,
        timeout: Duration,
        hurry: Option<Hurry>,
        observes: bool,
    },
    Function(Function),
    Habitual(Vec<Habit>, Box<BotSpec>),
}

impl BotSpec {
    /// The name of each bot.
    pub const NAMES: &[&str] = &["random", "greedy", "search"];

    /// Plain names for opponents, weakest first, with the specs that they stand for.
    pub const LEVELS: &[(&str, &str)] =
        &[("easy", "greedy:memory=0.7:lapses=0.75"), ("normal", "greedy"), ("hard", "search")];

    /// `random`.
    pub const RANDOM: Self = Self(Kind::Random);

    /// `search`, at its usual budget.
    pub const SEARCH: Self = Self(Kind::Search(Budget::Usual, None, None));

    /// A function of any game, under a name that no other seat has.
    #[doc(hidden)]
    pub fn function(
        name: String,
        answer: impl Fn(Question<'_>) -> Result<String, BotError>
        + Send
        + Sync
        + RefUnwindSafe
        + 'static,
    ) -> Self {
        Self(Kind::Function(Function { name, answer: Arc::new(answer) }))
    }

    /// The bot `learned:NAME`, which plays by this model.
    #[doc(hidden)]
    pub fn learned(name: String, model: piecepack_learn::Model) -> Self {
        Self(Kind::Learned(Learned { name, model: model.into() }))
    }

    /// `search` with so many playouts, and with the model of this bot if it has one.
    #[must_use]
    #[doc(hidden)]
    pub fn searching(&self, playouts: u32) -> Self {
        Self(Kind::Search(Budget::Iterations(playouts), None, self.file().cloned()))
    }

    /// The same bot, with these habits ahead of any that it has.
    #[must_use]
    #[doc(hidden)]
    pub fn with_habits(self, habits: &[Habit]) -> Self {
        match self.0 {
            _ if habits.is_empty() => self,
            Kind::Habitual(old, bot) => Self(Kind::Habitual([habits, &old].concat(), bot)),
            _ => Self(Kind::Habitual(habits.to_vec(), Box::new(self))),
        }
    }

    /// Whether its habits and its file fit the game.
    ///
    /// # Errors
    ///
    /// Names the verb, the habit or the condition that the game does not have, or a verb that only
    /// chance plays, or the options that the file has not learned.
    #[doc(hidden)]
    pub fn check<G: Guided>(&self, rules: &G) -> Result<(), String> {
        if let Some(file) = self.file() {
            file.model.check(rules).map_err(|misfit| format!("{} {misfit}", Quoted(&file.name)))?;
        }
        let Kind::Habitual(habits, _) = &self.0 else { return Ok(()) };
        habits.iter().try_for_each(|habit| habit.check_fully(rules))
    }

    /// A sentence that says so, if this bot would go by the game's own learned bot, and cannot.
    #[doc(hidden)]
    pub fn caveat<G: Guided>(&self, rules: &G) -> Option<String> {
        let own = Learned::embedded(G::LEARNED)
            .filter(|_| matches!(self.bare(), Kind::Greedy { .. } | Kind::Search(.., None)))?;
        let misfit = own.and_then(|own| own.model.check(rules)).err()?;
        Some(format!(
            "The game's learned bot {misfit}. So the bots do without it, and may be much weaker."
        ))
    }

    /// What tells the file that it plays by from another of that name.
    #[doc(hidden)]
    pub fn stamp(&self) -> Option<String> {
        self.file().map(|file| format!("{:016x}", file.model.stamp()))
    }

    fn file(&self) -> Option<&Learned> {
        if let Kind::Learned(file) | Kind::Search(.., Some(file)) = self.bare() {
            Some(file)
        } else {
            None
        }
    }

    /// What it is under its habits.
    fn bare(&self) -> &Kind {
        if let Kind::Habitual(_, bot) = &self.0 { &bot.0 } else { &self.0 }
    }

    /// The level that this is, if it is one.
    pub fn level(&self) -> Option<&'static str> {
        Self::LEVELS.iter().find(|level| level.1.parse().as_ref() == Ok(self)).map(|level| level.0)
    }

    /// Whether a seed is sure to make it play the same again, which a clock or a program is not.
    pub fn is_repeatable(&self) -> bool {
        !matches!(
            self.bare(),
            Kind::Search(Budget::Time(_), ..) | Kind::Program { .. } | Kind::Function(_)
        )
    }

    /// How much it may think, if it is `search`.
    pub fn budget(&self) -> Option<Budget> {
        if let Kind::Search(budget, ..) = *self.bare() { Some(budget) } else { None }
    }

    /// The same bot, which answers at once when this signal is raised: `search` with what it has,
    /// and a program with an error.
    #[must_use]
    pub fn hurried_by(mut self, signal: &Hurry) -> Self {
        match &mut self.0 {
            Kind::Search(_, hurry, _) | Kind::Program { hurry, .. } => {
                *hurry = Some(signal.clone())
            }
            Kind::Habitual(_, bot) => **bot = bot.clone().hurried_by(signal),
            Kind::Random | Kind::Greedy { .. } | Kind::Learned(_) | Kind::Function(_) => {}
        }
        self
    }

    /// The same bot, but a program is also sent the arrays of each decision if `wanted`.
    #[must_use]
    #[doc(hidden)]
    pub fn observing(mut self, wanted: bool) -> Self {
        match &mut self.0 {
            Kind::Program { observes, .. } => *observes = wanted,
            Kind::Habitual(_, bot) => **bot = bot.clone().observing(wanted),
            _ => {}
        }
        self
    }

    /// The same bot, but a program's process goes on from one game of a series to another.
    #[must_use]
    #[doc(hidden)]
    pub fn kept(mut self) -> Self {
        match &mut self.0 {
            Kind::Program { launch, .. } => launch.keeps = true,
            Kind::Habitual(_, bot) => **bot = bot.clone().kept(),
            _ => {}
        }
        self
    }
}

impl Default for BotSpec {
    fn default() -> Self {
        Self(Kind::Greedy { memory: 1.0, slips: 0.0, lapses: 0.0 })
    }
}

impl fmt::Display for BotSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Random => f.write_str("random"),
            &Kind::Greedy { memory, slips, lapses } => {
                f.write_str("greedy")?;
                let mut changed =
                    [("memory", memory, 1.0), ("lapses", lapses, 0.0), ("slips", slips, 0.0)]
                        .into_iter()
                        .filter(|one| one.1 != one.2);
                changed.try_for_each(|(key, value, _)| write!(f, ":{key}={value}"))
            }
            Kind::Search(budget, _, guide) => {
                match budget {
                    Budget::Usual => f.write_str("search"),
                    Budget::Iterations(iterations) => write!(f, "search:iterations={iterations}"),
                    Budget::Time(time) => write!(f, "search:ms={}", time.as_millis()),
                }?;
                guide.iter().try_for_each(|file| write!(f, ":guide={}", file.name))
            }
            Kind::Learned(file) => write!(f, "learned:{}", file.name),
            Kind::Program { text, .. } => write!(f, "cmd:{text}"),
            Kind::Function(function) => f.write_str(&function.name),
            Kind::Habitual(habits, bot) => {
                habits.iter().try_for_each(|habit| write!(f, "{habit}+"))?;
                bot.fmt(f)
            }
        }
    }
}
