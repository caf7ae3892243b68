//! Under the Cupboard, as a player sees it.

mod aids;
mod description;
mod grid;
mod kit;
mod manual;
mod news;
mod picture;
mod prompt;
mod recap;
mod score_sheet;
mod status;
#[cfg(test)]
mod tests;
mod wording;

use piecepack_core::{Actor, Names};
use serde_json::value::{RawValue, to_raw_value};
use under_the_cupboard::{Action, Event, Rules, View};

use crate::present::extras::{Extras, News, Steps, Wording};
use crate::{Picture, Present, Prompt, Recap};

impl Present for Rules {
    const TITLE: &'static str = "Under the Cupboard";
    const EXTRAS: &'static dyn Extras<Self> = &Own;

    fn introduction(&self) -> String {
        manual::introduction(self).to_string()
    }

    fn manual(&self) -> String {
        manual::manual(self)
    }

    fn picture(&self, view: &View, names: &Names) -> Picture {
        picture::picture(self, view, names)
    }

    fn prompt(&self, view: &View, names: &Names) -> Option<Prompt> {
        prompt::prompt(self, view, names)
    }

    fn describe(&self, view: &View, action: Action, names: &Names) -> String {
        description::describe(view, action, names)
    }

    fn score_sheet(&self, view: &View, names: &Names) -> Picture {
        score_sheet::score_sheet(self, view, names)
    }
}

struct Own;

impl Extras<Rules> for Own {
    fn kit(&self, rules: &Rules) -> String {
        kit::kit(rules)
    }

    fn explain(&self, _: &Rules, view: &View, words: &[&str]) -> Option<String> {
        prompt::explain(view, words)
    }

    fn wording(&self, _: &Rules, view: &View, action: Action, names: &Names) -> Wording {
        description::wording(view, action, names)
    }

    fn recaps(&self, steps: Steps<'_, Rules>, names: &Names) -> Vec<Recap> {
        recap::recaps(steps, names)
    }

    fn news(&self, steps: &[(usize, Actor, Event)], names: &Names) -> Vec<News> {
        news::news(steps, names)
    }

    fn aids(
        &self,
        rules: &Rules,
        view: &View,
        names: &Names,
        with_decision: bool,
    ) -> Option<Box<RawValue>> {
        to_raw_value(&aids::aids(rules, view, names, with_decision)).ok()
    }
}
