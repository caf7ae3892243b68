//! The rules in a player's words.

use choosy_sushi::{Conveyor, Phase, Purpose, Rules, Variant};
use piecepack_core::Game;
use piecepack_core::text::counted;

use crate::games::rule::Rule;

const MOVE: &str = "move: Roll, and walk your waiter up to that many squares either way, or stay. Waiters \
    pass each other and share squares. If a dish is then beside your waiter, you may pick it up.";

const MONITOR: &str = "monitor: Roll, and look at that many different dishes anywhere on the belt, one at a \
    time. The others see which dishes you chose, but not their values. Each goes back face down, and your picture \
    remembers it as it moves.";

const RUN: &str = "run: Roll, and slide one chain (two or more dishes in an unbroken line) up to that many \
    squares, or stay. Name it by its rear dish. It must stop before it hits another dish. If a dish is then beside your \
    waiter, you may pick it up.";

const REPAIR: &str = "repair: Make a corner tile change places with any other tile. Dishes and waiters ride \
    along, so this can carry you across the table, or carry a dish away from a rival. Then roll: the next seat pushes \
    your waiter up to that many squares away from that corner. You pick nothing up.";

const DELIVER: &str = "deliver: With four dishes on your tray, roll. You win if your tray holds the dish of \
    your own suit with that value. If not, you can try again next turn.";

const PICK_UP: &str = "Picking up a dish shows you its value. If you need it, it goes on your tray for all to \
    see, and you roll and may walk on. If not, you put it back, face up or face down as you like, and everyone knows \
    that you refused it.";

pub(super) const SCORING: &str =
    "A score is the number of dishes on the tray. Only delivering wins.";

pub(super) fn rule(rules: &Rules, phase: Phase) -> Rule {
    let (title, text) = match phase {
        Phase::Turn => ("A turn", [MOVE, MONITOR, &run(rules), REPAIR, DELIVER].join("\n\n")),
        Phase::Walk { .. } | Phase::Roll { purpose: Purpose::Move } => ("Moving", MOVE.into()),
        Phase::Look { .. } | Phase::Roll { purpose: Purpose::Monitor } => {
            ("Monitoring the dishes", MONITOR.into())
        }
        Phase::Slide { .. } | Phase::Roll { purpose: Purpose::Run } => {
            ("Running the belt", run(rules))
        }
        Phase::Push { .. } | Phase::Roll { purpose: Purpose::Repair(_) } => {
            ("Repairing the belt", REPAIR.into())
        }
        Phase::PickUp
        | Phase::Return
        | Phase::Carry { .. }
        | Phase::Roll { purpose: Purpose::Carry } => ("Picking up a dish", PICK_UP.into()),
        Phase::Over { .. } | Phase::Roll { purpose: Purpose::Deliver } => {
            ("Delivering", format!("{DELIVER} {}", turn_limit(rules)))
        }
        _ => ("Setting up", setting_up(rules)),
    };
    Rule { title, text }
}

fn setting_up(rules: &Rules) -> String {
    let ends = if rules.options().variant == Variant::Hard { " or an end tile" } else { "" };
    format!(
        "Each waiter starts beside a square of a corner tile{ends}. Waiters may share a square. A start next to a row of \
         dishes saves walking. The highest roll goes first. A blank is 0, and an ace (a suit on the die, a spiral on a \
         coin) is 1."
    )
}

fn run(rules: &Rules) -> String {
    let options = rules.options();
    let way =
        if options.belt == Conveyor::Either { "either way" } else { "only in the + direction" };
    let split = if options.split_chains {
        "and the leading part of one may slide off alone"
    } else {
        "and only whole"
    };
    format!("{RUN} In this game chains slide {way}, {split}.")
}

fn turn_limit(rules: &Rules) -> String {
    let turns = counted(rules.options().turn_limit, "turn");
    format!("If nobody has delivered after {turns}, nobody wins.")
}

fn aim(rules: &Rules) -> &'static str {
    if rules.options().variant == Variant::Easy {
        "You need the 1, 2, 3 and 4 of your own suit, in that order."
    } else {
        "Your order is a secret: one dish of each suit, such as M3, the 3 of moons."
    }
}

pub(super) fn introduction(rules: &Rules) -> String {
    format!(
        "You are a waiter in a sushi bar. {} The dishes on the belt show their suits but hide their values. Find \
         yours, pick them up, and be the first to deliver all four.",
        aim(rules)
    )
}

pub(super) fn manual(rules: &Rules) -> String {
    let belt = if rules.options().variant == Variant::Hard {
        "The belt is a path of 20 tiles. Squares 0 to 39 run out along one side and 40 to 79 run back along the other, \
         as one loop; + is rising numbers. Every bend is a corner tile."
    } else {
        "The belt is a ring of 20 tiles, with two squares on each, numbered 0 to 39; + is clockwise."
    };
    [
        &introduction(rules),
        &format!("{belt} Seats 1 to 4 own the suits suns (S), moons (M), crowns (C) and arms (A). The die shows 0 to 5."),
        "On your turn you do one of five things.",
        MOVE,
        MONITOR,
        &run(rules),
        REPAIR,
        DELIVER,
        PICK_UP,
        &turn_limit(rules),
        "Choosy Sushi is a piecepack game by Eric H. Witt (version 1.5, 2003). Where his rules are silent, as on the \
         turn limit, the rulings are ours.",
    ]
    .join("\n\n")
}
