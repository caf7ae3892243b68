//! One game among bots, on the bare state.

use piecepack_bots::{Bot, BotError, Decision};
use piecepack_core::{Actor, Finite, Game, Record, Seat, Seed, Stream};

/// The last position of a game, and how many steps led to it.
pub(crate) struct Ending<G: Game> {
    pub(crate) state: G::State,
    pub(crate) steps: u64,
}

/// Each seat's picks, then the dice: one array, so that finding the actor's takes no branch.
struct Streams([Stream; Seat::COUNT + 1]);

impl Streams {
    fn new(seed: Seed) -> Self {
        let stream = |index| Seat::from_index(index).map_or_else(|| seed.dice(), |s| seed.picks(s));
        Self(std::array::from_fn(stream))
    }

    /// Uses exactly one word, as a session does, even if the game draws without asking for it.
    #[inline(always)]
    fn draw<G: Game>(&mut self, rules: &G, state: &G::State, actor: Actor) -> Option<G::Action> {
        let stream = &mut self.0[actor.seat().map_or(Seat::COUNT, Seat::index)];
        let mut used = false;
        let action = rules.draw(state, |total| {
            used = true;
            stream.below(total)
        });
        if !used {
            stream.below(1);
        }
        action
    }
}

/// A game in which every seat is `random`.
pub(crate) fn at_random<G: Game>(rules: &G, seed: Seed) -> Ending<G> {
    let (mut state, mut streams, mut steps) = (rules.start(), Streams::new(seed), 0);
    while let Some(action) =
        rules.to_act(&state).and_then(|actor| streams.draw(rules, &state, actor))
    {
        rules.play_unchecked(&mut state, action);
        steps += 1;
    }
    Ending { state, steps }
}

/// A game among `bots`, in seat order. A seat with none is `random`.
pub(crate) fn among<G: Game>(
    rules: &G,
    seed: Seed,
    bots: &mut [Option<Box<dyn Bot<G>>>],
) -> Result<Ending<G>, (Seat, BotError)> {
    let (mut record, mut streams) = (Record::new(rules.clone()), Streams::new(seed));
    while let Some(actor) = rules.to_act(record.state()) {
        let action = match actor.seat().and_then(|seat| bots[seat.index()].as_deref_mut()) {
            Some(bot) => Decision::new(&record, seed)
                .map(|decision| decision.put_to(bot).map_err(|error| (decision.seat(), error)))
                .transpose()?,
            None => streams.draw(rules, record.state(), actor),
        };
        if action.is_none_or(|action| record.push(actor, action).is_err()) {
            break;
        }
    }
    Ok(Ending { state: *record.state(), steps: record.steps().len() as u64 })
}
