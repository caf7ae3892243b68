//! A piece in text.

use piecepack_core::{Compass, Finite, LaidCoin, Side, Suit};

use super::Piece;
use crate::Tint;

/// Words, each with its tint.
pub(super) type Words = Vec<(Tint, String)>;

/// A longer run of like pieces is written once, with its length.
const LONGEST_RUN: usize = 4;

/// A piece in four columns.
pub(super) fn glyph(piece: Piece) -> (Tint, String) {
    const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
    let tint = |suit: Suit| [Tint::Red, Tint::Plain, Tint::Green, Tint::Blue][suit.index()];
    match piece {
        Piece::Tile(tile) => (tint(tile.suit()), format!("[{tile}]")),
        Piece::TileBack => (Tint::Plain, "[##]".to_owned()),
        Piece::KnownTile(tile) => (tint(tile.suit()), format!("{{{tile}}}")),
        Piece::KnownCoin(LaidCoin { coin, side, facing }) => {
            let (open, close) = if side == Side::Up { ('(', ')') } else { ('‹', '›') };
            let close = if facing == Compass::North { close } else { ARROWS[facing.index()] };
            (tint(coin.suit()), format!("{open}{coin}{close}"))
        }
        Piece::UnknownCoin => (Tint::Plain, "(??)".to_owned()),
        Piece::CoinSuit(suit, way) => (tint(suit), format!("({suit}{})", ARROWS[way.index()])),
        Piece::CoinValue(value, way) => (Tint::Plain, format!("({value}{})", ARROWS[way.index()])),
        Piece::Die(die) => (tint(die.suit()), format!("<{die}>")),
        Piece::Pawn(suit) => (tint(suit), format!("/{suit}\\ ")),
    }
}

pub(super) fn glyphs(pieces: &[Piece]) -> Words {
    let run = |run: &[Piece]| match glyph(run[0]) {
        (tint, text) if run.len() > LONGEST_RUN => vec![(tint, format!("{text}×{}", run.len()))],
        glyph => vec![glyph; run.len()],
    };
    pieces.chunk_by(PartialEq::eq).flat_map(run).collect()
}

pub(super) fn meaning(piece: Piece) -> String {
    match piece {
        Piece::Tile(_) => "tile".to_owned(),
        Piece::TileBack => "tile, face down".to_owned(),
        Piece::KnownTile(_) => "tile, face down but seen".to_owned(),
        Piece::KnownCoin(laid) => format!("coin, value {}", laid.side),
        Piece::UnknownCoin => "coin, unseen".to_owned(),
        Piece::CoinSuit(suit, _) => format!("coin of {}", suit.name()),
        Piece::CoinValue(..) => "coin of unseen suit".to_owned(),
        Piece::Die(_) => "die".to_owned(),
        Piece::Pawn(suit) => format!("pawn of {}", suit.name()),
    }
}
