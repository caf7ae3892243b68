//! A report on games that were played elsewhere, and saved.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use piecepack_core::text::{self, Quoted, counted};
use piecepack_core::{Record, Seat, Seed};

use crate::changes::changes;
use crate::findings::finding;
use crate::report::{Kind, Run};
use crate::rows::Rows;
use crate::tally::Counter;
use crate::trial::Setup;
use crate::{Finding, Gauged, Plan, Report, Shard, Topic, Trial};

/// A player whom a record does not name, and a seat that different kinds of player have had.
const UNNAMED: &str = "unnamed";
const VARIOUS: &str = "various";
/// A kind of player kept to some seats if its share of one seat's games is this far above another's.
const FIXED: f64 = 0.25;
/// With fewer games, a finding such as "wins 100% of games" would only mislead.
const FEWEST_TOLD: u64 = 5;
/// How many files a finding names for each reason.
const MOST_NAMED: usize = 3;

/// The files that were left out, by the reason. It follows their number, as in "2 unfinished".
pub(crate) type LeftOut = BTreeMap<String, Vec<String>>;

/// What only a report on saved games has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Saved {
    pub(crate) left_out: LeftOut,
    /// How many seats each kind of player had, over all games.
    players: BTreeMap<String, usize>,
}

/// The report, with a trial for each set of options from the most played, and its CSV. The records
/// must be whole games, and there must be one.
pub(crate) fn report<G: Gauged>(
    mut sets: Vec<Vec<Record<G>>>,
    left_out: LeftOut,
) -> (Report, String) {
    sets.sort_by_key(|games| Reverse(games.len()));
    let setups = setups(&sets);
    let (rows, mut lines, mut players) = (Rows::new(&setups, false), Vec::new(), BTreeMap::new());
    let mut trials = Vec::new();
    for (trial, (games, setup)) in sets.iter().zip(setups).enumerate() {
        let mut counter = Counter::new(games[0].rules(), 0);
        for (index, record) in (0..).zip(games) {
            let names = names(record);
            names.iter().for_each(|&name| *players.entry(name.to_owned()).or_default() += 1);
            counter.notes.watch(record);
            lines.push(rows.row(
                trial,
                index,
                record.seed(),
                |seat| names[seat.index()],
                &counter.notes,
            ));
            let mut seated: Vec<_> = (0..names.len()).collect();
            if setup.seats[0] != VARIOUS {
                let mut order = seated.clone();
                order.sort_by_key(|&seat| names[seat]);
                order.into_iter().enumerate().for_each(|(entrant, seat)| seated[seat] = entrant);
            }
            counter.count(index, &seated, &setup.seats);
        }
        trials.push(Trial { setup, tally: counter.take() });
    }
    let kind = if trials.len() > 1 { Kind::Comparison } else { Kind::Single };
    let run = Run::new(G::NAME, G::FIRST_SEAT, kind, &Plan::new(trials[0].games(), Seed::new(0)));
    let saved = Some(Saved { left_out, players });
    let csv = format!("{}{}", rows.heading(), Rows::text(&lines));
    (Report { saved, ..Report::new(run, Shard::WHOLE, trials) }, csv)
}

/// Who sat in each seat.
fn names<G: Gauged>(record: &Record<G>) -> Vec<&str> {
    let name = |seat: Seat| record.seats().and_then(|it| it.get(seat.index())).map(String::as_str);
    record.rules().seats().iter().map(|seat| name(seat).unwrap_or(UNNAMED)).collect()
}

fn setups<G: Gauged>(sets: &[Vec<Record<G>>]) -> Vec<Setup> {
    let has_one_size =
        sets.iter().all(|it| it[0].rules().players() == sets[0][0].rules().players());
    let setup = |games: &Vec<Record<G>>| {
        let (rules, tables): (_, Vec<_>) = (games[0].rules(), games.iter().map(names).collect());
        let players = (!has_one_size).then(|| format!("players={}", rules.players()));
        let label: Vec<_> =
            players.into_iter().chain(changes(rules, &Default::default())).collect();
        let label = match sets.len() {
            1 => String::new(),
            _ if label.is_empty() => "defaults".to_owned(),
            _ => label.join(", "),
        };
        let mut sorted = tables.clone();
        sorted.iter_mut().for_each(|names| names.sort_unstable());
        let is_one_table = sorted.windows(2).all(|pair| pair[0] == pair[1]);
        let seats = sorted[0].iter().map(|&name| if is_one_table { name } else { VARIOUS });
        let mut counts = BTreeMap::<_, Vec<usize>>::new();
        for (seat, name) in tables.iter().flat_map(|names| names.iter().enumerate()) {
            counts.entry(name).or_insert_with(|| vec![0; rules.players()])[seat] += 1;
        }
        let spread =
            |it: &Vec<usize>| it.iter().max().unwrap_or(&0) - it.iter().min().unwrap_or(&0);
        Setup {
            is_seating_fixed: counts
                .values()
                .any(|it| spread(it) as f64 > FIXED * games.len() as f64),
            ..Setup::new(label, rules, seats.map(str::to_owned).collect())
        }
    };
    sets.iter().map(setup).collect()
}

pub(crate) fn extent(trials: &[Trial]) -> String {
    let games = counted(trials.iter().map(Trial::games).sum::<u64>(), "saved game");
    match trials.len() {
        1 => games,
        sets => {
            let each = text::list(trials.iter().map(Trial::games), "and");
            format!("{games}, under {sets} sets of options: {each}")
        }
    }
}

/// A sentence on the files that were left out, if any were.
pub(crate) fn account(left_out: &LeftOut) -> Option<String> {
    let reasons = left_out.iter().map(|(reason, files)| {
        let named = files.iter().take(MOST_NAMED).map(|file| Quoted(file).to_string());
        let more = (files.len() > MOST_NAMED).then(|| counted(files.len() - MOST_NAMED, "other"));
        format!("{} {reason} ({})", files.len(), text::list(named.chain(more), "and"))
    });
    (!left_out.is_empty()).then(|| format!("Left out: {}.", reasons.collect::<Vec<_>>().join("; ")))
}

impl Saved {
    /// Withdraws what these games cannot show, and says what was left out.
    pub(crate) fn qualify(&self, trials: &[Trial], findings: &mut Vec<Finding>) {
        if trials.iter().any(|trial| trial.setup.is_seating_fixed) {
            findings.retain(|it| !matches!(it.topic, Topic::Order | Topic::Seats | Topic::Skill));
            let text = "Some kinds of player kept to some seats, so these games cannot tell an edge of a seat from skill.";
            findings.insert(0, finding(Topic::Seats, false, text.to_owned()));
        }
        if trials.iter().all(|trial| trial.games() < FEWEST_TOLD) {
            findings.retain(|it| it.topic != Topic::Course);
            let text = format!(
                "Fewer than {FEWEST_TOLD} games say too little of how a game usually goes."
            );
            findings.push(finding(Topic::Course, false, text));
        }
        findings.extend(account(&self.left_out).map(|text| finding(Topic::Course, false, text)));
    }

    pub(crate) fn caveat(&self) -> String {
        let players =
            self.players.iter().map(|(name, seats)| format!("{seats} by {}", Quoted(name)));
        format!(
            "The seats were filled thus: {}. A finding may be those players' and not the game's. Ranges are 95% intervals.",
            text::list(players, "and")
        )
    }
}
