//! What a bot would do, and why.

/// The actions that a search considered, best first.
#[derive(Debug, Clone, PartialEq)]
pub struct Advice<A> {
    actions: Vec<Appraisal<A>>,
    pub(crate) policy: Vec<(A, f64)>,
}

/// What a search made of one action.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Appraisal<A> {
    /// The action.
    pub action: A,
    /// The estimated chance of winning after it, against players like the guide: 0 to 1. It errs on the
    /// low side for an action that is not the rule of thumb's own, and never passes the advice's.
    pub win: f64,
    /// How many playouts began with it.
    pub visits: u32,
}

/// An action that was played, and a bot's own choice, tried in the same sampled worlds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Comparison<A> {
    /// The estimated chance of winning after the action that was played.
    pub win: f64,
    /// The bot's choice, which may be the same.
    pub other: A,
    /// What that would add to the chance. It may be below zero.
    pub gain: f64,
    /// The standard error of the gain.
    pub error: f64,
}

impl<A: Clone> Advice<A> {
    /// There must be an action.
    pub(crate) fn new(actions: Vec<Appraisal<A>>) -> Self {
        Self { actions, policy: Vec::new() }
    }

    /// The action to play.
    pub fn action(&self) -> A {
        self.actions[0].action.clone()
    }

    /// Every action that was considered, best first.
    pub fn actions(&self) -> &[Appraisal<A>] {
        &self.actions
    }

    /// Each legal action with the chance that the bot plays it, if the bot plays by a learned policy.
    pub fn policy(&self) -> &[(A, f64)] {
        &self.policy
    }

    /// The same advice, with each action in another form.
    pub fn map<B>(self, mut form: impl FnMut(A) -> B) -> Advice<B> {
        let policy =
            self.policy.into_iter().map(|(action, chance)| (form(action), chance)).collect();
        let map = |one: Appraisal<A>| Appraisal {
            action: form(one.action),
            win: one.win,
            visits: one.visits,
        };
        Advice { actions: self.actions.into_iter().map(map).collect(), policy }
    }
}
