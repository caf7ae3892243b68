//! Choosy Sushi against a bot, for a page with no server. `page/main.js` is the other half.

use choosy_sushi::Rules;
use piecepack_bots::{Bot, BotSpec, Decision};
use piecepack_core::{Seat, Seed, Session};
use wasm_bindgen::prelude::wasm_bindgen;

const YOU: Seat = Seat::FIRST;

/// A game in which seat 1 is the visitor. JavaScript gets each error as a thrown string.
#[wasm_bindgen]
pub struct Match {
    session: Session<Rules>,
    rival: Box<dyn Bot<Rules>>,
}

#[wasm_bindgen]
impl Match {
    /// A new game against a bot such as `easy` or `search`. WebAssembly has no randomness of its
    /// own, so the page draws the seed.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64, rival: &str) -> Result<Match, String> {
        let rival = rival.parse::<BotSpec>().map_err(text)?.build();
        let mut game = Self { session: Session::new(Rules::default(), Seed::new(seed)), rival };
        game.play_others().map(|()| game)
    }

    /// All that the visitor knows, as JSON: `view`, `legal`, `log`, and at the end `winners`.
    pub fn perspective(&self) -> Result<String, String> {
        serde_json::to_string(&self.session.record().perspective(YOU)).map_err(text)
    }

    /// Plays the visitor's action, and then all that comes before its next choice.
    pub fn play(&mut self, action: &str) -> Result<(), String> {
        self.session.play(YOU, action.parse().map_err(text)?).map_err(text)?;
        self.play_others()
    }

    /// What `search` would do in the visitor's place, unless the game is over.
    pub fn hint(&self) -> Option<String> {
        // Not the game's own seed, on which nothing that a seat is shown may depend.
        let decision = Decision::new(self.session.record(), Seed::new(0))?;
        Some(BotSpec::SEARCH.advise(&decision).ok()?.action().to_string())
    }

    fn play_others(&mut self) -> Result<(), String> {
        while let Some(seat) = self.session.advance().filter(|&seat| seat != YOU) {
            let Some(decision) = Decision::next_in(&self.session) else { break };
            let action = decision.put_to(self.rival.as_mut()).map_err(text)?;
            self.session.play(seat, action).map_err(text)?;
        }
        Ok(())
    }
}

impl std::fmt::Debug for Match {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.session.fmt(f)
    }
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
