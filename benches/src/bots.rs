//! The bots that users wait for.

use piecepack_bots::{BotSpec, Decision, Guided};
use piecepack_core::{Record, Seed, Session};

use crate::Workload;

const GAMES: u64 = 20;
const PLAYOUTS: u32 = 200;
/// A search is timed at every so many steps of one game.
const SPACING: usize = 7;

pub(crate) fn workloads<G: Guided>(rules: G) -> Vec<Workload> {
    let search: BotSpec = format!("search:iterations={PLAYOUTS}").parse().expect("it is a bot");
    let (game, mut positions) = (greedy_game(&rules, 0), Vec::new());
    for steps in (0..game.steps().len()).step_by(SPACING) {
        let mut record = game.clone();
        record.truncate(steps);
        positions.push(record);
    }
    // Advice searches every choice, and says how many playouts it took.
    let advise = move || {
        let decisions = positions.iter().filter_map(|record| Decision::new(record, Seed::new(1)));
        let choices = decisions.filter(|decision| decision.legal().len() > 1);
        let advice = choices.map(|decision| search.advise(&decision).expect("a search advises"));
        advice.map(|it| it.actions().iter().map(|one| one.visits as usize).sum::<usize>()).sum()
    };
    let games = move || (0..GAMES).for_each(|seed| drop(greedy_game(&rules, seed)));
    vec![
        Workload::new("`greedy` games without the lab", GAMES as usize, games),
        Workload::new("`search` playouts", advise(), move || _ = advise()),
    ]
}

fn greedy_game<G: Guided>(rules: &G, seed: u64) -> Record<G> {
    let mut session = Session::new(rules.clone(), Seed::new(seed));
    let mut bot = "greedy".parse::<BotSpec>().expect("it is a bot").build();
    while let Some(seat) = session.advance() {
        let decision = Decision::next_in(&session).expect("a seat is to act");
        let action = decision.put_to(bot.as_mut()).expect("`greedy` has an answer");
        drop(decision);
        session.play(seat, action).expect("the answer has been checked");
    }
    session.record().clone()
}
