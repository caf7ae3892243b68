//! A report's figures, grouped as every form of it shows them.

use serde::Serialize;

use crate::estimate::{Sums, Worth};
use crate::report::Kind;
use crate::tally::Spread;
use crate::{Estimate, Report, Trial, Unit};

pub(crate) const LENGTH: &str = "Length, in steps";
pub(crate) const MARGIN: &str = "Winning margin, in points";

const PLACES: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// Figures that belong in one chart.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// What they are.
    pub title: String,
    /// How they are read.
    pub unit: Unit,
    /// Whether a short summary should show them.
    #[serde(skip)]
    pub is_main: bool,
    /// The figures. One that no game gave a reading for is left out.
    pub figures: Vec<Figure>,
}

/// One bar of a chart.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// What it is.
    pub label: String,
    /// The figure, with its 95% interval.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// What it would be if nobody had an edge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fair: Option<f64>,
}

impl Section {
    fn new(title: &str, unit: Unit, figures: impl IntoIterator<Item = Option<Figure>>) -> Self {
        Self {
            title: title.to_owned(),
            unit,
            is_main: false,
            figures: figures.into_iter().flatten().collect(),
        }
    }

    fn main(self) -> Self {
        Self { is_main: true, ..self }
    }

    /// The least and the most that a chart of these figures must reach. It always holds 0.
    #[doc(hidden)]
    pub fn scale(&self) -> [f64; 2] {
        let points = |figure: &Figure| {
            let ends = figure.estimate.interval.into_iter().flatten();
            ends.chain([figure.estimate.value]).chain(figure.fair)
        };
        let [least, most] = self
            .figures
            .iter()
            .flat_map(points)
            .fold([0.0_f64; 2], |[a, b], x| [a.min(x), b.max(x)]);
        match self.unit {
            Unit::Share => {
                [0.0, [0.1, 0.25, 0.5].into_iter().find(|&top| most <= top).unwrap_or(1.0)]
            }
            Unit::Mean if least == most => [0.0, 1.0],
            Unit::Mean => [least, most],
        }
    }
}

fn figure(
    label: impl Into<String>,
    estimate: Option<Estimate>,
    fair: Option<f64>,
) -> Option<Figure> {
    Some(Figure { label: label.into(), estimate: estimate?, fair })
}

/// The name of a place in the order of play.
pub(crate) fn place(index: usize) -> &'static str {
    PLACES.get(index).unwrap_or(&"later")
}

impl Trial {
    /// Every figure: wins, the course of a game, the choices made, and the game's own measures.
    pub fn sections(&self) -> Vec<Section> {
        let (mut sections, kinds) = (self.own_sections(), self.kinds());
        for theirs in kinds.iter().flat_map(Self::own_sections) {
            let alike = sections
                .iter_mut()
                .filter(|it| (&it.title, it.unit) == (&theirs.title, theirs.unit));
            for figure in alike.flat_map(|section| &mut section.figures) {
                let same = theirs.figures.iter().filter(|it| it.label == figure.label);
                figure.estimate = figure.estimate.covering(same.map(|it| it.estimate));
            }
        }
        if let Some(first) = sections.first().filter(|_| self.has_panel()) {
            let of_kind = |kind: &Self| {
                let own = kind.own_sections().into_iter().find(|it| it.title == first.title)?;
                Some(Figure { label: kind.seats()[0].clone(), ..own.figures.into_iter().next()? })
            };
            let title = format!("{}: {}, by kind of player", first.title, first.figures[0].label);
            sections.insert(1, Section::new(&title, first.unit, kinds.iter().map(of_kind)).main());
        }
        sections
    }

    /// The same, as if one kind of player had played every game.
    fn own_sections(&self) -> Vec<Section> {
        let (tally, worth) = (&self.tally, self.worth());
        let share =
            |label: &str, sums: &Sums| figure(label, sums.estimate(Unit::Share, worth), None);
        let mut verbs: Vec<_> = tally.verbs.iter().collect();
        verbs.sort_by_key(|(_, sums)| std::cmp::Reverse(sums.x));
        let (mut sections, endings) = if self.is_solo() {
            (Vec::new(), [figure("wins", self.first_share(), None), share("losses", &tally.draws)])
        } else {
            let [by_order, by_seat, by_bot] = self.win_sections();
            let by_order = self.start().is_none().then_some(by_order);
            let leader = share("the leader at half-time wins", &tally.leader_wins);
            let sections = by_order
                .into_iter()
                .chain([by_seat])
                .chain((!self.has_panel()).then_some(by_bot))
                .collect();
            (sections, [share("draws", &tally.draws), leader])
        };
        sections.extend([
            Section::new("Endings", Unit::Share, endings).main(),
            spread(LENGTH, &tally.length, worth),
            spread(MARGIN, &tally.margin, worth),
            Section::new(
                "What the bots choose",
                Unit::Share,
                verbs.iter().map(|(verb, sums)| share(verb, &tally.share_of(sums))),
            ),
        ]);
        let measures: Vec<_> = self.setup.measures.iter().zip(&tally.measures).collect();
        for group in measures.chunk_by(|(a, _), (b, _)| (&a.group, a.unit) == (&b.group, b.unit)) {
            let figures = group.iter().map(|(measure, sums)| {
                figure(
                    &measure.name,
                    measure.estimate(sums, worth),
                    (measure.is_of_a_seat && !self.is_solo()).then(|| 1.0 / self.players() as f64),
                )
            });
            sections.push(Section::new(&group[0].0.group, group[0].0.unit, figures));
        }
        sections.retain(|section| !section.figures.is_empty());
        sections
    }

    /// Places and seats share out the games that were won. For a bot, a draw is a game not won.
    fn win_sections(&self) -> [Section; 3] {
        let (games, fair) = (self.games() as f64, 1.0 / self.players() as f64);
        let of_decided = |title, wins: Vec<f64>, label: fn(usize) -> String| {
            let shares = wins.into_iter().map(|wins| self.worth().share(wins, self.decided(), 1));
            Section::new(
                title,
                Unit::Share,
                shares.enumerate().map(|(index, share)| figure(label(index), share, Some(fair))),
            )
            .main()
        };
        let bots = self.seats().iter().zip(self.wins()).zip(1..).map(|((name, wins), number)| {
            figure(
                format!("{number}. {name}"),
                self.worth().share(wins, games, 1),
                Some(self.even_share()),
            )
        });
        [
            of_decided("Wins by order of play", self.wins_by_order(), |index| {
                place(index).to_owned()
            }),
            of_decided("Wins by seat", self.wins_by_seat(), |index| format!("seat {}", index + 1)),
            Section {
                is_main: self.bots().len() > 1,
                ..Section::new("Wins by bot", Unit::Share, bots)
            },
        ]
    }
}

fn spread(title: &str, spread: &Spread, worth: Worth) -> Section {
    let plain = |label, value: Option<f64>| {
        figure(label, value.map(|value| Estimate { value, interval: None }), None)
    };
    let quantile =
        |label, share| plain(label, spread.histogram.quantile(share).map(|number| number as f64));
    let figures = [
        figure("mean", spread.sums.estimate(Unit::Mean, worth).map(Estimate::never_negative), None),
        plain("standard deviation", spread.sums.deviation()),
        quantile("10th percentile", 0.1),
        quantile("median", 0.5),
        quantile("90th percentile", 0.9),
    ];
    Section::new(title, Unit::Mean, figures)
}

impl Report {
    /// The trials side by side, if there are several kinds: rules as they rank, by default from the
    /// fairest, or the rungs of a ladder.
    pub fn overview(&self) -> Option<Section> {
        if let Some(table) = self.rank.as_ref().and_then(|_| self.comparison())
            && let Some((column, _)) = table.ranked()
        {
            let figures = table.order.iter().map(|&trial| {
                figure(&table.labels[trial], column.cells[trial].map(|cell| cell.estimate), None)
            });
            return Some(Section::new(&table.title(), column.unit, figures));
        }
        match self.run.kind {
            Kind::Single => None,
            _ if self.trials().iter().all(Trial::is_solo) => {
                let wins = |trial: &Trial| figure(trial.label(), trial.first_share(), None);
                Some(Section::new("Wins", Unit::Share, self.trials().iter().map(wins)))
            }
            Kind::Comparison => {
                let unfairness =
                    |trial: &Trial| figure(trial.label(), trial.unfairness(trial.players()), None);
                let by = if self.first().start().is_some() { "seat" } else { "order of play" };
                let title = &format!("Fairest first: the widest gap from a fair share, by {by}");
                Some(Section::new(
                    title,
                    Unit::Share,
                    self.by_fairness().into_iter().map(unfairness),
                ))
            }
            Kind::Ladder => {
                let rung = |trial: &Trial| {
                    figure(trial.label(), trial.first_share(), Some(trial.even_share()))
                };
                Some(Section::new(
                    "Wins of one bot against a table of the one below it",
                    Unit::Share,
                    self.trials().iter().map(rung),
                ))
            }
        }
    }
}
