//! What the Tab key offers.

use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::command;

/// Completes one word at a time, from these legal actions and the commands.
pub(super) struct Completion(pub(super) Vec<String>);

impl Completion {
    /// Where the last word of `typed` starts, and what it can become.
    fn words(&self, typed: &str) -> (usize, Vec<String>) {
        let start = typed.trim_end_matches(|letter: char| !letter.is_whitespace()).len();
        let before = typed[..start].split_whitespace().map(|word| word.to_lowercase() + " ");
        let (before, part) = (before.collect::<String>(), typed[start..].to_lowercase());
        let actions = || self.0.iter().map(String::as_str);
        let offer = |lines: &mut dyn Iterator<Item = &str>| {
            let mut words: Vec<String> = Vec::new();
            for rest in lines.filter_map(|line| line.strip_prefix(&before)) {
                let word = rest.split_inclusive(' ').next().unwrap_or_default();
                if word.starts_with(&part) && !words.iter().any(|known| known == word) {
                    words.push(word.to_owned());
                }
            }
            words
        };
        let mut words = offer(&mut actions().chain(command::names().map(|name| -> &str { name })));
        if words.is_empty() {
            // The verb may have been left out.
            words = offer(&mut actions().filter_map(|action| Some(action.split_once(' ')?.1)));
        }
        (start, words)
    }
}

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.words(&line[..cursor]))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}
impl Validator for Completion {}
impl Helper for Completion {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tab_offers_the_next_word_of_each_action_and_command_once() {
        let legal = ["run", "repair 0 1", "repair 0 2", "repair 16 1"];
        let completion = Completion(legal.map(str::to_owned).to_vec());
        assert_eq!(completion.words("R").1, ["run", "repair ", "rules"]);
        assert_eq!(completion.words("repair  0 "), (10, vec!["1".to_owned(), "2".to_owned()]));
        assert_eq!(completion.words("1").1, ["16 "]);
    }
}
