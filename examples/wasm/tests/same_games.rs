//! Plays seeded games of both kinds with every bot, and prints a digest of their records.
//!
//! Built for WebAssembly it can print nothing. There it succeeds only if its digest is the one that
//! was in `NATIVE_DIGEST` at build time, and if a search by the clock is refused.

use std::process::ExitCode;
use std::time::Duration;

use piecepack_bots::{BotSpec, Budget, Decision, Guided, Search};
use piecepack_core::options::Settings;
use piecepack_core::{Seed, Session, Viewer};

const BOTS: [&str; 4] = ["random", "easy", "greedy", "search:iterations=20"];

/// A game for each bot, and the position at its end.
fn records<G: Guided>(options: &str) -> String {
    let rules: G = options.parse::<Settings>().and_then(|settings| settings.build()).unwrap();
    let play = |(bot, seed): (&str, u64)| {
        let mut session = Session::new(rules.clone(), Seed::new(u64::MAX - seed));
        let mut bot = bot.parse::<BotSpec>().unwrap().build();
        while let Some(seat) = session.advance() {
            let action = Decision::next_in(&session).unwrap().put_to(bot.as_mut()).unwrap();
            session.play(seat, action).unwrap();
        }
        format!("{}{}", session.record(), session.record().position(Viewer::Referee).unwrap())
    };
    BOTS.into_iter().zip(0..).map(play).collect()
}

fn refuses_the_clock() -> bool {
    let mut session = Session::new(choosy_sushi::Rules::default(), Seed::new(1));
    session.advance();
    let mut timed = Search::new(()).budget(Budget::Time(Duration::from_millis(1)));
    let chosen = Decision::next_in(&session).unwrap().put_to(&mut timed);
    let parsed = "search:ms=1".parse::<BotSpec>();
    chosen.is_err() && parsed.is_err_and(|error| error.to_string().contains("no clock"))
}

fn main() -> ExitCode {
    let sushi = [
        "turn_limit = 200",
        "variant = 'easy'\nturn_limit = 200",
        "variant = 'hard'\nplayers = 3\nturn_limit = 60",
    ];
    let text = sushi.map(records::<choosy_sushi::Rules>).concat()
        + &["players = 2", "players = 4"].map(records::<under_the_cupboard::Rules>).concat();
    let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let digest = format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, fnv));
    println!("{digest}");
    let is_same = option_env!("NATIVE_DIGEST") == Some(&digest) && refuses_the_clock();
    if is_same || cfg!(not(target_family = "wasm")) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
