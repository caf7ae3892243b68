//! The host that speaks HTTP, and keeps tables in a folder. This file listens for connections.

mod bot_pool;
mod bots;
mod config;
mod events;
mod folder;
mod guard;
mod open_table;
mod page;
mod rates;
mod reply;
mod request;
mod routes;
mod socket;
mod streams;
mod table_files;
mod tables;
mod threads;
mod uptime;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use piecepack_core::text::Escaped;
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};
use tokio::sync::Semaphore;

use self::bot_pool::BotPool;
pub use self::config::{Config, Limits};
use self::folder::Folder;
use self::rates::Client;
use self::request::MOST_WAIT;
use self::socket::{Heavy, Socket};
use self::tables::Tables;
use self::threads::off_thread;
use self::uptime::BEAT;

/// How many connections may be open beyond the event streams.
const SPARE_CONNECTIONS: u32 = 2000;
const MOST_HEADER_BYTES: usize = 32 << 10;
/// How many connections may have sent a large request or be behind with reading.
const MOST_HEAVY_CONNECTIONS: usize = 256;
/// How long a reader may take nothing of its answer.
const MOST_STALL: Duration = Duration::from_secs(20);
/// Left to itself, the system would keep megabytes for each reader that takes nothing.
const SEND_BUFFER_BYTES: u32 = 128 << 10;
/// Enough for dozens of tables to wait for the disk.
const MOST_DISK_THREADS: usize = 32;

/// A running server, on threads of its own. Dropping it stops it, and must not be done from
/// asynchronous code.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    _runtime: Runtime,
}

/// Why a server did not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The data folder cannot be made or read, or another server has it.
    #[error("{}: cannot keep tables in this folder: {cause}", Escaped(&path.to_string_lossy()))]
    #[non_exhaustive]
    Folder {
        /// The folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    Listen {
        /// The address.
        address: SocketAddr,
        /// What the system said.
        cause: io::Error,
    },
}

impl Server {
    /// Starts to serve. It raises the process's limit on open files to what `config` may need,
    /// and handles `SIGXFSZ`, so that a file that may grow no further is an error like a full disk.
    ///
    /// # Errors
    ///
    /// If the folder or the address cannot be had.
    pub fn start(config: Config) -> Result<Self, StartError> {
        let folder = Folder::claim(&config.data, config.games.clone());
        let folder =
            folder.map_err(|cause| StartError::Folder { path: config.data.clone(), cause })?;
        let address = config.address;
        Self::listen(config, folder).map_err(|cause| StartError::Listen { address, cause })
    }

    fn listen(config: Config, folder: Folder) -> io::Result<Self> {
        let connections = config.limits.streams.get().saturating_add(SPARE_CONNECTIONS);
        let files = u64::from(connections) + u64::from(config.limits.loaded.get()) + 200;
        if let Some(allowed) = rlimit::increase_nofile_limit(files).ok().filter(|&n| n < files) {
            tracing::warn!("only {allowed} files may be open, and a full server needs {files}");
        }
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get());
        let runtime = runtime::Builder::new_multi_thread()
            .max_blocking_threads(BotPool::most_threads(cores) + MOST_DISK_THREADS)
            .enable_all()
            .build()?;
        let listener = {
            let _inside = runtime.enter();
            let socket = match config.address {
                SocketAddr::V4(_) => tokio::net::TcpSocket::new_v4(),
                SocketAddr::V6(_) => tokio::net::TcpSocket::new_v6(),
            }?;
            // On Windows this would let a second server take the port from the first.
            socket.set_reuseaddr(cfg!(unix))?;
            socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
            socket.bind(config.address)?;
            // Every open page connects at once after a restart.
            socket.listen(SPARE_CONNECTIONS)?
        };
        let address = listener.local_addr()?;
        let folder = Arc::new(folder);
        runtime.spawn(keep_uptime(Arc::clone(&folder)));
        let tables = Arc::new(Tables::new(config, folder, BotPool::new(cores)));
        runtime.spawn(accept(listener, routes::router(Arc::clone(&tables)), connections));
        runtime.spawn(sweep(Arc::clone(&tables)));
        runtime.spawn(tend_folder(tables));
        Ok(Self { address, _runtime: runtime })
    }

    /// Where it listens, with the port that was chosen if 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends. Every step is saved as it is played, so any end will do.
    pub fn wait(self) -> ! {
        loop {
            std::thread::park();
        }
    }
}

/// `axum::serve` would take any number of connections, and wait for ever for their headers.
async fn accept(listener: TcpListener, router: Router, most: u32) {
    let places = Arc::new(Semaphore::new((most as usize).min(Semaphore::MAX_PERMITS)));
    let heavy = Heavy::new(MOST_HEAVY_CONNECTIONS, MOST_STALL);
    let service = TowerToHyperService::new(router);
    loop {
        let place = Arc::clone(&places).acquire_owned().await;
        let (stream, peer) = match listener.accept().await {
            Ok(connection) => connection,
            Err(cause) => {
                tracing::warn!("cannot accept a connection: {cause}");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let _ = stream.set_nodelay(true);
        let ((socket, close), service) = (Socket::new(stream, &heavy), service.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(Client::at(peer.ip()));
            service.call(request)
        });
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(MOST_WAIT);
            http.max_buf_size(MOST_HEADER_BYTES);
            tokio::select! {
                biased;
                () = close.notified() => {}
                _ = http.serve_connection(TokioIo::new(socket), service) => {}
            }
            drop(place);
        });
    }
}

async fn keep_uptime(folder: Arc<Folder>) {
    loop {
        tokio::time::sleep(BEAT).await;
        let folder = Arc::clone(&folder);
        let _ = off_thread(move || folder.save_uptime()).await;
    }
}

async fn sweep(tables: Arc<Tables>) {
    let pause =
        (tables.config.idle / 10).clamp(Duration::from_millis(10), Duration::from_millis(250));
    loop {
        tokio::time::sleep(pause).await;
        tables.sweep().await;
    }
}

/// Looks after the tables that are not in memory.
async fn tend_folder(tables: Arc<Tables>) {
    let on_disk = |work: fn(&Tables)| {
        let tables = Arc::clone(&tables);
        off_thread(move || work(&tables))
    };
    let _ = on_disk(Tables::find_deadlines).await;
    while let Some(keep) = tables.config.keep {
        let _ = on_disk(Tables::expire).await;
        let pause = (keep / 10).clamp(Duration::from_millis(10), Duration::from_secs(3600));
        tokio::time::sleep(pause).await;
    }
}
