//! The built `piecepack` binary, used as a user would, in a folder of its own.

mod play;
mod playtest;
mod refusals;
mod replay;
mod sandbox;
mod saving;
#[cfg(unix)]
mod terminal;
