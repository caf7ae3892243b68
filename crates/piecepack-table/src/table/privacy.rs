//! Whether a seat has anything to hide, worked out from the [`Game`] trait alone.

use piecepack_core::{Game, Seat, Seed, Viewer};

/// A secret that a spectator would guess nine times in ten escapes this many samples with a chance
/// of 2 in 10¹².
const SAMPLES: usize = 256;

/// Whether the seat's view differs in some state that a spectator cannot tell from this one.
pub(crate) fn knows_a_secret<G: Game>(rules: &G, state: &G::State, seat: Seat) -> bool {
    let (own, public) = (rules.view(state, seat.into()), rules.view(state, Viewer::Table));
    // Not the game's seed, on which nothing that a seat can notice may depend.
    let mut stream = Seed::new(0).thought(seat, 0);
    (0..SAMPLES).any(|_| rules.view(&rules.sample(&public, &mut stream), seat.into()) != own)
}

/// Whether the seat is to act, and a spectator would not see all of some choice.
pub(crate) fn chooses_in_secret<G: Game>(rules: &G, state: &G::State, seat: Seat) -> bool {
    let is_hidden =
        |action| rules.tell(state, action, seat.into()) != rules.tell(state, action, Viewer::Table);
    rules.to_act(state) == Some(seat.into()) && rules.legal(state).into_iter().any(is_hidden)
}
