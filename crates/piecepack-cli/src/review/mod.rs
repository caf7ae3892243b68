//! `piecepack review`.

mod graph;
mod report;

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread;

use piecepack_bots::{BotError, BotSpec};
use piecepack_core::text::Quoted;
use piecepack_core::{Seat, Seed};
use piecepack_table::{Catalogue, Judgement, Picture, Review, Table};

use crate::args::{self, Excerpt, Programs};
use crate::failure::Failure;
use crate::screen::Screen;
use crate::{interrupt, progress, record, screen};

const BOT: &str = "search";
const SEED: Seed = Seed::new(0);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    record: Excerpt,
    /// The seat whose choices are judged, each from what it knew then
    #[arg(long = "as", value_name = "SEAT")]
    seat: String,
    /// Who looks for better choices, such as `search:iterations=20000` or `greedy`
    #[arg(long, value_name = "SPEC", default_value = BOT)]
    bot: String,
    /// The number that decides the bot's guesses
    #[arg(long, value_name = "N", default_value_t = SEED)]
    seed: Seed,
    /// How many threads to think on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::threads())]
    threads: Option<NonZeroUsize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    programs: Programs,
}

pub(crate) fn run(args: &Args, games: &Catalogue) -> Result<(), Failure> {
    let bot = args.programs.bot(&args.bot);
    let bot = bot.map_err(|error| Failure::at("--bot", error))?;
    let table = record::table(args.record.read(games)?);
    let players = table.seats().len();
    let seat = args.seat.trim().parse::<Seat>().ok().filter(|seat| seat.index() < players);
    let seat = seat.ok_or_else(|| {
        let found = Quoted(&args.seat);
        Failure::Input(format!("--as must be a seat from 1 to {players}, not {found}"))
    })?;
    record::warn_of_made_up(&args.record.file, &*table, seat.into());
    table.caveat(&bot).into_iter().for_each(crate::failure::warn);

    interrupt::catch();
    let review = review(&*table, seat, &bot, args.seed, args.threads)?;
    if args.json {
        return Ok(screen::print_json(&review)?);
    }
    let mut screen = Screen::new();
    screen.picture(&report::page(&review, &*table, &bot))?;
    Ok(screen.flush()?)
}

/// What the command would print with no flag but `--as`.
pub(crate) fn page(table: &dyn Table, seat: Seat) -> Result<Picture, Failure> {
    let bot = BOT.parse().map_err(|error| Failure::at(BOT, error))?;
    Ok(report::page(&review(table, seat, &bot, SEED, None)?, table, &bot))
}

fn review(
    table: &dyn Table,
    seat: Seat,
    bot: &BotSpec,
    seed: Seed,
    threads: Option<NonZeroUsize>,
) -> Result<Review, Failure> {
    let judged = judge_all(
        table,
        &table.recorded().decisions(seat),
        &interrupt::hurried(bot),
        seed,
        threads,
    );
    if interrupt::is_requested() {
        return Err(Failure::Interrupted("the review is not finished".to_owned()));
    }
    let judged = judged.map_err(|error| Failure::at(format_args!("`{bot}`"), error))?;
    Ok(Review::new(table, seat, judged))
}

/// Steps are handed out in order, so the first failure is the same for any number of threads.
fn judge_all(
    table: &dyn Table,
    steps: &[usize],
    bot: &BotSpec,
    seed: Seed,
    threads: Option<NonZeroUsize>,
) -> Result<Vec<Judgement>, BotError> {
    let threads = threads.or_else(|| thread::available_parallelism().ok());
    let (bar, next, done) =
        (progress::decisions(steps.len()), AtomicUsize::new(0), Mutex::default());
    let work = || {
        let mut judge = table.recorded().judge(bot, seed);
        while let Some(&step) = steps.get(next.fetch_add(1, Relaxed)) {
            let judged = judge(step);
            if judged.is_err() || interrupt::is_requested() {
                next.store(steps.len(), Relaxed);
            }
            Vec::push(&mut done.lock().unwrap_or_else(PoisonError::into_inner), (step, judged));
            bar.inc(1);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.map_or(1, NonZeroUsize::get).min(steps.len()) {
            // If a thread cannot be had, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let mut done: Vec<_> = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    done.sort_by_key(|&(step, _)| step);
    done.into_iter().map(|(_, judged)| judged).collect()
}
