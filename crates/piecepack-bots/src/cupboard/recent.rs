//! Remembering the last few answers. One decision after another asks the networks about the same
//! standing, which holds no secret.

use std::cell::RefCell;

/// The last `N` answers to one kind of question, for a thread to keep.
pub(super) struct Recent<W: 'static, Q, A, const N: usize>(RefCell<Entries<W, Q, A, N>>);

struct Entries<W: 'static, Q, A, const N: usize> {
    entries: [Option<(&'static W, Q, A)>; N],
    oldest: usize,
}

impl<W, Q: Copy + PartialEq, A: Copy, const N: usize> Recent<W, Q, A, N> {
    pub(super) const fn new() -> Self {
        Self(RefCell::new(Entries { entries: [None; N], oldest: 0 }))
    }

    /// What `work_out` answers. That must depend on nothing but the weights and the question.
    #[inline]
    pub(super) fn answer(
        &self,
        weights: &'static W,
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
