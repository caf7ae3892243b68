//! `piecepack report`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use piecepack_core::options::Settings;
use piecepack_core::record::Reader;
use piecepack_lab::{Goal, Job};
use piecepack_table::Catalogue;

use super::job::{Common, Forms};
use crate::failure::{self, Failure};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Records, or folders of them, such as a server's data folder
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The game to report on, if the records are of several [default: the one with the most]
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// Write a row for each game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print every figure, and not just a summary
    #[arg(long, conflicts_with = "json")]
    full: bool,
    #[command(flatten)]
    forms: Forms,
}

pub(crate) fn run(args: &Args, catalogue: &Catalogue) -> Result<(), Failure> {
    let (mut games, mut left_out) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for given in &args.files {
        for path in records(given).map_err(|error| Failure::in_file(given, error))? {
            let name = path.file_name().unwrap_or_default().display().to_string();
            match catalogue.open_record(&path) {
                Ok(recorded) => {
                    let text = recorded.record.text();
                    let reader =
                        Reader::new(text.as_bytes()).map_err(|it| Failure::in_file(&path, it))?;
                    let game = games.entry(reader.game().to_owned()).or_default();
                    game.push((name, text));
                }
                Err(error) => {
                    failure::warn(error);
                    left_out.entry("unreadable".to_owned()).or_default().push(name);
                }
            }
        }
    }
    let most = games.iter().min_by_key(|(_, records)| Reverse(records.len())).map(|it| it.0);
    let none = || Failure::Input("there is no record to report on".to_owned());
    let game = catalogue.find(args.game.as_ref().or(most).ok_or_else(none)?)?;
    let records = games.remove(game.name()).unwrap_or_default();
    for (other, records) in games {
        let names = records.into_iter().map(|(name, _)| name).collect();
        left_out.insert(format!("of another game, for `--game {other}`"), names);
    }
    let job = Job {
        settings: Settings::new(),
        seats: Vec::new(),
        games: None,
        seed: None,
        html: args.forms.html.clone(),
        // No output replaces a record in any case, and one may be named twice.
        inputs: Vec::new(),
        goal: Goal::Report { records, left_out, csv: args.csv.clone() },
    };
    Common::default().run((catalogue, game), &job, None, [args.forms.json, args.full])
}

/// The file itself, or the records in a folder.
fn records(given: &Path) -> io::Result<Vec<PathBuf>> {
    if !given.metadata()?.is_dir() {
        return Ok(vec![given.to_owned()]);
    }
    let entries = fs::read_dir(given)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("game"))
    });
    paths.sort();
    Ok(paths)
}
