//! Checks that any [`Game`] should pass. Needs the feature `conformance`.
//!
//! [`check_game`] runs them on random games. [`check_record`] runs them along one game, so it also
//! serves as a property for [`strategy`](crate::strategy) and for stored games.

mod actions;
mod difference;
mod positions;
mod samples;
mod secrets;
mod trace;
pub(crate) mod wander;

use std::fmt;

pub use trace::check_trace;
pub use wander::wander;

use crate::options::{Settings, rules_file};
use crate::{Encoding, Features, Game, Record, Seed, Viewer};

/// A broken promise, with a record that leads to it. `Debug` prints it like `Display`, so that
/// `unwrap` gives a readable failure.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{problem}, at the end of this game:\n{record}")]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong.
    pub problem: String,
    /// The text of a record that stops where it went wrong.
    pub record: String,
}

impl Fault {
    fn new<G: Game>(record: &Record<G>, steps: usize, problem: String) -> Self {
        let mut record = record.clone();
        record.truncate(steps);
        Self { problem, record: record.to_string() }
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Returns the problem unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($problem:tt)+) => {
        if !$holds {
            return Err(format!($($problem)+));
        }
    };
}
use ensure;

/// Plays `games` random games. Each must pass [`check_record`] at every step, and end within
/// `max_steps`.
///
/// It then tests samples against the true states of 40 times as many short games, and at least 400.
/// A `sample` with the right chances fails that test less than once in a million times. All of it
/// is seeded.
///
/// # Errors
///
/// The first fault found.
pub fn check_game<G: Game>(rules: &G, games: u64, max_steps: usize) -> Result<(), Fault> {
    let mut longest = 0;
    for game in 0..games {
        let record = wander(rules, Seed::new(game), max_steps);
        check_record(&record)?;
        if rules.outcome(record.state()).is_none() {
            let problem = format!("the game has not ended after {} steps", record.steps().len());
            return Err(Fault::new(&record, max_steps, problem));
        }
        longest = longest.max(record.steps().len());
    }
    samples::check_samples(rules, games, longest)
}

/// Checks every position of a record:
///
/// - the listed actions are just those that `play` accepts, each once, and `draw` follows their
///   weights;
/// - actions, options and the record read back as they were written;
/// - the game accepts each of its presets for this number of players;
/// - a seat's choices follow from its view, and a sampled state gives the same view;
/// - a position reads back as the view that it was written from;
/// - a view changes only with what its viewer is told, though the end may show every secret;
/// - a sample of the whole session tells its seat the same of every step;
/// - seats that choose together take the next steps, and see nothing of each other's choices.
///
/// # Errors
///
/// The first fault found.
pub fn check_record<G: Game>(record: &Record<G>) -> Result<(), Fault> {
    let rules = record.rules();
    let known = actions::listed_anywhere(record);
    let mut stream = Seed::new(0).dice();
    at_every_step(record, |state| {
        actions::check_listing(rules, state)?;
        actions::check_accepted(rules, state, &known)?;
        secrets::check_waiting(rules, state)?;
        viewers(rules).try_for_each(|viewer| secrets::check_view(rules, state, viewer, &mut stream))
    })?;
    for viewer in viewers(rules) {
        secrets::check_twins(record, viewer, &mut stream)?;
    }
    positions::check_positions(record)?;
    let whole = |problem| Fault::new(record, usize::MAX, problem);
    secrets::check_recast(record).map_err(whole)?;
    actions::check_notation::<G>(&known).map_err(whole)?;
    check_presets::<G>(rules.players()).map_err(whole)?;
    check_text(record).map_err(whole)
}

/// Checks that indices and actions map one to one with chance apart, and that at every position of
/// the record `play` accepts, of all indexed actions, just those that are listed. Every
/// view must have the same layout as an array.
///
/// # Errors
///
/// The first fault found.
pub fn check_encoding<G: Encoding>(record: &Record<G>) -> Result<(), Fault> {
    let all = actions::indexed::<G>().map_err(|problem| Fault::new(record, 0, problem))?;
    let (rules, layout) = (record.rules(), record.rules().layout());
    at_every_step(record, |state| {
        for viewer in viewers(rules) {
            let own = Features::layout_of(|parts| rules.encode(&rules.view(state, viewer), parts));
            ensure!(own == layout, "the array of {viewer:?} has another layout than at the start");
        }
        actions::check_indices(record.rules(), state)?;
        actions::check_accepted(record.rules(), state, &all)
    })
}

fn at_every_step<G: Game>(
    record: &Record<G>,
    mut check: impl FnMut(&G::State) -> Result<(), String>,
) -> Result<(), Fault> {
    let mut positions = record.positions().enumerate();
    positions.try_for_each(|(steps, state)| {
        check(&state).map_err(|problem| Fault::new(record, steps, problem))
    })
}

/// The numbers from `first` to `last`: each at first, and then with ever wider gaps.
fn ever_further_apart(first: usize, last: usize) -> impl Iterator<Item = usize> {
    let numbers = std::iter::successors(Some(first), |&number| Some(number + 1 + number / 16));
    numbers.take_while(move |&number| number <= last)
}

fn viewers<G: Game>(rules: &G) -> impl Iterator<Item = Viewer> {
    rules.seats().iter().map(Viewer::Seat).chain([Viewer::Table, Viewer::Referee])
}

fn check_presets<G: Game>(players: usize) -> Result<(), String> {
    for name in G::presets(players).into_iter().map(|preset| preset.name) {
        let refused = |error| format!("the preset `{name}` is refused: {error}");
        let mut settings = Settings::new();
        if G::OPTIONS.iter().any(|option| option.key == "players") {
            settings.set_players(players).map_err(refused)?;
        }
        settings.set_preset(name);
        let rules: G = settings.build().map_err(refused)?;
        ensure!(rules.players() == players, "the preset `{name}` changes the number of players");
    }
    Ok(())
}

fn check_text<G: Game>(record: &Record<G>) -> Result<(), String> {
    let text = record.to_string();
    let read: Record<G> =
        text.parse().map_err(|error| format!("the record does not read back: {error}"))?;
    ensure!(
        read.state() == record.state() && read.to_string() == text,
        "the record reads back as another"
    );
    let file = rules_file(record.rules());
    let read: Result<G, _> = file.parse::<Settings>().and_then(|settings| settings.build());
    let read = read.map_err(|error| format!("the rules file does not read back: {error}"))?;
    let same =
        toml::Table::try_from(read.options()) == toml::Table::try_from(record.rules().options());
    ensure!(same, "the rules file reads back as other rules");
    Ok(())
}
