//! What a game must say and draw for a person to play it.

pub(crate) mod extras;
pub(crate) mod kit;
pub(crate) mod picture;
mod plain;
pub(crate) mod prompt;

use piecepack_bots::Guided;
use piecepack_core::{Names, Viewer};
use piecepack_lab::Gauged;

use crate::{Picture, Place, Prompt, Scene, scene};
use extras::Extras;

/// A game that can be shown to a person, and so join a [`Catalogue`](crate::Catalogue).
///
/// Every item has a plain default, so `impl Present for Rules {}` is enough to play. Everything is
/// made from a view, so it holds no secret.
pub trait Present: Guided + Gauged {
    /// The game's name in print, such as "Choosy Sushi". By default it is the name in commands.
    const TITLE: &'static str = Self::NAME;

    /// What only our own games say and draw.
    #[doc(hidden)]
    const EXTRAS: &'static dyn Extras<Self> = &();

    /// The aim of the game in a few sentences, to open with.
    fn introduction(&self) -> String {
        plain::introduction(Self::TITLE, self.players())
    }

    /// How to play under these options, credits included: paragraphs parted by blank lines. By
    /// default it is the introduction, and then each option with its value.
    fn manual(&self) -> String {
        plain::manual(self, self.introduction())
    }

    /// The table as pieces at places, from which the terminal and the browser both draw. By
    /// default only a game on the tabletop has one: [`Scene::of`] its view, with its counters.
    fn scene(&self, view: &Self::View, _names: &Names) -> Option<Scene> {
        Self::TABLETOP.map(|hooks| scene::with_counters(&(hooks.layout)(view)))
    }

    /// The places of the [`scene`](Self::scene) that are clicked to choose one of the viewer's legal
    /// actions, in order. An action with none, or with the same as another, is given a button.
    /// By default they are the cells that an action on the tabletop names.
    fn targets(&self, _view: &Self::View, action: Self::Action) -> Vec<Place> {
        Self::TABLETOP.map(|_| scene::cells_named(&action.to_string())).unwrap_or_default()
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

    /// What one of the viewer's legal actions would do, in a short phrase to follow its notation.
    fn describe(&self, _view: &Self::View, _action: Self::Action, _names: &Names) -> String {
        String::new()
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
