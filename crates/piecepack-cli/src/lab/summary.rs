//! The result of each job, for the terminal.

use std::io;

use piecepack_core::text::Escaped;
use piecepack_core::{Seed, Viewer};
use piecepack_lab::{Digest, Figure, Report, Section, Verdict};
use piecepack_table::{Catalogue, Picture, Tint};

use super::table;
use crate::layout;
use crate::screen::Screen;

const LABEL_WIDTH: usize = 31;
const BAR_WIDTH: usize = 20;

/// The findings and the main figures, or with `full` every figure.
pub(super) fn print_report(
    report: &Report,
    title: &str,
    games: &Catalogue,
    full: bool,
) -> io::Result<()> {
    let digest = report.digest();
    let (mut picture, overview) = (opening(title, &digest), report.overview());
    match &digest.comparison {
        Some(comparison) => table::add(&mut picture, comparison, full),
        None => overview.iter().for_each(|section| add_section(&mut picture, section)),
    }
    for trial in report.trials().iter().filter(|_| full || overview.is_none()) {
        if overview.is_some() {
            picture.line().paragraph(Tint::Strong, &format!("== {} ==", Escaped(trial.label())));
        }
        let shown = trial.sections().into_iter().filter(|section| full || section.is_main);
        shown.for_each(|section| add_section(&mut picture, &section));
    }
    let has_rivals = report.trials().iter().any(|trial| trial.seats().len() > 1);
    let has_bars = full || digest.comparison.is_none();
    let mark = if has_rivals && has_bars { " │ marks a fair share." } else { "" };
    let more = if full { "" } else { " --full or --html FILE shows every figure." };
    picture.line().paragraph(Tint::Faint, &format!("{}{mark}{more}", digest.caveat));
    let (mut screen, start) = (Screen::new(), digest.start.filter(|_| full));
    screen.picture(&picture)?;
    if let Some(Ok(start)) = start.map(|text| games.read(text.as_bytes(), Seed::new(0))) {
        screen.gap()?;
        screen.line(Tint::Strong, "Where each game starts, as a spectator sees it")?;
        screen.picture(&start.table.board(Viewer::Table))?;
    }
    screen.flush()
}

pub(super) fn print_tuning(digest: &Digest, title: &str) -> io::Result<()> {
    let (mut screen, mut picture) = (Screen::new(), opening(title, digest));
    digest.comparison.iter().for_each(|comparison| table::add(&mut picture, comparison, false));
    layout::paragraph(picture.line(), Tint::Faint, &digest.caveat);
    screen.picture(&picture)?;
    screen.flush()
}

pub(super) fn print_verdict(verdict: &Verdict, title: &str) -> io::Result<()> {
    let mut screen = Screen::new();
    screen.paragraph(Tint::Strong, &format!("{title}: {}", verdict.summary))?;
    let best = verdict.unconfirmed.first().filter(|_| verdict.exploits.is_empty());
    if best.is_some() {
        screen.gap()?;
        screen.line(Tint::Strong, "The best, which is not confirmed")?;
    }
    for finalist in verdict.exploits.iter().chain(best) {
        screen.gap()?;
        screen.paragraph(Tint::Plain, &finalist.text)?;
        screen.line(Tint::Blue, &format!("  {}", finalist.seat))?;
    }
    screen.gap()?;
    let has_seats = !verdict.exploits.is_empty() || !verdict.unconfirmed.is_empty();
    let advice = if has_seats { " Give a habit's line to --seats to play with it." } else { "" };
    screen.paragraph(Tint::Faint, &format!("{}{advice}", verdict.method))?;
    screen.flush()
}

/// A heading, and the findings under it.
fn opening(title: &str, digest: &Digest) -> Picture {
    let (mut picture, heading) = (Picture::new(), format!("{title}: {}", digest.extent));
    picture.paragraph(Tint::Strong, &Escaped(&heading).to_string()).line();
    for finding in &digest.findings {
        let layout =
            textwrap::Options::new(Picture::WIDTH).initial_indent("- ").subsequent_indent("  ");
        for line in textwrap::wrap(&Escaped(&finding.text).to_string(), layout) {
            picture.line().add(if finding.is_claim { Tint::Strong } else { Tint::Plain }, line);
        }
    }
    picture
}

fn add_section(picture: &mut Picture, section: &Section) {
    picture.line().paragraph(Tint::Strong, &Escaped(&section.title).to_string());
    for figure in &section.figures {
        let mut label = Escaped(&figure.label).to_string();
        if textwrap::core::display_width(&label) > LABEL_WIDTH {
            let layout =
                textwrap::Options::new(Picture::WIDTH).initial_indent("  ").subsequent_indent("  ");
            textwrap::wrap(&std::mem::take(&mut label), layout)
                .into_iter()
                .for_each(|line| _ = picture.line().add(Tint::Plain, line));
        }
        let padding = " ".repeat(LABEL_WIDTH - textwrap::core::display_width(&label));
        picture.line().add(
            Tint::Plain,
            format_args!("  {label}{padding}{:>7} ", section.unit.show(figure.estimate.value)),
        );
        add_bar(picture, figure, section.scale());
        let interval = figure.estimate.show_interval(section.unit).unwrap_or_default();
        picture.add(Tint::Faint, format_args!(" {interval}"));
    }
}

fn add_bar(picture: &mut Picture, figure: &Figure, [least, most]: [f64; 2]) {
    let column =
        |number: f64| ((number - least) / (most - least) * BAR_WIDTH as f64).round() as usize;
    let (zero, end) = (column(0.0), column(figure.estimate.value));
    let filled = zero.min(end)..zero.max(end);
    for cell in 0..=BAR_WIDTH {
        // The mark stands between two cells, so that it neither hides nor adds any length.
        if figure.fair.map(column) == Some(cell) {
            picture.add(Tint::Yellow, '│');
        }
        if filled.contains(&cell) {
            picture.add(Tint::Blue, '█');
        } else if cell < BAR_WIDTH {
            picture.add(Tint::Faint, '·');
        }
    }
    if figure.fair.is_none() {
        picture.add(Tint::Plain, ' ');
    }
}

pub(super) fn print_sentences(sentences: &[String]) -> io::Result<()> {
    let mut screen = Screen::new();
    sentences.iter().try_for_each(|sentence| screen.paragraph(Tint::Plain, sentence))?;
    screen.flush()
}
