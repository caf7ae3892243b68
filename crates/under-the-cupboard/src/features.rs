//! A view as an observation array. The project's `docs/encoding.md` explains each part.

use piecepack_core::{Actor, Features, Finite, Game, Pips, Seat, Set};

use crate::board::SHIELDS_OF_EACH_VALUE;
use crate::limits::MOST_SHIELDS;
use crate::{Cell, Colour, Cubes, Disc, Item, LastGuest, Phase, Rules, Shield, TileColour, View};

#[inline(always)]
pub(crate) fn encode(rules: &Rules, view: &View, features: &mut Features<'_>) {
    let players = rules.players();
    let place = |seat: Seat| view.viewer().place_of(seat, players);
    features.marks("seat", players, view.viewer().seat().map(Seat::index));
    features.marks("to_act", players, view.to_act().and_then(Actor::seat).map(place));
    features.marks("divider", players, view.divider().map(place));
    features.marks("guest", players, view.guest().map(place));
    features.marks(
        "round",
        rules.options().rounds.into(),
        usize::from(view.round()).checked_sub(1),
    );
    encode_phase(view.phase(), features);
    encode_holdings(rules, view, features);
    encode_auction(rules, view, features);

    features.number("will", share(view.will(), rules.options().will_power));
    let mut shields = features.block("shields", [Shield::COUNT]);
    for shield in Shield::ALL {
        shields.set([shield.index()], share(view.shields().count(shield), SHIELDS_OF_EACH_VALUE));
    }
    features.marks("picked", players, view.picked().iter().map(place));
    let mut picks = features.block("picks", [players, Disc::COUNT]);
    for seat in view.seats() {
        view.pick(seat).into_iter().for_each(|disc| picks.mark([place(seat), disc.index()]));
    }
    encode_mousehole(rules, view, features);
    if rules.options().last_guest == LastGuest::Rests {
        features.marks("resting", players, view.resting().map(place));
    }
}

#[inline(always)]
fn encode_phase(phase: Phase, features: &mut Features<'_>) {
    let (kind, left) = match phase {
        Phase::Stacking { .. } => (0, 0),
        Phase::Bidding(_) => (1, 0),
        Phase::Picking { .. } => (2, 0),
        Phase::Declaring { .. } => (3, 0),
        Phase::FlippingTiles { left, .. } => (4, left),
        Phase::PlacingPawns { left, .. } => (5, left),
        Phase::PlacingElephants { left, .. } => (6, left),
        Phase::Starting { .. } => (7, 0),
        Phase::Moving { .. } => (8, 0),
        Phase::LeavingOrStaying { .. } => (9, 0),
        Phase::FlippingShields { left, .. } => (10, left),
        Phase::ChoosingDivider
        | Phase::OutOfHoney { .. }
        | Phase::DrawingNectar { .. }
        | Phase::Rolling { .. } => (10, 0),
        Phase::Over => (11, 0),
    };
    features.marks("phase", 12, [kind]);
    features.number("left", share(left, Cell::COUNT as u8 / 2));
    let most = if let Phase::Declaring { most, .. } = phase { Some(most.into()) } else { None };
    features.marks("most_shields", usize::from(MOST_SHIELDS) + 1, most);
    let mut faces = features.block("dice", [2, Pips::COUNT]);
    if let Phase::Moving { dice, .. } = phase {
        faces.mark([0, dice.low().index()]);
        faces.mark([1, dice.high().index()]);
    }
}

#[inline(always)]
fn encode_holdings(rules: &Rules, view: &View, features: &mut Features<'_>) {
    let players = rules.players();
    let mut scores = features.block("scores", [players]);
    let mut cash = features.block("cash", [players]);
    let mut elephants = features.block("elephants", [players]);
    let mut nectar = features.block("nectar", [players, Colour::COUNT]);
    let mut items = features.block("items", [players, Item::COUNT]);
    let mut hands = features.block("hands", [players, Disc::COUNT]);
    for seat in view.seats() {
        let (row, owned) = (view.viewer().place_of(seat, players), view.holdings(seat));
        scores.set([row], squashed(view.score(seat).total()));
        cash.set([row], share(owned.cash, rules.most_cash()));
        elephants.set([row], share(owned.winnings.elephants, rules.elephants_in_the_box()));
        for colour in Colour::ALL {
            let count = owned.winnings.nectar.count(colour);
            nectar.set([row, colour.index()], share(count, rules.cubes_of_each_colour()));
        }
        items.members(row, owned.items);
        hands.members(row, owned.hand);
    }
}

#[inline(always)]
fn encode_auction(rules: &Rules, view: &View, features: &mut Features<'_>) {
    let players = rules.players();
    let place = |seat: Seat| view.viewer().place_of(seat, players);
    features.members("discard", view.discard());
    let mut stacks = features.block("stacks", [players, Disc::COUNT]);
    for (stack, discs) in view.stacks() {
        stacks.members(stack.index(), discs);
    }
    let (lot, auction) = match view.phase() {
        Phase::Stacking { disc, .. } => (Set::of(disc), None),
        Phase::Bidding(auction) => (view.stack(auction.stack), Some(auction)),
        _ => (Set::EMPTY, None),
    };
    let high = auction.and_then(|auction| auction.high);
    let [bidders, buyers] = auction.map_or([Set::EMPTY; 2], |sale| [sale.bidders, sale.buyers]);
    features.members("lot", lot);
    features.number("high_bid", share(high.map_or(0, |bid| bid.amount), rules.most_cash()));
    features.marks("high_bidder", players, high.map(|bid| place(bid.seat)));
    features.marks("bidders", players, bidders.iter().map(place));
    features.marks("buyers", players, buyers.iter().map(place));
}

#[inline(always)]
fn encode_mousehole(rules: &Rules, view: &View, features: &mut Features<'_>) {
    let (players, grid) = (rules.players(), view.grid());
    encode_cubes("bank", view.bank(), rules.cubes_of_each_colour(), features);
    encode_cubes("stash_nectar", view.stash().nectar, rules.cubes_of_each_colour(), features);
    features.number("stash_elephants", share(view.stash().elephants, rules.elephants_in_the_box()));
    features.number("stash_points", squashed(view.stash_points()));
    features.members("blue_cells", grid.tiles(TileColour::Blue));
    features.members("elephant_cells", grid.elephants());
    features.marks("guest_cell", Cell::COUNT, view.guest_cell().map(Cell::index));
    let mut cubes = features.block("cube_cells", [Colour::COUNT, Cell::COUNT]);
    for cell in grid.cubes() {
        grid.cube(cell).into_iter().for_each(|colour| cubes.mark([colour.index(), cell.index()]));
    }
    let mut pawns = features.block("pawn_cells", [players, Cell::COUNT]);
    for seat in view.seats() {
        pawns.members(view.viewer().place_of(seat, players), grid.pawns_of(seat));
    }
}

#[inline(always)]
fn encode_cubes(name: &'static str, cubes: Cubes, most: u8, features: &mut Features<'_>) {
    let mut block = features.block(name, [Colour::COUNT]);
    for colour in Colour::ALL {
        block.set([colour.index()], share(cubes.count(colour), most));
    }
}

#[inline(always)]
fn share<T: Into<f32>>(part: T, whole: T) -> f32 {
    part.into() / whole.into().max(1.0)
}

/// Options can make points as large as they like, so they have no whole to be a share of.
#[inline(always)]
fn squashed(points: i32) -> f32 {
    points as f32 / (points as f32 + 100.0)
}
