//! Searching a game with no secrets, by a learned policy and values (the method PUCT).
//!
//! Each playout goes down the tree to a new position, and takes the model's value of it. Where no
//! chance comes in, the ends of the game are passed up as proofs.

use std::ops::Range;
use std::time::Instant;

use piecepack_core::{Actor, Game, Seat, Stream};
use piecepack_learn::math::exp;
use piecepack_learn::{Model, Thinker};

use super::budget::{Budget, HAS_CLOCK, Hurry};
use super::playout::{MOST_STEPS, result};
use crate::{Advice, Appraisal, Chances, Decision};

/// The weight of the policy against the values that have been found.
const EXPLORATION: f32 = 0.3;
/// A policy that was trained to win is surer of itself than a search should be.
const SOFTENING: f32 = 0.5;
/// This much more is shared among all actions, so that none is overlooked for ever.
const EVEN: f32 = 0.5;
/// An action that has not been tried is taken to be this much worse than its position.
const DOUBT: f32 = 0.05;
/// Past this many edges the tree stops growing, which bounds a long search's memory.
const MOST_EDGES: usize = 2_000_000;

struct Edge<A> {
    action: A,
    prior: f32,
    visits: u32,
    /// The chances of the seat that takes it, added up.
    wins: f32,
    /// The position after it, or 0 while it has no node.
    child: u32,
    /// An index into the proofs.
    proof: Option<u32>,
}

struct Node {
    actor: Actor,
    edges: Range<usize>,
    visits: u32,
    wins: f32,
}

/// How the game ends with best play, and in how many steps.
type Proof = (Chances, u32);

struct Tree<'a, G: Game> {
    rules: &'a G,
    model: &'a Model,
    thinker: &'a mut Thinker<G>,
    stream: Stream,
    nodes: Vec<Node>,
    edges: Vec<Edge<G::Action>>,
    proofs: Vec<Proof>,
    legal: Vec<G::Action>,
    path: Vec<(usize, usize)>,
}

/// Ranks the actions. If it `may_settle`, it stops once no other action can catch up with the best.
pub(super) fn search<G: Game>(
    (model, thinker): (&Model, &mut Thinker<G>),
    decision: &Decision<'_, G>,
    (budget, usual): (Budget, u32),
    hurry: Option<&Hurry>,
    may_settle: bool,
) -> Advice<G::Action> {
    let (rules, mut stream, start) =
        (decision.rules(), decision.thought(), HAS_CLOCK.then(Instant::now));
    let (root, legal) = (rules.sample(decision.view(), &mut stream), decision.legal().to_vec());
    let (nodes, edges, proofs, path) = Default::default();
    let mut tree = Tree { rules, model, thinker, stream, nodes, edges, proofs, legal, path };
    tree.expand(&root, decision.seat().into());
    // Or else two such bots would play one game over and over.
    tree.edges
        .iter_mut()
        .for_each(|edge| edge.prior *= 0.75 + tree.stream.below(512) as f32 / 1024.0);
    for spent in 1_u32.. {
        tree.play_out(root);
        if spent % 16 != 0 && budget != Budget::Iterations(spent) {
            continue;
        }
        let left = match (budget, start) {
            (Budget::Time(time), Some(start)) => {
                (time.as_secs_f64() / start.elapsed().as_secs_f64().max(1e-6) - 1.0)
                    * f64::from(spent)
            }
            (Budget::Iterations(iterations), _) => f64::from(iterations) - f64::from(spent),
            _ => f64::from(usual) - f64::from(spent),
        };
        let is_settled = may_settle && f64::from(tree.lead()) > left;
        if left <= 0.0
            || is_settled
            || tree.proof_of(0).is_some()
            || hurry.is_some_and(Hurry::is_raised)
        {
            break;
        }
    }
    tree.advice(decision.seat())
}

impl<G: Game> Tree<'_, G> {
    fn play_out(&mut self, mut state: G::State) {
        let (rules, mut node) = (self.rules, 0);
        let chances = loop {
            let Some(at) = self.select(node, &state) else { break Chances::default() };
            self.path.push((node, at));
            let Edge { action, visits, child, proof, .. } = self.edges[at];
            if let Some(proof) = proof {
                break self.proofs[proof as usize].0;
            }
            rules.play_unchecked(&mut state, action);
            if child != 0 {
                node = child as usize;
                continue;
            }
            let Some(actor) = rules.to_act(&state).filter(|_| self.path.len() < MOST_STEPS) else {
                break result(rules, &state);
            };
            self.legal.clear();
            rules.actions(&state, |action, _| self.legal.push(action));
            // The model has values only for positions in which there is a choice.
            let is_leaf = self.legal.len() > 1 && (visits == 0 || self.edges.len() > MOST_EDGES);
            if let Some(seat) = actor.seat().filter(|_| is_leaf) {
                break self
                    .thinker
                    .look(self.model, &rules.view(&state, seat.into()), seat)
                    .chances(self.model);
            }
            node = self.expand(&state, actor);
            self.edges[at].child = node as u32;
        };
        let mut proof = None;
        while let Some((node, at)) = self.path.pop() {
            let (edge, own) = (&mut self.edges[at], &mut self.nodes[node]);
            let win = own.actor.seat().map_or(0.0, |seat| chances[seat.index()]);
            (edge.visits, edge.wins) = (edge.visits + 1, edge.wins + win);
            (own.visits, own.wins) = (own.visits + 1, own.wins + win);
            if let Some((chances, steps)) = proof {
                edge.proof = Some(self.proofs.len() as u32);
                self.proofs.push((chances, steps + 1));
            }
            proof = edge.proof.and_then(|_| self.proof_of(node));
        }
    }

    /// Adds a node for a state, whose actions are in `legal`.
    fn expand(&mut self, state: &G::State, actor: Actor) -> usize {
        let (first, mut wins) = (self.edges.len(), 0.0);
        let edge =
            |&action| Edge { action, prior: 1.0, visits: 0, wins: 0.0, child: 0, proof: None };
        self.edges.extend(self.legal.iter().map(edge));
        if let Actor::Seat(seat) = actor {
            let (edges, mut can_win) = (&mut self.edges[first..], false);
            for edge in edges.iter_mut() {
                let mut after = *state;
                self.rules.play_unchecked(&mut after, edge.action);
                if self.rules.to_act(&after).is_none() {
                    let chances = result(self.rules, &after);
                    (edge.proof, can_win) =
                        (Some(self.proofs.len() as u32), can_win || chances[seat.index()] == 1.0);
                    self.proofs.push((chances, 1));
                }
            }
            if edges.len() > 1 && !can_win {
                let thinker =
                    self.thinker.look(self.model, &self.rules.view(state, seat.into()), seat);
                wins = thinker.chances(self.model)[seat.index()];
                let policy = thinker.promise(self.model, &self.legal);
                edges
                    .iter_mut()
                    .zip(policy)
                    .for_each(|(edge, chance)| edge.prior = exp(SOFTENING * chance));
                let total: f32 = edges.iter().map(|edge| edge.prior).sum();
                let even = EVEN / edges.len() as f32;
                edges.iter_mut().for_each(|edge| edge.prior = even + edge.prior / total);
            }
        }
        self.nodes.push(Node { actor, edges: first..self.edges.len(), visits: 1, wins });
        self.nodes.len() - 1
    }

    fn select(&mut self, node: usize, state: &G::State) -> Option<usize> {
        let Node { actor, ref edges, visits, wins } = self.nodes[node];
        let Actor::Seat(seat) = actor else {
            let drawn = self.rules.draw(state, |total| self.stream.below(total))?;
            return edges.clone().find(|&at| self.edges[at].action == drawn);
        };
        let (reach, untried) = (EXPLORATION * (visits as f32).sqrt(), wins / visits as f32 - DOUBT);
        let mut best = (f32::MIN, None);
        for (at, edge) in edges.clone().zip(&self.edges[edges.clone()]) {
            let hope = reach * edge.prior / (1 + edge.visits) as f32;
            let bound = match edge.proof.map(|proof| self.proofs[proof as usize].0[seat.index()]) {
                Some(1.0) => return Some(at),
                Some(0.0) => -1.0,
                Some(share) => share + hope,
                None if edge.visits == 0 => untried + hope,
                None => edge.wins / edge.visits as f32 + hope,
            };
            best = if bound > best.0 { (bound, Some(at)) } else { best };
        }
        best.1
    }

    /// A position is proven by a whole win for the seat to act, or once all its actions are.
    fn proof_of(&self, node: usize) -> Option<Proof> {
        let (seat, edges) =
            (self.nodes[node].actor.seat()?, &self.edges[self.nodes[node].edges.clone()]);
        let proofs = edges.iter().filter_map(|edge| Some(self.proofs[edge.proof? as usize]));
        let best = proofs.max_by(|a, b| merit(a, seat).total_cmp(&merit(b, seat)))?;
        (best.0[seat.index()] == 1.0 || edges.iter().all(|edge| edge.proof.is_some()))
            .then_some(best)
    }

    /// How many more visits the root's best action has had than any other that may be as good.
    fn lead(&self) -> u32 {
        let open =
            self.edges[self.nodes[0].edges.clone()].iter().filter(|edge| edge.proof.is_none());
        let [most, next] = open
            .fold([0, 0], |[most, next], it| [most.max(it.visits), next.max(most.min(it.visits))]);
        most - next
    }

    fn advice(&self, seat: Seat) -> Advice<G::Action> {
        let is_proven = self.proof_of(0).is_some();
        let rank = |edge: &Edge<_>| match edge.proof.map(|proof| self.proofs[proof as usize]) {
            Some(proof) if is_proven || proof.0[seat.index()] == 0.0 => {
                (proof.0[seat.index()], merit(&proof, seat) * 1e9 - 1e8)
            }
            Some((chances, _)) => (chances[seat.index()], f64::from(edge.visits)),
            None => (edge.wins / edge.visits.max(1) as f32, f64::from(edge.visits)),
        };
        let tried = self.edges[self.nodes[0].edges.clone()].iter();
        let mut ranked: Vec<_> = tried.map(|edge| (rank(edge), edge)).collect();
        ranked.sort_by(|a, b| b.0.1.total_cmp(&a.0.1).then(b.1.prior.total_cmp(&a.1.prior)));
        let (best, first) = (ranked[0].0.0, ranked[0].1.action);
        ranked.retain(|(_, edge)| edge.visits > 0 || edge.proof.is_some() || edge.action == first);
        let appraise = |((win, _), edge): ((f32, _), &Edge<_>)| Appraisal {
            action: edge.action,
            win: win.min(best).into(),
            visits: edge.visits,
        };
        Advice::new(ranked.into_iter().map(appraise).collect())
    }
}

/// A seat wants its win soon, and its loss late.
fn merit((chances, steps): &Proof, seat: Seat) -> f64 {
    let share = f64::from(chances[seat.index()]);
    share + (0.5 - share) * 1e-6 * f64::from(*steps)
}
