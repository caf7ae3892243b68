//! A setup as the `[position]` table of a record. The project's `docs/positions.md` has each key.

mod grid;
mod phase;

pub(crate) use phase::name as phase_name;

use piecepack_core::notation::NotationError;
use piecepack_core::position::{Field, Position};
use piecepack_core::text::counted;
use piecepack_core::{Seat, SetupError};

use crate::house_rules::HouseRules;
use crate::{Colour, Disc, Haul, Options, Phase, Setup, Shield};

const KEYS: &[&str] = &[
    "phase",
    "round",
    "divider",
    "first_divider",
    "guest",
    "resting",
    "hopeful_visits",
    "will",
    "flipped",
    "cash",
    "hands",
    "picks",
    "winnings",
    "items",
    "stacks",
    "grid",
    "stash",
    "seat",
    "dice",
    "bid",
    "high_bidder",
    "bidders",
    "buyers",
    "most",
    "declared",
    "left",
    "unspent",
];

pub(crate) const SEAT_KEYS: &[&str] = &[
    "cash",
    "hands",
    "picks",
    "winnings",
    "items",
    "stacks",
    "hopeful_visits",
    "divider",
    "guest",
    "seat",
];

/// What the terminal shows for a hand, a stack or a stash that holds nothing.
const NOTHING: [&str; 4] = ["-", "empty", "gone", "nothing"];

pub(crate) fn write(setup: &Setup) -> Position {
    let mut out = Position::default();
    phase::write(setup.phase, &mut out);
    out.put("round", setup.round);
    if setup.phase != Phase::ChoosingDivider {
        out.put("divider", setup.divider);
        out.put("first_divider", setup.first_divider.filter(|&first| first != setup.divider));
    }
    out.put("guest", setup.guest);
    out.put("resting", setup.resting);
    let visits = &setup.hopeful_visits;
    out.put("hopeful_visits", visits.iter().any(|&count| count > 0).then_some(visits));
    out.put("will", setup.will.filter(|&will| will > 0));
    let flipped = setup.flipped.iter().flat_map(|(shield, count)| vec![shield; count.into()]);
    out.put_words("flipped", flipped);
    out.put("cash", &setup.cash);
    out.put_entries("hands", setup.hands.iter().copied());
    out.put_entries(
        "picks",
        Seat::ALL.into_iter().zip(&setup.hands).zip(&setup.picks).map(|((seat, hand), pick)| {
            match setup.phase {
                Phase::Picking { seat: next }
                    if seat < next && !hand.is_empty() && setup.resting != Some(seat) =>
                {
                    Some(pick.map_or_else(|| "?".to_owned(), |disc| disc.to_string()))
                }
                _ => None,
            }
        }),
    );
    out.put_entries("winnings", setup.winnings.iter().copied().map(haul_words));
    out.put_entries("items", setup.items.iter().copied());
    out.put_entries("stacks", setup.stacks.iter().copied());
    out.put(
        "grid",
        (setup.phase.has_guest() && setup.phase != Phase::Over).then(|| grid::write(setup)),
    );
    out.put_words("stash", haul_words(setup.stash));
    out
}

/// Such as `3 red` and `1 elephant`.
fn haul_words(haul: Haul) -> impl Iterator<Item = String> {
    let cubes = haul.nectar.iter().map(|(colour, count)| format!("{count} {colour}"));
    cubes.chain((haul.elephants > 0).then(|| counted(haul.elephants, "elephant")))
}

pub(crate) fn read(mut text: Position, options: &Options) -> Result<Setup, SetupError> {
    text.allow(KEYS)?;
    let players = options.players;
    let picks = each_seat(&mut text, "picks", players, read_pick)?;
    let mut setup = Setup {
        divider: text.take("divider").one()?.unwrap_or(Seat::FIRST),
        first_divider: text.take("first_divider").one()?,
        guest: text.take("guest").one()?,
        resting: text.take("resting").one()?,
        hopeful_visits: text.take("hopeful_visits").read(|word| {
            word.parse().map_err(|_| NotationError::expected("a number of visits", word))
        })?,
        will: text.take("will").number()?,
        cash: text.take("cash").read(|word| {
            word.parse().map_err(|_| NotationError::expected("an amount of cash", word))
        })?,
        hands: each_seat(&mut text, "hands", players, Field::set)?,
        picks: picks.iter().map(|pick| pick.flatten()).collect(),
        winnings: each_seat(&mut text, "winnings", players, read_haul)?,
        items: each_seat(&mut text, "items", players, Field::set)?,
        stacks: each_seat(&mut text, "stacks", players, Field::set)?,
        stash: read_haul(&text.take("stash"))?,
        ..Setup::default()
    };
    text.take("flipped")
        .all::<Shield>()?
        .into_iter()
        .for_each(|shield| setup.flipped.insert(shield));
    let name = text.take("phase").choice(&phase::NAMES)?;
    let round = text.take("round").number()?;
    setup.round = round.unwrap_or(if name == Some("over") { options.rounds } else { 1 });
    let visitor = grid::read(&text.take("grid"), &mut setup)?;
    let picked = Seat::ALL.into_iter().zip(picks).filter_map(|(seat, pick)| pick.map(|_| seat));
    let clues = phase::Clues {
        setup: &setup,
        players,
        house: HouseRules::of(options),
        visitor,
        picked: picked.collect(),
    };
    setup.phase = clues.read(name, &mut text)?;
    text.finish(phase::name(setup.phase)).map(|()| setup)
}

fn each_seat<T: Default>(
    text: &mut Position,
    key: &'static str,
    players: usize,
    read: impl Fn(&Field) -> Result<T, SetupError>,
) -> Result<Vec<T>, SetupError> {
    let read = |(_, entry): &(Seat, Field)| match NOTHING.contains(&&*entry.text()) {
        true => Ok(T::default()),
        false => read(entry),
    };
    text.take(key).for_seats(players)?.iter().map(read).collect()
}

/// `None` for a seat that has not picked, and `Some(None)` for a pick that is not known.
fn read_pick(entry: &Field) -> Result<Option<Option<Disc>>, SetupError> {
    if matches!(&*entry.text(), "?" | "??") { Ok(Some(None)) } else { Ok(entry.one()?.map(Some)) }
}

/// Reads colours and `elephant`, each after its count unless that is 1.
fn read_haul(field: &Field) -> Result<Haul, SetupError> {
    const EXPECTED: &str = "a colour or `elephants`, as in `3 red 1 blue 2 elephants`";
    let (text, mut haul) = (field.text(), Haul::default());
    let mut words =
        text.split_whitespace().filter(|&word| word != "and" && !NOTHING.contains(&word));
    while let Some(first) = words.next() {
        let (count, noun) = match first.parse::<u8>() {
            Ok(count) => (count, words.next().unwrap_or_default()),
            Err(_) => (1, first),
        };
        match noun.parse::<Colour>() {
            Ok(colour) => (0..count).for_each(|_| haul.nectar.insert(colour)),
            Err(_) if matches!(noun, "elephant" | "elephants") => {
                haul.elephants = haul.elephants.saturating_add(count);
            }
            Err(_) => return Err(field.error(NotationError::expected(EXPECTED, noun))),
        }
    }
    Ok(haul)
}
