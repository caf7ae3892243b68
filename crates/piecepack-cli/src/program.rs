//! What this program is called.

use std::env;
use std::path::{Path, PathBuf};

/// The name of the file that was started, with no folder and no `.exe`.
pub(crate) fn name() -> String {
    let path = path();
    let name = if cfg!(windows) { path.file_stem() } else { path.file_name() };
    name.map_or_else(|| "piecepack".to_owned(), |name| name.to_string_lossy().into_owned())
}

/// A command of this program on a file, indented and ready to paste into a shell.
pub(crate) fn command_line(command: &str, file: &Path) -> String {
    let file = file.to_string_lossy();
    let folder = if file.starts_with('-') { "./" } else { "" };
    format!("  {} {command} {folder}{}", launcher(), quote(&file))
}

/// What to type to start it again. Whoever ran it through Cargo may not have installed it.
fn launcher() -> String {
    let (name, path) = (name(), path());
    let is_example = path.parent().is_some_and(|folder| folder.ends_with("examples"));
    match env::var("CARGO_PKG_NAME") {
        Ok(_) if is_example => format!("cargo run --release --example {} --", quote(&name)),
        Ok(package) if package == name || package == env!("CARGO_PKG_NAME") => {
            "cargo run --release --".to_owned()
        }
        _ => quote(&name),
    }
}

fn path() -> PathBuf {
    env::args_os().next().unwrap_or_default().into()
}

fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), String::from)
}
