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

    /// The number of the last lottery that has any of these slots.
    #[inline]
    fn last_with(&self, slots: u64) -> Option<usize> {
        let in_use = self.lotteries.iter().take_while(|it| it.due != 0).enumerate();
        in_use.filter(|(_, it)| it.pool & slots != 0).last().map(|(number, _)| number)
    }

    /// Whether these slots are just what an earlier draw has left.
    #[inline]
    pub(super) fn has_mixed(&self, slots: u64) -> bool {
        self.last_with(slots)
            .map(|it| self.lotteries[it])
            .is_some_and(|it| it.pool & !it.due == slots)
    }

    /// Whether the last lottery to touch these slots has them all, and deals to this one.
    #[inline]
    pub(super) fn is_drawing(&self, slot: usize, pool: u64) -> bool {
        let last = self.last_with(pool).map(|it| self.lotteries[it]);
        last.is_some_and(|it| it.due >> slot & 1 == 1 && pool & !it.pool == 0)
    }

    pub(super) fn add(&mut self, due: u64, pool: u64) {
        self.unsettled |= pool;
        let same_bag = self.last_with(pool).filter(|_| self.has_mixed(pool));
        let number = same_bag.or_else(|| self.lotteries.iter().position(|it| it.due == 0));
        let number = number
            .unwrap_or_else(|| panic!("one step asks for more than {MOST_LOTTERIES} shuffles"));
        self.lotteries[number].due |= due;
        self.lotteries[number].pool |= pool;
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
