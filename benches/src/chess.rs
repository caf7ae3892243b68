//! The yardstick: uniform random playouts of chess, in the `cozy-chess` crate.

use std::hint::black_box;

use cozy_chess::Board;
use piecepack_core::Seed;

use crate::Workload;

const PLIES: usize = 20_000;
const LONGEST_GAME: usize = 200;

/// Lists the moves, picks one with our own generator, and plays it unchecked.
pub fn playouts() -> Workload {
    let start = Board::default();
    let (mut board, mut played) = (start.clone(), 0);
    let (mut moves, mut stream) = (Vec::with_capacity(256), Seed::new(1).dice());
    Workload::new("chess", PLIES, move || {
        let mut left = PLIES;
        while left > 0 {
            moves.clear();
            if played < LONGEST_GAME {
                board.generate_moves(|of_piece| {
                    of_piece.into_iter().for_each(|one| moves.push(one));
                    false
                });
            }
            if moves.is_empty() {
                black_box(board.hash());
                (board, played) = (start.clone(), 0);
                continue;
            }
            board.play_unchecked(moves[stream.below(moves.len() as u32) as usize]);
            played += 1;
            left -= 1;
        }
    })
}
