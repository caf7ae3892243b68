//! The preset `balanced`, which is ours and no part of the published game.

/// Each number of players, with the options that change for it, spelled as `--set` takes them.
pub(crate) const BALANCED: [(usize, &[&str]); 4] = [
    (2, &["last_elephants=1", "income=20", "points.item=25"]),
    (
        3,
        &[
            "last_elephants=1",
            "rounds=6",
            "income=20",
            "divider=trailing",
            "points.honey=0",
            "points.item=25",
        ],
    ),
    (4, &["last_elephants=1", "rounds=8", "income=20", "divider=trailing", "points.honey=0"]),
    (
        5,
        &[
            "last_elephants=1",
            "rounds=8",
            "income=20",
            "divider=trailing",
            "points.honey=0",
            "last_guest=rests",
            "points.item=40",
        ],
    ),
];
