//! A position that anyone can fill in.

use std::collections::BTreeMap;

use piecepack_core::{Bag, Finite, Pawn, Seat, Set};
use serde::{Deserialize, Serialize};

use crate::board::{Board, SHIELDS_OF_EACH_VALUE};
use crate::{Cell, Colour, Disc, Grid, Haul, Item, Phase, Shield, State, TileColour, View};

/// A position in the game's own words, not yet checked. Change the defaults and give it to
/// [`Rules::set_up`](crate::Rules::set_up). It need not be one that play can reach.
///
/// Lists go by seat, from seat 1, and may stop early. The discard and the bank hold whatever is
/// nowhere else.
///
/// ```
/// use piecepack_core::{Game, Pawn, Seat, Seed, Viewer};
/// use under_the_cupboard::{Colour, Phase, Rules, Setup};
///
/// // The Guest stands on a1, and the only cube left is on a blue tile two along.
/// let (from, to) = ("a1".parse()?, "c1".parse()?);
/// let mut setup = Setup::default();
/// setup.phase = Phase::Rolling { guest: Pawn { seat: Seat::FIRST, place: from } };
/// setup.blue.insert(to);
/// setup.cubes.insert(to, Colour::Green);
///
/// let rules = Rules::default();
/// let state = rules.set_up(&setup, &mut Seed::new(1).dice())?;
/// assert_eq!(rules.view(&state, Viewer::Table).grid().risk(from), 15); // Of 36 throws.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The next step. By default seat 1 stacks the 16.
    pub phase: Phase,
    /// The round. By default the first.
    pub round: u8,
    /// This round's divider. By default seat 1.
    pub divider: Seat,
    /// The divider of round 1, from whom the order of play counts. By default this round's.
    pub first_divider: Option<Seat>,
    /// The Guest, once the will is broken. By default the one that the phase names, or else seat 1.
    pub guest: Option<Seat>,
    /// The Guest of the round before, which counts only while it rests. By default the divider.
    pub resting: Option<Seat>,
    /// How many finished visits each seat has watched as a Hopeful.
    pub hopeful_visits: Vec<u8>,
    /// What is left of Nimskill's will. By default all of it, or none once there is a Guest.
    pub will: Option<u8>,
    /// The shields that have been turned up this round.
    pub flipped: Bag<Shield, 3>,
    /// Each seat's cash. By default what it started with.
    pub cash: Vec<u16>,
    /// Each seat's honey, with a disc that it has picked or shown and not yet spent.
    pub hands: Vec<Set<Disc>>,
    /// Each seat's face-down pick. That of a seat that has picked is dealt if it is `None`.
    pub picks: Vec<Option<Disc>>,
    /// What each seat has carried out of the mousehole.
    pub winnings: Vec<Haul>,
    /// Each seat's magic items.
    pub items: Vec<Set<Item>>,
    /// The discs on each stack, from stack 1.
    pub stacks: Vec<Set<Disc>>,
    /// The cells whose tiles are blue.
    pub blue: Set<Cell>,
    /// The cubes on the grid.
    pub cubes: BTreeMap<Cell, Colour>,
    /// The pawns on the grid. During a visit the Guest's may be left out, since the phase has it.
    pub pawns: Vec<Pawn<Cell>>,
    /// The cells that hold an elephant.
    pub elephants: Set<Cell>,
    /// What the Guest has gathered on this visit.
    pub stash: Haul,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            phase: Phase::Stacking { seat: Seat::FIRST, disc: Disc::ALL[Disc::COUNT - 1] },
            round: 1,
            divider: Seat::FIRST,
            first_divider: None,
            guest: None,
            resting: None,
            hopeful_visits: Vec::new(),
            will: None,
            flipped: Bag::EMPTY,
            cash: Vec::new(),
            hands: Vec::new(),
            picks: Vec::new(),
            winnings: Vec::new(),
            items: Vec::new(),
            stacks: Vec::new(),
            blue: Set::EMPTY,
            cubes: BTreeMap::new(),
            pawns: Vec::new(),
            elephants: Set::EMPTY,
            stash: Haul::default(),
        }
    }
}

impl Setup {
    pub(crate) fn with_grid(grid: &Grid) -> Self {
        Self {
            blue: grid.tiles(TileColour::Blue),
            cubes: grid.cubes().iter().filter_map(|cell| Some((cell, grid.cube(cell)?))).collect(),
            pawns: grid.pawns().collect(),
            elephants: grid.elephants(),
            ..Self::default()
        }
    }
}

impl State {
    /// The setup that gives this state, with every secret.
    pub fn setup(&self) -> Setup {
        self.board.setup(self.picks)
    }
}

impl View {
    /// The position as the viewer knows it. Picks that it has not seen are left unknown, and
    /// [`Rules::set_up`](crate::Rules::set_up) deals them as `sample` would.
    pub fn setup(&self) -> Setup {
        self.board.setup(self.picks)
    }
}

impl Board {
    fn setup(&self, picks: Set<Disc>) -> Setup {
        let seats = || self.seats().iter().map(|seat| self.of(seat));
        Setup {
            phase: self.phase,
            round: self.round,
            divider: self.divider,
            first_divider: Some(self.first_divider),
            guest: (self.will == 0).then_some(self.guest),
            resting: self.resting,
            hopeful_visits: self.hopeful_visits[..self.players.into()].to_vec(),
            will: Some(self.will),
            flipped: Bag::from_fn(|shield| SHIELDS_OF_EACH_VALUE - self.shields.count(shield)),
            cash: seats().map(|seat| seat.cash).collect(),
            hands: seats().map(|seat| seat.hand).collect(),
            picks: seats().map(|seat| (seat.hand & picks).first()).collect(),
            winnings: seats().map(|seat| seat.winnings).collect(),
            items: seats().map(|seat| seat.items).collect(),
            stacks: self.stacks[..self.players.into()].to_vec(),
            stash: self.stash,
            ..Setup::with_grid(&self.grid)
        }
    }
}
