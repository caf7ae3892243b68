//! A setup as the `[position]` table of a record. The project's `docs/positions.md` has each key.

mod belt;
mod knowledge;

use piecepack_core::position::{Field, Position};
use piecepack_core::{Coin, Finite, Seat, Set, SetupError, Suit, Value, require};

use crate::{Belt, Direction, Dish, Phase, PlacedDish, Purpose, Setup, Spot, Square, Variant};

const KEYS: &[&str] = &[
    "phase",
    "seat",
    "first",
    "turns",
    "repaired",
    "belt",
    "waiters",
    "trays",
    "orders",
    "face_up",
    "shown",
    "looked",
    "refused",
    "ruled_out",
    "dealt",
    "roll",
    "purpose",
    "direction",
    "looks",
    "just_looked",
    "drawn",
    "rolling",
    "leaders",
    "winner",
];

pub(crate) const SEAT_KEYS: &[&str] = &["waiters", "trays", "orders", "looked", "refused"];

const PHASES: [&str; 14] = [
    "turn", "roll", "walk", "look", "slide", "push", "pick_up", "carry", "return", "order", "deal",
    "start", "roll_off", "over",
];

const PURPOSES: [&str; 6] = ["move", "monitor", "run", "repair", "deliver", "carry"];

/// How many squares a row of the belt shows.
const ROW: u8 = 10;

pub(crate) fn write(setup: &Setup, players: usize, variant: Variant) -> Position {
    let mut out = Position::default();
    let seats = || Set::<Seat>::first_n(players).iter();
    let in_reading_order = |test: &dyn Fn(&PlacedDish) -> bool| {
        let mut dishes: Vec<_> = setup.dishes.iter().filter(|dish| test(dish)).collect();
        dishes.sort_by_key(|dish| reading_order(dish));
        dishes.into_iter().map(name).collect::<Vec<_>>()
    };
    write_phase(setup, &mut out);
    out.put("seat", setup.seat);
    out.put("first", setup.first);
    out.put("turns", setup.turns);
    out.put_words("repaired", setup.repaired);
    out.put("belt", (!setup.dishes.is_empty()).then(|| draw_belt(setup, variant)));
    out.put("waiters", Some(&setup.waiters).filter(|waiters| !waiters.is_empty()));
    out.put_entries(
        "trays",
        seats().map(|seat| in_reading_order(&|dish| dish.spot == Spot::Tray(seat))),
    );
    out.put_entries("orders", setup.orders.iter().copied());
    out.put_words("face_up", in_reading_order(&|dish| dish.face_up && dish.square().is_some()));
    out.put_words("shown", in_reading_order(&|dish| dish.shown && !dish.face_up));
    out.put_entries(
        "looked",
        seats().map(|seat| in_reading_order(&|dish| dish.looked_at_by.contains(seat))),
    );
    out.put_entries(
        "refused",
        seats().map(|seat| in_reading_order(&|dish| dish.refused_by.contains(seat))),
    );
    let values = Variant::Easy.values().iter();
    out.put_entries(
        "ruled_out",
        values.map(|value| in_reading_order(&|dish| dish.ruled_out.contains(value))),
    );
    if !setup.dishes.is_sorted_by_key(reading_order) {
        out.put_words("dealt", setup.dishes.iter().map(name));
    }
    out
}

/// Along the belt, and then tray by tray.
fn reading_order(dish: &PlacedDish) -> (usize, Option<Coin>) {
    match dish.spot {
        Spot::Belt(square) => (square.index(), None),
        Spot::Tray(seat) => (Square::COUNT + seat.index(), dish.coin()),
    }
}

/// A dish on the belt goes by its square, and one on a tray by its coin.
fn name(dish: &PlacedDish) -> String {
    dish.square().map_or_else(|| face(dish), |square| square.to_string())
}

fn face(dish: &PlacedDish) -> String {
    dish.coin().map_or_else(|| format!("{}?", dish.suit), |coin| coin.to_string())
}

fn draw_belt(setup: &Setup, variant: Variant) -> Vec<String> {
    let square = |number| {
        let dish = setup.dishes.iter().find(|dish| dish.square() == Some(Square(number)));
        dish.map_or_else(|| " ..".to_owned(), |dish| format!(" {}", face(dish)))
    };
    let row = |first| format!("{first:2}:{}", (first..first + ROW).map(square).collect::<String>());
    (0..Belt::new(variant).square_count()).step_by(ROW.into()).map(row).collect()
}

fn write_phase(setup: &Setup, out: &mut Position) {
    out.put("phase", setup.phase.name());
    match setup.phase {
        Phase::Order { drawn } => out.put("drawn", drawn),
        Phase::RollOff { rolling, leaders, best } => {
            out.put_words("rolling", rolling);
            out.put_words("leaders", leaders);
            out.put("roll", best);
        }
        Phase::Roll { purpose: Purpose::Repair(direction) } => {
            out.put("purpose", "repair");
            out.put("direction", direction);
        }
        Phase::Roll { purpose } => out.put("purpose", purpose),
        Phase::Walk { most } | Phase::Slide { most } | Phase::Carry { most } => {
            out.put("roll", most)
        }
        Phase::Push { most, direction } => {
            out.put("roll", most);
            out.put("direction", direction);
        }
        Phase::Look { left, looked } => {
            out.put("looks", left);
            let dishes = looked.iter().filter_map(|dish| setup.dishes.get(dish.index()));
            out.put_words("just_looked", dishes.map(name));
        }
        Phase::Over { winner } => out.put("winner", winner),
        Phase::Deal { .. } | Phase::Start | Phase::Turn | Phase::PickUp | Phase::Return => {}
    }
}

pub(crate) fn read(
    mut text: Position,
    players: usize,
    variant: Variant,
) -> Result<Setup, SetupError> {
    text.allow(KEYS)?;
    let phase = text.take("phase").choice(&PHASES)?.unwrap_or("turn");
    let belt = text.take("belt");
    let (dishes, needed) = belt::read(&belt)?;
    let mut setup = Setup { dishes, ..Setup::default() };
    for (seat, tray) in text.take("trays").for_seats(players)? {
        let coins = read_coins(&tray, belt::is_blank)?.into_iter();
        setup.dishes.extend(coins.map(|coin| PlacedDish::known(Spot::Tray(seat), coin)));
    }
    if !matches!(phase, "order" | "deal") {
        let given = setup.dishes.len();
        setup.fill_belt(variant);
        require!(
            setup.dishes.len() == given || belt.text().is_empty(),
            "belt",
            "it has no dish, so the trays must hold them all"
        );
    }
    setup.dishes.sort_by_key(reading_order);
    setup.reorder(&text.take("dealt"))?;
    let looked = text.take("looked");
    let nobody_looked = looked.is_given() && looked.text().is_empty();
    setup.read_knowledge(&looked, &mut text, players)?;

    for (_, order) in text.take("orders").for_seats(players)? {
        setup.orders.push(read_coins(&order, is_unknown)?.into_iter().collect());
    }
    setup.waiters = text.take("waiters").all()?;
    setup.first = text.take("first").one()?;
    setup.turns = text.take("turns").number()?.unwrap_or(0);
    setup.repaired = text.take("repaired").set()?;
    let seat = text.take("seat").one()?;
    setup.phase = setup.read_phase(phase, &mut text, players)?;
    setup.seat = seat.unwrap_or(match setup.phase {
        Phase::Order { drawn } => Seat::from_index((drawn / 4).into()).unwrap_or(Seat::FIRST),
        Phase::Start => Seat::from_index(setup.waiters.len()).unwrap_or(Seat::FIRST),
        Phase::RollOff { rolling, .. } => rolling.first().unwrap_or(Seat::FIRST),
        Phase::Over { winner: Some(winner) } => winner,
        _ => Seat::FIRST,
    });
    if !setup.phase.is_dealing() && !nobody_looked {
        setup.credit_typed_values(needed, players);
    }
    if variant != Variant::Easy {
        setup.order_needed(needed, players);
    }
    text.finish(phase).map(|()| setup)
}

/// The coins of a tray or an order, without the words that stand in for a missing one.
fn read_coins(field: &Field, is_missing: fn(&str) -> bool) -> Result<Vec<Coin>, SetupError> {
    let read = |word: &str| (!is_missing(word)).then(|| belt::unmarked(word).parse()).transpose();
    Ok(field.read(read)?.into_iter().flatten().collect())
}

/// Whether the word is `?` or `??`, or a suit with no value such as `S?`.
fn is_unknown(word: &str) -> bool {
    matches!(word, "?" | "??")
        || word.strip_suffix('?').is_some_and(|suit| suit.parse::<Suit>().is_ok())
}

impl Setup {
    /// Puts the dishes that are named first, in that order.
    fn reorder(&mut self, dealt: &Field) -> Result<(), SetupError> {
        let named = self.named(dealt)?;
        let mut left: Vec<_> = self.dishes.drain(..).map(Some).collect();
        for index in named {
            let twice = || dealt.error("a dish is named twice");
            self.dishes.push(left[index].take().ok_or_else(twice)?);
        }
        self.dishes.extend(left.into_iter().flatten());
        Ok(())
    }

    fn read_phase(
        &self,
        name: &str,
        text: &mut Position,
        players: usize,
    ) -> Result<Phase, SetupError> {
        let needed = |key| SetupError::new(key, format_args!("the phase `{name}` needs this key"));
        let roll =
            |text: &mut Position| text.take("roll").one::<Value>()?.ok_or_else(|| needed("roll"));
        let direction = |text: &mut Position| {
            let sign =
                text.take("direction").choice(&["+", "-"])?.ok_or_else(|| needed("direction"))?;
            Ok::<_, SetupError>(if sign == "+" { Direction::Forward } else { Direction::Backward })
        };
        Ok(match name {
            "order" => Phase::Order { drawn: text.take("drawn").number()?.unwrap_or(0) },
            "deal" => Phase::Deal { dealt: self.dishes.len().try_into().unwrap_or(u8::MAX) },
            "start" => Phase::Start,
            "roll_off" => {
                let (rolling, leaders) = (text.take("rolling").set()?, text.take("leaders").set()?);
                let rolling =
                    if rolling.is_empty() { Set::first_n(players) - leaders } else { rolling };
                Phase::RollOff {
                    rolling,
                    leaders,
                    best: text.take("roll").one()?.unwrap_or(Value::Null),
                }
            }
            "roll" => Phase::Roll {
                purpose: match text
                    .take("purpose")
                    .choice(&PURPOSES)?
                    .ok_or_else(|| needed("purpose"))?
                {
                    "move" => Purpose::Move,
                    "monitor" => Purpose::Monitor,
                    "run" => Purpose::Run,
                    "repair" => Purpose::Repair(direction(text)?),
                    "deliver" => Purpose::Deliver,
                    _ => Purpose::Carry,
                },
            },
            "walk" => Phase::Walk { most: roll(text)? },
            "look" => Phase::Look {
                left: text.take("looks").number()?.ok_or_else(|| needed("looks"))?,
                looked: self
                    .named(&text.take("just_looked"))?
                    .into_iter()
                    .filter_map(Dish::from_index)
                    .collect(),
            },
            "slide" => Phase::Slide { most: roll(text)? },
            "push" => Phase::Push { most: roll(text)?, direction: direction(text)? },
            "pick_up" => Phase::PickUp,
            "carry" => Phase::Carry { most: roll(text)? },
            "return" => Phase::Return,
            "over" => Phase::Over { winner: text.take("winner").one()? },
            _ => Phase::Turn,
        })
    }
}
