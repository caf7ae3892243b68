//! Who has seen which dish, as a position says or implies it.

use std::cmp::Reverse;

use piecepack_core::position::{Field, Position};
use piecepack_core::text::{self, Quoted};
use piecepack_core::{Coin, Seat, Set, SetupError, require};

use super::belt::unmarked;
use crate::{Phase, PlacedDish, Setup, Spot, Square, Variant};

impl Setup {
    /// The indices of the dishes that a field names: by square, by coin, or by a run such as `4-7`.
    pub(super) fn named(&self, field: &Field) -> Result<Vec<usize>, SetupError> {
        let find = |word: &str| {
            let (square, coin) = (word.parse::<Square>().ok(), unmarked(word).parse::<Coin>().ok());
            let is_named = |dish: &PlacedDish| {
                square.is_some_and(|_| dish.square() == square)
                    || coin.is_some_and(|_| dish.coin() == coin)
            };
            let found = self.dishes.iter().position(is_named);
            found.ok_or_else(|| format!("{} is neither a dish's square nor its coin", Quoted(word)))
        };
        let runs: Vec<Vec<usize>> = field.read(|word| {
            match word.split_once('-').map(|(first, last)| (first.parse::<u8>(), last.parse())) {
                Some((Ok(first), Ok(last))) if first < last => {
                    (first..=last).map(|square| find(&square.to_string())).collect()
                }
                _ => find(word).map(|index| vec![index]),
            }
        })?;
        Ok(runs.concat())
    }

    fn mark(&mut self, field: &Field, mark: impl Fn(&mut PlacedDish)) -> Result<(), SetupError> {
        self.named(field)?.into_iter().for_each(|index| mark(&mut self.dishes[index]));
        Ok(())
    }

    pub(super) fn read_knowledge(
        &mut self,
        looked: &Field,
        text: &mut Position,
        players: usize,
    ) -> Result<(), SetupError> {
        self.mark(&text.take("face_up"), |dish| dish.face_up = true)?;
        self.mark(&text.take("shown"), |dish| dish.shown = true)?;
        for (seat, dishes) in looked.for_seats(players)? {
            self.mark(&dishes, |dish| dish.looked_at_by.insert(seat))?;
        }
        for (seat, dishes) in text.take("refused").for_seats(players)? {
            self.mark(&dishes, |dish| dish.refused_by.insert(seat))?;
        }
        let (values, entries) = (Variant::Easy.values(), text.take("ruled_out").entries());
        let expected = text::list(values, "and");
        require!(
            entries.len() <= values.len(),
            "ruled_out",
            "it has one entry each for {expected}"
        );
        for (value, dishes) in values.iter().zip(entries) {
            self.mark(&dishes, |dish| dish.ruled_out.insert(value))?;
        }
        Ok(())
    }

    /// Someone at a real table types only the values that they have seen. So if other values are
    /// unknown, or the terminal's marks show that the belt is one seat's view, the seat whose position
    /// it is has looked at each typed value that nothing else accounts for.
    pub(super) fn credit_typed_values(&mut self, needed: Set<Coin>, players: usize) {
        let owner = self.owner(players);
        let is_one_view = !needed.is_empty() || self.dishes.iter().any(|dish| dish.value.is_none());
        let lists_own_looks = self.dishes.iter().any(|dish| dish.looked_at_by.contains(owner));
        let is_known =
            |dish: &PlacedDish| dish.face_up || dish.shown || dish.refused_by.contains(owner);
        // With no order to tell the owner by, the position may be that of another seat, if what
        // the others have seen accounts for every value.
        let mut typed = self.dishes.iter().filter(|it| it.square().is_some() && it.value.is_some());
        let is_anothers = self.secret_order(owner).is_empty()
            && typed.all(|it| is_known(it) || !(it.looked_at_by | it.refused_by).is_empty());
        let is_implied = is_one_view && !lists_own_looks && !is_anothers;
        for dish in self.dishes.iter_mut().filter(|dish| dish.square().is_some()) {
            let Some(coin) = dish.coin() else { continue };
            if !is_known(dish) && (is_implied || needed.contains(coin)) {
                dish.looked_at_by.insert(owner);
            }
        }
    }

    /// Adds the coins that are marked as needed to the order of the seat whose position it is.
    pub(super) fn order_needed(&mut self, needed: Set<Coin>, players: usize) {
        let owner = self.owner(players).index();
        for coin in needed {
            self.orders.resize(self.orders.len().max(owner + 1), Set::EMPTY);
            self.orders[owner].insert(coin);
        }
    }

    /// The seat whose position it is: the one of whose order most is given, or else the one to act.
    fn owner(&self, players: usize) -> Seat {
        let is_push = matches!(self.phase, Phase::Push { .. });
        let to_act = if is_push { self.seat.left(players) } else { self.seat };
        let claim = |&seat: &Seat| {
            (
                !self.secret_order(seat).is_empty(),
                self.order(seat).len(),
                seat == to_act,
                Reverse(seat),
            )
        };
        let given =
            |&seat: &Seat| !self.secret_order(seat).is_empty() || self.order(seat).len() == 4;
        Set::<Seat>::first_n(players).iter().filter(given).max_by_key(claim).unwrap_or(to_act)
    }

    fn order(&self, seat: Seat) -> Set<Coin> {
        self.orders.get(seat.index()).copied().unwrap_or_default()
    }

    /// What is given of a seat's order, beyond what its tray shows to everyone.
    fn secret_order(&self, seat: Seat) -> Set<Coin> {
        let tray = self.dishes.iter().filter(|dish| dish.spot == Spot::Tray(seat));
        self.order(seat) - tray.filter_map(PlacedDish::coin).collect()
    }
}
