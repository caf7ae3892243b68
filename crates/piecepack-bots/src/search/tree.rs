//! What the playouts have learnt of the decisions after the root.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use piecepack_core::{Game, Seat, Stream};

use crate::{Chances, Guide};

/// The weight of exploring against exploiting, for chances from 0 to 1.
const EXPLORATION: f32 = 0.35;
/// Where a guide has a favourite, a node tries a second action after this many visits, a third
/// after four times as many, and so on.
const PATIENCE: u32 = 24;
/// Past this many nodes the tree stops growing, which bounds a long search's memory.
const MOST_NODES: usize = 200_000;

/// A node for each view in which a seat has had to act.
pub(super) struct Tree<G: Game> {
    /// By the hash of a view: its node, or `None` if it has been met only once.
    known: HashMap<u64, Option<usize>>,
    nodes: Vec<Node<G::Action>>,
    /// The nodes and edges that the current playout has taken.
    path: Vec<(usize, usize)>,
}

struct Node<A> {
    seat: Seat,
    visits: u32,
    has_favourite: bool,
    edges: Vec<Edge<A>>,
}

struct Edge<A> {
    action: A,
    visits: u32,
    wins: f32,
}

impl<G: Game> Tree<G> {
    pub(super) fn new() -> Self {
        Self { known: HashMap::new(), nodes: Vec::new(), path: Vec::new() }
    }

    /// The action to try in this view, or `None` where the tree ends.
    pub(super) fn select(
        &mut self,
        guide: &impl Guide<G>,
        rules: &G,
        seat: Seat,
        view: &G::View,
        stream: &mut Stream,
    ) -> Option<G::Action> {
        let mut hasher = DefaultHasher::new();
        view.hash(&mut hasher);
        let Some(slot) = self.known.get_mut(&hasher.finish()) else {
            if self.known.len() < MOST_NODES {
                self.known.insert(hasher.finish(), None);
            }
            return None;
        };
        let index = *slot.get_or_insert_with(|| {
            let favourite = guide.rollout(rules, view, stream);
            let (actions, has_favourite) = candidates(guide, rules, view, favourite, stream);
            let edges =
                actions.into_iter().map(|action| Edge { action, visits: 0, wins: 0.0 }).collect();
            self.nodes.push(Node { seat, visits: 0, has_favourite, edges });
            self.nodes.len() - 1
        });
        let edge = self.nodes[index].best_edge()?;
        self.path.push((index, edge));
        Some(self.nodes[index].edges[edge].action)
    }

    /// Credits the playout's result to each choice on its path.
    pub(super) fn learn(&mut self, chances: &Chances) {
        for (node, edge) in self.path.drain(..) {
            let node = &mut self.nodes[node];
            node.visits += 1;
            node.edges[edge].visits += 1;
            node.edges[edge].wins += chances[node.seat.index()];
        }
    }
}

impl<A> Node<A> {
    /// An upper confidence bound, with a square root where UCB1 has a logarithm, since only a
    /// square root rounds the same on every platform.
    fn best_edge(&self) -> Option<usize> {
        let open = if self.has_favourite {
            1 + (self.visits / PATIENCE).isqrt() as usize
        } else {
            usize::MAX
        };
        let reach = EXPLORATION * (self.visits as f32).sqrt().sqrt();
        let bound = |edge: &Edge<A>| match edge.visits as f32 {
            0.0 => f32::INFINITY,
            visits => edge.wins / visits + reach / visits.sqrt(),
        };
        let bounds = self.edges.iter().take(open).map(bound).enumerate();
        bounds.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(edge, _)| edge)
    }
}

/// The legal actions worth searching, and whether `favourite` heads them. With no favourite they
/// are shuffled, so that the game's order breaks no tie.
pub(super) fn candidates<G: Game>(
    guide: &impl Guide<G>,
    rules: &G,
    view: &G::View,
    favourite: Option<G::Action>,
    stream: &mut Stream,
) -> (Vec<G::Action>, bool) {
    let mut legal = Vec::new();
    rules.choices(view, |action| legal.push(action));
    let favourite = favourite.filter(|action| legal.contains(action));
    let mut shortlist = legal.clone();
    guide.shortlist(rules, view, &mut shortlist);
    let mut actions = Vec::from_iter(favourite);
    for action in shortlist {
        if legal.contains(&action) && !actions.contains(&action) {
            actions.push(action);
        }
    }
    if actions.is_empty() {
        actions = legal;
    }
    if favourite.is_none() {
        (1..actions.len())
            .for_each(|last| actions.swap(last, stream.below(last as u32 + 1) as usize));
    }
    (actions, favourite.is_some())
}
