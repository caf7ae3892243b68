//! The whole truth about a position, and the one path by which it changes.

use piecepack_core::Set;

use crate::board::Board;
use crate::event::Report;
use crate::{Action, Disc, Phase, Rules};

/// A position, secrets included. Read it through a [`View`](crate::View).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) board: Board,
    /// The face-down picks. Each is still in its owner's hand, which says whose it is.
    pub(crate) picks: Set<Disc>,
}

const _: () = assert!(size_of::<State>() <= 256);

impl State {
    /// Plays a legal action, and reports all that happens in order.
    #[inline(always)]
    pub(crate) fn play(&mut self, rules: &Rules, action: Action, report: &mut impl Report) {
        let (board, options) = (&mut self.board, &rules.options);
        match (&board.phase, action) {
            (Phase::ChoosingDivider, Action::Divider(seat)) => board.choose_divider(seat, report),
            (Phase::Stacking { .. }, Action::Stack(disc, stack)) => {
                board.stack(disc, stack, report)
            }
            (&Phase::Bidding(auction), Action::Bid(amount)) => board.bid(auction, amount, report),
            (&Phase::Bidding(auction), Action::Pass) => board.pass(auction, report),
            (&Phase::Picking { seat }, Action::Honey(disc)) => {
                self.pick(options, seat, disc, report)
            }
            (&Phase::Declaring { seat, unspent, .. }, Action::Shields(count)) => {
                board.declare(options, seat, count, unspent, report);
            }
            (
                &(Phase::FlippingShields { seat, .. } | Phase::OutOfHoney { seat }),
                Action::Shield(shield),
            ) => board.flip_shield(options, seat, shield, report),
            (&Phase::FlippingTiles { seat, left }, Action::Flip(cell)) => {
                board.flip_tile(seat, left, cell, report);
            }
            (&Phase::DrawingNectar { cell }, Action::Nectar(colour)) => {
                board.draw_nectar(cell, colour, report);
            }
            (&Phase::PlacingPawns { seat, left }, Action::Pawn(cell)) => {
                board.place_pawn(seat, left, cell, report);
            }
            (&Phase::PlacingElephants { seat, left }, Action::Elephant(cell)) => {
                board.place_elephant(seat, left, cell, report);
            }
            (&Phase::Starting { seat }, Action::Start(cell)) => {
                board.start_visit(seat, cell, report)
            }
            (&Phase::Rolling { guest }, Action::Roll(dice)) => {
                board.roll(rules, guest, dice, report)
            }
            (&Phase::Moving { guest, .. }, Action::Go(cell)) => board.go(guest, cell, report),
            (&Phase::LeavingOrStaying { guest }, Action::Stay) => board.stay(guest, report),
            (&Phase::LeavingOrStaying { guest }, Action::Leave) => {
                board.leave(rules, guest.seat, report);
            }
            _ => debug_assert!(false, "`{action}` is out of its phase"),
        }
    }
}
