//! Habits as text.

use std::fmt;

use piecepack_core::notation;
use piecepack_core::text::{self, Quoted};

use super::{Habit, Span, Way, When, is_plain};
use crate::SpecError;

const WAYS: [&str; 7] = ["always", "never", "least", "most", "at-most", "at-least", "own"];
const CONDITIONS: [&str; 5] = ["rounds", "steps", "ahead", "behind", "first"];

/// More would not be plain, and a server must bound the work of a seat.
const MOST_HABITS: usize = 8;
const MOST_CONDITIONS: usize = 3;

/// The habits at the start of a spec, and the text of the bot after them.
pub fn split(spec: &str) -> Result<(Vec<Habit>, &str), SpecError> {
    let bad = |problem| SpecError::BadHabit { found: spec.to_owned(), problem };
    let (mut habits, mut rest) = (Vec::new(), spec);
    while is_habit(rest) {
        let (habit, after) = rest.split_once('+').unwrap_or((rest, ""));
        let habit = read(&tidy(habit)).map_err(bad)?;
        if after.trim().is_empty() {
            return Err(bad(format!("a bot must follow, as in `{habit}+greedy`")));
        }
        if habits.len() == MOST_HABITS {
            return Err(bad(format!("a seat has at most {MOST_HABITS} habits")));
        }
        habits.push(habit);
        rest = after;
    }
    Ok((habits, rest))
}

/// What is wrong with a spec that names no bot, if it looks meant to have a habit.
pub(crate) fn misplaced(spec: &str) -> Option<SpecError> {
    let (before, after) = spec.split_once('+')?;
    let problem = if is_habit(after) && before.parse::<crate::BotSpec>().is_ok() {
        "habits come before the bot, as in `never:pass+greedy`".to_owned()
    } else if first_word(before).parse::<crate::BotSpec>().is_err() {
        let way = first_word(before);
        format!("unknown habit {}; {}", Quoted(&way), text::suggest(&way, WAYS))
    } else {
        return None;
    };
    Some(SpecError::BadHabit { found: spec.to_owned(), problem })
}

fn tidy(text: &str) -> String {
    notation::tidy(text).trim().to_ascii_lowercase()
}

fn first_word(text: &str) -> String {
    tidy(text.split([':', '+', '@']).next().unwrap_or_default())
}

fn is_habit(text: &str) -> bool {
    WAYS.contains(&&*first_word(text))
}

/// The two sides of a `mark`, of which the second is empty if there is none.
fn sides(text: &str, mark: char) -> (&str, &str) {
    let (left, right) = text.split_once(mark).unwrap_or((text, ""));
    (left.trim(), right.trim())
}

fn read(text: &str) -> Result<Habit, String> {
    let mut parts = text.split('@');
    let (name, rest) = sides(parts.next().unwrap_or_default(), ':');
    let has_limit = name.starts_with("at-");
    let (word, limit) = if has_limit { sides(rest, '=') } else { (rest, "") };
    let malformed = || match name {
        "own" => "write `own:NAME`".to_owned(),
        _ if has_limit => format!("write `{name}:VERB=N`, with a whole number"),
        _ => format!("write `{name}:VERB`"),
    };
    let way = match name {
        "always" => Way::Always,
        "never" => Way::Never,
        "least" => Way::Least,
        "most" => Way::Most,
        "at-most" => Way::AtMost(limit.parse().map_err(|_| malformed())?),
        "at-least" => Way::AtLeast(limit.parse().map_err(|_| malformed())?),
        _ => Way::Own,
    };
    if !is_plain(word) {
        return Err(malformed());
    }
    let when: Vec<_> = parts.map(read_condition).collect::<Result<_, _>>()?;
    if when.len() > MOST_CONDITIONS {
        return Err(format!("a habit has at most {MOST_CONDITIONS} conditions"));
    }
    Ok(Habit { way, word: word.to_owned(), when })
}

fn read_condition(text: &str) -> Result<When, String> {
    let (name, value) = sides(text, '=');
    let span = || {
        read_span(value).ok_or_else(|| {
            format!("write `@{name}=2`, `@{name}=1-3` or `@{name}=4-`, counting up from 1")
        })
    };
    match (name, value) {
        ("steps", _) => span().map(When::Steps),
        ("rounds", _) => span().map(When::Rounds),
        ("ahead", "") => Ok(When::Ahead),
        ("behind", "") => Ok(When::Behind),
        ("first", "") => Ok(When::First),
        _ if CONDITIONS.contains(&name) => Err(format!("`@{name}` takes no value")),
        _ => {
            Err(format!("unknown condition {}; {}", Quoted(name), text::suggest(name, CONDITIONS)))
        }
    }
}

fn read_span(text: &str) -> Option<Span> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let from = from.trim().parse().ok().filter(|&from| from > 0)?;
    let to = if to.is_empty() { None } else { Some(to.trim().parse().ok()?) };
    to.is_none_or(|to| from <= to).then_some(Span { from, to })
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = &self.word;
        match self.way {
            Way::Always => write!(f, "always:{word}"),
            Way::Never => write!(f, "never:{word}"),
            Way::Least => write!(f, "least:{word}"),
            Way::Most => write!(f, "most:{word}"),
            Way::AtMost(limit) => write!(f, "at-most:{word}={limit}"),
            Way::AtLeast(limit) => write!(f, "at-least:{word}={limit}"),
            Way::Own => write!(f, "own:{word}"),
        }?;
        self.when.iter().try_for_each(|when| match when {
            When::Steps(span) => write!(f, "@steps={span}"),
            When::Rounds(span) => write!(f, "@rounds={span}"),
            When::Ahead => f.write_str("@ahead"),
            When::Behind => f.write_str("@behind"),
            When::First => f.write_str("@first"),
        })
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to {
            Some(to) if to == self.from => write!(f, "{to}"),
            Some(to) => write!(f, "{}-{to}", self.from),
            None => write!(f, "{}-", self.from),
        }
    }
}
