//! What can be typed at every prompt.

use piecepack_core::notation;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Help,
    Hint,
    Rules,
    Board,
    Score,
    Log,
    Undo,
    Auto,
    Save,
    Quit,
}

/// Each command, with its form and what it does.
pub(super) const COMMANDS: [(Command, &str, &str); 10] = [
    (Command::Help, "help", "explain this decision, and list these commands"),
    (Command::Hint, "hint", "suggest the best choices, with your chance of winning"),
    (Command::Rules, "rules", "show how the game is played"),
    (Command::Board, "board", "draw the position again"),
    (Command::Score, "score", "show the score so far"),
    (Command::Log, "log", "tell the game so far"),
    (
        Command::Undo,
        "undo",
        "take back your last choice, unless a roll, a look or another seat has followed it",
    ),
    (Command::Auto, "auto", "let the computer finish a run of placings for you"),
    (Command::Save, "save [FILE]", "say where the game is saved, or save a copy in FILE"),
    (Command::Quit, "quit", "or `q`: stop for now; the game is saved after every step"),
];

const ALIASES: [(Command, &str); 3] =
    [(Command::Help, "?"), (Command::Quit, "q"), (Command::Quit, "exit")];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|(_, form, _)| notation::verb(form))
}

/// A line of input, without its comment.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Typed<'a> {
    Nothing,
    /// A command, and the rest of the line.
    Command(Command, &'a str),
    Action(&'a str),
}

impl<'a> Typed<'a> {
    pub(super) fn read(line: &'a str) -> Self {
        // Messages show a command in backticks, which get copied with it.
        let line =
            line.trim().strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).unwrap_or(line);
        let text = line.split('#').next().unwrap_or_default().trim();
        let word = notation::tidy(notation::verb(text));
        let mut known = COMMANDS.iter().map(|(command, ..)| *command).zip(names()).chain(ALIASES);
        match known.find(|(_, name)| name.eq_ignore_ascii_case(&word)) {
            Some((command, _)) => {
                Self::Command(command, argument(&line.trim_start()[notation::verb(text).len()..]))
            }
            None if notation::tidy(text).trim().is_empty() => Self::Nothing,
            None => Self::Action(text),
        }
    }
}

/// A file's name may hold a `#`, so here a comment starts only at the start of a word.
fn argument(rest: &str) -> &str {
    let starts_word = |&at: &usize| at == 0 || rest[..at].ends_with(char::is_whitespace);
    let comment = rest.match_indices('#').map(|(at, _)| at).find(starts_word);
    rest[..comment.unwrap_or(rest.len())].trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_keeps_its_case_its_spaces_and_its_hash() {
        let typed = Typed::read(" SAVE\tMy Game#2.game  # before the bid");
        assert_eq!(typed, Typed::Command(Command::Save, "My Game#2.game"));
    }

    #[test]
    fn a_comment_is_no_part_of_the_line() {
        assert_eq!(Typed::read("\u{feff} # quit"), Typed::Nothing);
        assert_eq!(Typed::read("bid 3# low"), Typed::Action("bid 3"));
        assert_eq!(Typed::read(" `hint` "), Typed::Command(Command::Hint, ""));
        assert_eq!(Typed::read("undo#oops"), Typed::Command(Command::Undo, ""));
    }
}
