//! A fixed index for each action.

use piecepack_core::{Encoding, Features, Finite, Game, Side};

use crate::{Action, Phase, Place, Rules, Shift, Square, State, View};

const PLAIN: [Action; 9] = [
    Action::Move,
    Action::Monitor,
    Action::Run,
    Action::Deliver,
    Action::Stay,
    Action::Pick,
    Action::Skip,
    Action::Return(Side::Up),
    Action::Return(Side::Down),
];
const SHIFTS: [i8; 10] = [1, 2, 3, 4, 5, -1, -2, -3, -4, -5];

// Where each kind of action starts.
const WALK: usize = PLAIN.len();
const START: usize = WALK + SHIFTS.len();
const LOOK: usize = START + Square::COUNT;
const REPAIR: usize = LOOK + Square::COUNT;
const SLIDE: usize = REPAIR + Place::COUNT * Place::COUNT;
const ROLL: usize = SLIDE + Square::COUNT * SHIFTS.len();
const ORDER: usize = ROLL + 6;
const DISH: usize = ORDER + 24;
const END: usize = DISH + 24;

/// | from | actions |
/// | --- | --- |
/// | 0 | `move`, `monitor`, `run`, `deliver`, `stay`, `pick`, `skip`, `return up`, `return down` |
/// | 9 | `walk` by +1 to +5, then -1 to -5 |
/// | 19 | `start`, by square |
/// | 99 | `look`, by square |
/// | 179 | `repair`, at 20 × corner + tile |
/// | 579 | `slide`, at 10 × square + the place of its distance among the walks |
/// | 1379 | chance: `roll` by value, then 24 of `order` and 24 of `dish`, at 6 × suit + value |
impl Encoding for Rules {
    const VERSION: u32 = 1;
    const CHOICES: usize = ROLL;
    const OUTCOMES: usize = END - ROLL;

    #[inline(always)]
    fn action_index(action: Action) -> Option<usize> {
        let shift =
            |by: Shift| usize::from(by.distance()) - 1 + if by.get().is_negative() { 5 } else { 0 };
        Some(match action {
            Action::Walk(by) => WALK + shift(by),
            Action::Start(square) => START + square.index(),
            Action::Look(square) => LOOK + square.index(),
            Action::Repair(corner, tile) => REPAIR + Place::COUNT * corner.index() + tile.index(),
            Action::Slide(rear, by) => SLIDE + SHIFTS.len() * rear.index() + shift(by),
            Action::Roll(value) => ROLL + value.index(),
            Action::Order(tile) => ORDER + tile.index(),
            Action::Dish(coin) => DISH + coin.index(),
            _ => PLAIN.iter().position(|&plain| plain == action)?,
        })
    }

    #[inline]
    fn action_at(index: usize) -> Option<Action> {
        let square = |number: usize| Square(number as u8);
        Some(match index {
            0..WALK => PLAIN[index],
            WALK..START => Action::Walk(Shift(SHIFTS[index - WALK])),
            START..LOOK => Action::Start(square(index - START)),
            LOOK..REPAIR => Action::Look(square(index - LOOK)),
            REPAIR..SLIDE => {
                let pair = index - REPAIR;
                Action::Repair(
                    Place::from_index(pair / Place::COUNT)?,
                    Place::from_index(pair % Place::COUNT)?,
                )
            }
            SLIDE..ROLL => {
                let pair = index - SLIDE;
                Action::Slide(square(pair / SHIFTS.len()), Shift(SHIFTS[pair % SHIFTS.len()]))
            }
            ROLL..ORDER => Action::Roll(Finite::from_index(index - ROLL)?),
            ORDER..DISH => Action::Order(Finite::from_index(index - ORDER)?),
            _ => Action::Dish(Finite::from_index(index - DISH)?),
        })
    }

    #[inline(always)]
    fn encode(&self, view: &View, features: &mut Features<'_>) {
        crate::features::encode(self, view, features);
    }

    /// The repairs of one corner have neighbouring indices, so they are set at once.
    #[inline]
    fn mask(&self, state: &State, flags: &mut [bool]) {
        if state.board.phase != Phase::Turn || !self.fits(&state.board) {
            return self.actions(state, |action, _| Self::flag(action, flags));
        }
        let turns = self.turns(&state.board);
        let plain = turns.iter().take_while(|turn| !matches!(turn, Action::Repair(..)));
        if plain.map(|&turn| Self::flag(turn, flags)).count() < turns.len() {
            for corner in self.corners() {
                let repairs = &mut flags[REPAIR + Place::COUNT * corner.index()..][..Place::COUNT];
                repairs.fill(true);
                repairs[corner.index()] = false;
            }
        }
    }
}
