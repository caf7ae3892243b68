//! Every measure of a trial, under a lasting name.

use std::collections::BTreeMap;

use piecepack_core::text::{self, Quoted};

use crate::estimate::{Sums, Worth};
use crate::section::place;
use crate::trial::Places;
use crate::{Estimate, Trial, Unit};

pub(crate) const ORDER_GAP: &str = "order_gap";
/// How the name of a verb's share starts. Which verbs there are is known only once they are chosen.
const CHOOSES: &str = "chooses_";

/// One measure of one trial.
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) wording: Wording,
    pub(crate) unit: Unit,
    /// Whether it is among the few that tell most about a game.
    pub(crate) is_main: bool,
    counts: Counts,
    worth: Worth,
    /// The same measure for each kind of player in a panel, under the kind's name.
    pub(crate) kinds: Vec<(String, Named)>,
}

/// A measure in a designer's words.
#[derive(Debug, Clone)]
pub(crate) struct Wording {
    /// What it is, as a heading.
    pub(crate) meaning: String,
    /// A sentence with `{}` for the figure.
    sentence: Option<String>,
}

impl Wording {
    /// What it is, to stand within a sentence.
    pub(crate) fn phrase(&self) -> String {
        format!("“{}”", lower(&self.meaning.replace(": ", ", ").replace(['“', '”'], "")))
    }

    /// A sentence that gives this figure.
    pub(crate) fn with(&self, figure: &str) -> String {
        let plain = || format!("The figure for {} is {figure}.", self.phrase());
        upper(&self.sentence.as_ref().map_or_else(plain, |it| it.replacen("{}", figure, 1)))
    }
}

pub(crate) fn lower(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

fn upper(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

enum Counts {
    Signed(Sums),
    NeverNegative(Sums),
    Wins { wins: f64, games: f64 },
    OrderGap(Places),
}

impl Named {
    fn main(self) -> Self {
        Self { is_main: true, ..self }
    }

    fn told(mut self, sentence: impl Into<Option<String>>) -> Self {
        self.wording.sentence = sentence.into();
        self
    }

    /// Whether it is the wins of one seat, place or bot among several.
    pub(crate) fn is_of_one_seat(&self) -> bool {
        matches!(self.counts, Counts::Wins { .. }) && !self.is_main
    }

    /// Whether its interval can bear a claim. A few games may all agree by luck, and give a mean none.
    pub(crate) fn has_enough_games(&self) -> bool {
        match (&self.counts, self.unit) {
            (Counts::Signed(sums) | Counts::NeverNegative(sums), Unit::Mean) => {
                self.worth.of(sums.games) >= 30.0
            }
            // What happens within a game or two says little of other games.
            (Counts::Signed(sums) | Counts::NeverNegative(sums), _) => sums.games >= 10,
            _ => true,
        }
    }

    /// The figure, with an interval that is one of `comparisons`. `None` if no game gave a reading.
    pub(crate) fn estimate(&self, comparisons: usize) -> Option<Estimate> {
        let whole = match &self.counts {
            Counts::Signed(sums) => sums.estimate_among(self.unit, self.worth, comparisons),
            Counts::NeverNegative(sums) => sums
                .estimate_among(self.unit, self.worth, comparisons)
                .map(Estimate::never_negative),
            &Counts::Wins { wins, games } => self.worth.share(wins, games, comparisons),
            Counts::OrderGap(places) => places.gap(comparisons.saturating_mul(places.count())),
        };
        Some(whole?.covering(self.kinds.iter().filter_map(|(_, kind)| kind.estimate(comparisons))))
    }
}

/// Words as a name: in lower case, joined by `_`.
pub(crate) fn as_name(words: &str) -> String {
    let words = words.to_lowercase().replace(['\'', '’'], "");
    let words = words.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

impl Trial {
    /// Each measure that some game gave a reading for, by its lasting name, such as `order_gap`.
    pub fn measures(&self) -> BTreeMap<String, Estimate> {
        let read = |named: Named| named.estimate(1).map(|estimate| (named.name, estimate));
        self.named().into_iter().filter_map(read).collect()
    }

    /// The measure with this name. A verb that nobody chose has a share of 0.
    pub(crate) fn measure(&self, name: &str) -> Option<Named> {
        let found = self.named().into_iter().find(|named| named.name == name);
        found.or_else(|| Some(self.verb(name.strip_prefix(CHOOSES)?, &Sums::default())))
    }

    /// Every measure, with or without a reading. No two have the same name.
    pub(crate) fn named(&self) -> Vec<Named> {
        let mut all = self.general_measures();
        let own = self.setup.measures.iter().zip(&self.tally.measures).map(|(measure, &sums)| {
            let meaning = format!("{}: {}", measure.group, measure.name);
            let counts = match measure.is_never_negative {
                true => Counts::NeverNegative(sums),
                false => Counts::Signed(sums),
            };
            let name = measure.lasting_name.as_ref().filter(|name| !as_name(name).is_empty());
            Named {
                is_main: measure.headline.is_some(),
                ..self
                    .name(name.unwrap_or(&meaning), &meaning, measure.unit, counts)
                    .told(measure.headline.clone().or(measure.sentence.clone()))
            }
        });
        all.extend(own);
        all.extend(self.tally.verbs.iter().map(|(verb, sums)| self.verb(verb, sums)));
        let mut uses = BTreeMap::<String, usize>::new();
        for named in &mut all {
            while let Some(count) = uses.get_mut(&named.name) {
                *count += 1;
                named.name += &format!("_{count}");
            }
            uses.insert(named.name.clone(), 1);
        }
        for kind in self.kinds() {
            let mut theirs: BTreeMap<_, _> =
                kind.named().into_iter().map(|it| (it.name.clone(), it)).collect();
            for named in &mut all {
                let same = theirs.remove(&named.name).or_else(|| kind.measure(&named.name));
                named.kinds.extend(same.map(|same| (kind.seats()[0].clone(), same)));
            }
        }
        all
    }

    fn name(&self, name: &str, meaning: &str, unit: Unit, counts: Counts) -> Named {
        let (name, wording) =
            (as_name(name), Wording { meaning: meaning.to_owned(), sentence: None });
        Named {
            name,
            wording,
            unit,
            is_main: false,
            counts,
            worth: self.worth(),
            kinds: Vec::new(),
        }
    }

    fn general_measures(&self) -> Vec<Named> {
        let tally = &self.tally;
        let of_sums = |name, meaning, unit, sums| {
            self.name(name, meaning, unit, Counts::NeverNegative(sums)).main()
        };
        let of_wins = |name: &str, meaning: &str, wins, games| {
            self.name(name, meaning, Unit::Share, Counts::Wins { wins, games })
        };
        let steps = of_sums("steps", "Steps in a game", Unit::Mean, tally.length.sums);
        let steps = steps.told("A game takes {} steps on average.".to_owned());
        let draws = of_sums("draws", "Games that nobody wins", Unit::Share, tally.draws);
        let draws = draws.told("{} of games end with no winner.".to_owned());
        if self.is_solo() {
            let wins = of_wins("wins", "Games won", self.decided(), self.games() as f64);
            return vec![
                wins.main().told("{} of games are won.".to_owned()),
                steps,
                Named { is_main: false, ..draws },
            ];
        }
        let by = if self.start().is_some() { "seat" } else { "order of play" };
        let gap = format!("The widest gap from a fair share, by {by}");
        let leader = "Wins of a seat that leads alone at half-time";
        let margin = of_sums("margin", "The winning margin", Unit::Mean, tally.margin.sums);
        let mut all = vec![
            self.name(ORDER_GAP, &gap, Unit::Share, Counts::OrderGap(self.places()))
                .main()
                .told(format!("By {by}, the widest gap from a fair share of the wins is {{}}.")),
            of_sums("half_time_leader_wins", leader, Unit::Share, tally.leader_wins).told(
                "A seat that leads alone at half-time goes on to win {} of the time.".to_owned(),
            ),
            steps,
            draws,
            Named { is_main: false, ..margin }
                .told("The winner is {} points ahead on average.".to_owned()),
        ];
        let places = self.wins_by_order().into_iter().filter(|_| self.start().is_none());
        all.extend(places.zip((0..).map(place)).map(|(wins, place)| {
            let meaning = format!("Wins of the {place} in the order of play");
            of_wins(&format!("{place}_wins"), &meaning, wins, self.decided())
                .told(format!("The {place} in the order of play wins {{}} of games."))
        }));
        for (who, wins, games) in [
            ("seat", self.wins_by_seat(), self.decided()),
            ("bot", self.wins(), self.games() as f64),
        ]
        .into_iter()
        .take(if self.has_panel() { 1 } else { 2 })
        {
            all.extend(wins.into_iter().zip(1..).map(|(wins, n)| {
                of_wins(&format!("{who}_{n}_wins"), &format!("Wins of {who} {n}"), wins, games)
                    .told(format!("{who} {n} wins {{}} of games."))
            }));
        }
        all
    }

    fn verb(&self, verb: &str, sums: &Sums) -> Named {
        let counts = Counts::NeverNegative(self.tally.share_of(sums));
        let meaning = format!("Choices that are “{verb}”");
        self.name(&format!("{CHOOSES}{verb}"), &meaning, Unit::Share, counts)
            .told(format!("{{}} of the choices are “{verb}”."))
    }
}

/// The names of all these trials' measures, each once.
pub(crate) fn names<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Vec<String> {
    let mut names = Vec::new();
    for named in trials.into_iter().flat_map(Trial::named) {
        if !names.contains(&named.name) {
            names.push(named.name);
        }
    }
    names
}

/// Refuses a name that none of these trials measures, and lists those that they do.
pub(crate) fn check(name: &str, trials: &[Trial]) -> Result<(), String> {
    let mut names = names(trials);
    let is_unplayed = trials.iter().all(|trial| trial.games() == 0);
    if names.iter().any(|known| known == name) || is_unplayed && name.starts_with(CHOOSES) {
        return Ok(());
    }
    let near = text::near(name, names.iter().map(String::as_str));
    let near = near.map(|near| format!("; the nearest is `{near}`")).unwrap_or_default();
    names.extend(is_unplayed.then(|| format!("{CHOOSES}VERB")));
    Err(format!(
        "no measure is named {}{near}. The names are {}",
        Quoted(name),
        text::list(names, "and")
    ))
}
