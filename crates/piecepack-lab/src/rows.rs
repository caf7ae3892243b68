//! The CSV of one row a game.

use piecepack_core::{Seat, Seed};

use crate::Gauged;
use crate::playout::Notes;
use crate::trial::Setup;

type Row = Vec<String>;

/// The columns of a run's CSV.
pub(crate) struct Rows {
    heading: String,
    labels: Vec<String>,
    players: Vec<usize>,
    most_seats: usize,
    /// How many columns the measures take, and for each trial the column of each of its measures.
    measure_count: usize,
    columns: Vec<Vec<usize>>,
    /// Whether a last column names the seat that forfeited.
    has_forfeits: bool,
}

impl Rows {
    /// Trials may differ in seats and measures, so it has the columns of them all.
    pub(crate) fn new(setups: &[Setup], has_forfeits: bool) -> Self {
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
            .chain(names.iter().map(|name| text(name)))
            .chain(has_forfeits.then(|| "forfeit".to_owned()));
        Self {
            heading: Self::text(&[heading.collect()]),
            labels: setups.iter().map(|setup| text(&setup.label)).collect(),
            players: setups.iter().map(|setup| setup.seats.len()).collect(),
            most_seats,
            measure_count: names.len(),
            columns,
            has_forfeits,
        }
    }

    pub(crate) fn heading(&self) -> &str {
        &self.heading
    }

    pub(crate) fn row<'a, G: Gauged>(
        &self,
        trial: usize,
        index: u64,
        seed: Option<Seed>,
        name: impl Fn(Seat) -> &'a str,
        notes: &Notes<G>,
    ) -> Row {
        let or_blank = |cell: Option<String>| cell.unwrap_or_default();
        let winners: Vec<String> =
            notes.outcome.winners().iter().map(|seat| seat.to_string()).collect();
        let mut row = vec![
            (trial + 1).to_string(),
            self.labels[trial].clone(),
            (index + 1).to_string(),
            or_blank(seed.map(|seed| seed.to_string())),
            notes.steps.to_string(),
            notes.first.to_string(),
            winners.join(" "),
            or_blank(notes.margin().map(|margin| margin.to_string())),
            or_blank(notes.leader.map(|seat| seat.to_string())),
        ];
        let first_measure = row.len() + 2 * self.most_seats;
        for seat in Seat::ALL.into_iter().take(self.players[trial]) {
            let score = notes.outcome.scores().get(seat.index()).map(i32::to_string);
            row.extend([text(name(seat)), or_blank(score)]);
        }
        row.resize(first_measure + self.measure_count, String::new());
        for (column, &(amount, occasions)) in
            self.columns[trial].iter().zip(&notes.readings.0).filter(|(_, read)| read.1 != 0)
        {
            row[first_measure + column] =
                ((1e4 * amount as f64 / occasions as f64).round() / 1e4).to_string();
        }
        if self.has_forfeits {
            row.push(or_blank(notes.forfeit.as_ref().map(|(seat, _)| seat.to_string())));
        }
        row
    }

    /// These rows as CSV, a line for each.
    pub(crate) fn text(rows: &[Row]) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        // Rows of one length, written to memory, cannot fail.
        rows.iter().for_each(|row| _ = writer.write_record(row));
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

/// A cell that a spreadsheet will not take for a formula.
fn text(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", piecepack_core::text::Escaped(cell))
}
