//! The built `piecepack` binary, used as a user would, in a folder of its own.

mod about;
mod advice;
mod exploits;
mod learn;
mod newest;
mod outputs;
mod panel;
mod play;
mod playtest;
mod playtest_from;
mod positions;
mod presets;
mod print;
#[cfg(unix)]
mod programs;
mod refusals;
mod replay;
mod report;
mod review;
mod sandbox;
mod saving;
mod serve;
#[cfg(unix)]
mod stopping;
#[cfg(unix)]
mod terminal;
mod tune;
