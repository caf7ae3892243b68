//! How the bots play Under the Cupboard.

use std::collections::BTreeSet;

use piecepack_bots::{BotSpec, Budget, CupboardGuide, Decision, Guide, Memory, Search};
use piecepack_core::options::Settings;
use piecepack_core::strategy::assert_games;
use piecepack_core::{Finite, Game, Record, Seed, Session, Viewer, notation};
use proptest::{prop_assert, prop_assert_eq};
use under_the_cupboard::strategy::games;
use under_the_cupboard::{Action, Cell, Colour, Disc, Phase, Rules};

fn rules(options: &str) -> Rules {
    options.parse::<Settings>().unwrap().build().unwrap()
}

fn play<S: AsRef<str>>(record: &mut Record<Rules>, actions: impl IntoIterator<Item = S>) {
    for action in actions {
        let actor = record.rules().to_act(record.state()).unwrap();
        record.push(actor, action.as_ref().parse().unwrap()).unwrap();
    }
}

/// What a bot answers at the end of a record, over many seeds.
fn answers(spec: &str, record: &Record<Rules>) -> Vec<String> {
    let mut bot = spec.parse::<BotSpec>().unwrap().build();
    let mut answer = |seed| Decision::new(record, Seed::new(seed)).unwrap().put_to(bot.as_mut());
    let answers: BTreeSet<_> = (0..40).map(|seed| answer(seed).unwrap().to_string()).collect();
    answers.into_iter().collect()
}

/// A whole game, with `one` in the seat that the seed gives and `rest` in the others.
fn game(rules: &Rules, seed: u64, one: &str, rest: &str) -> (Session<Rules>, bool) {
    let mut bots = [rest, one].map(|spec| spec.parse::<BotSpec>().unwrap().build());
    let place = seed as usize % rules.players();
    let mut session = Session::new(rules.clone(), Seed::new(seed));
    while let Some(seat) = session.advance() {
        let bot = bots[usize::from(seat.index() == place)].as_mut();
        let action = Decision::next_in(&session).unwrap().put_to(bot).unwrap();
        session.play(seat, action).unwrap();
    }
    let has_won = session.outcome().unwrap().winners().iter().any(|seat| seat.index() == place);
    (session, has_won)
}

fn wins(options: &str, games: u64, one: &str, rest: &str) -> usize {
    let rules = rules(options);
    (0..games).filter(|&seed| game(&rules, seed, one, rest).1).count()
}

/// Two players: seat 1 holds these discs, and seat 2 the rest.
fn dealt(options: &str, hand: &[u8]) -> Record<Rules> {
    let mut record = Record::new(rules(&format!("players = 2\n{options}")));
    let stack = |disc| format!("stack {disc} {}", if hand.contains(&disc) { 1 } else { 2 });
    play(&mut record, ["divider 2"]);
    play(&mut record, (1..=16).rev().map(stack));
    play(&mut record, ["bid 0", "pass", "bid 0"]);
    record
}

/// Seat 1 is the Guest on `a1` of a chequered grid. Seat 2 waits on `b1`, `a2` and `f6`.
fn visit(options: &str, elephants: [&str; 3]) -> Record<Rules> {
    let mut record = dealt(&format!("will_power = 1\n{options}"), &[1, 4, 5, 8, 9, 12, 13, 16]);
    play(&mut record, ["honey 1", "honey 2"]);
    let blue = Cell::ALL.into_iter().filter(|cell| (cell.column() + cell.row()) % 2 == 1);
    play(&mut record, blue.map(|cell| format!("flip {cell}")));
    play(&mut record, Colour::ALL.iter().cycle().take(36).map(|colour| format!("nectar {colour}")));
    play(&mut record, ["a1", "c5", "d5", "b1", "a2", "f6"].map(|cell| format!("pawn {cell}")));
    play(&mut record, elephants.map(|cell| format!("elephant {cell}")));
    play(&mut record, ["start a1"]);
    record
}

#[test]
fn the_guide_answers_legally_in_any_position_under_any_options() {
    assert_games(games(700), 48, |record| {
        let (rules, guide, mut stream) =
            (record.rules(), CupboardGuide::default(), Seed::new(1).dice());
        for state in record.positions() {
            let Some(seat) = rules.to_act(&state).and_then(|actor| actor.seat()) else { continue };
            let (view, legal) = (rules.view(&state, seat.into()), rules.legal(&state));
            let chosen = guide.choose(rules, &view, &Memory::PERFECT, &mut stream);
            for action in [chosen, guide.rollout(rules, &view, &mut stream)] {
                prop_assert!(action.is_some_and(|action| legal.contains(&action)), "{action:?}");
            }
            let mut shortlist = legal.clone();
            guide.shortlist(rules, &view, &mut shortlist);
            prop_assert!(shortlist.iter().all(|action| legal.contains(action)));
            let imagined = guide.imagine(rules, &view, &mut stream);
            prop_assert_eq!(rules.view(&imagined, seat.into()), view);
        }
        Ok(())
    });
}

#[test]
fn what_a_thread_has_thought_about_before_changes_no_choice() {
    assert_games(games(300), 12, |record| {
        let (rules, guide) = (record.rules(), CupboardGuide::default());
        for state in record.positions() {
            let Some(seat) = rules.to_act(&state).and_then(|actor| actor.seat()) else { continue };
            let view = rules.view(&state, seat.into());
            let choose = || guide.choose(rules, &view, &Memory::PERFECT, &mut Seed::new(1).dice());
            let afresh = std::thread::scope(|scope| scope.spawn(choose).join().unwrap());
            prop_assert_eq!(choose(), afresh);
        }
        Ok(())
    });
}

#[test]
fn an_estimate_shares_out_one_win_under_any_options() {
    assert_games(games(700), 48, |record| {
        let (rules, guide) = (record.rules(), CupboardGuide::default());
        let mut root = rules.view(&rules.start(), Viewer::Table);
        for state in record.positions().filter(|state| rules.to_act(state).is_some()) {
            if let Some(chances) = guide.estimate(rules, &root, &state) {
                prop_assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)));
                let total: f32 = chances[..rules.players()].iter().sum();
                prop_assert!((total - 1.0).abs() < 1e-4, "{chances:?}");
                root = rules.view(&state, Viewer::Table);
            }
        }
        Ok(())
    });
}

#[test]
fn estimates_come_true_about_as_often_as_they_say() {
    let (rules, guide) = (Rules::default(), CupboardGuide::default());
    // For each quarter of the range: how many estimates, their sum, and how many came true.
    let mut quarters = [[0.0; 3]; 4];
    for seed in 0..600 {
        let session = game(&rules, seed, "greedy", "greedy").0;
        let winners = session.outcome().unwrap().winners();
        let mut root = rules.view(&rules.start(), Viewer::Table);
        for state in session.record().positions().filter(|state| rules.to_act(state).is_some()) {
            let Some(chances) = guide.estimate(&rules, &root, &state) else { continue };
            root = rules.view(&state, Viewer::Table);
            for (seat, chance) in rules.seats().iter().zip(chances) {
                let quarter = &mut quarters[((4.0 * chance) as usize).min(3)];
                let won = f32::from(winners.contains(seat));
                *quarter = [quarter[0] + 1.0, quarter[1] + chance, quarter[2] + won];
            }
        }
    }
    for [count, said, came] in quarters {
        assert!((said - came).abs() < 0.08 * count, "{quarters:?}");
    }
}

#[test]
fn greedy_beats_random_play_under_very_different_options() {
    let variants =
        ["", "players = 2", "players = 5", "cash = 0", "will_power = 10", "points.honey = 0"];
    for options in variants {
        let won = wins(options, 100, "greedy", "random");
        assert!(won >= if options.is_empty() { 92 } else { 65 }, "{won} of 100 with `{options}`");
    }
}

#[test]
fn even_a_short_search_finishes_games_with_any_number_of_players() {
    for players in 2..=5 {
        let won = wins(&format!("players = {players}"), 2, "search:iterations=30", "random");
        assert!(won >= 1, "{players} players");
    }
}

#[test]
fn a_divider_with_no_lead_in_cash_makes_even_stacks() {
    let session = game(&Rules::default(), 0, "greedy", "greedy").0;
    let stacked = session.record().positions().nth(17).unwrap();
    for (_, discs) in session.rules().view(&stacked, Viewer::Table).stacks() {
        assert!((42..=49).contains(&Disc::total(discs)), "{discs:?}");
    }
}

#[test]
fn it_pays_for_a_far_better_stack_and_waits_for_one_that_comes_later() {
    for (heavy, is_wanted) in [(1, true), (2, false)] {
        let mut record = Record::new(rules("players = 2"));
        play(&mut record, ["divider 2"]);
        play(&mut record, (2..=16).rev().map(|disc| format!("stack {disc} {heavy}")));
        play(&mut record, [format!("stack 1 {}", 3 - heavy), "bid 20".to_owned()]);
        assert_eq!(answers("greedy", &record) != ["pass"], is_wanted);
    }
}

#[test]
fn a_sale_takes_few_bids() {
    let count = |seed| {
        let session = game(&Rules::default(), seed, "greedy", "greedy").0;
        session.record().steps().iter().filter(|step| matches!(step.action, Action::Bid(_))).count()
    };
    let (games, sales) = (50, 12);
    let bids: usize = (0..games as u64).map(count).sum();
    assert!(bids < 4 * sales * games, "{bids}");
}

#[test]
fn it_breaks_a_weak_will_with_a_disc_that_no_rival_can_undercut() {
    let record = dealt("will_power = 2", &[1, 2, 3, 15, 16]);
    assert!(
        answers("greedy", &record)
            .iter()
            .all(|pick| ["honey 1", "honey 2", "honey 3"].contains(&&**pick))
    );
}

#[test]
fn it_flips_every_shield_when_the_next_disc_would_break_the_will() {
    let mut record = dealt("will_power = 10", &[1, 2, 3]);
    play(&mut record, ["honey 2", "honey 9"]);
    assert_eq!(answers("greedy", &record), ["shields 4"]);
}

#[test]
fn the_guest_keeps_off_a_pawn_that_would_take_a_dear_item() {
    let mut record = visit("points.item = 100", ["c3", "e3", "c4"]);
    play(&mut record, ["roll 1 1"]);
    assert!(answers("greedy", &record).iter().all(|go| ["go f1", "go a6"].contains(&&**go)));
}

#[test]
fn the_guest_stays_while_it_is_safe_and_leaves_by_the_last_elephant() {
    let mut record = visit("", ["d1", "e1", "e2"]);
    play(&mut record, ["roll 1 3", "go d1"]);
    assert_eq!(answers("greedy", &record), ["stay"]);
    play(&mut record, ["stay", "roll 1 1", "go e1", "stay", "roll 1 1", "go e2"]);
    assert_eq!(answers("greedy", &record), ["leave"]);
}

#[test]
fn in_the_last_round_the_guest_leaves_with_a_win_and_never_with_a_loss_it_could_mend() {
    let (rules, mut seen) = (Rules::default(), [0; 2]);
    for seed in 0..200 {
        for (state, step) in game(&rules, seed, "greedy", "greedy").0.record().replay() {
            let view = rules.view(&state, Viewer::Table);
            if view.round() < Rules::ROUNDS || !matches!(step.action, Action::Leave | Action::Stay)
            {
                continue;
            }
            let mut left = state;
            rules.play(&mut left, Action::Leave).unwrap();
            let (guest, winners) = (view.guest().unwrap(), rules.outcome(&left).unwrap().winners());
            let would_win = winners.single() == Some(guest);
            let kept = view.score(guest).total() + view.stash_points();
            let is_near = view.seats().iter().all(|seat| view.score(seat).total() < kept + 10);
            let could_mend =
                is_near && !winners.contains(guest) && !view.grid().elephants().is_empty();
            if would_win || could_mend {
                assert_eq!(step.action == Action::Leave, would_win, "seed {seed}");
                seen[usize::from(would_win)] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}

#[test]
fn many_secret_picks_could_have_gone_another_way() {
    let mut spreads = Vec::new();
    for seed in 0..8 {
        let mut record = game(&Rules::default(), seed, "greedy", "greedy").0.record().clone();
        while let Some(&last) = record.steps().last() {
            record.truncate(record.steps().len() - 1);
            if matches!(last.action, Action::Honey(_))
                && record.rules().legal(record.state()).len() > 2
            {
                spreads.push(answers("greedy", &record).len());
            }
        }
    }
    let mixed = spreads.iter().filter(|&&spread| spread > 1).count();
    assert!(3 * mixed > spreads.len(), "{mixed} of {}", spreads.len());
}

#[test]
fn a_seats_number_does_not_matter_when_purses_are_level() {
    let rules = rules(
        "players = 5\ncash = 500\nincome = 100\nrounds = 8\nlast_guest = 'rests'\n[points]\ncash = 1000\nhopeful = 1000",
    );
    let mut wins = [0; 5];
    for seed in 0..400 {
        let winners = game(&rules, seed, "greedy", "greedy").0.outcome().unwrap().winners();
        wins[winners.first().unwrap().index()] += 1;
    }
    assert!(wins.iter().all(|wins| (56..=104).contains(wins)), "{wins:?}");
}

#[test]
fn ties_are_broken_at_random() {
    let mut record = dealt("will_power = 1", &[1]);
    play(&mut record, ["honey 1", "honey 2"]);
    assert!(answers("greedy", &record).len() >= 15, "every first flip is as good as another");
}

#[test]
fn forgetting_loses_games() {
    let won = wins("", 1500, "greedy:memory=0", "greedy");
    assert!(won < 470, "{won} of 1500, where an even share is 500");
}

/// The cash that three `greedy` seats have paid in 30 games, by the end of a round.
fn cash_paid(options: &str, round: u8) -> u32 {
    let rules = rules(options);
    let paid = |seed| -> u32 {
        let session = game(&rules, seed, "greedy", "greedy").0;
        let views: Vec<_> =
            session.record().positions().map(|state| rules.view(&state, Viewer::Table)).collect();
        let steps = views.windows(2).filter(|pair| pair[0].round() <= round);
        let prices = steps.flat_map(|pair| {
            rules.seats().iter().map(|seat| pair[0].cash(seat).saturating_sub(pair[1].cash(seat)))
        });
        prices.map(u32::from).sum()
    };
    (0..30).map(paid).sum()
}

#[test]
fn greedy_saves_cash_that_scores() {
    let paid = [0, 5, 100].map(|points| cash_paid(&format!("points.cash = {points}"), 4));
    assert!(paid[0] > paid[1] && paid[1] > 4 * paid[2], "{paid:?}");
}

#[test]
fn greedy_spends_for_the_rounds_that_there_are() {
    let [short, long] = ["rounds = 2", "rounds = 8"].map(|options| cash_paid(options, 2));
    assert!(short > long, "{short} against {long}");
}

#[test]
fn a_divider_that_bids_first_takes_all_the_honey() {
    let rules = rules("first_bidder = 'divider'");
    let session = game(&rules, 1, "greedy", "greedy").0;
    let mut views = session.record().positions().map(|state| rules.view(&state, Viewer::Table));
    let sold = views.find(|view| matches!(view.phase(), Phase::Picking { .. })).unwrap();
    assert_eq!(sold.hand(sold.divider().unwrap()).len(), Disc::COUNT);
}

#[test]
fn greedy_avoids_a_visit_that_is_worth_less_than_watching() {
    let declared = |options| {
        let mut record = dealt(&format!("will_power = 4\n{options}"), &[1]);
        play(&mut record, ["honey 1", "honey 16"]);
        answers("greedy", &record)
    };
    assert!(!declared("").contains(&"shields 0".to_owned()));
    assert_eq!(declared("points.hopeful = 200"), ["shields 0"]);
}

#[test]
fn no_habit_that_plays_on_a_weak_spot_beats_greedy() {
    let thrift = "at-most:bid=0@rounds=1-3";
    let early_rush = "at-least:bid=6@rounds=1-2+at-least:honey=7@rounds=1";
    let duels = [thrift, "own:all-in", "least:stack@rounds=1", early_rush].map(|habit| (2, habit));
    for (players, habit) in duels.into_iter().chain([(5, thrift)]) {
        let won = wins(&format!("players = {players}"), 400, &format!("{habit}+greedy"), "greedy");
        assert!(won < 400 / players + 30, "`{habit}` won {won} of 400 among {players}");
    }
}

#[test]
fn a_divider_may_leave_a_poorer_rival_no_stack() {
    let rules = Rules::default();
    let is_two_stacks = |state| {
        let view = rules.view(&state, Viewer::Table);
        let sizes: Vec<_> = view.stacks().map(|(_, discs)| discs.len()).collect();
        matches!(view.phase(), Phase::Bidding(sale) if sale.buyers.is_empty())
            && sizes.iter().filter(|&&size| size >= 3).count() == 2
            && sizes.iter().filter(|&&size| size > 0).count() == 2
    };
    assert!((0..20).any(|seed| {
        game(&rules, seed, "greedy", "greedy").0.record().positions().any(is_two_stacks)
    }));
}

#[test]
fn a_long_search_follows_an_auction_through_the_sets() {
    let (rules, guide) = (Rules::default(), CupboardGuide::default());
    let record = game(&rules, 0, "greedy", "greedy").0.record().clone();
    let root = rules.view(&record.positions().nth(1).unwrap(), Viewer::Table);
    let end = |worlds| {
        let is_end = |state: &_| guide.estimate_after(worlds, &rules, &root, state).is_some();
        rules.view(&record.positions().find(is_end).unwrap(), Viewer::Table)
    };
    assert!(matches!(end(0).phase(), Phase::Picking { .. }));
    assert!(end(1000).guest().is_some());
}

#[test]
fn advice_compares_several_choices_at_every_decision() {
    let search = Search::new(CupboardGuide::default()).budget(Budget::Iterations(1));
    let mut record = game(&Rules::default(), 1, "greedy", "greedy").0.record().clone();
    let mut compared = BTreeSet::new();
    while record.steps().len() > 1 {
        record.truncate(record.steps().len() - 1);
        let Some(decision) = Decision::new(&record, Seed::new(1)) else { continue };
        if let [first, _, ..] = decision.legal() {
            assert!(search.advise(&decision).actions().len() > 1, "{record}");
            compared.insert(notation::verb(&first.to_string()).to_owned());
        }
    }
    let kinds =
        ["elephant", "flip", "go", "honey", "leave", "pass", "pawn", "shields", "stack", "start"];
    assert_eq!(Vec::from_iter(compared), kinds);
}

/// Each choice of a bid in some games among one bot, with the sale and the cash of the rivals in it.
fn bids(options: &str, bot: &str) -> Vec<(Action, under_the_cupboard::Auction, u16)> {
    let (rules, mut bids) = (rules(options), Vec::new());
    for seed in 0..150 {
        for (state, step) in game(&rules, seed, bot, bot).0.record().replay() {
            let view = rules.view(&state, Viewer::Table);
            if let Phase::Bidding(sale) = view.phase() {
                let rivals = sale.bidders.iter().filter(|&seat| seat != sale.seat);
                bids.push((step.action, sale, rivals.map(|it| view.cash(it)).max().unwrap_or(0)));
            }
        }
    }
    bids
}

#[test]
fn easy_never_bids_against_nobody_or_passes_the_last_stack_when_it_is_free() {
    for (action, sale, richest) in bids("", "easy") {
        match action {
            Action::Bid(bid) => assert!(bid <= richest.max(sale.least_bid()), "{bid} in {sale:?}"),
            _ => assert!(sale.high.is_some() || sale.buyers.len() < 2, "a pass in {sale:?}"),
        }
    }
}

#[test]
fn greedy_keeps_its_cash_where_only_the_tie_break_counts() {
    let barren = "combos = []\npoints = { nectar = 0, elephant = 0, item = 0, honey = 0 }";
    let paid = |options| bids(options, "greedy").iter().any(|it| matches!(it.0, Action::Bid(1..)));
    assert!(paid("") && !paid(barren));
}

#[test]
fn greedy_plays_the_first_auction_in_many_ways() {
    let rules = rules("");
    let auction = |seed| {
        let (session, _) = game(&rules, seed, "greedy", "greedy");
        let actions = session.record().steps().iter().skip(1).map(|step| step.action);
        let actions = actions.take_while(|action| !matches!(action, Action::Honey(_)));
        actions.map(|action| action.to_string()).collect::<String>()
    };
    assert!((0..50).map(auction).collect::<BTreeSet<_>>().len() > 40);
}
