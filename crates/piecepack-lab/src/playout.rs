//! One game among bots, and what was seen of it.

use std::fmt::Display;

use piecepack_bots::{Bot, BotError, Decision};
use piecepack_core::text::Quoted;
use piecepack_core::{Actor, Finite, Game, Outcome, Record, Seat, Seed, Set, Stream};

use crate::repeats::Fingerprint;
use crate::start::Start;
use crate::verbs::Verbs;
use crate::{Gauge, Gauged, Readings};

/// Half-time is not known until a game ends, so a position is kept each time that the game has grown
/// by an eighth. One of them is then within 1/32 of the game's length from half-time.
const MARK_GAP: u64 = 8;

/// Why a game was not played to its end.
pub(crate) enum Halt<F> {
    /// Nobody waits for it any more.
    Unwanted,
    Fault(F),
}

/// Who is to blame for a game that cannot go on.
pub(crate) enum Fault {
    Bot(Seat, BotError),
    /// The game's own code contradicts itself, in this way.
    Rules(String),
}

type Played<T> = Result<T, Halt<Fault>>;

/// What was seen of the last game. A thread fills the same one again and again.
pub(crate) struct Notes<G: Game> {
    pub(crate) steps: u64,
    /// Where a game among bots is given up as a draw.
    pub(crate) most_steps: u64,
    pub(crate) outcome: Outcome,
    pub(crate) first: Seat,
    /// The seat that was alone in the lead at half-time.
    pub(crate) leader: Option<Seat>,
    /// The seat whose bot failed, and the error.
    pub(crate) forfeit: Option<(Seat, String)>,
    /// Of its actions, unless chance had a hand in it or `may_repeat` is false.
    pub(crate) fingerprint: Option<Fingerprint>,
    /// Whether the trial may still turn out to repeat its games.
    pub(crate) may_repeat: bool,
    /// How often each verb was chosen, where there was a choice.
    pub(crate) verbs: Verbs<G>,
    pub(crate) readings: Readings,
    /// Positions, each with its number of steps, and when the next is due.
    marks: Vec<(u64, G::State)>,
    next_mark: u64,
    streams: Streams,
}

impl<G: Gauged> Notes<G> {
    pub(crate) fn new(rules: &G) -> Self {
        Self {
            steps: 0,
            most_steps: u64::MAX,
            outcome: Outcome::new(Set::EMPTY, []),
            first: Seat::FIRST,
            leader: None,
            forfeit: None,
            fingerprint: None,
            may_repeat: true,
            verbs: Verbs::new(),
            readings: Readings(vec![(0, 0); G::Gauge::measures(rules).len()]),
            marks: Vec::new(),
            next_mark: 0,
            streams: Streams::new(),
        }
    }

    /// The winner's score less the best of the others, unless the game was drawn.
    pub(crate) fn margin(&self) -> Option<u64> {
        let (winner, scores) = (self.outcome.winners().first()?, self.outcome.scores());
        let others = scores.iter().enumerate().filter(|&(seat, _)| seat != winner.index());
        Some(scores.get(winner.index())?.abs_diff(*others.map(|(_, score)| score).max()?).into())
    }

    /// Plays a game in which every seat is `random`, on the bare state.
    pub(crate) fn play_at_random(
        &mut self,
        rules: &G,
        start: Option<&Start<G>>,
        seed: Seed,
    ) -> Played<()> {
        let mut state = start.map_or_else(|| rules.start(), |start| start.state(seed));
        self.streams.reseed(seed, rules.seats(), start);
        let mut gauge = self.begin(rules, &state, start.is_some());
        while let Some(actor) = rules.to_act(&state) {
            let (action, has_several) = self.streams.draw(rules, &state, actor)?;
            // The tabletop would check a move by listing the moves that it was drawn from.
            let is_listed = G::TABLETOP.is_some() && actor != Actor::Chance;
            if cfg!(debug_assertions) || !(is_listed || rules.is_draw_proven()) {
                rules.check(&state, action).map_err(|rule| refused(action, rule))?;
            }
            rules.play_unchecked(&mut state, action);
            self.step(rules, &mut gauge, action, has_several && actor != Actor::Chance, &state);
        }
        self.end(rules, gauge, &state)
    }

    /// Plays a game among `bots`, in seat order. A seat with none is `random`.
    pub(crate) fn play_among(
        &mut self,
        rules: &G,
        start: Option<&Start<G>>,
        seed: Seed,
        bots: &mut [Option<Box<dyn Bot<G>>>],
        is_unwanted: &dyn Fn() -> bool,
    ) -> Played<Record<G>> {
        let mut record =
            start.map_or_else(|| Record::new(rules.clone()), |start| start.record(seed));
        self.streams.reseed(seed, rules.seats(), start);
        let mut gauge = self.begin(rules, record.state(), start.is_some());
        let is_dealt_anew = start.is_some_and(|start| start.stored.has_unknowns);
        self.fingerprint = (self.may_repeat && !is_dealt_anew).then_some(Fingerprint::EMPTY);
        while let Some(actor) = rules.to_act(record.state()) {
            if self.steps == self.most_steps {
                (self.outcome, self.leader) = (Outcome::new(Set::EMPTY, []), None);
                return Ok(record);
            }
            let bot = actor.seat().and_then(|seat| bots[seat.index()].as_deref_mut());
            let is_drawn = bot.is_none();
            let (action, has_several) = match bot {
                Some(bot) => self.ask(bot, &record, seed, is_unwanted)?,
                None => self.streams.draw(rules, record.state(), actor)?,
            };
            let so_far = self.fingerprint.filter(|_| !(is_drawn && has_several));
            self.fingerprint = so_far.map(|so_far| so_far.with(action));
            let is_choice = has_several && actor != Actor::Chance;
            record.push(actor, action).map_err(|rule| refused(action, rule))?;
            self.step(rules, &mut gauge, action, is_choice, record.state());
        }
        self.end(rules, gauge, record.state()).map(|()| record)
    }

    /// Goes through a game that was played from its start to its end.
    pub(crate) fn watch(&mut self, record: &Record<G>) {
        let rules = record.rules();
        let mut gauge = self.begin(rules, &rules.start(), false);
        for ((before, step), after) in record.replay().zip(record.positions().skip(1)) {
            let is_choice = step.actor != Actor::Chance && rules.legal(&before).len() > 1;
            self.step(rules, &mut gauge, step.action, is_choice, &after);
        }
        // It has an outcome, so this cannot fail.
        let _ = self.end(rules, gauge, record.state());
    }

    /// The bot's action, and whether it had a choice.
    fn ask(
        &mut self,
        bot: &mut dyn Bot<G>,
        record: &Record<G>,
        seed: Seed,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Played<(G::Action, bool)> {
        let decision = Decision::new(record, seed);
        let decision = decision.as_ref().filter(|decision| decision.count() > 0);
        let decision = decision.ok_or_else(|| broken("a seat is to act, but has no action"))?;
        match decision.put_to(bot) {
            // A stop may have hurried or ended the bot, so neither its answer nor its failure counts.
            _ if is_unwanted() => Err(Halt::Unwanted),
            Ok(action) => Ok((action, decision.count() > 1)),
            Err(error) => {
                self.first = record.rules().first_seat(record.state()).unwrap_or(Seat::FIRST);
                Err(Halt::Fault(Fault::Bot(decision.seat(), error)))
            }
        }
    }

    /// Ends the game that the bot in `seat` has just failed in: the others share the win.
    pub(crate) fn end_by_forfeit(&mut self, rules: &G, seat: Seat, error: String) {
        self.outcome = Outcome::new(rules.seats() - Set::of(seat), []);
        (self.leader, self.forfeit) = (None, Some((seat, error)));
        self.readings.0.fill((0, 0));
    }

    fn begin(&mut self, rules: &G, start: &G::State, is_midway: bool) -> G::Gauge {
        (self.steps, self.forfeit, self.fingerprint) = (0, None, None);
        self.verbs.counts.fill(0);
        self.readings.0.fill((0, 0));
        self.marks.clear();
        if is_midway {
            // Such a game has no known half-time, so no position is kept.
            self.next_mark = 0;
            return G::Gauge::starting_from(rules, start);
        }
        self.mark(start);
        G::Gauge::default()
    }

    #[inline(always)]
    fn step(
        &mut self,
        rules: &G,
        gauge: &mut G::Gauge,
        action: G::Action,
        is_choice: bool,
        after: &G::State,
    ) {
        self.verbs.count(action, is_choice);
        gauge.step(rules, action, after, &mut self.readings);
        self.steps += 1;
        if self.steps == self.next_mark {
            self.mark(after);
        }
    }

    #[inline(never)]
    fn mark(&mut self, state: &G::State) {
        self.marks.push((self.steps, *state));
        self.next_mark = self.steps + (self.steps / MARK_GAP).max(1);
    }

    fn end(&mut self, rules: &G, mut gauge: G::Gauge, state: &G::State) -> Played<()> {
        let outcome = rules.outcome(state);
        self.outcome =
            outcome.ok_or_else(|| broken("nobody is to act, but there is no outcome"))?;
        gauge.end(rules, state, &mut self.readings);
        self.first = rules.first_seat(state).unwrap_or(Seat::FIRST);
        let middle = self.marks.iter().min_by_key(|(steps, _)| (2 * steps).abs_diff(self.steps));
        self.leader = middle.and_then(|(_, state)| rules.leaders(state).single());
        Ok(())
    }
}

#[cold]
fn broken(how: impl ToString) -> Halt<Fault> {
    Halt::Fault(Fault::Rules(how.to_string()))
}

#[cold]
fn refused(action: impl Display, rule: impl Display) -> Halt<Fault> {
    broken(format_args!(
        "`draw` gave {}, which `check` refuses: {rule}",
        Quoted(&action.to_string())
    ))
}

/// Each seat's picks, then the dice: one array, so that finding the actor's takes no branch.
struct Streams([Stream; Seat::COUNT + 1]);

impl Streams {
    fn new() -> Self {
        Self(std::array::from_fn(|_| Seed::new(0).dice()))
    }

    /// Starts a game's streams. In a short game, making those of empty seats too would be felt.
    fn reseed<G: Game>(&mut self, seed: Seed, seats: Set<Seat>, start: Option<&Start<G>>) {
        seats.iter().for_each(|seat| self.0[seat.index()] = seed.picks(seat));
        self.0[Seat::COUNT] = seed.dice();
        if let Some(kept) = start.and_then(Start::kept_steps) {
            for actor in seats.iter().map(Actor::from).chain([Actor::Chance]) {
                self.of(actor).seek(kept.steps_by(actor) as u64);
            }
        }
    }

    #[inline(always)]
    fn of(&mut self, actor: Actor) -> &mut Stream {
        &mut self.0[actor.seat().map_or(Seat::COUNT, Seat::index)]
    }

    /// An action, and whether there were others.
    #[inline(always)]
    fn draw<G: Game>(
        &mut self,
        rules: &G,
        state: &G::State,
        actor: Actor,
    ) -> Played<(G::Action, bool)> {
        let (action, has_several) = self.of(actor).step(rules, state);
        let action =
            action.ok_or_else(|| broken("`draw` gave nothing, but the game is not over"))?;
        Ok((action, has_several))
    }
}
