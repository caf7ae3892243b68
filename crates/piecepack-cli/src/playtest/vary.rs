//! `--vary`: from lists of values to a grid of rules.

use piecepack_bots::BotSpec;
use piecepack_core::options::Settings;
use piecepack_core::text::Quoted;
use piecepack_table::{Entry, Grid, Proposal};

use crate::args::Playtest;
use crate::failure::Failure;
use crate::list;

/// A trial for every combination of the values. With no `--vary` that is just the rules as given.
pub(super) fn proposals(
    game: &dyn Entry,
    args: &Playtest,
    base: Settings,
    bots: &[BotSpec],
) -> Result<Vec<Proposal>, Failure> {
    let mut grid = Grid::new(game, args.options.seated_settings(game, base)?);
    for typed in &args.vary {
        let refuse = |cause: &str| Failure::at(format_args!("--vary {}", Quoted(typed)), cause);
        let (key, values) = typed.split_once('=').ok_or_else(|| refuse("expected KEY=A,B,…"))?;
        let values: Vec<_> = list::split(values).collect();
        grid.vary(key, &values).map_err(|cause| refuse(&cause))?;
    }
    let trials = grid.seated(bots).map_err(|cause| Failure::at("--vary", cause))?;
    let propose =
        |(label, settings, bots): (String, _, Vec<_>)| Proposal::new(label, settings, bots);
    Ok(trials.into_iter().map(propose).collect())
}
