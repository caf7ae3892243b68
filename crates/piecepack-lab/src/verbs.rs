//! Counting a game's choices by their verbs, without handling text at each step.

use std::borrow::Cow;
use std::ptr;

use piecepack_core::Game;
use rustc_hash::FxHashMap;

/// Enough that two of a game's verbs seldom share a slot, which would only cost time.
const SLOTS: usize = 512;
/// Past this many actions the cache starts afresh, so that it cannot fill the memory.
const MOST_CACHED: usize = 1 << 16;

/// Each verb seen so far, numbered in order, and how often the present game has chosen it.
pub(crate) struct Verbs<G: Game> {
    pub(crate) names: Vec<String>,
    pub(crate) counts: Vec<u32>,
    /// The number of each verb that is a static string, in the slot that its address picks.
    by_address: Box<[(&'static str, usize); SLOTS]>,
    /// The number of each action's verb. It is used only once [`Game::verb`] has allocated.
    by_action: FxHashMap<G::Action, usize>,
}

impl<G: Game> Verbs<G> {
    pub(crate) fn new() -> Self {
        Self {
            names: Vec::new(),
            counts: Vec::new(),
            by_address: Box::new([("(no verb yet)", 0); SLOTS]),
            by_action: FxHashMap::default(),
        }
    }

    /// Counts the action if it was a choice. Adding 0 otherwise saves a branch that is hard to predict.
    #[inline(always)]
    pub(crate) fn count(&mut self, action: G::Action, is_choice: bool) {
        let number = self.known(action).unwrap_or_else(|| self.learn(action));
        self.counts[number] += u32::from(is_choice);
    }

    #[inline(always)]
    fn known(&self, action: G::Action) -> Option<usize> {
        if !self.by_action.is_empty() {
            return self.cached(action);
        }
        let Cow::Borrowed(verb) = G::verb(action) else { return None };
        let (known, number) = self.by_address[slot(verb)];
        ptr::eq(known, verb).then_some(number)
    }

    #[inline(never)]
    fn cached(&self, action: G::Action) -> Option<usize> {
        self.by_action.get(&action).copied()
    }

    #[cold]
    fn learn(&mut self, action: G::Action) -> usize {
        let verb = G::verb(action);
        let number = self.names.iter().position(|name| *name == verb).unwrap_or_else(|| {
            self.names.push(verb.to_string());
            self.counts.push(0);
            self.names.len() - 1
        });
        match verb {
            Cow::Borrowed(verb) if self.by_action.is_empty() => {
                self.by_address[slot(verb)] = (verb, number);
            }
            _ => {
                if self.by_action.len() == MOST_CACHED {
                    self.by_action.clear();
                }
                self.by_action.insert(action, number);
            }
        }
        number
    }
}

#[inline(always)]
fn slot(verb: &str) -> usize {
    verb.as_ptr().addr() % SLOTS
}
