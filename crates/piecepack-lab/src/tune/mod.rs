//! Looking for the smallest change of rules that meets a designer's wishes.
//!
//! The search is a series of races by successive halving: rules play the same seeds, the worse half
//! drops out, and the rest play twice as many more. The first race is among changes of one option.
//! Each later one is among neighbours of the best rules so far, most of them picked by a model of
//! all earlier games. Once some rules safely meet every wish, only smaller changes are tried. At
//! the end the best rules play fresh games, which alone give the verdict.
//!
//! A [`Tuner`] plays nothing itself. Its driver plays each [`round`](Tuner::round) wherever it likes,
//! [`tell`](Tuner::tell)s it the trials, and asks for the [`result`](Tuner::result) at any time.

mod axis;
mod candidate;
mod model;
mod search;
mod space;
mod tuning;
mod wish;

use piecepack_core::Seed;
use piecepack_core::options::Settings;

use crate::{Report, Trial, named};
use candidate::Candidate;
use search::{Search, UNCHANGED};
use wish::{Verdict, Wish};

pub(crate) use space::Space;

/// Of all the games, the best rules and the unchanged ones each get at least this part at the end.
const FINAL_PART: u64 = 10;
/// A round of a race has this part of all the games.
const ROUND_PART: u64 = 45;
/// The fewest games that a trial gets in a round.
const FEWEST_GAMES: u64 = 30;
/// How many games a race would like to give each of its rules at first.
const FIRST_GAMES: u64 = 256;
/// The search ends after so many races that find no smaller change.
const PATIENCE: usize = 3;

/// Games for the driver to play: a playtest with these trials, in this order.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Round {
    /// Each trial's label and options.
    pub(crate) trials: Vec<(String, Settings)>,
    /// How many games each has.
    pub(crate) games: u64,
    pub(crate) seed: Seed,
    /// Whether its games give the verdict.
    pub(crate) is_final: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    Racing,
    Confirming,
    Finished,
    /// A round was cut short.
    Stopped,
}

/// A search that is under way. All that it does follows from its arguments and what it is told.
#[derive(Debug)]
pub(crate) struct Tuner {
    search: Search,
    stage: Stage,
    /// The candidates in the next round, and how many games each has there.
    field: Vec<usize>,
    games_each: u64,
    game: String,
    seats: u64,
    /// If so, the verdict has no more than its part of the games, which cannot narrow a disagreement.
    has_panel: bool,
    seed: Seed,
    budget: u64,
    played: u64,
    rounds: u64,
    races: usize,
    /// The incumbent when the last race began, and for how many races it has been so.
    standing: (Option<usize>, usize),
    /// The trials of the confirmation, with the best rules last, and its seed.
    confirmation: Option<(Vec<Trial>, Seed)>,
}

impl Tuner {
    /// How many games a search may play unless it is told otherwise.
    pub(crate) const GAMES: u64 = 200_000;
    /// The same with a panel, whose last games are slow.
    pub(crate) const PANEL_GAMES: u64 = 100_000;

    /// A search of at most `games` games for rules that meet each of `wishes`, such as `draws<1%`.
    /// `unplayed` is a playtest of the unchanged rules that need have no games: it names the measures.
    ///
    /// It fails if there is no wish, or one cannot be read or names no measure.
    pub(crate) fn new(
        space: Space,
        wishes: &[String],
        games: u64,
        seed: Seed,
        unplayed: &Report,
    ) -> Result<Self, String> {
        if wishes.is_empty() {
            return Err("there is no wish; give one such as `order_gap<3%`".to_owned());
        }
        let wishes =
            wishes.iter().map(|wish| Wish::read(wish, unplayed)).collect::<Result<_, _>>()?;
        let mut tuner = Self {
            search: Search::new(space, wishes, games / ROUND_PART / 3, seed.dice()),
            stage: Stage::Racing,
            field: vec![UNCHANGED],
            games_each: 0,
            game: unplayed.game().to_owned(),
            seats: unplayed.first().players() as u64,
            has_panel: unplayed.first().has_panel(),
            seed,
            budget: games,
            played: 0,
            rounds: 0,
            races: 0,
            standing: (None, 0),
            confirmation: None,
        };
        tuner.share_out_games();
        Ok(tuner)
    }

    /// How many games it has had.
    pub(crate) fn played(&self) -> u64 {
        self.played
    }

    /// What to play next, or `None` once the search has ended.
    pub(crate) fn round(&self) -> Option<Round> {
        let trial = |&index: &usize| {
            let (space, point) = (&self.search.space, &self.search.candidates[index].point);
            let label = if index == UNCHANGED {
                "unchanged".to_owned()
            } else {
                space.pairs(point).join(", ")
            };
            (label, space.settings(point))
        };
        matches!(self.stage, Stage::Racing | Stage::Confirming).then(|| Round {
            trials: self.field.iter().map(trial).collect(),
            games: self.games_each,
            seed: self.round_seed(),
            is_final: self.stage == Stage::Confirming,
        })
    }

    /// Takes the trials of the [`round`](Self::round), in its order, from one report or from several.
    /// If they have fewer games than were asked for, the search ends there.
    ///
    /// It fails if they are not as many as the round's, or a wish names a verb that the bots never choose.
    pub(crate) fn tell(&mut self, trials: &[Trial]) -> Result<(), String> {
        if matches!(self.stage, Stage::Finished | Stage::Stopped)
            || trials.len() != self.field.len()
        {
            return Err("these are not the trials of the round".to_owned());
        }
        let games = trials.iter().map(Trial::games).min().unwrap_or(0);
        let (is_whole, final_games) = (games >= self.games_each, self.final_games());
        if self.rounds == 0 && is_whole {
            self.search.wishes.iter().try_for_each(|wish| named::check(&wish.name, trials))?;
        }
        self.played = trials.iter().map(Trial::games).fold(self.played, u64::saturating_add);
        if self.stage == Stage::Confirming {
            if games > self.confirmation.as_ref().map_or(0, |(trials, _)| trials[0].games()) {
                self.confirmation = Some((trials.to_vec(), self.round_seed()));
            }
        } else if games > 0 {
            for (&index, trial) in self.field.iter().zip(trials) {
                self.search.candidates[index].add(trial, &self.search.wishes, final_games);
            }
        }
        self.rounds += 1;
        if !is_whole {
            self.stage = Stage::Stopped;
        } else if self.stage == Stage::Racing {
            self.halve();
            if self.field.is_empty() {
                self.field = self.new_race();
            }
            self.share_out_games();
        } else if trials.last().is_some_and(|it| self.is_in_doubt(it)) && self.games_left() > games
        {
            self.games_each = self.games_left();
        } else {
            self.stage = Stage::Finished;
        }
        Ok(())
    }

    /// Whether more games could settle if these rules meet every wish.
    fn is_in_doubt(&self, trial: &Trial) -> bool {
        let has = |verdict| self.search.wishes.iter().any(|wish| wish.verdict(trial) == verdict);
        has(Verdict::Unclear)
            && !has(Verdict::Missed)
            && trial.distinct().is_none()
            && !self.has_panel
    }

    /// The most games that each of the field can still have.
    fn games_left(&self) -> u64 {
        self.budget.saturating_sub(self.played) / self.field.len() as u64
    }

    fn round_seed(&self) -> Seed {
        self.seed.series()(self.rounds)
    }

    fn final_games(&self) -> u64 {
        (self.budget / FINAL_PART).max(1)
    }

    /// How many rules start a race.
    fn width(&self) -> usize {
        (self.budget / ROUND_PART / FIRST_GAMES).clamp(8, 32) as usize
    }

    /// Keeps the better half of the field, less any rules that more games cannot make the answer.
    fn halve(&mut self) {
        let (search, limit) = (&self.search, self.search.size_to_beat());
        let (half, settled) = (self.field.len() / 2, self.final_games());
        self.field.retain(|&index| {
            let it = &search.candidates[index];
            let is_of_use = match limit {
                Some(limit) => it.size < limit && it.has_hope(true),
                // Rules that miss are still steps on the way, but a lone one has nobody to be told from.
                None => half > 1 || it.has_hope(false),
            };
            is_of_use && it.games() < settled
        });
        search.sort(&mut self.field, Candidate::loss);
        self.field.truncate(half);
    }

    /// The field of the next race, which is empty if nothing is left to learn.
    fn new_race(&mut self) -> Vec<usize> {
        let (incumbent, (before, races)) = (self.search.incumbent(), self.standing);
        self.standing = (incumbent, if incumbent == before { races + 1 } else { 0 });
        self.races += 1;
        if incumbent == Some(UNCHANGED) || incumbent.is_some() && self.standing.1 >= PATIENCE {
            return Vec::new();
        }
        let mut field = if self.races == 1 { self.search.single_changes() } else { Vec::new() };
        let is_first = !field.is_empty();
        field.extend(self.search.undecided(self.final_games()).into_iter().take(self.width() / 4));
        if !is_first {
            field.extend(self.search.retreats(self.width() / 3));
            field.extend(self.search.neighbours(self.width() - field.len()));
        }
        field
    }

    /// Gives the field its games for a round, or starts the confirmation if there are none to give.
    fn share_out_games(&mut self) {
        let left = self.budget.saturating_sub(self.played).saturating_sub(2 * self.final_games());
        self.field.truncate((left / FEWEST_GAMES).try_into().unwrap_or(usize::MAX));
        if self.field.is_empty() {
            let best = self.search.best();
            self.field = if best == UNCHANGED { vec![best] } else { vec![UNCHANGED, best] };
            // A close call gets all the games at once, since a second look is a second chance to err.
            let best = &self.search.candidates[best];
            let is_close = best.has_hope(false) && !best.is_safe(1.0) && !self.has_panel;
            let games = self.final_games().max(if is_close { self.games_left() } else { 0 });
            (self.stage, self.games_each) = (Stage::Confirming, games);
            return;
        }
        // The first race may be wider than the others. Its rules get as many games, if there are plenty.
        let (count, round) = (self.field.len() as u64, self.budget / ROUND_PART);
        let each = (round / count.min(self.width() as u64)).min(4 * round / count);
        let each = each.max(FEWEST_GAMES).min(left / count);
        // Each bot sits in each seat equally often.
        self.games_each = each - each % self.seats;
    }
}
