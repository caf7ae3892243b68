//! Random runs of all that a dealer can do.
//!
//! The table has two halves. The suns and moons stay in the dark one, where nothing is ever shown to
//! seat 1. The crowns and arms stay in the lit one, where anything may happen.

use piecepack_core::conformance::{check_record, wander};
use piecepack_core::tabletop::{
    Action, Board, Dealer, Kind, Parts, Piece, Place, Tabletop, TabletopGame,
};
use piecepack_core::{
    Coin, Compass, Finite, Game, Outcome, Record, Seat, Seed, Side, Stream, Suit, Tile, Viewer,
};
use proptest::prelude::*;

type Cell = piecepack_core::Cell<4, 1>;

piecepack_core::options! {
    struct Chaos {
        /// Seats.
        players: u8 = 3, Integer(3, 3);
        /// Which operations the moves stand for.
        script: u32 = 0, Integer(0, u32::MAX as i64);
    }
}

piecepack_core::actions! {
    enum Move {
        Run(u8) = "run NUMBER",
        Coin(Coin) = "coin COIN",
        Tile(Tile) = "tile TILE",
    }
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Default, serde::Serialize, serde::Deserialize,
)]
struct Counters {
    turns: u8,
}

impl Parts for Chaos {
    const NAME: &str = "chaos";
    const BOARD: Board = Board::Tiles;
    const AREAS: &[Place<Cell>] = &[Place::Bag("dark bag"), Place::Bag("Bag"), Place::Pile("pile")];
    type Cell = Cell;
    type Move = Move;
    type Counters = Counters;
}

piecepack_core::tabletop_game!(Chaos);

const TURNS: u8 = 18;
const SEATS: [Seat; 3] = [Seat::ALL[0], Seat::ALL[1], Seat::ALL[2]];
const DARK: [Place<Cell>; 4] =
    [Chaos::AREAS[0], Place::Cell(Cell::ALL[0]), Place::Hand(SEATS[1]), Place::Tray(SEATS[1])];
const LIT: [Place<Cell>; 7] = [
    Chaos::AREAS[1],
    Chaos::AREAS[2],
    Place::Cell(Cell::ALL[1]),
    Place::Cell(Cell::ALL[2]),
    Place::Hand(SEATS[0]),
    Place::Hand(SEATS[2]),
    Place::Tray(SEATS[0]),
];

/// One operation, which may find nothing to work on.
fn operate(table: &mut Dealer<Chaos>, script: &mut Stream) -> Option<()> {
    let is_dark = script.happens(0.4);
    let places: &[_] = if is_dark { &DARK } else { &LIT };
    let (here, there) = (script.pick(places)?, script.pick(places)?);
    let kind = script.pick(&[Kind::Tile, Kind::Coin])?;
    let [one, other] = [here, there].map(|place| script.pick(&table.at(place).collect::<Vec<_>>()));
    // A piece leaves a hand by chance, or by its owner's choice.
    let mut lifted = |place, piece| match place {
        Place::Hand(_) => table.draw(place, kind),
        _ => piece,
    };
    let operation = script.below(if is_dark { 9 } else { 15 });
    let one = if matches!(operation, 3..=5 | 8..=12 | 14) { lifted(here, one) } else { one };
    let other = if operation == 5 { lifted(there, other) } else { other };
    match operation {
        0 | 1 => table.deal(places[0], kind, [there])?,
        2 => table.deal(here, kind, [there])?,
        3 => table.put(one?, there),
        4 => table.bury(one?, there),
        5 => table.swap(one?, other?),
        6 => table.swap_all(here, there),
        7 => table.shuffle(table.at(here).chain(table.at(there))),
        8 => table.peek(script.pick(&SEATS[usize::from(is_dark)..])?, one?),
        9 => table.flip(one?),
        10 => table.show(one?),
        11 => table.lay(one?, there, Side::Up),
        12 => table.point(one?, Compass::East),
        13 => table.roll(Piece::die(SEATS[2])),
        _ => _ = table.ask(one?, "high", |_, value| value.number() > 2),
    }
    Some(())
}

impl TabletopGame for Chaos {
    fn set_up(&self, table: &mut Dealer<Self>) -> Option<()> {
        table.bring(Tile::of_suit(Suit::Suns) | Tile::of_suit(Suit::Moons), DARK[0])?;
        table.bring(Coin::of_suit(Suit::Suns), DARK[0])?;
        table.bring(Tile::of_suit(Suit::Crowns) | Tile::of_suit(Suit::Arms), LIT[0])?;
        table.bring(Coin::of_suit(Suit::Crowns) | Coin::of_suit(Suit::Arms), LIT[0])?;
        for kind in [Kind::Tile, Kind::Coin] {
            table.deal(DARK[0], kind, [DARK[1], DARK[2], DARK[2]])?;
            table.deal(LIT[0], kind, LIT[1..].iter().copied())?;
        }
        Some(())
    }

    fn turn(&self, table: &Tabletop<Self>) -> Option<Seat> {
        (table.counters.turns < TURNS).then(|| SEATS[usize::from(table.counters.turns % 3)])
    }

    fn moves(&self, table: &Tabletop<Self>, seat: Seat, mut each: impl FnMut(Move)) {
        (0..2).map(Move::Run).for_each(&mut each);
        table
            .at(Place::Hand(seat))
            .filter_map(|it| table.coin(it))
            .map(Move::Coin)
            .for_each(&mut each);
        table.at(Place::Hand(seat)).filter_map(|it| table.tile(it)).map(Move::Tile).for_each(each);
    }

    fn apply(&self, table: &mut Dealer<Self>, seat: Seat, chosen: Move) -> Option<()> {
        let (named, number) = match chosen {
            Move::Run(number) => (None, number),
            Move::Coin(coin) => (Some(table.find(coin)?), 2),
            Move::Tile(tile) => (Some(table.find(tile)?), 3),
        };
        let step = u64::from(table.counters.turns * 4 + number);
        let mut script = Seed::new(self.script.into()).thought(seat, step);
        if let Some(piece) = named {
            table.put(piece, script.pick(if seat == SEATS[1] { &DARK } else { &LIT })?);
        }
        (0..script.below(4)).for_each(|_| _ = operate(table, &mut script));
        table.counters.turns += 1;
        Some(())
    }

    fn result(&self, _: &Tabletop<Self>) -> Outcome {
        Outcome::highest([0; 3])
    }
}

/// All but the last turn. `lit` decides what seat 1 may see, and `dark` the rest.
fn played(script: u32, lit: u64, dark: u64) -> Record<Chaos> {
    let mut record = Record::new(Chaos { script, ..Chaos::default() });
    let (mut lit, mut dark) = (Seed::new(lit).dice(), Seed::new(dark).dice());
    loop {
        let (rules, state) = (record.rules(), record.state());
        if rules.view(state, Viewer::Table).counters.turns == TURNS - 1 {
            return record;
        }
        let mut legal = rules.legal(state);
        let first = lit.pick(&legal).unwrap();
        let is_dark = |action: &_| match *action {
            Action::Dealt(suit, _) => suit.index() < 2,
            Action::Move(Move::Coin(coin)) => coin.suit().index() < 2,
            Action::Move(Move::Tile(tile)) => tile.suit().index() < 2,
            _ => false,
        };
        legal.retain(|&action| Chaos::verb(action) == Chaos::verb(first));
        let action = if is_dark(&first) { dark.pick(&legal).unwrap() } else { first };
        record.push(rules.to_act(state).unwrap(), action).unwrap();
    }
}

fn bytes(record: &Record<Chaos>, viewer: Viewer) -> String {
    let views = record.positions().map(|state| record.rules().view(&state, viewer));
    let views: Vec<_> = views.map(|view| (format!("{view:?}"), view)).collect();
    let position = record.position(viewer).unwrap().to_string();
    serde_json::to_string(&(record.perspective(viewer), views, position)).unwrap()
}

proptest! {
    #![proptest_config(piecepack_core::strategy::config(48))]

    #[test]
    fn games_that_differ_only_in_the_unseen_give_a_seat_the_same_bytes(script: u32, lit: u64) {
        let [one, other] = [1, 2].map(|dark| played(script, lit, dark));
        for viewer in [Viewer::Seat(SEATS[0]), Viewer::Table] {
            prop_assert!(bytes(&one, viewer) == bytes(&other, viewer), "{one}\n{other}");
        }
        prop_assert!(bytes(&one, SEATS[1].into()) != bytes(&other, SEATS[1].into()));
    }
}

#[test]
fn any_run_of_operations_passes_the_conformance_kit() {
    for script in 0..40 {
        let rules = Chaos { script, ..Chaos::default() };
        check_record(&wander(&rules, Seed::new(script.into()), 1000)).unwrap();
    }
}
