//! The counts that a playtest keeps.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;

use piecepack_core::{Finite, Seat, Set};
use serde::{Deserialize, Serialize};

use crate::Gauged;
use crate::estimate::Sums;
use crate::histogram::Histogram;
use crate::playout::Notes;
use crate::repeats::Repeats;

/// A win counts 60, which any number of winners up to six can share evenly.
pub(crate) const WHOLE_WIN: u64 = 60;

pub(crate) type WinCounts = [u64; Seat::COUNT];

/// A seat's share of [`WHOLE_WIN`].
pub(crate) fn part_of_win(seat: Seat, winners: Set<Seat>) -> i64 {
    if winners.contains(seat) { (WHOLE_WIN / winners.len() as u64) as i64 } else { 0 }
}

/// A game that stands out in a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notable {
    /// The one with the most steps.
    Longest,
    /// The one with the fewest steps.
    Shortest,
    /// The one won by the widest margin.
    Lopsided,
    /// The one won by the narrowest margin.
    Closest,
}

impl Notable {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Longest, Self::Shortest, Self::Lopsided, Self::Closest];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["longest", "shortest", "lopsided", "closest"][self as usize]
    }
}

/// A number that each game has, with the games that have its least and its most.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spread {
    pub(crate) sums: Sums,
    pub(crate) histogram: Histogram,
    /// Each is the number, and the first game that had it, from 1.
    pub(crate) least: Option<(u64, u64)>,
    pub(crate) most: Option<(u64, u64)>,
}

impl Spread {
    fn add(&mut self, number: u64, game: u64) {
        self.sums.add(number as i64, 1);
        self.histogram.add(number);
        self.widen(Some((number, game)), Some((number, game)));
    }

    fn merge(&mut self, other: &Self) {
        self.sums.merge(&other.sums);
        self.histogram.merge(&other.histogram);
        self.widen(other.least, other.most);
    }

    fn widen(&mut self, least: Option<(u64, u64)>, most: Option<(u64, u64)>) {
        self.least = self.least.into_iter().chain(least).min();
        self.most =
            self.most.into_iter().chain(most).max_by_key(|&(number, game)| (number, Reverse(game)));
    }
}

/// The games that a bot's failure ended. They count among the wins, and in no other measure.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Forfeits {
    pub(crate) games: u64,
    pub(crate) steps: u64,
    /// The number of the first, and its error.
    pub(crate) first: Option<(u64, String)>,
    /// Apart from the finished games', so that a stray timeout does not pass for varied play.
    #[serde(default, skip_serializing_if = "Repeats::is_varied")]
    pub(crate) repeats: Repeats,
}

impl Forfeits {
    fn is_empty(&self) -> bool {
        self.games == 0
    }

    fn merge(&mut self, other: &Self) {
        if self.is_empty() {
            self.repeats.clone_from(&other.repeats);
        } else if !other.is_empty() {
            self.repeats.merge(&other.repeats);
        }
        self.games = self.games.saturating_add(other.games);
        self.steps = self.steps.saturating_add(other.steps);
        self.first = self.first.iter().chain(&other.first).min().cloned();
    }
}

/// Counts are integers, so games can be added and parts merged in any order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) by_entrant: WinCounts,
    pub(crate) by_seat: WinCounts,
    pub(crate) by_order: WinCounts,
    pub(crate) draws: Sums,
    /// Games won by a seat that led alone at half-time, of those that had one.
    pub(crate) leader_wins: Sums,
    pub(crate) length: Spread,
    pub(crate) margin: Spread,
    /// The choices in a game, and for each verb those of its kind. A verb's sums of `y` are left
    /// out, since the games before it was first seen would be missing from them.
    pub(crate) choices: Sums,
    pub(crate) verbs: BTreeMap<String, Sums>,
    pub(crate) measures: Vec<Sums>,
    #[serde(default, skip_serializing_if = "Forfeits::is_empty")]
    pub(crate) forfeits: Forfeits,
    #[serde(default, skip_serializing_if = "Repeats::is_varied")]
    pub(crate) repeats: Repeats,
    /// The same games again, for each kind of player in a panel.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) panel: Vec<Tally>,
}

impl Tally {
    pub(crate) fn new(measures: usize) -> Self {
        let measures = vec![Sums::default(); measures];
        Self { measures, repeats: Repeats::UNPLAYED, ..Self::default() }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        let wins = [
            (&mut self.by_entrant, other.by_entrant),
            (&mut self.by_seat, other.by_seat),
            (&mut self.by_order, other.by_order),
        ];
        for (mine, theirs) in wins {
            mine.iter_mut()
                .zip(theirs)
                .for_each(|(mine, theirs)| *mine = mine.saturating_add(theirs));
        }
        self.draws.merge(&other.draws);
        self.forfeits.merge(&other.forfeits);
        self.repeats.merge(&other.repeats);
        self.leader_wins.merge(&other.leader_wins);
        self.length.merge(&other.length);
        self.margin.merge(&other.margin);
        self.choices.merge(&other.choices);
        other
            .verbs
            .iter()
            .for_each(|(verb, sums)| self.verbs.entry(verb.clone()).or_default().merge(sums));
        self.measures.resize(self.measures.len().max(other.measures.len()), Sums::default());
        self.measures.iter_mut().zip(&other.measures).for_each(|(mine, theirs)| mine.merge(theirs));
        self.panel.resize(self.panel.len().max(other.panel.len()), Self::new(0));
        self.panel.iter_mut().zip(&other.panel).for_each(|(mine, theirs)| mine.merge(theirs));
    }

    /// The choices of one verb, out of all choices.
    pub(crate) fn share_of(&self, verb: &Sums) -> Sums {
        Sums { games: self.choices.games, y: self.choices.x, yy: self.choices.xx, ..*verb }
    }
}

/// One thread's tally of one trial.
pub(crate) struct Counter<G: Gauged> {
    pub(crate) notes: Notes<G>,
    /// One for each kind of player in a panel, or else just one.
    sheets: Vec<Sheet>,
    has_panel: bool,
}

/// It counts verbs by number, and names them only at the end.
#[derive(Clone)]
struct Sheet {
    tally: Tally,
    verbs: Vec<Sums>,
}

impl<G: Gauged> Counter<G> {
    /// For a panel of so many kinds, or 0 for none.
    pub(crate) fn new(rules: &G, kinds: usize) -> Self {
        let notes = Notes::new(rules);
        let sheet = Sheet { tally: Tally::new(notes.readings.0.len()), verbs: Vec::new() };
        Self { notes, sheets: vec![sheet; kinds.max(1)], has_panel: kinds > 0 }
    }

    /// Adds the game in the notes, which has this index. `seated` is the entrant in each seat.
    pub(crate) fn count(&mut self, index: u64, seated: &[usize], names: &[String]) {
        let kind = if self.has_panel { (index % self.sheets.len() as u64) as usize } else { 0 };
        self.sheets[kind].count(&self.notes, index, seated, names);
        self.notes.may_repeat &= !self.sheets.iter().all(|sheet| sheet.tally.repeats.is_varied());
    }

    /// The tally of the games counted since the last call.
    pub(crate) fn take(&mut self) -> Tally {
        if !self.has_panel {
            return self.sheets[0].take(&self.notes);
        }
        let panel: Vec<_> = self.sheets.iter_mut().map(|sheet| sheet.take(&self.notes)).collect();
        let mut whole = Tally::new(0);
        panel.iter().for_each(|kind| whole.merge(kind));
        Tally { panel, ..whole }
    }
}

impl Sheet {
    fn count<G: Gauged>(
        &mut self,
        notes: &Notes<G>,
        index: u64,
        seated: &[usize],
        names: &[String],
    ) {
        let (tally, players, winners) = (&mut self.tally, names.len(), notes.outcome.winners());
        match notes.fingerprint {
            Some(_) if notes.forfeit.is_some() => {}
            Some(game) => tally.repeats.add(by_name(&seated[..players], names), game),
            None => tally.repeats = Repeats::VARIED,
        }
        for seat in winners.iter().map(Seat::index) {
            let share = WHOLE_WIN / winners.len() as u64;
            tally.by_entrant[seated[seat]] += share;
            tally.by_seat[seat] += share;
            tally.by_order[(seat + players - notes.first.index()) % players] += share;
        }
        tally.draws.add(winners.is_empty().into(), 1);
        if let Some((_, error)) = &notes.forfeit {
            let first = Some((index + 1, error.clone()));
            let repeats = notes.fingerprint.map_or(Repeats::VARIED, |game| {
                Repeats::of(by_name(&seated[..players], names), game)
            });
            return tally.forfeits.merge(&Forfeits {
                games: 1,
                steps: notes.steps,
                first,
                repeats,
            });
        }
        if let Some(leader) = notes.leader {
            tally.leader_wins.add(part_of_win(leader, winners), WHOLE_WIN as i64);
        }
        tally.length.add(notes.steps, index + 1);
        if let Some(margin) = notes.margin() {
            tally.margin.add(margin, index + 1);
        }
        let choices: i64 = notes.verbs.counts.iter().copied().map(i64::from).sum();
        tally.choices.add(choices, 1);
        self.verbs.resize(notes.verbs.counts.len(), Sums::default());
        for (sums, &count) in
            self.verbs.iter_mut().zip(&notes.verbs.counts).filter(|(_, count)| **count > 0)
        {
            let count = i64::from(count);
            sums.merge(&Sums {
                x: count.into(),
                xx: (count * count).into(),
                xy: (count * choices).into(),
                ..Sums::default()
            });
        }
        tally.measures.iter_mut().zip(&notes.readings.0).for_each(|(sums, &(x, y))| sums.add(x, y));
    }

    fn take<G: Gauged>(&mut self, notes: &Notes<G>) -> Tally {
        let mut tally = mem::replace(&mut self.tally, Tally::new(notes.readings.0.len()));
        self.tally.repeats.clone_from(&tally.repeats);
        let verbs = notes.verbs.names.iter().zip(self.verbs.drain(..));
        for (verb, sums) in verbs.filter(|(_, sums)| sums.x > 0) {
            tally.verbs.entry(verb.clone()).or_default().merge(&sums);
        }
        tally
    }
}

/// An arrangement as a digit for each seat, in which entrants with one name have one digit.
fn by_name(seated: &[usize], names: &[String]) -> u32 {
    let digit =
        |&entrant: &usize| 1 + names.iter().take_while(|it| **it != names[entrant]).count() as u32;
    seated.iter().map(digit).fold(0, |number, digit| 10 * number + digit)
}
