//! The CSV of one row a game.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use piecepack_core::{Seat, Seed};

use crate::playout::Notes;
use crate::trial::Setup;
use crate::{Gauged, PlaytestError, Variation};

type Row = Vec<String>;

/// Writes the rows in the order of the games, whichever thread finishes first.
pub(crate) struct Rows<'a> {
    labels: Vec<String>,
    most_seats: usize,
    /// How many columns the measures take, and for each trial the column of each of its measures.
    measure_count: usize,
    columns: Vec<Vec<usize>>,
    output: Mutex<Output<'a>>,
}

struct Output<'a> {
    writer: csv::Writer<&'a mut (dyn Write + Send)>,
    next: u64,
    /// Batches that came early, by their first game, each with the game after its last.
    waiting: BTreeMap<u64, (u64, Vec<Row>)>,
}

impl<'a> Rows<'a> {
    /// Writes the heading. Trials may differ in seats and measures, so it has those of them all.
    pub(crate) fn new(
        out: &'a mut (dyn Write + Send),
        setups: &[Setup],
        first: u64,
    ) -> Result<Self, PlaytestError> {
        let mut names: Vec<String> = Vec::new();
        let mut columns = vec![Vec::new(); setups.len()];
        for (setup, columns) in setups.iter().zip(&mut columns) {
            for measure in &setup.measures {
                let name = format!("{}: {}", measure.group, measure.name);
                let known = (0..names.len())
                    .find(|column| names[*column] == name && !columns.contains(column));
                columns.push(known.unwrap_or(names.len()));
                names.extend(known.is_none().then_some(name));
            }
        }
        let most_seats = setups.iter().map(|setup| setup.seats.len()).max().unwrap_or(0);
        let fixed = [
            "trial",
            "label",
            "game",
            "seed",
            "steps",
            "first",
            "winners",
            "margin",
            "half_time_leader",
        ];
        let by_seat =
            (1..=most_seats).flat_map(|seat| [format!("bot_{seat}"), format!("score_{seat}")]);
        let heading = fixed
            .map(str::to_owned)
            .into_iter()
            .chain(by_seat)
            .chain(names.iter().map(|name| text(name)));
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(heading).map_err(failed)?;
        Ok(Self {
            labels: setups.iter().map(|setup| text(&setup.label)).collect(),
            most_seats,
            measure_count: names.len(),
            columns,
            output: Mutex::new(Output { writer, next: first, waiting: BTreeMap::new() }),
        })
    }

    pub(crate) fn row<G: Gauged>(
        &self,
        trial: usize,
        variation: &Variation<G>,
        index: u64,
        seed: Seed,
        notes: &Notes<G>,
    ) -> Row {
        let or_blank = |cell: Option<String>| cell.unwrap_or_default();
        let winners: Vec<String> =
            notes.outcome.winners().iter().map(|seat| seat.to_string()).collect();
        let mut row = vec![
            (trial + 1).to_string(),
            self.labels[trial].clone(),
            (index + 1).to_string(),
            seed.to_string(),
            notes.steps.to_string(),
            notes.first.to_string(),
            winners.join(" "),
            or_blank(notes.margin().map(|margin| margin.to_string())),
            or_blank(notes.leader.map(|seat| seat.to_string())),
        ];
        let first_measure = row.len() + 2 * self.most_seats;
        for (seat, score) in Seat::ALL.into_iter().zip(notes.outcome.scores()) {
            row.extend([text(variation.entrant(index, seat).name()), score.to_string()]);
        }
        row.resize(first_measure + self.measure_count, String::new());
        for (column, &(amount, occasions)) in
            self.columns[trial].iter().zip(&notes.readings.0).filter(|(_, read)| read.1 != 0)
        {
            row[first_measure + column] =
                ((1e4 * amount as f64 / occasions as f64).round() / 1e4).to_string();
        }
        row
    }

    /// Takes the rows of these games, and writes all that are now due.
    pub(crate) fn add(&self, games: Range<u64>, rows: Vec<Row>) -> Result<(), PlaytestError> {
        let output = &mut *self.output.lock().unwrap_or_else(PoisonError::into_inner);
        output.waiting.insert(games.start, (games.end, rows));
        while let Some((next, rows)) = output.waiting.remove(&output.next) {
            rows.iter().try_for_each(|row| output.writer.write_record(row)).map_err(failed)?;
            output.next = next;
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<(), PlaytestError> {
        self.output
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .writer
            .flush()
            .map_err(failed)
    }
}

/// A cell that a spreadsheet will not take for a formula.
fn text(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", piecepack_core::text::Escaped(cell))
}

fn failed(error: impl ToString) -> PlaytestError {
    PlaytestError::Rows(error.to_string())
}
