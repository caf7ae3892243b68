//! What the browser's board shows beside the view, so that it needs no rule of its own.

use std::collections::BTreeMap;

use piecepack_core::text::counted;
use piecepack_core::{Game, Names, Seat};
use serde::Serialize;
use under_the_cupboard::{Action, Colour, Item, Phase, Rules, View};

use super::description::describe;
use super::prompt::{chance_to_break, is_jump, question, risk, shields_take};
use super::{manual, score_sheet, status};
use crate::games::rule::Rule;

#[derive(Serialize)]
pub(super) struct Aids {
    rule: Rule,
    question: Option<String>,
    status: String,
    scoring: String,
    rounds: u8,
    /// When the divider bids: `first` or `last`.
    divider_bids: &'static str,
    /// The item that each colour of cube wins.
    prizes: [(Colour, Item); 5],
    /// From first to last.
    standings: Vec<Standing>,
    on_cash: bool,
    stash_points: i32,
    /// Whether the roll lets the Guest jump to any tile.
    jump: bool,
    /// By action.
    previews: BTreeMap<String, Preview>,
}

#[derive(Serialize)]
struct Standing {
    seat: Seat,
    rank: usize,
    /// The parts of its score, each with the reason.
    points: Vec<(i32, String)>,
}

/// What an action would do: in a few words that fit on its tile or button, and in full.
#[derive(Serialize)]
struct Preview {
    brief: String,
    meaning: String,
}

pub(super) fn aids(rules: &Rules, view: &View, names: &Names, with_previews: bool) -> Aids {
    let standing = |(seat, colour)| Standing {
        seat,
        rank: view.rank(seat),
        points: score_sheet::entries(rules.options(), view, seat, colour),
    };
    let mut standings: Vec<_> = view.seats().iter().zip(Colour::ALL).map(standing).collect();
    standings.sort_by_key(|standing| standing.rank);
    let mut previews = BTreeMap::new();
    if with_previews {
        rules.choices(view, |action| {
            let Some(brief) = brief(view, action) else { return };
            let meaning = describe(view, action, names);
            previews.insert(action.to_string(), Preview { brief, meaning });
        });
    }
    Aids {
        rule: manual::rule(rules, view.phase()),
        question: with_previews.then(|| question(rules, view, names)).flatten(),
        status: status::status(view, names),
        scoring: manual::scoring(rules).to_string(),
        rounds: rules.options().rounds,
        divider_bids: manual::dividers_turn(rules),
        prizes: Colour::ALL.map(|colour| (colour, colour.item())),
        standings,
        on_cash: score_sheet::is_won_on_cash(view),
        stash_points: view.stash_points(),
        jump: matches!(view.phase(), Phase::Moving { dice, .. } if is_jump(dice)),
        previews,
    }
}

fn brief(view: &View, action: Action) -> Option<String> {
    let elephants = view.grid().elephants();
    Some(match action {
        Action::Shields(0) => format!("will stays {}", view.will()),
        Action::Shields(count) => match chance_to_break(view, count) {
            Some(chance) => format!("{chance} to break it"),
            None => format!("takes {}", shields_take(view, count)),
        },
        Action::Go(cell) if elephants.contains(cell) => "exit".to_owned(),
        Action::Go(cell) | Action::Start(cell) => risk(view, cell),
        Action::Leave => format!("keep {}", counted(view.stash_points(), "point")),
        Action::Stay if elephants.is_empty() => {
            "no elephant is left: you would lose it all".to_owned()
        }
        Action::Stay => format!("{} risk on the next roll", risk(view, view.guest_cell()?)),
        _ => return None,
    })
}
