//! A bot of your own, in Rust, measured against a built-in one.
//!
//! `cargo run --release --example own-bot`

use choosy_sushi::{Action, Direction, Rules, Square};
use piecepack_bots::{Bot, BotError, BotSpec, Decision};
use piecepack_core::Seed;
use piecepack_lab::{Entrant, Plan, playtest};

/// Walks to the nearest dish that could be in its order, and picks it up.
struct Walker;

impl Bot<Rules> for Walker {
    fn choose(&mut self, decision: &Decision<'_, Rules>) -> Result<Action, BotError> {
        let (view, seat) = (decision.view(), decision.seat());
        let (belt, odds) = (view.belt(), view.odds());
        let distance = |from: Square| {
            let hopes = belt.dishes().filter(|&(_, dish)| odds.wanted(seat, dish) > 0.0);
            hopes.flat_map(|(to, _)| Direction::ALL.map(|way| belt.distance(from, to, way))).min()
        };
        let cost = |action: &Action| match (*action, belt.waiter(seat)) {
            (Action::Deliver | Action::Pick, _) => Some(0),
            (Action::Move, _) => Some(1),
            (Action::Walk(by), Some(here)) => distance(belt.step(here, by.get())),
            (Action::Stay, Some(here)) => distance(here),
            _ => Some(u8::MAX),
        };
        let best = decision.legal().iter().copied().min_by_key(cost);
        best.ok_or_else(|| BotError::Failed("there is nothing to choose".to_owned()))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for rival in ["random", "greedy"] {
        let entrants =
            [Entrant::new("walker", || Box::new(Walker)), rival.parse::<BotSpec>()?.into()];
        let report = playtest(&Rules::default(), &entrants, &Plan::new(200, Seed::new(1)))?;
        println!(
            "The walker won {} of {} games against {rival}.",
            report.first().wins()[0],
            report.games()
        );
    }
    Ok(())
}
