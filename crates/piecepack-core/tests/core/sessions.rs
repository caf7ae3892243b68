//! Dealing, resuming and undoing.

use piecepack_core::{Record, Seat, Seed, Session, StepError, UndoError, Viewer};
use serde_json::json;

use crate::toy::{Action, Toy, toy};

const ONE: Seat = Seat::ALL[0];
const TWO: Seat = Seat::ALL[1];

fn session(actions: &[Action]) -> Session<Toy> {
    let mut session = Session::new(toy("points.top = 60"), Seed::new(7));
    for &action in actions {
        let seat = session.advance().unwrap();
        session.play(seat, action).unwrap();
    }
    session.advance();
    session
}

fn gamble_to_the_end(mut session: Session<Toy>) -> String {
    while let Some(seat) = session.advance() {
        session.play(seat, Action::Gamble).unwrap();
    }
    session.record().to_string()
}

#[test]
fn a_chosen_outcome_leaves_later_rolls_as_they_would_have_been() {
    let mut chosen = Session::new(toy("points.top = 60"), Seed::new(7));
    assert!(chosen.deal_as(Action::Pass).is_err());
    chosen.deal_as(session(&[]).record().steps()[0].action).unwrap();
    assert_eq!(gamble_to_the_end(chosen), gamble_to_the_end(session(&[])));
}

#[test]
fn a_game_resumed_after_any_step_rolls_the_same() {
    let whole = gamble_to_the_end(session(&[]));
    let record: Record<Toy> = whole.parse().unwrap();
    for steps in 0..=record.steps().len() {
        let mut cut = record.clone();
        cut.truncate(steps);
        assert_eq!(
            gamble_to_the_end(Session::resume(cut.to_string().parse().unwrap(), Seed::new(0))),
            whole
        );
    }
}

#[test]
fn a_record_with_no_seed_resumes_with_a_fresh_one_and_keeps_it() {
    let record = Record::new(toy(""));
    assert!(serde_json::from_value::<Session<Toy>>(json!(record)).is_err());
    assert_eq!(Session::resume(record, Seed::new(5)).record().seed(), Some(Seed::new(5)));
}

#[test]
fn a_refused_step_changes_nothing() {
    let mut session = session(&[]);
    let before = session.record().to_string();
    assert!(matches!(session.play(TWO, Action::Pass), Err(StepError::OutOfTurn { .. })));
    assert!(matches!(session.play(ONE, Action::Breathe), Err(StepError::Illegal(_))));
    assert_eq!((session.record().to_string(), session.legal(TWO)), (before, vec![]));
}

#[test]
fn undo_takes_back_choices_one_by_one_with_the_steps_that_they_forced() {
    let mut played = session(&[Action::Peek, Action::Step, Action::Breathe, Action::Pass]);
    assert_eq!([(); 3].map(|()| played.undo(ONE)), [Ok(1), Ok(2), Err(UndoError::Revealed)]);
    assert_eq!(gamble_to_the_end(played), gamble_to_the_end(session(&[Action::Peek])));
}

#[test]
fn undo_says_what_stands_in_its_way() {
    assert_eq!(session(&[]).undo(ONE), Err(UndoError::NoChoice));
    assert_eq!(session(&[Action::Gamble]).undo(ONE), Err(UndoError::Chance));
    let mut session = session(&[Action::Pass, Action::Step]);
    assert_eq!([session.undo(ONE), session.undo(TWO)], [Err(UndoError::OtherSeat(TWO)), Ok(1)]);
}

#[test]
fn an_observation_has_no_seed_and_offers_only_the_viewers_own_choices() {
    let session = session(&[Action::Peek]);
    let object = |viewer: Viewer| {
        serde_json::to_value(session.record().perspective(viewer).since(2)).unwrap()
    };
    assert_eq!(object(ONE.into())["legal"], json!(["step", "peek", "gamble", "pass"]));
    let table = object(Viewer::Table);
    assert_eq!(
        table.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["game", "legal", "log", "rules", "step", "to_act", "view"]
    );
    assert_eq!(
        (&table["legal"], &table["step"], &table["to_act"]),
        (&json!([]), &json!(3), &json!(1))
    );
    assert_eq!(
        table["log"],
        json!([{"actor": 1, "text": "Seat 1 saw Some(Peek).", "event": [1, "Peek", null]}])
    );
    assert_eq!(format!("{session:?}"), r#"Session { game: "toy", steps: 3, .. }"#);
}

#[test]
fn the_step_that_ends_a_game_cannot_be_undone() {
    let mut session = Session::new(toy("points.top = 1"), Seed::new(7));
    session.advance();
    session.play(ONE, Action::Step).unwrap();
    assert_eq!(session.undo(ONE), Err(UndoError::Over));
}

#[test]
fn a_draw_that_the_game_refuses_is_an_error_and_not_the_end() {
    let mut session = Session::new(toy("fault = 'loaded'"), Seed::new(7));
    let error = session.try_advance().unwrap_err().to_string();
    assert_eq!(
        error,
        "the game is broken after 1 step: `draw` gives `pass`, which is refused: not now"
    );
    let advanced = std::panic::catch_unwind(move || session.advance());
    assert_eq!(advanced.unwrap_err().downcast_ref(), Some(&error));
}
