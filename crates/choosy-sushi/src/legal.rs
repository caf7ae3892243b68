//! Listing the legal actions, and drawing one of them without listing.

use piecepack_core::{Die, Game, Set, Side, Value};

use crate::table::Table;
use crate::{Action, Belt, Chain, Dish, Phase, Rules, Shift, Square, State};

const PICK_UP: [Action; 2] = [Action::Pick, Action::Skip];
const RETURNS: [Action; 2] = [Action::Return(Side::Up), Action::Return(Side::Down)];

impl Rules {
    #[inline]
    pub(crate) fn each_action(&self, state: &State, each: impl FnMut(Action)) {
        if !self.fits(&state.table) {
            return;
        }
        match state.table.phase {
            Phase::Order { drawn } => state.undrawn(drawn).iter().map(Action::Order).for_each(each),
            Phase::Deal { .. } => state.undealt().iter().map(Action::Dish).for_each(each),
            Phase::RollOff { .. } | Phase::Roll { .. } => {
                Value::FACES.map(Action::Roll).into_iter().for_each(each)
            }
            _ => self.each_choice(&state.table, each),
        }
    }

    /// A seat's choices, which depend on no secret.
    #[inline]
    pub(crate) fn each_choice(&self, table: &Table, mut each: impl FnMut(Action)) {
        match table.phase {
            Phase::Start => self.starts.iter().copied().for_each(each),
            Phase::Turn => {
                plain_turns(table).iter().for_each(|&action| each(action));
                self.repairs.iter().copied().for_each(each);
            }
            Phase::Walk { most } | Phase::Carry { most } => {
                let most = most.number() as i8;
                (-most..=most).map(Action::walk_by).for_each(each);
            }
            Phase::Push { most, direction } => {
                (0..=most.number() as i8)
                    .map(|far| Action::walk_by(far * direction.sign()))
                    .for_each(each);
            }
            Phase::Look { looked, .. } => {
                unseen(&table.belt, looked).map(Action::Look).for_each(each)
            }
            Phase::Slide { most } => {
                each(Action::Stay);
                for (chain, far) in self.slides(&table.belt, most) {
                    (1..=far).for_each(|distance| each(slide(chain, distance)));
                }
            }
            Phase::PickUp => PICK_UP.into_iter().for_each(each),
            Phase::Return => RETURNS.into_iter().for_each(each),
            Phase::Order { .. }
            | Phase::Deal { .. }
            | Phase::RollOff { .. }
            | Phase::Roll { .. }
            | Phase::Over { .. } => {}
        }
    }

    #[inline]
    pub(crate) fn draw_action(
        &self,
        state: &State,
        below: impl FnOnce(u32) -> u32,
    ) -> Option<Action> {
        let table = &state.table;
        if !self.fits(table) {
            return None;
        }
        match table.phase {
            Phase::Order { drawn } => state.undrawn(drawn).draw(below).map(Action::Order),
            Phase::Deal { .. } => state.undealt().draw(below).map(Action::Dish),
            Phase::RollOff { .. } | Phase::Roll { .. } => Value::roll(below).map(Action::Roll),
            Phase::Start => one_of(&self.starts, below),
            Phase::Turn => {
                let plain = plain_turns(table);
                let position = below((plain.len() + self.repairs.len()) as u32) as usize;
                plain.get(position).or_else(|| self.repairs.get(position - plain.len())).copied()
            }
            Phase::Walk { most } | Phase::Carry { most } => {
                let most = most.number();
                Some(Action::walk_by(up_to(2 * most, below)? - most as i8))
            }
            Phase::Push { most, direction } => {
                Some(Action::walk_by(up_to(most.number(), below)? * direction.sign()))
            }
            Phase::Look { looked, .. } => {
                let count = table.belt.occupied().count_ones() - looked.len() as u32;
                unseen(&table.belt, looked).nth(below(count) as usize).map(Action::Look)
            }
            Phase::Slide { most } => self.draw_slide(&table.belt, most, below),
            Phase::PickUp => one_of(&PICK_UP, below),
            Phase::Return => one_of(&RETURNS, below),
            Phase::Over { .. } => None,
        }
    }

    fn draw_slide(
        &self,
        belt: &Belt,
        most: Value,
        below: impl FnOnce(u32) -> u32,
    ) -> Option<Action> {
        let count: u32 = self.slides(belt, most).map(|(_, far)| u32::from(far)).sum();
        let Some(mut position) = below(1 + count).checked_sub(1) else { return Some(Action::Stay) };
        for (chain, far) in self.slides(belt, most) {
            match position.checked_sub(far.into()) {
                Some(rest) => position = rest,
                None => return Some(slide(chain, position as u8 + 1)),
            }
        }
        None
    }

    /// Each chain that may be named, and how far it may slide on this roll.
    #[inline]
    fn slides(&self, belt: &Belt, most: Value) -> impl Iterator<Item = (Chain, u8)> {
        let (directions, split) = (self.options().belt.directions(), self.options().split_chains);
        let chains = directions.iter().flat_map(move |&direction| belt.chains(direction, split));
        chains.map(move |chain| (chain, chain.room.min(most.number())))
    }
}

/// The kinds of turn on offer, repairs aside.
#[inline]
fn plain_turns(table: &Table) -> &'static [Action] {
    use Action::{Deliver, Monitor, Move, Run};
    match (table.belt.has_chain(), table.tray_is_full()) {
        (false, false) => &[Move, Monitor],
        (true, false) => &[Move, Monitor, Run],
        (false, true) => &[Move, Monitor, Deliver],
        (true, true) => &[Move, Monitor, Run, Deliver],
    }
}

#[inline]
fn unseen(belt: &Belt, looked: Set<Dish>) -> impl Iterator<Item = Square> {
    belt.dishes().filter(move |&(_, dish)| !looked.contains(dish)).map(|(square, _)| square)
}

#[inline]
fn slide(chain: Chain, distance: u8) -> Action {
    Action::Slide(chain.rear, Shift::towards(chain.direction, distance))
}

#[inline]
fn one_of(actions: &[Action], below: impl FnOnce(u32) -> u32) -> Option<Action> {
    actions.get(below(actions.len() as u32) as usize).copied()
}

/// A number from 0 to `most`.
#[inline]
fn up_to(most: u8, below: impl FnOnce(u32) -> u32) -> Option<i8> {
    let number = below(u32::from(most) + 1);
    (number <= most.into()).then_some(number as i8)
}
