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

mod answer;
mod bot_pool;
mod bots;
mod catalogue;
mod config;
mod events;
mod folder;
mod game;
mod guard;
mod log;
mod object;
mod open_table;
mod opening;
mod page;
mod rates;
mod refusal;
mod request;
mod review;
mod routes;
mod seating;
mod server;
mod socket;
mod streams;
mod tables;
mod threads;
mod token;
mod uptime;

pub use config::{Config, Limits};
pub use server::{Server, StartError};
