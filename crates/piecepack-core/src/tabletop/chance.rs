//! The shuffles, draws and rolls that chance has yet to carry out.

/// The most shuffles, and draws from different places, that one step can ask for.
pub(super) const MOST_LOTTERIES: usize = 12;

/// Each slot that is `due` gets one of the faces in the `pool`, and then leaves both sets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) struct Lottery {
    pub(super) due: u64,
    pub(super) pool: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) struct Pending {
    /// In the order that they are held. Those not in use are empty, and come last.
    pub(super) lotteries: [Lottery; MOST_LOTTERIES],
    /// The slots in any pool, whose faces are not settled.
    pub(super) unsettled: u64,
    /// The dice to roll, once the lotteries are over.
    pub(super) rolling: u64,
}

impl Pending {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.unsettled | self.rolling == 0
    }

    pub(super) fn add(&mut self, due: u64, pool: u64) {
        self.unsettled |= pool;
        match self.lotteries.iter_mut().rfind(|earlier| earlier.pool & pool != 0) {
            // Another draw from the same bag.
            Some(earlier) if earlier.pool & !earlier.due == pool => earlier.due |= due,
            _ => match self.lotteries.iter_mut().find(|it| it.due == 0) {
                Some(free) => *free = Lottery { due, pool },
                None => panic!("one step asks for more than {MOST_LOTTERIES} shuffles"),
            },
        }
    }

    /// Notes that the first lottery has given a slot its face. Answers the slots that this settles.
    #[inline]
    pub(super) fn dealt(&mut self, slot: usize) -> u64 {
        let first = &mut self.lotteries[0];
        (first.due, first.pool) = (first.due & !(1 << slot), first.pool & !(1 << slot));
        if first.due == 0 {
            *first = Lottery::default();
            self.lotteries.rotate_left(1);
        }
        let in_use = self.lotteries.iter().take_while(|it| it.due != 0);
        let before =
            std::mem::replace(&mut self.unsettled, in_use.fold(0, |all, it| all | it.pool));
        before & !self.unsettled
    }
}
