//! The input is a byte that picks a position, then a line: an action, or an answer to its prompt.

#![no_main]

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

use libfuzzer_sys::fuzz_target;
use piecepack_core::conformance::wander;
use piecepack_core::options::Settings;
use piecepack_core::{Actor, Game, Seed, notation};
use piecepack_fuzz::{assert_one_line, table};
use piecepack_table::Table;

type Sushi = choosy_sushi::Rules;
type Cupboard = under_the_cupboard::Rules;

/// A table at which a seat is to act.
struct Position {
    table: Box<dyn Table>,
    reset: Box<dyn Fn() -> Box<dyn Table>>,
    spell: fn(&str) -> Option<String>,
}

thread_local! {
    static POSITIONS: RefCell<Vec<Position>> = RefCell::new(
        [
            positions::<Sushi>(""),
            positions::<Sushi>("variant = 'hard'\nbelt = 'either'\nsplit_chains = true"),
            positions::<Cupboard>(""),
        ]
        .into_iter()
        .flatten()
        .collect(),
    );
}

fuzz_target!(|input: &[u8]| {
    let Some((&pick, line)) = input.split_first() else { return };
    let line = String::from_utf8_lossy(line);
    POSITIONS.with_borrow_mut(|positions| {
        let count = positions.len();
        answer(&mut positions[usize::from(pick) % count], &line);
    });
});

/// The first position of a random game to offer each mix of verbs.
fn positions<G: Game>(options: &str) -> Vec<Position> {
    let rules: G = options.parse::<Settings>().unwrap().build().unwrap();
    let (game, mut seen) = (wander(&rules, Seed::new(1), 1000), HashSet::new());
    let verbs = |state: &G::State| -> BTreeSet<String> {
        rules.legal(state).iter().map(|action| notation::verb(&action.to_string()).into()).collect()
    };
    game.replay()
        .enumerate()
        .filter(|(_, (before, step))| step.actor != Actor::Chance && seen.insert(verbs(before)))
        .map(|(steps, _)| {
            let mut record = game.clone();
            record.truncate(steps);
            let reset = Box::new(move || table(&record));
            Position { table: reset(), reset, spell: spell::<G> }
        })
        .collect()
}

/// The clean spelling of a line that is a whole action.
fn spell<G: Game>(line: &str) -> Option<String> {
    let action: G::Action = line.parse().inspect_err(assert_one_line).ok()?;
    let clean = action.to_string();
    let untidy = format!("\u{feff} {}\r", line.to_ascii_uppercase().replace(' ', "\t\u{a0}"));
    assert_eq!((clean.parse(), untidy.parse()), (Ok(action), Ok(action)));
    Some(clean)
}

fn answer(Position { table, reset, spell }: &mut Position, line: &str) {
    let seat = table.to_act().and_then(Actor::seat).unwrap();
    let (steps, legal, spelled) = (table.step(), table.legal(seat), spell(line));
    match table.play(seat, line) {
        Ok(()) => {
            let step = table.recorded().step_line(steps).unwrap();
            let played = step.strip_prefix(&format!("{seat} ")).unwrap();
            assert!(legal.iter().any(|action| action == played), "{played} is not legal");
            assert!(spelled.is_none_or(|action| action == played), "{played} was not meant");
            *table = reset();
        }
        Err(slip) => {
            assert_one_line(&slip);
            assert!(spelled.is_none_or(|action| !legal.contains(&action)), "refused: {slip}");
            assert_eq!(table.step(), steps);
        }
    }
}
