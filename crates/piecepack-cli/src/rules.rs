//! `piecepack rules`.

use std::io::{self, Write};

use piecepack_core::text::{Escaped, counted};
use piecepack_table::Catalogue;

use crate::args;
use crate::failure::Failure;

/// The presets come last, as comments, so that the whole is still a rules file.
pub(crate) fn run(args: &args::Rules, games: &Catalogue) -> Result<(), Failure> {
    let game = games.find(&args.game)?;
    let (mut file, mut presets) = (args.options.rules(game)?.rules_file(), game.presets());
    presets.sort_by_key(|&(name, ..)| name);
    for rows in presets.chunk_by(|one, next| one.0 == next.0) {
        let name = rows[0].0;
        file += &format!(
            "\n# `--preset {name}` sets these, and cannot go with a whole file like this one:\n"
        );
        for (_, players, options) in rows {
            let options = if options.is_empty() { "nothing" } else { &options.join(", ") };
            file += &format!("#   for {}: {}\n", counted(players, "player"), Escaped(options));
        }
    }
    Ok(io::stdout().write_all(file.as_bytes())?)
}
