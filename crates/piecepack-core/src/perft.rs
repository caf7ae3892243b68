//! Counting a game tree, to compare one move generator with another.

use crate::Game;

/// How many sequences of exactly `depth` steps follow `state`. Each chance outcome counts once,
/// whatever its weight, and a game that ends sooner counts 0.
///
/// `go_on` is called now and then with the count so far. If it answers `false`, counting stops and
/// the result is `None`.
pub fn perft<G: Game>(
    rules: &G,
    state: &G::State,
    depth: usize,
    mut go_on: impl FnMut(u64) -> bool,
) -> Option<u64> {
    const POSITIONS_BETWEEN_CALLS: u32 = 1 << 16;
    let (mut count, mut visited) = (0, 0u32);
    // A stack of our own, so that no depth overflows the thread's.
    let mut pending = vec![(*state, depth)];
    while let Some((state, left)) = pending.pop() {
        match left {
            0 => count += 1,
            1 => rules.actions(&state, |_, _| count += 1),
            _ => rules.actions(&state, |action, _| {
                let mut next = state;
                rules.play_unchecked(&mut next, action);
                pending.push((next, left - 1));
            }),
        }
        visited = visited.wrapping_add(1);
        if visited.is_multiple_of(POSITIONS_BETWEEN_CALLS) && !go_on(count) {
            return None;
        }
    }
    Some(count)
}
