//! A bot for Choosy Sushi as a program of its own, which reads each line into the game's own types.
//!
//! ```sh
//! cargo build --example cmd-bot
//! piecepack play choosy-sushi --seats human,cmd:target/debug/examples/cmd-bot
//! ```

use std::error::Error;
use std::io;

use choosy_sushi::{Action, Direction, Rules, Square};
use piecepack_core::{Game, Seed, Snapshot};

/// Heads for the dish that is likeliest to be in its order for the walk that it takes.
fn choose(seen: &Snapshot<Rules>) -> Option<Action> {
    let (view, seat) = (&seen.view, seen.view.viewer().seat()?);
    let (belt, odds) = (view.belt(), view.odds());
    let promise = |from: Square| {
        let worth = |(to, dish)| {
            let [ahead, behind] = Direction::ALL.map(|way| belt.distance(from, to, way));
            odds.wanted(seat, dish) / f64::from(1 + ahead.min(behind))
        };
        belt.dishes().map(worth).fold(0.0, f64::max)
    };
    let worth = |action: Action| match (action, belt.waiter(seat)) {
        (Action::Deliver, _) => 2.0,
        (Action::Move, _) => 1.0,
        (Action::Pick, _) => chance_to_keep(seen),
        (Action::Walk(by), Some(here)) => promise(belt.step(here, by.get())),
        (Action::Stay, Some(here)) => promise(here),
        (Action::Start(square), _) => promise(square),
        _ => 0.0,
    };
    seen.legal.iter().copied().max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
}

/// Tries picking up in states that fit the view. `odds` would do here too, but this works for any
/// question that the rules can answer.
fn chance_to_keep(seen: &Snapshot<Rules>) -> f64 {
    const SAMPLES: u32 = 100;
    let (Snapshot { rules, view, .. }, mut stream) = (seen, Seed::new(seen.step as u64).dice());
    let is_kept = |_: &u32| {
        let mut state = rules.sample(view, &mut stream);
        rules.play(&mut state, Action::Pick).is_ok()
            && rules.view(&state, view.viewer()).tray(view.seat()) != view.tray(view.seat())
    };
    (0..SAMPLES).filter(is_kept).count() as f64 / f64::from(SAMPLES)
}

fn answer(line: &str) -> Result<Action, Box<dyn Error>> {
    Ok(choose(&serde_json::from_str(line)?).ok_or("there is nothing to choose")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lines() {
        println!("{}", answer(&line?)?);
    }
    Ok(())
}

#[test]
fn it_beats_random_from_its_lines_alone() {
    use piecepack_core::{Seat, Session, Set};

    let mut session = Session::new(Rules::default(), Seed::new(1));
    let mut picks = Seed::new(2).dice();
    while let Some(seat) = session.advance() {
        let seen = session.record().perspective(seat).since(usize::MAX);
        let action = match seat {
            Seat::FIRST => answer(&serde_json::to_string(&seen).unwrap()).unwrap(),
            _ => picks.pick(&seen.legal()).unwrap(),
        };
        session.play(seat, action).unwrap();
    }
    assert_eq!(session.outcome().unwrap().winners(), Set::of(Seat::FIRST));
}
