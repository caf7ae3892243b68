//! `--vary`: from lists of values to a grid of rules.

use piecepack_bots::BotSpec;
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
    bots: &[BotSpec],
) -> Result<Vec<Proposal>, Failure> {
    let mut grid = vec![(Vec::new(), args.options.seated_settings(game)?)];
    let mut keys: Vec<String> = Vec::new();
    for typed in &args.vary {
        let refuse = |cause: &dyn std::fmt::Display| {
            Failure::at(format_args!("--vary {}", Quoted(typed)), cause)
        };
        let (key, values) = typed.split_once('=').ok_or_else(|| refuse(&"expected KEY=A,B,…"))?;
        let (key, values): (_, Vec<_>) =
            (key.trim().to_ascii_lowercase(), list::split(values).map(str::trim).collect());
        if keys.contains(&key) {
            return Err(refuse(&"this option is varied twice; give all its values at once"));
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
        keys.push(key);
    }
    let propose = |(labels, settings): (Vec<String>, piecepack_core::options::Settings)| {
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
