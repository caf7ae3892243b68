//! A series of games, of which one is under way.
//!
//! It is played on a bare state, since a thousand whole sessions do not fit in a processor's cache.
//! The session, which a bot or a caller may ask for, catches up only then.

use piecepack_bots::{Bot, BotError, BotSpec, Decision};
use piecepack_core::{Actor, Encoding, Finite, Record, Seat, Seed, Session, Stream};
use piecepack_table::{AnyRecord, Present, Slip, Table};

pub(super) struct Slot<G: Encoding> {
    pub(super) state: G::State,
    pub(super) steps: usize,
    /// The seed of this slot's series of games, and how many of them it has finished.
    pub(super) seed: Seed,
    pub(super) finished: u64,
    dice: Stream,
    /// For each seat: the stream of `random`, the word that it is at, and the seat's count of steps.
    picks: Vec<Stream>,
    words: [u32; Seat::COUNT],
    choices: [u32; Seat::COUNT],
    session: Option<Box<Session<G>>>,
    /// The choices that the session has yet to play.
    untold: Vec<G::Action>,
}

impl<G: Encoding> Slot<G> {
    /// The next game of a series, from its start or from a `position` with no steps.
    pub(super) fn start(
        rules: &G,
        position: Option<&Record<G>>,
        seed: Seed,
        finished: u64,
    ) -> Self {
        let own = seed.series()(finished);
        let session = position.map(|position| Box::new(Session::resume(position.clone(), own)));
        let mut slot = Self {
            state: session.as_ref().map_or_else(|| rules.start(), |it| *it.record().state()),
            steps: 0,
            seed,
            finished,
            dice: own.dice(),
            picks: rules.seats().iter().map(|seat| own.picks(seat)).collect(),
            words: [0; _],
            choices: [0; _],
            session,
            untold: Vec::with_capacity(256),
        };
        slot.deal(rules);
        slot
    }

    pub(super) fn restart(&mut self, rules: &G) {
        *self = Self::start(rules, None, self.seed, self.finished.wrapping_add(1));
    }

    pub(super) fn seat(&self, rules: &G) -> Seat {
        rules.to_act(&self.state).and_then(Actor::seat).unwrap_or(Seat::FIRST)
    }

    /// The legal action with this index.
    #[inline]
    pub(super) fn check(&self, rules: &G, index: i64) -> Result<G::Action, String> {
        let action =
            usize::try_from(index).ok().filter(|&at| at < G::CHOICES).and_then(G::action_at);
        let action = action.ok_or_else(|| format!("no action has the index {index}"))?;
        let refuse = |rule| Slip::Illegal(format!("`{action}`: {rule}")).to_string();
        rules.check(&self.state, action).map(|()| action).map_err(refuse)
    }

    /// Plays a legal action, and then chance as a session would.
    #[inline]
    pub(super) fn play(&mut self, rules: &G, action: G::Action) {
        self.choices[self.seat(rules).index()] += 1;
        self.untold.push(action);
        rules.play_unchecked(&mut self.state, action);
        self.steps += 1;
        self.deal(rules);
    }

    fn deal(&mut self, rules: &G) {
        while rules.to_act(&self.state) == Some(Actor::Chance)
            && let Some(outcome) = self.dice.step(rules, &self.state).0
        {
            rules.play_unchecked(&mut self.state, outcome);
            self.steps += 1;
        }
    }

    /// What `random` would choose. A seat's step *n* uses word *n* of its stream.
    #[inline]
    fn draw(&mut self, rules: &G) -> Option<G::Action> {
        let at = self.seat(rules).index();
        if self.words[at] != self.choices[at] {
            self.picks[at].seek(self.choices[at].into());
        }
        self.words[at] = self.choices[at] + 1;
        self.picks[at].step(rules, &self.state).0
    }

    /// What a bot would choose, if a seat is to act. With no bot, it is `random`.
    #[inline]
    pub(super) fn choose(
        &mut self,
        rules: &G,
        bot: Option<&mut Box<dyn Bot<G>>>,
    ) -> Result<Option<G::Action>, BotError> {
        let Some(bot) = bot else { return Ok(self.draw(rules)) };
        Decision::next_in(self.session(rules))
            .map(|decision| decision.put_to(bot.as_mut()))
            .transpose()
    }

    pub(super) fn session(&mut self, rules: &G) -> &Session<G> {
        let start = || Session::new(rules.clone(), self.seed.series()(self.finished)).into();
        let (session, mut untold) = (self.session.get_or_insert_with(start), self.untold.drain(..));
        while let Some((seat, action)) = session.advance().zip(untold.next()) {
            assert!(session.play(seat, action).is_ok(), "the slot's state has allowed it");
        }
        session
    }

    /// A copy of the game.
    pub(super) fn table(&mut self, rules: &G) -> Box<dyn Table>
    where
        G: Present,
    {
        let session = self.session(rules);
        Box::new(session.record().clone()).into_table(session.seed())
    }
}

/// The bot of a spec, as [`Slot::choose`] takes it. Ours keep nothing from one decision to the next.
pub(super) fn bot<G: Present>(spec: &BotSpec) -> Option<Box<dyn Bot<G>>> {
    (*spec != BotSpec::RANDOM).then(|| spec.build())
}
