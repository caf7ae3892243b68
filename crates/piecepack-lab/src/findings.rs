//! A report in plain words, claiming only what its intervals support.

use piecepack_core::text::{self, Quoted, counted};
use serde::Serialize;

use crate::agreement::trend;
use crate::changes;
use crate::named::{Named, ORDER_GAP, lower};
use crate::report::Kind;
use crate::section::place;
use crate::{Report, Trial, Unit};

/// An order of play is called about fair if no place can be further than this from a fair share.
const NEAR_ENOUGH: f64 = 0.03;

/// One thing that a playtest shows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What it is about.
    pub topic: Topic,
    /// Whether it claims a difference that luck does not explain. The chance that a report has any
    /// false claim is about 5% at most, however many comparisons it makes.
    pub is_claim: bool,
    /// A sentence or two.
    pub text: String,
}

/// What a [`Finding`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Topic {
    /// The order of play.
    Order,
    /// The seats by number.
    Seats,
    /// Which bot is stronger.
    Skill,
    /// Which rules are fairer.
    Rules,
    /// How a game goes.
    Course,
}

pub(crate) fn finding(topic: Topic, is_claim: bool, text: String) -> Finding {
    Finding { topic, is_claim, text }
}

fn percent(share: f64) -> String {
    Unit::Share.show(share)
}

fn points(share: f64) -> String {
    format!("{:.1} percentage points", 100.0 * share)
}

impl Report {
    /// What the playtest shows, the most important first.
    pub fn findings(&self) -> Vec<Finding> {
        if self.games() == 0 {
            return vec![finding(Topic::Course, false, "No game was played.".to_owned())];
        }
        let judge = Judge { report: self, comparisons: self.share_tests() };
        let first = self.first();
        let mut findings: Vec<_> = match self.run.kind {
            Kind::Single => [
                Some(judge.fairness(first)),
                judge.seats(first).filter(|_| first.start().is_none()),
            ]
            .into_iter()
            .flatten()
            .chain(disputed_places(first))
            .chain(judge.bots(first))
            .chain(course(first))
            .collect(),
            Kind::Comparison => {
                // Half of the risk is left for the differences between trials.
                let order = Judge { comparisons: 2 * judge.comparisons, ..judge }.fairness_of_all();
                let table = self.comparison();
                table.map(|table| table.findings(self.rank.is_some(), order)).unwrap_or_default()
            }
            Kind::Ladder if first.is_solo() => self.trials().iter().map(solo).collect(),
            Kind::Ladder => judge.ladder(),
        };
        match &self.saved {
            Some(saved) => saved.qualify(self.trials(), &mut findings),
            None => name_the_bots(self.trials(), &mut findings),
        }
        let setting = [self.forfeits(), repeats(self.trials()), self.start()];
        setting.into_iter().flatten().chain(findings).chain(options(self.trials())).collect()
    }

    fn start(&self) -> Option<Finding> {
        let start = self.first().setup.start.as_ref()?;
        let next = start.seat.map_or_else(|| "chance".to_owned(), |seat| format!("seat {seat}"));
        let secrets = match (start.has_unknowns, start.has_secrets) {
            (true, _) => " Its unknown secrets are dealt anew for each game.",
            (_, true) => {
                " Every game keeps the same deal of its secrets, so the figures are for that one deal."
            }
            _ => "",
        };
        let changed = shared(self.trials(), |trial| Some(&trial.setup.start.as_ref()?.changes));
        let changed = changes::sentence("the record's", &changed).map(|it| format!(" {it}"));
        let text = format!(
            "Every game starts from one position, with {next} to act.{secrets}{} Steps, turns and choices count from there.",
            changed.unwrap_or_default()
        );
        Some(finding(Topic::Course, false, text))
    }

    /// Forfeits colour every other finding, so they are told first.
    fn forfeits(&self) -> Option<Finding> {
        let all = || self.trials().iter().map(|trial| &trial.tally.forfeits);
        let (_, error) = all().filter_map(|forfeits| forfeits.first.as_ref()).min()?;
        let games = all().fold(0_u64, |games, forfeits| games.saturating_add(forfeits.games));
        let text = format!(
            "A bot failed in {}. Such a forfeit counts as lost by it and shared by the others. The first was {error}.",
            counted(games, "game")
        );
        Some(finding(Topic::Course, false, text))
    }

    /// How many tests the findings make.
    pub(crate) fn comparisons(&self) -> usize {
        self.share_tests() + self.comparison().map_or(0, |table| table.tests)
    }

    /// How many shares are tested against a fair one.
    fn share_tests(&self) -> usize {
        // Of two shares that add up to a whole, testing one tests the other.
        let tests = |shares: usize| if shares > 2 { shares } else { shares.saturating_sub(1) };
        let of_trial = |trial: &Trial| match self.run.kind {
            _ if trial.is_solo() => 0,
            Kind::Single if trial.start().is_some() => {
                tests(trial.players()) + tests(trial.bots().len())
            }
            Kind::Single => 2 * tests(trial.players()) + tests(trial.bots().len()),
            Kind::Comparison => tests(trial.players()),
            Kind::Ladder => 1,
        };
        self.trials().iter().map(of_trial).sum()
    }
}

/// Says so if neither chance nor the bots varied, since more games then show nothing more.
pub(crate) fn repeats(trials: &[Trial]) -> Option<Finding> {
    let distinct: Vec<_> = trials.iter().filter_map(Trial::distinct).collect();
    let most = counted(*distinct.iter().max()?, "distinct game");
    let games = match trials.len() {
        1 => format!(", so the {} games were only {most}", trials[0].games()),
        all => {
            format!(" in {} of {all} trials, so each of those had at most {most}", distinct.len())
        }
    };
    let text = format!(
        "Neither chance nor the bots varied{games}. A repeated game counts once in the intervals and claims. To learn more, let the bots vary their play."
    );
    Some(finding(Topic::Course, false, text))
}

/// Names the options that are not at their defaults in any trial. The labels name the rest.
pub(crate) fn options(trials: &[Trial]) -> Option<Finding> {
    let changed = shared(trials, |trial| Some(&trial.setup.changes));
    Some(finding(Topic::Course, false, changes::sentence("the defaults", &changed)?))
}

/// The changes that every trial has.
fn shared(trials: &[Trial], of: fn(&Trial) -> Option<&Vec<String>>) -> Vec<String> {
    let mut changes = trials.first().and_then(of).cloned().unwrap_or_default();
    changes.retain(|change| trials.iter().all(|it| of(it).is_some_and(|its| its.contains(change))));
    changes
}

/// Each different player, in a list.
fn players(trials: &[Trial]) -> String {
    let mut names = Vec::new();
    for trial in trials {
        for name in if trial.has_panel() { &trial.setup.panel[..] } else { trial.seats() } {
            names.extend((!names.contains(&name)).then_some(name));
        }
    }
    text::list(names.into_iter().map(|name| Quoted(name)), "and")
}

/// Without a panel a claim holds only for the bots that played, so it says who they were.
pub(crate) fn name_the_bots(trials: &[Trial], findings: &mut [Finding]) {
    let claims = findings.iter_mut().filter(|it| it.is_claim && !it.text.starts_with("At a table"));
    for claim in claims.filter(|_| !trials.iter().any(Trial::has_panel)) {
        let end = claim.text.find(". With no change").unwrap_or(claim.text.len() - 1);
        claim.text.insert_str(end, &format!(", among {} bots", players(trials)));
    }
}

pub(crate) fn caveat(trials: &[Trial], comparisons: usize) -> String {
    let claims = match comparisons {
        0 => String::new(),
        count => format!(", and claims allow for {}", counted(count, "comparison")),
    };
    let players = players(trials);
    match trials.iter().any(Trial::has_panel) {
        true => format!(
            "A panel of bots played, in turn: {players}. Each range covers the 95% intervals of them all. A claim holds for each{claims}."
        ),
        false => format!(
            "The players were bots ({players}), so a finding may be theirs and not the game's. Ranges are 95% intervals{claims}."
        ),
    }
}

struct Judge<'a> {
    report: &'a Report,
    comparisons: usize,
}

impl Judge<'_> {
    /// "wins 41.0% (39.5% to 42.5%)", if that is too far from `fair` to be luck, for all the players.
    fn unfair(&self, trial: &Trial, wins: impl Fn(&Trial) -> f64, fair: f64) -> Option<String> {
        let side = |it: &Trial| {
            let is_clear =
                it.worth().is_beyond_luck(wins(it), it.decided(), fair, self.comparisons);
            is_clear.then(|| wins(it) > fair * it.decided())
        };
        let is_agreed = trial.kinds().iter().all(|kind| side(kind) == side(trial));
        let share = trial.across(|it| it.worth().share(wins(it), it.decided(), 1))?;
        side(trial).filter(|_| is_agreed).map(|_| format!("wins {}", share.show(Unit::Share)))
    }

    /// A sentence on the places whose wins are not fair, if there are any.
    fn unfair_places(
        &self,
        trial: &Trial,
        wins: fn(&Trial) -> Vec<f64>,
        name: impl Fn(usize) -> String,
    ) -> Option<String> {
        let (fair, places) = (1.0 / trial.players() as f64, trial.players());
        let claims = (0..if places > 2 { places } else { places - 1 }).filter_map(|index| {
            Some(format!("{} {}", name(index), self.unfair(trial, |it| wins(it)[index], fair)?))
        });
        let claims: Vec<String> = claims.collect();
        let of = if trial.draws() > 0 { " of the games that somebody wins" } else { "" };
        (!claims.is_empty()).then(|| {
            let gaps = trial.measure(ORDER_GAP).and_then(|gap| gap.of_kinds());
            let skill =
                gaps.filter(|_| trial.has_panel()).map(|it| format!(" The gap {}.", trend(&it)));
            format!(
                "{}{of}, against a fair {}.{}",
                text::list(claims, "and"),
                percent(fair),
                skill.unwrap_or_default()
            )
        })
    }

    /// Whether any seat has an edge: by the order of play, or else by the starting position. Of a
    /// lone seat, it tells how often that wins.
    fn fairness(&self, trial: &Trial) -> Finding {
        match trial.start() {
            _ if trial.is_solo() => solo(trial),
            Some(_) => self.position(trial),
            None => self.order(trial),
        }
    }

    fn position(&self, trial: &Trial) -> Finding {
        if let Some(claim) = self.unfair_seats(trial) {
            return finding(Topic::Seats, true, format!("The position is uneven: {claim}"));
        }
        let text = match trial.unfairness(self.comparisons).and_then(|gap| gap.interval) {
            None => "Every game was drawn, so nothing can be said of who is ahead.".to_owned(),
            Some([_, most]) if most <= NEAR_ENOUGH => format!(
                "The position is about even: no seat is more than {} from a fair share.",
                points(most)
            ),
            Some([_, most]) => format!(
                "No seat shows an edge in the position, but one of up to {} could hide in this many games.",
                points(most)
            ),
        };
        finding(Topic::Seats, false, text)
    }

    fn order(&self, trial: &Trial) -> Finding {
        let first = &self.report.run.first_seat;
        let name = |index| {
            if index == 0 {
                format!("the {first}")
            } else {
                format!("the {} in order", place(index))
            }
        };
        if let Some(claim) = self.unfair_places(trial, Trial::wins_by_order, name) {
            return finding(Topic::Order, true, format!("The order of play matters: {claim}"));
        }
        let text = match trial.unfairness(self.comparisons).and_then(|gap| gap.interval) {
            None => "Every game was drawn, so nothing can be said of the order of play.".to_owned(),
            Some([_, most]) if most <= NEAR_ENOUGH => format!(
                "The order of play is about fair: no place is more than {} from a fair share.",
                points(most)
            ),
            Some([_, most]) if trial.has_panel() => format!(
                "No edge in the order of play holds for every kind of player. For some, one could be as large as {}.",
                points(most)
            ),
            Some([_, most]) => format!(
                "No edge shows in the order of play, but one of up to {} could hide in this many games.",
                points(most)
            ),
        };
        finding(Topic::Order, false, text)
    }

    fn seats(&self, trial: &Trial) -> Option<Finding> {
        let claim = self.unfair_seats(trial)?;
        Some(finding(Topic::Seats, true, format!("The seat matters: {claim}")))
    }

    fn unfair_seats(&self, trial: &Trial) -> Option<String> {
        self.unfair_places(trial, Trial::wins_by_seat, |index| format!("seat {}", index + 1))
    }

    fn bots(&self, trial: &Trial) -> Vec<Finding> {
        let bots = trial.bots();
        let tested =
            &bots[..if bots.len() > 2 { bots.len() } else { bots.len().saturating_sub(1) }];
        tested.iter().map(|&(name, seats, wins)| self.skill(trial, name, seats, wins)).collect()
    }

    fn skill(&self, trial: &Trial, name: &str, seats: usize, wins: f64) -> Finding {
        let (fair, name) = (seats as f64 / trial.players() as f64, Quoted(name));
        let (worth, games) = (trial.worth(), trial.games());
        let is_claim = worth.is_beyond_luck(wins, trial.decided(), fair, self.comparisons);
        let (share, even) = (wins / games as f64, seats as f64 * trial.even_share());
        let verdict = match (is_claim, share > even) {
            (true, true) => "is the stronger",
            (true, false) => "is the weaker",
            (false, _) => "shows no clear edge",
        };
        // The test is stricter than one interval, and leaves out draws, so the two can disagree.
        let estimate = worth.share(wins, games as f64, 1).filter(|estimate| {
            estimate.interval.is_some_and(|[low, high]| (low..=high).contains(&even) != is_claim)
        });
        let (share, even) = (percent(share), percent(even));
        let account = match (estimate, trial.distinct()) {
            (_, Some(distinct)) if !is_claim => format!(
                "wins {share} against an even {even}, but {} cannot show which bot is the stronger",
                counted(distinct, "distinct game")
            ),
            (Some(it), _) => {
                format!("{verdict}: it wins {}, against an even {even}", it.show(Unit::Share))
            }
            (None, _) if is_claim => format!("{verdict}: it wins {share}, against an even {even}"),
            (None, _) => format!(
                "wins {share} against an even {even}, but {} cannot rule out luck",
                counted(games, "game")
            ),
        };
        finding(
            Topic::Skill,
            is_claim,
            format!("At a table of {}, {name} {account}.", trial.table()),
        )
    }

    /// The fairness of all the trials at once, told by the worst, with the gap that it claims.
    fn fairness_of_all(&self) -> Option<(Finding, f64)> {
        let trials = self.report.trials().iter().enumerate();
        if self.report.trials().iter().all(Trial::is_solo) {
            let (index, best) = trials.max_by(|a, b| a.1.decided().total_cmp(&b.1.decided()))?;
            let text = format!(
                "At best, with {}: {}",
                name_of(index, best.label()),
                lower(&solo(best).text)
            );
            return Some((finding(Topic::Skill, false, text), -1.0));
        }
        let judged = trials.filter_map(|(index, trial)| {
            let (gap, finding) = (trial.unfairness(self.comparisons)?, self.fairness(trial));
            let size = if finding.is_claim { gap.value } else { gap.interval?[1] };
            Some((name_of(index, trial.label()), finding, size))
        });
        let judged: Vec<_> = judged.collect();
        let (name, worst, size) = judged
            .iter()
            .max_by(|a, b| a.1.is_claim.cmp(&b.1.is_claim).then(a.2.total_cmp(&b.2)))?;
        if !worst.is_claim {
            let text = format!("In every trial, {}", lower(&worst.text));
            return Some((finding(worst.topic, false, text), -1.0));
        }
        let (claim, shares) = worst.text.split_once(": ")?;
        let extent = match judged.iter().filter(|(_, finding, _)| finding.is_claim).count() {
            1 => "with".to_owned(),
            count => format!("in {count} of {} trials, and most with", self.report.trials().len()),
        };
        Some((finding(worst.topic, true, format!("{claim} {extent} {name}: {shares}")), *size))
    }

    fn ladder(&self) -> Vec<Finding> {
        let trials = self.report.trials();
        let rungs: Vec<_> = trials
            .iter()
            .map(|trial| self.skill(trial, &trial.seats()[0], 1, trial.wins()[0]))
            .collect();
        let is_climb = |(trial, rung): &(&Trial, &Finding)| {
            rung.is_claim && trial.wins()[0] * trial.players() as f64 > trial.decided()
        };
        let climbs = trials.iter().zip(&rungs).filter(is_climb).count();
        let text = format!(
            "Skill shows on {climbs} of {}. The more rungs a better bot climbs, and the higher its share, the less the game is luck.",
            counted(trials.len(), "rung")
        );
        [finding(Topic::Skill, climbs > 0, text)].into_iter().chain(rungs).collect()
    }
}

/// How often a bot wins a game for one seat.
fn solo(trial: &Trial) -> Finding {
    let share = trial.first_share().map_or("none".to_owned(), |share| share.show(Unit::Share));
    let who = if trial.has_panel() {
        "the panel".to_owned()
    } else {
        Quoted(&trial.seats()[0]).to_string()
    };
    let text = format!("Playing alone, {who} wins {share} of games.");
    finding(Topic::Skill, false, text)
}

/// The places in the order of play, or else the seats, on whose wins a panel disagrees.
fn disputed_places(trial: &Trial) -> Vec<Finding> {
    let places = trial.named().into_iter().filter(Named::is_of_one_seat);
    let told = if trial.players() == 2 { 1 } else { trial.players() };
    let texts = places.take(told).filter_map(|place| place.disagreement());
    texts.map(|text| finding(Topic::Order, false, text)).collect()
}

/// Figures that describe a game and claim no difference.
fn course(trial: &Trial) -> Vec<Finding> {
    let tally = &trial.tally;
    let mut texts = Vec::new();
    if let [Some(short), Some(median), Some(long)] =
        [0.1, 0.5, 0.9].map(|share| tally.length.histogram.quantile(share))
        && short < long
    {
        let game = if trial.start().is_some() { "The rest of a game" } else { "A game" };
        texts.push(format!("{game} takes about {median} steps, dice included, and four in five took {short} to {long}."));
    }
    for named in trial.named().iter().filter(|it| it.is_main && it.name != ORDER_GAP) {
        // These are told above, or are not worth telling, unless the players disagree on them.
        let is_plain = match &*named.name {
            "steps" | "wins" => true,
            "draws" => trial.draws() == 0,
            _ => false,
        };
        let figure = named.estimate(1).filter(|_| !is_plain);
        let plain = figure.map(|figure| named.wording.with(&figure.show(named.unit)));
        texts.extend(named.disagreement().or(plain));
    }
    texts.into_iter().map(|text| finding(Topic::Course, false, text)).collect()
}

/// A trial's label, or its number if a sentence would cut the label short.
pub(crate) fn name_of(trial: usize, label: &str) -> String {
    match Quoted(label).to_string() {
        quoted if label.is_empty() || quoted.ends_with("…`") => format!("trial {}", trial + 1),
        quoted => quoted,
    }
}
