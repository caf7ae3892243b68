//! An action in the board's words, and what it would do.

use choosy_sushi::{Action, Belt, Delivery, Direction, Dish, Phase, Place, Shift, Square, Variant};
use piecepack_core::text::{counted, list};
use piecepack_core::{Game, Side};

use super::odds::percent;
use super::scene::{Scene, ranges};
use crate::present::extras::Wording;

/// The highest roll of the die.
const LONGEST_WALK: i8 = 5;

/// One of the viewer's legal actions, as a hint puts it.
pub(super) fn wording(scene: &Scene<'_>, action: Action) -> Wording {
    let (belt, phrase) = (scene.view.belt(), describe(scene, action));
    let (you, that) = (format!("you {phrase}"), format!("that would {phrase}"));
    let it_is = |square| format!("it is {}", dish_on(scene, square));
    let (words, why) = match (action, belt.waiter(scene.view.seat())) {
        (Action::Start(square), _) => {
            (format!("start on square {}", square.number()), prospects(scene, square))
        }
        (Action::Move, Some(waiter)) => {
            ("move".to_owned(), format!("{you}. You are {}", in_reach(scene, waiter)))
        }
        (Action::Monitor | Action::Run, _) => (action.to_string(), you),
        (Action::Deliver, _) => ("deliver your order".to_owned(), you),
        (Action::Repair(corner, tile), Some(waiter)) => {
            let otherwise = "move no waiter, and no dish that you are known to need";
            let effect = repair(scene, waiter, (corner, tile), otherwise);
            (format!("swap corner tile {corner} with tile {tile}"), format!("that would {effect}"))
        }
        (Action::Walk(by), Some(waiter)) => walking(scene, belt.step(waiter, by.get()), true),
        (Action::Stay, _) if matches!(scene.view.phase(), Phase::Slide { .. }) => {
            ("slide nothing".to_owned(), "that leaves the belt as it is".to_owned())
        }
        (Action::Stay, Some(waiter)) => walking(scene, waiter, false),
        (Action::Slide(rear, by), _) => {
            let (from, to) = (rear.number(), belt.step(rear, by.get()).number());
            (format!("slide a chain until its rear dish goes from square {from} to {to}"), that)
        }
        (Action::Look(square), _) => {
            (format!("look at the dish on square {}", square.number()), it_is(square))
        }
        (Action::Pick, Some(waiter)) => ("pick up the dish".to_owned(), it_is(waiter)),
        (Action::Skip, Some(waiter)) => ("leave the dish".to_owned(), it_is(waiter)),
        (Action::Return(Side::Up), _) => ("put the dish back, value up".to_owned(), that),
        (Action::Return(Side::Down), _) => ("put the dish back, value down".to_owned(), that),
        _ => (action.to_string(), phrase),
    };
    Wording::new(&words, &why)
}

fn walking(scene: &Scene<'_>, to: Square, moves: bool) -> (String, String) {
    if let Phase::Push { .. } = scene.view.phase() {
        let dish = if scene.view.belt().dish(to).is_some() { "a dish" } else { "no dish" };
        return (walk(scene, to, moves), format!("it then has {dish} beside it"));
    }
    let verb = if moves { "walk to" } else { "stay on" };
    (format!("{verb} square {}", to.number()), prospects(scene, to))
}

/// What a square has to offer: the dish beside it, or else those a walk away.
fn prospects(scene: &Scene<'_>, square: Square) -> String {
    match scene.view.belt().dish(square).filter(|&dish| scene.chance_wanted(dish) > 0.0) {
        Some(dish) => format!("there you are beside {}", named(scene, dish)),
        None => format!("there you are {}", in_reach(scene, square)),
    }
}

fn in_reach(scene: &Scene<'_>, square: Square) -> String {
    let belt = scene.view.belt();
    let is_near = |place| (-LONGEST_WALK..=LONGEST_WALK).any(|by| belt.step(square, by) == place);
    let near = belt.dishes().filter(|&(at, dish)| is_near(at) && scene.chance_wanted(dish) > 0.0);
    match near.count() {
        0 => format!("over {LONGEST_WALK} squares from any dish that you may need"),
        count => {
            format!("within {LONGEST_WALK} squares of {} that you may need", counted(count, "dish"))
        }
    }
}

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
        (Action::Repair(corner, tile), Some(waiter)) => {
            repair(scene, waiter, (corner, tile), &format!("swap tiles {corner} and {tile}"))
        }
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

fn repair(
    scene: &Scene<'_>,
    waiter: Square,
    (corner, tile): (Place, Place),
    otherwise: &str,
) -> String {
    let mut belt = *scene.view.belt();
    belt.repair(corner, tile);
    let riders = belt.waiters().filter(|it| scene.view.belt().waiter(it.seat) != Some(it.place));
    let riders =
        riders.map(|it| format!("{} to {}", scene.names.object(it.seat), it.place.number()));
    let is_forward =
        belt.away_from(corner, waiter.after_repair(corner, tile)) == Direction::Forward;
    let push = if is_forward { "higher" } else { "lower" };
    format!(
        "{}; you may be pushed to {push} squares",
        carried(scene, &belt, riders.collect(), otherwise)
    )
}

/// `take you to 12 and M3 to 13`: the `riders`, and the viewer's dishes that `after` has moved.
fn carried(scene: &Scene<'_>, after: &Belt, mut riders: Vec<String>, otherwise: &str) -> String {
    let moved =
        after.dishes().filter(|&(square, dish)| scene.view.belt().dish(square) != Some(dish));
    let (known, unseen): (Vec<_>, Vec<_>) = moved
        .filter(|&(_, dish)| needed_coin(scene, dish).is_some())
        .partition(|&(_, dish)| scene.coin(dish).is_some());
    let spelled_out = known.iter().chain(unseen.iter().filter(|_| unseen.len() == 1));
    riders.extend(spelled_out.filter_map(|&(square, dish)| {
        Some(format!("{} to {}", needed_coin(scene, dish)?, square.number()))
    }));
    if unseen.len() > 1 {
        let squares = ranges(unseen.iter().map(|(square, _)| square.number()));
        riders.push(format!("dishes that you may need to {squares}"));
    }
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
