//! Asking a spec's bot for advice, and for its view of a choice that was made.

use piecepack_core::{Stream, Viewer};

use super::build::search;
use super::{BotSpec, Kind};
use crate::advice::Comparison;
use crate::{Advice, BotError, Budget, Chances, Decision, Guide, Guided, Search};

impl BotSpec {
    /// What this bot would do. `search` ranks the actions; any other bot gives just its own choice,
    /// with a chance of winning from a short search.
    ///
    /// # Errors
    ///
    /// If the bot gives no legal action.
    pub fn advise<G: Guided>(
        &self,
        decision: &Decision<'_, G>,
    ) -> Result<Advice<G::Action>, BotError> {
        self.check_file(decision)?;
        if let Kind::Search(budget, hurry, file) = &self.0 {
            return Ok(search::<G>(*budget, hurry, file.as_ref()).advise(decision));
        }
        let action = decision.put_to(self.build().as_mut())?;
        let budget = Budget::Iterations(<G::Guide as Guide<G>>::ITERATIONS / 4);
        let mut advice = search::<G>(budget, &None, self.file()).appraise(decision, action);
        if let Kind::Learned(file) = &self.0 {
            advice.policy = file.policy(decision);
        }
        Ok(advice)
    }

    /// Compares a legal action with this bot's own choice. The playouts that measure the gap are
    /// not those that made the choice, which would flatter it.
    ///
    /// # Errors
    ///
    /// If the bot gives no legal action.
    #[doc(hidden)]
    pub fn compare<G: Guided>(
        &self,
        decision: &Decision<'_, G>,
        played: G::Action,
    ) -> Result<Comparison<G::Action>, BotError> {
        self.check_file(decision)?;
        let own = decision.put_to(self.build().as_mut())?;
        Ok(self.judge::<G>().compare(decision, played, own))
    }

    /// Each seat's chance before and after the chance steps that lead from one state to the other,
    /// from what `viewer` knows. Over all that chance might have done, the two are equal on average.
    #[doc(hidden)]
    pub fn luck<G: Guided>(
        &self,
        rules: &G,
        states: [G::State; 2],
        viewer: Viewer,
        stream: Stream,
    ) -> [Chances; 2] {
        self.judge::<G>().luck(rules, states, viewer, stream)
    }

    /// The search that measures chances for a review.
    fn judge<G: Guided>(&self) -> Search<G::Guide> {
        match self.bare() {
            Kind::Search(budget, hurry, _) => search::<G>(*budget, hurry, self.file()),
            _ => search::<G>(Budget::Usual, &None, self.file()),
        }
    }

    fn check_file<G: Guided>(&self, decision: &Decision<'_, G>) -> Result<(), BotError> {
        let checked = self.file().map_or(Ok(()), |file| file.model.check(decision.rules()));
        checked.map_err(|misfit| BotError::CannotRun(format!("it {misfit}")))
    }
}
