//! Bots at work: playing their seats, beating the clock and giving hints.

use std::num::NonZeroUsize;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use piecepack_bots::BotSpec;
use piecepack_core::{Seat, Seed};
use piecepack_table::{Hint, Table};
use tokio::sync::{Semaphore, watch};

use crate::game::Game;
use crate::refusal::Refusal;
use crate::room::{Room, off_thread};

const MOST_HINTS: usize = 8;
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(1);

/// Turns to think, in queues of one turn for each core, so that a quick bot or a hint never waits
/// behind a bot's search, nor a person behind tables of bots alone.
#[derive(Debug)]
pub(crate) struct Thinkers {
    quick: Arc<Semaphore>,
    searching: Arc<Semaphore>,
    bots_alone: Arc<Semaphore>,
    hinting: Arc<Semaphore>,
    hints: Semaphore,
}

/// A decision for a bot, with a copy of the table, so that the room is free while it thinks.
struct Task {
    seat: Seat,
    shown: usize,
    bot: BotSpec,
    has_person: bool,
    table: Box<dyn Table>,
}

enum Next {
    Think(Task),
    /// Until something changes, or the clock runs out.
    Wait(Option<Instant>),
}

impl Thinkers {
    pub(crate) fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let turns = || Arc::new(Semaphore::new(cores));
        Self {
            quick: turns(),
            searching: turns(),
            bots_alone: turns(),
            hinting: turns(),
            hints: Semaphore::new(MOST_HINTS),
        }
    }

    /// Advice for the seat to act at this copy of a table.
    pub(crate) async fn hint(&self, table: Box<dyn Table>) -> Result<Option<Hint>, Refusal> {
        let _queued = self.hints.try_acquire().map_err(|_| {
            Refusal::too_many(format_args!(
                "the server is at its limit of {MOST_HINTS} hints at once"
            ))
        })?;
        // Not the game's seed, of which a hint must give nothing away.
        let seed = Seed::new(table.step() as u64);
        let advice = think(&self.hinting, move || table.advise(&BotSpec::SEARCH, seed));
        advice.await?.map_err(bot_failed)
    }

    /// Takes the bots' decisions in a room for as long as it is in memory, without keeping it there.
    pub(crate) async fn attend(
        self: Arc<Self>,
        room: Weak<Room>,
        mut changes: watch::Receiver<()>,
    ) {
        loop {
            changes.mark_unchanged();
            let next = match room.upgrade() {
                Some(room) => room.read(|game| Ok(game.next())).await,
                None => return,
            };
            match next.unwrap_or(Next::Wait(None)) {
                Next::Think(task) => {
                    if self.carry_out(task, &room).await.is_err_and(|refusal| refusal.is_fault()) {
                        tokio::time::sleep(PAUSE_AFTER_FAULT).await;
                    }
                }
                Next::Wait(Some(deadline)) => {
                    let _ = tokio::time::timeout_at(deadline.into(), changes.changed()).await;
                }
                Next::Wait(None) => _ = changes.changed().await,
            }
        }
    }

    async fn carry_out(&self, task: Task, room: &Weak<Room>) -> Result<(), Refusal> {
        let Task { seat, shown, bot, has_person, mut table } = task;
        let turns = match (bot.budget(), has_person) {
            (None, _) => &self.quick,
            (Some(_), true) => &self.searching,
            (Some(_), false) => &self.bots_alone,
        };
        let place = table.step();
        let choice = think(turns, move || table.play_bot(&bot).map(|_| table.action(place)));
        let choice = choice.await?.map_err(bot_failed)?;
        let Some((action, room)) = choice.zip(room.upgrade()) else { return Ok(()) };
        room.change(move |game| {
            // A person may have played, or taken the seat back, while the bot thought.
            game.check_decision(seat, shown)?;
            game.due(seat).ok_or_else(|| Refusal::conflict("the seat was taken back"))?;
            game.play(seat, &action)
        })
        .await
    }
}

async fn think<T: Send + 'static>(
    turns: &Arc<Semaphore>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    let turn = Arc::clone(turns).acquire_owned().await;
    off_thread(move || {
        let _turn = turn;
        work()
    })
    .await
}

impl Game {
    /// The bot that is to take this seat's decision now, if any is.
    fn due(&self, seat: Seat) -> Option<BotSpec> {
        let is_late = self.deadline().is_some_and(|deadline| deadline <= Instant::now());
        self.bot(seat).or_else(|| is_late.then(BotSpec::default))
    }

    fn next(&self) -> Next {
        let has_person = self.seating.seats.iter().any(|chair| chair.player.0.bot().is_none());
        let task = |seat| {
            let (bot, table) = (self.due(seat)?, self.table.ahead(seat)?);
            Some(Task { seat, shown: self.table.step(), bot, has_person, table })
        };
        self.waiting_for().iter().find_map(task).map_or(Next::Wait(self.deadline()), Next::Think)
    }
}

fn bot_failed(_: piecepack_bots::BotError) -> Refusal {
    // Its answer could be a secret pick, so it stays out of the log.
    Refusal::fault("a bot failed", "it gave no legal action")
}
