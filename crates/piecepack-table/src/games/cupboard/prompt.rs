//! Putting each decision to a player.

use piecepack_core::text::{counted, list};
use piecepack_core::{Game, Names, Pips, Seat, TwoDice};
use under_the_cupboard::{Auction, Cell, Disc, Phase, Rules, Shield, View};

use super::manual;
use super::wording::{contents, percent};
use crate::Prompt;

const RISK: &str = "Each % is the risk of being expelled on the next roll.";

pub(super) fn prompt(rules: &Rules, view: &View, names: &Names) -> Option<Prompt> {
    if !view.is_viewers_turn() {
        return None;
    }
    let rule = &manual::rule(rules, view.phase()).text;
    Some(match view.phase() {
        Phase::Stacking { disc, .. } => stacking(rules, view, disc, rule),
        Phase::Bidding(sale) => bidding(rules, view, &sale, names, rule),
        Phase::Picking { seat } => picking(view, seat, rule),
        Phase::Declaring { most, .. } => declaring(view, most, names, rule),
        Phase::FlippingTiles { seat, left } => flipping(view, seat, left, rule),
        Phase::PlacingPawns { seat, left } => placing_pawn(view, seat, left, rule),
        Phase::PlacingElephants { left, .. } => placing_elephant(left, rule),
        Phase::Starting { .. } => starting(view, rule),
        Phase::Moving { dice, .. } => moving(view, dice, names, rule),
        Phase::LeavingOrStaying { guest } => leaving(view, guest.place, rule),
        _ => return None,
    })
}

/// The viewer's question. A secret pick may be made before those of earlier seats.
pub(super) fn question(rules: &Rules, view: &View, names: &Names) -> Option<String> {
    let prompt = match view.phase() {
        Phase::Picking { .. } => Some(picking(view, view.viewer().seat()?, "")),
        _ => prompt(rules, view, names),
    };
    prompt.map(|prompt| prompt.question)
}

/// The notation allows for the most players, and so would name stacks that this game lacks.
pub(super) fn explain(view: &View, words: &[&str]) -> Option<String> {
    let Phase::Stacking { .. } = view.phase() else { return None };
    let (["stack", _, stack] | [stack]) = words else { return None };
    let (stack, last) = (stack.parse::<i64>().ok()?, view.seats().len() as i64);
    let is_missing = !(1..=last).contains(&stack);
    is_missing.then(|| format!("there is no stack {stack}: this game has stacks 1 to {last}"))
}

fn stacking(rules: &Rules, view: &View, disc: Disc, rule: &str) -> Prompt {
    let question = format!(
        "You divide the honey for the auction, where you will bid {}. Which stack gets the {disc}?",
        manual::dividers_turn(rules)
    );
    let stacks = view.open_stacks();
    let meaning = match stacks.len() {
        count if count == view.seats().len() => format!("put it on stack K, from 1 to {count}"),
        _ => format!("put it on a stack with the fewest discs: {}", list(stacks, "or")),
    };
    Prompt::new(question, rule).choice(format!("stack {disc} K"), meaning).placing()
}

/// "Stack 1 holds 20 honey. Nobody has bid".
pub(super) fn lot(view: &View, sale: &Auction, names: &Names) -> String {
    let standing = match sale.high {
        Some(high) => format!("{} bid {}", names.subject(high.seat), high.amount),
        None => "Nobody has bid".to_owned(),
    };
    format!("Stack {} holds {} honey. {standing}", sale.stack, Disc::total(view.stack(sale.stack)))
}

fn bidding(rules: &Rules, view: &View, sale: &Auction, names: &Names, rule: &str) -> Prompt {
    let (options, cash) = (rules.options(), view.cash(sale.seat));
    let (bids, is_alone) = (view.bids(), sale.bidders.len() == 1);
    let worth = match options.points.cash {
        0 => String::new(),
        _ => format!(", worth {}", counted(view.score(sale.seat).cash, "point")),
    };
    let rest = if view.resting() == Some(sale.seat) { " You rest this round." } else { "" };
    let advice = match (options.income, view.later_rounds()) {
        _ if is_alone && !bids.is_empty() => {
            format!("Nobody else is left, so a bid of {} wins.", bids.start)
        }
        (_, 0) => "This is the last round, and you can buy one stack.".to_owned(),
        (0, _) => "Your cash must last the game, and you can buy one stack a round.".to_owned(),
        (income, _) => {
            format!("Each round pays you {income} more, and you can buy one stack a round.")
        }
    };
    let lot = lot(view, sale, names);
    let prompt = Prompt::new(
        format!("{lot}, and you have {cash} cash{worth}.{rest} {advice} Do you bid?"),
        rule,
    );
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

fn picking(view: &View, seat: Seat, rule: &str) -> Prompt {
    let question = format!(
        "Nimskill's will is {}. The lowest pick is spent first, and whoever brings the will to 0 \
         becomes the Guest. Which disc do you pick?",
        view.will()
    );
    let discs = list(view.hand(seat).iter().rev(), "or");
    Prompt::new(question, rule).choice("honey DISC", format!("in secret: {discs}"))
}

fn declaring(view: &View, most: u8, names: &Names, rule: &str) -> Prompt {
    let next = match view.unspent().next() {
        Some((seat, disc)) => format!("{} {disc} comes next", names.possessive(seat)),
        None => "the set ends".to_owned(),
    };
    let question = format!(
        "The will is {}. If you do not break it, {next}, and the will is weaker for a rival. \
         How many shields do you flip?",
        view.will()
    );
    (0..=most).fold(Prompt::new(question, rule), |prompt, count| {
        let effect = match chance_to_break(view, count) {
            _ if count == 0 => "leave the will as it is".to_owned(),
            None => format!("take off {}, which cannot break it", shields_take(view, count)),
            Some(chance) => format!("take off {}: {chance} to break it", shields_take(view, count)),
        };
        let limit = match count.saturating_sub(1) {
            _ if view.unspent().next().is_none() => String::new(),
            0 => "; later seats flip none".to_owned(),
            limit => format!("; the next seat may flip {limit}"),
        };
        prompt.choice(format!("shields {count}"), effect + &limit)
    })
}

/// What `count` of the shields that are left can take off the will: `2 to 6`.
pub(super) fn shields_take(view: &View, count: u8) -> String {
    let values = |(shield, copies): (Shield, u8)| vec![shield.value(); copies.into()];
    let rising: Vec<u8> = view.shields().iter().flat_map(values).collect();
    let least: u8 = rising.iter().take(count.into()).sum();
    let most: u8 = rising.iter().rev().take(count.into()).sum();
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

/// The chance that `count` shields break the will, unless they cannot.
pub(super) fn chance_to_break(view: &View, count: u8) -> Option<String> {
    let (breaking, all) = Shield::ways_to_break(view.shields(), count, view.will());
    (breaking > 0).then(|| percent(breaking, all))
}

fn flipping(view: &View, seat: Seat, left: u8, rule: &str) -> Prompt {
    let aim = if view.guest() == Some(seat) {
        "You will change colour with each move, so mixed rows and columns keep you safe."
    } else {
        "The Guest changes colour with each move, so rows and columns of one colour trap it."
    };
    Prompt::new(format!("{aim} Which tile do you turn blue ({left} to go)?"), rule)
        .choice("flip CELL", any_marked("any red tile", view))
        .placing()
}

fn placing_pawn(view: &View, seat: Seat, left: u8, rule: &str) -> Prompt {
    let aim = if view.guest() == Some(seat) {
        "You will start your visit from one of your three pawns."
    } else {
        "You are a Hopeful: if the Guest lands on your pawn, you take that cube's magic item."
    };
    Prompt::new(format!("{aim} Where do you place a pawn ({left} to go)?"), rule)
        .choice("pawn CELL", any_marked("any tile with no pawn", view))
        .placing()
}

fn placing_elephant(left: u8, rule: &str) -> Prompt {
    let question = format!(
        "Elephants are the Guest's only way out, so make them hard to reach. Where do you place one \
         ({left} to go)?"
    );
    Prompt::new(question, rule)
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

fn starting(view: &View, rule: &str) -> Prompt {
    let question = format!("You are the Guest. From which pawn do you start? {RISK}");
    view.targets().iter().fold(Prompt::new(question, rule), |prompt, cell| {
        let (tile, risk) = (view.grid().tile(cell), risk(view, cell));
        prompt.choice(
            format!("start {cell}"),
            format!("a {tile} tile; {risk} risk on the first roll"),
        )
    })
}

pub(super) fn is_jump(dice: TwoDice) -> bool {
    dice.low() == Pips::Six
}

fn moving(view: &View, dice: TwoDice, names: &Names, rule: &str) -> Prompt {
    if is_jump(dice) {
        return Prompt::new("A double 6! Where do you jump?", rule)
            .choice("go CELL", "any other tile, marked *; an elephant (E) lets you leave");
    }
    let may_give = view.targets().iter().any(|cell| view.grid().pawn(cell).is_some());
    let note = if may_give {
        "A pawn's tile gives its owner a magic item."
    } else {
        "Only an elephant lets you leave."
    };
    let question =
        format!("You rolled {} and {}. Where do you go? {RISK} {note}", dice.low(), dice.high());
    view.targets().iter().fold(Prompt::new(question, rule), |prompt, cell| {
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

fn leaving(view: &View, cell: Cell, rule: &str) -> Prompt {
    let (stash, worth) = (contents(view.stash()), counted(view.stash_points(), "point"));
    let staying = match view.grid().elephants().len() {
        0 => "no elephant is left to let you out, so you would lose it all".to_owned(),
        left => format!(
            "roll on, with {} risk of being expelled at once; {} left",
            risk(view, cell),
            counted(left, "elephant")
        ),
    };
    Prompt::new(format!("An elephant! Your stash is {stash}. Do you leave with it?"), rule)
        .choice("leave", format!("keep its {worth} for good, and end the round"))
        .choice("stay", staying)
}
