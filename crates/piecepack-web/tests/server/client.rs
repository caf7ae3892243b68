//! A server in a folder of its own, and a client for it.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Barrier;
use std::thread;
use std::time::{Duration, UNIX_EPOCH};

use piecepack_web::{Config, Server};
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::{HeaderMap, Request};

pub(crate) const SUSHI: &str = "choosy-sushi";
pub(crate) const CUPBOARD: &str = "under-the-cupboard";
pub(crate) const SPECTATOR: usize = 0;

pub(crate) struct Site {
    server: Option<Server>,
    pub(crate) config: Config,
    agent: ureq::Agent,
    _folder: TempDir,
}

pub(crate) struct Table {
    pub(crate) id: String,
    pub(crate) tokens: Vec<Option<String>>,
}

#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) text: String,
}

pub(crate) struct Events(Box<dyn BufRead>);

impl Answer {
    #[track_caller]
    pub(crate) fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub(crate) fn refused(&self, status: u16, cause: &str) {
        let body: Value = serde_json::from_str(&self.text).unwrap();
        let error = body["error"].as_str().unwrap_or_default();
        assert!(self.status == status && error.contains(cause), "{} {body}", self.status);
    }
}

impl Events {
    pub(crate) fn text(&mut self) -> String {
        let mut lines = self.0.by_ref().lines().map(Result::unwrap);
        lines.find_map(|line| line.strip_prefix("data: ").map(str::to_owned)).unwrap()
    }

    /// How many more events come before the stream ends.
    pub(crate) fn count_to_end(self) -> usize {
        self.0.lines().map(Result::unwrap).filter(|line| line.starts_with("data: ")).count()
    }

    pub(crate) fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let objects = std::iter::repeat_with(|| serde_json::from_str(&self.text()).unwrap());
        objects.into_iter().find(is_wanted).unwrap()
    }
}

impl Site {
    pub(crate) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn with(change: impl FnOnce(&mut Config)) -> Self {
        let folder = TempDir::new().unwrap();
        let mut config = Config::new(folder.path());
        config.limits.rate = 1_000_000.try_into().unwrap();
        change(&mut config);
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        // So that a server that never answers fails the test.
        let agent = agent.timeout_global(Some(Duration::from_secs(120))).build().into();
        Self {
            server: Some(Server::start(config.clone()).unwrap()),
            config,
            agent,
            _folder: folder,
        }
    }

    /// Stops the server, does something to its files, and starts it again.
    pub(crate) fn restart(&mut self, meanwhile: impl FnOnce(&Self)) {
        self.server = None;
        meanwhile(self);
        self.server = Some(Server::start(self.config.clone()).unwrap());
    }

    /// Makes it seem that the stopped server went down this long ago.
    pub(crate) fn backdate_stop(&self, ago: Duration) {
        let path = self.config.data.join(".lock");
        let stop = (UNIX_EPOCH.elapsed().unwrap() - ago).as_millis();
        fs::write(path, format!("[[0,{stop}]]")).unwrap();
    }

    /// Puts the tables of a sample in the data folder.
    pub(crate) fn copy_sample(&self, name: &str) {
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name);
        for file in fs::read_dir(sample).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), self.config.data.join(file.file_name())).unwrap();
        }
    }

    pub(crate) fn file(&self, table: &Table, ending: &str) -> PathBuf {
        self.config.data.join(format!("{}.{ending}", table.id))
    }

    pub(crate) fn read(&self, table: &Table, ending: &str) -> String {
        fs::read_to_string(self.file(table, ending)).unwrap()
    }

    /// Waits without a request, which would load a table.
    pub(crate) fn wait_for(&self, has_happened: impl Fn() -> bool) {
        let naps = std::iter::repeat_with(|| thread::sleep(Duration::from_millis(10)));
        assert!(naps.take(12_000).any(|()| has_happened()), "it never happened");
    }

    pub(crate) fn host(&self) -> String {
        self.server.as_ref().unwrap().address().to_string()
    }

    fn send(
        &self,
        line: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> ureq::http::Response<ureq::Body> {
        let (method, path) = line.split_once(' ').unwrap();
        let request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.host()));
        let request = headers.iter().fold(request, |all, &(name, value)| all.header(name, value));
        match method {
            "GET" | "DELETE" => self.agent.run(request.body(()).unwrap()),
            _ => self.agent.run(request.body(body).unwrap()),
        }
        .unwrap()
    }

    /// Sends a request whose `line` is like `GET /api/games`.
    pub(crate) fn request(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let (head, mut body) = self.send(line, headers, body).into_parts();
        let text = body.read_to_string().unwrap();
        Answer { status: head.status.as_u16(), headers: head.headers, text }
    }

    pub(crate) fn try_open(&self, opening: Value) -> Answer {
        self.request("POST /api/tables", &[], &opening.to_string())
    }

    pub(crate) fn open(&self, opening: Value) -> Table {
        let answer = self.try_open(opening).ok();
        let token = |seat: &Value| seat["token"].as_str().map(str::to_owned);
        let tokens = answer["seats"].as_array().unwrap().iter().map(token).collect();
        Table { id: answer["id"].as_str().unwrap().to_owned(), tokens }
    }

    pub(crate) fn open_for_humans(&self, game: &str, count: usize) -> Table {
        self.open(json!({ "game": game, "seats": vec!["human"; count], "seed": 1 }))
    }

    /// Sends a seat's request, whose `line` is like `POST /actions`.
    pub(crate) fn call(&self, table: &Table, seat: usize, line: &str, body: Value) -> Answer {
        let (line, bearer) = table.address(seat, line);
        let headers = bearer.as_deref().map(|bearer| ("authorization", bearer));
        self.request(&line, headers.as_slice(), &body.to_string())
    }

    pub(crate) fn get(&self, table: &Table, seat: usize, path: &str) -> Answer {
        self.call(table, seat, &format!("GET {path}"), Value::Null)
    }

    pub(crate) fn object(&self, table: &Table, seat: usize) -> Value {
        self.get(table, seat, "").ok()
    }

    pub(crate) fn act(&self, table: &Table, seat: usize, step: &Value, action: &Value) -> Answer {
        self.call(table, seat, "POST /actions", json!({ "step": step, "action": action }))
    }

    pub(crate) fn follow(&self, table: &Table, seat: usize, query: &str) -> Events {
        let (line, bearer) = table.address(seat, &format!("GET /events{query}"));
        let headers = bearer.as_deref().map(|bearer| ("authorization", bearer));
        let response = self.send(&line, headers.as_slice(), "");
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Events(Box::new(BufReader::new(response.into_body().into_reader())))
    }

    /// The first seat that is waited for, and its object.
    pub(crate) fn decision(&self, table: &Table) -> (usize, Value) {
        let seat = self.object(table, SPECTATOR)["waiting_for"][0].as_u64().unwrap() as usize;
        (seat, self.object(table, seat))
    }

    /// Plays for the humans until a choice starts with `verb`. Each gets an equal share of honey.
    pub(crate) fn play_until(&self, table: &Table, verb: &str) -> Value {
        loop {
            let (seat, object) = self.decision(table);
            let legal = object["legal"].as_array().unwrap();
            if legal[0].as_str().unwrap().starts_with(verb) {
                return object["step"].clone();
            }
            let offered = |wanted| legal.iter().find(|&action| action == wanted);
            let in_turn = &legal[object["step"].as_u64().unwrap() as usize % legal.len()];
            let choice = offered("bid 0").or(offered("pass")).unwrap_or(in_turn);
            self.act(table, seat, &object["step"], choice).ok();
        }
    }

    /// A table of Under the Cupboard at which several people have a secret pick to make. It gives
    /// those seats, and the step.
    pub(crate) fn open_at_picks(&self) -> (Table, Vec<usize>, Value) {
        let table = self.open_for_humans(CUPBOARD, 4);
        let step = self.play_until(&table, "honey");
        let seats = self.object(&table, SPECTATOR)["waiting_for"].take();
        let seats: Vec<usize> = serde_json::from_value(seats).unwrap();
        assert!(seats.len() >= 3, "{seats:?}");
        (table, seats, step)
    }
}

impl Table {
    fn address(&self, seat: usize, line: &str) -> (String, Option<String>) {
        let (method, path) = line.split_once(' ').unwrap();
        let token = seat.checked_sub(1).map(|index| self.tokens[index].as_ref().unwrap());
        let bearer = token.map(|token| format!("Bearer {token}"));
        (format!("{method} /api/tables/{}{path}", self.id), bearer)
    }
}

pub(crate) fn at_once<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (start, work) = (&Barrier::new(items.len()), &work);
    thread::scope(|scope| {
        let run = |item| {
            scope.spawn(move || {
                start.wait();
                work(item)
            })
        };
        let threads: Vec<_> = items.iter().map(run).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}
