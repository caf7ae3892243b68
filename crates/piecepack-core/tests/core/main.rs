//! The core crate, through its public API and a toy game.

mod board;
mod chance;
mod chaos;
mod kit;
mod options;
mod pieces;
mod records;
mod sessions;
mod tabletop;
mod toy;
