//! All that a bot is told.

use piecepack_core::{Actor, Finite, Game, Seat, Seed, Session, Stream};

use crate::{Bot, BotError};

/// A choice that a seat has to make: the rules, the seat's view, its legal actions and randomness
/// of its own. It gives no way to the state, the record or the seed.
#[derive(Debug)]
pub struct Decision<'a, G: Game> {
    rules: &'a G,
    seat: Seat,
    view: G::View,
    legal: Vec<G::Action>,
    step: u64,
    own_step: u64,
    seed: Seed,
}

/// How many steps a game has had, in all and from each seat. It says where a bot's randomness
/// stands. Collect one from the actors of the steps so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct StepCount {
    all: u64,
    by_seat: [u64; Seat::COUNT],
}

impl StepCount {
    /// Counts one more step.
    #[inline]
    pub fn add(&mut self, actor: Actor) {
        self.all += 1;
        if let Actor::Seat(seat) = actor {
            self.by_seat[seat.index()] += 1;
        }
    }

    /// How many steps there have been, chance included.
    #[inline]
    pub fn all(&self) -> u64 {
        self.all
    }
}

impl FromIterator<Actor> for StepCount {
    fn from_iter<I: IntoIterator<Item = Actor>>(actors: I) -> Self {
        let mut count = Self::default();
        actors.into_iter().for_each(|actor| count.add(actor));
        count
    }
}

impl<'a, G: Game> Decision<'a, G> {
    /// The decision of the seat to act in `state`, after the steps in `count`. `None` if chance is
    /// to act or the game is over.
    pub fn new(rules: &'a G, state: &G::State, seed: Seed, count: &StepCount) -> Option<Self> {
        let seat = rules.to_act(state)?.seat()?;
        Some(Self {
            rules,
            seat,
            view: rules.view(state, seat.into()),
            legal: rules.legal(state),
            step: count.all,
            own_step: count.by_seat[seat.index()],
            seed,
        })
    }

    /// The next decision of a session. This counts the session's steps, so in a long game keep a
    /// [`StepCount`] and use [`new`](Self::new).
    pub fn next_in(session: &'a Session<G>) -> Option<Self> {
        let count = session.record().steps().iter().map(|step| step.actor).collect();
        Self::new(session.rules(), session.record().state(), session.seed(), &count)
    }

    /// The rules.
    pub fn rules(&self) -> &G {
        self.rules
    }

    /// The seat that decides.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// What the seat knows.
    pub fn view(&self) -> &G::View {
        &self.view
    }

    /// What the seat may do, in the game's order.
    pub fn legal(&self) -> &[G::Action] {
        &self.legal
    }

    /// How many steps have been played, chance included.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// A number below `count`. A seat's step *n*, forced ones counted, uses word *n* of
    /// [`Seed::picks`], so every call during one decision uses the same word.
    pub fn pick(&self, count: u32) -> u32 {
        let mut picks = self.seed.picks(self.seat);
        picks.seek(self.own_step);
        picks.below(count)
    }

    /// As much randomness as the bot needs for this decision, from [`Seed::thought`].
    pub fn thought(&self) -> Stream {
        self.seed.thought(self.seat, self.step)
    }

    /// The action that `bot` chooses, checked. A forced step is not put to the bot.
    ///
    /// # Errors
    ///
    /// If the bot fails, or its answer is not legal.
    pub fn put_to(&self, bot: &mut dyn Bot<G>) -> Result<G::Action, BotError> {
        if let [forced] = self.legal[..] {
            return Ok(forced);
        }
        let action = bot.choose(self)?;
        if self.legal.contains(&action) {
            Ok(action)
        } else {
            Err(BotError::Illegal(action.to_string()))
        }
    }
}
