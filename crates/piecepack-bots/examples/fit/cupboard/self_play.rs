//! Games among `greedy`, under all sorts of rules and with some wild auctions.

use std::ops::Range;

use piecepack_bots::cupboard_fitting::{Moment, SeatInputs, Standing, TableInputs, Weights};
use piecepack_bots::{Chances, CupboardGuide, Guide, Memory};
use piecepack_core::{Actor, Finite, Game, Seat, Seed, Stream, Viewer};
use under_the_cupboard::{
    Action, Divider, FirstBidder, LastGuest, Options, Phase, Rules, Stack, Stacks, State,
    UnplayedHoney, View,
};

/// The share of games that are played under the published rules.
const PLAIN_GAMES: f64 = 0.5;
/// In the others, the chance that each option is changed.
const CHANGE: f64 = 0.25;
/// The share of auctions in which seats may play wildly, so that the networks meet odd positions.
const WILD_AUCTIONS: f64 = 0.3;

/// One break in play.
pub(crate) struct Sample {
    pub(crate) key: (Moment, u8),
    pub(crate) table: TableInputs,
    pub(crate) seats: Vec<SeatInputs>,
    /// Whether a wild auction came next, so that what followed says nothing of this position.
    pub(crate) is_spoiled: bool,
}

/// The breaks of one game, in order, and who won.
pub(crate) struct Played {
    pub(crate) samples: Vec<Sample>,
    pub(crate) wins: Chances,
    pub(crate) rules: Rules,
    /// The position at the start of each contest.
    pub(crate) contests: Vec<State>,
}

/// Plays a game for each seed, with one of these numbers of players.
pub(crate) fn play(weights: &'static Weights, players: &[usize], seeds: Range<u64>) -> Vec<Played> {
    seeds.map(|seed| game(CupboardGuide::with_weights(weights), players, seed)).collect()
}

fn game(guide: CupboardGuide, players: &[usize], seed: u64) -> Played {
    let mut rng = Seed::new(seed).dice();
    let rules = any_rules(players, &mut rng);
    let (mut state, mut samples, mut plans) = (rules.start(), Vec::new(), [None; Seat::COUNT]);
    let (mut before, mut contests) = (rules.view(&state, Viewer::Table), Vec::new());
    while let Some(actor) = rules.to_act(&state) {
        let chosen = match actor {
            Actor::Seat(seat) => {
                let view = rules.view(&state, seat.into());
                let wild =
                    plans[seat.index()].and_then(|plan: WildPlan| plan.choose(&view, &mut rng));
                wild.or_else(|| guide.choose(&rules, &view, &Memory::PERFECT, &mut rng))
            }
            Actor::Chance => rules.draw(&state, |total| rng.below(total)),
        };
        rules.play(&mut state, chosen.expect("there is an action")).expect("it is legal");
        let view = rules.view(&state, Viewer::Table);
        if let Some(standing) = Standing::reached(&rules, &before, &view) {
            let is_wild = standing.key().0 == Moment::BeforeAuction && rng.happens(WILD_AUCTIONS);
            plans =
                Seat::ALL.map(|_| (is_wild && rng.happens(0.6)).then(|| WildPlan::any(&mut rng)));
            contests.extend((standing.key().0 == Moment::BeforeSets).then_some(state));
            samples.push(Sample {
                key: standing.key(),
                table: standing.table_inputs(),
                seats: rules.seats().iter().map(|seat| standing.seat_inputs(seat)).collect(),
                is_spoiled: is_wild,
            });
        }
        before = view;
    }
    let winners = before.standings().winners();
    Played {
        samples,
        rules,
        contests,
        wins: Seat::ALL.map(|seat| f32::from(winners.contains(seat)) / winners.len() as f32),
    }
}

/// How one seat plays a wild auction.
#[derive(Clone, Copy)]
struct WildPlan {
    /// The chance that a disc goes on the first stack that may take it, rather than on any.
    loading: f64,
    /// The share of its cash that it bids, if it can.
    spending: f32,
}

impl WildPlan {
    fn any(rng: &mut Stream) -> Self {
        let share = rng.below(101) as f32 / 100.0;
        Self {
            loading: one_of(rng, &[0.0, 0.0, 0.4, 1.0]),
            spending: one_of(rng, &[0.0, 0.0, 0.03, share * share, share, 1.0]),
        }
    }

    fn choose(self, view: &View, rng: &mut Stream) -> Option<Action> {
        match view.phase() {
            Phase::Stacking { disc, .. } => {
                let open: Vec<Stack> = view.open_stacks().iter().collect();
                Some(Action::Stack(
                    disc,
                    if rng.happens(self.loading) { open[0] } else { one_of(rng, &open) },
                ))
            }
            Phase::Bidding(sale) => {
                let bid = (self.spending * f32::from(view.cash(sale.seat))) as u16;
                Some(if view.bids().contains(&bid) { Action::Bid(bid) } else { Action::Pass })
            }
            _ => None,
        }
    }
}

fn one_of<T: Copy>(rng: &mut Stream, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u32) as usize]
}

fn any_rules(players: &[usize], rng: &mut Stream) -> Rules {
    fn vary<T: Copy>(rng: &mut Stream, option: &mut T, choices: &[T]) {
        if rng.happens(CHANGE) {
            *option = one_of(rng, choices);
        }
    }
    let mut options = Options::default();
    options.players = one_of(rng, players);
    if !rng.happens(PLAIN_GAMES) {
        vary(rng, &mut options.cash, &[0, 10, 30, 300]);
        vary(rng, &mut options.will_power, &[1, 10, 20, 30, 40]);
        vary(rng, &mut options.unplayed_honey, &[UnplayedHoney::Discarded]);
        vary(rng, &mut options.rounds, &[2, 3, 5, 6, 8]);
        vary(rng, &mut options.elephants, &[1, 2, 4, 5]);
        vary(rng, &mut options.last_elephants, &[1, 2, 3, 5]);
        vary(rng, &mut options.most_shields, &[0, 1, 2, 3]);
        vary(rng, &mut options.income, &[5, 20, 50, 100]);
        vary(rng, &mut options.divider, &[Divider::Next, Divider::Trailing]);
        vary(rng, &mut options.first_bidder, &[FirstBidder::Divider]);
        vary(rng, &mut options.stacks, &[Stacks::Even]);
        vary(rng, &mut options.last_guest, &[LastGuest::Rests]);
        vary(rng, &mut options.points.nectar, &[0, 1, 2, 6, 20]);
        vary(rng, &mut options.points.elephant, &[0, 2, 5, 25]);
        vary(rng, &mut options.points.item, &[0, 15, 30]);
        vary(rng, &mut options.points.honey, &[0, 0, 2, 5]);
        vary(rng, &mut options.points.hopeful, &[3, 10, 20, 60]);
        vary(rng, &mut options.points.cash, &[1, 2, 5, 10, 50]);
    }
    Rules::new(options).expect("every choice is in range")
}
