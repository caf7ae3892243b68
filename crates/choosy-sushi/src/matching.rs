//! Ways to give each of up to four takers a different thing from those that it may have.

use piecepack_core::{Finite, Set, Stream};

/// What each taker may have. Only [`exists`](Self::exists) may be asked if there is no matching.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Matchings<T: Finite> {
    allowed: [Set<T>; 4],
    takers: usize,
}

impl<T: Finite> Matchings<T> {
    #[inline]
    pub(crate) fn new(allowed: impl IntoIterator<Item = Set<T>>) -> Self {
        let mut matchings = Self { allowed: [Set::EMPTY; 4], takers: 0 };
        for (slot, allowed) in matchings.allowed.iter_mut().zip(allowed) {
            *slot = allowed;
            matchings.takers += 1;
        }
        matchings
    }

    /// One matching, each as likely as any other.
    ///
    /// Each taker in turn draws a position below a bound that is the same in every try, and the try
    /// fails if it has fewer things left than that. So all matchings have the same chance in a try.
    /// The bound leaves out what earlier takers are sure to have used, which makes failures rare.
    #[inline]
    pub(crate) fn draw(&self, stream: &mut Stream) -> [Option<T>; 4] {
        let sizes = self.allowed.map(Set::len);
        let mut order = [0, 1, 2, 3];
        let order = &mut order[..self.takers];
        order.sort_unstable_by_key(|&taker| (sizes[taker], taker));
        let mut bounds = sizes;
        for (place, &taker) in order.iter().enumerate() {
            let takes_from_it =
                |&&earlier: &&usize| (self.allowed[earlier] - self.allowed[taker]).is_empty();
            bounds[taker] -= order[..place].iter().filter(takes_from_it).count();
        }
        'tries: loop {
            let (mut matching, mut used) = ([None; 4], Set::EMPTY);
            for &taker in order.iter() {
                let left = self.allowed[taker] - used;
                let Some(thing) = left.draw(|_| stream.below(bounds[taker] as u32)) else {
                    continue 'tries;
                };
                used.insert(thing);
                matching[taker] = Some(thing);
            }
            return matching;
        }
    }

    pub(crate) fn exists(&self) -> bool {
        self.count(0, Set::EMPTY, &mut [[0; 64]; 4]) > 0
    }

    /// Calls `each` with a taker, a thing, and the share of all matchings that pair them.
    pub(crate) fn shares(&self, mut each: impl FnMut(usize, T, f64)) {
        let mut counts = [[0; 64]; 4];
        let total = self.count(0, Set::EMPTY, &mut counts);
        for (taker, allowed) in self.allowed.iter().enumerate() {
            for thing in *allowed {
                each(taker, thing, f64::from(counts[taker][thing.index()]) / f64::from(total));
            }
        }
    }

    /// Counts the ways to go on from `taker`, and adds to `counts` those that use each pair.
    fn count(&self, taker: usize, used: Set<T>, counts: &mut [[u16; 64]; 4]) -> u16 {
        if taker == self.takers {
            return 1;
        }
        let mut total = 0;
        for thing in self.allowed[taker] - used {
            let ways = self.count(taker + 1, used | Set::of(thing), counts);
            counts[taker][thing.index()] += ways;
            total += ways;
        }
        total
    }
}
