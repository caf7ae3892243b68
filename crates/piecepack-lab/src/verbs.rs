//! Counting a game's choices by their verbs, without handling text at each step.

use piecepack_core::Game;
use rustc_hash::FxHashMap;

/// How many numbers a game may give its verbs.
const NUMBERED: usize = 32;
/// Past this many actions the cache starts afresh, so that it cannot fill the memory.
const MOST_CACHED: usize = 1 << 16;

/// Each verb seen so far, and how often the present game has chosen it.
pub(crate) struct Verbs<G: Game> {
    pub(crate) names: Vec<String>,
    pub(crate) counts: Vec<u32>,
    /// The place of a verb in those lists: by its number if the game gives it one, or else by action.
    by_number: [usize; NUMBERED],
    by_action: FxHashMap<G::Action, usize>,
}

impl<G: Game> Verbs<G> {
    pub(crate) fn new() -> Self {
        Self {
            names: Vec::new(),
            counts: Vec::new(),
            by_number: [usize::MAX; NUMBERED],
            by_action: FxHashMap::default(),
        }
    }

    /// Counts the action if it was a choice. Adding 0 otherwise saves a branch that is hard to predict.
    #[inline(always)]
    pub(crate) fn count(&mut self, action: G::Action, is_choice: bool) {
        let place = match G::verb_number(action) {
            Some(number) => self.by_number.get(number),
            None => self.by_action.get(&action),
        };
        match place.and_then(|&place| self.counts.get_mut(place)) {
            Some(count) => *count += u32::from(is_choice),
            None => self.count_new(action, is_choice),
        }
    }

    #[cold]
    fn count_new(&mut self, action: G::Action, is_choice: bool) {
        let verb = G::verb(action);
        let place = self.names.iter().position(|name| *name == verb).unwrap_or_else(|| {
            self.names.push(verb);
            self.counts.push(0);
            self.names.len() - 1
        });
        self.counts[place] += u32::from(is_choice);
        if let Some(known) =
            G::verb_number(action).and_then(|number| self.by_number.get_mut(number))
        {
            *known = place;
            return;
        }
        if self.by_action.len() == MOST_CACHED {
            self.by_action.clear();
        }
        self.by_action.insert(action, place);
    }
}
