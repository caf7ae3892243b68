//! `piecepack serve`, as a process that may be killed at any moment.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc;
use std::thread;

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox, json};

struct Serving {
    child: Child,
    url: String,
}

impl Serving {
    fn start(sandbox: &Sandbox) -> Self {
        let mut child = sandbox.command("serve --port 0 --data tables").spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, url }
    }

    /// Kills it, and gives what it logged.
    fn kill(mut self) -> String {
        self.child.kill().unwrap();
        Run::from(self.child.wait_with_output().unwrap()).err
    }
}

/// `None` if the server is gone.
fn call(url: &str, token: Option<&str>, body: Option<Value>) -> Option<Value> {
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let request = ureq::http::Request::builder().uri(url);
    let request =
        token.iter().fold(request, |all, t| all.header("authorization", format!("Bearer {t}")));
    let answer = match body {
        Some(body) => agent.run(request.method("POST").body(body.to_string()).unwrap()),
        None => agent.run(request.body(()).unwrap()),
    };
    assert!(!matches!(answer, Err(ureq::Error::StatusCode(_))), "{answer:?}");
    answer.ok()?.body_mut().read_to_string().ok().as_deref().map(json)
}

/// Plays for the last seat that is waited for, so that picks are early, and gives the answer.
fn play(table: &str, tokens: &[&str]) -> Option<Value> {
    let seat = call(table, None, None)?["waiting_for"].as_array()?.last()?.as_u64()?;
    let token = Some(tokens[seat as usize - 1]);
    let object = call(table, token, None)?;
    let (step, legal) = (object["step"].as_u64()?, object["legal"].as_array()?);
    let act = json!({ "step": step, "action": legal[step as usize % legal.len()] });
    call(&format!("{table}/actions"), token, Some(act))
}

#[test]
fn every_acknowledged_step_outlives_a_kill_and_no_token_is_logged() {
    let sandbox = Sandbox::new();
    let mut server = Serving::start(&sandbox);
    assert!(server.url.starts_with("http://127.0.0.1:"));
    let opening = json!({ "game": "under-the-cupboard", "seats": vec!["human"; 4], "seed": 1 });
    let opened = call(&format!("{}api/tables", server.url), None, Some(opening)).unwrap();
    let tokens: Vec<_> =
        (0..4).map(|seat| opened["seats"][seat]["token"].as_str().unwrap()).collect();
    let table =
        |server: &Serving| format!("{}api/tables/{}", server.url, opened["id"].as_str().unwrap());

    let mut early_picks = 0;
    for round in 0..60 {
        let (url, (answers, heard)) = (table(&server), mpsc::channel());
        let (last, log) = thread::scope(|scope| {
            let (url, tokens) = (&url, &tokens);
            scope.spawn(move || {
                std::iter::from_fn(|| play(url, tokens))
                    .take(2)
                    .try_for_each(|answer| answers.send(answer))
            });
            let first = heard.recv().unwrap();
            // So that the kill meets the next request at another stage each time.
            thread::sleep(std::time::Duration::from_micros(round * 50));
            let log = server.kill();
            (heard.iter().last().unwrap_or(first), log)
        });
        assert!(tokens.iter().all(|token| !log.contains(token)), "{log}");

        server = Serving::start(&sandbox);
        let token = tokens[last["seat"].as_u64().unwrap() as usize - 1];
        let now = call(&table(&server), Some(token), None).unwrap();
        let entries = |object: &Value| object["log"].as_array().unwrap().clone();
        assert!(entries(&now).starts_with(&entries(&last)));
        if now["step"] == last["step"] {
            assert_eq!(now["early"], last["early"]);
            early_picks += usize::from(now["early"].is_string());
        }
    }
    assert!(early_picks > 0);
    server.kill();
}

#[test]
fn a_port_or_a_folder_that_is_taken_is_named() {
    let sandbox = Sandbox::new();
    let server = Serving::start(&sandbox);
    let port = server.url.trim_end_matches('/').rsplit(':').next().unwrap();
    sandbox.run(&format!("serve --port {port} --data other")).fails(1, "Try another --port");
    sandbox.run("serve --port 0 --data tables").fails(1, "another server is using it");
    server.kill();
}

/// A limit on the size of files stands in for a full disk. Passing it also raises `SIGXFSZ`.
#[cfg(target_os = "linux")]
#[test]
fn on_a_full_disk_tables_can_be_read_and_bots_go_on_once_there_is_room() {
    let sandbox = Sandbox::new();
    let server = Serving::start(&sandbox);
    let limit_files = |bytes: &str| {
        let (process, limit) = (server.child.id().to_string(), format!("--fsize={bytes}:"));
        assert!(
            sandbox
                .program("prlimit")
                .args(["--pid", &process, &limit])
                .status()
                .unwrap()
                .success()
        );
    };
    let open = |seats: [&str; 2]| {
        let opening = json!({ "game": "choosy-sushi", "seats": seats, "seed": 1 });
        let opened = call(&format!("{}api/tables", server.url), None, Some(opening)).unwrap();
        let id = opened["id"].as_str().unwrap();
        let (url, file) = (format!("{}api/tables/{id}", server.url), format!("tables/{id}.game"));
        (url, file, opened["seats"][0]["token"].as_str().map(str::to_owned))
    };
    let (people, people_file, token) = open(["human"; 2]);
    let (_, bots_file, _) = open(["search:ms=20"; 2]);
    let (token, before) = (token.as_deref(), call(&people, token.as_deref(), None).unwrap());
    let act = json!({ "step": before["step"], "action": before["legal"][0] });

    limit_files("1");
    let whole = sandbox.read(&people_file);
    // As it is, with a last line to drop, and with a deal to play again.
    let undealt = &whole[..=whole.trim_end().rfind('\n').unwrap()];
    for (record, missing) in [(&*whole, 0), (&format!("{whole}1 sta"), 0), (undealt, 1)] {
        sandbox.write(&people_file, record);
        let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
        let post = agent.post(format!("{people}/actions"));
        let post = post.header("authorization", format!("Bearer {}", token.unwrap()));
        assert!(matches!(post.send(act.to_string()), Err(ureq::Error::StatusCode(500))));
        let step = call(&people, token, None).unwrap()["step"].as_u64().unwrap();
        assert_eq!(step + missing, before["step"]);
        assert_eq!(sandbox.read(&people_file), record);
    }
    // Long enough for a bot to fail at saving its step.
    thread::sleep(std::time::Duration::from_millis(500));
    let stuck = sandbox.read(&bots_file).len();

    limit_files("unlimited");
    call(&format!("{people}/actions"), token, Some(act)).unwrap();
    let mut waits = (0..6000).inspect(|_| thread::sleep(std::time::Duration::from_millis(10)));
    assert!(waits.any(|_| sandbox.read(&bots_file).len() > stuck), "no request should be needed");
    assert!(server.kill().contains("File too large"));
}
