//! A toy game: each seat is dealt a secret die, then in turn steps up a ladder, rolls or peeks.
//! Options can break it on purpose, to show that the conformance kit notices.

use std::fmt;
use std::str::FromStr;

use piecepack_core::notation::{self, NotationError};
use piecepack_core::options::{self, Kind, OptionError, OptionSpec, Settings};
use piecepack_core::{
    Actor, Die, Finite, Game, Names, Narrate, Outcome, Seat, Set, Stream, Value, Viewer,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Options {
    pub(crate) players: u8,
    pub(crate) fault: String,
    pub(crate) loud: bool,
    pub(crate) points: Points,
    pub(crate) prizes: Vec<Prize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Points {
    pub(crate) rung: u8,
    pub(crate) top: u8,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Prize {
    pub(crate) name: String,
    pub(crate) worth: u8,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            players: 2,
            fault: "none".to_owned(),
            loud: false,
            points: Points { rung: 1, top: 12 },
            prizes: Vec::new(),
        }
    }
}

const NUMBER: Kind = Kind::Integer(1, 99);
const FAULTS: &[&str] = &[
    "none",
    "leak",
    "twice",
    "lenient",
    "skewed",
    "forgetful",
    "stubborn",
    "endless",
    "loaded",
    "late",
    "alike",
    "even",
    "chatty",
];

#[derive(Debug, Clone, Default)]
pub(crate) struct Toy(Options);

pub(crate) fn toy(options: &str) -> Toy {
    options.parse::<Settings>().unwrap().build().unwrap()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct State {
    secrets: [Option<Value>; 3],
    peeked: Set<Seat>,
    dealt: usize,
    seat: Seat,
    rung: u8,
    steps: u32,
    waits_for: Option<Action>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Action {
    Die(Value),
    /// Go up a rung, which must be followed by `breathe`, and choose again.
    Step,
    Breathe,
    Peek,
    Gamble,
    Pass,
}

const VERBS: [(&str, Action); 5] = [
    ("step", Action::Step),
    ("peek", Action::Peek),
    ("gamble", Action::Gamble),
    ("pass", Action::Pass),
    ("breathe", Action::Breathe),
];

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Die(value) => write!(f, "die {value}"),
            _ => f.write_str(VERBS.iter().find(|(_, action)| action == self).unwrap().0),
        }
    }
}

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        notation::parse(
            text,
            &["die VALUE", "step", "peek", "gamble", "pass", "breathe"],
            |verb, words| {
                VERBS
                    .iter()
                    .find(|known| known.0 == verb)
                    .map_or_else(|| words.read().map(Self::Die), |known| Ok(known.1))
            },
        )
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Seen(Seat, Option<Action>, Option<Value>);

impl Narrate for Seen {
    fn narrate(&self, names: &Names) -> String {
        format!("{} saw {:?}.", names.subject(self.0), self.1)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("not now")]
pub(crate) struct NotNow;

impl Toy {
    fn has(&self, fault: &str) -> bool {
        self.0.fault == fault
    }
}

impl Game for Toy {
    const NAME: &'static str = "toy";
    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec::new("players", Kind::Integer(2, 3), "Seats."),
        OptionSpec::new("fault", Kind::Choice(FAULTS), "What is wrong with it."),
        OptionSpec::new("loud", Kind::Flag, "Nothing."),
        OptionSpec::new(
            "points",
            Kind::Table(&[
                OptionSpec::new("rung", NUMBER, "Each."),
                OptionSpec::new("top", NUMBER, "End."),
            ]),
            "",
        ),
        OptionSpec::new(
            "prizes",
            Kind::List(
                2,
                &Kind::Table(&[
                    OptionSpec::new("name", Kind::Text(40), ""),
                    OptionSpec::new("worth", NUMBER, ""),
                ]),
            ),
            "Nothing.",
        ),
    ];

    type Options = Options;
    type State = State;
    type Action = Action;
    type View = (Viewer, State);
    type Event = Seen;
    type Illegal = NotNow;

    fn new(options: Options) -> Result<Self, OptionError> {
        options::check(Self::OPTIONS, &options).map(|()| Self(options))
    }

    fn options(&self) -> &Options {
        &self.0
    }

    fn players(&self) -> usize {
        self.0.players.into()
    }

    fn start(&self) -> State {
        State {
            secrets: [None; 3],
            peeked: Set::EMPTY,
            dealt: 0,
            seat: Seat::FIRST,
            rung: 0,
            steps: 0,
            waits_for: None,
        }
    }

    fn to_act(&self, state: &State) -> Option<Actor> {
        let is_chance = state.dealt < self.players() || state.waits_for == Some(Action::Gamble);
        (state.rung < self.0.points.top || self.has("endless") || self.has("late"))
            .then_some(if is_chance { Actor::Chance } else { state.seat.into() })
    }

    fn actions(&self, state: &State, mut each: impl FnMut(Action, u32)) {
        match self.to_act(state) {
            None => {}
            Some(Actor::Chance) => Value::FACES
                .into_iter()
                .for_each(|face| each(Action::Die(face), 1 + u32::from(face == Value::Ace))),
            Some(_) if state.waits_for.is_some() => each(Action::Breathe, 1),
            Some(_) if self.has("twice") || (self.has("late") && state.steps > 1500) => {
                [Action::Step; 2].into_iter().for_each(|action| each(action, 1))
            }
            Some(_) => VERBS[..4].iter().for_each(|&(_, action)| each(action, 1)),
        }
    }

    fn draw(&self, state: &State, below: impl FnOnce(u32) -> u32) -> Option<Action> {
        let mut weighted = Vec::new();
        self.actions(state, |action, weight| weighted.extend(vec![action; weight as usize]));
        if self.has("skewed") {
            weighted.reverse();
        }
        if self.has("loaded") && state.dealt == 1 {
            weighted.fill(Action::Pass);
        }
        weighted.get(below(weighted.len() as u32) as usize).copied()
    }

    fn check(&self, state: &State, action: Action) -> Result<(), NotNow> {
        if self.legal(state).contains(&action) || (self.has("lenient") && action == Action::Pass) {
            Ok(())
        } else {
            Err(NotNow)
        }
    }

    fn play_unchecked(&self, state: &mut State, action: Action) {
        state.steps += 1;
        state.waits_for = matches!(action, Action::Step | Action::Gamble).then_some(action);
        match action {
            Action::Die(value) if state.dealt < self.players() => {
                state.secrets[state.dealt] = Some(value);
                state.dealt += 1;
            }
            Action::Die(value) => state.rung = state.rung.saturating_add(value.number()),
            Action::Step => state.rung = state.rung.saturating_add(1),
            Action::Peek => state.peeked.insert(state.seat),
            Action::Pass => state.seat = state.seat.left(self.players()),
            Action::Gamble | Action::Breathe => {}
        }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.to_act(state).is_none().then(|| {
            Outcome::new(
                Set::of(state.seat),
                self.seats().iter().map(|seat| (seat == state.seat).into()),
            )
        })
    }

    fn view(&self, state: &State, viewer: Viewer) -> (Viewer, State) {
        let mut seen = *state;
        for (seat, secret) in Seat::ALL.into_iter().zip(&mut seen.secrets) {
            let is_open = viewer == Viewer::Referee || self.to_act(state).is_none();
            let knows = is_open || (viewer == seat.into() && state.peeked.contains(seat));
            *secret = secret.filter(|_| knows || self.has("leak"));
        }
        (viewer, seen)
    }

    fn choices(&self, (viewer, state): &(Viewer, State), each: impl FnMut(Action)) {
        if viewer.seat().is_some() && self.to_act(state).and_then(Actor::seat) == viewer.seat() {
            self.legal(state).into_iter().for_each(each);
        }
    }

    fn sample(&self, (_, seen): &(Viewer, State), stream: &mut Stream) -> State {
        let mut state = *seen;
        for secret in &mut state.secrets[..seen.dealt] {
            *secret =
                secret.filter(|_| !self.has("forgetful")).or_else(|| match self.0.fault.as_str() {
                    "alike" => Some(Value::Two),
                    "even" => Value::roll(|faces| stream.below(faces)),
                    _ => Value::from_index(stream.below(7) as usize).or(Some(Value::Ace)),
                });
        }
        state
    }

    fn tell(&self, before: &State, action: Action, viewer: Viewer) -> Seen {
        let is_open =
            before.dealt == self.players() || viewer == Viewer::Referee || self.has("chatty");
        let peeked = before.secrets[before.seat.index()]
            .filter(|_| action == Action::Peek && viewer.is_privy_to(before.seat));
        Seen(before.seat, is_open.then_some(action), peeked)
    }

    fn recast(&self, before: &State, action: Action, sample: &State) -> Action {
        let dealt = sample.secrets.get(before.dealt).copied().flatten();
        dealt.filter(|_| !self.has("stubborn")).map_or(action, Action::Die)
    }

    fn reveals(&self, _: &State, action: Action) -> bool {
        action == Action::Peek
    }
}
