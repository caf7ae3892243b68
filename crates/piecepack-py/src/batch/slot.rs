//! One game of a batch.
//!
//! It is played on a bare state, since a thousand whole tables do not fit in a processor's cache. The
//! table, which a bot or a caller may ask for, catches up only then.

use piecepack_core::{Actor, Encoding, Finite, Seat, Seed, Stream};
use piecepack_table::{Ruleset, Slip, Table};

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
    table: Option<Box<dyn Table>>,
    /// The choices that the table has yet to play.
    untold: Vec<G::Action>,
}

impl<G: Encoding> Slot<G> {
    pub(super) fn start(rules: &G, seed: Seed, finished: u64) -> Self {
        let own = seed.series()(finished);
        let mut slot = Self {
            state: rules.start(),
            steps: 0,
            seed,
            finished,
            dice: own.dice(),
            picks: rules.seats().iter().map(|seat| own.picks(seat)).collect(),
            words: [0; _],
            choices: [0; _],
            table: None,
            untold: Vec::with_capacity(256),
        };
        slot.deal(rules);
        slot
    }

    pub(super) fn restart(&mut self, rules: &G) {
        *self = Self::start(rules, self.seed, self.finished.wrapping_add(1));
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
            && let Some(outcome) = rules.draw(&self.state, |total| self.dice.below(total))
        {
            rules.play_unchecked(&mut self.state, outcome);
            self.steps += 1;
        }
    }

    /// What `random` would choose. A seat's step *n* uses word *n* of its stream.
    #[inline]
    pub(super) fn draw(&mut self, rules: &G) -> Option<usize> {
        let at = self.seat(rules).index();
        if self.words[at] != self.choices[at] {
            self.picks[at].seek(self.choices[at].into());
        }
        self.words[at] = self.choices[at] + 1;
        G::action_index(rules.draw(&self.state, |count| self.picks[at].below(count))?)
    }

    pub(super) fn table(&mut self, rules: &dyn Ruleset) -> &dyn Table {
        let table =
            self.table.get_or_insert_with(|| rules.start(self.seed.series()(self.finished)));
        while table.deal() {}
        for index in self.untold.drain(..).filter_map(G::action_index) {
            table.play_index(index).expect("the slot's state has allowed it");
            while table.deal() {}
        }
        &**table
    }
}
