//! Bots at work: playing their seats, beating the clock and giving hints.

use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};

use piecepack_bots::{BotError, BotSpec};
use piecepack_core::{Seat, Seed};
use piecepack_table::{Hint, Table};
use tokio::sync::watch;

use crate::bot_pool::{Share, Work};
use crate::game::Game;
use crate::open_table::OpenTable;
use crate::refusal::Refusal;
use crate::seating::StandIn;

/// How long to wait before a step that could not be saved is tried again.
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(2);
/// A timer stands still while the computer sleeps, and a deadline does not.
const LONGEST_TIMER: Duration = Duration::from_secs(60);

enum Next {
    Think(Seat, BotSpec),
    /// Until something changes, or the clock runs out.
    Wait(Option<SystemTime>),
    /// The record cannot be written at present.
    Retry,
}

/// Advice for the seat's decision, and the step that the game was at.
pub(crate) async fn hint(
    table: &Arc<OpenTable>,
    seat: Seat,
) -> Result<(usize, Option<Hint>), Refusal> {
    let _one_at_a_time = table.hint_turn(seat).await?;
    let job = table.share.begin(Work::Search).await;
    let (job, copy) = job.wait_for(table.read(move |game| game.copy_for(seat))).await;
    let (step, copy) = copy?;
    // Seeded by the step: with the game's own, a hint could give that seed away.
    let seed = Seed::new(copy.step() as u64);
    let advice = job.think(move |hurry| copy.advise(&BotSpec::SEARCH.hurried_by(hurry), seed));
    Ok((step, advice.await?.1.map_err(bot_failed)?))
}

/// Plays the bots of a table until it leaves memory. This task does not keep it in memory.
pub(crate) fn attend(table: &Arc<OpenTable>) {
    let (share, changes, mut end) = (table.share.clone(), table.changes(), table.changes());
    let table = Arc::downgrade(table);
    tokio::spawn(async move {
        tokio::select! {
            () = keep_playing(table, share, changes) => {}
            () = async { while end.changed().await.is_ok() {} } => {}
        }
    });
}

async fn keep_playing(table: Weak<OpenTable>, share: Share, mut changes: watch::Receiver<()>) {
    loop {
        changes.mark_unchanged();
        let next = match table.upgrade() {
            Some(table) if table.is_unloaded() => Ok(Next::Wait(None)),
            Some(table) => table.read(|game| Ok(game.next())).await,
            None => return,
        };
        // A table that cannot be read is left until a request finds it mended.
        match next.unwrap_or(Next::Wait(None)) {
            Next::Think(seat, bot) => {
                let played = play(&table, &share, seat, bot).await;
                if played.is_err_and(|refusal| refusal.is_fault()) {
                    tokio::time::sleep(PAUSE_AFTER_FAULT).await;
                }
            }
            Next::Wait(Some(deadline)) => {
                let left = deadline.duration_since(SystemTime::now()).unwrap_or_default();
                let _ = tokio::time::timeout(left.min(LONGEST_TIMER), changes.changed()).await;
            }
            Next::Wait(None) => _ = changes.changed().await,
            Next::Retry => tokio::time::sleep(PAUSE_AFTER_FAULT).await,
        }
    }
}

/// Plays one bot's step. The bot thinks on a copy, so that requests can use the table meanwhile.
async fn play(
    table: &Weak<OpenTable>,
    share: &Share,
    seat: Seat,
    bot: BotSpec,
) -> Result<(), Refusal> {
    let open = || table.upgrade().ok_or_else(|| Refusal::conflict("the table has left memory"));
    let job = share.begin(if bot.budget().is_some() { Work::Search } else { Work::Brief }).await;
    let expected = bot.clone();
    let look = move |game: &mut Game| {
        game.check_due(seat, &expected)?;
        Ok((game.history, game.copy_for(seat)?))
    };
    let (job, copy) = job.wait_for(async { open()?.read(look).await }).await;
    let (history, (shown, mut copy)) = copy?;

    let (place, spec) = (copy.step(), bot.clone());
    let choice =
        job.think(move |hurry| copy.play_bot(&spec.hurried_by(hurry)).map(|_| copy.action(place)));
    let (job, choice) = choice.await?;
    let Some(action) = choice.map_err(bot_failed)? else { return Ok(()) };

    let save = move |game: &mut Game| {
        // A person may have played or taken the seat back, or the host have restored the record.
        game.check_history(history)?;
        game.check_decision(seat, shown)?;
        game.check_due(seat, &bot)?;
        let by = if game.bot(seat).is_some() { StandIn::Bot } else { StandIn::Clock };
        if by == StandIn::Clock {
            game.share.forget_players();
        }
        game.play(seat, &action, Some(by))
    };
    job.end_with(async { open()?.change(save).await }).await
}

impl Game {
    /// The bot that is to take this seat's decision now, if any is.
    fn due(&self, seat: Seat) -> Option<BotSpec> {
        if self.paused_for().contains(seat) {
            return None;
        }
        let is_late = self.deadline().is_some_and(|deadline| deadline <= SystemTime::now());
        self.bot(seat).or_else(|| is_late.then(BotSpec::default))
    }

    fn check_due(&self, seat: Seat, bot: &BotSpec) -> Result<(), Refusal> {
        let due = self.due(seat).filter(|due| due == bot);
        due.map(drop).ok_or_else(|| Refusal::conflict("the seat has changed hands"))
    }

    fn next(&self) -> Next {
        if self.is_read_only() {
            return Next::Retry;
        }
        let think = |seat| Some(Next::Think(seat, self.due(seat)?));
        self.waiting_for().iter().find_map(think).unwrap_or(Next::Wait(self.deadline()))
    }

    /// The present step, and a copy of the table at the seat's decision.
    fn copy_for(&self, seat: Seat) -> Result<(usize, Box<dyn Table>), Refusal> {
        let step = self.table.step();
        self.check_decision(seat, step)?;
        Ok((step, self.table.ahead(seat).ok_or_else(|| Refusal::conflict("there is no decision"))?))
    }
}

pub(crate) fn bot_failed(_: BotError) -> Refusal {
    // Its answer could be a secret pick, so it stays out of the log.
    Refusal::fault("a bot failed", "it gave no legal action")
}
