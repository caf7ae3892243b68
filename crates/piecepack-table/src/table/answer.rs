//! Reading what a player types, with the help of the legal actions.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use piecepack_core::Seat;
use piecepack_core::notation::{self, NotationError};
use piecepack_core::text::{self, Quoted};

/// Why what a player typed was not played. It names nothing that the seat does not know.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Slip {
    /// This seat is not to act.
    #[error("seat {0} has no choice to make now")]
    OutOfTurn(Seat),
    /// Nobody is to act.
    #[error("the game is over")]
    Over,
    /// This number is the index of no action.
    #[error("no action has the index {0}")]
    NoIndex(usize),
    /// The first word means nothing in this game.
    #[error("unknown word {}{}", Quoted(found), text::near(found, [&**nearest]).map(|near| format!("; the nearest is `{near}`")).unwrap_or_default())]
    #[non_exhaustive]
    UnknownWord {
        /// The word.
        found: String,
        /// The word of a legal action that is most like it.
        nearest: String,
    },
    /// This verb belongs to another part of the game.
    #[error("{} is not one of the choices now", Quoted(.0))]
    NotNow(String),
    /// The words after the verb are wrong.
    #[error(transparent)]
    Notation(NotationError),
    /// With no verb, it could be any of these actions.
    #[error("that could mean {}", text::list(.0.iter().map(|action| Quoted(action)), "or"))]
    Ambiguous(Vec<String>),
    /// The action breaks this rule.
    #[error("{0}")]
    Illegal(String),
}

/// The action that `typed` stands for. It need not be legal, so that the game can say why not.
pub(crate) fn interpret<A>(typed: &str, seat: Seat, legal: &[A]) -> Result<A, Slip>
where
    A: Copy + Eq + Display + FromStr<Err = NotationError>,
{
    let typed = notation::tidy(typed);
    let typed = without_actor(without_backticks(typed.trim()), seat);
    let error = match typed.parse() {
        Ok(action) => return Ok(action),
        Err(error) => error,
    };
    let spelled: Vec<String> = legal.iter().map(A::to_string).collect();
    let word = notation::verb(typed);
    let is_offered =
        || spelled.iter().any(|action| notation::verb(action).eq_ignore_ascii_case(word));
    match error {
        NotationError::UnknownVerb { .. } => without_verb(typed, legal, &spelled),
        _ if word.is_empty() || is_offered() => Err(Slip::Notation(error)),
        _ => Err(Slip::NotNow(word.to_owned())),
    }
}

/// Help and messages show an action in backticks, which get copied with it.
fn without_backticks(typed: &str) -> &str {
    typed.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).map_or(typed, str::trim)
}

/// A line pasted from a record starts with the seat's number.
fn without_actor(typed: &str, seat: Seat) -> &str {
    match typed.split_once(char::is_whitespace) {
        Some((actor, rest)) if actor.parse() == Ok(seat) && is_word(notation::verb(rest)) => rest,
        _ => typed,
    }
}

fn without_verb<A>(typed: &str, legal: &[A], spelled: &[String]) -> Result<A, Slip>
where
    A: Copy + Eq + Display + FromStr<Err = NotationError>,
{
    let readings: Vec<Result<A, _>> =
        stems(spelled).iter().map(|stem| format!("{stem} {typed}").parse()).collect();
    let parsed = || readings.iter().flatten().copied();
    let allowed: Vec<A> = parsed().filter(|action| legal.contains(action)).collect();
    let word = notation::verb(typed);
    match (&allowed[..], parsed().next()) {
        (&[action], _) | (&[], Some(action)) => Ok(action),
        ([_, ..], _) => Err(Slip::Ambiguous(allowed.iter().map(A::to_string).collect())),
        ([], None) => {
            // A word that is wrong says more than a count of words that is.
            let errors = readings.into_iter().filter_map(Result::err);
            match errors.min_by_key(|error| !matches!(error, NotationError::Expected { .. })) {
                Some(error) if !is_word(word) => Err(Slip::Notation(error)),
                _ => {
                    let words = spelled.iter().flat_map(|action| action.split(' '));
                    let nearest = text::nearest(word, words.filter(|word| is_word(word)));
                    let nearest = nearest.unwrap_or_default().to_owned();
                    Err(Slip::UnknownWord { found: word.to_owned(), nearest })
                }
            }
        }
    }
}

/// What a player may leave out: each verb that takes more words, and that verb with the words that
/// all its actions start with. For `stack 16 1` and `stack 16 2` they are `stack` and `stack 16`.
fn stems(spelled: &[String]) -> Vec<String> {
    let mut shared = BTreeMap::<&str, Vec<&str>>::new();
    for (start, _) in spelled.iter().filter_map(|action| action.rsplit_once(' ')) {
        let words =
            shared.entry(notation::verb(start)).or_insert_with(|| start.split(' ').collect());
        words.truncate(words.iter().zip(start.split(' ')).take_while(|(a, b)| *a == b).count());
    }
    let prefixes = |words: Vec<&str>| -> Vec<String> {
        (1..=words.len()).map(|count| words[..count].join(" ")).collect()
    };
    shared.into_values().flat_map(prefixes).collect()
}

fn is_word(word: &str) -> bool {
    word.chars().count() > 1 && word.chars().all(char::is_alphabetic)
}
