//! The rules of Under the Cupboard, a board game of auctions and pushed luck.
