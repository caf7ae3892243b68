//! The command line. The doc comments here are its help.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use piecepack_bots::{BotSpec, Program};
use piecepack_core::Seed;
use piecepack_lab::{Plan, Shard};
use piecepack_table::Catalogue;
use piecepack_web::Limits;

use crate::program;

const MOST_DEPTH: u64 = 100_000;

/// Play, replay and playtest board games.
#[derive(Debug, Parser)]
#[command(name = "piecepack", version, max_term_width = 100)]
struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play in the terminal
    Play(Play),
    /// Host tables to play at in a browser
    Serve(Serve),
    /// Tell a recorded game, and draw its last position
    Replay(Replay),
    /// Print where a record ends, as a new record that starts there
    Position(Position),
    /// Say what the seat to act should do, from what it knows
    Advise(Advise),
    /// Go through one seat's game: its chance of winning, its mistakes and its luck
    Review(crate::review::Args),
    /// Count the step sequences that can follow a record
    Perft(Perft),
    /// Print a game's options and presets, as a file that --rules reads
    #[command(mut_arg("bot_timeout", |timeout| timeout.hide(true)))]
    #[command(mut_arg("bot_observation", |flag| flag.hide(true)))]
    Rules(Rules),
    /// Write a kit to print and play: the rules, a score sheet, and pieces to cut out
    Print(crate::print::Args),
    /// Play many games among bots, and report whether the game works
    #[command(mut_arg("seats", |seats| seats.required_unless_present("ladder")))]
    #[command(mut_arg("rank", |rank| rank.requires("vary").conflicts_with("ladder")))]
    Playtest(Playtest),
    /// Look for a plain habit that beats a bot
    #[command(mut_arg("seats", |seats| seats.hide(true)))]
    Exploits(crate::exploits::Args),
    /// Join the --json outputs of a playtest's shards into one report
    Merge(Merge),
    /// Look for the smallest change of options that meets your wishes
    #[command(mut_arg("seats", |seats| seats.required(true)))]
    Tune(crate::tune::Args),
    /// Print a script that lets your shell complete these commands
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// What may be given wherever a game is named.
#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Who sits in each seat: `human`, a level (`easy`, `normal`, `hard`), a bot (`random`, `greedy`,
    /// `search`) or your own (`cmd:PROGRAM ARGS`). Sets the option `players`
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
#[derive(Debug, clap::Args)]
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
    /// Remove each table that nobody has touched for this many days [default: keep them all]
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

#[derive(Debug, clap::Args)]
pub(crate) struct Playtest {
    /// The game
    pub(crate) game: String,
    #[command(flatten)]
    pub(crate) options: Options,
    /// Play each game on from where this record ends, under its options, with fresh dice
    #[arg(long, value_name = "FILE")]
    pub(crate) from: Option<PathBuf>,
    /// How many games to play, for each set of rules. The bots sit in every arrangement in turn
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) games: u64,
    /// The number that decides every game [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<Seed>,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Compare these values of an option, on the same seeds. Repeat it for a grid
    #[arg(long, value_name = "KEY=A,B,…")]
    pub(crate) vary: Vec<String>,
    /// Play each of these bots against a table of the one before it, to see how much skill counts
    /// [default: random,easy,normal,hard]
    #[arg(long, value_name = "A,B,…", conflicts_with_all = ["seats", "vary"], num_args = 0..=1)]
    #[arg(default_missing_value = "random,easy,normal,hard")]
    pub(crate) ladder: Option<String>,
    /// Play only part I of N of the games, for `merge` to join
    #[arg(long, value_name = "I/N", requires = "seed")]
    pub(crate) shard: Option<Shard>,
    /// Write a row for each game to this file
    #[arg(long, value_name = "FILE")]
    pub(crate) csv: Option<PathBuf>,
    /// Save a game as a new record. WHICH is a game's number, `longest`, `shortest`, `lopsided` or
    /// `closest`, perhaps after `TRIAL:`. May be repeated
    #[arg(long, value_name = "WHICH=FILE")]
    pub(crate) save: Vec<String>,
    /// Keep the finished games in this file. The same command again goes on from there
    #[arg(long, value_name = "FILE")]
    pub(crate) checkpoint: Option<PathBuf>,
    /// What to do when a bot fails
    #[arg(long, value_name = "WHAT", value_enum, default_value_t, ignore_case = true)]
    pub(crate) on_fault: OnFault,
    #[command(flatten)]
    pub(crate) reports: Reports,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum OnFault {
    /// Report the games before that one, and exit with 1
    #[default]
    Stop,
    /// Count the game as lost by that bot and shared by the others, and go on
    Forfeit,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Merge {
    /// Every part of one run
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) reports: Reports,
}

/// The forms that a playtest's report can take.
#[derive(Debug, clap::Args)]
pub(crate) struct Reports {
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    /// Print every figure, and not just a summary
    #[arg(long, conflicts_with = "json")]
    pub(crate) full: bool,
    /// Rank the trials of --vary by this measure, lowest first. -NAME is highest first
    /// [default: order_gap]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub(crate) rank: Option<String>,
    /// Also write the report as one self-contained web page
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
}

/// What `exploits` and `tune` both take.
#[derive(Debug, clap::Args)]
pub(crate) struct Search {
    /// The number that decides the search and its games [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<Seed>,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    /// Also write the report as one self-contained web page
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
}

pub(crate) fn threads() -> impl TypedValueParser<Value = NonZeroUsize> {
    RangedU64ValueParser::<usize>::new()
        .range(1..=Plan::MOST_THREADS as u64)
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

/// What this process was asked to do.
pub(crate) fn parse(games: &Catalogue) -> Result<Command, clap::Error> {
    Ok(Args::from_arg_matches(&parser(games).try_get_matches()?)?.command)
}

/// The parser, with this program's name and games in its help.
pub(crate) fn parser(games: &Catalogue) -> clap::Command {
    let name = program::name();
    let list = format!("Games: {}", games.names().collect::<Vec<_>>().join(", "));
    let usage = format!(
        "{name} play <GAME> [OPTIONS]\n       \
         {name} play --resume [FILE] [--seats <A,B,…> | --level <LEVEL>] [--save <FILE>]"
    );
    let parser = Args::command().bin_name(name).after_help(&list);
    parser.mut_subcommands(|command| match command.get_name() {
        "play" => command.after_help(&list).override_usage(&usage),
        "print" | "rules" | "playtest" | "exploits" | "tune" => command.after_help(&list),
        _ => command,
    })
}
