//! What each decision asks, and what its answers do.

use choosy_sushi::{Action, Delivery, Direction, Dish, Phase, Shift, Square, Variant};
use piecepack_core::text::{self, counted};
use piecepack_core::{Game, Value};

use super::scene::{Scene, ranges};
use super::{describe, manual, status};
use crate::Prompt;

pub(super) fn prompt(scene: &Scene<'_>) -> Option<Prompt> {
    scene.choices.first()?;
    let seat = scene.view.seat();
    if scene.view.phase() == Phase::Start {
        return Some(start(scene));
    }
    let here = scene.view.belt().waiter(seat)?;
    Some(match scene.view.phase() {
        Phase::Turn => turn(scene),
        Phase::Walk { most } => {
            let question = format!(
                "You rolled {most}. Where does your waiter walk? Beside a dish, you may pick it up."
            );
            walks(scene, here, ask(scene, question))
        }
        Phase::Carry { most } => {
            let question = format!(
                "You rolled {most}. Where do you walk on to? You can pick up no more this turn."
            );
            walks(scene, here, ask(scene, question))
        }
        Phase::Push { most, .. } => {
            let (who, whose) = (scene.names.subject(seat), scene.names.possessive(seat));
            let question = format!(
                "{who} repaired the belt and rolled {most}. How far do you push {whose} waiter?"
            );
            walks(scene, here, ask(scene, question))
        }
        Phase::Look { left, looked } => {
            look(scene, left, &scene.squares_of(|dish| !looked.contains(dish)))
        }
        Phase::Slide { most } => slides(scene, here, most),
        Phase::PickUp => pick_up(scene, here)?,
        Phase::Return => {
            let question = format!(
                "It is {}, which you do not need now. How do you put it back?",
                spelled(scene, here)?
            );
            ask(scene, question)
                .choice("return down", "hide its value, which you will remember")
                .choice("return up", "show everyone its value")
        }
        _ => return None,
    })
}

/// The dish on a square, as "the 3 of moons" or "a dish of moons".
fn spelled(scene: &Scene<'_>, square: Square) -> Option<String> {
    let dish = scene.view.belt().dish(square)?;
    let which = scene
        .coin(dish)
        .map_or_else(|| "a dish".to_owned(), |coin| format!("the {}", coin.value()));
    Some(format!("{which} of {}", scene.view.suit(dish)?.name()))
}

/// A prompt with the rule of this phase.
fn ask(scene: &Scene<'_>, question: impl Into<String>) -> Prompt {
    Prompt::new(question, manual::rule(scene.rules, scene.view.phase()).text)
}

/// The picture marks squares, but a walk is typed as a distance.
pub(super) fn explain(scene: &Scene<'_>, words: &[&str]) -> Option<String> {
    let (["walk", number] | [number]) = words else { return None };
    let square: Square = number.parse().ok().filter(|_| !number.starts_with(['+', '-']))?;
    let (belt, example) = (scene.view.belt(), scene.walks().next()?);
    let here = belt.waiter(scene.view.seat())?;
    let advice = match scene.walks().find(|by| belt.step(here, by.get()) == square) {
        Some(by) => format!("`{by}` reaches square {square}"),
        None if square == here => format!("`stay` keeps to square {square}"),
        // It reads as a distance, and the rule says what is wrong with that.
        None if number.parse::<Shift>().is_ok() => return None,
        None => format!("try `{example}`, since square {square} is out of reach"),
    };
    Some(format!("type a distance, not a square: {advice}"))
}

fn start(scene: &Scene<'_>) -> Prompt {
    let squares = scene.choices.iter().filter_map(|action| match action {
        Action::Start(square) => Some(square.number()),
        _ => None,
    });
    ask(scene, "Where does your waiter start?")
        .choice("start SQUARE", format!("one of {}", ranges(squares)))
}

fn turn(scene: &Scene<'_>) -> Prompt {
    let offers = |action| scene.choices.contains(&action);
    let is_sure = offers(Action::Deliver) && scene.rules.options().delivery == Delivery::Sure;
    let which = if is_sure { "Every choice but `deliver`" } else { "Each choice" };
    let mut question =
        format!("What do you do this turn? {which} rolls a die, which shows 0 to 5.");
    let has_repaired = scene.view.repaired().contains(scene.view.seat());
    if has_repaired {
        question += " You repaired last turn, and may not again.";
    }
    let mut prompt = ask(scene, question + &status::warning(scene));
    if offers(Action::Deliver) {
        let meaning = format!("your order is complete: {}", describe::delivery(scene));
        prompt = prompt.choice("deliver", meaning);
    }
    prompt = prompt
        .choice("move", "walk up to that far, then perhaps pick up a dish")
        .choice("monitor", "look at that many dishes, anywhere on the belt");
    if offers(Action::Run) {
        prompt = prompt.choice("run", "slide a chain of dishes that far at most; perhaps pick up");
    }
    if !has_repaired && !scene.rules.corners().is_empty() {
        let corners = text::list(scene.rules.corners(), "or");
        let meaning = format!("swap corner {corners} with any tile; you get pushed");
        prompt = prompt.choice("repair CORNER TILE", meaning);
    }
    prompt
}

/// One choice for each direction, which says where each distance leads.
fn walks(scene: &Scene<'_>, here: Square, mut prompt: Prompt) -> Prompt {
    for direction in Direction::ALL {
        let mut shifts: Vec<Shift> =
            scene.walks().filter(|by| by.direction() == direction).collect();
        shifts.sort_by_key(|by| by.distance());
        let end = |by: &Shift| spot(scene, scene.view.belt().step(here, by.get()));
        prompt = match &shifts[..] {
            [] => prompt,
            [only] => prompt.choice(format!("walk {only}"), format!("to {}", end(only))),
            _ => {
                let ends: Vec<_> = shifts.iter().map(|by| format!("{by} → {}", end(by))).collect();
                prompt.choice(format!("walk {direction}N"), ends.join(", "))
            }
        };
    }
    prompt.choice("stay", format!("at {}", spot(scene, here)))
}

/// A square's number, with its dish: `12 (M?)`.
fn spot(scene: &Scene<'_>, square: Square) -> String {
    scene
        .dish_label(square)
        .map_or_else(|| square.to_string(), |(_, dish)| format!("{square} ({dish})"))
}

fn look(scene: &Scene<'_>, left: u8, squares: &str) -> Prompt {
    let question = format!("Which dish do you look at? You have {} left.", counted(left, "look"));
    let hopeful =
        scene.squares_of(|dish| scene.chance_wanted(dish) > 0.0 && scene.coin(dish).is_none());
    let advice = if hopeful.is_empty() || hopeful == squares {
        String::new()
    } else {
        format!("; one that you need may be on {hopeful}")
    };
    ask(scene, question).choice("look SQUARE", format!("see the value on one of {squares}{advice}"))
}

fn slides(scene: &Scene<'_>, here: Square, most: Value) -> Prompt {
    const MOST_SPELLED_OUT: usize = 3;
    let question = format!(
        "You rolled {most}. Which chain slides, and how far? Name it by its rear dish. You may then \
         pick up a dish beside you."
    );
    let mut prompt = ask(scene, question);
    let options = scene.rules.options();
    for &direction in options.belt.directions() {
        let chains = scene.view.belt().chains(direction, options.split_chains);
        let chains: Vec<_> = chains.filter(|chain| chain.room.min(most.number()) > 0).collect();
        if chains.len() > MOST_SPELLED_OUT {
            let rears = ranges(chains.iter().map(|chain| chain.rear.number()));
            let meaning = format!(
                "the dish on one of {rears} and all in front of it, up to {most} if there is room"
            );
            prompt = prompt.choice(format!("slide SQUARE {direction}N"), meaning);
            continue;
        }
        for chain in chains {
            let far = chain.room.min(most.number());
            let arrivals: Vec<_> = (1..=far)
                .filter_map(|far| arrival(scene, here, chain.rear, direction, far))
                .collect();
            let brings = if arrivals.is_empty() {
                String::new()
            } else {
                format!("; beside you: {}", arrivals.join(", "))
            };
            let (distance, range) =
                if far == 1 { ("1", String::new()) } else { ("N", format!(", N up to {far}")) };
            let meaning = format!("{}{range}{brings}", counted(chain.length, "dish"));
            prompt = prompt.choice(format!("slide {} {direction}{distance}", chain.rear), meaning);
        }
    }
    prompt.choice("stay", format!("leave the belt as it is, with you at {}", spot(scene, here)))
}

/// The new dish that a slide brings beside the waiter, as `+2 M?`.
fn arrival(
    scene: &Scene<'_>,
    here: Square,
    rear: Square,
    direction: Direction,
    far: u8,
) -> Option<String> {
    let by = Shift::new(direction.sign() * far as i8)?;
    let (before, mut after) = (scene.view.belt(), *scene.view.belt());
    after.slide(rear, by, true).ok()?;
    after.dish(here).filter(|&dish| before.dish(here) != Some(dish))?;
    Some(format!("{by} {}", scene.dish_label(before.step(here, -by.get()))?.1))
}

/// What would come of picking up a dish.
pub(super) fn picking_up(scene: &Scene<'_>, dish: Dish) -> String {
    let chance = scene.chance_wanted(dish);
    let need = if scene.view.variant() == Variant::Easy {
        "the one that you need next"
    } else {
        "in your order"
    };
    match chance {
        1.0 => format!("it is {need}, so it goes on your tray"),
        0.0 => format!("it is not {need}, so you would see it and put it back"),
        _ => format!("see it, and keep it if it is {need} ({:.0}% likely)", 100.0 * chance),
    }
}

fn pick_up(scene: &Scene<'_>, here: Square) -> Option<Prompt> {
    let meaning = picking_up(scene, scene.view.belt().dish(here)?);
    let question = format!(
        "Your waiter is beside {}, on square {here}. Do you pick it up?",
        spelled(scene, here)?
    );
    Some(ask(scene, question).choice("pick", meaning).choice("skip", "leave it, and end your turn"))
}
