//! Reading actions as people type them.
//!
//! ```
//! use piecepack_core::Value;
//! use piecepack_core::notation::{NotationError, parse};
//!
//! fn read(text: &str) -> Result<Option<Value>, NotationError> {
//!     parse(text, &["pass", "roll VALUE"], |verb, words| match verb {
//!         "roll" => words.read().map(Some),
//!         _ => Ok(None),
//!     })
//! }
//!
//! assert_eq!(read("  ROLL\t3 "), Ok(Some(Value::Three)));
//! assert_eq!(read("roll").unwrap_err().to_string(), "too few words: write `roll VALUE`");
//! ```

use std::borrow::Cow;
use std::fmt::Display;
use std::str::{FromStr, SplitWhitespace};

use crate::Finite;
use crate::text::{self, Quoted};

/// Why some text is not an action, or a part of one.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// There is no word at all.
    #[error("no action is given")]
    Empty,
    /// The first word is none of the game's verbs.
    #[error("unknown action {}{}", Quoted(found), near_form(found, nearest))]
    UnknownVerb {
        /// The word.
        found: String,
        /// The form whose verb is most like it.
        nearest: &'static str,
    },
    /// The action, which has this form, stops short.
    #[error("too few words: write `{0}`")]
    TooFew(&'static str),
    /// The action, which has this form, runs on.
    #[error("too many words: write `{0}`")]
    TooMany(&'static str),
    /// A word is not what its place calls for.
    #[error("expected {expected}, not {}", Quoted(found))]
    Expected {
        /// What belongs there.
        expected: &'static str,
        /// The word.
        found: String,
    },
}

/// The end of a message that names `form`, if `word` could be a slip for its verb.
fn near_form(word: &str, form: &str) -> String {
    text::near(word, [verb(form)]).map(|_| format!("; the nearest is `{form}`")).unwrap_or_default()
}

impl NotationError {
    /// The error for finding one word where `expected`, such as "a cell from a1 to f6", belongs.
    #[cold]
    pub fn expected(expected: &'static str, found: &str) -> Self {
        Self::Expected { expected, found: found.to_owned() }
    }
}

/// Reads an action that has one of `forms`, such as `repair CORNER TILE`. `read` gets the form's
/// verb and takes the rest from [`Words`]. Letter case, spacing and the kind of dash do not matter.
///
/// # Errors
///
/// Names an unknown verb with the nearest known one, or the form if the count of words is wrong.
pub fn parse<A>(
    text: &str,
    forms: &[&'static str],
    read: impl FnOnce(&'static str, &mut Words<'_>) -> Result<A, NotationError>,
) -> Result<A, NotationError> {
    let text = tidy(text);
    let mut rest = text.split_whitespace();
    let word = rest.next().ok_or(NotationError::Empty)?;
    let Some(&form) = forms.iter().find(|form| has_verb(form, word)) else {
        let near = text::nearest(word, forms.iter().map(|form| verb(form))).unwrap_or_default();
        let nearest = forms.iter().copied().find(|form| has_verb(form, near)).unwrap_or_default();
        return Err(NotationError::UnknownVerb { found: word.to_owned(), nearest });
    };
    let mut words = Words { form, rest };
    let action = read(&form[..word.len()], &mut words)?;
    match words.rest.next() {
        Some(_) => Err(NotationError::TooMany(form)),
        None => Ok(action),
    }
}

fn has_verb(form: &str, word: &str) -> bool {
    form.split_at_checked(word.len()).is_some_and(|(start, rest)| {
        (rest.is_empty() || rest.starts_with(' ')) && start.eq_ignore_ascii_case(word)
    })
}

/// The first word of an action or a form.
pub fn verb(action: &str) -> &str {
    action.split_whitespace().next().unwrap_or_default()
}

/// The text with invisible characters dropped, and dashes and full-width characters made ASCII.
pub fn tidy(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    text.chars().filter(|&letter| !text::is_invisible(letter)).map(text::narrow).collect()
}

/// The words after an action's verb.
#[derive(Debug)]
pub struct Words<'a> {
    form: &'static str,
    rest: SplitWhitespace<'a>,
}

impl<'a> Words<'a> {
    /// The next word.
    ///
    /// # Errors
    ///
    /// Names the action's form if there is none.
    pub fn word(&mut self) -> Result<&'a str, NotationError> {
        self.rest.next().ok_or(NotationError::TooFew(self.form))
    }

    /// The next word, parsed as one of our types or as a whole number.
    ///
    /// # Errors
    ///
    /// If there is none, or it is no `T`.
    pub fn read<T: FromStr<Err: sealed::Misread>>(&mut self) -> Result<T, NotationError> {
        let word = self.word()?;
        word.parse().map_err(|error| sealed::Misread::at(error, word))
    }
}

mod sealed {
    use super::NotationError;

    /// The error of a type that [`Words`](super::Words) can read.
    pub trait Misread {
        fn at(self, word: &str) -> NotationError;
    }

    impl Misread for NotationError {
        fn at(self, _: &str) -> Self {
            self
        }
    }

    impl Misread for std::num::ParseIntError {
        fn at(self, word: &str) -> NotationError {
            NotationError::expected("a whole number in its range", word)
        }
    }
}

/// Reads a `T` that is written as a number, where index 0 is written `first`.
///
/// # Errors
///
/// Says that `expected` belongs there.
pub fn numbered<T: Finite>(
    word: &str,
    first: usize,
    expected: &'static str,
) -> Result<T, NotationError> {
    let index = word.parse::<usize>().ok().and_then(|number| number.checked_sub(first));
    index.and_then(T::from_index).ok_or_else(|| NotationError::expected(expected, word))
}

/// A list of actions that fits in a message: a long run with one verb shows its two ends.
pub fn summarize(actions: impl IntoIterator<Item = impl Display>) -> String {
    const MOST_SPELLED_OUT: usize = 12;
    let actions: Vec<String> = actions.into_iter().map(|action| action.to_string()).collect();
    let runs = actions.chunk_by(|a, b| verb(a) == verb(b)).map(|run| match run {
        [first, .., last] if run.len() > MOST_SPELLED_OUT => {
            format!("{first} … {last} ({} choices)", run.len())
        }
        _ => run.join(", "),
    });
    runs.collect::<Vec<_>>().join(", ")
}

/// Defines an enum of actions with its notation. Each variant has up to four fields, which print and
/// parse, and then its form: a verb in lower case, and a word in capitals for each field.
///
/// ```
/// use piecepack_core::Coin;
///
/// piecepack_core::actions! {
///     pub enum Move {
///         Bid(Coin, u8) = "bid COIN AMOUNT",
///         Pass = "pass",
///     }
/// }
///
/// assert_eq!(" BID m3  12".parse::<Move>().unwrap().to_string(), "bid M3 12");
/// assert_eq!("bid M3".parse::<Move>().unwrap_err().to_string(), "too few words: write `bid COIN AMOUNT`");
/// ```
#[macro_export]
macro_rules! actions {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$own:meta])* $variant:ident $(($($type:ty),+))? = $form:literal),+ $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        $visibility enum $name {
            $($(#[$own])* $variant $(($($type),+))?),+
        }

        impl ::std::fmt::Display for $name {
            #[allow(irrefutable_let_patterns)]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $($crate::actions!(@write self f $variant $form [] [a b c d] $($($type,)+)?);)+
                Ok(())
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::notation::NotationError;

            fn from_str(text: &str) -> ::std::result::Result<Self, $crate::notation::NotationError> {
                $crate::notation::parse(text, &[$($form),+], |verb, _words| {
                    $(if verb == $crate::notation::verb($form) {
                        return Ok(Self::$variant $(($(_words.read::<$type>()?),+))?);
                    })+
                    Err($crate::notation::NotationError::Empty)
                })
            }
        }
    };
    // Gives each field a name, and then writes them all.
    (@write $it:ident $f:ident $variant:ident $form:literal [$($named:ident)*] [$next:ident $($spare:ident)*] $type:ty, $($rest:ty,)*) => {
        $crate::actions!(@write $it $f $variant $form [$($named)* $next] [$($spare)*] $($rest,)*)
    };
    (@write $it:ident $f:ident $variant:ident $form:literal [] $spare:tt) => {
        if let Self::$variant = $it {
            $f.write_str($crate::notation::verb($form))?;
        }
    };
    (@write $it:ident $f:ident $variant:ident $form:literal [$($named:ident)+] $spare:tt) => {
        if let Self::$variant($($named),+) = $it {
            $f.write_str($crate::notation::verb($form))?;
            $(write!($f, " {}", $named)?;)+
        }
    };
}
