//! piecepack's browser table: an HTTP server with its page built in.
//!
//! `piecepack serve` is a few lines round this. The routes are in the project's `docs/server.md`.
//!
//! ```
//! use piecepack_web::{Config, Server};
//!
//! let folder = tempfile::tempdir()?;
//! let mut config = Config::new(folder.path());
//! config.limits.tables = 50.try_into()?;
//! let server = Server::start(config)?;
//! println!("play at http://{}/", server.address());
//! assert!(server.address().ip().is_loopback());
//! drop(server); // Or `server.wait()`, to serve for good.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Faults, such as a damaged table, are logged through `tracing`.

// Each host uses only a part of a table's logic.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod answer;
mod catalogue;
mod game;
mod log;
mod object;
mod offline;
mod opening;
#[cfg(not(target_family = "wasm"))]
mod page;
mod refusal;
mod requests;
mod seating;
#[cfg(not(target_family = "wasm"))]
mod server;
mod token;

#[doc(hidden)]
pub use offline::*;
#[cfg(not(target_family = "wasm"))]
pub use server::{Config, Limits, Server, StartError};
