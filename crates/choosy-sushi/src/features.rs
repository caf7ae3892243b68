//! A view as an observation array. The project's `docs/encoding.md` explains each part.

use piecepack_core::{Coin, Features, Finite, Game, Seat, Set, Side, Suit, Value};

use crate::{Dish, Phase, Purpose, Rules, View};

#[inline(always)]
pub(crate) fn encode(rules: &Rules, view: &View, features: &mut Features<'_>) {
    let (players, own) = (rules.players(), view.viewer().seat());
    let place = |seat: Seat| view.viewer().place_of(seat, players);
    features.marks("seat", players, own.map(Seat::index));
    features.marks("turn", players, [place(view.seat())]);
    features.number("turns", view.turns() as f32 / rules.options().turn_limit as f32);
    encode_phase(view.phase(), features);

    let mut order = features.block("order", [Suit::COUNT, Value::COUNT]);
    for coin in own.and_then(|seat| view.order(seat)).unwrap_or_default() {
        order.mark([coin.suit().index(), coin.value().index()]);
    }
    let mut trays = features.block("trays", [players, Suit::COUNT, Value::COUNT]);
    for seat in view.seats() {
        for coin in view.tray(seat) {
            trays.mark([place(seat), coin.suit().index(), coin.value().index()]);
        }
    }
    encode_belt(rules, view, features);
    if !rules.options().repeat_repair {
        features.marks("repaired", players, view.repaired().iter().map(place));
    }
}

#[inline(always)]
fn encode_phase(phase: Phase, features: &mut Features<'_>) {
    let (kind, amount) = match phase {
        Phase::Turn => (0, None),
        Phase::Walk { most } => (1, Some(most.index())),
        Phase::Look { left, .. } => (2, Some(left.into())),
        Phase::Slide { most } => (3, Some(most.index())),
        Phase::Push { most, .. } => (4, Some(most.index())),
        Phase::PickUp => (5, None),
        Phase::Carry { most } => (6, Some(most.index())),
        Phase::Return => (7, None),
        Phase::Start => (8, None),
        Phase::Order { .. } | Phase::Deal { .. } | Phase::RollOff { .. } => (9, None),
        Phase::Roll { .. } => (10, None),
        Phase::Over { .. } => (11, None),
    };
    let direction = match phase {
        Phase::Push { direction, .. } | Phase::Roll { purpose: Purpose::Repair(direction) } => {
            Some(direction)
        }
        _ => None,
    };
    features.marks("phase", 12, [kind]);
    features.marks("amount", Value::COUNT, amount);
    features.marks("direction", 2, direction.map(|way| usize::from(way.sign() < 0)));
}

#[inline(always)]
fn encode_belt(rules: &Rules, view: &View, features: &mut Features<'_>) {
    let (players, squares) = (rules.players(), usize::from(view.belt().square_count()));
    let place = |seat: Seat| view.viewer().place_of(seat, players);
    let needs = view.viewer().seat().and_then(|seat| view.needs(seat)).unwrap_or_default();
    let this_turn = if let Phase::Look { looked, .. } = view.phase() { looked } else { Set::EMPTY };

    let mut suits = features.block("suits", [squares, Suit::COUNT]);
    let mut values = features.block("values", [squares, Value::COUNT]);
    let mut needed = features.block("needed", [squares]);
    let mut face_up = features.block("face_up", [squares]);
    let mut shown = features.block("shown", [squares]);
    let mut just_seen = features.block("just_seen", [squares]);
    let mut waiters = features.block("waiters", [players, squares]);
    let mut looked = features.block("looked", [players, squares]);
    let mut refused = features.block("refused", [players, squares]);

    let (mut square_of, mut suit_of) = ([u8::MAX; Dish::COUNT], [Suit::ALL[0]; Dish::COUNT]);
    view.belt().dishes().for_each(|(square, dish)| square_of[dish.index()] = square.number());
    // A dish on a tray is outside every block.
    let at = |dish: Dish| usize::from(square_of[dish.index()]);
    for suit in Suit::ALL {
        for dish in view.dishes_of(suit) {
            suit_of[dish.index()] = suit;
            suits.mark([at(dish), suit.index()]);
        }
    }
    for dish in view.known() {
        let coin = Coin::new(suit_of[dish.index()], view.values[dish.index()]);
        values.mark([at(dish), coin.value().index()]);
        needed.set([at(dish)], needs.contains(coin).into());
    }
    for dish in view.shown() {
        shown.mark([at(dish)]);
        face_up.set([at(dish)], (view.side(dish) == Side::Up).into());
    }
    this_turn.iter().for_each(|dish| just_seen.mark([at(dish)]));
    for seat in view.seats() {
        let row = place(seat);
        view.belt().waiter(seat).into_iter().for_each(|square| waiters.mark([row, square.index()]));
        view.looked_at(seat).iter().for_each(|dish| looked.mark([row, at(dish)]));
        view.refused(seat).iter().for_each(|dish| refused.mark([row, at(dish)]));
    }
}
