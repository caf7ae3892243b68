//! The labels that the ring, the path and the prompts have in common.

use choosy_sushi::{Action, Dish, Odds, Phase, Place, Rules, Shift, Square, View};
use piecepack_core::text::counted;
use piecepack_core::{Coin, Game, Names, Seat, Set, Side, Suit, Value};

use super::canvas::Canvas;
use crate::games::seat_label::seat_label;
use crate::{Picture, Tint};

pub(super) struct Scene<'a> {
    pub(super) rules: &'a Rules,
    pub(super) view: &'a View,
    pub(super) names: &'a Names,
    pub(super) choices: Vec<Action>,
    pub(super) odds: Odds,
}

/// Moons are black, which is the reader's own text colour.
pub(super) fn tint(suit: Suit) -> Tint {
    match suit {
        Suit::Suns => Tint::Red,
        Suit::Moons => Tint::Plain,
        Suit::Crowns => Tint::Green,
        Suit::Arms => Tint::Blue,
    }
}

/// Rising numbers with runs shortened: `1-4, 9, 10`.
pub(super) fn ranges(numbers: impl IntoIterator<Item = u8>) -> String {
    let numbers: Vec<u8> = numbers.into_iter().collect();
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(u8::to_string).collect::<Vec<_>>().join(", "),
    });
    runs.collect::<Vec<_>>().join(", ")
}

impl<'a> Scene<'a> {
    pub(super) fn new(rules: &'a Rules, view: &'a View, names: &'a Names) -> Self {
        let mut choices = Vec::new();
        rules.choices(view, |action| choices.push(action));
        Self { rules, view, names, choices, odds: view.odds() }
    }

    /// The viewer's seat, if it plays.
    pub(super) fn me(&self) -> Option<Seat> {
        self.view.viewer().seat().filter(|&seat| self.view.seats().contains(seat))
    }

    /// The coins of the viewer's order that are not yet on its tray.
    pub(super) fn missing(&self) -> Set<Coin> {
        let missing = |seat| Some(self.view.order(seat)? - self.view.tray(seat));
        self.me().and_then(missing).unwrap_or_default()
    }

    /// The chance that the viewer would keep this dish.
    pub(super) fn chance_wanted(&self, dish: Dish) -> f64 {
        self.me().map_or(0.0, |seat| self.odds.wanted(seat, dish))
    }

    /// The coin that a dish is, if the viewer has seen it or nothing else is left for it to be.
    pub(super) fn coin(&self, dish: Dish) -> Option<Coin> {
        let (value, _) = Value::ALL
            .into_iter()
            .zip(self.odds.values(dish))
            .find(|&(_, chance)| chance == 1.0)?;
        Some(Coin::new(self.view.suit(dish)?, value))
    }

    /// Up to three characters for what lies on a square: `M?`, `M3`, `M3*` or `M3^`.
    pub(super) fn dish_label(&self, square: Square) -> Option<(Tint, String)> {
        let dish = self.view.belt().dish(square)?;
        let suit = self.view.suit(dish)?;
        let name = self.coin(dish).map_or_else(|| format!("{suit}?"), |coin| coin.to_string());
        let mark = match self.view.side(dish) {
            _ if self.chance_wanted(dish) == 1.0 => "*",
            Side::Up => "^",
            Side::Down => "",
        };
        Some((tint(suit), name + mark))
    }

    /// Three characters: the square's number or its waiter, and a mark if it may be chosen.
    pub(super) fn write_label(&self, canvas: &mut Canvas, x: usize, y: usize, square: Square) {
        let (waiters, is_choosable) = (self.waiters_at(square), self.is_choosable(square));
        let (tint, label) = match waiters.single() {
            Some(seat) => (Tint::Strong, format!("P{seat}")),
            None if !waiters.is_empty() => (Tint::Strong, "P+".to_owned()),
            None => (if is_choosable { Tint::Marked } else { Tint::Faint }, format!("{square:>2}")),
        };
        canvas.write(x, y, tint, &label);
        if is_choosable {
            canvas.write(x + 2, y, Tint::Marked, ">");
        }
    }

    pub(super) fn write_dish(&self, canvas: &mut Canvas, x: usize, y: usize, square: Square) {
        let (tint, label) = self.dish_label(square).unwrap_or((Tint::Faint, " ·".to_owned()));
        canvas.write(x, y, tint, &label);
    }

    /// Draws a tile's box, with its number in the top side.
    pub(super) fn draw_tile(
        &self,
        canvas: &mut Canvas,
        x: usize,
        y: usize,
        width: usize,
        place: Place,
    ) {
        canvas.frame(x, y, width, 3);
        let is_corner = self.rules.corners().contains(place);
        let (tint, label) = if is_corner {
            (Tint::Strong, format!("corner {place}"))
        } else {
            (Tint::Faint, format!("tile {place}"))
        };
        canvas.write(x + (width + 1 - label.len()) / 2, y, tint, &label);
    }

    /// Whether one of the viewer's choices names this square or ends on it.
    pub(super) fn is_choosable(&self, square: Square) -> bool {
        let waiter = self.view.belt().waiter(self.view.seat());
        self.choices.iter().any(|&action| match action {
            Action::Start(named) | Action::Look(named) | Action::Slide(named, _) => named == square,
            Action::Walk(by) => {
                waiter.is_some_and(|from| self.view.belt().step(from, by.get()) == square)
            }
            _ => false,
        })
    }

    /// The distances that the viewer may walk or push a waiter.
    pub(super) fn walks(&self) -> impl Iterator<Item = Shift> {
        self.choices.iter().filter_map(|&action| match action {
            Action::Walk(by) => Some(by),
            _ => None,
        })
    }

    /// Whether the picture marks any square.
    pub(super) fn has_marks(&self) -> bool {
        (0..self.view.belt().square_count())
            .filter_map(Square::new)
            .any(|square| self.is_choosable(square))
    }

    pub(super) fn waiters_at(&self, square: Square) -> Set<Seat> {
        self.view
            .belt()
            .waiters()
            .filter(|waiter| waiter.place == square)
            .map(|waiter| waiter.seat)
            .collect()
    }

    /// Whose turn it is, the viewer's order, and each seat's waiter and tray, within 44 columns.
    pub(super) fn panel(&self) -> Picture {
        let mut panel = Picture::new();
        let status = match self.view.phase() {
            Phase::Order { .. } | Phase::Deal { .. } | Phase::Start | Phase::RollOff { .. } => {
                "Setting up".to_owned()
            }
            Phase::Over { .. } => format!("The end, after {}", counted(self.view.turns(), "turn")),
            _ => format!(
                "Turn {}: {} turn",
                self.view.turns() + 1,
                self.names.possessive(self.view.seat())
            ),
        };
        panel.add(Tint::Strong, status);
        panel.line().add(Tint::Faint, "           suit at  tray         order");
        for seat in self.view.seats() {
            self.add_seat(&mut panel, seat);
        }
        panel
    }

    fn add_seat(&self, panel: &mut Picture, seat: Seat) {
        let emphasis = if self.me() == Some(seat) { Tint::Strong } else { Tint::Plain };
        let label = seat_label(format!("{:.7}", self.names.subject(seat)), seat);
        panel.line().add(emphasis, format_args!("{label:<12}"));
        if let Some(suit) = self.view.own_suit(seat) {
            panel.add(tint(suit), suit);
        }
        let waiter =
            self.view.belt().waiter(seat).map_or("-".to_owned(), |square| square.to_string());
        panel.add(Tint::Plain, format_args!("   {waiter:>2} "));
        add_coins(panel, self.view.tray(seat), "··");
        panel.add(Tint::Plain, " ");
        add_coins(panel, self.view.order(seat).unwrap_or_default(), "??");
    }

    pub(super) fn squares_of(&self, counts: impl Fn(Dish) -> bool) -> String {
        ranges(
            self.view
                .belt()
                .dishes()
                .filter(|&(_, dish)| counts(dish))
                .map(|(square, _)| square.number()),
        )
    }
}

/// Four places, of which `coins` fill the first.
fn add_coins(picture: &mut Picture, coins: Set<Coin>, blank: &str) {
    for coin in coins {
        picture.add(tint(coin.suit()), format_args!(" {coin}"));
    }
    picture.add(Tint::Faint, format!(" {blank}").repeat(4 - coins.len()));
}
