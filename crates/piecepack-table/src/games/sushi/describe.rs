//! What an action would do, in a short phrase.

use choosy_sushi::{Action, Belt, Delivery, Direction, Dish, Phase, Place, Shift, Square, Variant};
use piecepack_core::text::list;
use piecepack_core::{Game, Side};

use super::odds::percent;
use super::scene::Scene;

/// The phrase for one of the viewer's legal actions.
pub(super) fn describe(scene: &Scene<'_>, action: Action) -> String {
    let belt = scene.view.belt();
    let waiter = belt.waiter(scene.view.seat());
    match (action, waiter) {
        (Action::Start(square), _) => format!("start{}", arrival(scene, belt, square)),
        (Action::Move, _) => "roll and walk, then perhaps pick up a dish".to_owned(),
        (Action::Monitor, _) => "roll, and look at that many dishes".to_owned(),
        (Action::Run, _) => "roll and slide a chain, then perhaps pick up a dish".to_owned(),
        (Action::Deliver, _) => delivery(scene),
        (Action::Repair(corner, tile), Some(waiter)) => repair(scene, waiter, corner, tile),
        (Action::Walk(by), Some(waiter)) => walk(scene, belt.step(waiter, by.get()), true),
        (Action::Stay, Some(waiter)) => walk(scene, waiter, false),
        (Action::Slide(rear, by), Some(waiter)) => slide(scene, waiter, rear, by),
        (Action::Look(square), _) => format!("see {}", dish_on(scene, square)),
        (Action::Pick, Some(waiter)) => format!("pick up {}", dish_on(scene, waiter)),
        (Action::Skip, Some(waiter)) => format!("leave {}", dish_on(scene, waiter)),
        (Action::Return(Side::Up), _) => "show everyone its value".to_owned(),
        (Action::Return(Side::Down), _) => "keep its value to yourself".to_owned(),
        _ => String::new(),
    }
}

pub(super) fn delivery(scene: &Scene<'_>) -> String {
    if scene.rules.options().delivery == Delivery::Sure {
        return "win at once".to_owned();
    }
    let rolls = scene.view.winning_rolls().iter().map(|roll| roll.number());
    format!("win on a roll of {}", list(rolls, "or"))
}

fn walk(scene: &Scene<'_>, to: Square, moves: bool) -> String {
    let belt = scene.view.belt();
    if let Phase::Push { .. } = scene.view.phase() {
        let whose = scene.names.possessive(scene.view.seat());
        let (verb, way) = if moves { ("push", "to") } else { ("leave", "at") };
        return format!("{verb} {whose} waiter {way} {}", to.number());
    }
    format!("{}{}", if moves { "stop" } else { "stay" }, arrival(scene, belt, to))
}

fn slide(scene: &Scene<'_>, waiter: Square, rear: Square, by: Shift) -> String {
    let mut belt = *scene.view.belt();
    if belt.slide(rear, by, scene.rules.options().split_chains).is_err() {
        return String::new();
    }
    match belt.dish(waiter).filter(|&dish| scene.view.belt().dish(waiter) != Some(dish)) {
        Some(dish) => format!("bring you {}", named(scene, dish)),
        None => carried(scene, &belt, Vec::new(), "move no dish that you are known to need"),
    }
}

fn repair(scene: &Scene<'_>, waiter: Square, corner: Place, tile: Place) -> String {
    let mut belt = *scene.view.belt();
    belt.repair(corner, tile);
    let riders = belt.waiters().filter(|it| scene.view.belt().waiter(it.seat) != Some(it.place));
    let riders =
        riders.map(|it| format!("{} to {}", scene.names.object(it.seat), it.place.number()));
    let otherwise = format!("swap tiles {corner} and {tile}");
    let is_forward =
        belt.away_from(corner, waiter.after_repair(corner, tile)) == Direction::Forward;
    let push = if is_forward { "higher" } else { "lower" };
    format!(
        "{}; you may be pushed to {push} squares",
        carried(scene, &belt, riders.collect(), &otherwise)
    )
}

/// `take you to 12 and M3 to 13`: the `riders`, and the viewer's dishes that `after` has moved.
fn carried(scene: &Scene<'_>, after: &Belt, mut riders: Vec<String>, otherwise: &str) -> String {
    let moved =
        after.dishes().filter(|&(square, dish)| scene.view.belt().dish(square) != Some(dish));
    riders.extend(moved.filter_map(|(square, dish)| {
        Some(format!("{} to {}", needed_coin(scene, dish)?, square.number()))
    }));
    if riders.is_empty() { otherwise.to_owned() } else { format!("take {}", list(riders, "and")) }
}

/// A dish that the viewer needs, or that is one of at most three that it may be.
fn needed_coin(scene: &Scene<'_>, dish: Dish) -> Option<String> {
    match scene.coin(dish) {
        Some(coin) => scene.missing().contains(coin).then(|| coin.to_string()),
        None => (scene.chance_wanted(dish) > 0.3).then(|| named(scene, dish)),
    }
}

/// ` at 12`, and the dish there if the viewer may need it.
fn arrival(scene: &Scene<'_>, belt: &Belt, square: Square) -> String {
    let dish = belt.dish(square).filter(|&dish| scene.chance_wanted(dish) > 0.0);
    let beside = dish.map(|dish| format!(", beside {}", named(scene, dish)));
    format!(" at {}{}", square.number(), beside.unwrap_or_default())
}

fn dish_on(scene: &Scene<'_>, square: Square) -> String {
    scene.view.belt().dish(square).map(|dish| named(scene, dish)).unwrap_or_default()
}

/// `M3, which you need` or `M? (25% that you need it)`.
fn named(scene: &Scene<'_>, dish: Dish) -> String {
    let unseen = || scene.view.suit(dish).map(|suit| format!("{suit}?")).unwrap_or_default();
    let name = scene.coin(dish).map_or_else(unseen, |coin| coin.to_string());
    let when = if scene.view.variant() == Variant::Easy { " next" } else { "" };
    match percent(scene.chance_wanted(dish)) {
        0 => format!("{name}, which you do not need{when}"),
        100 => format!("{name}, which you need{when}"),
        chance => format!("{name} ({chance}% that you need it{when})"),
    }
}
