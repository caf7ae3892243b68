//! All that a bot is told.

use std::fmt;
use std::sync::OnceLock;

use piecepack_core::{Game, Perspective, Record, Seat, Seed, Session, Stream, notation};

use crate::{Bot, BotError, Memory};

/// A choice that a seat has to make: the rules, what the seat knows, its legal actions and
/// randomness of its own. It gives no way to the state, the record or the seed.
pub struct Decision<'a, G: Game> {
    record: &'a Record<G>,
    seat: Seat,
    view: G::View,
    /// Listed on demand, since a rule of thumb seldom needs it.
    legal: OnceLock<Vec<G::Action>>,
    count: usize,
    seed: Seed,
}

impl<'a, G: Game> Decision<'a, G> {
    /// The decision at the end of a record, with randomness from `seed`. `None` if chance is to act
    /// or the game is over.
    pub fn new(record: &'a Record<G>, seed: Seed) -> Option<Self> {
        let (rules, state) = (record.rules(), record.state());
        let seat = rules.to_act(state)?.seat()?;
        let (legal, mut count) = (OnceLock::new(), 0);
        if G::DRAWS_QUICKLY {
            // Each of a seat's actions weighs 1, so their total weight is how many there are.
            rules.draw(state, |total| {
                count = total as usize;
                0
            });
        } else {
            count = legal.get_or_init(|| rules.legal(state)).len();
        }
        Some(Self { record, seat, view: rules.view(state, seat.into()), legal, count, seed })
    }

    /// The next decision of a session, with randomness from the session's seed.
    pub fn next_in(session: &'a Session<G>) -> Option<Self> {
        Self::new(session.record(), session.seed())
    }

    /// The rules.
    pub fn rules(&self) -> &G {
        self.record.rules()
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
        self.legal.get_or_init(|| self.rules().legal(self.record.state()))
    }

    /// How many actions are legal.
    #[doc(hidden)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many steps have been played, chance included.
    pub fn step(&self) -> usize {
        self.record.steps().len()
    }

    /// The same, with the steps that came before the position that the record starts from.
    pub(crate) fn steps_in_game(&self) -> u64 {
        self.record.seeded_steps(None)
    }

    /// The game as the seat has seen it, with its log.
    pub fn perspective(&self) -> Perspective<'_, G> {
        self.record.perspective(self.seat)
    }

    /// What the seat knew at the start and after each step. The last is [`view`](Self::view).
    pub fn views(&self) -> impl Iterator<Item = G::View> {
        self.record.positions().map(|state| self.rules().view(&state, self.seat.into()))
    }

    /// The last of the [`views`](Self::views), from so many steps back.
    #[cfg(feature = "choosy-sushi")]
    pub(crate) fn recent_views(&self, steps: usize) -> impl Iterator<Item = G::View> {
        let earlier = self.record.replay_from(self.step().saturating_sub(steps));
        let earlier = earlier.map(|(state, _)| self.rules().view(&state, self.seat.into()));
        earlier.chain([self.view.clone()])
    }

    /// Whether the seat may play `action`.
    ///
    /// # Errors
    ///
    /// Names the rule that it breaks.
    pub fn check(&self, action: G::Action) -> Result<(), G::Illegal> {
        self.rules().check(self.record.state(), action)
    }

    /// The legal action that a bot's answer spells.
    ///
    /// # Errors
    ///
    /// Gives the reason, and what would have been legal.
    pub fn read(&self, answer: &str) -> Result<G::Action, BotError> {
        let refuse = |reason: &dyn fmt::Display| BotError::Refused {
            answer: answer.trim().to_owned(),
            reason: format!("{reason}; legal here: {}", notation::summarize(self.legal())),
        };
        let action = answer.parse().map_err(|error| refuse(&error))?;
        self.check(action).map(|()| action).map_err(|rule| refuse(&rule))
    }

    /// A memory that recalls each fact with this chance, and is the same at each of the seat's
    /// decisions.
    pub fn memory(&self, strength: f64) -> Memory {
        Memory::new(strength, self.seed, self.seat)
    }

    /// A number below `count`. A seat's step *n*, forced ones counted, uses word *n* of
    /// [`Seed::picks`], so every call during one decision uses the same word.
    pub fn pick(&self, count: u32) -> u32 {
        crate::random::pick(self.record, self.seed, self.seat, count)
    }

    /// As much randomness as the bot needs for this decision, from [`Seed::thought`].
    pub fn thought(&self) -> Stream {
        self.seed.thought(self.seat, self.steps_in_game())
    }

    /// The action that `bot` chooses, checked. A forced step is not put to the bot.
    ///
    /// # Errors
    ///
    /// If the bot fails, or its answer is not legal.
    pub fn put_to(&self, bot: &mut dyn Bot<G>) -> Result<G::Action, BotError> {
        if self.count == 1
            && let [forced] = *self.legal()
        {
            return Ok(forced);
        }
        let action = bot.choose(self)?;
        let refuse = |rule: G::Illegal| BotError::Refused {
            answer: action.to_string(),
            reason: rule.to_string(),
        };
        self.check(action).map(|()| action).map_err(refuse)
    }
}

impl<G: Game> fmt::Debug for Decision<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Decision");
        fields
            .field("seat", &self.seat)
            .field("view", &self.view)
            .field("legal", &self.legal())
            .finish_non_exhaustive()
    }
}
