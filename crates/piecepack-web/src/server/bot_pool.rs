//! Sharing the cores among tables.
//!
//! Work that may go on for long, or that many tables may want at once, is a [`Job`]: a bot's step,
//! a hint, an event, the next piece of a long answer. One job runs on each core, and gives it up
//! after a [`SLICE`]. The core then goes to the job whose account has had the least time.
//!
//! Each table with a player present has an account. All tables that are only watched have one
//! between them, and so have all the rest, so a thousand of those weigh no more than one.
//!
//! Those two accounts get a quarter of a share each, and unused time goes to whoever wants it. A
//! person is present while their stream is open, and for 30 seconds after a request. One who has
//! handed their seat to a bot only watches, and so does one who has run out of time, until they act
//! again.

use std::pin::pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use piecepack_bots::Hurry;
use tokio::sync::oneshot;

use super::threads::{lock, off_thread};
use crate::game::Presence;
use crate::refusal::Refusal;

const SLICE: Duration = Duration::from_millis(5);
/// How long someone counts as present after a request. An open stream renews that in time.
const PRESENT_FOR: Duration = Duration::from_secs(30);
/// A table with no player present is charged this many times the time that it uses.
const CHARGE_WITHOUT_PLAYERS: u32 = 4;
/// A search holds a thread and its tree even while it waits, so their number is limited: for each
/// core, with one limit for each [`Presence`], and for each table.
const MOST_SEARCHES_PER_CORE: [usize; 3] = [8, 4, 1];
const MOST_SEARCHES_PER_TABLE: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    /// It takes about a slice at most.
    Brief,
    /// It may [`think`](Job::think) for as long as it likes.
    Search,
}

#[derive(Debug)]
pub(crate) struct BotPool {
    queue: Mutex<Queue>,
    tickets: AtomicU64,
}

/// One table's claim on the pool. Its clones are the same claim.
#[derive(Debug, Clone)]
pub(crate) struct Share {
    pool: Arc<BotPool>,
    usage: Arc<Mutex<Usage>>,
}

/// Work that has begun. Dropping it frees its core.
#[derive(Debug)]
pub(crate) struct Job {
    share: Share,
    ticket: u64,
    slice_began: Mutex<Instant>,
}

#[derive(Debug, Default)]
struct Usage {
    /// When a player and a spectator were last seen.
    seen: [Option<Instant>; 2],
    account: Duration,
    /// The number of its last slice, so that tables with a common account take turns.
    last_slice: u64,
    searches: usize,
}

#[derive(Debug, Default)]
struct Queue {
    cores: usize,
    waiting: Vec<Waiting>,
    running: Vec<Running>,
    /// The searches that have begun, and who was present then.
    searches: Vec<(u64, Presence)>,
    watched_account: Duration,
    unwatched_account: Duration,
    /// The time used by the account that was served last. Lower accounts are raised to this, so a
    /// newcomer cannot keep the others waiting while it catches up.
    floor: Duration,
    slices: u64,
}

#[derive(Debug)]
struct Waiting {
    ticket: u64,
    usage: Arc<Mutex<Usage>>,
    begins_search: bool,
    wake: oneshot::Sender<()>,
}

#[derive(Debug)]
struct Running {
    ticket: u64,
    presence: Presence,
    since: Instant,
}

impl BotPool {
    pub(crate) fn new(cores: usize) -> Arc<Self> {
        Arc::new(Self { queue: Queue { cores, ..Queue::default() }.into(), tickets: 0.into() })
    }

    /// How many threads its jobs can occupy.
    pub(crate) fn most_threads(cores: usize) -> usize {
        cores * (1 + MOST_SEARCHES_PER_CORE.iter().sum::<usize>())
    }

    pub(crate) fn share(self: &Arc<Self>) -> Share {
        Share { pool: Arc::clone(self), usage: Arc::default() }
    }
}

impl Share {
    /// Notes that a player or a spectator is at the table now.
    pub(crate) fn see(&self, presence: Presence) {
        if let Some(seen) = lock(&self.usage).seen.get_mut(presence as usize) {
            *seen = Some(Instant::now());
        }
    }

    /// Counts no player as present until one is seen again.
    pub(crate) fn forget_players(&self) {
        lock(&self.usage).seen[Presence::Player as usize] = None;
    }

    pub(crate) fn presence(&self) -> Presence {
        lock(&self.usage).presence(Instant::now())
    }

    /// Waits for a core.
    pub(crate) async fn begin(&self, work: Work) -> Job {
        let ticket = self.pool.tickets.fetch_add(1, Ordering::Relaxed);
        let job = Job { share: self.clone(), ticket, slice_began: Instant::now().into() };
        let _ = job.queue_up(work == Work::Search).await;
        job.note_slice();
        job
    }

    /// Does brief work, which may wait for a table or the disk, when the table's turn comes.
    pub(crate) async fn in_turn<T>(&self, work: impl Future<Output = T>) -> T {
        self.begin(Work::Brief).await.end_with(work).await
    }
}

impl Job {
    /// Does brief work that may wait for a table or the disk, and then has a core again.
    pub(crate) async fn wait_for<T>(self, work: impl Future<Output = T>) -> (Self, T) {
        let (job, done) = self.lend(work).await;
        if job.is_slice_over() {
            let _ = job.queue_up(false).await;
            job.note_slice();
        }
        (job, done)
    }

    /// Ends the job with brief work that may wait for a table or the disk.
    pub(crate) async fn end_with<T>(self, work: impl Future<Output = T>) -> T {
        self.lend(work).await.1
    }

    /// Computes on a thread of its own. `work` must look at the signal often, which is when it
    /// gives way to others. The signal is raised once nobody waits for the result.
    pub(crate) async fn think<T: Send + 'static>(
        self,
        work: impl FnOnce(&Hurry) -> T + Send + 'static,
    ) -> Result<(Self, T), Refusal> {
        struct RaiseOnDrop(Hurry);
        impl Drop for RaiseOnDrop {
            fn drop(&mut self) {
                self.0.raise();
            }
        }
        let (job, signal) = (Arc::new(self), RaiseOnDrop(Hurry::default()));
        let weak_job = Arc::downgrade(&job);
        let hurry = signal.0.clone().pausing(move || {
            if let Some(job) = weak_job.upgrade().filter(|job| job.is_slice_over()) {
                let _ = job.queue_up(false).blocking_recv();
                job.note_slice();
            }
        });
        let (done, job) = off_thread(move || (work(&hurry), Arc::into_inner(job))).await?;
        let job = job.ok_or_else(|| Refusal::fault("a bot failed", "it left a thread running"))?;
        Ok((job, done))
    }

    /// Keeps the core for `work`, but not for longer than a slice, since it may only be waiting.
    async fn lend<T>(self, work: impl Future<Output = T>) -> (Self, T) {
        let mut work = pin!(work);
        if let Ok(done) = tokio::time::timeout(SLICE, &mut work).await {
            return (self, done);
        }
        self.rearrange(|_| {});
        let done = work.await;
        (self, done)
    }

    fn queue_up(&self, begins_search: bool) -> oneshot::Receiver<()> {
        let ((wake, woken), usage) = (oneshot::channel(), Arc::clone(&self.share.usage));
        let waiting = Waiting { ticket: self.ticket, usage, begins_search, wake };
        self.rearrange(|queue| queue.waiting.push(waiting));
        woken
    }

    /// Gives up the core if it has one, changes the queue, and hands out the cores that are free.
    fn rearrange(&self, change: impl FnOnce(&mut Queue)) {
        let mut queue = lock(&self.share.pool.queue);
        queue.charge(self.ticket, &mut lock(&self.share.usage));
        change(&mut queue);
        while queue.running.len() < queue.cores
            && let Some(next) = queue.next()
        {
            queue.run(next);
        }
    }

    fn note_slice(&self) {
        *lock(&self.slice_began) = Instant::now();
    }

    fn is_slice_over(&self) -> bool {
        lock(&self.slice_began).elapsed() >= SLICE
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.rearrange(|queue| {
            queue.waiting.retain(|job| job.ticket != self.ticket);
            let ended = queue.searches.extract_if(.., |search| search.0 == self.ticket).count();
            lock(&self.share.usage).searches -= ended;
        });
    }
}

impl Usage {
    fn presence(&self, now: Instant) -> Presence {
        match self.seen.map(|seen| seen.is_some_and(|seen| now < seen + PRESENT_FOR)) {
            [true, _] => Presence::Player,
            [_, true] => Presence::Spectator,
            _ => Presence::Nobody,
        }
    }
}

impl Queue {
    fn account<'a>(&'a mut self, usage: &'a mut Usage, presence: Presence) -> &'a mut Duration {
        match presence {
            Presence::Player => &mut usage.account,
            Presence::Spectator => &mut self.watched_account,
            Presence::Nobody => &mut self.unwatched_account,
        }
    }

    fn charge(&mut self, ticket: u64, usage: &mut Usage) {
        if let Some(index) = self.running.iter().position(|job| job.ticket == ticket) {
            let Running { presence, since, .. } = self.running.swap_remove(index);
            let times = if presence == Presence::Player { 1 } else { CHARGE_WITHOUT_PLAYERS };
            *self.account(usage, presence) += since.elapsed() * times;
        }
    }

    /// The index of the waiting job that is to run next, and who is at its table.
    fn next(&self) -> Option<(usize, Presence)> {
        let (now, mut room) = (Instant::now(), MOST_SEARCHES_PER_CORE.map(|n| n * self.cores));
        self.searches.iter().for_each(|&(_, presence)| room[presence as usize] -= 1);
        let rank = |(index, job): (usize, &Waiting)| {
            let usage = lock(&job.usage);
            let presence = usage.presence(now);
            let account = [usage.account, self.watched_account, self.unwatched_account];
            let account = account[presence as usize].max(self.floor);
            let has_room = room[presence as usize] > 0 && usage.searches < MOST_SEARCHES_PER_TABLE;
            (has_room || !job.begins_search).then_some((account, presence, usage.last_slice, index))
        };
        let (_, presence, _, index) = self.waiting.iter().enumerate().filter_map(rank).min()?;
        Some((index, presence))
    }

    fn run(&mut self, (index, presence): (usize, Presence)) {
        let Waiting { ticket, usage, begins_search, wake } = self.waiting.remove(index);
        let (mut usage, floor) = (lock(&usage), self.floor);
        let account = self.account(&mut usage, presence);
        *account = floor.max(*account);
        self.floor = *account;
        self.slices += 1;
        usage.last_slice = self.slices;
        if begins_search {
            usage.searches += 1;
            self.searches.push((ticket, presence));
        }
        self.running.push(Running { ticket, presence, since: Instant::now() });
        // If nobody listens, the job is being dropped, and that frees the core.
        let _ = wake.send(());
    }
}

#[cfg(test)]
mod tests {
    use std::pin::Pin;

    use futures_util::FutureExt;

    use super::*;

    type Asked<'a> = Pin<Box<dyn Future<Output = Job> + 'a>>;

    fn table(pool: &Arc<BotPool>, presence: Presence) -> Share {
        let share = pool.share();
        share.see(presence);
        share
    }

    fn running(share: &Share, work: Work) -> Job {
        share.begin(work).now_or_never().unwrap()
    }

    fn waiting(share: &Share, work: Work) -> Asked<'_> {
        let mut asked: Asked<'_> = Box::pin(share.begin(work));
        assert!((&mut asked).now_or_never().is_none());
        asked
    }

    /// Ends a job's slice as if it had lasted this long, and keeps the job.
    fn pause_after(job: &Job, seconds: u64) {
        let mut queue = lock(&job.share.pool.queue);
        let running = queue.running.iter_mut().find(|one| one.ticket == job.ticket).unwrap();
        running.since -= Duration::from_secs(seconds);
        drop(queue);
        job.rearrange(|_| {});
    }

    #[test]
    fn a_player_goes_before_a_spectator_and_both_before_a_crowd_that_asked_first() {
        let pool = BotPool::new(1);
        let crowd = [(); 100].map(|()| table(&pool, Presence::Nobody));
        let [watched, played] = [Presence::Spectator, Presence::Player].map(|p| table(&pool, p));
        let first = running(&crowd[0], Work::Brief);
        let mut rest: Vec<_> = crowd.iter().map(|share| waiting(share, Work::Brief)).collect();
        let (spectator, player) = (waiting(&watched, Work::Brief), waiting(&played, Work::Brief));
        drop(first);
        drop(player.now_or_never().unwrap());
        drop(spectator.now_or_never().unwrap());
        assert!(rest.remove(1).now_or_never().is_some(), "the first has had its turn");
    }

    #[test]
    fn the_table_that_has_had_less_goes_first_and_an_empty_one_is_not_starved() {
        let pool = BotPool::new(1);
        let [greedy, modest] = [(); 2].map(|()| table(&pool, Presence::Player));
        let empty = table(&pool, Presence::Nobody);
        let first = running(&greedy, Work::Brief);
        let [again, other, last] = [&greedy, &modest, &empty].map(|s| waiting(s, Work::Brief));
        pause_after(&first, 1);
        pause_after(&other.now_or_never().unwrap(), 2);
        drop(last.now_or_never().unwrap());
        assert!(again.now_or_never().is_some());
    }

    #[test]
    fn a_table_cannot_begin_every_search() {
        let pool = BotPool::new(1);
        let [greedy, modest] = [(); 2].map(|()| table(&pool, Presence::Player));
        let begun = [(); MOST_SEARCHES_PER_TABLE].map(|()| {
            let job = running(&greedy, Work::Search);
            pause_after(&job, 0);
            job
        });
        let one_more = waiting(&greedy, Work::Search);
        drop((running(&modest, Work::Search), begun));
        assert!(one_more.now_or_never().is_some());
    }

    #[tokio::test]
    async fn a_search_gives_way_and_stops_once_nobody_waits_for_it() {
        let pool = BotPool::new(1);
        let [slow, quick] = [Presence::Nobody, Presence::Player].map(|p| table(&pool, p));
        let endless = slow.begin(Work::Search).await.think(|hurry| while !hurry.is_raised() {});
        tokio::select! {
            biased;
            _ = endless => panic!("nothing has raised the signal"),
            () = quick.in_turn(async {}) => {}
        }
        // There is one place for such a search, so this one begins only when the first has ended.
        slow.begin(Work::Search).await;
    }
}
