//! The bot that does not think.

use piecepack_core::{Game, Record, Seat, Seed, Session};

use crate::{Bot, BotError, Decision};

/// Picks among the legal actions, all equally likely.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Random;

impl Random {
    /// What it would choose for the seat to act, found without a view or a list of the actions.
    #[doc(hidden)]
    pub fn draw<G: Game>(session: &Session<G>) -> Option<G::Action> {
        let (record, seat) = (session.record(), session.to_act()?.seat()?);
        session.rules().draw(record.state(), |count| pick(record, session.seed(), seat, count))
    }
}

/// A number below `count`, from the word of [`Seed::picks`] that belongs to the seat's next step.
pub(crate) fn pick<G: Game>(record: &Record<G>, seed: Seed, seat: Seat, count: u32) -> u32 {
    let mut picks = seed.picks(seat);
    picks.seek(record.seeded_steps(Some(seat.into())));
    picks.below(count)
}

impl<G: Game> Bot<G> for Random {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        let legal = decision.legal();
        let picked = legal.get(decision.pick(legal.len() as u32) as usize);
        picked.copied().ok_or_else(|| BotError::Failed("there is no legal action".to_owned()))
    }
}
