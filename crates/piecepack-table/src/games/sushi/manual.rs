//! The rules in a player's words, for the screen and for the printed kit.

use choosy_sushi::{Conveyor, Delivery, Phase, Purpose, Rules, Variant};
use piecepack_core::Game;
use piecepack_core::text::counted;

use crate::games::passage::Passage;
use crate::games::rule::Rule;

pub(super) const CREDIT: &str = "\
    Choosy Sushi is a piecepack game by Eric H. Witt (version 1.5, 2003), and belongs to its designer. Where his \
    rules are silent, as on the turn limit, the rulings are ours, and so are any house rules.";

pub(super) const SCORING: &str =
    "A score is the number of dishes on the tray. Only delivering wins.";

pub(super) fn rule(rules: &Rules, phase: Phase) -> Rule {
    let (title, text) = match phase {
        Phase::Turn => ("A turn", choices(rules)),
        Phase::Walk { .. } | Phase::Roll { purpose: Purpose::Move } => {
            ("Moving", moving().to_string())
        }
        Phase::Look { .. } | Phase::Roll { purpose: Purpose::Monitor } => {
            ("Monitoring the dishes", monitoring().to_string())
        }
        Phase::Slide { .. } | Phase::Roll { purpose: Purpose::Run } => {
            ("Running the belt", running(rules).to_string())
        }
        Phase::Push { .. } | Phase::Roll { purpose: Purpose::Repair(_) } => {
            ("Repairing the belt", repairing(rules).to_string())
        }
        Phase::PickUp
        | Phase::Return
        | Phase::Carry { .. }
        | Phase::Roll { purpose: Purpose::Carry } => {
            ("Picking up a dish", picking_up(rules).to_string())
        }
        Phase::Over { .. } | Phase::Roll { purpose: Purpose::Deliver } => {
            ("Delivering", format!("{} {}", delivering(rules), turn_limit(rules)))
        }
        _ => ("Setting up", setting_up(rules)),
    };
    Rule { title, text }
}

/// The five things to do on a turn, with a paragraph for each.
fn choices(rules: &Rules) -> String {
    [moving(), monitoring(), running(rules), repairing(rules), delivering(rules)]
        .map(|choice| choice.to_string())
        .join("\n\n")
}

fn setting_up(rules: &Rules) -> String {
    let ends = if rules.options().variant == Variant::Hard { " or an end tile" } else { "" };
    format!(
        "Each waiter starts beside a square of a corner tile{ends}. Waiters may share a square. A start next to a row of \
         dishes saves walking. The highest roll goes first. A blank is 0, and an ace (a suit on the die, a spiral on a \
         coin) is 1."
    )
}

pub(super) fn moving() -> Passage {
    Passage::default().on_screen("move:").then(
        "Roll, and walk your waiter up to that many squares either way, or stay. Waiters pass each other and share \
         squares. If a dish is then beside your waiter, you may pick it up.",
    )
}

pub(super) fn monitoring() -> Passage {
    Passage::default()
        .on_screen("monitor:")
        .then(
            "Roll, and look at that many different dishes anywhere on the belt, one at a time. The others see which \
             dishes you chose, but not their values.",
        )
        .on_screen("Each goes back face down, and its value is remembered for you as it moves.")
        .on_paper("Each goes back suit side up, even one that showed its value. You pick nothing up.")
}

pub(super) fn running(rules: &Rules) -> Passage {
    let options = rules.options();
    let passage = Passage::default()
        .on_screen("run:")
        .then("Roll, and slide one chain (two or more dishes in an unbroken line) up to that many squares, or stay.")
        .on_paper("With no chain on the belt, you may not choose this.")
        .then("A chain must stop before it hits another dish.");
    let passage = match options.belt {
        Conveyor::Either => passage.then("Chains slide either way,"),
        _ => passage
            .on_screen("Chains slide only towards higher numbers,")
            .on_paper("Chains slide only as the diagram's arrows point,"),
    };
    passage
        .then(match options.split_chains {
            true => "and the leading two or more dishes of one may slide off alone.",
            false => "and only whole.",
        })
        .then("If a dish is then beside your waiter, you may pick it up.")
}

pub(super) fn repairing(rules: &Rules) -> Passage {
    let options = rules.options();
    Passage::default()
        .on_screen("repair:")
        .then(
            "Make a corner tile change places with any other tile. Dishes and waiters ride along, so this can carry \
             you across the table, or carry a dish away from a rival.",
        )
        .on_paper("They keep their order along the belt.")
        .then("Then roll: the next seat pushes your waiter up to that many squares away from that corner.")
        .on_paper(match options.variant {
            Variant::Hard => {
                "That is towards the last tile if your waiter is past the corner's first square, and otherwise \
                 towards the first tile, going on round the end. The diagram names those two tiles."
            }
            _ => {
                "That is clockwise if your waiter is 1 to 20 squares clockwise from the corner's first square, and \
                 otherwise anticlockwise."
            }
        })
        .then("You pick nothing up.")
        .house_rule_if(!options.repeat_repair, "You may not repair on two of your turns running.")
}

pub(super) fn delivering(rules: &Rules) -> Passage {
    let passage = Passage::default().on_screen("deliver:");
    match rules.options().delivery {
        Delivery::Sure => passage.house_rule("With four dishes on your tray, you win at once, with no roll."),
        _ => passage.then(
            "With four dishes on your tray, roll. You win if your tray holds the dish of your own suit with that \
             value. If not, you can try again next turn.",
        ),
    }
}

pub(super) fn picking_up(rules: &Rules) -> Passage {
    let need = if rules.options().variant == Variant::Easy { "need it next" } else { "need it" };
    Passage::new(format!(
        "Picking up a dish shows you its value. If you {need}, it goes on your tray for all to see, and you roll and \
         may walk on, but pick up no more. If not, you put it back, face up or face down as you like, and everyone \
         knows that you refused it."
    ))
    .on_paper("Face up shows its value, and face down its suit.")
}

pub(super) fn turn_limit(rules: &Rules) -> String {
    let turns = counted(rules.options().turn_limit, "turn");
    format!("If nobody has delivered after {turns}, nobody wins.")
}

pub(super) fn introduction(rules: &Rules) -> Passage {
    let opening = Passage::new("You are a waiter in a sushi bar.");
    let aim = match rules.options().variant {
        Variant::Easy => {
            opening.then("You need the 1, 2, 3 and 4 of your own suit, in that order.")
        }
        _ => opening
            .then("Your order is a secret: one dish of each suit, such as")
            .on_screen("M3,")
            .then("the 3 of moons."),
    };
    aim.then(
        "The dishes on the belt show their suits but hide their values. Find yours, pick them up, and be the first \
         to deliver all four.",
    )
}

pub(super) fn manual(rules: &Rules) -> String {
    let belt = if rules.options().variant == Variant::Hard {
        "The belt is a path of 20 tiles. Squares 0 to 39 run out along one side and 40 to 79 run back along the other, \
         as one loop. Every bend is a corner tile."
    } else {
        "The belt is a ring of 20 tiles, with two squares on each, numbered clockwise from 0 to 39."
    };
    [
        &introduction(rules).to_string(),
        &format!("{belt} Seats 1 to 4 own the suits suns (S), moons (M), crowns (C) and arms (A). The die shows 0 to 5."),
        "On your turn you do one of five things.",
        &choices(rules),
        &picking_up(rules).to_string(),
        &turn_limit(rules),
        CREDIT,
    ]
    .join("\n\n")
}
