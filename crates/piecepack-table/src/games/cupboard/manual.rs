//! The rules in a player's words. Each prompt shows the paragraph of its own decision, and the
//! printed kit has them all.

use piecepack_core::Game;
use piecepack_core::text::{counted, list};
use under_the_cupboard::{
    Divider, FirstBidder, Item, LastGuest, Options, Phase, Points, Rules, Stacks, UnplayedHoney,
};

use crate::games::passage::Passage;
use crate::games::rule::Rule;

pub(super) const CREDIT: &str = "\
    Under the Cupboard was an entry in the Board Game Designers Forum showdown of July 2005, and \
    belongs to its designer. The published rules name no point values and no amount of cash: those, \
    the rulings where the rules are silent, and any house rules, are ours.";

pub(super) fn rule(rules: &Rules, phase: Phase) -> Rule {
    let (title, passage) = match phase {
        Phase::ChoosingDivider | Phase::Stacking { .. } => ("Dividing the honey", stacking(rules)),
        Phase::Bidding(_) => ("The auction", bidding(rules)),
        Phase::Picking { .. } => ("Tempting Nimskill", honey(rules)),
        Phase::Declaring { .. } | Phase::FlippingShields { .. } | Phase::OutOfHoney { .. } => {
            ("Shields", shields(rules))
        }
        Phase::FlippingTiles { .. } | Phase::DrawingNectar { .. } => ("Laying the tiles", tiles()),
        Phase::PlacingPawns { .. } => ("Pawns", pawns()),
        Phase::PlacingElephants { .. } => ("Elephants", elephants(rules)),
        Phase::Starting { .. } | Phase::Rolling { .. } | Phase::Moving { .. } => {
            ("The Guest's visit", moving())
        }
        Phase::LeavingOrStaying { .. } => ("Leaving or staying", leaving()),
        _ => ("Scoring", scoring(rules)),
    };
    Rule { title, text: passage.to_string() }
}

pub(super) fn manual(rules: &Rules) -> String {
    let cash = rules.options().cash;
    [
        introduction(rules).to_string(),
        format!("THE AUCTION. Each seat starts with {cash} cash. {}", stacking(rules)),
        bidding(rules).to_string(),
        format!("UNDER THE CUPBOARD. {}", honey(rules)),
        shields(rules).to_string(),
        format!("THE MOUSEHOLE. {}", tiles()),
        pawns().to_string(),
        elephants(rules).to_string(),
        moving().to_string(),
        leaving().to_string(),
        format!("THE END. {}", scoring(rules)),
        CREDIT.to_owned(),
    ]
    .join("\n\n")
}

pub(super) fn introduction(rules: &Rules) -> Passage {
    let Options { rounds, points, .. } = *rules.options();
    let goods = [
        ("nectar", points.nectar),
        ("elephants", points.elephant),
        ("magic items", points.item),
        ("leftover honey", points.honey),
    ];
    let scoring = goods.into_iter().filter(|&(_, worth)| worth > 0).map(|(name, _)| name);
    let aim = match list(scoring, "and") {
        none if none.is_empty() => "The highest score wins.".to_owned(),
        some => format!("You score for {some}, and the highest score wins."),
    };
    let aim = match points.own_nectar_factor {
        _ if points.nectar == 0 => aim,
        1 => aim,
        0 => format!("{aim} Nectar of your own colour scores nothing."),
        2 => format!("{aim} Nectar of your own colour scores double."),
        factor => format!("{aim} Nectar of your own colour scores {factor} times as much."),
    };
    Passage::new(
        "Nimskill the mouse guards a mousehole full of nectar. In each round, buy honey at auction \
         and spend it to wear down Nimskill's will. Whoever breaks it becomes the Guest, and gathers \
         nectar and elephants in the mousehole, at the risk of losing them all. The others are Hopefuls, who lie in wait for magic items.",
    )
    .then(aim)
    .marked_if(rounds != Rules::ROUNDS, format!("The game lasts {}.", counted(rounds, "round")))
}

/// When the divider bids: `first` or `last`.
pub(super) fn dividers_turn(rules: &Rules) -> &'static str {
    if rules.options().first_bidder == FirstBidder::Divider { "first" } else { "last" }
}

pub(super) fn stacking(rules: &Rules) -> Passage {
    let options = rules.options();
    let is_even = options.stacks == Stacks::Even;
    let passage = Passage::new(
        "One seat, the divider, deals the discarded honey discs, highest first, into one stack for each player.",
    )
    .marked_if(
        is_even,
        match is_even {
            true => "Each disc must go on a stack that has the fewest discs.",
            false => "Stacks may be uneven, or empty.",
        },
    )
    .then("The stacks are then sold in number order, and each seat may buy only one.")
    .marked_if(
        options.first_bidder == FirstBidder::Divider,
        format!("The divider bids {}.", dividers_turn(rules)),
    )
    .then("The first divider is drawn by lot.");
    match options.divider {
        _ if options.rounds == 1 => passage,
        Divider::Next => passage.house_rule("Later it is the seat on the last divider's left."),
        Divider::Trailing => passage.house_rule(
            "Later it is the seat with the lowest score so far, before any income; of several, the \
             first from the last Guest's left.",
        ),
        _ => passage.then("Later it is the last Guest."),
    }
}

pub(super) fn bidding(rules: &Rules) -> Passage {
    let Options { income, points, first_bidder, .. } = *rules.options();
    let from = if first_bidder == FirstBidder::Divider { "divider" } else { "divider's left" };
    let passage = Passage::new(format!(
        "Seats that have not bought a stack this round take turns to bid or pass, from the {from}. \
         A first bid may be 0, a later one must be higher, and a pass is final for that stack."
    ))
    .on_paper("Nobody may bid more than their cash.")
    .then(
        "When all the others have passed, the highest bidder pays and takes the discs. A stack that \
         nobody bids on is discarded.",
    )
    .on_paper("Discs stay in your hand from round to round, until you spend them.")
    .marked_if(
        income > 0,
        match income {
            0 => "Cash never comes back.".to_owned(),
            _ => format!(
                "As each round after the first begins, each seat is paid {income} cash, but never \
                 holds more than {}.",
                Rules::MOST_CASH
            ),
        },
    );
    match points.cash {
        0 => passage.then("At the end, cash only breaks ties."),
        _ => passage.house_rule(cash_points(rules)),
    }
}

fn cash_points(rules: &Rules) -> String {
    let points = counted(rules.options().points.cash, "point");
    format!("Each full {} of cash left at the end scores {points}.", Points::CASH_UNIT)
}

pub(super) fn honey(rules: &Rules) -> Passage {
    let options = rules.options();
    let fate = match options.unplayed_honey {
        UnplayedHoney::Discarded => "are discarded",
        _ => "go back to their owners",
    };
    Passage::new(format!("Nimskill starts each round with a will of {}.", options.will_power))
        .on_paper(
            "Stand Nimskill on that number of the will track, and shuffle all the shields face \
             down. Then play sets until the will is gone.",
        )
        .then(
            "In each set, every seat that holds honey picks a disc in secret. The discs are shown, \
             and spent from the lowest to the highest, each taking its value off the will.",
        )
        .on_paper("A spent disc goes to the discard.")
        .then(format!(
            "Whoever brings the will to 0 or less is the Guest, and discs not yet spent {fate}."
        ))
        .house_rule_if(
            options.last_guest == LastGuest::Rests,
            "The previous Guest rests: it may buy honey, and keeps it, but picks no disc and \
             flips no shield.",
        )
}

pub(super) fn shields(rules: &Rules) -> Passage {
    let options = rules.options();
    let worth = format!(
        "Each shield takes 1, 2 or 3 off the will; there are {} of each in a round.",
        Rules::SHIELDS_OF_EACH_VALUE
    );
    let declaring = match options.most_shields {
        0 => Passage::default().house_rule("Nobody flips shields after a disc.").then(worth),
        most => Passage::new(
            "If will remains after your disc, you declare how many of Nimskill's shields to flip.",
        )
        .on_paper("Flip them one at a time, before the next disc is spent, and leave them face up.")
        .then(worth)
        .then(
            "Shields cost nothing, but one that fails to break the will leaves less for the next \
             seat to break.",
        )
        .marked_if(
            most != Rules::MOST_SHIELDS,
            format!("The first seat of a set may declare 0 to {most}."),
        )
        .then("Each later seat may declare at most one fewer than the seat before it declared.")
        .on_paper("So after a 1 or a 0, the rest of the set flips none."),
    };
    let when = match options.last_guest {
        LastGuest::Rests => "If no seat but a resting one holds honey, the others",
        _ => "If nobody holds honey, the seats",
    };
    declaring
        .then(format!("{when} flip one shield each in turn, from the divider."))
        .on_paper("The phase ends the moment that the will is gone, with no more flips.")
}

pub(super) fn tiles() -> Passage {
    Passage::new(
        "The 36 tiles start red. From the Guest, the seats take turns to turn one blue, until 18 \
         are; then each tile gets a random cube of nectar. The Guest must change colour with every \
         move along a row or a column, so mixed lines are safe for it, and lines of one colour are \
         dead ends.",
    )
}

pub(super) fn pawns() -> Passage {
    Passage::new(
        "From the Guest, each seat places its three pawns, one to a tile. The Guest will start from \
         one of its own. If it lands on the pawn of a Hopeful (any other seat), that Hopeful takes \
         the magic item of that tile's cube colour, from whoever has it.",
    )
    .on_paper("That pawn then goes home.")
}

pub(super) fn elephants(rules: &Rules) -> Passage {
    let (options, usual) = (rules.options(), Options::default());
    let mut passage = Passage::new(
        "From the Guest's left, the Hopefuls take turns to place an elephant on a tile with no pawn \
         and no elephant.",
    );
    if options.rounds > 1 {
        let early = format!("They place {} in all, in each round but the last.", options.elephants);
        passage = passage.marked_if(options.elephants != usual.elephants, early);
    }
    passage
        .marked_if(
            options.last_elephants != usual.last_elephants,
            format!(
                "In the last round they place every unowned one, up to {}.",
                options.last_elephants
            ),
        )
        .then(
            "Elephants score for the Guest and are its only way out, so Hopefuls put them where \
             they are hard to reach.",
        )
}

pub(super) fn moving() -> Passage {
    Passage::new("The Guest keeps one of its pawns, and rolls two dice.")
        .on_paper("Its other pawns go home, and the cube under the one that it keeps stays there.")
        .then(
            "It moves exactly one die's number of tiles along a row or a column, wrapping round the \
             edges, and must land on a tile of the other colour that still has its cube.",
        )
        .on_paper("It passes over anything, and must move if it can.")
        .then(
            "That cube goes to its stash (what it has gathered on this visit), and it rolls again. A single 6 never moves, but a double \
             6 jumps to any other tile.",
        )
        .on_paper("That tile may be of either colour, and gives nothing if it is bare.")
        .then("A roll with no move expels the Guest, and the stash is lost.")
}

pub(super) fn leaving() -> Passage {
    Passage::new(
        "An elephant goes to the stash too, and only then may the Guest leave, which makes the stash \
         its own for good and ends the round. If it stays, it must reach another elephant to get \
         out. Being expelled loses the stash, but not earlier winnings or magic items.",
    )
    .on_paper(
        "That too ends the round. Either way, clear the tiles and turn them red. Every cube that was \
         not won goes back to the bank, and every such elephant is unowned again.",
    )
}

pub(super) fn scoring(rules: &Rules) -> Passage {
    let options = rules.options();
    let points = options.points;
    let items = Item::ALL.map(|item| format!("{item} ({} cubes)", item.colour()));
    let basics = Passage::new(format!(
        "After round {}, a cube scores {}, or {} if it is your own colour; an elephant {}; honey in \
         hand {}; and a magic item {}. The items are the {}.",
        options.rounds,
        counted(points.nectar, "point"),
        points.nectar * points.own_nectar_factor,
        points.elephant,
        match points.honey {
            0 => "nothing".to_owned(),
            1 => "its face value".to_owned(),
            factor => format!("{factor} times its face value"),
        },
        points.item,
        list(items, "and"),
    ));
    let with_combos = options.combos.iter().fold(basics, |passage, combo| {
        let items = list(&combo.items, "and");
        passage.then(format!("Holding the {items} ({}) adds {}.", combo.name, combo.bonus))
    });
    let for_a_visit = counted(points.hopeful, "point");
    with_combos
        .house_rule_if(
            points.hopeful > 0,
            format!("Each visit in which you were a Hopeful scores {for_a_visit}."),
        )
        .house_rule_if(points.cash > 0, cash_points(rules))
        .then("The highest score wins, then the most cash; seats still level share the win.")
}
