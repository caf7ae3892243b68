//! Games in which one seat learns and opponents play the rest.

use piecepack_bots::{Bot, BotSpec, Hurry};
use piecepack_core::{Actor, Encoding, Record, Seat, Seed, Viewer};
use piecepack_table::Present;
use pyo3::prelude::*;

use super::slot::{self, Slot};
use crate::error::{BotError, Error, raise};
use crate::game::Game;
use crate::reward::rewards_of;

/// After this many games running in which the learner has no choice, it is taken to have none in any.
const MOST_EMPTY_GAMES: usize = 1000;
/// No outcome of a game is worth less.
const WORST_LOSS: f64 = -1.0;

/// A game that can reward a learner on the way.
pub(super) trait Scored: Encoding + Present {
    /// A seat's score so far. A usual winner ends with about 1.
    fn progress(view: &Self::View, seat: Seat) -> f64;
}

impl Scored for choosy_sushi::Rules {
    fn progress(view: &Self::View, seat: Seat) -> f64 {
        view.tray(seat).len() as f64 / 4.0
    }
}

impl Scored for under_the_cupboard::Rules {
    fn progress(view: &Self::View, seat: Seat) -> f64 {
        f64::from(view.score(seat).total()) / 100.0
    }
}

pub(super) enum Opponent {
    Bot(BotSpec),
    /// It takes a `Game`, and gives an action in notation.
    Function(Py<PyAny>),
}

/// A bot for each opponent, as [`Slot::choose`] takes it.
pub(super) type Bots<G> = Vec<Option<Box<dyn Bot<G>>>>;

/// What all episodes have in common.
pub(super) struct Course<G: Scored> {
    pub(super) rules: G,
    /// A record with no seed and no steps.
    pub(super) position: Option<Record<G>>,
    pub(super) seat: Option<Seat>,
    /// From the learner's left. They repeat if there are too few.
    pub(super) opponents: Vec<Opponent>,
    pub(super) rewards_score: bool,
    pub(super) step_limit: usize,
    pub(super) decision_limit: usize,
}

pub(super) struct Episode<G: Scored> {
    pub(super) slot: Slot<G>,
    pub(super) seat: Seat,
    /// The seed of the next episode's series of games, and its number there.
    pub(super) next: (Seed, u64),
    decisions: usize,
    pub(super) is_done: bool,
}

#[derive(Default)]
pub(super) struct Transition {
    pub(super) reward: f64,
    pub(super) terminated: bool,
    pub(super) truncated: bool,
    pub(super) illegal: bool,
}

impl<G: Scored> Course<G> {
    pub(super) fn unstarted(&self) -> Episode<G> {
        let (slot, next) = (Slot::start(&self.rules, None, Seed::new(0), 0), (Seed::new(0), 0));
        Episode { slot, seat: Seat::FIRST, next, decisions: 0, is_done: true }
    }

    pub(super) fn bots(&self, hurry: &Hurry) -> Bots<G> {
        let bot = |opponent: &Opponent| match opponent {
            Opponent::Bot(spec) => slot::bot(&spec.clone().hurried_by(hurry)),
            Opponent::Function(_) => None,
        };
        self.opponents.iter().map(bot).collect()
    }

    /// The index of the learner's seat in a game of a series, unless the seat is fixed.
    pub(super) fn turn(&self, series: Seed, game: u64) -> usize {
        let players = self.rules.players() as u64;
        ((series.get() % players + game) % players) as usize
    }

    /// Starts the next game in which the learner has a choice, and plays up to that.
    pub(super) fn restart(
        &self,
        episode: &mut Episode<G>,
        bots: &mut Bots<G>,
    ) -> PyResult<Transition> {
        episode.is_done = true;
        for _ in 0..MOST_EMPTY_GAMES {
            let (series, game) = episode.next;
            episode.slot = Slot::start(&self.rules, self.position.as_ref(), series, game);
            episode.seat = self.seat.unwrap_or(Seat::ALL[self.turn(series, game)]);
            episode.next.1 += 1;
            if self.play_to_a_choice(episode, bots)? {
                (episode.decisions, episode.is_done) = (0, false);
                return Ok(Transition::default());
            }
        }
        Err(raise::<Error>(
            "the games end, or reach their step limit, before the seat has a choice",
        ))
    }

    /// An episode that is over ignores the action, and starts the next.
    pub(super) fn step(
        &self,
        episode: &mut Episode<G>,
        index: i64,
        bots: &mut Bots<G>,
    ) -> PyResult<Transition> {
        if episode.is_done {
            return self.restart(episode, bots);
        }
        // If an opponent fails, the episode is over.
        episode.is_done = true;
        let (rules, before) = (&self.rules, self.score(episode));
        let Ok(action) = episode.slot.check(rules, index) else {
            // Playing on could lose the whole score but no more, so quitting must cost all of it.
            let reward = WORST_LOSS - before;
            return Ok(Transition { reward, terminated: true, illegal: true, truncated: false });
        };
        episode.slot.play(rules, action);
        episode.decisions += 1;
        let goes_on = self.play_to_a_choice(episode, bots)?;
        let outcome = rules.outcome(&episode.slot.state);
        let won = rewards_of(rules.seats(), outcome).nth(episode.seat.index()).unwrap_or_default();
        let (reward, terminated) = (won + (self.score(episode) - before), outcome.is_some());
        episode.is_done = !goes_on || episode.decisions >= self.decision_limit;
        Ok(Transition {
            reward,
            terminated,
            truncated: episode.is_done && !terminated,
            illegal: false,
        })
    }

    /// The learner's score, if that is rewarded.
    fn score(&self, Episode { slot, seat, .. }: &Episode<G>) -> f64 {
        let view = || self.rules.view(&slot.state, (*seat).into());
        if self.rewards_score { G::progress(&view(), *seat) } else { 0.0 }
    }

    /// Answers whether the learner has one, or else the game is over or at its limit.
    fn play_to_a_choice(&self, episode: &mut Episode<G>, bots: &mut Bots<G>) -> PyResult<bool> {
        let (rules, slot) = (&self.rules, &mut episode.slot);
        while let Some(seat) = rules.to_act(&slot.state).and_then(Actor::seat)
            && slot.steps < self.step_limit
        {
            let mut count = 0;
            let first = rules.draw(&slot.state, |total| {
                count = total;
                0
            });
            let action = if count <= 1 {
                first
            } else if seat == episode.seat {
                return Ok(true);
            } else {
                let place =
                    (Viewer::Seat(episode.seat).place_of(seat, rules.players()) - 1) % bots.len();
                match &self.opponents[place] {
                    Opponent::Bot(_) => {
                        slot.choose(rules, bots[place].as_mut()).map_err(raise::<BotError>)?
                    }
                    Opponent::Function(function) => ask(function, rules, slot)?,
                }
            };
            slot.play(rules, action.ok_or_else(|| raise::<Error>("a seat has no action"))?);
        }
        Ok(false)
    }
}

/// The function's action, read as if it were typed.
fn ask<G: Scored>(
    function: &Py<PyAny>,
    rules: &G,
    slot: &mut Slot<G>,
) -> PyResult<Option<G::Action>> {
    let table = slot.table(rules);
    let answer: String =
        Python::attach(|py| function.call1(py, (Game::at(py, table),))?.extract(py))?;
    if let Some(action) = answer.parse().ok().filter(|&it| rules.check(&slot.state, it).is_ok()) {
        return Ok(Some(action));
    }
    let (mut table, seat) = (slot.table(rules), slot.seat(rules));
    let refuse = |slip| format!("the opponent in seat {seat} gave `{answer}`: {slip}");
    table.play(seat, &answer).map_err(refuse).map_err(raise::<BotError>)?;
    Ok(table.action(slot.steps).and_then(|action| action.parse().ok()))
}
