//! Any mousehole, and any hands.

use piecepack_core::strategy::after_steps;
use piecepack_core::{Finite, Game, Pawn, Seat, Seed, Set, Viewer};
use proptest::array::{uniform5, uniform16};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::mousehole::PAWNS;
use crate::{Cell, Colour, Disc, Item, Phase, Rules, Setup};

/// What may become of a setup, whatever the rules turn out to be. Seats are numbers, to be taken
/// round the table.
#[derive(Debug, Clone)]
struct Draft {
    stage: Stage,
    /// How many rounds are over, taken round the number that there are.
    round: u8,
    seat: usize,
    /// Who holds each disc and each item.
    discs: [Option<usize>; Disc::COUNT],
    items: [Option<usize>; Item::COUNT],
    /// How much cash each seat has spent, and how much of the will is gone.
    spent: [u16; 5],
    worn: u8,
    /// For each cell, whether it is blue, and its cube.
    tiles: Vec<(bool, Option<Colour>)>,
    /// The Guest's cell, and then cells that get an elephant or, with a seat, a Hopeful's pawn.
    visitor: Cell,
    figures: Vec<(Cell, Option<usize>)>,
}

/// Where a draft starts. A few steps then lead to the other phases.
#[derive(Debug, Clone, Copy)]
enum Stage {
    Visit,
    Set,
    Auction,
}

/// Any valid rules, with a setup that they accept. Most are mouseholes, with any tiles blue and any
/// cubes gone. It shrinks towards a bare red grid and empty hands.
pub fn setups() -> impl Strategy<Value = (Rules, Setup)> {
    let steps = prop_oneof![3 => 0..=3usize, 1 => 0..=100usize];
    let viewer = prop_oneof![Just(Viewer::Referee), Just(Viewer::Table)];
    (super::rules(), draft(), steps, viewer, any::<u64>().no_shrink()).prop_map(
        |(rules, draft, steps, viewer, seed)| {
            let state = rules.set_up(&draft.fit(&rules), &mut Seed::new(seed).dice());
            let state = after_steps(&rules, state.expect("the draft is made to fit"), steps, seed);
            let setup = rules.view(&state, viewer).setup();
            (rules, setup)
        },
    )
}

fn draft() -> impl Strategy<Value = Draft> {
    let stage =
        prop_oneof![3 => Just(Stage::Visit), 1 => Just(Stage::Set), 1 => Just(Stage::Auction)];
    let (holder, cell) = (|| option::of(0..5usize), || select(&Cell::ALL[..]));
    let tiles = |with_cube| {
        vec((any::<bool>(), option::weighted(with_cube, select(&Colour::ALL[..]))), Cell::COUNT)
    };
    let holdings = (uniform16(holder()), uniform5(holder()), uniform5(0..=100u16), 0..50u8);
    let grid = (prop_oneof![tiles(0.3), tiles(0.9)], cell(), vec((cell(), holder()), 0..=24));
    (stage, 0..8u8, 0..5usize, holdings, grid).prop_map(
        |(stage, round, seat, (discs, items, spent, worn), (tiles, visitor, figures))| Draft {
            stage,
            round,
            seat,
            discs,
            items,
            spent,
            worn,
            tiles,
            visitor,
            figures,
        },
    )
}

impl Draft {
    fn fit(&self, rules: &Rules) -> Setup {
        let (options, seats) = (rules.options(), || rules.seats().iter());
        let at = |number: usize| Seat::ALL[number % options.players];
        let holds = |seat, holder: Option<usize>| holder.map(at) == Some(seat);
        let hand = |seat| Set::matching(|disc: Disc| holds(seat, self.discs[disc.index()]));
        let mut setup = Setup {
            round: 1 + self.round % options.rounds,
            divider: at(self.seat),
            resting: Some(at(self.worn.into())),
            cash: seats()
                .map(|seat| options.cash.saturating_sub(self.spent[seat.index()]))
                .collect(),
            hands: seats().map(hand).collect(),
            items: seats()
                .map(|seat| Set::matching(|item: Item| holds(seat, self.items[item.index()])))
                .collect(),
            ..Setup::default()
        };
        let discard = Set::matching(|disc: Disc| self.discs[disc.index()].is_none());
        let awake = rules.seats() - rules.house.resting_in(&setup).into_iter().collect();
        match (self.stage, discard.last(), awake.iter().find(|&seat| !hand(seat).is_empty())) {
            (Stage::Auction, Some(disc), _) => {
                setup.phase = Phase::Stacking { seat: setup.divider, disc };
            }
            (Stage::Set, _, Some(seat)) => {
                setup.will = Some(options.will_power - self.worn % options.will_power);
                setup.phase = Phase::Picking { seat };
            }
            _ => self.lay_out(rules, &mut setup, at),
        }
        setup
    }

    fn lay_out(&self, rules: &Rules, setup: &mut Setup, at: impl Fn(usize) -> Seat) {
        let guest = Pawn { seat: at(self.seat), place: self.visitor };
        setup.phase = Phase::Rolling { guest };
        for (cell, &(is_blue, cube)) in Cell::ALL.into_iter().zip(&self.tiles) {
            let used = setup.cubes.values().filter(|&&colour| Some(colour) == cube).count();
            if used < rules.cubes_of_each_colour().into() {
                setup.cubes.extend(cube.map(|colour| (cell, colour)));
            }
            if is_blue {
                setup.blue.insert(cell);
            }
        }
        let elephants = rules.house.elephants_to_place(setup.round, 0);
        let mut free: Set<Cell> =
            setup.cubes.keys().copied().filter(|&cell| cell != guest.place).collect();
        for &(place, owner) in &self.figures {
            let pawns = |seat| setup.pawns.iter().filter(|pawn| pawn.seat == seat).count();
            match owner.map(&at) {
                _ if !free.contains(place) => {}
                None if setup.elephants.len() < elephants.into() => setup.elephants.insert(place),
                Some(seat) if seat != guest.seat && pawns(seat) < PAWNS.into() => {
                    setup.pawns.push(Pawn { seat, place });
                }
                _ => {}
            }
            free.remove(place);
        }
    }
}
