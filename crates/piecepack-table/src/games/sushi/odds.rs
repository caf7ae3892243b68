//! The chances of what a viewer has not seen.

use choosy_sushi::Dish;
use piecepack_core::{Coin, Finite};

use super::scene::{Scene, tint};
use crate::present::extras::Odds;
use crate::{Picture, Tint};

pub(super) fn odds(scene: &Scene<'_>) -> Odds {
    let dishes = scene.view.belt().dishes();
    let chances = dishes
        .map(|(square, dish)| (square.number().to_string(), scene.odds.values(dish).to_vec()))
        .collect();
    let mut picture = Picture::new();
    let missing = scene.missing();
    if !missing.is_empty() && scene.view.belt().dishes().next().is_some() {
        picture.line().add(Tint::Strong, "Where the dishes that you need are:");
    }
    for coin in missing {
        let chance = |dish| {
            let is_of_suit = scene.view.suit(dish) == Some(coin.suit());
            if is_of_suit { scene.odds.values(dish)[coin.value().index()] } else { 0.0 }
        };
        if let Some(places) = places(scene, chance) {
            add_line(&mut picture, coin, &places);
        }
    }
    Odds { chances, picture }
}

fn add_line(picture: &mut Picture, coin: Coin, places: &str) {
    let lead = format!("  {coin}  ");
    for (index, line) in textwrap::wrap(places, Picture::WIDTH - lead.len()).iter().enumerate() {
        let lead = if index == 0 { lead.clone() } else { " ".repeat(lead.len()) };
        picture.line().add(tint(coin.suit()), lead).add(Tint::Plain, line);
    }
}

/// `25% each at 3, 9; 10% at 12`, the likeliest first. `None` if no dish has a chance.
fn places(scene: &Scene<'_>, chance: impl Fn(Dish) -> f64) -> Option<String> {
    let percent = |dish| (chance(dish) > 0.0).then(|| percent(chance(dish)));
    let mut shares: Vec<_> = scene.view.belt().dishes().filter_map(|(_, it)| percent(it)).collect();
    shares.sort_unstable_by(|a, b| b.cmp(a));
    let groups = shares.chunk_by(|a, b| a == b).map(|group| {
        let squares = scene.squares_of(|dish| percent(dish) == Some(group[0]));
        match *group {
            [100] => format!("at {squares}"),
            [share] => format!("{share}% at {squares}"),
            _ => format!("{}% each at {squares}", group[0]),
        }
    });
    (!shares.is_empty()).then(|| groups.collect::<Vec<_>>().join("; "))
}

pub(super) fn percent(chance: f64) -> u8 {
    (100.0 * chance).round() as u8
}
