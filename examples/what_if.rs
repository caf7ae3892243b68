//! Asks what a way of playing is worth, by giving `greedy` one habit and playing it against itself.
//!
//! `cargo run --release --example what-if [GAMES]`

use choosy_sushi::Action as SushiAction;
use piecepack_bots::{Bot, BotError, BotSpec, Decision, Guide, Guided, SushiGuide};
use piecepack_core::options::Settings;
use piecepack_core::{Game, Seed};
use piecepack_lab::{Entrant, Gauged, Plan, Unit, playtest};
use under_the_cupboard::Action as CupboardAction;

type Sushi = choosy_sushi::Rules;
type Cupboard = under_the_cupboard::Rules;
type Failure = Box<dyn std::error::Error>;

/// From what `greedy` would do to what the habit does instead.
type Habit<G> = fn(&Decision<'_, G>, <G as Game>::Action) -> <G as Game>::Action;

struct Creature<G: Guided>(Habit<G>);

impl<G: Guided> Bot<G> for Creature<G> {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        Ok(self.0(decision, decision.put_to(BotSpec::default().build().as_mut())?))
    }
}

fn main() -> Result<(), Failure> {
    let games = std::env::args().nth(1).map_or(Ok(4000), |games| games.parse())?;
    println!("| habit | players | share of wins | an even share |\n| --- | ---: | --- | ---: |");
    try_out::<Sushi>("never runs the belt", games, [2, 4], |decision, usual| {
        avoid(decision, usual, |action| action == SushiAction::Run)
    })?;
    try_out::<Sushi>("never repairs", games, [2, 4], |decision, usual| {
        avoid(decision, usual, |action| matches!(action, SushiAction::Repair(..)))
    })?;
    try_out::<Cupboard>("hoards: lowest disc, no shields", games, [2, 3, 5], |decision, usual| {
        match usual {
            CupboardAction::Honey(_) | CupboardAction::Shields(_) => decision.legal()[0],
            _ => usual,
        }
    })?;
    try_out::<Cupboard>("spends: highest disc", games, [2, 3, 5], |decision, usual| {
        match (usual, decision.legal()) {
            (CupboardAction::Honey(_), [.., highest]) => *highest,
            _ => usual,
        }
    })
}

/// The usual action unless it is banned. Then the guide's next best; or failing that a move, if a
/// needed dish has been found, and otherwise a look.
fn avoid(
    decision: &Decision<'_, Sushi>,
    usual: SushiAction,
    is_banned: fn(SushiAction) -> bool,
) -> SushiAction {
    if !is_banned(usual) {
        return usual;
    }
    let (view, mut ranked) = (decision.view(), decision.legal().to_vec());
    SushiGuide::default().shortlist(decision.rules(), view, &mut ranked);
    let odds = view.odds();
    let has_found = view.belt().dishes().any(|(_, dish)| odds.wanted(decision.seat(), dish) >= 0.5);
    let plain = if has_found { SushiAction::Move } else { SushiAction::Monitor };
    ranked.into_iter().find(|&action| !is_banned(action)).unwrap_or(plain)
}

fn try_out<G: Guided + Gauged>(
    name: &str,
    games: u64,
    tables: impl IntoIterator<Item = usize>,
    habit: Habit<G>,
) -> Result<(), Failure> {
    for players in tables {
        let rules: G = Settings::new().set("players", &players.to_string())?.build()?;
        let mut entrants = vec![Entrant::from(BotSpec::default()); players];
        entrants[0] = Entrant::new(name, move || Box::new(Creature(habit)));
        let sections =
            playtest(&rules, &entrants, &Plan::new(games, Seed::new(1)))?.first().sections();
        let by_bot = sections
            .iter()
            .find(|section| section.title == "Wins by bot")
            .ok_or("no game was played")?;
        let (share, even) =
            (by_bot.figures[0].estimate.show(Unit::Share), Unit::Share.show(1.0 / players as f64));
        println!("| {name} | {players} | {share} | {even} |");
    }
    Ok(())
}
