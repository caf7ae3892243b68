//! The fitted networks, and the chances that they give.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use piecepack_core::{Finite, Seat};
use serde::{Deserialize, Serialize};

use super::inputs::ContestInputs;
use super::network::{Layer, Network, chances};
use super::policy::Policy;
use super::recent::Recent;
use super::standing::{Moment, Standing};
use crate::Chances;
use crate::processor::accelerated;

/// All that is fitted.
#[derive(Debug, Serialize, Deserialize)]
pub struct Fitted {
    /// The networks for each number of players, since a lead is worth more at some tables than others.
    pub by_players: BTreeMap<usize, Weights>,
}

/// The networks for one number of players. The value networks go by the moment of a round, and then
/// by how many rounds come later: none, one, two, and more.
///
/// Each is boxed, since a debug build copies this struct on the stack many times as it loads.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names are those of moments and phases")]
pub struct Weights {
    pub before_auction: [Box<Network>; 4],
    pub before_sets: [Box<Network>; 4],
    pub before_visit: [Box<Network>; 4],
    pub picking: Policy<ContestInputs>,
    pub declaring: Policy<ContestInputs>,
}

impl Weights {
    /// Those that the example `fit` wrote for so many players.
    pub fn fitted(players: usize) -> &'static Self {
        static FITTED: LazyLock<Fitted> = LazyLock::new(|| {
            serde_json::from_str(include_str!("weights.json"))
                .expect("every test of a bot reads it")
        });
        &FITTED.by_players[&players]
    }

    /// The network for a [`Standing::key`].
    pub fn network(&self, (moment, later): (Moment, u8)) -> &Network {
        let networks = match moment {
            Moment::BeforeAuction => &self.before_auction,
            Moment::BeforeSets => &self.before_sets,
            Moment::BeforeVisit => &self.before_visit,
        };
        &networks[usize::from(later).min(networks.len() - 1)]
    }

    /// Every value network, from the last break of a game back to the first.
    pub fn networks(&self) -> impl Iterator<Item = &Network> {
        let rounds = self.before_visit.iter().zip(&self.before_sets).zip(&self.before_auction);
        rounds.flat_map(|((visit, sets), auction)| [visit, sets, auction]).map(Box::as_ref)
    }

    /// Every value network, in the same order.
    pub fn networks_mut(&mut self) -> impl Iterator<Item = &mut Network> {
        let rounds = self.before_visit.iter_mut().zip(&mut self.before_sets);
        let rounds = rounds.zip(&mut self.before_auction);
        rounds.flat_map(|((visit, sets), auction)| [visit, sets, auction]).map(Box::as_mut)
    }

    pub(super) fn judge(&self, standing: &Standing) -> Judge<'_> {
        let network = self.network(standing.key());
        Judge { network, primed: network.prime(&standing.table_inputs()) }
    }

    /// Each seat's log odds of winning.
    pub(super) fn ratings(&'static self, standing: &Standing) -> [f32; Seat::COUNT] {
        // A bidder weighs up to four endings, and the next bidder starts from one of them.
        thread_local!(static RECENT: Recent<Weights, Standing, [f32; Seat::COUNT], 4> = const { Recent::new() });
        RECENT
            .with(|recent| recent.answer(self, standing, || self.judge(standing).ratings(standing)))
    }

    /// Each seat's chance of winning.
    pub fn chances(&self, standing: &Standing) -> Chances {
        chances(&self.judge(standing).ratings(standing)[..standing.terms.players])
    }
}

/// A network that is ready to rate the seats of one standing, or of others much like it.
pub(super) struct Judge<'a> {
    network: &'a Network,
    primed: Layer,
}

impl Judge<'_> {
    pub(super) fn rating(&self, standing: &Standing, seat: Seat) -> f32 {
        accelerated(
            #[inline(always)]
            || {
                let inputs = standing.seat_inputs(seat);
                self.network.rate(&self.network.hidden(&self.primed, &inputs), &inputs)
            },
        )
    }

    pub(super) fn ratings(&self, standing: &Standing) -> [f32; Seat::COUNT] {
        let mut ratings = [0.0; Seat::COUNT];
        standing
            .seats()
            .iter()
            .for_each(|seat| ratings[seat.index()] = self.rating(standing, seat));
        ratings
    }
}

impl Network {
    /// What one point adds to a rating, if it is won for good.
    pub(super) fn per_point(&self, standing: &Standing) -> f32 {
        self.points[0] / standing.prices.stakes
    }

    /// What share of their points items are worth, since they may yet be taken.
    pub(super) fn items_kept(&self) -> f32 {
        self.points[2] / self.points[0]
    }
}
