//! Choosy Sushi: wrong picks, the wait to deliver, and what a repair gains.

use choosy_sushi::{Action, Belt, Delivery, Direction, Dish, Phase, Purpose, Rules, State, View};
use piecepack_core::{Finite, Game, Seat, Set, Viewer};

use crate::Unit::{Mean, Share};
use crate::{Gauge, Gauged, Measure, Readings};

const TURNS: usize = 0;
const WINNERS_WAIT: usize = 1;
const WAITING: usize = 2;
const FIRST_FULL_WINS: usize = 3;
const WRONG_PICKS: usize = 4;
const OWN_GAIN: usize = 5;
const RIVALS_LOSS: usize = 6;

/// Only so many of a game's repairs are measured, since random play makes thousands.
const MOST_REPAIRS: u32 = 50;

impl Gauged for Rules {
    type Gauge = SushiGauge;

    fn is_draw_proven(&self) -> bool {
        true
    }
}

/// The measures of Choosy Sushi.
#[derive(Debug, Default)]
pub struct SushiGauge {
    /// How many turns came before the game's starting position.
    earlier_turns: u32,
    /// The first seat to fill its tray, or all that had done so by the starting position.
    first_full: Set<Seat>,
    /// How often each seat has tried to deliver.
    tries: [u32; 4],
    repairs: u32,
    /// The dishes that each seat needs, once worked out since the last pick.
    needed: [Option<Set<Dish>>; 4],
    /// The repairer and the belt before its repair, until the push is made.
    repair: Option<(Seat, Belt)>,
}

impl Gauge<Rules> for SushiGauge {
    fn measures(rules: &Rules) -> Vec<Measure> {
        let waiting = Measure::new("Delivering", "turns spent waiting to deliver", Share)
            .named("waiting_turns");
        let has_wait = rules.options().delivery == Delivery::Roll;
        vec![
            Measure::new("Turns", "turns for each seat", Mean).named("turns").never_negative(),
            Measure::new("Turns", "the winner's tries to deliver", Mean)
                .named("tries_to_deliver")
                .never_negative(),
            if has_wait {
                waiting.headline("Waiting for the roll that delivers takes {} of all turns.")
            } else {
                waiting
            },
            Measure::new("Delivering", "the first full tray wins", Share)
                .named("first_full_tray_wins")
                .headline(
                    "The first seat to fill its tray wins {} of the games in which one does.",
                ),
            Measure::new("Picks", "wrong picks", Share).named("wrong_picks"),
            Measure::new("Squares that a repair gains", "nearer to a needed dish", Mean)
                .named("repair_gain"),
            Measure::new("Squares that a repair gains", "each rival further from one", Mean)
                .named("repair_harm"),
        ]
    }

    fn starting_from(rules: &Rules, state: &State) -> Self {
        let view = rules.view(state, Viewer::Referee);
        let mut tries = [0; 4];
        tries[view.seat().index()] =
            u32::from(view.phase() == Phase::Roll { purpose: Purpose::Deliver });
        Self {
            earlier_turns: view.turns(),
            first_full: full_trays(&view),
            tries,
            ..Self::default()
        }
    }

    #[inline(always)]
    fn step(&mut self, rules: &Rules, action: Action, after: &State, readings: &mut Readings) {
        if self.repairs <= MOST_REPAIRS || matches!(action, Action::Pick | Action::Deliver) {
            self.look(rules, action, after, readings);
        }
    }

    fn end(&mut self, rules: &Rules, state: &State, readings: &mut Readings) {
        let view = rules.view(state, Viewer::Referee);
        let winner = if let Phase::Over { winner } = view.phase() { winner } else { None };
        let turns = view.turns() - self.earlier_turns;
        readings.note_many(TURNS, turns, rules.players() as u32);
        let has_wait = rules.options().delivery == Delivery::Roll;
        readings.note_many(WAITING, if has_wait { self.tries.iter().sum() } else { 0 }, turns);
        if let Some(winner) = winner {
            readings.note(WINNERS_WAIT, self.tries[winner.index()]);
        }
        if let Some(first) = self.first_full.single() {
            readings.note(FIRST_FULL_WINS, Some(first) == winner);
        }
    }
}

impl SushiGauge {
    #[inline(never)]
    fn look(&mut self, rules: &Rules, action: Action, after: &State, readings: &mut Readings) {
        let view = || rules.view(after, Viewer::Referee);
        match action {
            Action::Pick => {
                let view = &view();
                self.needed[view.seat().index()] = None;
                readings.note(WRONG_PICKS, view.phase() == Phase::Return);
                if self.first_full.is_empty() {
                    self.first_full = full_trays(view);
                }
            }
            Action::Deliver => self.tries[view().seat().index()] += 1,
            Action::Repair(corner, tile) => {
                let view = view();
                // A repair done twice restores the belt.
                let mut before = *view.belt();
                before.repair(corner, tile);
                self.repairs += 1;
                self.repair = Some((view.seat(), before));
            }
            Action::Walk(_) | Action::Stay => {
                let Some((repairer, before)) = self.repair.take() else { return };
                let view = &view();
                for seat in view.seats() {
                    let needed =
                        *self.needed[seat.index()].get_or_insert_with(|| needed(view, seat));
                    let Some((was, is)) =
                        nearest(&before, seat, needed).zip(nearest(view.belt(), seat, needed))
                    else {
                        continue;
                    };
                    if seat == repairer {
                        readings.note(OWN_GAIN, was - is)
                    } else {
                        readings.note(RIVALS_LOSS, is - was)
                    }
                }
            }
            _ => {}
        }
    }
}

fn full_trays(view: &View) -> Set<Seat> {
    view.seats().iter().filter(|&seat| view.tray(seat).len() == 4).collect()
}

/// The dishes that a seat needs, whether it knows them or not.
fn needed(view: &View, seat: Seat) -> Set<Dish> {
    let needs = view.needs(seat).unwrap_or_default();
    Set::matching(|dish| view.coin(dish).is_some_and(|coin| needs.contains(coin)))
}

/// How far a seat's waiter is from the nearest of these dishes.
fn nearest(belt: &Belt, seat: Seat, dishes: Set<Dish>) -> Option<i32> {
    let here = belt.waiter(seat)?;
    // Asking of each dish whether it is wanted would be a branch that no processor can predict.
    let mut squares = [None; Dish::COUNT];
    belt.dishes().for_each(|(square, dish)| squares[dish.index()] = Some(square));
    let distance = |there| {
        let [one, other] = Direction::ALL.map(|way| belt.distance(here, there, way));
        i32::from(one.min(other))
    };
    dishes.iter().filter_map(|dish| squares[dish.index()]).map(distance).min()
}
