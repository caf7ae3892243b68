//! Under the Cupboard: points, prices, visits, combos and who gets to be the Guest.

use piecepack_core::{Finite, Game, Seat, Set, Viewer};
use under_the_cupboard::{Action, Disc, Phase, Rules, Score, State, View};

use crate::Unit::{Mean, Share};
use crate::{Gauge, Gauged, Measure, Readings};

/// Where each measure, or each run of them, stands in the list. The sources of points come first.
struct Places {
    score: usize,
    winning_score: usize,
    prices: usize,
    unspent: usize,
    expelled: usize,
    expelled_in_all: usize,
    stash_won: usize,
    stash_lost: usize,
    never_guest: usize,
    never_guest_wins: usize,
    last_guest_wins: usize,
    most_honey_wins: usize,
    combos: usize,
}

impl Places {
    fn new(rules: &Rules) -> Self {
        let (rounds, mut end) =
            (rules.options().rounds.into(), sources(rules, Score::default()).count());
        let mut next = |count: usize| {
            end += count;
            end - count
        };
        Self {
            score: next(1),
            winning_score: next(1),
            prices: next(rounds),
            unspent: next(1),
            expelled: next(rounds),
            expelled_in_all: next(1),
            stash_won: next(1),
            stash_lost: next(1),
            never_guest: next(1),
            never_guest_wins: next(1),
            last_guest_wins: next(1),
            most_honey_wins: next(1),
            combos: next(0),
        }
    }
}

/// Each source of points under these rules, with its part of a score.
fn sources(rules: &Rules, score: Score) -> impl Iterator<Item = (&'static str, i32)> {
    let points = rules.options().points;
    let usual = [
        ("nectar", score.nectar + score.own_nectar),
        ("elephants", score.elephants),
        ("honey in hand", score.honey),
        ("magic items", score.items),
        ("combos", score.combos),
    ];
    let hopeful = (points.hopeful > 0).then_some(("being a Hopeful", score.hopeful));
    usual.into_iter().chain(hopeful).chain((points.cash > 0).then_some(("cash", score.cash)))
}

impl Gauged for Rules {
    type Gauge = CupboardGauge;

    fn is_draw_proven(&self) -> bool {
        true
    }
}

/// The measures of Under the Cupboard.
#[derive(Debug, Default)]
pub struct CupboardGauge {
    /// How many visits have ended.
    visits: usize,
    guests: Set<Seat>,
    /// Whether the game started after a visit, so that not all its Guests are known.
    has_unknown_guests: bool,
    last_guest: Option<Seat>,
    /// The points in the stash, which is gone by the time that a visit has ended.
    stash: i32,
    /// All seats' honey and cash before this round's auction.
    honey: i32,
    cash: i32,
    /// All the cash that each seat had or is to get, if the game started from a position.
    means: Option<[u16; Seat::COUNT]>,
}

impl Gauge<Rules> for CupboardGauge {
    fn measures(rules: &Rules) -> Vec<Measure> {
        let by_round = |group, name: &'static str, unit, sentence: &'static str| {
            (1..=rules.options().rounds).map(move |round| {
                Measure::new(group, format!("round {round}"), unit)
                    .named(format!("{name}_round_{round}"))
                    .told(format!("{sentence} in round {round}."))
            })
        };
        let mut measures: Vec<_> = sources(rules, Score::default())
            .map(|(source, _)| {
                Measure::new("Where the points come from", source, Share)
                    .named(format!("points from {source}"))
                    .told(format!("{{}} of the points come from {source}."))
            })
            .collect();
        measures.extend([("a seat's", "score"), ("the winner's", "winning_score")].map(
            |(whose, name)| {
                Measure::new("Final score", whose, Mean)
                    .named(name)
                    .told(format!("On average, {whose} score is {{}}."))
                    .never_negative()
            },
        ));
        measures.extend(
            by_round(
                "Cash paid for each point of honey",
                "price",
                Mean,
                "A point of honey costs {}",
            )
            .map(Measure::never_negative),
        );
        measures.push(
            Measure::new("Cash", "left unspent", Share)
                .named("unspent_cash")
                .told("{} of the cash is never spent."),
        );
        measures.extend(by_round(
            "Visits that end in expulsion",
            "expulsions",
            Share,
            "The Guest is expelled from {} of visits",
        ));
        measures.extend([
            Measure::new("Visits that end in expulsion", "all rounds", Share)
                .named("expulsions")
                .headline("The Guest is expelled, and loses its stash, in {} of visits."),
            Measure::new("Points in the stash", "won, when the Guest leaves", Mean)
                .named("stash_won")
                .told("A Guest who leaves takes {} points.")
                .never_negative(),
            Measure::new("Points in the stash", "lost, when it is expelled", Mean)
                .named("stash_lost")
                .told("A Guest who is expelled loses {} points.")
                .never_negative(),
            Measure::new("Being the Guest", "seats that never are", Share)
                .named("never_guest")
                .headline("{} of seats never get to be the Guest."),
            Measure::of_wins("Who wins", "a seat that was never the Guest")
                .named("never_guest_wins")
                .told("A seat that was never the Guest wins {} of the time."),
            Measure::of_wins("Who wins", "the last Guest")
                .named("last_guest_wins")
                .headline("The Guest of the last round wins {} of games."),
            Measure::of_wins("Who wins", "the seat left with most honey")
                .named("most_honey_wins")
                .told("The seat left with most honey wins {} of games."),
        ]);
        let combos = rules.options().combos.iter();
        measures.extend(combos.map(|combo| {
            Measure::new("Games in which a combo scores", &combo.name, Share)
                .named(format!("combo {}", combo.name))
        }));
        measures
    }

    fn starting_from(rules: &Rules, state: &State) -> Self {
        let (view, options) = (rules.view(state, Viewer::Referee), rules.options());
        let income = options.income * u16::from(options.rounds.saturating_sub(view.round()));
        let mut means = [0; Seat::COUNT];
        for seat in view.seats() {
            means[seat.index()] = (view.cash(seat) + income).min(Rules::MOST_CASH);
        }
        Self {
            means: Some(means),
            visits: usize::from(view.round() - 1),
            guests: view.guest().into_iter().collect(),
            has_unknown_guests: view.round() > 1,
            last_guest: view.guest(),
            stash: view.stash_points(),
            honey: honey_in_hands(&view),
            cash: cash_in_hands(&view),
        }
    }

    #[inline(always)]
    fn step(&mut self, rules: &Rules, action: Action, after: &State, readings: &mut Readings) {
        let view = || rules.view(after, Viewer::Referee);
        match action {
            Action::Bid(_) | Action::Pass if !matches!(view().phase(), Phase::Bidding(_)) => {
                self.end_auction(rules, &view(), readings)
            }
            Action::Divider(_) => self.cash = cash_in_hands(&view()),
            Action::Start(_) => {
                (self.last_guest, self.stash) = (view().guest(), 0);
                self.guests = self.guests | self.last_guest.into_iter().collect();
            }
            Action::Go(_) => self.stash = view().stash_points(),
            Action::Roll(_) if view().guest_cell().is_none() => {
                self.end_visit(rules, &view(), true, readings)
            }
            Action::Leave => self.end_visit(rules, &view(), false, readings),
            _ => {}
        }
    }

    fn end(&mut self, rules: &Rules, state: &State, readings: &mut Readings) {
        let view = rules.view(state, Viewer::Referee);
        let (winners, at) = (view.standings().winners(), Places::new(rules));
        let (mut honey_rich, mut most_honey) = (Set::EMPTY, 0);
        for seat in view.seats() {
            let score = view.score(seat);
            for (source, (_, points)) in sources(rules, score).enumerate() {
                readings.note_many(source, points, score.total());
            }
            readings.note(at.score, score.total());
            if winners.first() == Some(seat) {
                readings.note(at.winning_score, score.total());
            }
            let means = self.means.map_or(rules.most_cash(), |means| means[seat.index()]);
            readings.note_many(at.unspent, view.cash(seat), means);
            if !self.has_unknown_guests {
                readings.note(at.never_guest, !self.guests.contains(seat));
            }
            let honey = Disc::total(view.hand(seat));
            if honey > most_honey {
                (honey_rich, most_honey) = (Set::of(seat), honey);
            } else if honey == most_honey {
                honey_rich.insert(seat);
            }
        }
        let kinds = [
            (
                at.never_guest_wins,
                if self.has_unknown_guests { Set::EMPTY } else { view.seats() - self.guests },
            ),
            (at.last_guest_wins, self.last_guest.into_iter().collect()),
            (at.most_honey_wins, honey_rich.single().into_iter().collect()),
        ];
        for (measure, seats) in kinds {
            seats.iter().for_each(|seat| readings.note_win(measure, seat, winners));
        }
        for (measure, combo) in (at.combos..).zip(&rules.options().combos) {
            readings
                .note(measure, view.seats().iter().any(|seat| combo.is_met_by(view.items(seat))));
        }
    }
}

impl CupboardGauge {
    fn end_auction(&mut self, rules: &Rules, view: &View, readings: &mut Readings) {
        let (paid, bought) = (self.cash - cash_in_hands(view), honey_in_hands(view) - self.honey);
        readings.note_many(Places::new(rules).prices + self.visits, paid, bought);
    }

    fn end_visit(
        &mut self,
        rules: &Rules,
        view: &View,
        is_expelled: bool,
        readings: &mut Readings,
    ) {
        let at = Places::new(rules);
        readings.note(at.expelled + self.visits, is_expelled);
        readings.note(at.expelled_in_all, is_expelled);
        readings.note(if is_expelled { at.stash_lost } else { at.stash_won }, self.stash);
        self.visits += 1;
        (self.honey, self.cash) = (honey_in_hands(view), cash_in_hands(view));
    }
}

fn cash_in_hands(view: &View) -> i32 {
    view.seats().iter().map(|seat| i32::from(view.cash(seat))).sum()
}

fn honey_in_hands(view: &View) -> i32 {
    Disc::total(view.seats().iter().fold(Set::EMPTY, |all, seat| all | view.hand(seat))).into()
}
