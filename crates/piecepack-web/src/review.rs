//! Reviewing a seat's game, a little with each request. So a client can show progress, no request
//! is long, and the work stops when nobody asks for it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::response::{IntoResponse, Response};
use piecepack_bots::{BotError, BotSpec, Hurry};
use piecepack_core::{Seat, Seed};
use piecepack_table::{Judgement, Review, Table};
use serde::Serialize;

use crate::bot_pool::Work;
use crate::bots::bot_failed;
use crate::game::Game;
use crate::open_table::OpenTable;
use crate::refusal::Refusal;

pub(crate) const WHEN: &str = "a review shows what a seat knew, so it is given";
/// A request starts on no decision after this long.
const STINT: Duration = Duration::from_millis(500);

#[derive(Serialize)]
struct Progress {
    done: usize,
    total: usize,
    #[serde(flatten)]
    review: Option<Review>,
}

/// Judges more of the seat's decisions, and answers with the review if that was the last of them.
pub(crate) async fn go_on(table: &Arc<OpenTable>, seat: Seat) -> Result<Response, Refusal> {
    let _one_at_a_time = table.hint_turn(seat).await?;
    let job = table.share.begin(Work::Search).await;
    let look = move |game: &mut Game| {
        // The host may have restored an unfinished record while this waited.
        game.check_over(WHEN)?;
        Ok((game.history, game.table.copy(), game.judged[seat.index()].clone()))
    };
    let (job, found) = job.wait_for(table.read(look)).await;
    let (history, copy, mut judged) = found?;

    let thought = job.think(move |hurry| {
        let total = judge_more(&*copy, seat, &mut judged, hurry)?;
        let review = (judged.len() == total).then(|| Review::new(&*copy, seat, judged.clone()));
        Ok((Json(Progress { done: judged.len(), total, review }).into_response(), judged))
    });
    // If the client leaves, the hurried judgements are dropped here, and never kept.
    let (job, thought) = thought.await?;
    let (answer, judged) = thought.map_err(bot_failed)?;
    let keep = move |game: &mut Game| {
        game.check_history(history)?;
        game.judged[seat.index()] = judged;
        Ok(answer)
    };
    job.end_with(table.read(keep)).await
}

/// Answers how many decisions the seat has in all.
fn judge_more(
    table: &dyn Table,
    seat: Seat,
    judged: &mut Vec<Judgement>,
    hurry: &Hurry,
) -> Result<usize, BotError> {
    let (steps, start) = (table.recorded().decisions(seat), Instant::now());
    let bot = BotSpec::SEARCH.hurried_by(hurry);
    // The command's own seed, so that both give the same review.
    let mut judge = table.recorded().judge(&bot, Seed::new(0));
    for &step in steps.iter().skip(judged.len()) {
        judged.push(judge(step)?);
        if start.elapsed() >= STINT || hurry.is_raised() {
            break;
        }
    }
    Ok(steps.len())
}
