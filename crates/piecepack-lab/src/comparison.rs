//! Trials side by side: one table of trials by measures.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use piecepack_core::text::Quoted;

use crate::named::{self, Named, ORDER_GAP, Wording};
use crate::panel::MOST_KINDS;
use crate::report::{Kind, Rank};
use crate::{Estimate, Report, Trial, Unit};

/// A smaller [size](Column::size) of difference does not come first, even in a main measure.
pub(crate) const SLIGHT: f64 = 0.02;
/// How many lesser measures that differ stand before the main ones that do not.
const MOST_LESSER: usize = 2;

/// A row for each trial, and a column for each measure, from the one that tells most.
#[derive(Debug, Clone)]
pub struct Comparison {
    /// The trials' labels, in the order given.
    pub labels: Vec<String>,
    /// The trials' indices, as they rank.
    pub order: Vec<usize>,
    /// The measures.
    pub columns: Vec<Column>,
    rank: Option<Rank>,
    /// How many pairs of figures are tested.
    pub(crate) tests: usize,
    /// Whether all the trials have the very same counts, and whether any would gain by more games.
    pub(crate) is_uniform: bool,
    pub(crate) is_varied: bool,
    /// The kinds of player, if a panel played.
    pub(crate) kinds: Vec<String>,
}

/// One measure in every trial.
#[derive(Debug, Clone)]
pub struct Column {
    /// Its lasting name.
    pub name: String,
    pub(crate) wording: Wording,
    /// How its figures are read.
    pub unit: Unit,
    /// One for each trial, in the order given. `None` where no game gave a reading.
    pub cells: Vec<Option<Cell>>,
    pub(crate) is_main: bool,
    /// The lower and the higher of the two trials that are furthest apart, if any clearly differ.
    pub(crate) extremes: Option<[usize; 2]>,
}

/// One measure in one trial.
#[derive(Debug, Clone, Copy)]
pub struct Cell {
    pub estimate: Estimate,
    /// `▲` or `▼`, if it is clearly above or below the first trial's.
    pub mark: Option<char>,
    /// The figure of each kind of player, or of the one table of bots, with an interval that allows for
    /// all the table's tests. It is `None` where there are too few games for one.
    wide: [Option<Estimate>; MOST_KINDS],
    kinds: usize,
}

impl Cell {
    /// For each kind of player, its figure here and in the other.
    pub(crate) fn beside(
        &self,
        other: &Self,
    ) -> impl Iterator<Item = Option<(Estimate, Estimate)>> + use<> {
        let pairs = self.wide.into_iter().zip(other.wide).take(self.kinds.max(other.kinds));
        pairs.map(|(own, other)| own.zip(other))
    }

    /// Whether it is above the other by more than luck explains, for every kind of player.
    pub(crate) fn is_clearly_above(&self, other: &Self) -> bool {
        self.beside(other).all(|pair| pair.is_some_and(|(own, other)| own.is_clearly_above(other)))
    }
}

impl Column {
    fn new(measures: &[Option<Named>], tests: usize) -> Option<Self> {
        let cell = |named: &Option<Named>| {
            let named = named.as_ref()?;
            // The other half of a report's risk goes to its tests of the order of play.
            let widen = |it: &Named| it.estimate(2 * tests).filter(|_| it.has_enough_games());
            let kind = |at| named.kinds.get(at).map(|(_, kind)| kind);
            let wide = std::array::from_fn(|at| widen(kind(at).unwrap_or(named)));
            Some(Cell {
                estimate: named.estimate(1)?,
                mark: None,
                wide,
                kinds: named.kinds.len().max(1),
            })
        };
        let mut cells: Vec<_> = measures.iter().map(cell).collect();
        if let [Some(first), rest @ ..] = &mut cells[..] {
            for cell in rest.iter_mut().flatten() {
                let (is_above, is_below) =
                    (cell.is_clearly_above(first), first.is_clearly_above(cell));
                cell.mark = is_above.then_some('▲').or(is_below.then_some('▼'));
            }
        }
        let read = || cells.iter().enumerate().filter_map(|(trial, cell)| Some((trial, (*cell)?)));
        let pairs = read().flat_map(|low| read().map(move |high| (low, high)));
        let extremes = pairs
            .filter(|((_, low), (_, high))| high.is_clearly_above(low))
            .map(|((a, low), (b, high))| ([a, b], high.estimate.value - low.estimate.value))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(pair, _)| pair);
        let Named { name, wording, unit, is_main, .. } = measures.iter().flatten().next()?;
        let (name, wording) = (name.clone(), wording.clone());
        Some(Self { name, wording, unit: *unit, cells, is_main: *is_main, extremes })
    }

    /// Whether any two trials clearly differ in it.
    pub fn differs(&self) -> bool {
        self.extremes.is_some()
    }

    pub(crate) fn value(&self, trial: usize) -> Option<f64> {
        self.cells[trial].map(|cell| cell.estimate.value)
    }

    /// How large its clear difference is.
    pub(crate) fn size(&self) -> f64 {
        self.span(self.extremes.into_iter().flatten())
    }

    /// How far apart these trials are.
    fn span(&self, trials: impl Iterator<Item = usize>) -> f64 {
        let values = trials.filter_map(|trial| self.value(trial)).map(|value| [value; 2]);
        let ends = values.reduce(|[low, high], [value, _]| [low.min(value), high.max(value)]);
        ends.map_or(0.0, |ends| self.unit.gap(ends))
    }

    fn tier(&self) -> Tier {
        match self.is_main {
            true if self.size() >= SLIGHT => Tier::MainDifference,
            _ if self.differs() => Tier::LesserDifference,
            true if self.span(0..self.cells.len()) > 0.0 => Tier::Main,
            _ => Tier::Other,
        }
    }

    /// Whether a main measure differs by enough to matter.
    pub(crate) fn matters(&self) -> bool {
        self.tier() == Tier::MainDifference
    }
}

/// Kinds of column, from the one that tells most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    MainDifference,
    LesserDifference,
    Main,
    Other,
}

/// Puts the columns named in `leading` first, and then the others by how much they tell.
fn arrange(columns: &mut [Column], leading: &[&str]) {
    let place = |column: &Column| leading.iter().position(|&name| name == column.name);
    let key = |column: &Column| (place(column).unwrap_or(usize::MAX), column.tier());
    let size = |it: &Column| if it.differs() { it.size() } else { it.span(0..it.cells.len()) };
    columns.sort_by(|a, b| key(a).cmp(&key(b)).then(size(b).total_cmp(&size(a))));
    let start = |tier| columns.partition_point(|column| key(column) < (usize::MAX, tier));
    let [lesser, main, other] = [Tier::LesserDifference, Tier::Main, Tier::Other].map(start);
    columns[main.min(lesser + MOST_LESSER)..other].rotate_right(other - main);
}

impl Comparison {
    /// The columns named in `leading` come first.
    pub(crate) fn new(trials: &[Trial], rank: Option<Rank>, leading: &[&str]) -> Self {
        let mut by_name: Vec<BTreeMap<_, _>> = (trials.iter())
            .map(|trial| trial.named().into_iter().map(|it| (it.name.clone(), it)).collect())
            .collect();
        let has_one_size = trials.windows(2).all(|pair| pair[0].players() == pair[1].players());
        let mut measures = Vec::new();
        // For one seat, a draw is just a game that is not won.
        let is_repeat = |name: &str| name == "draws" && trials.iter().all(Trial::is_solo);
        for name in named::names(trials) {
            let of_trials = (by_name.iter_mut().zip(trials))
                .map(|(named, trial)| named.remove(&name).or_else(|| trial.measure(&name)));
            let row: Vec<_> = of_trials.collect();
            if trials.iter().any(|it| it.setup.is_seating_fixed)
                && row.iter().flatten().any(Named::is_of_one_seat)
            {
                continue;
            }
            // One seat's wins must fall as a table grows, which is no news.
            let tells =
                |it: &Named| it.estimate(1).is_some() && (has_one_size || !it.is_of_one_seat());
            if leading.contains(&&*name) || !is_repeat(&name) && row.iter().flatten().any(tells) {
                measures.push(row);
            }
        }
        let tests = measures.len() * trials.len() * trials.len().saturating_sub(1) / 2;
        let mut columns: Vec<_> = measures.iter().filter_map(|it| Column::new(it, tests)).collect();
        arrange(&mut columns, leading);
        let labels = trials.iter().map(|trial| trial.label().to_owned()).collect();
        let is_uniform = trials.windows(2).all(|pair| pair[0].tally == pair[1].tally);
        let is_varied = trials.iter().any(|trial| trial.distinct().is_none());
        let kinds = trials.first().map(|it| it.setup.panel.clone()).unwrap_or_default();
        let mut table =
            Self { labels, order: Vec::new(), columns, rank, tests, is_uniform, is_varied, kinds };
        let mut order: Vec<_> = (0..trials.len()).collect();
        order.sort_by(|&a, &b| table.compare(a, b));
        table.order = order;
        table
    }

    /// The column that it is ranked by, and whether the highest comes first.
    pub(crate) fn ranked(&self) -> Option<(&Column, bool)> {
        let rank = self.rank.as_ref()?;
        Some((self.columns.iter().find(|column| column.name == rank.name)?, rank.is_highest_first))
    }

    /// A trial with no reading comes last.
    fn compare(&self, a: usize, b: usize) -> Ordering {
        let Some((column, is_highest_first)) = self.ranked() else { return Ordering::Equal };
        let sign = if is_highest_first { -1.0 } else { 1.0 };
        let key = |trial| column.value(trial).map_or(f64::INFINITY, |value| sign * value);
        key(a).total_cmp(&key(b))
    }

    /// The table's heading.
    pub fn title(&self) -> String {
        match self.ranked() {
            Some((column, true)) => format!("Trials, from the highest {}", column.name),
            Some((column, false)) => format!("Trials, from the lowest {}", column.name),
            None => "Trials".to_owned(),
        }
    }

    /// What the marks mean.
    pub fn legend(&self) -> String {
        let first = Quoted(self.labels.first().map_or("", String::as_str));
        format!("▲ and ▼ mark what is clearly higher or lower than in trial 1, {first}.")
    }
}

impl Report {
    /// Ranks a comparison's trials by the measure with this [name](Trial::measures), from the lowest,
    /// or with a `-` before the name from the highest. By default the fairest is first.
    ///
    /// # Errors
    ///
    /// If no measure has this name. The message lists those that there are.
    pub fn rank_by(&mut self, name: &str) -> Result<(), String> {
        let typed = name.trim().to_lowercase();
        let name = typed.strip_prefix('-').unwrap_or(&typed);
        named::check(name, self.trials())?;
        self.rank = Some(Rank { name: name.to_owned(), is_highest_first: name != typed });
        Ok(())
    }

    /// The table of trials by measures, if it compares rules.
    pub(crate) fn comparison(&self) -> Option<Comparison> {
        let fairest = || Rank { name: ORDER_GAP.to_owned(), is_highest_first: false };
        let rank = self.rank.clone().unwrap_or_else(fairest);
        (self.run.kind == Kind::Comparison)
            .then(|| Comparison::new(self.trials(), Some(rank.clone()), &[&rank.name]))
    }
}
