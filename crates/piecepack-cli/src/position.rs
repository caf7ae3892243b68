//! `piecepack position`.

use std::io::{self, Write};

use piecepack_core::Viewer;
use piecepack_table::Catalogue;

use crate::failure::Failure;
use crate::{args, record};

pub(crate) fn run(args: &args::Position, games: &Catalogue) -> Result<(), Failure> {
    let (path, record) = (&args.record.file, args.record.read(games)?);
    let viewer = record::viewer(args.viewer.as_deref(), &*record)?;
    let text = record.position(viewer).map_err(|error| Failure::in_file(path, error))?;
    let keeps_unknowns =
        viewer == Viewer::Referee && record.step_count() == 0 && !record.has_seed();
    if !keeps_unknowns {
        record::warn_of_made_up(path, &*record::table(record), viewer);
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}
