//! A server in a process of its own, and a client for it.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub(crate) struct Site {
    pub(crate) address: String,
    server: Child,
    data: TempDir,
}

/// A seat at a table, or a spectator.
#[derive(Clone)]
pub(crate) struct Link {
    pub(crate) id: String,
    pub(crate) url: String,
    pub(crate) bearer: Option<String>,
    agent: ureq::Agent,
}

impl Site {
    pub(crate) fn start() -> Outcome<Self> {
        // Not the system's temporary folder, which may be memory, where a sync is free.
        let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let mut command = Command::new(env::current_exe()?);
        command.arg("serve").arg(data.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn()?;
        let output = server.stdout.take().ok_or("the server has no output")?;
        let address = BufReader::new(output).lines().next().ok_or("the server did not start")??;
        Ok(Self { address, server, data })
    }

    /// Opens a table, and gives the spectators' link and then each seat's.
    pub(crate) fn open(&self, opening: Value) -> Outcome<Vec<Link>> {
        let config = ureq::Agent::config_builder().proxy(None).input_buffer_size(16 << 10);
        let agent: ureq::Agent = config.output_buffer_size(4 << 10).build().into();
        let url = format!("http://{}/api/tables", self.address);
        let answer = read(|| agent.post(&url).send(opening.to_string()))?;
        let id = answer["id"].as_str().ok_or("a table has no id")?;
        let seats = answer["seats"].as_array().ok_or("a table has no seats")?;
        let tokens = [None].into_iter().chain(seats.iter().map(|seat| seat["token"].as_str()));
        let link = |token: Option<&str>| Link {
            id: id.to_owned(),
            url: format!("{url}/{id}"),
            bearer: token.map(|token| format!("Bearer {token}")),
            agent: agent.clone(),
        };
        Ok(tokens.map(link).collect())
    }

    /// Puts another record in the table's place.
    pub(crate) fn restore(&self, table: &Link, record: &[u8]) -> Outcome<()> {
        Ok(fs::write(self.data.path().join(format!("{}.game", table.id)), record)?)
    }

    /// The server's peak resident size in MB, on Linux.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.server.id())).ok()?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(peak.trim().strip_suffix(" kB")?.parse::<u64>().ok()? * 1024 / 1_000_000)
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

impl Link {
    fn signed<B>(&self, request: ureq::RequestBuilder<B>) -> ureq::RequestBuilder<B> {
        self.bearer.iter().fold(request, |request, bearer| request.header("authorization", bearer))
    }

    pub(crate) fn get<T: serde::de::DeserializeOwned>(&self, path: &str) -> Outcome<T> {
        let answer = self.signed(self.agent.get(format!("{}{path}", self.url))).call()?;
        Ok(serde_json::from_slice(&answer.into_body().read_to_vec()?)?)
    }

    pub(crate) fn act<T: serde::de::DeserializeOwned>(&self, act: &Value) -> Outcome<T> {
        let request = self.signed(self.agent.post(format!("{}/actions", self.url)));
        Ok(serde_json::from_slice(&request.send(act.to_string())?.into_body().read_to_vec()?)?)
    }

    /// Opens a stream, and gives each event's JSON.
    pub(crate) fn follow(&self, query: &str) -> Outcome<impl Iterator<Item = Vec<u8>> + use<>> {
        let answer = self.signed(self.agent.get(format!("{}/events{query}", self.url))).call()?;
        let lines = BufReader::new(answer.into_body().into_reader()).split(b'\n');
        Ok(lines
            .map_while(Result::ok)
            .filter_map(|line| Some(line.strip_prefix(b"data:")?.to_vec())))
    }
}

/// Sends a request again for as long as it is over the rate limit.
fn read(
    send: impl Fn() -> Result<ureq::http::Response<ureq::Body>, ureq::Error>,
) -> Outcome<Value> {
    for _ in 0..100 {
        match send() {
            Err(ureq::Error::StatusCode(429)) => thread::sleep(Duration::from_millis(50)),
            answer => return Ok(serde_json::from_slice(&answer?.into_body().read_to_vec()?)?),
        }
    }
    Err("the server is full".into())
}
