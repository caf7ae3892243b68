//! Pieces as they are seen.

use piecepack_core::{Compass, LaidCoin, Side, Suit, SuitedDie, Tile, Value};

/// A piece in a [`Scene`](crate::Scene). It holds only what the viewer knows, so a scene cannot give
/// away the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// A tile, face up. On a cell it is drawn at the size of that cell.
    Tile(Tile),
    /// A tile, face down.
    TileBack,
    /// A tile that lies face down, but whose face the viewer has seen.
    KnownTile(Tile),
    /// A coin of which the viewer has seen both sides.
    KnownCoin(LaidCoin),
    /// A coin of which the viewer has seen neither side.
    UnknownCoin,
    /// A coin that shows its suit, and the way that it faces.
    CoinSuit(Suit, Compass),
    /// A coin that shows its value, and the way that it faces.
    CoinValue(Value, Compass),
    /// A die.
    Die(SuitedDie),
    /// A pawn. A seat's own is of [`Suit::of`] that seat.
    Pawn(Suit),
}

impl From<Tile> for Piece {
    fn from(tile: Tile) -> Self {
        Self::Tile(tile)
    }
}

impl From<LaidCoin> for Piece {
    fn from(LaidCoin { coin, side, facing }: LaidCoin) -> Self {
        match side {
            Side::Down => Self::CoinSuit(coin.suit(), facing),
            Side::Up => Self::CoinValue(coin.value(), facing),
        }
    }
}

impl From<SuitedDie> for Piece {
    fn from(die: SuitedDie) -> Self {
        Self::Die(die)
    }
}
