//! Listing the legal actions, and drawing one of them without listing.

use piecepack_core::{Die, Finite, Game, Set, Side, Sink, Value};

use crate::board::Board;
use crate::{Action, Belt, Chain, Direction, Dish, Phase, Place, Rules, Shift, Square, State};

const PICK_UP: [Action; 2] = [Action::Pick, Action::Skip];
const RETURNS: [Action; 2] = [Action::Return(Side::Up), Action::Return(Side::Down)];

/// The walks from -5 to +5 and five fillers, so that the 11 from any start can be copied at once.
static WALKS: [Action; 16] = walks(-5, 1);
/// The pushes of 0 to 5 squares, forward and then backward.
static PUSHES: [[Action; 6]; 2] = [walks(0, 1), walks(0, -1)];

const fn walks<const N: usize>(first: i8, step: i8) -> [Action; N] {
    let (mut walks, mut index) = ([Action::Stay; N], 0);
    while index < N {
        if let Some(by) = Shift::new(first + step * index as i8) {
            walks[index] = Action::Walk(by);
        }
        index += 1;
    }
    walks
}

impl Rules {
    #[inline(always)]
    pub(crate) fn each_action(&self, state: &State, sink: &mut impl Sink<Action>) {
        if !self.fits(&state.board) {
            return;
        }
        match state.board.phase {
            Phase::Order { drawn } => sink.all(state.undrawn(drawn).iter().map(Action::Order)),
            Phase::Deal { .. } => sink.all(state.undealt().iter().map(Action::Dish)),
            Phase::RollOff { .. } | Phase::Roll { .. } => sink.run(&Value::FACES.map(Action::Roll)),
            _ => self.each_choice(&state.board, sink),
        }
    }

    /// A seat's choices, which depend on no secret.
    #[inline(always)]
    pub(crate) fn each_choice(&self, board: &Board, sink: &mut impl Sink<Action>) {
        match board.phase {
            Phase::Start => sink.run(&self.starts),
            Phase::Turn => sink.run(self.turns(board)),
            Phase::Walk { most } | Phase::Carry { most } => {
                if let Some(walks) = WALKS[5 - most.index()..].first_chunk::<11>() {
                    sink.first(walks, 2 * most.index() + 1);
                }
            }
            Phase::Push { most, direction } => {
                sink.first(&PUSHES[usize::from(direction == Direction::Backward)], most.index() + 1)
            }
            Phase::Look { looked, .. } => {
                let (looks, count) = looks(&board.belt, looked);
                sink.first(&looks, count);
            }
            Phase::Slide { most } => {
                sink.run(&[Action::Stay]);
                self.each_slide(&board.belt, most, |chain, far| {
                    let slide = |distance| {
                        Action::Slide(chain.rear, Shift::towards(chain.direction, distance))
                    };
                    sink.first(&[slide(1), slide(2), slide(3), slide(4), slide(5)], far.into());
                });
            }
            Phase::PickUp => sink.run(&PICK_UP),
            Phase::Return => sink.run(&RETURNS),
            Phase::Order { .. }
            | Phase::Deal { .. }
            | Phase::RollOff { .. }
            | Phase::Roll { .. }
            | Phase::Over { .. } => {}
        }
    }

    /// Like [`Game::draw`], but at the start of a turn it first draws the kind of turn, with
    /// repairs as one kind. Uniform play is nearly all repairs, so this makes the better rollout.
    #[inline(always)]
    pub fn draw_kind_first(
        &self,
        state: &State,
        mut below: impl FnMut(u32) -> u32,
    ) -> Option<Action> {
        if state.board.phase != Phase::Turn || !self.fits(&state.board) {
            return self.draw_action(state, below);
        }
        let turns = self.turns(&state.board);
        let plain = turns.iter().take_while(|turn| !matches!(turn, Action::Repair(..))).count();
        let repairs = turns.len() - plain;
        let kind = below((plain + repairs.min(1)) as u32) as usize;
        let repair = below(repairs.max(1) as u32) as usize;
        turns.get(if kind == plain { kind + repair } else { kind }).copied()
    }

    #[inline(always)]
    pub(crate) fn turns(&self, board: &Board) -> &[Action] {
        let menu = usize::from(board.belt.has_chain()) + 2 * usize::from(board.tray_is_full());
        if board.repaired.is_empty() {
            &self.turns[menu]
        } else {
            self.turns_without_repeats(board, menu)
        }
    }

    #[cold]
    fn turns_without_repeats(&self, board: &Board, menu: usize) -> &[Action] {
        if board.repaired.contains(board.seat) { PLAIN_TURNS[menu] } else { &self.turns[menu] }
    }

    /// The commonest phases come first and alone, so that they compile to a few plain branches,
    /// which lead straight to the same phase in `State::apply`.
    #[inline(always)]
    pub(crate) fn draw_action(
        &self,
        state: &State,
        below: impl FnOnce(u32) -> u32,
    ) -> Option<Action> {
        let board = &state.board;
        if !self.fits(board) {
            return None;
        }
        match board.phase {
            Phase::Turn => one_of(self.turns(board), below),
            Phase::Roll { .. } => Value::roll(below).map(Action::Roll),
            Phase::Push { most, direction } => {
                // The number drawn is the distance, so the pushes need no list.
                let far = below(u32::from(most.number()) + 1);
                let push = if far == 0 {
                    Action::Stay
                } else {
                    Action::Walk(Shift::towards(direction, far as u8))
                };
                (far <= most.number().into()).then_some(push)
            }
            _ => self.draw_rarer_action(state, below),
        }
    }

    #[inline(never)]
    fn draw_rarer_action(&self, state: &State, below: impl FnOnce(u32) -> u32) -> Option<Action> {
        let belt = &state.board.belt;
        match state.board.phase {
            Phase::Order { drawn } => state.undrawn(drawn).draw(below).map(Action::Order),
            Phase::Deal { .. } => state.undealt().draw(below).map(Action::Dish),
            Phase::Start => one_of(&self.starts, below),
            Phase::RollOff { .. } => Value::roll(below).map(Action::Roll),
            Phase::Walk { most } | Phase::Carry { most } => {
                one_of(&WALKS[5 - most.index()..=5 + most.index()], below)
            }
            Phase::Look { looked, .. } => {
                let (looks, count) = looks(belt, looked);
                one_of(&looks[..count], below)
            }
            Phase::Slide { most } => self.draw_slide(belt, most, below),
            Phase::PickUp => one_of(&PICK_UP, below),
            Phase::Return => one_of(&RETURNS, below),
            Phase::Turn | Phase::Roll { .. } | Phase::Push { .. } | Phase::Over { .. } => None,
        }
    }

    fn draw_slide(
        &self,
        belt: &Belt,
        most: Value,
        below: impl FnOnce(u32) -> u32,
    ) -> Option<Action> {
        // Each chain, with the position of its first slide. `stay` is position 0.
        let mut chains = [(Square(0), Direction::Forward, 0); 2 * Dish::COUNT];
        let (mut count, mut total) = (0, 1);
        self.each_slide(belt, most, |chain, far| {
            chains[count] = (chain.rear, chain.direction, total);
            count += 1;
            total += far;
        });
        let position =
            u8::try_from(below(total.into())).ok().filter(|&position| position < total)?;
        let begun = chains[..count].iter().filter(|&&(.., start)| start <= position).count();
        Some(match begun.checked_sub(1).map(|last| chains[last]) {
            Some((rear, direction, start)) => {
                Action::Slide(rear, Shift::towards(direction, position - start + 1))
            }
            None => Action::Stay,
        })
    }

    /// Calls `each` with every chain that may be named, and how far it may slide on this roll.
    #[inline(always)]
    fn each_slide(&self, belt: &Belt, most: Value, mut each: impl FnMut(Chain, u8)) {
        for &direction in self.options().belt.directions() {
            for chain in belt.chains(direction, self.options().split_chains) {
                each(chain, chain.room.min(most.number()));
            }
        }
    }
}

/// The choices at the start of a turn, repairs aside: with neither a chain nor a full tray, with a
/// chain, with a full tray, and with both.
const PLAIN_TURNS: [&[Action]; 4] = {
    use Action::{Deliver, Monitor, Move, Run};
    [
        &[Move, Monitor],
        &[Move, Monitor, Run],
        &[Move, Monitor, Deliver],
        &[Move, Monitor, Run, Deliver],
    ]
};

/// Each of [`PLAIN_TURNS`], followed by every repair.
pub(crate) fn turn_menus(corners: Set<Place>) -> [Vec<Action>; 4] {
    let repairs_of = |corner| {
        (Set::all() - Set::of(corner)).iter().map(move |tile| Action::Repair(corner, tile))
    };
    PLAIN_TURNS
        .map(|plain| plain.iter().copied().chain(corners.iter().flat_map(repairs_of)).collect())
}

/// A look at each dish not yet looked at, and how many those are.
#[inline]
fn looks(belt: &Belt, looked: Set<Dish>) -> ([Action; Dish::COUNT], usize) {
    let (mut looks, mut count) = ([Action::Stay; Dish::COUNT], 0);
    for (square, dish) in belt.dishes() {
        looks[count] = Action::Look(square);
        count += usize::from(!looked.contains(dish));
    }
    (looks, count)
}

#[inline(always)]
fn one_of(actions: &[Action], below: impl FnOnce(u32) -> u32) -> Option<Action> {
    actions.get(below(actions.len() as u32) as usize).copied()
}
