//! The tabletop's operations, one by one, from typed positions.

use piecepack_core::tabletop::{Board, Dealer, Kind, Parts, Piece, Place, Tabletop, TabletopGame};
use piecepack_core::{
    Coin, Game, Outcome, Record, Seat, Seed, Session, Suit, UndoError, Value, Viewer,
};

type Cell = piecepack_core::Cell<2, 1>;

piecepack_core::options! {
    struct Bench {
        /// Seats.
        players: u8 = 2, Integer(1, 6);
    }
}

piecepack_core::actions! {
    enum Move {
        Peek(Cell) = "peek CELL",
        Flip(Cell) = "flip CELL",
        Ask(Cell, u8) = "ask CELL LEAST",
        Bury(Coin, Cell) = "bury COIN CELL",
        Pair(Coin, Coin) = "pair COIN COIN",
        Cover = "cover",
        Take(Cell) = "take CELL",
        Walk(Cell) = "walk CELL",
        Shuffle = "shuffle",
        Stop = "stop",
    }
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Default, serde::Serialize, serde::Deserialize,
)]
struct Counters {
    seat: Seat,
    is_over: bool,
}

impl Parts for Bench {
    const NAME: &str = "bench";
    const BOARD: Board = Board::Tiles;
    type Cell = Cell;
    type Move = Move;
    type Counters = Counters;
}

piecepack_core::tabletop_game!(Bench);

impl TabletopGame for Bench {
    fn set_up(&self, table: &mut Dealer<Self>) -> Option<()> {
        table.deal(Place::Box, Kind::Tile, [Cell::ALL[0]; 25])
    }

    fn turn(&self, table: &Tabletop<Self>) -> Option<Seat> {
        (!table.counters.is_over).then_some(table.counters.seat)
    }

    fn moves(&self, table: &Tabletop<Self>, seat: Seat, mut each: impl FnMut(Move)) {
        for &cell in Cell::ALL {
            let moves = [
                Move::Peek(cell),
                Move::Flip(cell),
                Move::Ask(cell, 5),
                Move::Take(cell),
                Move::Walk(cell),
            ];
            moves.into_iter().for_each(&mut each);
            let coins = table.at(Place::Hand(seat)).filter_map(|piece| table.coin(piece));
            coins.for_each(|coin| each(Move::Bury(coin, cell)));
        }
        let coins: Vec<_> = table.at(Place::Hand(seat)).filter_map(|it| table.coin(it)).collect();
        coins.windows(2).for_each(|pair| each(Move::Pair(pair[0], pair[1])));
        [Move::Cover, Move::Shuffle, Move::Stop].into_iter().for_each(each);
    }

    fn apply(&self, table: &mut Dealer<Self>, seat: Seat, chosen: Move) -> Option<()> {
        match chosen {
            Move::Peek(cell) => table.peek(seat, table.top(cell, Kind::Tile)?),
            Move::Flip(cell) => table.flip(table.top(cell, Kind::Tile)?),
            Move::Ask(cell, least) => {
                table
                    .ask(table.top(cell, Kind::Tile)?, "a 5", |_, value| value.number() >= least)?;
            }
            Move::Bury(coin, cell) => table.find(coin).map(|coin| table.bury(coin, cell))?,
            Move::Pair(one, other) => {
                let pair = [table.find(one)?, table.find(other)?];
                pair.into_iter().for_each(|coin| table.put(coin, Place::Tray(seat)));
            }
            Move::Cover => {
                table.deal(Place::Box, Kind::Coin, [Cell::ALL[0]])?;
                table.deal(Place::Box, Kind::Tile, [Cell::ALL[0]])?;
            }
            Move::Take(cell) => _ = table.deal(cell, Kind::Coin, [Place::Hand(seat)]),
            Move::Walk(cell) => table.put(Piece::pawn(seat), cell),
            Move::Shuffle => table.shuffle(table.at(Cell::ALL[0]).chain(table.at(Cell::ALL[1]))),
            Move::Stop => table.counters.is_over = true,
        }
        Some(())
    }

    fn result(&self, _: &Tabletop<Self>) -> Outcome {
        Outcome::highest([0; 2])
    }
}

const TILES: &str = "'a1: tile S3', 'b1: tile M4'";
const SECOND: Seat = Seat::ALL[1];

fn read(pieces: &str, steps: &str) -> Result<Record<Bench>, String> {
    let text = format!(
        "format = 2\ngame = 'bench'\nrules.players = 2\n[position]\npieces = [{pieces}]\n{steps}"
    );
    text.parse::<Record<Bench>>().map_err(|error| error.to_string())
}

fn game(more: &str, steps: &str) -> Record<Bench> {
    read(&format!("{TILES}, {more}"), &format!("---\n{}", steps.replace("; ", "\n"))).unwrap()
}

fn last_told(record: &Record<Bench>, seat: Seat) -> String {
    record.perspective(seat).log().last().unwrap().text
}

/// What the lowest piece on `a1` may be.
fn candidates(record: &Record<Bench>, seat: Seat) -> Vec<String> {
    let table = record.perspective(seat).view();
    let faces = table.candidates(table.at(Cell::ALL[0]).next().unwrap());
    faces.map(|(suit, value)| format!("{suit}{value}")).collect()
}

#[test]
fn a_peek_is_one_seats_and_a_flip_is_everyones() {
    let record = game("", "1 peek a1");
    assert_eq!(
        last_told(&record, Seat::FIRST),
        "You played `peek a1`. You looked at the tile S3 on a1."
    );
    assert_eq!(
        last_told(&record, SECOND),
        "Seat 1 played `peek a1`. Seat 1 looked at a tile on a1."
    );
    assert_eq!([Seat::FIRST, SECOND].map(|seat| candidates(&record, seat).len()), [1, 24]);
    assert_eq!(candidates(&game("", "1 flip a1; 1 flip a1"), SECOND), ["S3"]);
}

#[test]
fn a_shuffle_hides_which_is_which_but_not_what_is_there() {
    let record = game("", "1 peek a1; 1 peek b1; 1 shuffle; * dealt M4; * dealt S3");
    assert_eq!(candidates(&record, Seat::FIRST), ["S3", "M4"]);
    assert_eq!(candidates(&record, SECOND).len(), 24);
    let session = Session::resume(record, Seed::new(0));
    let twins = (0..400).map(|seed| session.sample(Seat::FIRST, Seed::new(seed)).unwrap());
    let alike =
        twins.filter(|twin| twin.record().steps()[3] == session.record().steps()[3]).count();
    assert!((160..240).contains(&alike), "{alike}");
}

#[test]
fn a_public_answer_narrows_a_piece_for_all_and_is_kept_in_a_position() {
    let record = game("", "1 ask a1 5");
    assert!(last_told(&record, SECOND).ends_with("A tile on a1 was not a 5."));
    assert_eq!(candidates(&record, SECOND).len(), 20);
    assert!(record.position(SECOND).unwrap().to_string().contains("a1: tile ?? not=S5+M5+C5+A5"));
}

#[test]
fn nobody_can_tell_whether_a_buried_coin_is_the_one_that_they_saw_taken() {
    let pieces = "'hand 1: coin S0 S1', 'b1: coin C2 seen=all'";
    let [seen, unseen] =
        ["C2", "S1"].map(|coin| game(pieces, &format!("1 take b1; 1 bury {coin} a1")));
    let json = |record: &Record<Bench>| serde_json::to_string(&record.perspective(SECOND)).unwrap();
    assert_eq!(json(&seen), json(&unseen));
    assert_eq!(
        last_told(&seen, SECOND),
        "Seat 1 played `bury`. A coin went from seat 1's hand to the bottom of a1."
    );
    assert!(last_told(&seen, Seat::FIRST).starts_with("You played `bury C2 a1`. The coin C2 went"));
    assert_eq!(candidates(&seen, Seat::FIRST), ["C2"]);
}

#[test]
fn two_coins_that_are_found_before_either_moves_are_both_played() {
    let table = game("'hand 1: coin S0 S1 S2'", "1 pair S0 S1").perspective(Seat::FIRST).view();
    let coins = table.at(Place::Tray(Seat::FIRST)).map(|it| table.coin(it).unwrap().to_string());
    assert_eq!(coins.collect::<Vec<_>>(), ["S0", "S1"]);
}

#[test]
fn a_coin_that_is_covered_before_it_is_dealt_is_never_seen() {
    let table = game("", "1 cover; * dealt C2; * dealt A0").perspective(SECOND).view();
    assert_eq!(table.suit(table.top(Cell::ALL[0], Kind::Coin).unwrap()), None);
}

#[test]
fn a_coin_that_was_seen_is_remembered_in_a_hand_until_a_secret_play() {
    let known = |steps| {
        let table =
            game("'hand 1: coin S0 S1', 'b1: coin C2 seen=all'", steps).perspective(SECOND).view();
        table.at(Place::Hand(Seat::FIRST)).filter_map(|it| table.coin(it)).count()
    };
    assert_eq!(["1 take b1", "1 take b1; 1 bury S0 a1"].map(known), [1, 0]);
}

#[test]
fn taking_a_coin_uncovers_the_one_below() {
    let record = game("'a1: coin S1 M2'", "1 take a1");
    assert!(last_told(&record, SECOND).ends_with("There was a coin of suns on a1."));
}

#[test]
fn only_a_move_that_showed_nothing_can_be_undone() {
    let undone =
        |steps| Session::resume(game("'hand 1: coin S0'", steps), Seed::new(0)).undo(Seat::FIRST);
    assert_eq!(["1 walk a1", "1 bury S0 a1"].map(undone), [Ok(1); 2]);
    let refused = ["1 peek a1", "1 flip a1", "1 ask a1 5"].map(undone);
    assert_eq!(refused, [Err(UndoError::Revealed); 3]);
}

#[test]
fn the_end_shows_every_piece() {
    let table = game("'hand 2: coin A4'", "1 stop").perspective(Viewer::Table).view();
    let coin = table.top(Place::Hand(SECOND), Kind::Coin).and_then(|piece| table.coin(piece));
    assert_eq!(coin, Some(Coin::new(Suit::Arms, Value::Four)));
}

#[test]
fn whoever_types_some_faces_and_not_others_has_seen_those() {
    let record = read("' A1:  Tiles s3', 'b1: tile ??'", "").unwrap();
    assert_eq!([Seat::FIRST, SECOND].map(|seat| candidates(&record, seat).len()), [1, 24]);
}

#[test]
fn a_bad_position_names_its_cause() {
    for (more, keys, cause) in [
        ("'c1: tile S0'", "", "there is no place `c1`"),
        ("'a1: tile S3'", "", "a tile is named twice"),
        ("'a1: pawn S S'", "", "a pawn is named twice"),
        ("'a1: card S3'", "", "write a place, a kind and faces"),
        ("'a1: coin S9'", "", "expected a face"),
        ("'a1: coin S1 seen=3'", "", "a seat of this game"),
        ("'a1: coin S1 not=S?'", "", "no deal fits"),
        ("'a1: coin S1 due=1 not=M?', 'a1: coin M1 due=1'", "", "the same faces ruled out"),
        ("'a1: coin S1 pool=2'", "", "numbered from 1"),
        ("'a1: coin ?1 ?1 ?1 ?1 ?1'", "", "no deal fits"),
        ("", "saet = 2", "the nearest is `seat`"),
        ("", "seat = 'x'", "`seat`: invalid type"),
        ("", "seat = 5", "a seat that does not play"),
    ] {
        let error = read(&format!("{TILES}, {more}"), keys).unwrap_err();
        assert!(error.contains(cause), "{more}{keys}: {error}");
    }
    assert!(read("'a1: tile S3'", "").unwrap_err().contains("cannot carry out `peek b1`"));
}

#[test]
fn rules_that_give_up_stop_the_game_with_an_error() {
    let error = Session::new(Bench::default(), Seed::new(0)).try_advance().unwrap_err();
    assert!(error.to_string().contains("answered `None`"), "{error}");
    assert!(Bench::new(Bench { players: 5 }).unwrap_err().to_string().contains("1 to 4"));
}
