//! Property tests of mousehole movement: the Guest's moves, against a walk of one tile at a time.

use piecepack_core::strategy::assert_games;
use piecepack_core::{Game, Pips, Set, TwoDice, Viewer};
use proptest::prelude::*;
use under_the_cupboard::{Action, Cell, Grid, Phase};

use crate::script::games;

fn walk(grid: &Grid, from: Cell, dice: [u8; 2]) -> Set<Cell> {
    if dice == [6, 6] {
        return Cell::ALL.into_iter().filter(|&cell| cell != from).collect();
    }
    let mut landings = Set::EMPTY;
    for die in dice {
        for (right, down) in [(1, 0), (5, 0), (0, 1), (0, 5)] {
            let mut at = from;
            for _ in 0..die {
                at = Cell::new((at.column() + right) % 6, (at.row() + down) % 6).unwrap();
            }
            if grid.tile(at) != grid.tile(from) && grid.cube(at).is_some() {
                landings.insert(at);
            }
        }
    }
    landings
}

#[test]
fn mousehole_movement_and_its_risks_equal_those_of_a_slow_walk_with_wrapping() {
    assert_games(games(1500), 96, |record| {
        for state in record.positions() {
            let view = record.rules().view(&state, Viewer::Table);
            let Some(from) = view.guest_cell() else {
                prop_assert!(view.reachable(TwoDice::ALL[20]).is_empty());
                continue;
            };
            let mut stuck = 0;
            for (one, other) in
                Pips::ALL.into_iter().flat_map(|one| Pips::ALL.map(|other| (one, other)))
            {
                let walked = walk(view.grid(), from, [one.number(), other.number()]);
                prop_assert_eq!(view.reachable(TwoDice::new(one, other)), walked);
                stuck += u32::from(walked.is_empty());
            }
            prop_assert_eq!(view.grid().risk(from), stuck);
        }
        Ok(())
    });
}

#[test]
fn mousehole_movement_alternates_colours_except_on_a_double_6() {
    assert_games(games(1500), 128, |record| {
        for (state, step) in record.replay() {
            let view = record.rules().view(&state, Viewer::Table);
            if let (Phase::Moving { guest, dice }, Action::Go(to)) = (view.phase(), step.action) {
                let alternates = view.grid().tile(to) != view.grid().tile(guest.place);
                prop_assert!(alternates || dice == TwoDice::new(Pips::Six, Pips::Six));
            }
        }
        Ok(())
    });
}

#[test]
fn a_single_6_never_moves() {
    assert!(Cell::ALL.iter().all(|cell| cell.away(Pips::Six).is_empty()));
}
