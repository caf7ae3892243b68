//! The rules in a player's words.

use choosy_sushi::{Conveyor, Rules, Variant};
use piecepack_core::Game;
use piecepack_core::text::counted;

pub(super) const MOVE: &str = "move: Roll, and walk your waiter up to that many squares either way, or stay. Waiters \
    pass each other and share squares. If a dish is then beside your waiter, you may pick it up.";

pub(super) const MONITOR: &str = "monitor: Roll, and look at that many different dishes anywhere on the belt, one at a \
    time. The others see which dishes you chose, but not their values. Each goes back face down, and your picture \
    remembers it as it moves.";

pub(super) const RUN: &str = "run: Roll, and slide one chain (two or more dishes in an unbroken line) up to that many \
    squares, or stay. Name it by its rear dish. It must stop before it hits another dish. If a dish is then beside your \
    waiter, you may pick it up.";

pub(super) const REPAIR: &str = "repair: Make a corner tile change places with any other tile. Dishes and waiters ride \
    along, so this can carry you across the table, or carry a dish away from a rival. Then roll: the next seat pushes \
    your waiter up to that many squares away from that corner. You pick nothing up.";

pub(super) const DELIVER: &str = "deliver: With four dishes on your tray, roll. You win if your tray holds the dish of \
    your own suit with that value. If not, you can try again next turn.";

pub(super) const PICK_UP: &str = "Picking up a dish shows you its value. If you need it, it goes on your tray for all to \
    see, and you roll and may walk on. If not, you put it back, face up or face down as you like, and everyone knows \
    that you refused it.";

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
    let options = rules.options();
    let belt = if options.variant == Variant::Hard {
        "The belt is a path of 20 tiles. Squares 0 to 39 run out along one side and 40 to 79 run back along the other, \
         as one loop; + is rising numbers. Every bend is a corner tile."
    } else {
        "The belt is a ring of 20 tiles, with two squares on each, numbered 0 to 39; + is clockwise."
    };
    let way =
        if options.belt == Conveyor::Either { "either way" } else { "only in the + direction" };
    let split = if options.split_chains {
        "and the leading part of one may slide off alone"
    } else {
        "and only whole"
    };
    [
        &introduction(rules),
        &format!("{belt} Seats 1 to 4 own the suits suns (S), moons (M), crowns (C) and arms (A). The die shows 0 to 5."),
        "On your turn you do one of five things.",
        MOVE,
        MONITOR,
        &format!("{RUN} In this game chains slide {way}, {split}."),
        REPAIR,
        DELIVER,
        PICK_UP,
        &format!("If nobody has delivered after {}, nobody wins.", counted(options.turn_limit, "turn")),
        "Choosy Sushi is a piecepack game by Eric H. Witt (version 1.5, 2003). Where his rules are silent, as on the \
         turn limit, the rulings are ours.",
    ]
    .join("\n\n")
}
