//! The names of what the network is told.

/// What a seat's prospect measures. Each is about 1 at most.
pub(super) const MEASURES: [&str; 15] = [
    "has a full tray",
    "has one dish to go",
    "has two dishes to go",
    "has three dishes to go",
    "looks to go",
    "turns more than usual for the tour",
    "turns more than usual to the nearest dish",
    "chance to reach a dish in one move",
    "is on the tile of a dish",
    "how easy the dishes are to guess",
    "is to move",
    "moves next",
    "still hinders",
    "leads",
    "may repair",
];

/// What the network is told besides the two seats' [`MEASURES`].
pub(super) const SETTING: [&str; 11] = [
    "always",
    "own rough chance",
    "rival's rough chance",
    "rounds played",
    "usual turns to a dish",
    "three players",
    "four players",
    "easy variant",
    "hard variant",
    "sure delivery",
    "no repair twice running",
];
/// How many numbers the network is told.
pub(super) const INPUTS: usize = SETTING.len() + 2 * MEASURES.len();

/// The name of each of the network's inputs.
pub(super) fn input_names() -> impl Iterator<Item = String> {
    let of = |whose: &str| MEASURES.map(|measure| format!("{whose}: {measure}"));
    SETTING.map(String::from).into_iter().chain(of("seat")).chain(of("rival"))
}
