//! A list of legal actions that is filled again and again.

use crate::{Bag, Finite, Set};

/// Up to so many weights are scanned, since the steps of a binary search wait for each other.
const FEW: usize = 6;

/// The legal actions of one position, with their weights. [`Game::list`](crate::Game::list) fills
/// it, and allocates nothing once it has held the longest list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing<A> {
    actions: Vec<A>,
    /// For each of the first few actions, the weights up to and with it. The rest weigh 1 each.
    totals: Vec<u32>,
}

impl<A: Copy> Listing<A> {
    /// An empty list.
    pub const fn new() -> Self {
        Self { actions: Vec::new(), totals: Vec::new() }
    }

    /// The actions that `fill` lists, in a vector that seldom has to grow on the way.
    #[inline]
    pub(crate) fn collect(fill: impl FnOnce(&mut Self)) -> Vec<A> {
        let mut listing = Self { actions: Vec::with_capacity(128), totals: Vec::new() };
        fill(&mut listing);
        listing.actions
    }

    /// The actions, in the game's order.
    #[inline]
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// The weight of each action, in the same order.
    pub fn weights(&self) -> impl Iterator<Item = u32> {
        let given = self
            .totals
            .iter()
            .scan(0, |before, &total| Some(total - std::mem::replace(before, total)));
        given.chain(std::iter::repeat(1)).take(self.actions.len())
    }

    /// The sum of the weights.
    #[inline]
    pub fn total(&self) -> u32 {
        self.totals
            .last()
            .unwrap_or(&0)
            .saturating_add((self.actions.len() - self.totals.len()) as u32)
    }

    /// The action at position `below(total)` along the weights, as [`Game::draw`](crate::Game::draw)
    /// would find it.
    #[inline]
    pub fn draw(&self, below: impl FnOnce(u32) -> u32) -> Option<A> {
        if self.actions.is_empty() {
            return None;
        }
        let Some(&weighed) = self.totals.last() else {
            return self.actions.get(below(self.actions.len() as u32) as usize).copied();
        };
        let position = below(self.total());
        let is_passed = |&total: &u32| total <= position;
        let passed = if self.totals.len() <= FEW {
            // The fixed range keeps the compiler from using vectors, which are slower for so few.
            (0..FEW).map_while(|at| self.totals.get(at)).filter(|total| is_passed(total)).count()
        } else {
            self.totals.partition_point(is_passed)
        };
        self.actions.get(passed + position.saturating_sub(weighed) as usize).copied()
    }

    /// Empties the list, and keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.actions.clear();
        self.totals.clear();
    }

    /// Adds an action with a weight.
    #[inline]
    pub fn push(&mut self, action: A, weight: u32) {
        let total = self.weigh_all();
        self.totals.push(total.saturating_add(weight));
        self.actions.push(action);
    }

    /// Gives every action so far its total, and answers the last.
    #[inline]
    fn weigh_all(&mut self) -> u32 {
        let mut total = *self.totals.last().unwrap_or(&0);
        while self.totals.len() < self.actions.len() {
            total = total.saturating_add(1);
            self.totals.push(total);
        }
        total
    }
}

impl<A: Copy> Default for Listing<A> {
    fn default() -> Self {
        Self::new()
    }
}

/// Takes the actions that a game lists, so that one piece of code serves both
/// [`Game::actions`](crate::Game::actions), through a closure, and
/// [`Game::list`](crate::Game::list), through a [`Listing`] that copies whole runs at once.
pub trait Sink<A: Copy> {
    /// Takes an action with a weight.
    fn weighted(&mut self, action: A, weight: u32);

    /// Takes a run of actions, each with its weight.
    #[inline]
    fn weighted_run<const N: usize>(&mut self, actions: &[A; N], weights: &[u32; N]) {
        actions.iter().zip(weights).for_each(|(&action, &weight)| self.weighted(action, weight));
    }

    /// Takes an action for each kind of piece in a bag, weighted by its count.
    #[inline(always)]
    fn pieces<T: Finite, const N: usize>(&mut self, bag: &Bag<T, N>, action: impl Fn(T) -> A) {
        let Some(first) = T::from_index(0) else { return };
        let kinds: [T; N] = std::array::from_fn(|index| T::from_index(index).unwrap_or(first));
        let weights = kinds.map(|kind| u32::from(bag.count(kind)));
        if weights.iter().all(|&weight| weight > 0) {
            self.weighted_run(&kinds.map(&action), &weights);
        } else {
            bag.iter().for_each(|(kind, count)| self.weighted(action(kind), count.into()));
        }
    }

    /// Takes an action that weighs 1 for each member of a set.
    #[inline(always)]
    fn members<T: Finite>(&mut self, set: Set<T>, action: impl Fn(T) -> A) {
        let mut members = set.iter();
        let Some(first) = set.first() else { return };
        // A range promises its length, so that a list checks its room only once.
        self.all((0..set.len()).map(|_| action(members.next().unwrap_or(first))));
    }

    /// Takes actions that weigh 1 each.
    #[inline]
    fn all(&mut self, actions: impl Iterator<Item = A>) {
        actions.for_each(|action| self.weighted(action, 1));
    }

    /// Takes a run of actions that weigh 1 each.
    #[inline]
    fn run(&mut self, actions: &[A]) {
        self.all(actions.iter().copied());
    }

    /// Takes the first `count` of these actions, which weigh 1 each. Copying all and then cutting
    /// needs no loop whose end is hard to predict.
    #[inline]
    fn first<const N: usize>(&mut self, actions: &[A; N], count: usize) {
        self.all(actions.iter().copied().take(count));
    }
}

impl<A: Copy, F: FnMut(A, u32)> Sink<A> for F {
    #[inline(always)]
    fn weighted(&mut self, action: A, weight: u32) {
        self(action, weight);
    }
}

impl<A: Copy> Sink<A> for Listing<A> {
    #[inline]
    fn weighted(&mut self, action: A, weight: u32) {
        self.push(action, weight);
    }

    #[inline(always)]
    fn weighted_run<const N: usize>(&mut self, actions: &[A; N], weights: &[u32; N]) {
        let mut total = self.weigh_all();
        let mut totals = *weights;
        for weight in &mut totals {
            total = total.saturating_add(*weight);
            *weight = total;
        }
        self.actions.extend_from_slice(actions);
        self.totals.extend_from_slice(&totals);
    }

    #[inline]
    fn all(&mut self, actions: impl Iterator<Item = A>) {
        self.actions.extend(actions);
    }

    #[inline]
    fn run(&mut self, actions: &[A]) {
        self.actions.extend_from_slice(actions);
    }

    #[inline(always)]
    fn first<const N: usize>(&mut self, actions: &[A; N], count: usize) {
        let end = self.actions.len() + count.min(N);
        self.actions.extend_from_slice(actions);
        self.actions.truncate(end);
    }
}
