//! The games of one set of rules and bots.

use piecepack_core::text::{self, Quoted};
use serde::{Deserialize, Serialize};

use crate::changes::{changes, options};
use crate::estimate::Worth;
use crate::start::StoredStart;
use crate::tally::{Tally, WHOLE_WIN, WinCounts};
use crate::{Estimate, Gauge, Gauged, Measure, Notable};

/// What a trial plays and measures.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) label: String,
    pub(crate) rules: serde_json::Value,
    /// How those differ from the defaults.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) changes: Vec<String>,
    pub(crate) seats: Vec<String>,
    /// Those of the files that the seats play by.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) stamps: Vec<String>,
    /// The kinds of player that took turns to fill those seats, if a panel played.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) panel: Vec<String>,
    /// Whether its games were saved ones, in which some kind of player kept to some seats.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_seating_fixed: bool,
    pub(crate) measures: Vec<Measure>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) start: Option<StoredStart>,
}

impl Setup {
    pub(crate) fn new<G: Gauged>(label: String, rules: &G, seats: Vec<String>) -> Self {
        Self {
            label,
            rules: options::<G>(rules.options()),
            changes: changes(rules, &G::Options::default()),
            seats,
            stamps: Vec::new(),
            panel: Vec::new(),
            is_seating_fixed: false,
            measures: G::Gauge::measures(rules),
            start: None,
        }
    }
}

/// The results of one set of rules and bots. A shared win is split among its winners.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trial {
    pub(crate) setup: Setup,
    pub(crate) tally: Tally,
}

impl Trial {
    /// A trial before its first game.
    pub(crate) fn new(setup: Setup) -> Self {
        Self { tally: Tally::new(setup.measures.len()), setup }
    }

    /// What sets it apart from the study's other trials, such as `cash=50`.
    pub fn label(&self) -> &str {
        &self.setup.label
    }

    /// The entrants' names, in the order given.
    pub fn seats(&self) -> &[String] {
        &self.setup.seats
    }

    /// The games of each kind of player, if a panel played.
    pub(crate) fn kinds(&self) -> Vec<Self> {
        let kind = |(at, name): (usize, &String)| {
            let (seats, panel) = (vec![name.clone(); self.players()], Vec::new());
            let mut kind = Self::new(Setup { seats, panel, ..self.setup.clone() });
            self.tally.panel.get(at).into_iter().for_each(|tally| kind.tally.merge(tally));
            kind
        };
        self.setup.panel.iter().enumerate().map(kind).collect()
    }

    pub(crate) fn has_panel(&self) -> bool {
        !self.setup.panel.is_empty()
    }

    /// The text of the record that its games go on from, if they do not start afresh.
    pub(crate) fn start(&self) -> Option<&str> {
        self.setup.start.as_ref().map(|start| &*start.record)
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.tally.draws.games
    }

    /// How many steps they had in all, chance included.
    pub fn steps(&self) -> u64 {
        (self.tally.length.sums.x as u64).saturating_add(self.tally.forfeits.steps)
    }

    /// How many games nobody won.
    pub fn draws(&self) -> u64 {
        self.tally.draws.x as u64
    }

    /// How many games ended because a bot failed. See [`Plan::forfeit`](crate::Plan::forfeit).
    pub fn forfeits(&self) -> u64 {
        self.tally.forfeits.games
    }

    /// Each entrant's wins.
    pub fn wins(&self) -> Vec<f64> {
        self.whole(&self.tally.by_entrant)
    }

    /// Each seat's wins.
    pub fn wins_by_seat(&self) -> Vec<f64> {
        self.whole(&self.tally.by_seat)
    }

    /// The wins of the [first seat to play](piecepack_core::Game::first_seat), of the seat on its
    /// left, and so on.
    pub fn wins_by_order(&self) -> Vec<f64> {
        self.whole(&self.tally.by_order)
    }

    /// The number, from 1, of the first game of this kind, for [`Study::record`](crate::Study::record).
    pub fn notable(&self, kind: Notable) -> Option<u64> {
        self.notable_with_size(kind).map(|(game, _)| game)
    }

    /// The same, with its steps or its margin.
    pub(crate) fn notable_with_size(&self, kind: Notable) -> Option<(u64, u64)> {
        let (length, margin) = (&self.tally.length, &self.tally.margin);
        let (size, game) = match kind {
            Notable::Longest => length.most,
            Notable::Shortest => length.least,
            Notable::Lopsided => margin.most,
            Notable::Closest => margin.least,
        }?;
        Some((game, size))
    }

    /// The widest [gap](Places::gap) from a fair share, for the whole panel if there is one.
    pub(crate) fn unfairness(&self, comparisons: usize) -> Option<Estimate> {
        self.across(|trial| trial.places().gap(comparisons))
    }

    /// From a position they go by seat, since an edge may come from anything that a seat has there.
    pub(crate) fn places(&self) -> Places {
        let wins = if self.start().is_some() { self.wins_by_seat() } else { self.wins_by_order() };
        Places { wins, decided: self.decided(), worth: self.worth() }
    }

    /// How many different games there were, if neither chance nor the bots varied.
    pub(crate) fn distinct(&self) -> Option<u64> {
        if self.forfeits() == self.games() {
            return self.tally.forfeits.repeats.distinct(self.games());
        }
        let distinct = self.tally.repeats.distinct(self.games().saturating_sub(self.forfeits()))?;
        Some(distinct + self.forfeits().min(1))
    }

    pub(crate) fn worth(&self) -> Worth {
        Worth(self.distinct().map_or(1.0, |distinct| distinct as f64 / self.games() as f64))
    }

    pub(crate) fn players(&self) -> usize {
        self.setup.seats.len()
    }

    /// Whether one seat plays alone. Then no share is the fair one, and a game with no winner is lost.
    pub(crate) fn is_solo(&self) -> bool {
        self.players() == 1
    }

    /// The first entrant's share of all games.
    pub(crate) fn first_share(&self) -> Option<Estimate> {
        self.across(|it| it.worth().share(*it.wins().first()?, it.games() as f64, 1))
    }

    /// How many games somebody won.
    pub(crate) fn decided(&self) -> f64 {
        self.games().saturating_sub(self.draws()) as f64
    }

    /// The share of all games, draws too, that each seat would win if none had an edge.
    pub(crate) fn even_share(&self) -> f64 {
        self.decided() / self.games() as f64 / self.players() as f64
    }

    /// Each different bot, with how many seats it has and all their wins.
    pub(crate) fn bots(&self) -> Vec<(&str, usize, f64)> {
        let mut bots: Vec<(&str, usize, f64)> = Vec::new();
        for (name, wins) in self.seats().iter().zip(self.wins()) {
            match bots.iter_mut().find(|bot| bot.0 == name) {
                Some(bot) => *bot = (name, bot.1 + 1, bot.2 + wins),
                None => bots.push((name, 1, wins)),
            }
        }
        bots
    }

    /// Who played, as in "1 `search` and 2 `greedy`".
    pub(crate) fn table(&self) -> String {
        if self.has_panel() {
            return text::list(self.setup.panel.iter().map(|kind| Quoted(kind)), "and")
                + ", in turn";
        }
        text::list(
            self.bots().iter().map(|(name, seats, _)| format!("{seats} {}", Quoted(name))),
            "and",
        )
    }

    fn whole(&self, wins: &WinCounts) -> Vec<f64> {
        wins.iter().take(self.players()).map(|&parts| parts as f64 / WHOLE_WIN as f64).collect()
    }
}

/// The wins of each place in the order of play.
pub(crate) struct Places {
    wins: Vec<f64>,
    decided: f64,
    worth: Worth,
}

impl Places {
    pub(crate) fn count(&self) -> usize {
        self.wins.len()
    }

    /// How far the luckiest or unluckiest is from a fair share of the games that were won. The interval
    /// holds if those of `comparisons` shares all do.
    pub(crate) fn gap(&self, comparisons: usize) -> Option<Estimate> {
        let fair = 1.0 / self.count() as f64;
        let (mut value, mut least, mut most) = (0.0_f64, 0.0_f64, 0.0_f64);
        for &wins in &self.wins {
            let share = self.worth.share(wins, self.decided, comparisons)?;
            let [low, high] = share.interval?;
            value = value.max((share.value - fair).abs());
            least = least.max(low - fair).max(fair - high);
            most = most.max(high - fair).max(fair - low);
        }
        (self.count() > 1).then_some(Estimate { value, interval: Some([least, most]) })
    }
}
