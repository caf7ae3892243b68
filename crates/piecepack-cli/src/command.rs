//! The list of commands. The doc comments here are its help.

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use piecepack_table::Catalogue;

use crate::failure::Failure;
use crate::{
    advise, args, completions, lab, offline, perft, play, position, print, program, replay, review,
    rules, serve,
};

const PANEL: &str = "The bot in each seat [default: a panel of several kinds of player]";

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
    Play(args::Play),
    /// Host tables to play at in a browser
    Serve(args::Serve),
    /// The whole of a program that calls [`crate::offline_page`].
    #[command(skip)]
    OfflinePage(offline::Args),
    /// Tell a recorded game, and draw its last position
    Replay(args::Replay),
    /// Print where a record ends, as a new record that starts there
    Position(args::Position),
    /// Say what the seat to act should do, from what it knows
    Advise(args::Advise),
    /// Go through one seat's game: its chance of winning, its mistakes and its luck
    Review(review::Args),
    /// Count the step sequences that can follow a record
    Perft(args::Perft),
    /// Print a game's options and presets, as a file that --rules reads
    #[command(mut_arg("bot_timeout", |timeout| timeout.hide(true)))]
    #[command(mut_arg("bot_observation", |flag| flag.hide(true)))]
    Rules(args::Rules),
    /// Write a kit to print and play: the rules, a score sheet, and pieces to cut out
    Print(print::Args),
    /// Play many games among bots, and report whether the game works
    #[command(mut_arg("seats", |seats| seats.help(PANEL)))]
    #[command(mut_arg("rank", |rank| rank.requires("vary").conflicts_with("ladder")))]
    Playtest(lab::playtest::Args),
    /// Look for a plain habit that beats a bot
    #[command(mut_arg("seats", |seats| seats.hide(true)))]
    Exploits(lab::exploits::Args),
    /// Join the --json outputs of a playtest's shards into one report
    Merge(lab::playtest::Merge),
    /// Give the playtest's report on saved games
    Report(lab::report::Args),
    /// Look for the smallest change of options that meets your wishes
    #[command(mut_arg("seats", |seats| seats.help(PANEL)))]
    Tune(lab::tune::Args),
    /// Train a bot for a game, by playing it against itself
    #[command(mut_arg("seats", |seats| seats.hide(true)))]
    #[command(mut_arg("bot_timeout", |timeout| timeout.hide(true)))]
    #[command(mut_arg("bot_observation", |flag| flag.hide(true)))]
    Learn(lab::learn::Args),
    /// Print a script that lets your shell complete these commands
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub(crate) fn run(self, games: &Catalogue) -> Result<(), Failure> {
        match self {
            Self::Play(args) => play::run(&args, games),
            Self::Serve(args) => serve::run(&args, games),
            Self::Replay(args) => replay::run(&args, games),
            Self::Position(args) => position::run(&args, games),
            Self::Advise(args) => advise::run(&args, games),
            Self::Review(args) => review::run(&args, games),
            Self::Print(args) => print::run(&args, games),
            Self::OfflinePage(args) => offline::run(&args, games),
            Self::Perft(args) => perft::run(&args, games),
            Self::Playtest(args) => lab::playtest::run(&args, games),
            Self::Exploits(args) => lab::exploits::run(&args, games),
            Self::Merge(args) => lab::playtest::merge(&args, games),
            Self::Report(args) => lab::report::run(&args, games),
            Self::Tune(args) => lab::tune::run(&args, games),
            Self::Learn(args) => lab::learn::run(&args, games),
            Self::Completions { shell } => completions::run(shell, games),
            Self::Rules(args) => rules::run(&args, games),
        }
    }
}

/// What this process was asked to do.
pub(crate) fn parse(games: &Catalogue, is_for_page: bool) -> Result<Command, clap::Error> {
    if is_for_page {
        return offline::Args::try_parse().map(Command::OfflinePage);
    }
    Ok(Args::from_arg_matches(&parser(games).try_get_matches()?)?.command)
}

/// The parser, with this program's name and games in its help.
pub(crate) fn parser(games: &Catalogue) -> clap::Command {
    let name = program::name();
    let list = format!(
        "Games: {}",
        games.games().iter().map(|game| game.name()).collect::<Vec<_>>().join(", ")
    );
    let usage = format!(
        "{name} play <GAME> [OPTIONS]\n       \
         {name} play --resume [FILE] [--seats <A,B,…> | --level <LEVEL>] [--save <FILE>]"
    );
    let parser = Args::command().bin_name(name).after_help(&list);
    parser.mut_subcommands(|command| match command.get_name() {
        "play" => command.after_help(&list).override_usage(&usage),
        "print" | "rules" | "playtest" | "exploits" | "tune" | "learn" => command.after_help(&list),
        _ => command,
    })
}
