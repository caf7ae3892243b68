//! An action's verb and number, remembered, since printing it costs more than most choices do.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use piecepack_core::Game;
use rustc_hash::FxHashMap;

/// Past this many actions the cache starts afresh, so that it cannot fill the memory.
const MOST_CACHED: usize = 1 << 16;

/// An action's verb in lower case, and its last word if that is a whole number: 2 in `stack 16 2`.
pub type Spelling = (Rc<str>, Option<i64>);

struct Cache<G: Game>(FxHashMap<G::Action, Spelling>);

/// How an action is spelled.
#[inline]
pub fn spell<G: Game>(action: G::Action) -> Spelling {
    // A static cannot be generic, so this holds the cache of whichever game was asked about last.
    thread_local!(static CACHE: RefCell<Box<dyn Any>> = RefCell::new(Box::new(())));
    CACHE.with_borrow_mut(|cache| {
        loop {
            match cache.downcast_mut::<Cache<G>>() {
                Some(Cache(known)) if known.len() < MOST_CACHED => {
                    return known.entry(action).or_insert_with(|| read::<G>(action)).clone();
                }
                _ => *cache = Box::new(Cache::<G>(FxHashMap::default())),
            }
        }
    })
}

#[cold]
fn read<G: Game>(action: G::Action) -> Spelling {
    let number = action.to_string().rsplit_once(' ').and_then(|(_, last)| last.parse().ok());
    (G::verb(action).to_ascii_lowercase().into(), number)
}
