//! `piecepack perft`.

use std::io::{self, Write};

use crate::failure::Failure;
use crate::{args, interrupt, progress, record};

pub(crate) fn run(args: &args::Perft) -> Result<(), Failure> {
    let table = record::open(&args.file)?;
    interrupt::catch();
    let bar = progress::sequences();
    let count = table.perft(args.depth, &mut |count| {
        bar.set_position(count);
        !interrupt::is_requested()
    });
    bar.finish_and_clear();
    let count = count.ok_or_else(|| {
        Failure::Interrupted(format!("the count is unfinished, at {} so far", bar.position()))
    })?;
    Ok(writeln!(io::stdout(), "{count}")?)
}
