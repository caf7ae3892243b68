//! The options, and what each variant puts in play.

use piecepack_core::options::{Kind, OptionSpec};
use piecepack_core::{Coin, Set, Value};
use serde::{Deserialize, Serialize};

use crate::{Direction, Dish, Square};

/// The options of a game, not yet checked. Change the defaults and give them to
/// [`Game::new`](piecepack_core::Game::new).
///
/// ```
/// use choosy_sushi::{Options, Rules, Variant};
/// use piecepack_core::Game;
///
/// let mut options = Options::default();
/// options.players = 3;
/// options.variant = Variant::Easy;
/// assert_eq!(Rules::new(options)?.players(), 3);
/// # Ok::<(), piecepack_core::options::OptionError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// How many seats play: 2 to 4.
    pub players: usize,
    /// Which of the published games is played.
    pub variant: Variant,
    /// The ways that a chain may slide.
    pub belt: Conveyor,
    /// Whether the leading part of a chain may slide off alone.
    pub split_chains: bool,
    /// The belt's path in `hard`: 19 letters of `N`, `E`, `S` and `W`.
    pub layout: String,
    /// After this many finished turns the game is drawn: 1 to 1,000,000.
    pub turn_limit: u32,
    /// House rule: whether a seat that repaired on its last turn may repair again.
    pub repeat_repair: bool,
    /// House rule: whether a delivery needs a roll.
    pub delivery: Delivery,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            players: 2,
            variant: Variant::Standard,
            belt: Conveyor::Clockwise,
            split_chains: false,
            layout: "EEEEESSSWWWWWSSSEEE".to_owned(),
            turn_limit: 10_000,
            repeat_repair: true,
            delivery: Delivery::Roll,
        }
    }
}

/// The highest `turn_limit`.
pub(crate) const MOST_TURNS: u32 = 1_000_000;

pub(crate) const SPECS: &[OptionSpec] = &[
    OptionSpec::new("players", Kind::Integer(2, 4), "How many seats play."),
    OptionSpec::new(
        "variant",
        Kind::Choice(&["standard", "easy", "hard"]),
        "In `easy` each seat collects the ace to 4 of its own suit, in order. In `hard` the belt is \
         a winding path with dishes on both tracks.",
    ),
    OptionSpec::new(
        "belt",
        Kind::Choice(&["clockwise", "either"]),
        "The ways that a chain may slide.",
    ),
    OptionSpec::new(
        "split_chains",
        Kind::Flag,
        "Whether the leading part of a chain may slide off alone.",
    ),
    OptionSpec::new(
        "layout",
        Kind::Text(100),
        "The belt's path in `hard`: 19 letters of N, E, S and W, the steps from tile 0 to tile 19. \
         Tiles three or more apart along the path may not touch, even at a corner.",
    ),
    OptionSpec::new(
        "turn_limit",
        Kind::Integer(1, MOST_TURNS as i64),
        "After this many finished turns, nobody wins.",
    ),
    OptionSpec::house_rule(
        "repeat_repair",
        Kind::Flag,
        "Whether a seat that repaired on its last turn may repair again.",
    ),
    OptionSpec::house_rule(
        "delivery",
        Kind::Choice(&["roll", "sure"]),
        "Under `sure`, a seat that delivers wins at once, with no roll.",
    ),
];

/// One of the three published games.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Variant {
    /// Secret orders, on a ring.
    Standard,
    /// Each seat needs the ace, 2, 3 and 4 of its own suit, in that order.
    Easy,
    /// Secret orders, on an open path whose two tracks make one loop.
    Hard,
}

impl Variant {
    /// Every variant.
    pub const ALL: [Self; 3] = [Self::Standard, Self::Easy, Self::Hard];

    /// The values that the dishes of each suit have.
    #[inline]
    pub fn values(self) -> Set<Value> {
        match self {
            Self::Easy => Set::all() - Set::of(Value::Null) - Set::of(Value::Five),
            Self::Standard | Self::Hard => Set::all(),
        }
    }

    pub(crate) fn coins(self) -> Set<Coin> {
        // The values' bits, once for each suit.
        Set::from_bits(self.values().bits() * 0b000001_000001_000001_000001)
    }

    #[inline]
    pub(crate) fn dish_count(self) -> u8 {
        if self == Self::Easy { 16 } else { 24 }
    }

    /// Half of the dishes go in a row centred on squares 6 and 7, and half 20 squares further on.
    #[inline]
    pub(crate) fn first_square(self, dish: Dish) -> Square {
        let row = self.dish_count() / 2;
        Square(7 - row / 2 + dish.0 % row + dish.0 / row * 20)
    }
}

/// The ways that a chain may slide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Conveyor {
    /// Only `+`, as a conveyor does.
    Clockwise,
    /// `+` or `-`.
    Either,
}

impl Conveyor {
    /// Both settings.
    pub const ALL: [Self; 2] = [Self::Clockwise, Self::Either];

    /// The directions that are allowed.
    #[inline]
    pub const fn directions(self) -> &'static [Direction] {
        match self {
            Self::Clockwise => &[Direction::Forward],
            Self::Either => &Direction::ALL,
        }
    }
}

/// How a full tray is delivered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Delivery {
    /// The seat must roll the value of its dish of its own suit.
    Roll,
    /// The seat wins at once.
    Sure,
}
