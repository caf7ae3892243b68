//! Games among rules of thumb, with as little luck in their results as may be.

use choosy_sushi::{Action, Phase, Purpose, Rules, State};
use piecepack_bots::sushi_fitting::delivery_chance;
use piecepack_bots::{Chances, Guide, Memory, SushiGuide};
use piecepack_core::options::Settings;
use piecepack_core::{Actor, Finite, Game, Seat, Seed, Stream, Viewer};

/// Layouts for `hard`, from many corners to one.
const LAYOUTS: [&str; 4] =
    ["EEEEESSSWWWWWSSSEEE", "ESESESESESESESESESE", "EEEEEEESSSSSWWWWWWW", "EEEEEEEEEESSSSSSSSS"];
/// A game is over once it is this unlikely that no delivery has succeeded.
const SETTLED: f32 = 0.01;
/// A game that lasts this many turns is a loss for all.
const TURN_LIMIT: u32 = 600;

/// The default game one time in three, and otherwise any number of players, variant and house rules.
pub(super) fn some_rules(rng: &mut Stream) -> Rules {
    let mut options = format!("turn_limit = {TURN_LIMIT}\n");
    if rng.below(3) > 0 {
        let variant = ["standard", "standard", "easy", "hard"][rng.below(4) as usize];
        options +=
            &format!("players = {}\nvariant = '{variant}'\n", [2, 2, 3, 4][rng.below(4) as usize]);
        if variant == "hard" {
            options += &format!("layout = '{}'\n", LAYOUTS[rng.below(4) as usize]);
        }
        let rare = [
            "belt = 'either'",
            "split_chains = true",
            "repeat_repair = false",
            "delivery = 'sure'",
        ];
        options += &rare.map(|option| if rng.below(4) == 0 { option } else { "" }).join("\n");
    }
    let settings: Settings = options.parse().expect("these are options");
    settings.build().expect("these are the game's options")
}

/// Each seat's share of the win. A delivery is given its chance as a share, and is then made to
/// fail, so that play goes on for the rest. `watch` sees each state, and the shares given so far.
///
/// With one seed, each turn has the same rolls whatever the seats do.
pub(super) fn play<'a>(
    rules: &Rules,
    seed: u64,
    guide: impl Fn(Seat) -> &'a SushiGuide,
    mut watch: impl FnMut(&State, &Chances),
) -> Chances {
    let (mut dice, mut ties) = (Seed::new(seed).dice(), Seed::new(!seed).dice());
    let (mut state, mut shares, mut open) = (rules.start(), [0.0; Seat::COUNT], 1.0);
    let mut rolls = Vec::new();
    while let Some(actor) = rules.to_act(&state).filter(|_| open > SETTLED) {
        watch(&state, &shares);
        let view = rules.view(&state, actor.seat().map_or(Viewer::Table, Viewer::from));
        let action = match (actor, view.phase()) {
            (Actor::Seat(seat), _) => guide(seat).choose(rules, &view, &Memory::PERFECT, &mut ties),
            (_, Phase::Roll { purpose: Purpose::Deliver }) => failed_delivery(rules, &state),
            (_, Phase::Roll { purpose }) => {
                let name = 2 * view.turns() as usize + usize::from(purpose == Purpose::Carry);
                rolls.resize_with(rolls.len().max(name + 1), || dice.below(6));
                rules.draw(&state, |_| rolls[name])
            }
            _ => rules.draw(&state, |total| dice.below(total)),
        };
        let action = action.expect("the game is not over");
        if action == Action::Deliver {
            let share = open * delivery_chance(rules);
            shares[view.seat().index()] += share;
            open -= share;
        }
        rules.play_unchecked(&mut state, action);
    }
    if open <= SETTLED { shares.map(|share| share / (1.0 - open)) } else { shares }
}

fn failed_delivery(rules: &Rules, state: &State) -> Option<Action> {
    rules.legal(state).into_iter().find(|&roll| {
        let mut after = *state;
        rules.play_unchecked(&mut after, roll);
        rules.outcome(&after).is_none_or(|outcome| outcome.winners().is_empty())
    })
}
