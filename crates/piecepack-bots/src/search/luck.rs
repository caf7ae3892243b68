//! What a run of chance steps was worth.
//!
//! What chance did is compared with what else it might have done, by the same playouts. So luck
//! averages zero, however well or badly the playouts judge a position.

use piecepack_core::{Actor, Finite, Game, Seat, Seed, Stream};

use super::Hurry;
use super::playout::{Counsel, MOST_STEPS, Playouts, World, draw_luck};
use crate::{Chances, Guide};

/// Each seat's chance in the view before the run, and in the view after it.
pub(super) fn measure<G: Game>(
    counsel: Counsel<'_, impl Guide<G>>,
    rules: &G,
    views: &[G::View; 2],
    most_worlds: u32,
    hurry: Option<&Hurry>,
    mut stream: Stream,
) -> [Chances; 2] {
    let mut playouts = Playouts::new(counsel, rules, &views[0], None);
    let (mut sums, mut worlds) = ([[0.0; Seat::COUNT]; 2], 0);
    while worlds == 0 || (worlds < most_worlds && !hurry.is_some_and(Hurry::is_raised)) {
        let luck = draw_luck(&mut stream);
        for (view, sums) in views.iter().zip(&mut sums) {
            let state = dealt(rules, view, &mut Seed::new(luck).picks(Seat::FIRST));
            let chances = playouts.play_plainly(&World { state, luck, earlier: worlds });
            sums.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += f64::from(chance));
        }
        worlds += 1;
    }
    sums.map(|sums| sums.map(|sum| (sum / f64::from(worlds)) as f32))
}

/// A state that fits the view, played on for as long as chance is to act.
fn dealt<G: Game>(rules: &G, view: &G::View, stream: &mut Stream) -> G::State {
    let mut state = rules.sample(view, stream);
    for _ in 0..MOST_STEPS {
        let is_due = rules.to_act(&state) == Some(Actor::Chance);
        let drawn = is_due.then(|| rules.draw(&state, |total| stream.below(total)));
        let Some(action) = drawn.flatten() else { break };
        rules.play_unchecked(&mut state, action);
    }
    state
}
