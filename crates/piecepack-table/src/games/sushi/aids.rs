//! What the browser's board shows beside the view, so that it needs no rule of its own.

use std::collections::BTreeMap;

use choosy_sushi::{Action, Belt, Dish, Square};
use piecepack_core::{Actor, Finite, Game, Seat, Set, Value};
use serde::Serialize;

use super::scene::Scene;
use super::{ORDER_SIZE, describe, manual, prompt, status};
use crate::games::rule::Rule;

#[derive(Serialize)]
pub(super) struct Aids {
    rule: Rule,
    question: Option<String>,
    status: String,
    scoring: &'static str,
    /// The values that are in play.
    values: Set<Value>,
    order_size: usize,
    turns_left: u32,
    actor: Option<Actor>,
    /// By dish, the values that the viewer has not seen but can work out.
    deduced: BTreeMap<usize, Value>,
    /// The dishes that the viewer is sure to keep.
    needed: Set<Dish>,
    /// By action.
    previews: BTreeMap<String, Preview>,
}

/// What an action would do.
#[derive(Default, Serialize)]
struct Preview {
    /// The squares from and to which dishes move. A chain's are listed from its rear.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dishes: Vec<(Square, Square)>,
    /// The waiters that move, and where to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    waiters: Vec<(Seat, Square)>,
    /// The way that the repairer's waiter may then be pushed: 1 or -1.
    #[serde(skip_serializing_if = "Option::is_none")]
    push: Option<i8>,
    /// The chance that a dish which is picked up is kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    kept: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meaning: Option<String>,
}

pub(super) fn aids(scene: &Scene<'_>, with_previews: bool) -> Aids {
    let view = scene.view;
    let dishes: Set<Dish> = view.belt().dishes().map(|(_, dish)| dish).collect();
    let deduce = |dish: Dish| Some((dish.index(), scene.coin(dish)?.value()));
    let actions = scene.choices.iter().filter(|_| with_previews);
    let previews = actions.filter_map(|&it| Some((it.to_string(), preview(scene, it)?)));
    Aids {
        rule: manual::rule(scene.rules, view.phase()),
        question: with_previews.then(|| prompt::prompt(scene)).flatten().map(|it| it.question),
        status: status::status(scene),
        scoring: manual::SCORING,
        values: view.variant().values(),
        order_size: ORDER_SIZE,
        turns_left: scene.rules.options().turn_limit.saturating_sub(view.turns()),
        actor: view.to_act(),
        deduced: (dishes - view.known()).iter().filter_map(deduce).collect(),
        needed: dishes.iter().filter(|&dish| scene.chance_wanted(dish) == 1.0).collect(),
        previews: previews.collect(),
    }
}

fn preview(scene: &Scene<'_>, action: Action) -> Option<Preview> {
    let (seat, before) = (scene.view.seat(), scene.view.belt());
    let (here, mut after, nothing) = (before.waiter(seat)?, *before, Preview::default());
    Some(match action {
        Action::Walk(by) => {
            Preview { waiters: vec![(seat, before.step(here, by.get()))], ..nothing }
        }
        Action::Slide(rear, by) => {
            after.slide(rear, by, scene.rules.options().split_chains).ok()?;
            let mut dishes = moved_dishes(before, &after);
            dishes.sort_by_key(|&(from, _)| before.distance(rear, from, by.direction()));
            Preview { dishes, ..nothing }
        }
        Action::Repair(corner, tile) => {
            after.repair(corner, tile);
            let riders = after.waiters().filter(|it| before.waiter(it.seat) != Some(it.place));
            Preview {
                dishes: moved_dishes(before, &after),
                waiters: riders.map(|it| (it.seat, it.place)).collect(),
                push: Some(after.away_from(corner, after.waiter(seat)?).sign()),
                ..nothing
            }
        }
        Action::Pick => {
            let dish = before.dish(here)?;
            let meaning = Some(prompt::picking_up(scene, dish));
            Preview { kept: Some(scene.chance_wanted(dish)), meaning, ..nothing }
        }
        Action::Deliver => Preview { meaning: Some(describe::delivery(scene)), ..nothing },
        _ => return None,
    })
}

fn moved_dishes(before: &Belt, after: &Belt) -> Vec<(Square, Square)> {
    let moved = before.dishes().filter(|&(from, dish)| after.dish(from) != Some(dish));
    let square_of = |dish| after.dishes().find_map(|(to, it)| (it == dish).then_some(to));
    moved.filter_map(|(from, dish)| Some((from, square_of(dish)?))).collect()
}
