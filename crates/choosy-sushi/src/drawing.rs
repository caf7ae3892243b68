//! Belts, views and states as plain text.

use std::fmt;

use piecepack_core::{Actor, Coin, Finite, Viewer, text};

use crate::{Belt, Dish, Square, State, View};

/// How many squares a row shows.
const ROW: usize = 10;

/// Rows of squares, with a gap between tiles. Each waiter's seat stands under its square.
fn draw(f: &mut fmt::Formatter<'_>, belt: &Belt, name: impl Fn(Dish) -> String) -> fmt::Result {
    let squares: Vec<Square> = (0..belt.square_count()).map(Square).collect();
    for row in squares.chunks(ROW) {
        let (mut dishes, mut waiters) = (format!("{:2}:", row[0].number()), String::new());
        for &square in row {
            dishes += if square.number() % 2 == 0 { "   " } else { " " };
            let here = belt.waiters().filter(|waiter| waiter.place == square);
            waiters += &" ".repeat(dishes.len().saturating_sub(waiters.len()));
            waiters.extend(here.map(|waiter| waiter.seat.to_string()));
            dishes += &belt.dish(square).map_or_else(|| "..".to_owned(), &name);
        }
        writeln!(f, "{dishes}")?;
        if !waiters.trim_end().is_empty() {
            writeln!(f, "{}", waiters.trim_end())?;
        }
    }
    Ok(())
}

/// A belt knows no coins, so each dish is its number in the deal. A [`View`] shows the coins.
impl fmt::Display for Belt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, self, |dish| format!("{:02}", dish.index()))
    }
}

impl fmt::Debug for Belt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dishes: std::collections::BTreeMap<_, _> =
            self.dishes().map(|(at, dish)| (at.number(), dish)).collect();
        let waiters: Vec<_> = self.waiters().collect();
        f.debug_struct("Belt")
            .field("squares", &self.square_count())
            .field("dishes", &dishes)
            .field("waiters", &waiters)
            .finish()
    }
}

/// The belt, with `?` for a value that the viewer has not seen, and then each seat's tray and order.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unseen = |dish| self.suit(dish).map_or_else(String::new, |suit| format!("{suit}?"));
        draw(f, self.belt(), |dish| {
            self.coin(dish).map_or_else(|| unseen(dish), |coin| coin.to_string())
        })?;
        let coins = |coins: piecepack_core::Set<Coin>| match coins.is_empty() {
            true => "nothing".to_owned(),
            false => text::list(coins, "and"),
        };
        for seat in self.seats() {
            let order = self.order(seat).map_or_else(|| "secret".to_owned(), coins);
            writeln!(f, "Seat {seat} has {}. Its order is {order}.", coins(self.tray(seat)))?;
        }
        match self.to_act() {
            Some(Actor::Seat(seat)) => {
                write!(f, "Next: seat {seat}, in the phase `{}`.", self.phase().name())
            }
            Some(Actor::Chance) => {
                write!(f, "Next: chance, in the phase `{}`.", self.phase().name())
            }
            None => write!(f, "The game is over."),
        }
    }
}

/// As the referee's [`View`], with every secret.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        View::new(self, Viewer::Referee).fmt(f)
    }
}
