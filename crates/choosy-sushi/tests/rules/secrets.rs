//! No view, log, reload or undo gives a secret away or loses the thread.

use choosy_sushi::{Action, Rules, strategy};
use piecepack_core::strategy::assert_games;
use piecepack_core::{Game, Record, Seed, Session, UndoError, Viewer};
use proptest::prop_assert_eq;

use crate::script::{Script, seat};

/// The record with the set-up that would have led to `state`, and the same play after it.
fn redealt(record: &Record<Rules>, state: &choosy_sushi::State) -> Record<Rules> {
    let truth = record.rules().view(state, Viewer::Referee);
    let mut tiles =
        truth.seats().iter().flat_map(|seat| truth.order(seat).unwrap()).map(|coin| coin.tile());
    let mut coins = piecepack_core::Set::all().iter().filter_map(|dish| truth.coin(dish));
    let mut twin = Record::new(record.rules().clone());
    for step in record.steps() {
        let action = match step.action {
            Action::Order(_) => Action::Order(tiles.next().unwrap()),
            Action::Dish(_) => Action::Dish(coins.next().unwrap()),
            other => other,
        };
        twin.push(step.actor, action).unwrap();
    }
    twin
}

#[test]
fn games_that_differ_only_in_what_a_viewer_has_not_seen_give_it_the_same_bytes() {
    assert_games(strategy::games(1000), 40, |record| {
        let mut stream = Seed::new(8).dice();
        for viewer in record.rules().seats().iter().map(Viewer::Seat).chain([Viewer::Table]) {
            let sample = record.rules().sample(&record.perspective(viewer).view(), &mut stream);
            let twin = redealt(record, &sample);
            prop_assert_eq!(twin.state(), &sample);
            let json = |record: &Record<Rules>| {
                serde_json::to_string(&record.perspective(viewer)).unwrap()
            };
            prop_assert_eq!(json(&twin), json(record));
            prop_assert_eq!(record.perspective(viewer).log().count(), record.steps().len());
        }
        Ok(())
    });
}

#[test]
fn a_game_reloaded_after_any_step_has_the_same_actor_and_position() {
    assert_games(strategy::games(1000), 200, |record| {
        let session = Session::resume(record.clone(), Seed::new(1));
        let reloaded: Session<Rules> =
            serde_json::from_value(serde_json::to_value(&session).unwrap()).unwrap();
        prop_assert_eq!(
            (reloaded.to_act(), reloaded.record().state()),
            (session.to_act(), record.state())
        );
        Ok(())
    });
}

#[test]
fn undo_stops_at_a_roll_a_look_a_pick_and_another_seats_step() {
    let cases = [
        ("move", 1, Ok(1)),
        ("move, roll 2", 1, Err(UndoError::Chance)),
        ("move, roll 2, walk +1", 1, Ok(1)),
        ("move, roll 2, walk +1", 2, Err(UndoError::OtherSeat(seat(1)))),
        ("move, roll 2, walk +1, skip", 1, Ok(1)),
        ("move, roll 2, walk +1, pick", 1, Err(UndoError::Revealed)),
        ("move, roll 2, walk +1, pick, return down", 1, Ok(1)),
        ("move, roll 2, walk +1, pick, return up", 1, Err(UndoError::Revealed)),
        ("move, roll 0, stay", 1, Err(UndoError::Chance)),
        ("monitor, roll 2, look 3", 1, Err(UndoError::Revealed)),
        ("move, roll 2, walk -2, move", 1, Err(UndoError::OtherSeat(seat(2)))),
        ("repair 0 1, roll 2, walk +1, move", 2, Ok(1)),
    ];
    for (actions, number, expected) in cases {
        let mut record = Script::started("").then(actions).0;
        let mut session = Session::resume(record.clone(), Seed::new(1));
        assert_eq!(session.undo(seat(number)), expected, "{actions}");
        record.truncate(record.steps().len() - expected.unwrap_or(0));
        assert_eq!(
            (session.record().steps(), session.record().state()),
            (record.steps(), record.state())
        );
    }
}
