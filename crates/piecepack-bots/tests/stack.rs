//! The bots fit a small stack. This is a program of its own, so that it is the first to load the
//! weights, and since an overflow ends every test in a program.

use piecepack_bots::{BotSpec, Decision, Guided};
use piecepack_core::options::Settings;
use piecepack_core::{Seed, Session};

/// WebAssembly and the main thread of Windows have 1 MB. A build with no optimisation needs several
/// times the stack that ours does, and the program around the bots needs some too.
const STACK: usize = 192 << 10;

fn play<G: Guided>(options: &str, habit: &str) {
    let rules: G = options.parse::<Settings>().unwrap().build().unwrap();
    for spec in ["random", "easy", "normal", "search:iterations=8", habit] {
        let spec: BotSpec = spec.parse().unwrap();
        let (mut session, mut bot) = (Session::new(rules.clone(), Seed::new(1)), spec.build());
        session.advance();
        spec.advise(&Decision::next_in(&session).unwrap()).unwrap();
        while let Some(seat) = session.advance() {
            let action = Decision::next_in(&session).unwrap().put_to(bot.as_mut()).unwrap();
            session.play(seat, action).unwrap();
        }
        assert!(session.outcome().is_some());
    }
}

#[test]
fn every_bot_loads_and_plays_on_a_small_stack() {
    let both = || {
        play::<choosy_sushi::Rules>("turn_limit = 80", "own:blocker+greedy");
        play::<under_the_cupboard::Rules>("", "own:all-in+greedy");
    };
    std::thread::Builder::new().stack_size(STACK).spawn(both).unwrap().join().unwrap();
}
