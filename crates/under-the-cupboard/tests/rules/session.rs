//! Seeded games, saving and undoing.

use piecepack_core::{Actor, Game, Record, Seed, Session, UndoError};
use under_the_cupboard::Rules;

use crate::script::{Script, rules, seat};

/// Plays one step, with a choice that depends only on the seed and the step's number.
fn step(game: &mut Session<Rules>) -> bool {
    let Some(Actor::Seat(seat)) = game.to_act() else { return game.deal() };
    let choices = game.legal(seat);
    let mut rng = game.seed().thought(seat, game.record().steps().len() as u64);
    game.play(seat, choices[rng.below(choices.len() as u32) as usize]).is_ok()
}

fn finished(mut game: Session<Rules>) -> Record<Rules> {
    while step(&mut game) {}
    game.record().clone()
}

/// Saved games rest on the order of the actions and on their weights, so this must never change.
#[test]
fn a_seeded_game_is_the_same_in_every_release() {
    let record = finished(Session::new(Rules::default(), Seed::new(42)));
    let pinned: Record<Rules> = include_str!("../games/seed-42.game").parse().unwrap();
    assert_eq!(record.steps(), pinned.steps());
}

#[test]
fn a_game_reloaded_at_any_step_goes_on_as_if_played_straight_through() {
    let mut game = Session::new(rules("players = 4\ncash = 10"), Seed::new(3));
    let straight = finished(game.clone());
    while step(&mut game) {
        let reloaded =
            Session::<Rules>::resume(game.record().to_string().parse().unwrap(), Seed::new(0));
        assert_eq!(reloaded.to_act(), game.to_act());
        assert_eq!(reloaded.record().state(), game.record().state());
        game = reloaded;
    }
    assert_eq!(game.record().to_string(), straight.to_string());
    assert!(game.rules().outcome(game.record().state()).is_some());
}

fn undo(game: &Script, number: u8) -> Result<usize, UndoError> {
    Session::resume(game.0.clone(), Seed::new(1)).undo(seat(number))
}

#[test]
fn a_pick_can_be_undone_until_another_seat_picks_or_the_set_is_shown() {
    let mut game = Script::dealt("", &[&[5, 6], &[1, 2]]);
    assert_eq!(undo(game.play("1 honey 5"), 1), Ok(1));
    assert_eq!(undo(game.play("2 honey 1"), 1), Err(UndoError::OtherSeat(seat(2))));
    assert_eq!(undo(&game, 2), Err(UndoError::Revealed));
    assert_eq!(undo(game.play("2 shields 1"), 2), Ok(1));
    assert_eq!(undo(game.play("* shield 1"), 2), Err(UndoError::Chance));
}

#[test]
fn a_move_can_be_undone_until_the_next_roll() {
    let mut game = Script::visit("");
    let before = *game.play("* roll 1 3").0.state();
    let mut session = Session::resume(game.play("1 go b1").0.clone(), Seed::new(1));
    assert_eq!((session.undo(seat(1)), *session.record().state()), (Ok(1), before));
    assert_eq!(undo(game.play("* roll 1 1"), 1), Err(UndoError::Chance));
}
