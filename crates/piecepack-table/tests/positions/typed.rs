//! Positions as someone at a real table types them.

use piecepack_core::{Game, Record, Seat};

const SUSHI: &str = r#"
belt = [
    " 0: .. S? S? .. A4 A0 M? M? .. ..",
    "10: M? M4 .. .. .. .. S? .. .. ..",
    "20: .. C0 C? C? C? .. .. A? A? A?",
    "30: A? .. .. .. .. S? S? .. .. M?",
]
waiters = [6, 33]
trays = ["S3 M0 C1", "C5"]
"#;
const ORDER: &str = "orders = ['S3 M0 C1 A4']";

fn read<G: Game>(header: &str, position: &str) -> Result<Record<G>, String> {
    let text = format!("format = 2\ngame = '{}'\n{header}\n[position]\n{position}", G::NAME);
    text.parse::<Record<G>>().map_err(|error| error.to_string())
}

fn players<G: Game>(header: &str, position: &str) -> Result<usize, String> {
    read::<G>(header, position).map(|record| record.rules().players())
}

fn sushi(position: &str) -> Record<choosy_sushi::Rules> {
    read("", position).unwrap()
}

/// The squares whose values each of two seats knows.
fn known(position: &str) -> [Vec<u8>; 2] {
    let record = sushi(position);
    [0, 1].map(|seat| {
        let view = record.rules().view(record.state(), Seat::ALL[seat].into());
        let dishes = view.belt().dishes().filter(|&(_, dish)| view.value(dish).is_some());
        dishes.map(|(square, _)| square.number()).collect()
    })
}

#[test]
fn the_number_of_players_comes_from_the_position() {
    for (header, position, count) in [
        ("", "phase = 'bidding'\ncash = [40, 60]\nstacks = ['16 9', '4']", 2),
        ("", "hands = ['16', '']", 2),
        ("", "cash = [1, 2, 3, 4]\nhands = ['16', '15']", 4),
        ("", "round = 2", 3),
        ("", "divider = 3", 3),
        ("", "divider = 5", 5),
        ("seats = ['human', 'easy', 'easy', 'easy']", "cash = [40, 60]", 4),
        ("rules.players = 3", "cash = [40, 60]", 3),
    ] {
        assert_eq!(players::<under_the_cupboard::Rules>(header, position), Ok(count), "{position}");
    }
    for (position, count) in [("", 2), ("waiters = [1, 2, 3]", 3), ("trays = ['', '', '', '']", 4)]
    {
        assert_eq!(players::<choosy_sushi::Rules>("", position), Ok(count), "{position}");
    }
}

#[test]
fn an_unclear_number_of_players_is_asked_for() {
    let errors = [
        "cash = [40]",
        "divider = 2",
        "divider = 4",
        "cash = [40, 60]\ndivider = 3",
        "cash = [40, 60]\nhands = ['1', '2', '3']",
    ]
    .map(|position| players::<under_the_cupboard::Rules>("", position));
    for error in errors.into_iter().chain([players::<choosy_sushi::Rules>("", "seat = 3")]) {
        let error = error.unwrap_err();
        assert!(error.starts_with("line 4: `players` is not given"), "{error}");
        assert!(error.contains("`players = 4`"), "{error}");
    }
}

#[test]
fn a_guess_at_the_number_of_players_is_never_what_an_error_blames() {
    let position = "winnings = ['3 red', '1 blue']\nguest = 3\nphase = 'placing_pawns'";
    let error = players::<under_the_cupboard::Rules>("", position).unwrap_err();
    assert!(!error.contains("a game of 2"), "{error}");
}

#[test]
fn the_seat_whose_position_it_is_knows_the_values_that_were_typed() {
    let (typed, none) = (|| vec![4, 5, 11, 21], Vec::new);
    for (more, expected) in [
        (ORDER.to_owned(), [typed(), none()]),
        (format!("{ORDER}\nseat = 2"), [typed(), none()]),
        (
            format!("{ORDER}\nlooked = ['', '35-36']\nrefused = ['', '5']"),
            [typed(), vec![5, 35, 36]],
        ),
        ("seat = 2".to_owned(), [none(), typed()]),
        ("orders = ['?? ?? ?? ??', 'S1 M1 C5 A1']".to_owned(), [none(), typed()]),
        ("phase = 'push'\nroll = 2\ndirection = '+'".to_owned(), [none(), typed()]),
        (format!("{ORDER}\nlooked = ['4']"), [vec![4], none()]),
        (format!("{ORDER}\nlooked = ['', '4 5']"), [typed(), vec![4, 5]]),
        ("looked = ['', '4 5']".to_owned(), [typed(), vec![4, 5]]),
        ("looked = ['', '4 5 11 21']".to_owned(), [none(), typed()]),
        (format!("{ORDER}\nlooked = []"), [none(), none()]),
    ] {
        assert_eq!(known(&format!("{SUSHI}{more}")), expected, "{more}");
    }
}

#[test]
fn a_belt_with_every_value_is_known_to_nobody_unless_it_has_a_seats_marks() {
    let belt = "belt = 'S0 S1 S2 S3 S4 S5 M0 M1 M2 M3 M4 M5 C0 C1 C2 C3 C4 C5 A0 A1 A2 A3 A4 A5'";
    assert_eq!(known(belt).map(|squares| squares.len()), [0, 0]);
    assert_eq!(known(&belt.replace("S1", "S1*")).map(|squares| squares.len()), [24, 0]);
}

#[test]
fn the_terminals_marks_read_like_the_keys_that_they_stand_for() {
    let drawn = SUSHI.replace("A4 A0", "A4* A0^").replace("..", " ·").replace("C5", "C5 ·· ·· ··");
    let plain = sushi(&format!("{SUSHI}{ORDER}\nface_up = '5'\nlooked = ['4 11 21']"));
    for orders in ["orders = ['S3 M0 C1 A4', '?? ?? ?? ??']", "orders = ['S3 M0 C1']"] {
        let record = sushi(&format!("{drawn}{orders}"));
        assert_eq!(record.state(), plain.state());
        let again: Record<choosy_sushi::Rules> = record.to_string().parse().unwrap();
        assert_eq!(again.state(), plain.state());
    }
}

#[test]
fn only_a_typed_position_with_no_steps_needs_no_separator() {
    assert_eq!(sushi(SUSHI).state(), sushi(&format!("{SUSHI}---\n")).state());
    for (header, position, cause) in [
        ("", "seat = 1\n1 move", "line 6: expected a line `---`"),
        ("appended = true", "seat = 1", "line 6: expected a line `---`"),
        ("", "seat = ", "line 5: `seat =` is not valid TOML"),
    ] {
        let error = read::<choosy_sushi::Rules>(header, position).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}
