//! What a server is told when it starts.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use piecepack_table::Catalogue;

/// Where a [`Server`](crate::Server) listens and saves, and what it allows.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// The folder of the tables, which is made if need be.
    pub data: PathBuf,
    /// The games that it offers.
    pub games: Catalogue,
    /// The address to listen on.
    pub address: SocketAddr,
    /// The host names by which the server is reached. IP addresses and `localhost` need no entry.
    pub allowed_hosts: Vec<String>,
    /// How much it takes on.
    pub limits: Limits,
    /// How long a seat may keep a table with no clock waiting before others can hand it to a bot.
    pub patience: Duration,
    /// How long a table stays in memory with no request and no open stream.
    pub idle: Duration,
    /// How long a table that nobody touches is kept. With `None` it is kept for good.
    pub keep: Option<Duration>,
}

/// How much a server takes on. Past these it answers 429.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most tables in the data folder.
    pub tables: NonZeroU32,
    /// The most tables in memory. The one that has been idle longest makes way.
    pub loaded: NonZeroU32,
    /// The most open event streams.
    pub streams: NonZeroU32,
    /// The most requests a second from one address, after a burst of twice as many.
    pub rate: NonZeroU32,
}

impl Config {
    /// A server of piecepack's own games on any free port of loopback, with the default limits.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            games: Catalogue::built_in(),
            address: (Ipv4Addr::LOCALHOST, 0).into(),
            allowed_hosts: Vec::new(),
            limits: Limits::default(),
            patience: Duration::from_secs(30),
            idle: Duration::from_secs(15 * 60),
            keep: None,
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        let most = |count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN);
        Self { tables: most(10_000), loaded: most(1000), streams: most(2000), rate: most(1000) }
    }
}
