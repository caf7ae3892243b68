//! Reading a bot's spec.

use std::fs::File;
use std::str::FromStr;
use std::time::Duration;

use piecepack_core::notation;
use piecepack_core::text::{self, Quoted};
use piecepack_learn::{FileError, Model};

use super::{BotSpec, Kind};
use crate::learned::Learned;
use crate::program::Launch;
use crate::search::{HAS_CLOCK, NO_CLOCK};
use crate::{Budget, habit};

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
    /// The text names a learned bot's file that cannot be used, or where no file may be opened.
    #[error("{}: {problem}", Quoted(found))]
    #[non_exhaustive]
    BadFile {
        /// The file, or else the whole spec.
        found: String,
        /// What is wrong with it.
        problem: String,
    },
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

const SETTINGS: [Setting; 5] = [
    Setting("greedy", "memory", [0.0, 1.0], false, 0.7),
    Setting("greedy", "lapses", [0.0, 1.0], false, 0.5),
    Setting("greedy", "slips", [0.0, 1.0], false, 0.1),
    Setting("search", "iterations", [1.0, 10_000_000.0], true, 2000.0),
    Setting("search", "ms", [1.0, 600_000.0], true, 500.0),
];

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

/// The spec of a `search` or else `None`, and the path, if the text names a file.
fn file_text(text: &str) -> Option<(Option<&str>, &str)> {
    let (name, mut rest) = text.split_once(':').unwrap_or((text, ""));
    if name.trim().eq_ignore_ascii_case("learned") {
        return Some((None, rest));
    }
    loop {
        match rest.split_once('=') {
            Some((key, path)) if key.trim().eq_ignore_ascii_case("guide") => {
                return Some((Some(&text[..text.len() - rest.len() - 1]), path));
            }
            _ => rest = rest.split_once(':')?.1,
        }
    }
}

/// The path may stand in quotes, which a list of seats needs round a comma.
fn open(path: &str) -> Result<Learned, SpecError> {
    let name = path.trim();
    let unquoted = |mark| name.strip_prefix(mark)?.strip_suffix(mark);
    let path = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(name);
    let model = File::open(path).map_err(Into::into).and_then(Model::read);
    let bad = |error: FileError| SpecError::BadFile {
        found: path.to_owned(),
        problem: match path.contains(":ms=") || path.contains(":iterations=") {
            true => format!("{error}; `guide` must be the last setting"),
            false => error.to_string(),
        },
    };
    Ok(Learned { name: name.to_owned(), model: model.map_err(bad)?.into() })
}

impl FromStr for BotSpec {
    type Err = SpecError;

    fn from_str(typed: &str) -> Result<Self, SpecError> {
        let (habits, bot) = habit::split(typed)?;
        if program_text(bot).is_some() {
            return Err(SpecError::Program(typed.to_owned()));
        }
        if file_text(bot).is_some() {
            let problem =
                "only the command line, or a program's own code, may name a file".to_owned();
            return Err(SpecError::BadFile { found: typed.to_owned(), problem });
        }
        let bot = Self::read_bare(bot).map_err(|error| habit::misplaced(bot).unwrap_or(error))?;
        Ok(bot.with_habits(&habits))
    }
}

impl BotSpec {
    /// Reads a spec that the user of this machine typed, which may be `cmd:PROGRAM ARGS`, with
    /// quotes as in a shell, though on Windows a backslash is a letter like any other. Such a
    /// program has `timeout` for each answer. It may also name the file of a learned bot, which is read now.
    ///
    /// # Errors
    ///
    /// Names the nearest good spec.
    pub fn from_command_line(text: &str, timeout: Duration) -> Result<Self, SpecError> {
        let (habits, bot) = habit::split(text)?;
        let Some(command) = program_text(bot) else {
            let Some((search, path)) = file_text(bot) else { return text.parse() };
            let bad = |problem: &str| SpecError::BadFile {
                found: text.to_owned(),
                problem: problem.to_owned(),
            };
            let kind = match search.map(Self::read_bare).transpose()? {
                _ if path.trim().is_empty() => {
                    return Err(bad("it names no file; write it like `learned:mine.bot`"));
                }
                None => Kind::Learned(open(path)?),
                Some(Self(Kind::Search(budget, ..))) => {
                    Kind::Search(budget, None, Some(open(path)?))
                }
                Some(_) => return Err(bad("only `search` takes a `guide`")),
            };
            return Ok(Self(kind).with_habits(&habits));
        };
        let words = split_words(command, cfg!(windows)).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| SpecError::NoProgram(text.to_owned()))?;
        let (text, launch) = (command.trim().to_owned(), Launch::new(words));
        Ok(Self(Kind::Program { text, launch, timeout, hurry: None, observes: false })
            .with_habits(&habits))
    }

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
                | (Kind::Greedy { lapses: chance, .. }, "lapses")
                | (Kind::Greedy { slips: chance, .. }, _) => *chance = value,
                (_, "ms") if !HAS_CLOCK => {
                    return Err(bad((NO_CLOCK.to_owned(), spec.to_string())));
                }
                (kind, "ms") => {
                    *kind =
                        Kind::Search(Budget::Time(Duration::from_millis(value as u64)), None, None)
                }
                (kind, _) => *kind = Kind::Search(Budget::Iterations(value as u32), None, None),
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
    if found.ends_with(".bot") || text::near(found, ["learned"]).is_some() {
        return "seat a learned bot as `learned:FILE`".to_owned();
    }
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
            _ if (bot, key) == ("search", "guide") => "write its guide as `guide=FILE`".to_owned(),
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
