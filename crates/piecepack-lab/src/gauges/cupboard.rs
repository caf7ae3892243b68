//! Under the Cupboard: points, prices, visits, combos and who gets to be the Guest.

use piecepack_core::{Game, Seat, Set, Viewer};
use under_the_cupboard::{Action, Disc, Phase, Rules, State, View};

use crate::Unit::{Mean, Share};
use crate::{Gauge, Gauged, Measure, Readings};

const ROUNDS: usize = Rules::ROUNDS as usize;
const SOURCES: [&str; 5] = ["nectar", "elephants", "honey in hand", "magic items", "combos"];

// Where each measure, or each run of them, stands in the list.
const POINTS: usize = 0;
const SCORE: usize = POINTS + SOURCES.len();
const WINNING_SCORE: usize = SCORE + 1;
const PRICES: usize = WINNING_SCORE + 1;
const UNSPENT: usize = PRICES + ROUNDS;
const EXPELLED: usize = UNSPENT + 1;
const EXPELLED_IN_ALL: usize = EXPELLED + ROUNDS;
const STASH_WON: usize = EXPELLED_IN_ALL + 1;
const STASH_LOST: usize = STASH_WON + 1;
const NEVER_GUEST: usize = STASH_LOST + 1;
const NEVER_GUEST_WINS: usize = NEVER_GUEST + 1;
const LAST_GUEST_WINS: usize = NEVER_GUEST_WINS + 1;
const MOST_HONEY_WINS: usize = LAST_GUEST_WINS + 1;
const COMBOS: usize = MOST_HONEY_WINS + 1;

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
    /// All seats' honey before this round's auction, and all the cash that they had spent by then.
    honey: i32,
    spent: i32,
}

impl Gauge<Rules> for CupboardGauge {
    fn measures(rules: &Rules) -> Vec<Measure> {
        let by_round = |group, name: &'static str, unit| {
            (1..=ROUNDS).map(move |round| {
                Measure::new(group, format!("round {round}"), unit)
                    .named(format!("{name}_round_{round}"))
            })
        };
        let mut measures = SOURCES
            .map(|source| {
                Measure::new("Where the points come from", source, Share)
                    .named(format!("points from {source}"))
            })
            .to_vec();
        measures.extend([("a seat's", "score"), ("the winner's", "winning_score")].map(
            |(whose, name)| Measure::new("Final score", whose, Mean).named(name).never_negative(),
        ));
        measures.extend(
            by_round("Cash paid for each point of honey", "price", Mean)
                .map(Measure::never_negative),
        );
        measures.push(Measure::new("Cash", "left unspent", Share).named("unspent_cash"));
        measures.extend(by_round("Visits that end in expulsion", "expulsions", Share));
        measures.extend([
            Measure::new("Visits that end in expulsion", "all rounds", Share)
                .named("expulsions")
                .headline("The Guest is expelled, and loses its stash, in {} of visits."),
            Measure::new("Points in the stash", "won, when the Guest leaves", Mean)
                .named("stash_won")
                .never_negative(),
            Measure::new("Points in the stash", "lost, when it is expelled", Mean)
                .named("stash_lost")
                .never_negative(),
            Measure::new("Being the Guest", "seats that never are", Share)
                .named("never_guest")
                .headline("{} of seats never get to be the Guest."),
            Measure::of_wins("Who wins", "a seat that was never the Guest")
                .named("never_guest_wins"),
            Measure::of_wins("Who wins", "the last Guest")
                .named("last_guest_wins")
                .headline("The Guest of the last round wins {} of games."),
            Measure::of_wins("Who wins", "the seat left with most honey").named("most_honey_wins"),
        ]);
        let combos = rules.options().combos.iter();
        measures.extend(combos.map(|combo| {
            Measure::new("Games in which a combo scores", &combo.name, Share)
                .named(format!("combo {}", combo.name))
        }));
        measures
    }

    fn starting_from(rules: &Rules, state: &State) -> Self {
        let view = rules.view(state, Viewer::Referee);
        Self {
            visits: usize::from(view.round() - 1),
            guests: view.guest().into_iter().collect(),
            has_unknown_guests: view.round() > 1,
            last_guest: view.guest(),
            stash: view.stash_points(),
            honey: honey_in_hands(&view),
            spent: cash_spent(rules, &view),
        }
    }

    #[inline(always)]
    fn step(&mut self, rules: &Rules, action: Action, after: &State, readings: &mut Readings) {
        let view = || rules.view(after, Viewer::Referee);
        match action {
            Action::Bid(_) | Action::Pass if !matches!(view().phase(), Phase::Bidding(_)) => {
                self.end_auction(rules, &view(), readings)
            }
            Action::Start(_) => {
                (self.last_guest, self.stash) = (view().guest(), 0);
                self.guests = self.guests | self.last_guest.into_iter().collect();
            }
            Action::Go(_) => self.stash = view().stash_points(),
            Action::Roll(_) if view().guest_cell().is_none() => {
                self.end_visit(&view(), true, readings)
            }
            Action::Leave => self.end_visit(&view(), false, readings),
            _ => {}
        }
    }

    fn end(&mut self, rules: &Rules, state: &State, readings: &mut Readings) {
        let view = rules.view(state, Viewer::Referee);
        let winners = view.standings().winners();
        let (mut honey_rich, mut most_honey) = (Set::EMPTY, 0);
        for seat in view.seats() {
            let score = view.score(seat);
            let sources = [
                score.nectar + score.own_nectar,
                score.elephants,
                score.honey,
                score.items,
                score.combos,
            ];
            (POINTS..)
                .zip(sources)
                .for_each(|(source, points)| readings.note_many(source, points, score.total()));
            readings.note(SCORE, score.total());
            if winners.first() == Some(seat) {
                readings.note(WINNING_SCORE, score.total());
            }
            readings.note_many(UNSPENT, view.cash(seat), rules.options().cash);
            if !self.has_unknown_guests {
                readings.note(NEVER_GUEST, !self.guests.contains(seat));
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
                NEVER_GUEST_WINS,
                if self.has_unknown_guests { Set::EMPTY } else { view.seats() - self.guests },
            ),
            (LAST_GUEST_WINS, self.last_guest.into_iter().collect()),
            (MOST_HONEY_WINS, honey_rich.single().into_iter().collect()),
        ];
        for (measure, seats) in kinds {
            seats.iter().for_each(|seat| readings.note_win(measure, seat, winners));
        }
        for (measure, combo) in (COMBOS..).zip(&rules.options().combos) {
            readings
                .note(measure, view.seats().iter().any(|seat| combo.is_met_by(view.items(seat))));
        }
    }
}

impl CupboardGauge {
    fn end_auction(&mut self, rules: &Rules, view: &View, readings: &mut Readings) {
        let spent = cash_spent(rules, view);
        readings.note_many(
            PRICES + self.visits,
            spent - self.spent,
            honey_in_hands(view) - self.honey,
        );
        self.spent = spent;
    }

    fn end_visit(&mut self, view: &View, is_expelled: bool, readings: &mut Readings) {
        readings.note(EXPELLED + self.visits, is_expelled);
        readings.note(EXPELLED_IN_ALL, is_expelled);
        readings.note(if is_expelled { STASH_LOST } else { STASH_WON }, self.stash);
        self.visits += 1;
        self.honey = honey_in_hands(view);
    }
}

fn cash_spent(rules: &Rules, view: &View) -> i32 {
    view.seats().iter().map(|seat| i32::from(rules.options().cash - view.cash(seat))).sum()
}

fn honey_in_hands(view: &View) -> i32 {
    Disc::total(view.seats().iter().fold(Set::EMPTY, |all, seat| all | view.hand(seat))).into()
}
