//! Saves a game half-way, reads it back, and shows that it ends just as it would have.
//!
//! `cargo run --example save-and-resume`

use std::error::Error;
use std::fs;

use piecepack_core::{Game, Record, Seed, Session};
use under_the_cupboard::Rules;

fn main() -> Result<(), Box<dyn Error>> {
    let mut straight = Session::new(Rules::default(), Seed::new(42));
    play(&mut straight, 200)?;

    // A record is plain text. It holds the seed, so the rolls to come are saved too.
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("half-way.game");
    fs::write(&path, straight.record().to_string())?;
    let record: Record<Rules> = fs::read_to_string(&path)?.parse()?;
    println!("Saved and read back {} steps.", record.steps().len());
    let mut resumed = Session::resume(record, Seed::new(0));

    // Through serde a session is the same text, so it fits into your own formats.
    let mut from_json: Session<Rules> = serde_json::from_str(&serde_json::to_string(&straight)?)?;

    for (name, session) in [
        ("straight through", &mut straight),
        ("from the file", &mut resumed),
        ("from JSON", &mut from_json),
    ] {
        play(session, usize::MAX)?;
        let outcome = session.outcome().ok_or("the game has not ended")?;
        println!(
            "{name:>16}: {} steps, scores {:?}",
            session.record().steps().len(),
            outcome.scores()
        );
    }
    assert_eq!(resumed.record().steps(), straight.record().steps());
    assert_eq!(from_json.record().steps(), straight.record().steps());
    Ok(())
}

/// Takes the middle one of each seat's choices, until the game ends or has this many steps.
fn play<G: Game>(session: &mut Session<G>, steps: usize) -> Result<(), Box<dyn Error>> {
    while let Some(seat) = session.advance().filter(|_| session.record().steps().len() < steps) {
        let choices = session.legal(seat);
        session.play(seat, choices[choices.len() / 2])?;
    }
    Ok(())
}
