//! Information-set tree search.
//!
//! Each playout starts from a state sampled from the seat's view. At the root, all candidates are
//! tried in the same sampled worlds, with the same luck, and the worse half is dropped round by
//! round. Below it grows one tree whose nodes are views, so that no seat in it acts on a secret
//! that it could not know. With a learned model, a game with no secrets has a search of its own.
//!
//! After 24 worlds it also drops each candidate that is two standard errors short of the best, and
//! stops when one is left. A hint, and a search with a time, use their whole budget.

mod budget;
mod luck;
mod open;
mod playout;
mod root;
mod tactics;
mod tree;

use piecepack_core::{Game, Stream, Viewer};

use crate::advice::Comparison;
use crate::learned::{Learned, think};
use crate::{Advice, Bot, BotError, Chances, Decision, Guide};
pub use budget::{Budget, Hurry};
pub(crate) use budget::{HAS_CLOCK, NO_CLOCK};
use playout::Counsel;
use root::Root;

/// A small search gives each candidate this many playouts on average...
const BRIEF_PLAYOUTS: f64 = 16.0;
/// ...but stops after about this many steps in all, so that a long game is not slow.
const BRIEF_STEPS: f64 = 10_000.0;
/// How many of a model's likeliest actions are searched, in a game with secrets.
const LIKELIEST: usize = 8;

/// Searches any game, with what help its [`Guide`] gives: `Search::new(())` needs none.
#[derive(Debug, Clone, PartialEq)]
pub struct Search<H> {
    guide: H,
    budget: Budget,
    hurry: Option<Hurry>,
    learned: Option<Learned>,
}

impl<H> Search<H> {
    /// A search with the usual budget.
    pub fn new(guide: H) -> Self {
        Self { guide, budget: Budget::Usual, hurry: None, learned: None }
    }

    /// Thinks for this budget instead.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Stops thinking once this signal is raised.
    #[must_use]
    pub fn hurried_by(self, hurry: Hurry) -> Self {
        Self { hurry: Some(hurry), ..self }
    }

    /// Goes by a model in place of its guide, under the rules that the model fits.
    pub(crate) fn taught(self, learned: Option<Learned>) -> Self {
        Self { learned, ..self }
    }

    fn fitting<G: Game>(&self, rules: &G) -> Option<&Learned> {
        self.learned.as_ref().filter(|learned| learned.model.check(rules).is_ok())
    }

    /// The advice of the search for games with no secrets, if that serves here.
    fn openly<G: Game>(
        &self,
        decision: &Decision<'_, G>,
        may_settle: bool,
    ) -> Option<Advice<G::Action>>
    where
        H: Guide<G>,
    {
        let model = &self.fitting(decision.rules()).filter(|it| !it.model.has_secrets())?.model;
        let budget = (self.budget, H::ITERATIONS);
        Some(think(|thinker| {
            open::search((model, thinker), decision, budget, self.hurry.as_ref(), may_settle)
        }))
    }

    /// The actions worth considering, best first, with their chances.
    pub fn advise<G: Game>(&self, decision: &Decision<'_, G>) -> Advice<G::Action>
    where
        H: Guide<G>,
    {
        if let Some(advice) = self.openly(decision, false) {
            return advice;
        }
        self.briefed(decision, |counsel| {
            let (mut candidates, has_favourite) = candidates(counsel, decision);
            if let [only] = candidates[..] {
                // Even a plain choice is worth seeing beside another.
                candidates.extend(decision.legal().iter().find(|&&other| other != only));
            }
            Root::new(counsel, decision, candidates, has_favourite)
                .run(self.budget, self.hurry.as_ref())
        })
    }

    /// The chance of winning after one legal action.
    pub(crate) fn appraise<G: Game>(
        &self,
        decision: &Decision<'_, G>,
        action: G::Action,
    ) -> Advice<G::Action>
    where
        H: Guide<G>,
    {
        self.briefed(decision, |counsel| {
            Root::new(counsel, decision, vec![action], false).run(self.budget, self.hurry.as_ref())
        })
    }

    /// What `other` would gain on `played`. Both are legal, and they may be the same.
    pub(crate) fn compare<G: Game>(
        &self,
        decision: &Decision<'_, G>,
        played: G::Action,
        other: G::Action,
    ) -> Comparison<G::Action>
    where
        H: Guide<G>,
    {
        // One chance needs fewer playouts than a small gap between two.
        let (actions, budget) = match other == played {
            true => (vec![played], self.budget.quarter(H::ITERATIONS)),
            false => (vec![played, other], self.budget),
        };
        self.briefed(decision, |counsel| {
            Root::new(counsel, decision, actions, false).compare(budget, self.hurry.as_ref())
        })
    }

    /// Each seat's chance before and after the chance steps that lead from one state to the other,
    /// from what `viewer` knows.
    pub(crate) fn luck<G: Game>(
        &self,
        rules: &G,
        states: [G::State; 2],
        viewer: Viewer,
        stream: Stream,
    ) -> [Chances; 2]
    where
        H: Guide<G>,
    {
        let worlds = match self.budget.quarter(H::ITERATIONS) {
            Budget::Iterations(worlds) => worlds,
            _ => H::ITERATIONS / 4,
        };
        let views = states.map(|state| rules.view(&state, viewer));
        luck::measure(
            (&self.guide, self.fitting(rules)),
            rules,
            &views,
            worlds,
            self.hurry.as_ref(),
            stream,
        )
    }

    /// Does the work with the best guide that there is for this decision.
    fn briefed<G: Game, R>(
        &self,
        decision: &Decision<'_, G>,
        work: impl FnOnce(Counsel<'_, H>) -> R,
    ) -> R
    where
        H: Guide<G>,
    {
        work((
            self.guide.briefed(decision).as_ref().unwrap_or(&self.guide),
            self.fitting(decision.rules()),
        ))
    }
}

/// The shortlist, and whether the rule of thumb's choice heads it.
fn candidates<G: Game>(
    (guide, learned): Counsel<'_, impl Guide<G>>,
    decision: &Decision<'_, G>,
) -> (Vec<G::Action>, bool) {
    let (rules, view) = (decision.rules(), decision.view());
    if let Some(learned) = learned {
        let favourite =
            learned.draw::<G>(view, decision.seat(), decision.legal(), &mut decision.thought());
        let mut policy = learned.policy(decision);
        policy.sort_by(|a, b| b.1.total_cmp(&a.1));
        let others = policy.into_iter().map(|it| it.0).filter(|&action| Some(action) != favourite);
        return (favourite.into_iter().chain(others).take(LIKELIEST).collect(), true);
    }
    let favourite = guide.ponder(rules, view, &mut decision.thought());
    let stream = &mut decision.thought();
    let (mut actions, has_favourite) = tree::candidates(guide, rules, view, favourite, stream);
    if !has_favourite {
        tactics::narrow(decision, &mut actions, stream);
    }
    (actions, has_favourite)
}

/// The choice of a small search, for a bot that has no rule of thumb. `effort` is from 0 to 1.
/// It keeps to the actions that are allowed, if any is.
pub(crate) fn briefly<G: Game>(
    guide: &impl Guide<G>,
    decision: &Decision<'_, G>,
    effort: f64,
    is_allowed: impl Fn(G::Action) -> bool,
) -> G::Action {
    let stream = &mut decision.thought();
    let (mut actions, _) = tree::candidates(guide, decision.rules(), decision.view(), None, stream);
    tactics::prefer(&mut actions, is_allowed);
    tactics::narrow(decision, &mut actions, stream);
    if let [only] = actions[..] {
        return only;
    }
    let playouts = Budget::Iterations((effort * BRIEF_PLAYOUTS * actions.len() as f64) as u32);
    let root = Root::new((guide, None), decision, actions, false).within(effort * BRIEF_STEPS);
    root.run(playouts, None).action()
}

impl<G: Game, H: Guide<G>> Bot<G> for Search<H> {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        if !HAS_CLOCK && matches!(self.budget, Budget::Time(_)) {
            return Err(BotError::CannotRun(NO_CLOCK.to_owned()));
        }
        let (rules, view) = (decision.rules(), decision.view());
        if let Some(file) = self.learned.as_ref().filter(|it| !it.name.is_empty()) {
            file.model.check(rules).map_err(|it| BotError::CannotRun(format!("its guide {it}")))?;
        }
        if let Some(advice) = self.openly(decision, true) {
            return Ok(advice.action());
        }
        Ok(self.briefed(decision, |counsel @ (guide, learned)| {
            if learned.is_none()
                && guide.is_minor(rules, view)
                && let Some(action) = guide.ponder(rules, view, &mut decision.thought())
            {
                return action;
            }
            match candidates(counsel, decision) {
                (only, _) if only.len() == 1 => only[0],
                (candidates, has_favourite) => {
                    let root = Root::new(counsel, decision, candidates, has_favourite);
                    // Whoever names a time has set it aside, and wants the most from it.
                    let is_timed = matches!(self.budget, Budget::Time(_));
                    let root = if is_timed { root } else { root.settling() };
                    root.run(self.budget, self.hurry.as_ref()).action()
                }
            }
        }))
    }
}
