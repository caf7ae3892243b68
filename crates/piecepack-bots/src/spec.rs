//! Naming a bot in text.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use piecepack_core::text::{self, Quoted};
use piecepack_core::{Stream, Viewer, notation};

use crate::habit::{self, Habit, Habitual};
use crate::program::Launch;
use crate::search::{HAS_CLOCK, NO_CLOCK};
use crate::{
    Advice, Bot, BotError, Budget, Chances, Comparison, Decision, Greedy, Guide, Guided, Hurry,
    Program, Random, Search,
};

/// A bot with its settings, written `NAME` or `NAME:KEY=VALUE:…`. The default is `greedy`.
///
/// | spec | is |
/// | --- | --- |
/// | `random` | [`Random`] |
/// | `greedy`, with `memory=P` and `slips=P` | [`Greedy`] |
/// | `search`, with `iterations=N` or `ms=N` | [`Search`] |
/// | `easy`, `normal`, `hard` | [`LEVELS`](Self::LEVELS) |
/// | `cmd:PROGRAM ARGS` | [`Program`], only through [`from_command_line`](Self::from_command_line) |
/// | `HABIT+BOT`, such as `never:pass+greedy` | that bot, overridden for one kind of decision |
///
/// Records and requests are read with `FromStr`, which never gives a spec that starts a program.
#[derive(Debug, Clone, PartialEq)]
pub struct BotSpec(Kind);

#[derive(Debug, Clone, PartialEq)]
enum Kind {
    Random,
    Greedy {
        memory: f64,
        slips: f64,
    },
    Search(Budget, Option<Hurry>),
    Program {
        text: String,
        launch: Launch,
        timeout: Duration,
        hurry: Option<Hurry>,
        observes: bool,
    },
    Habitual(Vec<Habit>, Box<BotSpec>),
}

/// Why some text names no bot.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpecError {
    /// The name is no bot's and no level's.
    #[error("unknown bot {}; {}", Quoted(found), suggest_bot(found, nearest))]
    UnknownBot {
        /// The name that was given.
        found: String,
        /// The known name most like it.
        nearest: &'static str,
    },
    /// A setting is unknown, malformed, repeated or out of range.
    #[error("{}: {problem}; the nearest is `{nearest}`", Quoted(found))]
    BadSetting {
        /// The whole spec.
        found: String,
        /// What is wrong with it.
        problem: String,
        /// A good spec like it.
        nearest: String,
    },
    /// The text asks for a program, where that is not allowed.
    #[error("{} starts a program, which only the command line may do", Quoted(.0))]
    Program(String),
    /// The words after `cmd:` are missing, or a quote is not closed.
    #[error("{} names no program, or leaves a quote open; write it like `cmd:python3 bot.py`", Quoted(.0))]
    NoProgram(String),
    /// A habit is malformed, or out of place.
    #[error("{}: {problem}", Quoted(found))]
    #[non_exhaustive]
    BadHabit {
        /// The whole spec.
        found: String,
        /// What is wrong with it.
        problem: String,
    },
}

/// A setting: its bot, its key, its range, whether it is whole, and a good value.
struct Setting(&'static str, &'static str, [f64; 2], bool, f64);

const SETTINGS: [Setting; 4] = [
    Setting("greedy", "memory", [0.0, 1.0], false, 0.7),
    Setting("greedy", "slips", [0.0, 1.0], false, 0.1),
    Setting("search", "iterations", [1.0, 10_000_000.0], true, 2000.0),
    Setting("search", "ms", [1.0, 600_000.0], true, 500.0),
];

impl BotSpec {
    /// The name of each bot.
    pub const NAMES: &[&str] = &["random", "greedy", "search"];

    /// Plain names for opponents, weakest first, with the specs that they stand for.
    pub const LEVELS: &[(&str, &str)] =
        &[("easy", "greedy:memory=0.7:slips=0.15"), ("normal", "greedy"), ("hard", "search")];

    /// `random`.
    pub const RANDOM: Self = Self(Kind::Random);

    /// `search`, at its usual budget.
    pub const SEARCH: Self = Self(Kind::Search(Budget::Usual, None));

    /// Reads a spec that the user of this machine typed, which may be `cmd:PROGRAM ARGS`, with
    /// quotes as in a shell, though on Windows a backslash is a letter like any other. Such a
    /// program has `timeout` for each answer.
    ///
    /// # Errors
    ///
    /// Names the nearest good spec.
    pub fn from_command_line(text: &str, timeout: Duration) -> Result<Self, SpecError> {
        let (habits, bot) = habit::split(text)?;
        let Some(command) = program_text(bot) else { return text.parse() };
        let words = split_words(command, cfg!(windows)).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| SpecError::NoProgram(text.to_owned()))?;
        let (text, launch) = (command.trim().to_owned(), Launch::new(words));
        Ok(Self(Kind::Program { text, launch, timeout, hurry: None, observes: false })
            .with_habits(&habits))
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

    /// Whether its habits fit the game.
    ///
    /// # Errors
    ///
    /// Names the verb, the habit or the condition that the game does not have, or a verb that only
    /// chance plays.
    #[doc(hidden)]
    pub fn check<G: Guided>(&self, rules: &G) -> Result<(), String> {
        let Kind::Habitual(habits, _) = &self.0 else { return Ok(()) };
        habits.iter().try_for_each(|habit| habit.check_fully(rules))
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
        !matches!(self.bare(), Kind::Search(Budget::Time(_), _) | Kind::Program { .. })
    }

    /// How much it may think, if it is `search`.
    pub fn budget(&self) -> Option<Budget> {
        if let Kind::Search(budget, _) = *self.bare() { Some(budget) } else { None }
    }

    /// The same bot, which answers at once when this signal is raised: `search` with what it has,
    /// and a program with an error.
    #[must_use]
    #[doc(hidden)]
    pub fn hurried_by(mut self, signal: &Hurry) -> Self {
        match &mut self.0 {
            Kind::Search(_, hurry) | Kind::Program { hurry, .. } => *hurry = Some(signal.clone()),
            Kind::Habitual(_, bot) => **bot = bot.clone().hurried_by(signal),
            Kind::Random | Kind::Greedy { .. } => {}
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

    /// A new bot, for one seat of one game.
    pub fn build<G: Guided>(&self) -> Box<dyn Bot<G>> {
        match &self.0 {
            Kind::Random => Box::new(Random),
            &Kind::Greedy { memory, slips } => {
                Box::new(Greedy::new(G::Guide::default()).memory(memory).slips(slips))
            }
            Kind::Search(budget, hurry) => Box::new(search::<G>(*budget, hurry)),
            Kind::Program { launch, timeout, hurry, observes, .. } => {
                let program = Program::launched_by(launch.clone()).timeout(*timeout);
                let program = program.hurried_by(hurry.clone().unwrap_or_default());
                if *observes {
                    Box::new(crate::program::Observing(program))
                } else {
                    Box::new(program)
                }
            }
            Kind::Habitual(habits, bot) => Box::new(Habitual::new(habits.clone(), bot.build())),
        }
    }

    /// What this bot would do. `search` ranks the actions; any other bot gives just its own choice,
    /// with a chance of winning from a short search.
    ///
    /// # Errors
    ///
    /// If the bot gives no legal action.
    pub fn advise<G: Guided>(
        &self,
        decision: &Decision<'_, G>,
    ) -> Result<Advice<G::Action>, BotError> {
        if let Kind::Search(budget, hurry) = &self.0 {
            return Ok(search::<G>(*budget, hurry).advise(decision));
        }
        let action = decision.put_to(self.build().as_mut())?;
        let budget = Budget::Iterations(<G::Guide as Guide<G>>::ITERATIONS / 4);
        Ok(search::<G>(budget, &None).appraise(decision, action))
    }

    /// Compares a legal action with this bot's own choice. The playouts that measure the gap are
    /// not those that made the choice, which would flatter it.
    ///
    /// # Errors
    ///
    /// If the bot gives no legal action.
    #[doc(hidden)]
    pub fn compare<G: Guided>(
        &self,
        decision: &Decision<'_, G>,
        played: G::Action,
    ) -> Result<Comparison<G::Action>, BotError> {
        let own = decision.put_to(self.build().as_mut())?;
        Ok(self.judge::<G>().compare(decision, played, own))
    }

    /// Each seat's chance before and after the chance steps that lead from one state to the other,
    /// from what `viewer` knows. Over all that chance might have done, the two are equal on average.
    #[doc(hidden)]
    pub fn luck<G: Guided>(
        &self,
        rules: &G,
        states: [G::State; 2],
        viewer: Viewer,
        stream: Stream,
    ) -> [Chances; 2] {
        self.judge::<G>().luck(rules, states, viewer, stream)
    }

    /// The search that measures chances for a review.
    fn judge<G: Guided>(&self) -> Search<G::Guide> {
        match self.bare() {
            Kind::Search(budget, hurry) => search::<G>(*budget, hurry),
            _ => search::<G>(Budget::Usual, &None),
        }
    }
}

impl Default for BotSpec {
    fn default() -> Self {
        Self(Kind::Greedy { memory: 1.0, slips: 0.0 })
    }
}

fn search<G: Guided>(budget: Budget, hurry: &Option<Hurry>) -> Search<G::Guide> {
    Search::new(G::Guide::default()).budget(budget).hurried_by(hurry.clone().unwrap_or_default())
}

/// The words of a command, as a Unix shell parts them. Windows has backslashes in its paths, so
/// there they escape nothing.
fn split_words(command: &str, is_windows: bool) -> Option<Vec<String>> {
    if !is_windows {
        return shlex::split(command);
    }
    // No command line can hold a NUL, so one can stand in for each backslash meanwhile.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

fn program_text(text: &str) -> Option<&str> {
    let (name, command) = text.split_once(':').unwrap_or((text, ""));
    name.trim().eq_ignore_ascii_case("cmd").then_some(command)
}

impl FromStr for BotSpec {
    type Err = SpecError;

    fn from_str(typed: &str) -> Result<Self, SpecError> {
        let (habits, bot) = habit::split(typed)?;
        if program_text(bot).is_some() {
            return Err(SpecError::Program(typed.to_owned()));
        }
        let bot = Self::read_bare(bot).map_err(|error| habit::misplaced(bot).unwrap_or(error))?;
        Ok(bot.with_habits(&habits))
    }
}

impl BotSpec {
    /// Reads a name and its settings.
    fn read_bare(typed: &str) -> Result<Self, SpecError> {
        let text = notation::tidy(typed).to_ascii_lowercase();
        let mut parts = text.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let level = Self::LEVELS.iter().find(|(level, _)| *level == name);
        let name = level.map_or(name, |level| level.1.split(':').next().unwrap_or_default());
        let mut spec = match (level, name) {
            (Some(level), _) => level.1.parse()?,
            (None, "random") => Self::RANDOM,
            (None, "greedy") => Self::default(),
            (None, "search") => Self::SEARCH,
            (None, _) => return Err(unknown_bot(typed)),
        };
        let bad = |(problem, nearest)| SpecError::BadSetting {
            found: typed.to_owned(),
            problem,
            nearest,
        };
        let mut given = Vec::new();
        for part in parts {
            let (key, value) = read_setting(name, part).map_err(bad)?;
            // The settings of `search` are two ways to give one budget.
            if let Some(rival) = given.iter().find(|&&earlier| earlier == key || name == "search") {
                return Err(bad((format!("`{rival}` is already set"), spec.to_string())));
            }
            given.push(key);
            match (&mut spec.0, key) {
                (Kind::Greedy { memory: chance, .. }, "memory")
                | (Kind::Greedy { slips: chance, .. }, _) => *chance = value,
                (_, "ms") if !HAS_CLOCK => {
                    return Err(bad((NO_CLOCK.to_owned(), spec.to_string())));
                }
                (kind, "ms") => {
                    *kind = Kind::Search(Budget::Time(Duration::from_millis(value as u64)), None)
                }
                (kind, _) => *kind = Kind::Search(Budget::Iterations(value as u32), None),
            }
        }
        Ok(spec)
    }
}

fn unknown_bot(typed: &str) -> SpecError {
    let found = typed.split(':').next().unwrap_or_default().trim();
    SpecError::UnknownBot {
        found: found.to_owned(),
        nearest: text::nearest(found, bot_names()).unwrap_or_default(),
    }
}

fn bot_names<'a>() -> impl Iterator<Item = &'a str> {
    BotSpec::NAMES.iter().copied().chain(BotSpec::LEVELS.iter().map(|level| level.0))
}

/// `nearest` may be a word that a front end takes besides the bots, such as `human`.
fn suggest_bot(found: &str, nearest: &str) -> String {
    text::suggest(found, bot_names().filter(|&name| name != nearest).chain([nearest]))
}

/// A key and its value, or else the problem and the nearest good spec.
fn read_setting(bot: &str, part: &str) -> Result<(&'static str, f64), (String, String)> {
    let (key, value) =
        part.split_once('=').map_or((part, ""), |(key, value)| (key.trim(), value.trim()));
    let own = || SETTINGS.iter().filter(|setting| setting.0 == bot);
    let near = text::near(key, own().map(|setting| setting.1));
    let setting = SETTINGS
        .iter()
        .find(|setting| setting.1 == key)
        .or_else(|| own().find(|setting| Some(setting.1) == near));
    let Some(&Setting(owner, known, [least, most], is_whole, usual)) = setting else {
        let problem = match text::list(own().map(|setting| Quoted(setting.1)), "and") {
            keys if keys.is_empty() => format!("`{bot}` has no settings"),
            keys => format!("`{bot}` has no setting {}, only {keys}", Quoted(key)),
        };
        return Err((problem, bot.to_owned()));
    };
    let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
    // Adding zero turns -0 into 0.
    let good = number.map_or(usual, |number| {
        if is_whole { number.round() } else { number }.clamp(least, most) + 0.0
    });
    let problem = if owner != bot || key != known {
        format!("`{bot}` has no setting {}", Quoted(key))
    } else if number != Some(good) {
        format!(
            "`{key}` must be a {}number from {least} to {most}",
            if is_whole { "whole " } else { "" }
        )
    } else {
        return Ok((known, good));
    };
    Err((problem, format!("{owner}:{known}={good}")))
}

impl fmt::Display for BotSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Random => f.write_str("random"),
            &Kind::Greedy { memory, slips } => {
                f.write_str("greedy")?;
                let mut changed = [("memory", memory, 1.0), ("slips", slips, 0.0)]
                    .into_iter()
                    .filter(|one| one.1 != one.2);
                changed.try_for_each(|(key, value, _)| write!(f, ":{key}={value}"))
            }
            Kind::Search(Budget::Usual, _) => f.write_str("search"),
            Kind::Search(Budget::Iterations(iterations), _) => {
                write!(f, "search:iterations={iterations}")
            }
            Kind::Search(Budget::Time(time), _) => write!(f, "search:ms={}", time.as_millis()),
            Kind::Program { text, .. } => write!(f, "cmd:{text}"),
            Kind::Habitual(habits, bot) => {
                habits.iter().try_for_each(|habit| write!(f, "{habit}+"))?;
                bot.fmt(f)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::split_words;

    #[test]
    fn a_backslash_is_part_of_a_path_on_windows_and_an_escape_elsewhere() {
        let command = r#"C:\py\python.exe "\\host\my bots\" 'd:\a b' .\bot.py"#;
        let words = [r"C:\py\python.exe", r"\\host\my bots\", r"d:\a b", r".\bot.py"];
        assert_eq!(split_words(command, true).unwrap(), words);
        assert_eq!(split_words(r"./my\ bot \'", false).unwrap(), ["./my bot", "'"]);
    }
}
