//! Under the Cupboard, as a player sees it.
