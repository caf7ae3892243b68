//! Remembering the last few answers. One decision after another asks the networks about the same
//! standing, which holds no secret.

use std::cell::RefCell;

use super::weights::Weights;

/// The last `N` answers to one kind of question, for a thread to keep.
pub(super) struct Recent<Q, A, const N: usize>(RefCell<Entries<Q, A, N>>);

struct Entries<Q, A, const N: usize> {
    entries: [Option<(&'static Weights, Q, A)>; N],
    oldest: usize,
}

impl<Q: Copy + PartialEq, A: Copy, const N: usize> Recent<Q, A, N> {
    pub(super) const fn new() -> Self {
        Self(RefCell::new(Entries { entries: [None; N], oldest: 0 }))
    }

    /// What `work_out` answers. That must depend on nothing but the weights and the question.
    #[inline]
    pub(super) fn answer(
        &self,
        weights: &'static Weights,
        question: &Q,
        work_out: impl FnOnce() -> A,
    ) -> A {
        for (by, asked, answer) in self.0.borrow().entries.iter().flatten() {
            if std::ptr::eq(*by, weights) && asked == question {
                return *answer;
            }
        }
        let answer = work_out();
        let Entries { entries, oldest } = &mut *self.0.borrow_mut();
        entries[*oldest] = Some((weights, *question, answer));
        *oldest = (*oldest + 1) % N;
        answer
    }
}
