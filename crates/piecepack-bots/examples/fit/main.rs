//! Fits the weights that a game's bots play by, from self-play alone, and rewrites their file.
//!
//! ```sh
//! cargo run --release -p piecepack-bots --example fit -- GAME [GAMES] [FILE]
//! ```

mod cupboard;
mod sushi;

use std::error::Error;
use std::{env, fs, thread};

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = env::args().skip(1);
    let (fit, games, file): (fn(u64) -> _, _, _) = match words.next().as_deref() {
        Some("choosy-sushi") => (sushi::fit, sushi::GAMES, sushi::FILE),
        Some("under-the-cupboard") => (cupboard::fit, cupboard::GAMES, cupboard::FILE),
        _ => return Err("name the game: choosy-sushi or under-the-cupboard".into()),
    };
    let games = words.next().map_or(Some(games), |word| word.parse().ok());
    let games = games
        .filter(|games| (1..=10_000_000).contains(games))
        .ok_or("GAMES must be from 1 to 10000000")?;
    let file = words.next().unwrap_or_else(|| file.to_owned());
    // A wrong path should not cost a whole fit.
    let opened = fs::File::options().append(true).create(true).open(&file);
    opened.map_err(|error| format!("cannot write {file}: {error}"))?;
    // A line for each name keeps the file readable.
    fs::write(&file, fit(games)?.replace(",\"", ",\n\"").replace("{\"", "{\n\"") + "\n")?;
    println!("wrote {file}");
    Ok(())
}

/// The result of each job, in order.
fn on_all_cores<T: Sync, R: Send>(jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let each = jobs.len().div_ceil(thread::available_parallelism().map_or(1, usize::from)).max(1);
    thread::scope(|scope| {
        let work = &work;
        let workers: Vec<_> = jobs
            .chunks(each)
            .map(|jobs| scope.spawn(move || jobs.iter().map(work).collect::<Vec<_>>()))
            .collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no job panics")).collect()
    })
}
