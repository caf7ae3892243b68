//! `piecepack advise`.

use piecepack_table::{Catalogue, Tint};

use crate::failure::Failure;
use crate::screen::{self, Screen};
use crate::{args, entropy, interrupt, record};

pub(crate) fn run(args: &args::Advise, games: &Catalogue) -> Result<(), Failure> {
    let bot = args.programs.bot(&args.bot);
    let bot = bot.map_err(|error| Failure::at("--bot", error))?;
    let (path, table) = (&args.record.file, record::table(args.record.read(games)?));
    // Never the record's own seed, which is no part of what a seat knows.
    let seed = entropy::seed(args.seed)?;
    interrupt::catch();
    let hint = table.advise(&interrupt::hurried(&bot), seed);
    if interrupt::is_requested() {
        return Err(Failure::Interrupted("there is no advice yet".to_owned()));
    }
    let hint = hint.map_err(|error| Failure::at(format_args!("`{bot}`"), error))?;
    let Some(hint) = hint else {
        let why = if table.outcome().is_some() {
            "the game is over"
        } else {
            "the next step is a roll or a draw"
        };
        return Err(Failure::in_file(path, format_args!("no seat has a choice to make: {why}")));
    };
    record::warn_of_made_up(path, &*table, hint.seat().into());
    table.caveat(&bot).into_iter().for_each(crate::failure::warn);
    if args.json {
        #[derive(serde::Serialize)]
        struct Output<'a, T> {
            #[serde(flatten)]
            hint: &'a T,
            seed: String,
        }
        return Ok(screen::print_json(&Output { hint: &hint, seed: seed.to_string() })?);
    }
    let mut screen = Screen::new();
    screen.paragraph(
        Tint::Plain,
        &format!("Advice for seat {} from `{bot}`, with seed {seed}.", hint.seat()),
    )?;
    screen.picture(&hint.picture())?;
    Ok(screen.flush()?)
}
