//! Arguments, some of which several commands share. The doc comments here are their help.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use piecepack_bots::{BotSpec, Program};
use piecepack_core::Seed;
use piecepack_lab::Runner;
use piecepack_web::Limits;

const MOST_DEPTH: u64 = 100_000;

/// What may be given wherever a game is named.
#[derive(Debug, Default, clap::Args)]
pub(crate) struct Options {
    /// Who sits in each seat: `human`, a level (`easy`, `normal`, `hard`), a bot (`random`, `greedy`,
    /// `search`, `learned:FILE`) or your own (`cmd:PROGRAM ARGS`). Sets the option `players`
    #[arg(long, value_name = "A,B,…")]
    pub(crate) seats: Option<Vec<String>>,
    /// Start from a named set of options, made for the number of players. `rules GAME` lists them
    #[arg(long, value_name = "NAME")]
    pub(crate) preset: Option<String>,
    /// Read options from a TOML file, such as the command `rules GAME` prints. With --preset, it holds only your changes
    #[arg(long, value_name = "FILE")]
    pub(crate) rules: Option<PathBuf>,
    /// Set one option, over those of --preset and --rules. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,
    #[command(flatten)]
    pub(crate) programs: Programs,
}

/// What may be given wherever a program can be seated.
#[derive(Debug, Default, clap::Args)]
pub(crate) struct Programs {
    /// How long a `cmd:` bot may take to answer
    #[arg(long, value_name = "SECONDS", default_value_t = Program::TIMEOUT.as_secs())]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub(crate) bot_timeout: u64,
    /// Also send a `cmd:` bot its observation array and its legal indices
    #[arg(long)]
    pub(crate) bot_observation: bool,
}

/// A record, or its first steps.
#[derive(Debug, clap::Args)]
pub(crate) struct Excerpt {
    /// The record
    pub(crate) file: PathBuf,
    /// Take only its first STEP steps, rolls and draws included
    #[arg(long, value_name = "STEP")]
    pub(crate) at: Option<usize>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Position {
    #[command(flatten)]
    pub(crate) record: Excerpt,
    /// Keep only what this seat knows, or with `table` a spectator [default: every secret, and the seed]
    #[arg(long = "as", value_name = "SEAT")]
    pub(crate) viewer: Option<String>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Advise {
    #[command(flatten)]
    pub(crate) record: Excerpt,
    /// Who advises, such as `search:ms=500` or `greedy`
    #[arg(long, value_name = "SPEC", default_value = "search")]
    pub(crate) bot: String,
    /// The number that decides the bot's guesses [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<Seed>,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) programs: Programs,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Play {
    /// The game to start, by default for one human against bots
    #[arg(required_unless_present = "resume")]
    pub(crate) game: Option<String>,
    #[command(flatten)]
    pub(crate) options: Options,
    /// How well the bots play, if --seats is not given [default: normal]
    #[arg(long, value_name = "LEVEL", value_parser = levels(), ignore_case = true, conflicts_with = "seats")]
    pub(crate) level: Option<BotSpec>,
    /// The number that decides every roll [default: drawn, and shown at the end]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<Seed>,
    /// Save the game in this new file [default: the file of --resume, or else in your data folder if
    /// a human plays]
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Go on with a saved game, appending to its file [default: the newest unfinished one in your data
    /// folder, or the newest of GAME]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["preset", "rules", "set", "seed"])]
    pub(crate) resume: Option<Option<PathBuf>>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Serve {
    /// The address to listen on. `0.0.0.0` lets your network in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub(crate) host: String,
    /// The port to listen on, or 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 7425)]
    pub(crate) port: u16,
    /// Where tables are saved [default: in your data folder]
    #[arg(long, value_name = "DIR")]
    pub(crate) data: Option<PathBuf>,
    /// A host name by which the server is reached. IP addresses and `localhost` need none. May be
    /// repeated
    #[arg(long, value_name = "NAME", value_parser = host_name)]
    pub(crate) allow_host: Vec<String>,
    /// Remove each table that nobody has touched in this many days of serving [default: keep them all]
    #[arg(long, value_name = "N")]
    pub(crate) keep_days: Option<NonZeroU32>,
    /// The most tables in the data folder
    #[arg(long, value_name = "N", default_value_t = Limits::default().tables)]
    pub(crate) max_tables: NonZeroU32,
    /// The most open event streams
    #[arg(long, value_name = "N", default_value_t = Limits::default().streams)]
    pub(crate) max_streams: NonZeroU32,
    /// The most requests a second from one address
    #[arg(long, value_name = "N", default_value_t = Limits::default().rate)]
    pub(crate) max_rate: NonZeroU32,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Replay {
    #[command(flatten)]
    pub(crate) record: Excerpt,
    /// Show only what this seat knows, or with `table` a spectator [default: every secret]
    #[arg(long = "as", value_name = "SEAT")]
    pub(crate) viewer: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    /// Print a line of JSON for each position, with its legal actions
    #[arg(long, conflicts_with_all = ["viewer", "json"])]
    pub(crate) trace: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Perft {
    /// The record
    pub(crate) file: PathBuf,
    /// How many steps each sequence has, up to 100000
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=MOST_DEPTH))]
    pub(crate) depth: usize,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Rules {
    /// The game
    pub(crate) game: String,
    #[command(flatten)]
    pub(crate) options: Options,
}

pub(crate) fn threads() -> impl TypedValueParser<Value = NonZeroUsize> {
    RangedU64ValueParser::<usize>::new()
        .range(1..=Runner::MOST_THREADS as u64)
        .try_map(NonZeroUsize::try_from)
}

fn levels() -> impl TypedValueParser<Value = BotSpec> {
    PossibleValuesParser::new(BotSpec::LEVELS.iter().map(|level| level.0))
        .try_map(|level| level.parse())
}

fn host_name(name: &str) -> Result<String, &'static str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
    if name.is_empty() || !name.chars().all(is_plain) {
        return Err("give just the name, such as games.example.org, with no scheme or port");
    }
    Ok(name.to_owned())
}
