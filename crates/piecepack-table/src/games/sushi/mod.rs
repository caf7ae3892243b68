//! Choosy Sushi, as a player sees it.
