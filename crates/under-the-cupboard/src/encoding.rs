//! Fixed indices for actions.

use piecepack_core::{Encoding, Features, Finite, Game, Seat, TwoDice};

use crate::limits::{MOST_CASH, MOST_SHIELDS};
use crate::{Action, Cell, Colour, Disc, Phase, Rules, Shield, Stack, State, View};

// The first index of each kind of action.
const PASS: usize = Disc::COUNT * Stack::COUNT;
const HONEY: usize = PASS + 1;
const SHIELDS: usize = HONEY + Disc::COUNT;
const FLIP: usize = SHIELDS + MOST_SHIELDS as usize + 1;
const PAWN: usize = FLIP + Cell::COUNT;
const ELEPHANT: usize = PAWN + Cell::COUNT;
const START: usize = ELEPHANT + Cell::COUNT;
const GO: usize = START + Cell::COUNT;
const LEAVE: usize = GO + Cell::COUNT;
const STAY: usize = LEAVE + 1;
const BID: usize = STAY + 1;
const DIVIDER: usize = BID + MOST_CASH as usize + 1;
const SHIELD: usize = DIVIDER + Colour::COUNT;
const NECTAR: usize = SHIELD + Shield::COUNT;
const ROLL: usize = NECTAR + Colour::COUNT;
const END: usize = ROLL + TwoDice::ALL.len();

/// | from | actions |
/// | --- | --- |
/// | 0 | `stack 1 1`, `stack 1 2` … `stack 16 5` |
/// | 80 | `pass` |
/// | 81 | `honey 1` … `honey 16` |
/// | 97 | `shields 0` … `shields 4` |
/// | 102, 138, 174, 210, 246 | `flip`, `pawn`, `elephant`, `start` and `go`, each `a1`, `b1` … `f6` |
/// | 282 | `leave`, `stay` |
/// | 284 | `bid 0` … `bid 500`: last, so that a game with less cash can cut the list short |
/// | 785, 790, 793, 798 | chance: `divider`, `shield`, `nectar` and `roll` |
impl Encoding for Rules {
    const VERSION: u32 = 1;
    const CHOICES: usize = DIVIDER;
    const OUTCOMES: usize = END - DIVIDER;

    #[inline(always)]
    fn action_index(action: Action) -> Option<usize> {
        Some(match action {
            Action::Stack(disc, stack) => disc.index() * Stack::COUNT + stack.index(),
            Action::Pass => PASS,
            Action::Honey(disc) => HONEY + disc.index(),
            Action::Shields(count @ ..=MOST_SHIELDS) => SHIELDS + usize::from(count),
            Action::Flip(cell) => FLIP + cell.index(),
            Action::Pawn(cell) => PAWN + cell.index(),
            Action::Elephant(cell) => ELEPHANT + cell.index(),
            Action::Start(cell) => START + cell.index(),
            Action::Go(cell) => GO + cell.index(),
            Action::Leave => LEAVE,
            Action::Stay => STAY,
            Action::Bid(amount @ ..=MOST_CASH) => BID + usize::from(amount),
            Action::Divider(seat) => DIVIDER + Colour::of(seat)?.index(),
            Action::Shield(shield) => SHIELD + shield.index(),
            Action::Nectar(colour) => NECTAR + colour.index(),
            Action::Roll(dice) => ROLL + TwoDice::ALL.binary_search(&dice).ok()?,
            Action::Shields(_) | Action::Bid(_) => return None,
        })
    }

    #[inline]
    fn action_at(index: usize) -> Option<Action> {
        Some(match index {
            0..PASS => {
                Action::Stack(Disc::ALL[index / Stack::COUNT], Stack::ALL[index % Stack::COUNT])
            }
            PASS => Action::Pass,
            HONEY..SHIELDS => Action::Honey(Disc::ALL[index - HONEY]),
            SHIELDS..FLIP => Action::Shields((index - SHIELDS) as u8),
            FLIP..PAWN => Action::Flip(Cell::ALL[index - FLIP]),
            PAWN..ELEPHANT => Action::Pawn(Cell::ALL[index - PAWN]),
            ELEPHANT..START => Action::Elephant(Cell::ALL[index - ELEPHANT]),
            START..GO => Action::Start(Cell::ALL[index - START]),
            GO..LEAVE => Action::Go(Cell::ALL[index - GO]),
            LEAVE => Action::Leave,
            STAY => Action::Stay,
            BID..DIVIDER => Action::Bid((index - BID) as u16),
            DIVIDER..SHIELD => Action::Divider(Seat::ALL[index - DIVIDER]),
            SHIELD..NECTAR => Action::Shield(Shield::ALL[index - SHIELD]),
            NECTAR..ROLL => Action::Nectar(Colour::ALL[index - NECTAR]),
            ROLL..END => Action::Roll(TwoDice::ALL[index - ROLL]),
            END.. => return None,
        })
    }

    #[inline(always)]
    fn encode(&self, view: &View, features: &mut Features<'_>) {
        crate::features::encode(self, view, features);
    }

    /// Bids have neighbouring indices, so they are set at once.
    #[inline]
    fn mask(&self, state: &State, flags: &mut [bool]) {
        let Phase::Bidding(auction) = state.board.phase else {
            return self.actions(
                state,
                #[inline(always)]
                |action, _| Self::flag(action, flags),
            );
        };
        let bids = state.board.bids(&auction);
        flags[PASS] = true;
        flags[BID..][bids.start.min(bids.end).into()..bids.end.into()].fill(true);
    }
}
