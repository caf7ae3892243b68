//! Computer players for piecepack's games.
