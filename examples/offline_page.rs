//! Writes one HTML file in which both games can be played, with no server.
//!
//! `cargo run --release --example offline-page -- games.html`

fn main() -> std::process::ExitCode {
    piecepack_cli::offline_page(piecepack_cli::Catalogue::built_in())
}
