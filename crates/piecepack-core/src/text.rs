//! Putting users' text, counts and lists into messages.

use std::fmt::{self, Display, Write};

/// Whether a character could move the cursor, break the line or reorder the text around it.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Displays untrusted text on one line, with [unprintable](is_unprintable) characters escaped.
#[derive(Debug, Clone, Copy)]
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| {
            if is_unprintable(letter) {
                letter.escape_default().fmt(f)
            } else {
                f.write_char(letter)
            }
        })
    }
}

/// Displays untrusted text in a message: [`Escaped`], in backticks, and cut to 60 characters.
#[derive(Debug, Clone, Copy)]
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(60) {
            Some((end, _)) => write!(f, "`{}…`", Escaped(&self.0[..end])),
            None => write!(f, "`{}`", Escaped(self.0)),
        }
    }
}

/// The one of `known` that is most like `word`, ignoring letter case.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(60).collect::<String>().to_lowercase();
    let unlikeness = |name: &str| {
        -strsim::jaro_winkler(&word, name) - strsim::normalized_damerau_levenshtein(&word, name)
    };
    known.into_iter().min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)))
}

/// Like [`nearest`], among only the names that `word` could be a slip for: it is a part of one, or
/// has at most one letter in three wrong.
#[doc(hidden)]
pub fn near<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    fn last_part(key: &str) -> &str {
        key.rsplit('.').next().unwrap_or(key)
    }
    let word = word.chars().take(60).collect::<String>().to_lowercase();
    // What keys share before a dot is no sign of likeness: `points.grid` is far from `points.item`.
    let (part, letters) = (last_part(&word), last_part(&word).chars().count());
    let is_near = |name: &&str| {
        let is_part = if letters < 3 { name.starts_with(&word) } else { name.contains(part) };
        (letters > 0 && is_part)
            || strsim::damerau_levenshtein(part, last_part(name)) <= letters / 3
    };
    nearest(&word, known.into_iter().filter(is_near))
}

/// Help with a word that is none of `known`: the one that is [`near`], or else all of them.
#[doc(hidden)]
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match near(word, known.iter().copied()) {
        Some(near) => format!("the nearest is `{near}`"),
        None if known.is_empty() => "none is expected here".to_owned(),
        None => format!("expected {}", list(known.into_iter().map(Quoted), "or")),
    }
}

/// Joins items as in a sentence: `a, b and c` for the conjunction `and`.
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// A count with its noun: `1 cube`, `2 cubes`, `3 dishes`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = match count.as_str() {
        "1" => "",
        _ if noun.ends_with(['s', 'x']) || noun.ends_with("sh") => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// Whether a character is one of those with no width that web pages and chat programs slip into
/// pasted text: zero-width spaces and joiners, direction marks and isolates, a soft hyphen, an
/// emoji's selector, a stray BOM. An override of direction is not one, since it changes what is seen.
pub(crate) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202c}' | '\u{2066}'..='\u{2069}')
        || matches!(letter, '\u{ad}' | '\u{61c}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}')
}

/// Whether a character is a minus sign, or what a word processor makes of one.
pub(crate) fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The ASCII character that a dash, or a full-width one from an East Asian keyboard, stands for.
pub(crate) fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
        _ if is_dash(letter) => '-',
        _ => letter,
    }
}

/// Whether a line opens or closes a block of code in a chat message, as ```` ```toml ```` does.
pub(crate) fn is_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```");
    language.is_some_and(|language| language.bytes().all(|byte| byte.is_ascii_alphabetic()))
}
