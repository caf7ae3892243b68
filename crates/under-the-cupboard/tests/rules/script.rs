//! Playing up to a position, in the notation of records.

use piecepack_core::options::Settings;
use piecepack_core::{Game, Record, Seat, Viewer};
use under_the_cupboard::{Cell, Colour, Fact, Phase, Rules, View};

pub(crate) fn seat(number: u8) -> Seat {
    Seat::new(number).unwrap()
}

pub(crate) fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

pub(crate) fn rules(options: &str) -> Rules {
    options.parse::<Settings>().unwrap().build().unwrap()
}

#[derive(Clone)]
pub(crate) struct Script(pub(crate) Record<Rules>);

impl Script {
    pub(crate) fn new(options: &str) -> Self {
        Self(Record::new(rules(options)))
    }

    /// A game whose first auction gave these hands to seats 1, 2 …, for nothing. The other discs
    /// went on the last stack, and the last seat divided.
    pub(crate) fn dealt(options: &str, hands: &[&[u8]]) -> Self {
        let mut script = Self::new(options);
        let players = script.0.rules().players();
        script.play(&format!("* divider {players}"));
        for disc in (1..=16).rev() {
            let stack =
                hands.iter().position(|hand| hand.contains(&disc)).map_or(players, |k| k + 1);
            script.act(&format!("stack {disc} {stack}"));
        }
        while let Phase::Bidding(sale) = script.view().phase() {
            let number = sale.stack.number();
            let buys = sale.seat.number() == number && usize::from(number) <= hands.len();
            script.act(if buys { "bid 0" } else { "pass" });
        }
        script
    }

    /// Three players, with seat 1 the Guest on `a1` of a [chequered](Self::chequer) grid. Seat 2
    /// has pawns on `b1`, `a2` and `f6`, seat 3 on `b3`, `e6` and `d6`, and the elephants are on
    /// `d1`, `e1` and `a4`.
    pub(crate) fn visit(options: &str) -> Self {
        let mut script = Self::dealt(&format!("will_power = 1\n{options}"), &[&[16]]);
        script.play("1 honey 16").chequer().play(
            "1 pawn a1; 1 pawn c5; 1 pawn d5; 2 pawn b1; 2 pawn a2; 2 pawn f6; \
             3 pawn b3; 3 pawn e6; 3 pawn d6; 2 elephant d1; 3 elephant e1; 2 elephant a4; 1 start a1",
        );
        script
    }

    /// Flips the tiles like a chessboard with `a1` red, and draws the five colours in turn.
    pub(crate) fn chequer(&mut self) -> &mut Self {
        for cell in Cell::ALL.into_iter().filter(|cell| (cell.column() + cell.row()) % 2 == 1) {
            self.act(&format!("flip {cell}"));
        }
        for colour in Colour::ALL.into_iter().cycle().take(36) {
            self.act(&format!("nectar {colour}"));
        }
        self
    }

    /// Plays steps parted by semicolons, each with its actor.
    #[track_caller]
    pub(crate) fn play(&mut self, steps: &str) -> &mut Self {
        for step in steps.split(';') {
            let (actor, action) = step.trim().split_once(' ').unwrap();
            if let Err(error) = self.0.push(actor.parse().unwrap(), action.parse().unwrap()) {
                panic!("`{step}`: {error}");
            }
        }
        self
    }

    /// Plays an action for whoever is to act.
    #[track_caller]
    pub(crate) fn act(&mut self, action: &str) -> &mut Self {
        self.play(&format!("{} {action}", self.actor()))
    }

    /// Plays the first legal action, again and again, until the view passes the test.
    pub(crate) fn until(&mut self, test: impl Fn(&View) -> bool) -> &mut Self {
        while !test(&self.view()) {
            self.act(&self.legal()[0]);
        }
        self
    }

    pub(crate) fn actor(&self) -> String {
        self.view().to_act().map(|actor| actor.to_string()).unwrap_or_default()
    }

    pub(crate) fn legal(&self) -> Vec<String> {
        self.0.rules().legal(self.0.state()).iter().map(ToString::to_string).collect()
    }

    /// Why the action is refused.
    #[track_caller]
    pub(crate) fn refusal(&self, action: &str) -> String {
        self.0.rules().check(self.0.state(), action.parse().unwrap()).unwrap_err().to_string()
    }

    /// What a spectator knows.
    pub(crate) fn view(&self) -> View {
        self.0.perspective(Viewer::Table).view()
    }

    pub(crate) fn hand(&self, number: u8) -> Vec<u8> {
        self.view().hand(seat(number)).iter().map(|disc| disc.value()).collect()
    }

    /// The last step, as seat 1 is told it.
    pub(crate) fn told(&self) -> String {
        self.0.perspective(seat(1)).since(self.0.steps().len() - 1).log().next().unwrap().text
    }

    /// The facts of the last step.
    pub(crate) fn facts(&self) -> Vec<Fact> {
        let last = self.0.perspective(Viewer::Table).since(self.0.steps().len() - 1).log().next();
        last.unwrap().event.facts().to_vec()
    }
}

/// Games from the start, and games from any position.
pub(crate) fn games(
    max_steps: usize,
) -> impl proptest::strategy::Strategy<Value = piecepack_core::Record<Rules>> {
    use under_the_cupboard::strategy::{games, games_from_setups};
    proptest::prop_oneof![games(max_steps), games_from_setups(max_steps)]
}
