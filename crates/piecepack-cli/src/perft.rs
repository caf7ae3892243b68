//! `piecepack perft`.

use std::io::{self, Write};

use piecepack_core::Viewer;
use piecepack_table::Catalogue;

use crate::failure::{self, Failure};
use crate::{args, interrupt, progress, record};

pub(crate) fn run(args: &args::Perft, games: &Catalogue) -> Result<(), Failure> {
    let table = record::table(record::read(&args.file, games)?);
    if table.recorded().has_made_up(Viewer::Referee) {
        let cause = "the position leaves secrets unknown, so the count is for one way to deal them";
        failure::warn(format_args!("{}: {cause}", args.file.display()));
    }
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
