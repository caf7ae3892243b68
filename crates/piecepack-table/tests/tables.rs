//! What a table reads and tells.

use piecepack_bots::BotSpec;
use piecepack_core::options::Settings;
use piecepack_core::{Actor, Seat, Seed, Viewer};
use piecepack_table::{GAMES, Picture, Table};

fn start(game: &str, seed: u64) -> Box<dyn Table> {
    piecepack_table::find(game).unwrap().rules(&Settings::new()).unwrap().start(Seed::new(seed))
}

fn step(table: &mut dyn Table) -> bool {
    table.deal() || table.play_bot(&BotSpec::RANDOM).unwrap()
}

/// The first position of a random game in which an action that starts like this is legal.
fn reach(game: &str, action: &str) -> (Box<dyn Table>, Seat) {
    let mut table = start(game, 1);
    loop {
        if let Some(Actor::Seat(seat)) = table.to_act()
            && table.legal(seat).iter().any(|legal| legal.starts_with(action))
        {
            return (table, seat);
        }
        assert!(step(&mut *table), "{action} never came up");
    }
}

#[test]
fn the_verb_may_be_left_out_where_it_is_plain() {
    for (game, typed, action) in [
        ("choosy-sushi", "12", "start 12"),
        ("choosy-sushi", "1 START\t12", "start 12"),
        ("choosy-sushi", "0 5", "repair 0 5"),
        ("choosy-sushi", "2", "walk +2"),
        ("choosy-sushi", "−2", "walk -2"),
        ("choosy-sushi", "Up", "return up"),
        ("under-the-cupboard", "16 2", "stack 16 2"),
        ("under-the-cupboard", "2", "stack 16 2"),
        ("under-the-cupboard", "12", "bid 12"),
        ("under-the-cupboard", "A3", "flip a3"),
    ] {
        let (mut table, seat) = reach(game, action);
        table.play(seat, typed).unwrap();
        assert_eq!(table.recorded().step_line(table.step() - 1), Some(format!("{seat} {action}")));
    }
}

#[test]
fn a_slip_gets_its_reason_and_changes_nothing() {
    for (game, offered, typed, reason) in [
        ("choosy-sushi", "start", "5", "corner"),
        ("choosy-sushi", "move", "moev", "the nearest is `move`"),
        ("choosy-sushi", "move", "roll", "`roll` is not one of the choices now"),
        ("choosy-sushi", "move", "6", "write `repair CORNER TILE`"),
        ("choosy-sushi", "return", "dwon", "the nearest is `down`"),
        ("under-the-cupboard", "bid", "101", "100"),
        ("under-the-cupboard", "flip", "g7", "a1 to f6"),
    ] {
        let (mut table, seat) = reach(game, offered);
        let before = table.step();
        let slip = table.play(seat, typed).unwrap_err().to_string();
        assert!(slip.contains(reason), "{typed}: {slip}");
        assert_eq!(table.step(), before);
    }
}

#[test]
fn news_since_any_step_is_the_end_of_the_whole_story() {
    let mut table = start("under-the-cupboard", 2);
    while step(&mut *table) {}
    let whole: Vec<_> = table.log(Seat::FIRST.into(), 0).collect();
    assert_eq!(whole.len(), table.step());
    for since in 0..=whole.len() {
        assert!(table.log(Seat::FIRST.into(), since).eq(whole[since..].iter().cloned()));
    }
}

#[test]
fn the_index_that_a_bot_chooses_is_the_step_that_it_plays() {
    for (game, spec) in
        GAMES.iter().flat_map(|game| [(game, BotSpec::RANDOM), (game, BotSpec::default())])
    {
        let mut table = start(game.name(), 3);
        while table.step() < 400 {
            while table.deal() {}
            let Some(index) = table.choose_index(&spec).unwrap() else { break };
            table.play_bot(&spec).unwrap();
            assert_eq!(table.history().last().map(|step| step.1), Some(index));
        }
    }
}

#[test]
fn a_seat_is_private_only_with_something_to_hide() {
    let is_private = |game, action| {
        let (table, seat) = reach(game, action);
        table.is_private(seat)
    };
    assert!(is_private("choosy-sushi", "start"), "it has an order");
    assert!(is_private("under-the-cupboard", "honey"), "it picks in secret");
    for open in ["stack", "bid", "shields", "flip", "go"] {
        assert!(!is_private("under-the-cupboard", open), "{open}");
    }
}

#[test]
fn every_game_prompts_just_the_seat_to_act_and_fits_the_width() {
    for game in GAMES {
        let mut table = start(game.name(), 4);
        while table.step() < 600 && step(&mut *table) {
            for seat in table.seats() {
                assert_eq!(table.prompt(seat).is_some(), table.to_act() == Some(seat.into()));
            }
            for viewer in [Seat::FIRST.into(), Viewer::Table, Viewer::Referee] {
                let drawn = format!("{}{}", table.board(viewer), table.score_sheet(viewer));
                assert!(
                    drawn.lines().all(|line| line.chars().count() <= Picture::WIDTH),
                    "{drawn}"
                );
            }
        }
    }
}

#[test]
fn a_game_is_found_in_any_case_and_a_slip_names_the_nearest() {
    for game in GAMES {
        let name = game.name();
        assert_eq!(piecepack_table::find(&name.to_uppercase()).unwrap().name(), name);
        for slip in [&name.replace('-', "_"), name.rsplit('-').next().unwrap()] {
            let error = piecepack_table::find(slip).unwrap_err().to_string();
            assert!(error.ends_with(&format!("the nearest is `{name}`")), "{error}");
        }
    }
}

#[test]
fn the_log_tells_of_each_waiter_that_a_repair_carries() {
    let waiters = |table: &dyn Table| {
        let mut json = Vec::new();
        table.write_view(Viewer::Table, &mut json).unwrap();
        let view: serde_json::Value = serde_json::from_slice(&json).unwrap();
        [0, 1].map(|seat| view["seats"][seat]["waiter"].to_string())
    };
    let (mut table, mut rides) = (start("choosy-sushi", 1), 0);
    for at in 0..600 {
        let before = waiters(&*table);
        assert!(step(&mut *table));
        if table.action(at).unwrap().starts_with("repair") {
            let told = table.log(Viewer::Table, at).next().unwrap().text;
            for (from, to) in before.iter().zip(waiters(&*table)).filter(|(from, to)| *from != to) {
                assert!(told.contains(&format!("waiter to {to}")), "from {from}: {told}");
                rides += 1;
            }
        }
    }
    assert!(rides > 10);
}
