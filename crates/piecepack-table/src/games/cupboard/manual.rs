//! The rules in a player's words. Each prompt shows the paragraph of its own decision.

use piecepack_core::Game;
use piecepack_core::text::{counted, list};
use under_the_cupboard::{Item, Phase, Rules, UnplayedHoney};

use crate::games::rule::Rule;

pub(super) const INTRODUCTION: &str = "\
    Nimskill the mouse guards a mousehole full of nectar. In each of four rounds, buy honey at \
    auction and spend it to wear down Nimskill's will. Whoever breaks it becomes the Guest, and \
    gathers nectar and elephants in the mousehole, at the risk of losing them all. Nectar, \
    elephants, magic items and leftover honey all score, and the highest score wins.";

const STACKING: &str = "\
    The divider deals the discarded honey discs, highest first, into one stack for each player. \
    Stacks may be uneven, or empty. They are then sold in number order, and each seat may buy only \
    one. The divider bids last. The first divider is drawn by lot; later it is the last Guest.";

const BIDDING: &str = "\
    Seats that have not bought a stack this round take turns to bid or pass, from the divider's \
    left. A first bid may be 0, a later one must be higher, and a pass is final for that stack. \
    When all the others have passed, the highest bidder pays and takes the discs. A stack that \
    nobody bids on is discarded. Cash never comes back, and at the end it only breaks ties.";

const SHIELDS: &str = "\
    If will remains after your disc, you declare how many of Nimskill's shields to flip. Each takes \
    1, 2 or 3 more off the will; there are ten of each in a round. Shields cost nothing, but one \
    that fails to break the will leaves less for the next seat to break. The first seat of a set \
    may declare up to 4, and each later seat at most one fewer than the seat before it declared. \
    If nobody holds honey, the seats flip one shield each in turn, from the divider.";

const TILES: &str = "\
    The 36 tiles start red. From the Guest, the seats take turns to turn one blue, until 18 are; \
    then each tile gets a random cube of nectar. The Guest must change colour with every move along \
    a row or a column, so mixed lines are safe for it, and lines of one colour are dead ends.";

const PAWNS: &str = "\
    From the Guest, each seat places its three pawns. The Guest will start from one of its own. If \
    it lands on the pawn of a Hopeful (any other seat), that Hopeful takes the magic item of that \
    tile's cube colour, from whoever has it.";

const ELEPHANTS: &str = "\
    The Hopefuls take turns to place elephants on tiles with no pawn: three in all, or every unowned \
    one in round 4. Elephants score for the Guest and are its only way out, so Hopefuls put them \
    where they are hard to reach.";

const MOVING: &str = "\
    The Guest keeps one of its pawns, and rolls two dice. It moves exactly one die's number of tiles \
    along a row or a column, wrapping round the edges, and must land on a tile of the other colour \
    that still has its cube. That cube goes to its stash, and it rolls again. A single 6 never \
    moves, but a double 6 jumps to any other tile. A roll with no move expels the Guest, and the \
    stash is lost.";

const LEAVING: &str = "\
    An elephant goes to the stash too, and only then may the Guest leave, which makes the stash its \
    own for good and ends the round. If it stays, it must reach another elephant to get out. Being \
    expelled loses the stash, but not earlier winnings or magic items.";

const CREDIT: &str = "\
    Under the Cupboard was an entry in the Board Game Designers Forum showdown of July 2005, and \
    belongs to its designer. The published rules name no point values and no amount of cash: those, \
    and the rulings where the rules are silent, are ours.";

pub(super) fn rule(rules: &Rules, phase: Phase) -> Rule {
    let (title, text) = match phase {
        Phase::ChoosingDivider | Phase::Stacking { .. } => ("Dividing the honey", STACKING.into()),
        Phase::Bidding(_) => ("The auction", BIDDING.into()),
        Phase::Picking { .. } => ("Tempting Nimskill", honey(rules)),
        Phase::Declaring { .. } | Phase::FlippingShields { .. } | Phase::OutOfHoney { .. } => {
            ("Shields", SHIELDS.into())
        }
        Phase::FlippingTiles { .. } | Phase::DrawingNectar { .. } => {
            ("Laying the tiles", TILES.into())
        }
        Phase::PlacingPawns { .. } => ("Pawns", PAWNS.into()),
        Phase::PlacingElephants { .. } => ("Elephants", ELEPHANTS.into()),
        Phase::Starting { .. } | Phase::Rolling { .. } | Phase::Moving { .. } => {
            ("The Guest's visit", MOVING.into())
        }
        Phase::LeavingOrStaying { .. } => ("Leaving or staying", LEAVING.into()),
        _ => ("Scoring", scoring(rules)),
    };
    Rule { title, text }
}

fn honey(rules: &Rules) -> String {
    let options = rules.options();
    let fate = match options.unplayed_honey {
        UnplayedHoney::Discarded => "are discarded",
        _ => "go back to their owners",
    };
    format!(
        "Nimskill starts each round with a will of {}. In each set, every seat that holds honey \
         picks a disc in secret. The discs are shown, and spent from the lowest to the highest, each \
         taking its value off the will. Whoever brings the will to 0 is the Guest, and discs not yet \
         spent {fate}.",
        options.will_power
    )
}

pub(super) fn scoring(rules: &Rules) -> String {
    let options = rules.options();
    let points = options.points;
    let items = Item::ALL.map(|item| format!("{item} ({} cubes)", item.colour()));
    let mut text = format!(
        "After the fourth round, a cube scores {}, or {} if it is your own colour; an elephant {}; \
         honey in hand {}its face value; and a magic item {}. The items are the {}.",
        counted(points.nectar, "point"),
        points.nectar * points.own_nectar_factor,
        points.elephant,
        if points.honey == 1 { String::new() } else { format!("{} times ", points.honey) },
        points.item,
        list(items, "and"),
    );
    for combo in &options.combos {
        let items = list(&combo.items, "and");
        text += &format!(" Holding the {items} ({}) adds {}.", combo.name, combo.bonus);
    }
    text + " The highest score wins, then the most cash; seats still level share the win."
}

pub(super) fn manual(rules: &Rules) -> String {
    let cash = rules.options().cash;
    [
        INTRODUCTION,
        &format!("THE AUCTION. Each seat has {cash} cash for the whole game. {STACKING}"),
        BIDDING,
        &format!("UNDER THE CUPBOARD. {}", honey(rules)),
        SHIELDS,
        &format!("THE MOUSEHOLE. {TILES}"),
        PAWNS,
        ELEPHANTS,
        MOVING,
        LEAVING,
        &format!("THE END. {}", scoring(rules)),
        CREDIT,
    ]
    .join("\n\n")
}
