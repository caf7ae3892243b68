//! The preset `balanced`, which is ours and no part of the published game.

/// Each number of players, with the options that change for it, spelled as `--set` takes them.
pub(crate) const BALANCED: [(usize, &[&str]); 4] = [
    (2, &["last_elephants=2", "points.honey=0"]),
    (3, &["last_elephants=1", "most_shields=3", "points.honey=0"]),
    (4, &["last_elephants=1", "most_shields=3", "last_guest=rests", "points.honey=0"]),
    (5, &["rounds=5", "last_elephants=1", "last_guest=rests", "points.honey=0"]),
];
