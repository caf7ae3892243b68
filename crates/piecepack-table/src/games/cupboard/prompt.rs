//! Putting each decision to a player.

use piecepack_core::text::{counted, list};
use piecepack_core::{Bag, Names, Pips, Seat, TwoDice};
use under_the_cupboard::{Auction, Cell, Disc, Phase, Rules, Shield, View};

use super::manual;
use super::wording::{contents, percent};
use crate::Prompt;

pub(super) fn prompt(rules: &Rules, view: &View, names: &Names) -> Option<Prompt> {
    if !view.is_viewers_turn() {
        return None;
    }
    Some(match view.phase() {
        Phase::Stacking { disc, .. } => stacking(view, disc),
        Phase::Bidding(sale) => bidding(view, &sale, names),
        Phase::Picking { seat } => picking(rules, view, seat),
        Phase::Declaring { most, .. } => declaring(view, most, names),
        Phase::FlippingTiles { seat, left } => flipping(view, seat, left),
        Phase::PlacingPawns { seat, left } => placing_pawn(view, seat, left),
        Phase::PlacingElephants { left, .. } => placing_elephant(left),
        Phase::Starting { .. } => starting(view),
        Phase::Moving { dice, .. } => moving(view, dice, names),
        Phase::LeavingOrStaying { guest } => leaving(view, guest.place),
        _ => return None,
    })
}

/// The notation allows for the most players, and so would name stacks that this game lacks.
pub(super) fn explain(view: &View, words: &[&str]) -> Option<String> {
    let Phase::Stacking { .. } = view.phase() else { return None };
    let (["stack", _, stack] | [stack]) = words else { return None };
    let (stack, last) = (stack.parse::<i64>().ok()?, view.seats().len() as i64);
    let is_missing = !(1..=last).contains(&stack);
    is_missing.then(|| format!("there is no stack {stack}: this game has stacks 1 to {last}"))
}

fn stacking(view: &View, disc: Disc) -> Prompt {
    let question = format!(
        "You divide the honey for the auction, where you will bid last. Which stack gets the {disc}?"
    );
    let meaning = format!("put it on stack K, from 1 to {}", view.seats().len());
    Prompt::new(question, manual::STACKING).choice(format!("stack {disc} K"), meaning).placing()
}

fn bidding(view: &View, sale: &Auction, names: &Names) -> Prompt {
    let (honey, cash) = (Disc::total(view.stack(sale.stack)), view.cash(sale.seat));
    let standing = match sale.high {
        Some(high) => format!("{} bid {}", names.subject(high.seat), high.amount),
        None => "Nobody has bid".to_owned(),
    };
    let question = format!(
        "Stack {} holds {honey} honey. {standing}, and you have {cash} cash. Do you bid?",
        sale.stack
    );
    let prompt = Prompt::new(question, manual::BIDDING);
    let (bids, is_alone) = (view.bids(), sale.bidders.len() == 1);
    let terms = if is_alone { "nobody is left to outbid you" } else { "you pay only if you win" };
    let prompt = match bids.len() {
        0 => prompt,
        1 => prompt.choice(format!("bid {cash}"), format!("offer all that you have; {terms}")),
        _ => prompt.choice("bid N", format!("offer N, from {} to {cash}; {terms}", bids.start)),
    };
    if view.stacks().any(|(stack, discs)| stack > sale.stack && !discs.is_empty()) {
        prompt.choice("pass", "give up this stack, and wait for a later one")
    } else {
        prompt.choice("pass", "give up this stack, the last of the round")
    }
}

fn picking(rules: &Rules, view: &View, seat: Seat) -> Prompt {
    let question = format!(
        "Nimskill's will is {}. The lowest pick is spent first, and whoever brings the will to 0 \
         becomes the Guest. Which disc do you pick?",
        view.will()
    );
    let discs = list(view.hand(seat).iter().rev(), "or");
    Prompt::new(question, manual::honey(rules)).choice("honey DISC", format!("in secret: {discs}"))
}

fn declaring(view: &View, most: u8, names: &Names) -> Prompt {
    let next = match view.unspent().next() {
        Some((seat, disc)) => format!("{} {disc} comes next", names.possessive(seat)),
        None => "the set ends".to_owned(),
    };
    let question = format!(
        "The will is {}. If you do not break it, {next}. How many shields do you flip?",
        view.will()
    );
    (0..=most).fold(Prompt::new(question, manual::SHIELDS), |prompt, count| {
        let (breaking, all) = ways_to_break(view.shields(), count, view.will());
        let effect = match (count, breaking) {
            (0, _) => "leave the will as it is".to_owned(),
            (_, 0) => format!("take off {count} to {}, which cannot break it", 3 * count),
            _ => {
                format!("take off {count} to {}: {} to break it", 3 * count, percent(breaking, all))
            }
        };
        let limit = match count.saturating_sub(1) {
            _ if view.unspent().next().is_none() => String::new(),
            0 => "; later seats flip none".to_owned(),
            limit => format!("; the next seat may flip {limit}"),
        };
        prompt.choice(format!("shields {count}"), effect + &limit)
    })
}

/// Of the orders in which `flips` of these shields can turn up, how many break the will, and how
/// many there are.
pub(super) fn ways_to_break(shields: Bag<Shield, 3>, flips: u8, will: u8) -> (u32, u32) {
    if flips == 0 || shields.total() == 0 {
        return ((will == 0).into(), 1);
    }
    shields.iter().fold((0, 0), |(breaking, all), (shield, count)| {
        let mut rest = shields;
        rest.remove(shield);
        let after = ways_to_break(rest, flips - 1, will.saturating_sub(shield.value()));
        (breaking + u32::from(count) * after.0, all + u32::from(count) * after.1)
    })
}

fn flipping(view: &View, seat: Seat, left: u8) -> Prompt {
    let aim = if view.guest() == Some(seat) {
        "You will change colour with each move, so mixed rows and columns keep you safe."
    } else {
        "The Guest changes colour with each move, so rows and columns of one colour trap it."
    };
    Prompt::new(format!("{aim} Which tile do you turn blue ({left} to go)?"), manual::TILES)
        .choice("flip CELL", any_marked("any red tile", view))
        .placing()
}

fn placing_pawn(view: &View, seat: Seat, left: u8) -> Prompt {
    let aim = if view.guest() == Some(seat) {
        "You will start your visit from one of your three pawns."
    } else {
        "If the Guest lands on your pawn, you take the magic item of that cube's colour."
    };
    Prompt::new(format!("{aim} Where do you place a pawn ({left} to go)?"), manual::PAWNS)
        .choice("pawn CELL", any_marked("any tile with no pawn", view))
        .placing()
}

fn placing_elephant(left: u8) -> Prompt {
    let question = format!(
        "Elephants are the Guest's only way out, so make them hard to reach. Where do you place one \
         ({left} to go)?"
    );
    Prompt::new(question, manual::ELEPHANTS)
        .choice("elephant CELL", "any tile with no pawn and no elephant, marked *")
        .placing()
}

fn any_marked(what: &str, view: &View) -> String {
    let example = view.targets().first().map(|cell| format!(", such as {cell}"));
    format!("{what}, marked *{}", example.unwrap_or_default())
}

/// The chance that a roll from `cell` has no move.
pub(super) fn risk(view: &View, cell: Cell) -> String {
    percent(view.grid().risk(cell), 36)
}

fn starting(view: &View) -> Prompt {
    let question = "You are the Guest. The risk is that a roll has no move, and expels you. \
                    From which pawn do you start?";
    view.targets().iter().fold(Prompt::new(question, manual::MOVING), |prompt, cell| {
        let (tile, risk) = (view.grid().tile(cell), risk(view, cell));
        prompt.choice(
            format!("start {cell}"),
            format!("a {tile} tile; {risk} risk on the first roll"),
        )
    })
}

fn moving(view: &View, dice: TwoDice, names: &Names) -> Prompt {
    if dice.low() == Pips::Six {
        return Prompt::new("A double 6! Where do you jump?", manual::MOVING)
            .choice("go CELL", "any other tile, marked *; an elephant (E) lets you leave");
    }
    let question = format!(
        "You rolled {} and {}. Where do you go? You risk a next roll with no move.",
        dice.low(),
        dice.high()
    );
    view.targets().iter().fold(Prompt::new(question, manual::MOVING), |prompt, cell| {
        prompt.choice(format!("go {cell}"), landing(view, cell, names))
    })
}

/// What landing on `cell` brings.
pub(super) fn landing(view: &View, cell: Cell, names: &Names) -> String {
    let (grid, risk) = (view.grid(), risk(view, cell));
    let Some(colour) = grid.cube(cell) else { return format!("nothing; then {risk} risk") };
    match grid.pawn(cell) {
        None if grid.elephants().contains(cell) => {
            format!("a {colour} cube and an elephant; then you may leave")
        }
        Some(hopeful) if view.item_owner(colour.item()) != Some(hopeful) => {
            let (hopeful, item) = (names.object(hopeful), colour.item());
            format!("a {colour} cube, but {hopeful} takes the {item}; then {risk} risk")
        }
        _ => format!("a {colour} cube; then {risk} risk"),
    }
}

fn leaving(view: &View, cell: Cell) -> Prompt {
    let (stash, worth) = (contents(view.stash()), counted(view.stash_points(), "point"));
    let staying = match view.grid().elephants().len() {
        0 => "no elephant is left to let you out, so you would lose it all".to_owned(),
        left => format!(
            "roll on, with {} risk of being expelled at once; {} left",
            risk(view, cell),
            counted(left, "elephant")
        ),
    };
    Prompt::new(
        format!("An elephant! Your stash is {stash}. Do you leave with it?"),
        manual::LEAVING,
    )
    .choice("leave", format!("keep its {worth} for good, and end the round"))
    .choice("stay", staying)
}
