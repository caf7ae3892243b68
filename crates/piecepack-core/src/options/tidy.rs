//! Making TOML as people type and paste it into TOML that a strict parser reads.

use super::{MAX_NESTING, OptionError};
use crate::text;

/// Strict TOML, line for line with its source.
#[derive(Default)]
pub(super) struct Tidy {
    pub(super) toml: String,
    /// Each comment, from its `#`, with its line.
    pub(super) comments: Vec<(usize, String)>,
}

/// Outside strings, lowers letter case, straightens quotes, drops invisible characters and code
/// fences, and lifts out comments. Refuses deep nesting before the parser recurses into it.
pub(super) fn tidy(source: &str) -> Result<Tidy, OptionError> {
    let mut tidy = Tidy::default();
    let (mut rest, mut line, mut brackets, mut dots) = (source, 1, 0usize, 0);
    while let Some(letter) = rest.chars().next() {
        let mut length = letter.len_utf8();
        // What ASCII quotes and `#` start is copied from the source, so these must stay apart.
        let letter =
            if matches!(letter, '＂' | '＇' | '＃') { letter } else { text::narrow(letter) };
        let line_length = || rest.find('\n').unwrap_or(rest.len());
        match letter {
            '`' if rest.starts_with("```") => {
                length = line_length();
                if !text::is_fence(&rest[..length]) {
                    tidy.toml.push('`');
                }
            }
            '#' => {
                length = line_length();
                tidy.comments.push((line, rest[..length].trim_end().to_owned()));
            }
            '"' | '\'' => {
                length = string_length(rest, letter);
                tidy.toml.push_str(&rest[..length]);
            }
            '“' | '”' | '„' | '＂' => {
                length = straighten(rest, &['“', '”', '＂', '"'], '"', &mut tidy.toml)
            }
            '«' | '»' => length = straighten(rest, &['«', '»'], '"', &mut tidy.toml),
            '‘' | '’' | '‚' | '＇' => {
                length = straighten(rest, &['‘', '’', '＇', '\''], '\'', &mut tidy.toml)
            }
            _ if text::is_invisible(letter) => {}
            _ if letter.is_whitespace() && letter != '\n' => tidy.toml.push(' '),
            _ => tidy.toml.push(letter.to_ascii_lowercase()),
        }
        match letter {
            '[' | '{' => brackets += 1,
            ']' | '}' => brackets = brackets.saturating_sub(1),
            '.' => dots += 1,
            '=' | ',' | '\n' => dots = 0,
            _ => {}
        }
        if brackets + dots > MAX_NESTING {
            return Err(OptionError::too_deep().at(line));
        }
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    Ok(tidy)
}

/// The length of the string that `text` starts with, quotes included, or of as much as there is.
fn string_length(text: &str, quote: char) -> usize {
    let triple = if quote == '"' { r#"""""# } else { "'''" };
    let fence = if text.starts_with(triple) { triple } else { &triple[..1] };
    let mut letters = text.char_indices().skip(fence.len());
    while let Some((at, letter)) = letters.next() {
        if text[at..].starts_with(fence) {
            // Up to two more quotes may stand just inside a triple one.
            let most = if fence == triple { 5 } else { 1 };
            return at + text[at..].chars().take(most).take_while(|&next| next == quote).count();
        }
        match letter {
            '\n' if fence != triple => return at,
            '\\' if quote == '"' => drop(letters.next()),
            _ => {}
        }
    }
    text.len()
}

/// Copies the string that `text` starts with, between straight quotes, and answers its length.
fn straighten(text: &str, closers: &[char], quote: char, toml: &mut String) -> usize {
    toml.push(quote);
    for (at, letter) in text.char_indices().skip(1) {
        let end = at + letter.len_utf8();
        // A quote before a letter is an apostrophe.
        if closers.contains(&letter) && !text[end..].starts_with(char::is_alphabetic) {
            toml.push(quote);
            return end;
        } else if letter == '\n' {
            return at;
        }
        toml.push(letter);
    }
    text.len()
}
