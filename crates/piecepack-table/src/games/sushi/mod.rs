//! Choosy Sushi, as a player sees it.

mod aids;
mod canvas;
mod describe;
mod diagram;
mod kit;
mod manual;
mod notes;
mod odds;
mod path;
mod prompt;
mod ring;
mod scene;
mod strip;
#[cfg(test)]
mod tests;

use choosy_sushi::{Action, Phase, Rules, View};
use piecepack_core::text::counted;
use piecepack_core::{Finite, Names, Suit};
use serde::Serialize;

use crate::{Odds, Picture, Present, Prompt, Tint, Wording};
use scene::Scene;

/// An order has as many dishes as there are suits, even in `easy`.
const ORDER_SIZE: usize = Suit::COUNT;

impl Present for Rules {
    const TITLE: &'static str = "Choosy Sushi";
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
        let scene = Scene::new(self, view, names);
        if view.belt().is_double() { path::draw(&scene) } else { ring::draw(&scene) }
    }

    fn prompt(&self, view: &View, names: &Names) -> Option<Prompt> {
        prompt::prompt(&Scene::new(self, view, names))
    }

    fn explain(&self, view: &View, words: &[&str]) -> Option<String> {
        prompt::explain(&Scene::new(self, view, &Names::new(view.viewer())), words)
    }

    fn describe(&self, view: &View, action: Action, names: &Names) -> String {
        describe::describe(&Scene::new(self, view, names), action)
    }

    fn wording(&self, view: &View, action: Action, names: &Names) -> Wording {
        describe::wording(&Scene::new(self, view, names), action)
    }

    fn progress(&self, view: &View, seat: piecepack_core::Seat) -> f64 {
        view.tray(seat).len() as f64 / ORDER_SIZE as f64
    }

    fn odds(&self, view: &View) -> Option<Odds> {
        Some(odds::odds(&Scene::new(self, view, &Names::new(view.viewer()))))
    }

    fn aids(
        &self,
        view: &View,
        names: &Names,
        with_previews: bool,
    ) -> Option<impl Serialize + use<>> {
        Some(aids::aids(&Scene::new(self, view, names), with_previews))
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
