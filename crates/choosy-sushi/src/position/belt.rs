//! The dishes of a typed belt, with the marks that the terminal puts on them.

use piecepack_core::notation::NotationError;
use piecepack_core::position::Field;
use piecepack_core::text::Quoted;
use piecepack_core::{Coin, Set, SetupError};

use crate::{PlacedDish, Spot, Square};

const FACE_UP: char = '^';
const NEEDED: char = '*';

/// The dishes, and the coins among them that are marked as needed. Words go on squares from 0 up,
/// and a label such as `20:` says which square is next.
pub(super) fn read(belt: &Field) -> Result<(Vec<PlacedDish>, Set<Coin>), SetupError> {
    const EXPECTED: &str = "a dish such as S3 or S?, `..` for none, or a square such as `20:`";
    let (mut dishes, mut needed, mut next) = (Vec::new(), Set::EMPTY, 0);
    for row in belt.entries() {
        for word in row.text().replace(':', ": ").split_whitespace() {
            if let Some(label) = word.strip_suffix(':') {
                next = label.parse::<Square>().map_err(|error| row.error(error))?.number();
                continue;
            }
            let past_end = || row.error(format_args!("{} lies past the last square", Quoted(word)));
            let spot = Spot::Belt(Square::new(next).ok_or_else(past_end)?);
            next += 1;
            let name = unmarked(word);
            let dish = match (name.parse(), name.trim_end_matches('?').parse()) {
                (Ok(coin), _) => PlacedDish::known(spot, coin),
                (_, Ok(suit)) => PlacedDish::unknown(spot, suit),
                _ if is_blank(word) => continue,
                _ => return Err(row.error(NotationError::expected(EXPECTED, word))),
            };
            if let Some(coin) = dish.coin().filter(|_| word.contains(NEEDED)) {
                needed.insert(coin);
            }
            dishes.push(PlacedDish { face_up: word.contains(FACE_UP), ..dish });
        }
    }
    Ok((dishes, needed))
}

pub(super) fn unmarked(word: &str) -> &str {
    word.trim_end_matches([FACE_UP, NEEDED])
}

/// Whether the word stands for an empty square, or an empty place on a tray.
pub(super) fn is_blank(word: &str) -> bool {
    matches!(word, "." | ".." | "…" | "-" | "·" | "··")
}
