//! The `piecepack` command, for piecepack's own games.

fn main() -> std::process::ExitCode {
    piecepack_cli::run(piecepack_cli::Catalogue::built_in())
}
