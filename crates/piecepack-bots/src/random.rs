//! The bot that does not think.

use piecepack_core::Game;

use crate::{Bot, BotError, Decision};

/// Picks among the legal actions, all equally likely.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Random;

impl<G: Game> Bot<G> for Random {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        let legal = decision.legal();
        let picked = legal.get(decision.pick(legal.len() as u32) as usize);
        picked.copied().ok_or_else(|| BotError::Failed("there is no legal action".to_owned()))
    }
}
