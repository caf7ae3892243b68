//! What a game must say and draw for a person to play it.

use std::fmt;

use piecepack_bots::Guided;
use piecepack_core::{Names, Viewer};
use piecepack_lab::Gauged;
use serde::Serialize;

use crate::{Encoder, Picture, Place, Recap, Scene, kit, plain};

/// A game that can be shown to a person, and so join a [`Catalogue`](crate::Catalogue).
///
/// Every item has a plain default, so `impl Present for Rules {}` is enough to play. Everything is
/// made from a view, so it holds no secret.
pub trait Present: Guided + Gauged {
    /// The game's name in print, such as "Choosy Sushi". By default it is the name in commands.
    const TITLE: &'static str = Self::NAME;

    /// The game in numbers, for the Python package.
    #[doc(hidden)]
    const ENCODER: Encoder<Self> = Encoder::NONE;

    /// The aim of the game in a few sentences, to open with.
    fn introduction(&self) -> String {
        plain::introduction(Self::TITLE, self.players())
    }

    /// How to play under these options, credits included: paragraphs parted by blank lines. By
    /// default it is the introduction, and then each option with its value.
    fn manual(&self) -> String {
        plain::manual(self, self.introduction())
    }

    /// A self-contained web page to print and play. By default it has the manual, a score sheet
    /// and a piecepack.
    #[doc(hidden)]
    fn kit(&self) -> String {
        kit::plain(self)
    }

    /// The table as pieces at places, from which the terminal and the browser both draw.
    fn scene(&self, _view: &Self::View, _names: &Names) -> Option<Scene> {
        None
    }

    /// The places of the [`scene`](Self::scene) that are clicked to choose one of the viewer's legal
    /// actions, in order. An action with none, or with the same as another, is given a button.
    fn targets(&self, _view: &Self::View, _action: Self::Action) -> Vec<Place> {
        Vec::new()
    }

    /// The position. For the seat to act, it marks the places that can be chosen. By default it is
    /// the [`scene`](Self::scene) in text, or else an outline of the view's JSON.
    fn picture(&self, view: &Self::View, names: &Names) -> Picture {
        let Some(scene) = self.scene(view, names) else { return plain::picture(view) };
        let mut marked = Vec::new();
        self.choices(view, |action| marked.extend(self.targets(view, action).into_iter().next()));
        scene.into_picture(names, &marked)
    }

    /// The viewer's decision, or `None` if it has none to make. By default it lists the legal
    /// actions, verb by verb.
    fn prompt(&self, view: &Self::View, names: &Names) -> Option<Prompt> {
        let choices = plain::choices(self, view, |action| self.describe(view, action, names));
        let prompt = Prompt::new("What do you do?", "Each choice that is listed is legal now.");
        let add = |prompt: Prompt, (form, meaning)| prompt.choice(form, meaning);
        (!choices.is_empty()).then(|| choices.into_iter().fold(prompt, add))
    }

    /// Why the viewer's `words`, in lower case, were refused, where the position gives a more useful
    /// reason than the notation or the rule does.
    #[doc(hidden)]
    fn explain(&self, _view: &Self::View, _words: &[&str]) -> Option<String> {
        None
    }

    /// What one of the viewer's legal actions would do, in a short phrase to follow its notation.
    fn describe(&self, _view: &Self::View, _action: Self::Action, _names: &Names) -> String {
        String::new()
    }

    /// One of the viewer's legal actions as a hint or a review puts it. By default that is its
    /// notation and its [description](Self::describe).
    #[doc(hidden)]
    fn wording(&self, view: &Self::View, action: Self::Action, names: &Names) -> Wording {
        Wording::new(&action.to_string(), &self.describe(view, action, names))
    }

    /// Those runs of `steps` that are better told as a whole. Each step comes with its index, and
    /// the view after it.
    #[doc(hidden)]
    fn recaps(
        &self,
        _steps: impl Iterator<Item = (usize, Self::Event, Self::View)>,
        _names: &Names,
    ) -> Vec<Recap> {
        Vec::new()
    }

    /// A seat's score so far, for a learner's reward: a usual winner ends with about 1.
    #[doc(hidden)]
    fn progress(&self, _view: &Self::View, _seat: piecepack_core::Seat) -> f64 {
        0.0
    }

    /// The exact chances of what the viewer has not seen, if the game has any worth showing.
    #[doc(hidden)]
    fn odds(&self, _view: &Self::View) -> Option<Odds> {
        None
    }

    /// What the game's own board in the browser shows beside the view. It has previews of the
    /// viewer's actions only if `with_previews`.
    #[doc(hidden)]
    fn aids(
        &self,
        _view: &Self::View,
        _names: &Names,
        _with_previews: bool,
    ) -> Option<impl Serialize + use<Self>> {
        None::<()>
    }

    /// Each seat's score so far, and how it is made up. If this is empty, as by default, a table
    /// shows just the final scores.
    fn score_sheet(&self, _view: &Self::View, _names: &Names) -> Picture {
        Picture::new()
    }
}

/// The game's own score sheet, or else its outcome: a view may not hold the scores, but the outcome
/// is known to all.
pub(crate) fn scores<G: Present>(
    rules: &G,
    state: &G::State,
    viewer: Viewer,
    names: &Names,
) -> Picture {
    let sheet = rules.score_sheet(&rules.view(state, viewer), names);
    if sheet.height() > 0 { sheet } else { plain::score_sheet(rules.outcome(state), names) }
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

/// A decision, in words.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    /// What is being decided.
    pub question: String,
    /// What can be typed, with like actions grouped.
    pub choices: Vec<Choice>,
    /// The rule for this decision, in a paragraph.
    pub rule: String,
    /// Whether this is one of a run of placings, all with one verb, that a player may hand over.
    pub placing: bool,
}

/// One kind of answer to a [`Prompt`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What to type, such as `repair CORNER TILE`.
    pub form: String,
    /// What it does, and what may stand for the capitals.
    pub meaning: String,
}

impl Prompt {
    /// A question and its rule, with no choices yet.
    pub fn new(question: impl Into<String>, rule: impl Into<String>) -> Self {
        Self { question: question.into(), choices: Vec::new(), rule: rule.into(), placing: false }
    }

    /// Adds a [`Choice`].
    #[must_use]
    pub fn choice(mut self, form: impl Into<String>, meaning: impl Into<String>) -> Self {
        self.choices.push(Choice { form: form.into(), meaning: meaning.into() });
        self
    }

    /// Marks this as one of a run of placings.
    #[must_use]
    pub fn placing(self) -> Self {
        Self { placing: true, ..self }
    }
}
