//! The server under load on loopback: `cargo bench --bench load [-- SCENARIO…]`.
//!
//! Each scenario has a server of its own, which is a process with the default limits. The run fails
//! if a hog takes more than its bounds allow.

mod hogs;
mod play;
mod site;

use std::env;
use std::io::{self, Read};

use piecepack_web::{Config, Server};

use site::Outcome;

fn main() -> Outcome<()> {
    let args: Vec<_> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let [mode, data] = &args[..]
        && mode == "serve"
    {
        let server = Server::start(Config::new(data))?;
        println!("{}", server.address());
        return Ok(io::stdin().read_to_end(&mut Vec::new()).map(drop)?);
    }
    let names: Vec<_> = hogs::ALL.iter().map(|hog| hog.0).chain(["play"]).collect();
    if let Some(unknown) = args.iter().find(|arg| !names.contains(&arg.as_str())) {
        return Err(format!("`{unknown}` is none of {}", names.join(", ")).into());
    }
    rlimit::increase_nofile_limit(10_000)?;
    let is_wanted = |name: &str| args.is_empty() || args.iter().any(|arg| arg == name);
    if is_wanted("play") {
        play::run()?;
    }
    hogs::run(hogs::ALL.iter().filter(|hog| is_wanted(hog.0)).collect())
}
