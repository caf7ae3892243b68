//! Counting a game tree, to compare one move generator with another.

use crate::Game;

/// How many sequences of exactly `depth` steps follow `state`. Each chance outcome counts once,
/// whatever its weight, and a game that ends sooner counts 0. Memory grows with the depth.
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
    // Stacks of our own, so that no depth overflows the thread's: the positions from the root down,
    // and the actions yet to be tried, each with the depth of its position.
    let (mut line, mut untried) = (Vec::new(), Vec::new());
    let mut position = *state;
    loop {
        let level = line.len();
        match depth - level {
            0 => count += 1,
            1 => rules.actions(&position, |_, _| count += 1),
            _ => {
                rules.actions(&position, |action, _| untried.push((level, action)));
                line.push(position);
            }
        }
        visited = visited.wrapping_add(1);
        if visited.is_multiple_of(POSITIONS_BETWEEN_CALLS) && !go_on(count) {
            return None;
        }
        let Some((level, action)) = untried.pop() else { return Some(count) };
        line.truncate(level + 1);
        position = line[level];
        rules.play_unchecked(&mut position, action);
    }
}
