//! Choosy Sushi, as a player sees it.

mod aids;
mod canvas;
mod describe;
mod diagram;
mod kit;
mod manual;
mod news;
mod notes;
mod odds;
mod path;
mod prompt;
mod ring;
mod scene;
mod status;
mod strip;
#[cfg(test)]
mod tests;

use choosy_sushi::{Action, Event, Phase, Rules, View};
use piecepack_core::text::counted;
use piecepack_core::{Actor, Finite, Names, Suit};
use serde_json::value::{RawValue, to_raw_value};

use crate::present::extras::{Extras, News, Odds, Wording};
use crate::{Picture, Present, Prompt, Tint};
use scene::Scene;

/// An order has as many dishes as there are suits, even in `easy`.
const ORDER_SIZE: usize = Suit::COUNT;

impl Present for Rules {
    const TITLE: &'static str = "Choosy Sushi";
    const EXTRAS: &'static dyn Extras<Self> = &Own;

    fn introduction(&self) -> String {
        manual::introduction(self).to_string()
    }

    fn manual(&self) -> String {
        manual::manual(self)
    }

    fn picture(&self, view: &View, names: &Names) -> Picture {
        let scene = Scene::new(self, view, names);
        if view.belt().is_double() { path::draw(&scene) } else { ring::draw(&scene) }
    }

    fn prompt(&self, view: &View, names: &Names) -> Option<Prompt> {
        prompt::prompt(&Scene::new(self, view, names))
    }

    fn describe(&self, view: &View, action: Action, names: &Names) -> String {
        describe::describe(&Scene::new(self, view, names), action)
    }

    fn score_sheet(&self, view: &View, names: &Names) -> Picture {
        let mut sheet = Picture::new();
        sheet.paragraph(Tint::Faint, manual::SCORING);
        for seat in view.seats() {
            let tray = view.tray(seat);
            sheet.line().add(Tint::Strong, format_args!("{:<8}", names.subject(seat)));
            sheet.add(Tint::Plain, format_args!(" {:<9}", counted(tray.len(), "dish")));
            for coin in tray {
                sheet.add(scene::tint(coin.suit()), format_args!(" {coin}"));
            }
            sheet.add(Tint::Plain, "   ".repeat(ORDER_SIZE - tray.len()));
            let missing = view.order(seat).unwrap_or_default() - tray;
            if view.phase() == (Phase::Over { winner: Some(seat) }) {
                sheet.add(Tint::Strong, format_args!("   delivered on turn {}", view.turns()));
            } else if tray.len() == ORDER_SIZE {
                sheet.add(Tint::Plain, "   complete, but not delivered");
            } else if !missing.is_empty() {
                sheet.add(
                    Tint::Plain,
                    format_args!("   missing {}", piecepack_core::text::list(missing, "and")),
                );
            }
        }
        sheet
    }
}

struct Own;

impl Extras<Rules> for Own {
    fn kit(&self, rules: &Rules) -> String {
        kit::kit(rules)
    }

    fn explain(&self, rules: &Rules, view: &View, words: &[&str]) -> Option<String> {
        prompt::explain(&Scene::new(rules, view, &Names::new(view.viewer())), words)
    }

    fn wording(&self, rules: &Rules, view: &View, action: Action, names: &Names) -> Wording {
        describe::wording(&Scene::new(rules, view, names), action)
    }

    fn odds(&self, rules: &Rules, view: &View) -> Option<Odds> {
        Some(odds::odds(&Scene::new(rules, view, &Names::new(view.viewer()))))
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
        to_raw_value(&aids::aids(&Scene::new(rules, view, names), with_decision)).ok()
    }
}
