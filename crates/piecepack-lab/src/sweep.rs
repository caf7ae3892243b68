//! Line charts of a comparison in which one number is varied.

use crate::comparison::Column;
use crate::section::place;
use crate::{Comparison, Unit};

/// How many measures get a chart, besides the order of play.
const MOST_CHARTS: usize = 5;
/// A value is named under the chart only if it is this share of the width from the last one.
const TICK_GAP: f64 = 0.09;

/// Places are percentages of the chart's width and height, from its top left.
pub(crate) struct LineChart {
    pub(crate) title: String,
    pub(crate) key: String,
    pub(crate) lines: Vec<Line>,
    /// Each named value, after its place.
    pub(crate) ticks: Vec<(String, String)>,
    /// The bottom and the top of the scale.
    pub(crate) ends: [String; 2],
    pub(crate) fair: Option<String>,
}

/// Each is the points of an SVG shape.
pub(crate) struct Line {
    pub(crate) label: &'static str,
    pub(crate) values: String,
    pub(crate) interval: String,
}

/// The key that is varied, and each trial's index with its value, from the least.
struct Sweep<'a>(&'a str, Vec<(usize, f64)>);

impl Comparison {
    /// Nothing, unless its trials are three or more values of one number.
    pub(crate) fn line_charts(&self) -> Vec<LineChart> {
        let Some(sweep) = self.sweep() else { return Vec::new() };
        let column = |name: &str| self.columns.iter().find(|it| it.name == name);
        let places =
            (0..).map(place).take(6).map_while(|it| Some((it, column(&format!("{it}_wins"))?)));
        let places: Vec<_> = places.collect();
        let order = sweep.chart("Wins by order of play", &places, Some(1.0 / places.len() as f64));
        let main = self.columns.iter().filter(|it| it.is_main).take(MOST_CHARTS);
        let others = main.filter_map(|it| sweep.chart(&it.wording.meaning, &[("", it)], None));
        order.into_iter().chain(others).collect()
    }

    fn sweep(&self) -> Option<Sweep<'_>> {
        let (key, _) = self.labels.first()?.split_once('=')?;
        let value = |(trial, label): (usize, &String)| {
            let number = label.strip_prefix(key)?.strip_prefix('=')?.parse::<f64>().ok()?;
            number.is_finite().then_some((trial, number))
        };
        let mut values: Vec<_> =
            self.labels.iter().enumerate().map(value).collect::<Option<_>>()?;
        values.sort_by(|a, b| a.1.total_cmp(&b.1));
        (values.len() > 2 && values[0].1 < values[values.len() - 1].1).then_some(Sweep(key, values))
    }
}

impl Sweep<'_> {
    fn chart(
        &self,
        title: &str,
        columns: &[(&'static str, &Column)],
        fair: Option<f64>,
    ) -> Option<LineChart> {
        let (Self(key, values), unit) = (self, columns.first()?.1.unit);
        let along = |value: f64| (value - values[0].1) / (values[values.len() - 1].1 - values[0].1);
        // Each is the place along, and the low end, the figure and the high end.
        let points = |column: &Column| -> Vec<(f64, [f64; 3])> {
            let point = |&(trial, value): &(usize, f64)| {
                let estimate = column.cells[trial]?.estimate;
                let [low, high] = estimate.interval.unwrap_or([estimate.value; 2]);
                Some((along(value), [low, estimate.value, high]))
            };
            values.iter().filter_map(point).collect()
        };
        let all = || columns.iter().flat_map(|(_, it)| points(it)).flat_map(|it| it.1).chain(fair);
        let (least, most) = (all().reduce(f64::min)?, all().reduce(f64::max)?);
        let [least, most] = match unit {
            Unit::Share => [(20.0 * least).floor() / 20.0, (20.0 * most).ceil().max(1.0) / 20.0],
            Unit::Mean => [least.min(0.0), most],
        };
        let down = |figure: f64| 100.0 * (most - figure) / (most - least).max(f64::MIN_POSITIVE);
        let line = |&(label, column): &(&'static str, &Column)| {
            let points = points(column);
            let edge = |part: usize| {
                points.iter().map(move |(x, y)| format!("{:.2},{:.2} ", 100.0 * x, down(y[part])))
            };
            Line {
                label,
                values: edge(1).collect(),
                interval: edge(0).chain(edge(2).rev()).collect(),
            }
        };
        let (mut ticks, mut last) = (Vec::new(), f64::MIN);
        for &(_, value) in values {
            if along(value) - last >= TICK_GAP {
                last = along(value);
                ticks.push((format!("{:.2}%", 100.0 * last), value.to_string()));
            }
        }
        Some(LineChart {
            title: title.to_owned(),
            key: (*key).to_owned(),
            lines: columns.iter().map(line).collect(),
            ticks,
            ends: [least, most].map(|end| unit.show(end)),
            fair: fair.map(|fair| format!("{:.2}", down(fair))),
        })
    }
}
