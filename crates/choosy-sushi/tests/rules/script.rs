//! Games written out by hand.

use choosy_sushi::{Action, Rules, Square, View};
use piecepack_core::options::Settings;
use piecepack_core::{Game, Record, Seat, Viewer, notation};

pub(crate) fn rules(options: &str) -> Rules {
    options.parse::<Settings>().unwrap().build().unwrap()
}

pub(crate) fn seat(number: u8) -> Seat {
    Seat::new(number).unwrap()
}

pub(crate) fn square(number: u8) -> Square {
    Square::new(number).unwrap()
}

#[derive(Clone)]
pub(crate) struct Script(pub(crate) Record<Rules>);

impl Script {
    pub(crate) fn empty(options: &str) -> Self {
        Self(Record::new(rules(options)))
    }

    /// Every draw is the first on offer: seat 1 wants the nulls and seat 2 the aces, and S0 to M5
    /// lie on squares 1 to 12, C0 to A5 on 21 to 32. In `easy`, S1 to M4 lie on 3 to 10.
    pub(crate) fn dealt(options: &str) -> Self {
        let mut script = Self::empty(options);
        while let first @ (Action::Order(_) | Action::Dish(_)) =
            script.0.rules().legal(script.0.state())[0]
        {
            script = script.then(&first.to_string());
        }
        script
    }

    /// Two seats, with seat 1 to play beside square 1 and seat 2 beside square 20.
    pub(crate) fn started(options: &str) -> Self {
        Self::dealt(options).then("start 1, start 20, roll 5, roll 0")
    }

    /// Plays actions parted by commas, each by whoever is to act.
    pub(crate) fn then(mut self, actions: &str) -> Self {
        for action in actions.split(',') {
            let actor = self.0.rules().to_act(self.0.state()).unwrap();
            self.0
                .push(actor, action.parse().unwrap())
                .unwrap_or_else(|error| panic!("{action}: {error}"));
        }
        self
    }

    pub(crate) fn legal(&self) -> String {
        notation::summarize(self.0.rules().legal(self.0.state()))
    }

    pub(crate) fn refusal(&self, action: &str) -> String {
        match action.parse() {
            Ok(action) => self.0.rules().check(self.0.state(), action).unwrap_err().to_string(),
            Err(error) => error.to_string(),
        }
    }

    pub(crate) fn view(&self, viewer: impl Into<Viewer>) -> View {
        self.0.perspective(viewer).view()
    }

    /// The last `count` steps, as told to the viewer.
    pub(crate) fn told(&self, viewer: impl Into<Viewer>, count: usize) -> Vec<String> {
        self.0
            .perspective(viewer)
            .since(self.0.steps().len() - count)
            .log()
            .map(|step| step.text)
            .collect()
    }
}

/// A turn that changes nothing.
pub(crate) const WAIT: &str = "monitor, roll 0";

/// From `Script::started`, seat 1 gathers S0, M0, C0 and A0, and is to play.
pub(crate) fn full_tray(options: &str) -> Script {
    let turns = [
        "move, roll 0, stay, pick, roll 5, walk +5",
        "move, roll 1, walk +1, pick, roll 5, walk +5",
        "move, roll 5, walk +5",
        "move, roll 4, walk +4, pick, roll 5, walk +5",
        "move, roll 1, walk +1, pick, roll 0, stay",
    ];
    turns.iter().fold(Script::started(options), |script, turn| script.then(turn).then(WAIT))
}
