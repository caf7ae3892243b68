//! What players paste and type at a prompt.

use piecepack_core::options::Settings;
use piecepack_core::{Seat, Seed};

#[test]
fn an_untidy_answer_plays_the_clean_action() {
    let rules = piecepack_table::find("choosy-sushi").unwrap().rules(&Settings::new()).unwrap();
    for typed in [
        "\u{feff}START\t12\r",
        "`start 12`",
        " `1 start 12` ",
        "１２",
        "ｓｔａｒｔ\u{3000}１２",
        "\u{2066}start\u{a0}12\u{2069}",
    ] {
        let mut table = rules.start(Seed::new(1));
        while table.deal() {}
        assert_eq!(table.play(Seat::FIRST, typed), Ok(()), "{typed}");
        assert_eq!(table.recorded().step_line(table.step() - 1).unwrap(), "1 start 12");
    }
}
