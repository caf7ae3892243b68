//! How a view goes through serde: piece by piece, with no bit sets.

use piecepack_core::{Bag, Finite, Seat, Seed, Set, SetupError, Viewer, require};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::SHIELDS_OF_EACH_VALUE;
use crate::house_rules::HouseRules;
use crate::limits::MOST_CASH;
use crate::{
    Cell, Colour, Cubes, Disc, Grid, Haul, Item, Options, Phase, Points, Score, Setup, Shield,
    Stack, View,
};

#[derive(PartialEq, Serialize, Deserialize)]
struct ViewData {
    viewer: Viewer,
    round: u8,
    phase: Phase,
    divider: Option<Seat>,
    guest: Option<Seat>,
    seats: Vec<SeatData>,
    discard: Set<Disc>,
    stacks: Vec<StackData>,
    will: u8,
    shields: Bag<Shield, 3>,
    bank: Cubes,
    unowned_elephants: u8,
    grid: Grid,
    targets: Set<Cell>,
    stash: Haul,
    /// Release 0.1 wrote none of these.
    first_divider: Option<Seat>,
    points: Option<Points>,
    /// Those that shape a round, unless all are at their defaults.
    house_rules: Option<HouseRules>,
    resting: Option<Seat>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct SeatData {
    seat: Seat,
    colour: Option<Colour>,
    cash: u16,
    hand: Set<Disc>,
    winnings: Haul,
    items: Set<Item>,
    picked: bool,
    pick: Option<Disc>,
    score: Score,
    /// Release 0.1 did not write this.
    #[serde(default)]
    hopeful_visits: u8,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct StackData {
    stack: Stack,
    discs: Set<Disc>,
}

impl ViewData {
    fn of(view: &View) -> Self {
        let seat = |seat| SeatData {
            seat,
            colour: Colour::of(seat),
            cash: view.cash(seat),
            hand: view.hand(seat),
            winnings: view.winnings(seat),
            items: view.items(seat),
            picked: view.picked().contains(seat),
            pick: view.pick(seat),
            score: view.score(seat),
            hopeful_visits: view.hopeful_visits(seat),
        };
        Self {
            viewer: view.viewer(),
            round: view.round(),
            phase: view.phase(),
            divider: view.divider(),
            guest: view.guest(),
            seats: view.seats().iter().map(seat).collect(),
            discard: view.discard(),
            stacks: view.stacks().map(|(stack, discs)| StackData { stack, discs }).collect(),
            will: view.will(),
            shields: view.shields(),
            bank: view.bank(),
            unowned_elephants: view.unowned_elephants(),
            grid: *view.grid(),
            targets: view.targets(),
            stash: view.stash(),
            first_divider: view.divider().map(|_| view.board.first_divider),
            points: Some(view.points),
            house_rules: Some(view.board.house).filter(|&house| house != HouseRules::NONE),
            resting: view.resting(),
        }
    }

    /// The view of a state that some rules accept, if it has just this data.
    fn check(&self) -> Result<View, SetupError> {
        let points = self.points.unwrap_or_else(|| self.likely_points());
        let options = Options {
            players: self.seats.len(),
            cash: MOST_CASH,
            points,
            ..Options::with(self.house_rules.unwrap_or(HouseRules::NONE))
        };
        options.check().map_err(|error| SetupError::new("view", error))?;
        // Whatever is dealt here is no part of the view.
        let state = self.setup().to_state(&options, &mut Seed::new(0).dice())?;
        let mut bonuses = [0; Seat::COUNT];
        for (bonus, seat) in bonuses.iter_mut().zip(&self.seats) {
            *bonus = seat.score.combos.try_into().unwrap_or(0);
        }
        let view = View::new(&state, self.viewer, points, bonuses);
        let again = Self::of(&view);
        let again = Self {
            first_divider: self.first_divider.and(again.first_divider),
            points: self.points,
            ..again
        };
        require!(again == *self, "view", "its parts disagree, or it is not what its viewer knows");
        Ok(view)
    }

    fn setup(&self) -> Setup {
        let (seats, grid) = (|| self.seats.iter(), &self.grid);
        Setup {
            phase: self.phase,
            round: self.round,
            divider: self.divider.unwrap_or(Seat::FIRST),
            first_divider: self.first_divider,
            guest: self.guest,
            resting: self.resting,
            hopeful_visits: seats().map(|seat| seat.hopeful_visits).collect(),
            will: Some(self.will),
            flipped: Bag::from_fn(|shield| {
                SHIELDS_OF_EACH_VALUE.saturating_sub(self.shields.count(shield))
            }),
            cash: seats().map(|seat| seat.cash).collect(),
            hands: seats().map(|seat| seat.hand).collect(),
            picks: seats().map(|seat| seat.pick.filter(|_| seat.picked)).collect(),
            winnings: seats().map(|seat| seat.winnings).collect(),
            items: seats().map(|seat| seat.items).collect(),
            stacks: self.stacks.iter().map(|stack| stack.discs).collect(),
            stash: self.stash,
            ..Setup::with_grid(grid)
        }
    }

    /// The points that the scores show, and the defaults for those that no score shows yet.
    fn likely_points(&self) -> Points {
        let each = |part: &dyn Fn(&SeatData) -> (i32, u32)| {
            let (score, count) = self.seats.iter().map(part).find(|&(_, count)| count > 0)?;
            u16::try_from(u32::try_from(score).ok()? / count).ok()
        };
        let own = |seat: &SeatData| {
            seat.colour.map_or(0, |colour| seat.winnings.nectar.count(colour).into())
        };
        let usual = Points::default();
        let nectar = each(&|seat| (seat.score.nectar, seat.winnings.nectar.total() - own(seat)));
        let own_nectar = each(&|seat| (seat.score.own_nectar, own(seat)));
        // With only cubes of a seat's own colour to go by, any two factors of their worth will do.
        let factor = |worth: u16| {
            let fits = |&factor: &u16| worth.is_multiple_of(factor) && worth / factor <= 1000;
            std::iter::once(usual.own_nectar_factor).chain(1..=10).find(fits).unwrap_or(1)
        };
        let nectar =
            nectar.or(own_nectar.map(|worth| worth / factor(worth))).unwrap_or(usual.nectar);
        Points {
            nectar,
            own_nectar_factor: own_nectar
                .and_then(|worth| worth.checked_div(nectar))
                .unwrap_or(usual.own_nectar_factor),
            elephant: each(&|seat| (seat.score.elephants, seat.winnings.elephants.into()))
                .unwrap_or(usual.elephant),
            item: each(&|seat| (seat.score.items, seat.items.len() as u32)).unwrap_or(usual.item),
            honey: each(&|seat| (seat.score.honey, Disc::total(seat.hand).into()))
                .unwrap_or(usual.honey),
            ..usual
        }
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ViewData::of(self).serialize(serializer)
    }
}

/// Refuses any view that no position could give, so that no call on one can panic.
impl<'de> Deserialize<'de> for View {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ViewData::deserialize(deserializer)?.check().map_err(serde::de::Error::custom)
    }
}
