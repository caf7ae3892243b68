//! `--vary`: from lists of values to a grid of rules.

use piecepack_bots::BotSpec;
use piecepack_core::options::Settings;
use piecepack_core::text::Quoted;
use piecepack_table::{Entry, Proposal};

use crate::args::Playtest;
use crate::failure::Failure;
use crate::list;

const MOST_TRIALS: usize = 256;

/// Every combination of the values, with the last option changing fastest. With no `--vary` that is
/// just the rules as given.
pub(super) fn proposals(
    game: &dyn Entry,
    args: &Playtest,
    base: Settings,
    bots: &[BotSpec],
) -> Result<Vec<Proposal>, Failure> {
    let mut grid = vec![(Vec::new(), args.options.seated_settings(game, base)?)];
    let mut varied: Vec<(String, Vec<&str>)> = Vec::new();
    for typed in &args.vary {
        let refuse = |cause: &dyn std::fmt::Display| {
            Failure::at(format_args!("--vary {}", Quoted(typed)), cause)
        };
        let (key, values) = typed.split_once('=').ok_or_else(|| refuse(&"expected KEY=A,B,…"))?;
        let (key, values): (_, Vec<_>) =
            (key.trim().to_ascii_lowercase(), list::split(values).map(str::trim).collect());
        if let Some((earlier, _)) =
            varied.iter().find(|(earlier, values)| undoes(&key, earlier, values))
        {
            return Err(refuse(&format_args!(
                "an option is varied twice, here and in {}; give all its values at once",
                Quoted(earlier)
            )));
        } else if grid.len() * values.len() > MOST_TRIALS {
            return Err(refuse(&format_args!(
                "the grid is larger than the limit of {MOST_TRIALS} trials"
            )));
        } else if let Some(twin) = (1..values.len()).find(|&at| values[..at].contains(&values[at]))
        {
            return Err(refuse(&format_args!("{} is given twice", Quoted(values[twin]))));
        }
        let mut wider = Vec::new();
        for (labels, settings) in &grid {
            for value in &values {
                let mut settings = settings.clone();
                settings
                    .set(&key, value)
                    .and_then(|settings| game.rules(settings))
                    .map_err(|error| refuse(&error))?;
                wider.push(([&labels[..], &[format!("{key}={value}")]].concat(), settings));
            }
        }
        grid = wider;
        varied.push((key, values));
    }
    let propose = |(labels, settings): (Vec<String>, Settings)| {
        let players = settings.players().unwrap_or(bots.len());
        let bots = match bots {
            _ if players == bots.len() => bots.to_vec(),
            [first, rest @ ..] if rest.iter().all(|bot| bot == first) => {
                vec![first.clone(); players]
            }
            _ => {
                return Err(Failure::at(
                    "--vary",
                    "to vary `players`, give every seat the same bot",
                ));
            }
        };
        Ok(Proposal::new(labels.join(", "), settings, bots))
    };
    grid.into_iter().map(propose).collect()
}

/// Whether setting `key` would undo any of what an `earlier` key was set to, and so make its label
/// false: as the same option, as a table that holds it, or as an entry that its tables give.
fn undoes(key: &str, earlier: &str, values: &[&str]) -> bool {
    let entry = key.rsplit('.').next().unwrap_or(key).trim();
    let gives_entry = |table: &&str| table.to_ascii_lowercase().contains(entry);
    covers(key, earlier) || covers(earlier, key) && values.iter().any(gives_entry)
}

/// Whether `outer` is the option `inner` or a table that holds it. A key has many spellings, so
/// this tries whether setting the one leaves any trace of the other.
fn covers(outer: &str, inner: &str) -> bool {
    let (mut both, mut alone) = (Settings::new(), Settings::new());
    let both = both.set(inner, "{ trace = 0 }").and_then(|both| both.set(outer, "0"));
    both.is_ok_and(|both| alone.set(outer, "0").is_ok_and(|alone| both == alone))
}
