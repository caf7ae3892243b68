//! A one-seat game from outside, through every layer. This program is both the tests and, when they
//! start it again, that game's command.

mod bullseye;
#[expect(dead_code, reason = "the command's own tests use the rest")]
#[path = "../command/sandbox.rs"]
mod sandbox;

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Command, ExitCode};

use piecepack_cli::Catalogue;
use serde_json::{Value, json};

use bullseye::Bullseye;
use sandbox::{Run, Sandbox, json};

const AS_THE_COMMAND: &str = "BULLSEYE_AS_THE_COMMAND";

fn main() -> ExitCode {
    if env::var_os(AS_THE_COMMAND).is_some() {
        return piecepack_cli::run(Catalogue::new().with::<Bullseye>());
    }
    piecepack_core::conformance::check_game(&Bullseye::default(), 50, 100).unwrap();
    help_and_errors_name_only_this_program_and_its_games();
    the_defaults_are_enough_to_play_to_a_win_or_a_loss();
    the_default_kit_has_the_manual_and_a_piecepack();
    its_preset_is_listed_and_taken();
    a_bare_resume_sees_only_this_programs_games();
    search_beats_random_and_the_report_speaks_of_no_fair_share();
    with_no_guide_each_level_beats_the_one_below();
    a_game_for_one_is_learned();
    luck_averages_zero_over_the_faces_of_a_die();
    verbs_are_counted_by_their_notation();
    the_server_offers_the_game_and_reopens_its_table();
    ExitCode::SUCCESS
}

fn command(sandbox: &Sandbox, args: &str) -> Command {
    let mut command = sandbox.program(env::current_exe().unwrap().to_str().unwrap());
    command.env(AS_THE_COMMAND, "").args(args.split(' '));
    command
}

fn feed(sandbox: &Sandbox, args: &str, input: &str) -> Run {
    sandbox.write("input", input);
    let input = std::fs::File::open(sandbox.path("input")).unwrap();
    command(sandbox, args).stdin(input).output().unwrap().into()
}

fn run(sandbox: &Sandbox, args: &str) -> Run {
    feed(sandbox, args, "")
}

fn own_name() -> String {
    env::current_exe().unwrap().file_stem().unwrap().to_str().unwrap().to_owned()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

fn with_no_guide_each_level_beats_the_one_below() {
    let sandbox = Sandbox::new();
    let wins = ["random", "easy", "normal"].map(|bot| {
        let playtest = format!("playtest bullseye --seats {bot} --games 3000 --seed 1 --json");
        json(&run(&sandbox, &playtest).ok())["wins"][0].as_f64().unwrap()
    });
    assert!(wins.is_sorted_by(|weaker, stronger| weaker + 75.0 < *stronger), "{wins:?}");
}

fn a_game_for_one_is_learned() {
    let said = run(&Sandbox::new(), "learn bullseye --games 60000 --seed 1 --out a.bot").ok();
    assert!(said.contains("It beat `random`") && !said.contains("lost"), "{said}");
}

fn help_and_errors_name_only_this_program_and_its_games() {
    let sandbox = Sandbox::new();
    for args in ["--help", "play --help", "playtest --help", "completions bash"] {
        let text = run(&sandbox, args).ok();
        assert_has(&text, &["bullseye", &own_name()]);
        assert!(!text.contains("piecepack") && !text.contains("sushi"), "{text}");
    }
    run(&sandbox, "play choosy-sushi").fails(1, "bullseye");
    run(&sandbox, "play bullseye --seats human,human").fails(1, "`bullseye` is for 1 player");
    sandbox.run("play choosy-sushi --save sushi.game").ok();
    run(&sandbox, "replay sushi.game").fails(1, "bullseye");
}

fn the_defaults_are_enough_to_play_to_a_win_or_a_loss() {
    let sandbox = Sandbox::new();
    let record = "format = 1\ngame = 'bullseye'\n---\n* die 5\n1 pass\n* die 4\n1 pass\n* die 1\n";
    sandbox.write("won.game", record);
    sandbox.write("lost.game", record);
    let won = feed(&sandbox, "play --resume won.game", "rules\nscore\nhint\nadd 5\n2\n").ok();
    assert_has(
        &won,
        &[
            "This is bullseye, for 1 player.",
            "steps left: 1\ntotal: 10\n",
            "  pass\n  add ...  1, 2, 3\n",
            "The option `target` is 12. The total that wins.",
            "The scores come at the end",
            "Add 2.\nType `add 2`",
            "`add 5` is not one of the choices now",
            "You      12\n",
            "You win!",
            &format!("  {} replay won.game", own_name()),
            &format!("  {} review --as 1 won.game", own_name()),
        ],
    );
    assert_has(&feed(&sandbox, "play --resume lost.game", "pass\n").ok(), &["The game is lost."]);
    assert_has(
        &run(&sandbox, "review --as 1 lost.game").ok(),
        &["Better: Add 2 (`add 2`), for 100%.", "ended in a loss.", "Luck with dice"],
    );
    assert_has(&run(&sandbox, "replay won.game").ok(), &["Seat 1 played `add 2`.", "Seat 1 wins."]);
}

fn the_default_kit_has_the_manual_and_a_piecepack() {
    let sandbox = Sandbox::new();
    run(&sandbox, "print bullseye --html kit.html").ok();
    let kit = sandbox.read("kit.html");
    assert_has(&kit, &["This is bullseye, for ", "Score sheet"]);
    assert_eq!(kit.matches("data-piece=").count(), 24 + 24 + 4 + 4);
}

fn its_preset_is_listed_and_taken() {
    let sandbox = Sandbox::new();
    let file = run(&sandbox, "rules bullseye --preset far").ok();
    assert_has(&file, &["\ntarget = 21\n", "`--preset far`"]);
    assert!(file.ends_with(":\n#   for 1 player: target=21\n"), "{file}");
    assert_has(&run(&sandbox, "rules bullseye --preset far --set target=5").ok(), &["target = 5"]);
    run(&sandbox, "rules bullseye --preset near").fails(1, "bullseye has `far`");
}

fn a_bare_resume_sees_only_this_programs_games() {
    let sandbox = Sandbox::new();
    run(&sandbox, "play bullseye").ok();
    sandbox.run("play choosy-sushi").ok();
    let (own, other) = (run(&sandbox, "play --resume").ok(), sandbox.run("play --resume").ok());
    assert!(own.contains("bullseye-1.game") && !own.contains("sushi"), "{own}");
    assert!(other.contains("choosy-sushi-1.game") && !other.contains("bullseye"), "{other}");
}

fn search_beats_random_and_the_report_speaks_of_no_fair_share() {
    let sandbox = Sandbox::new();
    let playtest = |args| run(&sandbox, &format!("playtest bullseye --games 200 --seed 1 {args}"));
    let ladder = json(&playtest("--ladder random,search:iterations=100 --json").ok());
    let wins = |trial: usize| ladder["trials"][trial]["wins"][0].as_f64().unwrap();
    assert!(wins(1) > 2.0 * wins(0) && wins(0) > 0.0, "{ladder}");

    for part in 1..=2 {
        let args = format!(
            "playtest bullseye --games 200 --seed 1 --seats random --shard {part}/2 --json"
        );
        sandbox.write(&format!("{part}.json"), run(&sandbox, &args).ok());
    }
    let whole = playtest("--seats random").ok();
    assert_eq!(run(&sandbox, "merge 1.json 2.json").ok(), whole);

    for args in [
        "--seats random --html report.html",
        "--seats random --vary target=9,30 --html report.html",
        "--ladder random,greedy --html report.html",
    ] {
        let (text, page) = (playtest(args).ok(), sandbox.read("report.html"));
        assert_has(&text, &["laying alone, `random` wins"]);
        assert!(!text.contains('│'), "{text}");
        assert_has(&page, &["laying alone, <code>random</code> wins", "losses"]);
        for wrong in [
            "NaN",
            "0 comparisons",
            "fair share",
            "order of play",
            "airest",
            "against",
            "class=\"fair\"",
        ] {
            assert!(!text.contains(wrong) && !page.contains(wrong), "{wrong:?} in {text}{page}");
        }
    }
}

fn luck_averages_zero_over_the_faces_of_a_die() {
    let sandbox = Sandbox::new();
    let luck = |steps: &str| {
        let start = "format = 1\ngame = 'bullseye'\n---\n* die 5\n1 pass\n* die 5\n1 pass\n";
        sandbox.write("a.game", format!("{start}{steps}"));
        json(&run(&sandbox, "review a.game --as 1 --json").ok())["luck"].as_f64().unwrap()
    };
    let before = luck("");
    let faces = [0, 1, 2, 3, 4, 5].map(|face| luck(&format!("* die {face}\n1 pass\n")) - before);
    // Up to 2 leaves the target within reach.
    assert!(faces[..3].iter().all(|&luck| luck > 0.0) && faces[3..].iter().all(|&luck| luck < 0.0));
    assert!((faces.iter().sum::<f64>() / 6.0).abs() < 0.04, "{faces:?}");
}

fn verbs_are_counted_by_their_notation() {
    let args = "playtest bullseye --seats random --games 2000 --seed 1 --json";
    let report = json(&run(&Sandbox::new(), args).ok());
    let mut sections = report["trials"][0]["sections"].as_array().unwrap().iter();
    let verbs = sections.find(|section| section["title"] == "What the bots choose").unwrap();
    let [add, pass] = &verbs["figures"].as_array().unwrap()[..] else { panic!("{verbs}") };
    assert_eq!((&add["label"], &pass["label"]), (&json!("add"), &json!("pass")));
    assert!((pass["value"].as_f64().unwrap() - 0.25).abs() < 0.02, "{pass}");
}

/// The command `serve`, which is stopped when this is dropped.
struct Serving(std::process::Child, String);

impl Serving {
    fn start(sandbox: &Sandbox) -> Self {
        let mut child = command(sandbox, "serve --port 0").spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, url)
    }

    fn call(&self, route: &str, token: Option<&str>, body: Option<Value>) -> Value {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent: ureq::Agent = config.build().into();
        let mut request = ureq::http::Request::builder().uri(format!("{}api/{route}", self.1));
        if let Some(token) = token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let answer = match body {
            Some(body) => agent.run(request.method("POST").body(body.to_string()).unwrap()),
            None => agent.run(request.body(()).unwrap()),
        };
        json(&answer.unwrap().body_mut().read_to_string().unwrap())
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn the_server_offers_the_game_and_reopens_its_table() {
    let sandbox = Sandbox::new();
    let server = Serving::start(&sandbox);
    let games = server.call("games", None, None);
    let [game] = &games["games"].as_array().unwrap()[..] else { panic!("{games}") };
    assert_eq!(game["name"], "bullseye");
    assert_eq!(
        game["presets"],
        json!([{ "name": "far", "players": 1, "rules": { "target": 21 } }])
    );
    let open =
        |game| server.call("tables", None, Some(json!({ "game": game, "seats": ["human"] })));
    assert_has(open("choosy-sushi")["error"].as_str().unwrap(), &["unknown game", "bullseye"]);

    let opened = open("bullseye");
    let table = format!("tables/{}", opened["id"].as_str().unwrap());
    let token = opened["seats"][0]["token"].as_str();
    drop(server);
    let server = Serving::start(&sandbox);
    let mut object = server.call(&table, token, None);
    for _ in 0..3 {
        assert_eq!(object["legal"], json!(["pass", "add 1", "add 2", "add 3"]), "{object}");
        let action = json!({ "action": "add 1", "step": object["step"] });
        object = server.call(&format!("{table}/actions"), token, Some(action));
    }
    assert_eq!(object["scores"], json!([object["view"]["state"]["total"]]), "{object}");
    let rematch = server.call(&format!("{table}/rematch"), token, Some(json!({})));
    assert!(rematch.get("error").is_none(), "{rematch}");
}
