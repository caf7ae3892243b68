//! A report as one self-contained web page.
//!
//! The charts are SVG placed by percentages, so that they fit any width while their labels stay
//! real, escaped text. Charting libraries draw at a fixed size, or need a script.

use askama::Template;
use piecepack_core::text::{Escaped, counted};

use crate::changes::spell;
use crate::histogram::Histogram;
use crate::{Comparison, Digest, Figure, Notable, Report, Section, Trial, Unit};

#[derive(Template)]
#[template(path = "report.html")]
pub(crate) struct Page<'a> {
    /// What kind of report it is.
    kind: &'static str,
    title: &'a str,
    subtitle: String,
    findings: Vec<(bool, Prose)>,
    caveat: Prose,
    comparison: Option<Comparison>,
    overview: Option<Chart>,
    trials: Vec<TrialPart>,
    /// Whether any trial has more than one seat, and so a fair share.
    has_rivals: bool,
}

impl<'a> Page<'a> {
    pub(crate) fn new(
        title: &'a str,
        words: Digest,
        overview: Option<Section>,
        trials: &[Trial],
    ) -> Self {
        let findings = words.findings.iter();
        Self {
            kind: words.kind,
            title,
            subtitle: words.extent,
            findings: findings.map(|it| (it.is_claim, Prose::new(&it.text))).collect(),
            caveat: Prose::new(&words.caveat),
            comparison: words.comparison,
            overview: overview.as_ref().map(Chart::new),
            trials: trials.iter().map(TrialPart::new).collect(),
            has_rivals: !trials.iter().all(Trial::is_solo),
        }
    }
}

/// Text with its `quoted` pieces told apart: every second piece is code.
struct Prose(Vec<String>);

impl Prose {
    fn new(text: &str) -> Self {
        Self(text.split('`').map(|piece| Escaped(piece).to_string()).collect())
    }
}

struct TrialPart {
    label: String,
    table: Prose,
    charts: Vec<Chart>,
    notable: Vec<String>,
    rules: Vec<(String, String)>,
    /// The lines of the position and the steps that its games start from.
    start: Vec<String>,
}

struct Chart {
    title: String,
    bars: Vec<Bar>,
    /// The two ends of the scale.
    ends: [String; 2],
    /// If there are columns, the figures are listed under them and get no bars.
    columns: Vec<Column>,
}

/// Places are percentages of the chart's width.
struct Bar {
    label: String,
    value: String,
    interval: String,
    start: String,
    width: String,
    whisker: Option<[String; 2]>,
    fair: Option<String>,
}

struct Column {
    caption: String,
    left: String,
    width: String,
    top: String,
    height: String,
}

fn place(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

impl Chart {
    fn new(section: &Section) -> Self {
        let (unit, [least, most]) = (section.unit, section.scale());
        let along = |number: f64| (number - least) / (most - least);
        let bar = |figure: &Figure| {
            let (zero, end) = (along(0.0), along(figure.estimate.value));
            Bar {
                label: figure.label.clone(),
                value: unit.show(figure.estimate.value),
                interval: figure.estimate.show_interval(unit).unwrap_or_default(),
                start: place(zero.min(end)),
                width: place((end - zero).abs()),
                whisker: figure.estimate.interval.map(|ends| ends.map(|end| place(along(end)))),
                fair: figure.fair.map(|fair| place(along(fair))),
            }
        };
        let end = |number: f64| {
            if unit == Unit::Share {
                format!("{:.0}%", 100.0 * number)
            } else if number == 0.0 {
                "0".to_owned()
            } else {
                unit.show(number)
            }
        };
        Self {
            title: section.title.clone(),
            bars: section.figures.iter().map(bar).collect(),
            ends: [least, most].map(end),
            columns: Vec::new(),
        }
    }

    fn with_columns(mut self, histogram: &Histogram) -> Self {
        let Some(bins) = histogram.bins(32) else { return self };
        let (count, tallest) =
            (bins.counts.len(), bins.counts.iter().copied().max().unwrap_or(0).max(1) as f64);
        let from = |bin: usize| bins.start.saturating_add(bins.width.saturating_mul(bin as u64));
        let column = |(bin, &games): (usize, &u64)| Column {
            caption: format!("from {}: {}", from(bin), counted(games, "game")),
            left: place((bin as f64 + 0.06) / count as f64),
            width: place(0.88 / count as f64),
            top: place(1.0 - games as f64 / tallest),
            height: place(games as f64 / tallest),
        };
        self.columns = bins.counts.iter().enumerate().map(column).collect();
        self.ends = [from(0).to_string(), format!("{} or more", from(count - 1))];
        self
    }
}

impl TrialPart {
    fn new(trial: &Trial) -> Self {
        let chart = |section: &Section| match section.title.as_str() {
            crate::section::LENGTH => {
                Chart::new(section).with_columns(&trial.tally.length.histogram)
            }
            crate::section::MARGIN => {
                Chart::new(section).with_columns(&trial.tally.margin.histogram)
            }
            _ => Chart::new(section),
        };
        let notable = |kind| {
            let (game, size) = trial.notable_with_size(kind)?;
            Some(match kind {
                Notable::Longest | Notable::Shortest => {
                    format!("The {} is game {game}, with {}.", kind.name(), counted(size, "step"))
                }
                Notable::Lopsided => {
                    format!("The most lopsided is game {game}, won by {}.", counted(size, "point"))
                }
                Notable::Closest => {
                    format!("The closest is game {game}, won by {}.", counted(size, "point"))
                }
            })
        };
        let start = trial.start().unwrap_or_default();
        let start = start.split_once("[position]\n").or(start.split_once("\n---\n"));
        let start = start.unwrap_or_default().1.trim_end_matches("---\n").lines();
        let options = trial.setup.rules.as_object().into_iter().flatten();
        Self {
            label: trial.label().to_owned(),
            table: Prose::new(&trial.table()),
            charts: trial.sections().iter().map(chart).collect(),
            notable: Notable::ALL.into_iter().filter_map(notable).collect(),
            rules: options.map(|(key, value)| (key.clone(), spell(value))).collect(),
            start: start.map(|line| Escaped(line).to_string()).collect(),
        }
    }
}

impl Report {
    /// The report as a web page under the game's `title`, with no script and nothing to load.
    pub fn html(&self, title: &str) -> impl std::fmt::Display {
        Page::new(title, self.digest(), self.overview(), self.trials())
    }
}
