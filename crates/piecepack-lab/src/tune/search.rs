//! The rules that have been tried, and which to try next.
//!
//! The first race tries every value of a list, and up to four on each side of a starting number.
//! Later ones try rules that are one to three changes from the best so far. A ridge regression on
//! all earlier games picks three in four, and the rest are random. Candidates still in doubt race
//! again.
//!
//! Candidates are ranked by how far they miss the wishes in total. Missing a mean by a tenth of its
//! limit counts as missing a share by 5 percentage points. A margin is safe if fresh games should
//! confirm it: about 2 points with 200,000 games.
//!
//! It ends when the games run out, when nothing is left to try, or after three races that find no
//! smaller change.

use std::collections::{BTreeMap, BTreeSet};

use piecepack_core::Stream;

use super::candidate::{Candidate, loss};
use super::model::{Model, Sample};
use super::space::{Point, Size, Space};
use super::wish::Wish;

/// How many of the best rules have their neighbours looked at, and how many neighbours each.
const PARENTS: usize = 4;
const NEIGHBOURS: usize = 400;
/// How many rules in one race may lie between the same landmarks.
const MOST_ALIKE: usize = 2;

/// The index of the rules with no change.
pub(super) const UNCHANGED: usize = 0;

#[derive(Debug)]
pub(super) struct Search {
    pub(super) space: Space,
    pub(super) wishes: Vec<Wish>,
    pub(super) candidates: Vec<Candidate>,
    /// The rules that were entered, and those that the game refused.
    seen: BTreeSet<Point>,
    pub(super) refused: usize,
    /// With fewer games than this, rules need twice the room to count as safe, since many are tried.
    trusted_games: u64,
    rng: Stream,
}

impl Search {
    pub(super) fn new(space: Space, wishes: Vec<Wish>, trusted_games: u64, rng: Stream) -> Self {
        let (candidates, seen, home) = (Vec::new(), BTreeSet::new(), space.home());
        let mut search = Self { space, wishes, candidates, seen, refused: 0, trusted_games, rng };
        search.enter(home);
        search
    }

    /// Makes a candidate of these rules, unless they are known or refused.
    fn enter(&mut self, point: Point) -> Option<usize> {
        if !self.seen.insert(point.clone()) {
            return None;
        } else if self.space.options_at(&point).is_err() {
            self.refused += 1;
            return None;
        }
        let size = self.space.size(&point);
        self.candidates.push(Candidate::new(point, size));
        Some(self.candidates.len() - 1)
    }

    /// The candidates that have played, from the lowest `loss`.
    fn ranked(&self, loss: fn(&Candidate) -> f64) -> Vec<usize> {
        let played = (0..self.candidates.len()).filter(|&it| self.candidates[it].games() > 0);
        let mut ranked: Vec<_> = played.collect();
        self.sort(&mut ranked, loss);
        ranked
    }

    pub(super) fn sort(&self, field: &mut [usize], loss: fn(&Candidate) -> f64) {
        field.sort_by(|&a, &b| loss(&self.candidates[a]).total_cmp(&loss(&self.candidates[b])));
    }

    /// The smallest change that safely meets every wish.
    pub(super) fn incumbent(&self) -> Option<usize> {
        let is_safe =
            |it: &Candidate| it.is_safe(if it.games() < self.trusted_games { 2.0 } else { 1.0 });
        let safe = self.candidates.iter().enumerate().filter(|(_, it)| is_safe(it));
        safe.reduce(|best, next| if next.1.size < best.1.size { next } else { best }).map(|it| it.0)
    }

    /// The size that a change must be under to be of any use.
    pub(super) fn size_to_beat(&self) -> Option<Size> {
        self.incumbent().map(|incumbent| self.candidates[incumbent].size)
    }

    /// The incumbent, or else the rules that came nearest.
    pub(super) fn best(&self) -> usize {
        let nearest = || self.ranked(Candidate::cautious_loss).first().copied();
        self.incumbent().or_else(nearest).unwrap_or(UNCHANGED)
    }

    pub(super) fn single_changes(&mut self) -> Vec<usize> {
        let points: Vec<_> = self.space.single_changes().collect();
        points.into_iter().filter_map(|point| self.enter(point)).collect()
    }

    /// Up to `count` new rules that undo one of the incumbent's changes, wholly or in part. The models
    /// are too coarse to tell how little of a change will do.
    pub(super) fn retreats(&mut self, count: usize) -> Vec<usize> {
        let Some(incumbent) = self.incumbent() else { return Vec::new() };
        let from = &self.candidates[incumbent].point;
        let mut points = Vec::new();
        for part in [0.0, 0.75, 0.5, 0.875] {
            for (index, axis) in self.space.axes.iter().enumerate() {
                let mut point = from.clone();
                point[index] = axis.part_way(from[index], part);
                points.push(point);
            }
        }
        points.into_iter().filter_map(|point| self.enter(point)).take(count).collect()
    }

    /// Rules that have played and might yet do, and have had fewer than `settled` games.
    pub(super) fn undecided(&self, settled: u64) -> Vec<usize> {
        let limit = self.size_to_beat();
        let mut field = self.ranked(Candidate::cautious_loss);
        field.retain(|&index| {
            let it = &self.candidates[index];
            it.games() < settled
                && it.has_hope(limit.is_some())
                && limit.is_none_or(|limit| it.size < limit)
        });
        field
    }

    /// Up to `count` new neighbours of the best rules: three in four by the models' guess, and the
    /// rest at random, in case the models are wrong.
    pub(super) fn neighbours(&mut self, count: usize) -> Vec<usize> {
        let mut guessed = Vec::from_iter(self.guess_at_neighbours());
        guessed.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (mut field, mut rest, mut alike) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (point, _) in guessed {
            let region: Vec<_> = self.space.features(&point).iter().map(|&it| it > 0.0).collect();
            let alike: &mut usize = alike.entry(region).or_default();
            if field.len() >= count - count / 4 || *alike >= MOST_ALIKE {
                rest.push(point);
            } else if let Some(index) = self.enter(point) {
                field.push(index);
                *alike += 1;
            }
        }
        while field.len() < count && !rest.is_empty() {
            let point = rest.swap_remove(self.rng.below(rest.len() as u32) as usize);
            field.extend(self.enter(point));
        }
        field
    }

    /// Untried rules near the best ones, each with the loss that it is guessed to have.
    fn guess_at_neighbours(&mut self) -> BTreeMap<Point, f64> {
        let (models, limit) = (self.models(), self.size_to_beat());
        let mut parents = self.ranked(Candidate::cautious_loss);
        parents.truncate(PARENTS);
        parents.splice(0..0, self.incumbent());
        let mut guesses = BTreeMap::new();
        for parent in parents {
            let parent = &self.candidates[parent];
            let from = self.space.features(&parent.point);
            for _ in 0..NEIGHBOURS {
                let point = neighbour(&self.space, &parent.point, &mut self.rng);
                let size = self.space.size(&point);
                if self.seen.contains(&point) || limit.is_some_and(|limit| size >= limit) {
                    continue;
                }
                let to = self.space.features(&point);
                let excesses = (parent.standings.iter().zip(&models))
                    .map(|(it, model)| it.likely + it.margin() + model.rise(&from, &to));
                guesses.entry(point).or_insert_with(|| loss(excesses, size));
            }
        }
        guesses
    }

    /// One for each wish.
    fn models(&self) -> Vec<Model> {
        let read = self.candidates.iter().filter(|it| it.is_read(&self.wishes));
        let read: Vec<_> = read.map(|it| (it, self.space.features(&it.point))).collect();
        let model = |wish: usize| {
            let samples = read.iter().map(|(it, features)| Sample {
                features,
                value: it.standings[wish].likely,
                games: it.games(),
            });
            Model::fit(&samples.collect::<Vec<_>>())
        };
        (0..self.wishes.len()).map(model).collect()
    }
}

/// The point after one to three moves. A move changes any option, or adjusts or undoes a changed one.
fn neighbour(space: &Space, point: &[usize], rng: &mut Stream) -> Point {
    let mut point = point.to_vec();
    let all: Vec<_> = (0..point.len()).collect();
    for _ in 0..=rng.below(3) {
        let changed = all.iter().copied().filter(|&it| point[it] != space.axes[it].home);
        let changed = rng.pick(&changed.collect::<Vec<_>>());
        match (rng.below(4), changed, rng.pick(&all)) {
            (0, Some(axis), _) => point[axis] = space.axes[axis].home,
            (1, Some(axis), _) | (_, _, Some(axis)) => {
                point[axis] = space.axes[axis].step(point[axis], rng)
            }
            _ => {}
        }
    }
    point
}
