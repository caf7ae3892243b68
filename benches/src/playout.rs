//! Uniform random playouts.

use std::hint::black_box;

use piecepack_core::{Game, Listing, Seed, Stream};

use crate::Workload;

const STEPS: usize = 200_000;

/// Plays on from run to run, and starts a new game whenever one ends.
pub(crate) fn run<G: Game>(
    name: &str,
    rules: G,
    mut choose: impl FnMut(&G, &G::State, &mut Stream) -> Option<G::Action> + 'static,
) -> Workload {
    let (mut saved, mut stream) = (rules.start(), Seed::new(1).dice());
    Workload::new(name, STEPS, move || {
        // The compiler may not know the options, as it would not in a real program.
        let (rules, mut state, mut left) = (black_box(&rules), saved, STEPS);
        while left > 0 {
            if let Some(action) = choose(rules, &state, &mut stream) {
                rules.play_unchecked(&mut state, action);
                left -= 1;
            } else {
                black_box(rules.outcome(&state));
                state = rules.start();
            }
        }
        saved = state;
    })
}

/// Draws each action without listing the others.
pub(crate) fn drawn<G: Game>(name: &str, rules: G) -> Workload {
    run(name, rules, |rules, state, stream| rules.draw(state, |total| stream.below(total)))
}

/// Lists all actions with their weights, and then picks one from the list.
pub(crate) fn listed<G: Game>(name: &str, rules: G) -> Workload {
    let mut listing = Listing::new();
    run(name, rules, move |rules, state, stream| {
        rules.list(state, &mut listing);
        listing.draw(|total| stream.below(total))
    })
}
