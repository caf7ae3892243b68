//! The lines of text that go with the belt: its legend, and what the viewer has learnt.

use choosy_sushi::Variant;
use piecepack_core::{Coin, Seat, text};

use super::scene::Scene;
use crate::{Picture, Tint};

pub(super) struct Note {
    pub(super) text: String,
    /// Whether a short screen can do without it.
    is_aside: bool,
}

impl Note {
    pub(super) fn tint(&self) -> Tint {
        if self.is_aside { Tint::Faint } else { Tint::Plain }
    }

    pub(super) fn add_to(&self, picture: &mut Picture) {
        for line in textwrap::wrap(&self.text, Picture::WIDTH) {
            if self.is_aside { picture.aside() } else { picture.line() }.add(self.tint(), line);
        }
    }
}

/// The notes, most useful first. `mark` is how the picture marks a square.
pub(super) fn notes(scene: &Scene<'_>, mark: &str) -> Vec<Note> {
    let needed = if scene.me().is_some() { "M3* you need it  " } else { "" };
    let legend =
        ["S suns  M moons  C crowns  A arms".to_owned(), format!("M? unseen  {needed}M3^ face up")];
    let others = scene.view.seats().iter().filter(|&seat| scene.me() != Some(seat));
    let asides = legend.into_iter().chain(others.filter_map(|seat| looks(scene, seat)));
    let vital = marks(scene, mark).into_iter().chain(needs(scene));
    let vital = vital.map(|text| Note { text, is_aside: false });
    vital.chain(asides.map(|text| Note { text, is_aside: true })).collect()
}

fn marks(scene: &Scene<'_>, mark: &str) -> Option<String> {
    match scene.walks().min_by_key(|by| (by.distance(), -by.get())) {
        Some(by) => Some(format!("{mark} is in reach: type a distance, such as {by}")),
        None => scene.has_marks().then(|| format!("{mark} marks a choice")),
    }
}

fn needs(scene: &Scene<'_>) -> Option<String> {
    let needs = scene.view.needs(scene.me()?).filter(|needs| !needs.is_empty())?;
    let when =
        if scene.view.variant() == Variant::Easy { "Next you need" } else { "You still need" };
    let needs = needs.iter().map(|coin| whereabouts(scene, coin));
    Some(format!("{when} {}.", text::list(needs, "and")))
}

/// `M3 (at 12)`, or the bare coin while it could be any of several dishes.
fn whereabouts(scene: &Scene<'_>, coin: Coin) -> String {
    match scene.squares_of(|dish| scene.coin(dish) == Some(coin)) {
        square if square.is_empty() => coin.to_string(),
        square => format!("{coin} (at {square})"),
    }
}

/// The dishes that another seat was seen to look at or refuse.
fn looks(scene: &Scene<'_>, seat: Seat) -> Option<String> {
    let seen = [("looked at", scene.view.looked_at(seat)), ("refused", scene.view.refused(seat))];
    let seen = seen.map(|(did, dishes)| (did, scene.squares_of(|dish| dishes.contains(dish))));
    let seen: Vec<_> = seen
        .iter()
        .filter(|(_, at)| !at.is_empty())
        .map(|(did, at)| format!("{did} {at}"))
        .collect();
    (!seen.is_empty()).then(|| format!("{} {}.", scene.names.subject(seat), seen.join("; ")))
}
