//! What our own games say and draw beyond [`Present`].

use std::fmt;
use std::ops::Range;

use piecepack_core::{Actor, Game, Names, Narrate, Seat};
use serde::Serialize;
use serde_json::value::RawValue;

use super::kit;
use crate::{Picture, Present};

/// Each step with its index, and the view after it.
pub(crate) type Steps<'a, G> =
    &'a mut dyn Iterator<Item = (usize, <G as Game>::Event, <G as Game>::View)>;

/// No other crate can name this trait, so any release may change it. `()` has the plain defaults.
pub trait Extras<G: Present> {
    /// A self-contained web page to print and play.
    fn kit(&self, rules: &G) -> String {
        kit::plain(rules)
    }

    /// Why the viewer's `words`, in lower case, were refused, where the position gives a more useful
    /// reason than the notation or the rule does.
    fn explain(&self, _rules: &G, _view: &G::View, _words: &[&str]) -> Option<String> {
        None
    }

    /// One of the viewer's legal actions as a hint or a review puts it.
    fn wording(&self, rules: &G, view: &G::View, action: G::Action, names: &Names) -> Wording {
        Wording::new(&action.to_string(), &rules.describe(view, action, names))
    }

    /// Those runs of steps that are better told as a whole.
    fn recaps(&self, _steps: Steps<'_, G>, _names: &Names) -> Vec<Recap> {
        Vec::new()
    }

    /// These steps, each with its index and its actor, in a few lines. By default each run of one
    /// actor's steps has a line, but for routine ones. A roll may open a turn or end one, so it is
    /// filed under no seat.
    fn news(&self, steps: &[(usize, Actor, G::Event)], names: &Names) -> Vec<News> {
        let mut news: Vec<News> = Vec::new();
        for (step, actor, event) in steps.iter().filter(|(.., event)| !event.is_routine()) {
            let line = News::new(*step, actor.seat(), event.narrate(names));
            match news.last_mut().filter(|last| last.seat == line.seat) {
                Some(last) => {
                    (last.step, last.text) = (line.step, format!("{} {}", last.text, line.text))
                }
                None => news.push(line),
            }
        }
        news
    }

    /// The exact chances of what the viewer has not seen, if the game has any worth showing.
    fn odds(&self, _rules: &G, _view: &G::View) -> Option<Odds> {
        None
    }

    /// What the game's own board in the browser shows beside the view. It tells of the viewer's
    /// decision only if `with_decision`.
    fn aids(
        &self,
        _rules: &G,
        _view: &G::View,
        _names: &Names,
        _with_decision: bool,
    ) -> Option<Box<RawValue>> {
        None
    }
}

impl<G: Present> Extras<G> for () {}

/// A line of what has happened since a seat last chose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct News {
    /// The index of the last step that it tells of.
    pub(crate) step: usize,
    /// Whose deed it tells.
    pub(crate) seat: Option<Seat>,
    pub(crate) text: String,
    /// The index of the first step of a run that is worth watching again.
    pub(crate) from: Option<usize>,
}

impl News {
    pub(crate) fn new(step: usize, seat: Option<Seat>, text: String) -> Self {
        Self { step, seat, text, from: None }
    }
}

/// What came of a run of steps that is hard to follow one by one.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Recap {
    /// The indices of the steps that `text` stands for.
    pub steps: Range<usize>,
    /// Whether the run has ended. If not, there is no text yet.
    pub is_whole: bool,
    /// The run in a sentence or two.
    pub text: String,
    /// What to draw before the text, which may be nothing.
    pub picture: Picture,
}

/// An action in the board's words. It displays as sentences.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Wording {
    /// What to do, such as "Put the 9 on stack 3".
    pub words: String,
    /// What comes of it, in whole sentences. It may be empty.
    pub why: String,
}

impl Wording {
    /// Gives both a capital, and `why` a full stop.
    pub(crate) fn new(words: &str, why: &str) -> Self {
        let capital = |text: &str| -> String {
            let mut letters = text.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        };
        let stop = if why.is_empty() || why.ends_with(['.', '!', '?']) { "" } else { "." };
        Self { words: capital(words), why: capital(why) + stop }
    }
}

impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{}. {}", self.words, self.why).trim_end())
    }
}

/// The chances of what a viewer has not seen.
#[derive(Debug, Clone, PartialEq)]
pub struct Odds {
    /// For each place, such as a square, the chance of each thing that may be there.
    pub(crate) chances: Vec<(String, Vec<f64>)>,
    /// The same for a person, with what matters most first.
    pub(crate) picture: Picture,
}
