//! `offline-page`.

use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use piecepack_core::{Finite, Seat};
use piecepack_files::{Kind, Output, check_distinct};
use piecepack_table::{Catalogue, Entry};
use serde_json::{Value, json};

use crate::args::Options;
use crate::failure::Failure;
use crate::output;

const TARGET: &str = "wasm32-unknown-unknown";
/// Small, and as quick as a browser allows.
const CONFIG: [&str; 6] = [
    "profile.page.inherits = 'release'",
    "profile.page.lto = true",
    "profile.page.codegen-units = 1",
    "profile.page.strip = true",
    "profile.page.debug = false",
    "target.'cfg(target_family = \"wasm\")'.rustflags = ['-Ctarget-feature=+simd128']",
];

/// Write one web page in which anyone can play, with no server
#[derive(Debug, clap::Parser)]
#[command(name = "offline-page", max_term_width = 100)]
#[command(mut_arg("seats", |seats| seats.hide(true).requires("game")))]
#[command(mut_arg("bot_timeout", |timeout| timeout.hide(true)))]
#[command(mut_arg("bot_observation", |flag| flag.hide(true)))]
#[command(mut_arg("preset", |flag| flag.requires("game")))]
#[command(mut_arg("rules", |flag| flag.requires("game")))]
#[command(mut_arg("set", |flag| flag.requires("game")))]
pub(crate) struct Args {
    /// The HTML file to write
    file: PathBuf,
    /// The game that the page opens on
    game: Option<String>,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn run(args: &Args, games: &Catalogue) -> Result<(), Failure> {
    let game = args.game.as_ref().map(|name| games.find(name)).transpose()?;
    let opening = game.map(|game| opening(game, &args.options)).transpose()?;
    check_distinct(args.options.rules.iter().chain([&args.file]))?;
    let output = Output::open(&args.file, Kind::Offline)?;
    let page = piecepack_web::offline_page(games, &build()?, &opening.into());
    output::finish(output, page.map_err(|cause| Failure::in_file(&args.file, cause))?)
}

/// The game, and its rules for each number of players that they suit.
fn opening(game: &dyn Entry, options: &Options) -> Result<Value, Failure> {
    let (players, settings) = (options.rules(game)?.players(), options.settings()?);
    let is_changed = options.rules.is_some() || !options.set.is_empty();
    let preset = if is_changed { Some("designer's") } else { options.preset.as_deref() };
    let offer = |players| {
        let rules = game.rules(settings.clone().set_seats(players)).ok()?.to_json();
        let rules: Value = serde_json::from_str(&rules).ok()?;
        Some(json!({ "name": preset?, "players": players, "rules": rules }))
    };
    let presets: Vec<_> = (1..=Seat::COUNT).filter_map(offer).collect();
    Ok(json!({ "game": game.name(), "players": players, "presets": presets }))
}

/// This very program, as WebAssembly.
fn build() -> Result<Vec<u8>, Failure> {
    let found = (env::var_os("CARGO"), env::var_os("CARGO_MANIFEST_PATH"), env::current_exe());
    let (Some(cargo), Some(manifest), Ok(program)) = found else {
        let cause =
            "the page is built from this program's source, so start it there, with `cargo run`";
        return Err(Failure::Input(cause.to_owned()));
    };
    let is_example = program.parent().is_some_and(|folder| folder.ends_with("examples"));
    let mut build = Command::new(cargo);
    build.args(["build", "--profile=page", "--message-format=json-render-diagnostics"]);
    build.args(["--target", TARGET, "--manifest-path"]).arg(manifest);
    build.arg(if is_example { "--example" } else { "--bin" }).args(program.file_stem());
    build.args(CONFIG.map(|line| format!("--config={line}"))).stderr(Stdio::inherit());
    let built = build.output().map_err(|cause| Failure::at("cannot start Cargo", cause))?;
    let messages = built.stdout.lines().map_while(Result::ok);
    let executable = |line: String| {
        Some(PathBuf::from(serde_json::from_str::<Value>(&line).ok()?["executable"].as_str()?))
    };
    let path = messages.filter_map(executable).last().filter(|_| built.status.success());
    let path: &Path = &path.ok_or_else(|| {
        let advice = format_args!("if its target is missing, run `rustup target add {TARGET}`");
        Failure::at("the WebAssembly did not build", advice)
    })?;
    fs::read(path).map_err(|cause| Failure::in_file(path, cause))
}
