//! The page as one script, which holds all its modules, styles, markup and icons.
//!
//! A release build holds the files. A debug build reads `page/` as it is edited.

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "page"]
struct Files;

/// Whether the page has a board made for this game.
pub(crate) fn has_board(game: &str) -> bool {
    Files::get(&format!("games/{game}/board.js")).is_some()
}

/// The document round the script. `head` goes into its head.
pub(crate) fn shell(head: &str) -> String {
    text("shell.html").replace("<!-- head -->", head)
}

pub(crate) fn script() -> String {
    let mut paths: Vec<_> = Files::iter().filter(|path| path != "loader.js").collect();
    paths.sort();
    let entry = |path: &str| match path.ends_with(".js") {
        true => format!("{path:?}: (from) => {{\n{}}},\n", module(&text(path))),
        false => format!("{path:?}: {},\n", serde_json::Value::from(text(path))),
    };
    let files: String = paths.iter().map(|path| entry(path)).collect();
    format!("\"use strict\";\nconst FILES = {{\n{files}}};\n{}", text("loader.js"))
}

fn text(path: &str) -> String {
    Files::get(path).map(|file| String::from_utf8_lossy(&file.data).into()).unwrap_or_default()
}

/// A module as the body of a function that answers with its exports. The page's lint allows no
/// other imports and exports than these.
fn module(source: &str) -> String {
    let (mut body, mut exports) = (String::new(), Vec::new());
    for line in source.lines() {
        let listed = line.strip_suffix(';').and_then(|line| line.split_once("} from "));
        let line = match (listed, line.strip_prefix("export ")) {
            (Some((names, path)), _) if line.starts_with("import {") => {
                format!(
                    "const {}}} = from({path});",
                    names["import ".len()..].replace(" as ", ": ")
                )
            }
            (Some((names, path)), Some(_)) => {
                let names = names["export {".len()..].split(',').map(str::trim);
                exports.extend(names.map(|name| format!("{name}: from({path}).{name}")));
                continue;
            }
            (_, Some("{};")) => continue,
            (_, Some(declaration)) => {
                let words = declaration.trim_start_matches("async ").split([' ', '(']);
                exports.extend(words.skip(1).take(1).map(str::to_owned));
                declaration.to_owned()
            }
            _ => line.replace("await import(", "await from("),
        };
        body += &line;
        body.push('\n');
    }
    format!("{body}return {{ {} }};\n", exports.join(", "))
}
