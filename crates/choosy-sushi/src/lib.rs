//! The rules of Choosy Sushi, a piecepack game by Eric H. Witt.
