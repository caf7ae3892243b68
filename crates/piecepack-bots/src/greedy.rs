//! The bot that plays by a rule of thumb.

use piecepack_core::Game;

use crate::{Bot, BotError, Decision, Guide, search};

/// Where no plausible mistake is known, this share of the lapses are slips, which cost far more.
pub(crate) const SLIPS_A_LAPSE: f64 = 0.2;

/// Plays a [`Guide`]'s rule of thumb. Where it has none, it makes a small search.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Greedy<H> {
    guide: H,
    memory: f64,
    slips: f64,
    lapses: f64,
}

impl<H> Greedy<H> {
    /// The bot at its best.
    pub fn new(guide: H) -> Self {
        Self { guide, memory: 1.0, slips: 0.0, lapses: 0.0 }
    }

    /// Recalls each thing that it has seen only with this chance. A search is cut to this share.
    #[must_use]
    pub fn memory(self, memory: f64) -> Self {
        Self { memory, ..self }
    }

    /// Makes this share of its choices without thinking.
    #[must_use]
    pub fn slips(self, slips: f64) -> Self {
        Self { slips, ..self }
    }

    /// Makes this share of its choices as a careless person would.
    pub(crate) fn lapses(self, lapses: f64) -> Self {
        Self { lapses, ..self }
    }
}

impl<G: Game, H: Guide<G>> Bot<G> for Greedy<H> {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        let mut stream = decision.thought();
        // A stream costs little until its first word is drawn.
        let (rules, view, memory) =
            (decision.rules(), decision.view(), decision.memory(self.memory));
        let mut slips = self.slips > 0.0 && stream.happens(self.slips);
        if !slips && self.lapses > 0.0 && stream.happens(self.lapses) {
            match self.guide.lapse(rules, view, &memory, &mut stream) {
                Some(action) => return Ok(action),
                None => slips = stream.happens(SLIPS_A_LAPSE),
            }
        }
        let chosen = match slips {
            true => stream.pick_kind_first(decision.legal()),
            false => self.guide.choose(rules, view, &memory, &mut stream),
        };
        Ok(chosen.unwrap_or_else(|| search::briefly(&self.guide, decision, self.memory, |_| true)))
    }
}
