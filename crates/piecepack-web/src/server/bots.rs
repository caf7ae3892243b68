//! Bots at work: playing their seats, beating the clock, and giving hints and reviews.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant, SystemTime};

use piecepack_bots::BotSpec;
use piecepack_core::Seat;
use serde_json::Value;
use tokio::sync::watch;

use super::bot_pool::{Share, Work};
use super::open_table::OpenTable;
use crate::game::Game;
use crate::refusal::Refusal;
use crate::seating::StandIn;

/// How long to wait before a step that could not be saved is tried again.
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(2);
/// A timer stands still while the computer sleeps, and a deadline does not.
const LONGEST_TIMER: Duration = Duration::from_secs(60);

/// A request for a review starts on no decision after this long.
const STINT: Duration = Duration::from_millis(500);

enum Next {
    Think(Seat, BotSpec),
    /// Until something changes, or the clock runs out.
    Wait(Option<SystemTime>),
    /// The record cannot be written at present.
    Retry,
}

/// Advice for the seat's decision.
pub(crate) async fn hint(table: &Arc<OpenTable>, seat: Seat) -> Result<Value, Refusal> {
    let _one_at_a_time = table.hint_turn(seat).await?;
    let job = table.share.begin(Work::Search).await;
    let (job, turn) = job.wait_for(table.read(move |game| game.turn(seat))).await;
    let turn = turn?;
    job.think(move |hurry| turn.advise(hurry)).await?.1
}

/// Judges more of a seat's decisions. A review takes many such requests, so that a client can show
/// progress, and the work stops when nobody asks for it.
pub(crate) async fn review(table: &Arc<OpenTable>, seat: Seat) -> Result<Value, Refusal> {
    let _one_at_a_time = table.hint_turn(seat).await?;
    let job = table.share.begin(Work::Search).await;
    let (job, found) =
        job.wait_for(table.read(move |game| game.reviewing(&seat.to_string()))).await;
    let mut reviewing = found?;
    let thought = job.think(move |hurry| {
        let start = Instant::now();
        (reviewing.go_on(hurry, || start.elapsed() >= STINT), reviewing)
    });
    // If the client leaves, the hurried judgements are dropped here, and never kept.
    let (job, (answer, reviewing)) = thought.await?;
    job.end_with(table.read(move |game| reviewing.keep(game).and(answer))).await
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
            Some(table) => table.read(|game| Ok(next(game))).await,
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

/// Plays one bot's step.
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
        game.turn(seat)
    };
    let (job, turn) = job.wait_for(async { open()?.read(look).await }).await;
    let (mut turn, spec) = (turn?, bot.clone());
    let (job, (action, turn)) =
        job.think(move |hurry| (turn.choose(&spec.hurried_by(hurry)), turn)).await?;
    let (action, share) = (action?, share.clone());
    let save = move |game: &mut Game| {
        if game.finish(&turn, &bot, &action)? == StandIn::Clock {
            share.forget_players();
        }
        Ok(())
    };
    job.end_with(async { open()?.change(save).await }).await
}

fn next(game: &Game) -> Next {
    match game.next_bot() {
        _ if game.is_read_only() => Next::Retry,
        Some((seat, bot)) => Next::Think(seat, bot),
        None => Next::Wait(game.deadline()),
    }
}
