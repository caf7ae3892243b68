//! `piecepack serve`.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use piecepack_core::text::{Escaped, Quoted};
use piecepack_table::Catalogue;
use piecepack_web::{Config, Server, StartError};

use crate::args::Serve;
use crate::failure::Failure;
use crate::{data, program};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub(crate) fn run(args: &Serve, games: &Catalogue) -> Result<(), Failure> {
    let folder = args.data.clone().or_else(|| Some(data::folder()?.join(folder_name(games))));
    let folder = folder.ok_or_else(|| {
        Failure::Input("there is no home folder to save tables in. Give --data DIR".to_owned())
    })?;
    let mut config = Config::new(&folder);
    config.games = games.clone();
    config.address = resolve(&args.host, args.port)?;
    config.allowed_hosts = args.allow_host.iter().chain([&args.host]).cloned().collect();
    config.keep = args.keep_days.map(|days| DAY * days.get());
    config.limits.tables = args.max_tables;
    config.limits.streams = args.max_streams;
    config.limits.rate = args.max_rate;

    // With nowhere to log, tables can still be played.
    let log = tracing_subscriber::fmt().with_target(false).log_internal_errors(false);
    log.with_writer(io::stderr).init();
    let server = Server::start(config).map_err(|error| match error {
        StartError::Listen { .. } => {
            Failure::Input(format!("{error}. Try another --port or --host"))
        }
        _ => Failure::Input(format!("{error}. Try another --data")),
    })?;
    for address in reachable(server.address()) {
        writeln!(io::stdout(), "http://{address}/")?;
    }
    let _ = writeln!(
        io::stderr(),
        "Open that address in a browser. Tables are saved in {}. Ctrl-C stops the server.",
        Escaped(&folder.to_string_lossy())
    );
    server.wait()
}

/// One server at a time may use a folder, so a program with other games gets a folder of its own.
fn folder_name(games: &Catalogue) -> String {
    match *games == Catalogue::built_in() {
        true => "tables".to_owned(),
        false => format!("{}-tables", program::name()),
    }
}

fn resolve(host: &str, port: u16) -> Result<SocketAddr, Failure> {
    let found = (host.trim_matches(['[', ']']), port).to_socket_addrs().ok();
    found.and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6)).ok_or_else(|| {
        Failure::at("--host", format_args!("{} is no IP address or known name", Quoted(host)))
    })
}

/// The addresses to browse to. The page makes its links from the one that was used, so those that
/// friends can reach come first.
fn reachable(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return vec![listening];
    }
    let own = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|face| face.ip());
    let shared = own.filter(|ip| ip.is_ipv4() && !ip.is_loopback());
    let all = shared.chain([IpAddr::V4(Ipv4Addr::LOCALHOST)]);
    all.map(|ip| SocketAddr::new(ip, listening.port())).collect()
}
