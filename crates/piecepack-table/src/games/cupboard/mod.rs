//! Under the Cupboard, as a player sees it.

mod aids;
mod description;
mod grid;
mod kit;
mod manual;
mod picture;
mod prompt;
mod recap;
mod score_sheet;
#[cfg(test)]
mod tests;
mod wording;

use piecepack_core::Names;
use serde::Serialize;
use under_the_cupboard::{Action, Event, Rules, View};

use crate::{Picture, Present, Prompt, Recap, Wording};

impl Present for Rules {
    const TITLE: &'static str = "Under the Cupboard";
    const ENCODER: crate::Encoder<Self> = crate::Encoder::OWN;

    fn introduction(&self) -> String {
        manual::introduction(self).to_string()
    }

    fn manual(&self) -> String {
        manual::manual(self)
    }

    fn kit(&self) -> String {
        kit::kit(self)
    }

    fn picture(&self, view: &View, names: &Names) -> Picture {
        picture::picture(self, view, names)
    }

    fn prompt(&self, view: &View, names: &Names) -> Option<Prompt> {
        prompt::prompt(self, view, names)
    }

    fn explain(&self, view: &View, words: &[&str]) -> Option<String> {
        prompt::explain(view, words)
    }

    fn describe(&self, view: &View, action: Action, names: &Names) -> String {
        description::describe(view, action, names)
    }

    fn wording(&self, view: &View, action: Action, names: &Names) -> Wording {
        description::wording(view, action, names)
    }

    fn progress(&self, view: &View, seat: piecepack_core::Seat) -> f64 {
        f64::from(view.score(seat).total()) / 100.0
    }

    fn recaps(
        &self,
        steps: impl Iterator<Item = (usize, Event, View)>,
        names: &Names,
    ) -> Vec<Recap> {
        recap::recaps(steps, names)
    }

    fn aids(
        &self,
        view: &View,
        names: &Names,
        with_previews: bool,
    ) -> Option<impl Serialize + use<>> {
        Some(aids::aids(self, view, names, with_previews))
    }

    fn score_sheet(&self, view: &View, names: &Names) -> Picture {
        score_sheet::score_sheet(self, view, names)
    }
}
