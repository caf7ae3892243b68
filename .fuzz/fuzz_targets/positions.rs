//! The input is a byte that picks a game and its options, and then a `[position]` table.

#![no_main]

use libfuzzer_sys::fuzz_target;
use piecepack_core::{Game, Record, Seed, Viewer};
use piecepack_fuzz::{assert_draws, assert_one_line, assert_survives_saving, table};

const SUSHI: [&str; 4] = ["players = 2", "players = 4", "variant = 'easy'", "variant = 'hard'"];
const CUPBOARD: [&str; 4] = ["players = 2", "players = 3", "players = 5", "will_power = 1"];

/// Every game of Under the Cupboard ends within this many steps, or all but never fails to.
const STEPS: usize = 5000;

fuzz_target!(|input: &[u8]| {
    let Some((&kind, Ok(position))) =
        input.split_first().map(|(kind, rest)| (kind, str::from_utf8(rest)))
    else {
        return;
    };
    let options = usize::from(kind % 4);
    if kind % 8 < 4 {
        check::<choosy_sushi::Rules>(&format!("turn_limit = 100\n{}", SUSHI[options]), position);
    } else {
        check::<under_the_cupboard::Rules>(CUPBOARD[options], position);
    }
});

fn check<G: Game>(options: &str, position: &str) {
    let header = format!("format = 2\ngame = '{}'\n[rules]\n{options}", G::NAME);
    let record: Record<G> = match format!("{header}\n[position]\n{position}\n---\n").parse() {
        Ok(record) => record,
        Err(error) => return assert_one_line(&error),
    };
    assert_survives_saving(&record);
    assert_draws(&*table(&record));
    let (rules, mut state) = (record.rules(), *record.state());
    for viewer in rules.seats().iter().map(Viewer::Seat).chain([Viewer::Table]) {
        let seen = record.position(viewer).expect("a view's position is valid");
        assert_eq!(rules.view(seen.state(), viewer), rules.view(&state, viewer));
    }
    let mut stream = Seed::new(position.len() as u64).dice();
    for step in 0..STEPS {
        let Some(action) = stream.pick_kind_first(&rules.legal(&state)) else { break };
        rules.play(&mut state, action).expect("a listed action is legal");
        if step % 64 == 0 {
            Record::from_state(rules.clone(), state).expect("play leads to valid positions");
        }
    }
    assert!(rules.outcome(&state).is_some(), "the game does not end");
}
