//! The options, with their ranges and defaults.

use piecepack_core::Set;
use piecepack_core::options::{self, Kind, OptionError, OptionSpec};
use serde::{Deserialize, Serialize};

use crate::house_rules::HouseRules;
use crate::limits::{MOST_CASH, MOST_SHIELDS, MOST_WILL};
use crate::{Divider, FirstBidder, Item, LastGuest, Stacks};

/// The options of a game, which [`Rules`](crate::Rules) checks.
///
/// ```
/// use piecepack_core::Game;
/// use under_the_cupboard::{Options, Rules};
///
/// let mut options = Options::default();
/// options.players = 5;
/// options.points.elephant = 20;
/// assert_eq!(Rules::new(options).unwrap().players(), 5);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// How many seats play: 2 to 5.
    pub players: usize,
    /// Each seat's cash at the start: 0 to 500.
    pub cash: u16,
    /// Nimskill's will at the start of each round: 1 to 50.
    pub will_power: u8,
    /// What becomes of discs that were shown but not spent when the will broke.
    pub unplayed_honey: UnplayedHoney,
    /// What things are worth at the end.
    pub points: Points,
    /// Bonuses for sets of magic items: up to 32.
    pub combos: Vec<Combo>,
    /// House rule: how many rounds there are, 1 to 8.
    pub rounds: u8,
    /// House rule: how many elephants are placed in each round but the last, 1 to 5.
    pub elephants: u8,
    /// House rule: the most elephants that are placed in the last round, 1 to 10.
    pub last_elephants: u8,
    /// House rule: the most shields that the first seat of a set may declare, 0 to 4.
    pub most_shields: u8,
    /// House rule: cash for each seat as each round after the first begins, 0 to 100.
    pub income: u16,
    /// House rule: who divides after round 1.
    pub divider: Divider,
    /// House rule: where turns to bid start.
    pub first_bidder: FirstBidder,
    /// House rule: which stacks may take a disc.
    pub stacks: Stacks,
    /// House rule: what the Guest of one round does in the next.
    pub last_guest: LastGuest,
}

impl Default for Options {
    fn default() -> Self {
        Self::with(HouseRules::NONE)
    }
}

/// What becomes of discs that were shown but not spent when Nimskill's will broke.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum UnplayedHoney {
    /// Their owners keep them.
    #[default]
    Returned,
    /// They go to the discard.
    Discarded,
}

/// What things are worth at the end of the game. Each is 0 to 1,000 unless it says otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Points {
    /// For each cube.
    pub nectar: u16,
    /// How many times that a cube of the seat's own colour is worth: 0 to 10.
    pub own_nectar_factor: u16,
    /// For each elephant.
    pub elephant: u16,
    /// For each magic item.
    pub item: u16,
    /// Times the face value of the honey in hand.
    pub honey: u16,
    /// House rule: for each finished visit in which the seat was a Hopeful.
    pub hopeful: u16,
    /// House rule: for each full 10 of cash.
    pub cash: u16,
}

impl Points {
    /// How much cash earns [`cash`](Self::cash) once.
    pub const CASH_UNIT: u16 = 10;
}

impl Default for Points {
    fn default() -> Self {
        Self {
            nectar: 3,
            own_nectar_factor: 2,
            elephant: 10,
            item: 8,
            honey: 1,
            hopeful: 0,
            cash: 0,
        }
    }
}

/// A bonus for holding all of some magic items at the end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Combo {
    /// What it is called: one printable line of up to 100 characters.
    pub name: String,
    /// The items: at least one, and none twice.
    pub items: Vec<Item>,
    /// Its points: 0 to 1,000.
    pub bonus: u16,
}

impl Combo {
    /// A combo, not yet checked.
    pub fn new(name: impl Into<String>, items: impl IntoIterator<Item = Item>, bonus: u16) -> Self {
        Self { name: name.into(), items: items.into_iter().collect(), bonus }
    }

    /// Whether a seat that holds `items` earns the bonus.
    pub fn is_met_by(&self, items: Set<Item>) -> bool {
        self.items.iter().all(|&item| items.contains(item))
    }
}

const POINTS: Kind = Kind::Integer(0, 1000);

pub(crate) const SPECS: &[OptionSpec] = &[
    OptionSpec::new("players", Kind::Integer(2, 5), "How many seats play."),
    OptionSpec::new(
        "cash",
        Kind::Integer(0, MOST_CASH as i64),
        "Each seat's cash at the start, which must last for every auction.",
    ),
    // The shields add up to 60, so no will in this range outlasts them.
    OptionSpec::new(
        "will_power",
        Kind::Integer(1, MOST_WILL as i64),
        "Nimskill's will at the start of each round.",
    ),
    OptionSpec::new(
        "unplayed_honey",
        Kind::Choice(&["returned", "discarded"]),
        "What becomes of discs that were shown but not yet spent when the will breaks.",
    ),
    OptionSpec::new("points", Kind::Table(POINT_SPECS), "What things are worth at the end."),
    OptionSpec::new(
        "combos",
        Kind::List(32, &Kind::Table(COMBO_SPECS)),
        "Bonuses for holding sets of magic items: dragon, onion, head, square and chair.",
    ),
    OptionSpec::house_rule("rounds", Kind::Integer(1, 8), "How many rounds there are."),
    OptionSpec::house_rule(
        "elephants",
        Kind::Integer(1, 5),
        "How many elephants are placed in each round but the last.",
    ),
    OptionSpec::house_rule(
        "last_elephants",
        Kind::Integer(1, 10),
        "The most elephants that are placed in the last round.",
    ),
    OptionSpec::house_rule(
        "most_shields",
        Kind::Integer(0, MOST_SHIELDS as i64),
        "The most shields that the first seat of a set may declare.",
    ),
    OptionSpec::house_rule(
        "income",
        Kind::Integer(0, 100),
        "Cash paid to each seat as each round after the first begins. A seat never holds more than 500.",
    ),
    OptionSpec::house_rule(
        "divider",
        Kind::Choice(&["guest", "next", "trailing"]),
        "Who divides after round 1: the last Guest, the seat on the last divider's left, or the seat with the lowest score.",
    ),
    OptionSpec::house_rule(
        "first_bidder",
        Kind::Choice(&["left", "divider"]),
        "Whether turns to bid start from the divider's left or from the divider.",
    ),
    OptionSpec::house_rule(
        "stacks",
        Kind::Choice(&["any", "even"]),
        "Under `even`, a disc may go only on a stack that has the fewest discs.",
    ),
    OptionSpec::house_rule(
        "last_guest",
        Kind::Choice(&["plays", "rests"]),
        "Under `rests`, the Guest of one round buys honey in the next, but spends none and flips no shield.",
    ),
];

const POINT_SPECS: &[OptionSpec] = &[
    OptionSpec::new("nectar", POINTS, "Points for each nectar cube."),
    OptionSpec::new(
        "own_nectar_factor",
        Kind::Integer(0, 10),
        "How many times that a cube of the seat's own colour is worth.",
    ),
    OptionSpec::new("elephant", POINTS, "Points for each elephant."),
    OptionSpec::new("item", POINTS, "Points for each magic item."),
    OptionSpec::new("honey", POINTS, "Points for each unit of face value of the honey in hand."),
    OptionSpec::house_rule(
        "hopeful",
        POINTS,
        "Points for each finished visit in which the seat was a Hopeful.",
    ),
    OptionSpec::house_rule("cash", POINTS, "Points for each full 10 of cash."),
];

const COMBO_SPECS: &[OptionSpec] = &[
    OptionSpec::new("name", Kind::Text(100), "What the combo is called."),
    OptionSpec::new(
        "items",
        Kind::List(Item::ALL.len(), &Kind::Choice(&Item::NAMES)),
        "The items that one seat must hold: at least one, and none twice.",
    ),
    OptionSpec::new("bonus", POINTS, "The points that it adds."),
];

impl Options {
    /// The defaults, but for these house rules.
    pub(crate) fn with(house: HouseRules) -> Self {
        Self {
            players: 3,
            cash: 100,
            will_power: 50,
            unplayed_honey: UnplayedHoney::default(),
            points: Points::default(),
            combos: vec![Combo::new("Dragon King", [Item::Chair, Item::Dragon], 12)],
            rounds: house.rounds,
            elephants: house.elephants,
            last_elephants: house.last_elephants,
            most_shields: house.most_shields,
            income: 0,
            divider: house.divider,
            first_bidder: house.first_bidder,
            stacks: house.stacks,
            last_guest: house.last_guest,
        }
    }

    /// The cash of a seat that never pays.
    pub(crate) fn most_cash(&self) -> u16 {
        (self.cash + self.income * u16::from(self.rounds - 1)).min(MOST_CASH)
    }

    pub(crate) fn check(&self) -> Result<(), OptionError> {
        options::check(SPECS, self)?;
        for (Combo { items, .. }, number) in self.combos.iter().zip(1..) {
            let repeated = items.iter().enumerate().find(|&(at, item)| items[..at].contains(item));
            let problem = match repeated {
                Some((_, item)) => format!("names the {item} twice"),
                None if items.is_empty() => "must name at least one item".to_owned(),
                None => continue,
            };
            return Err(OptionError::new(&format!("combos.{number}.items"), problem));
        }
        Ok(())
    }
}
