//! When a search stops thinking.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How much a search may think about one decision.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Budget {
    /// The guide's own [`ITERATIONS`](crate::Guide::ITERATIONS).
    #[default]
    Usual,
    /// About this many playouts, and at least one for each candidate.
    Iterations(u32),
    /// About this long. Unlike the others, it may choose differently from run to run.
    ///
    /// `wasm32-unknown-unknown` has no clock. There choosing with this budget is an error, and
    /// advice takes the usual one.
    Time(Duration),
}

impl Budget {
    pub(super) fn quarter(self, usual: u32) -> Self {
        match self {
            Self::Usual => Self::Iterations(usual / 4),
            Self::Iterations(iterations) => Self::Iterations(iterations / 4),
            Self::Time(time) => Self::Time(time / 4),
        }
    }
}

/// Whether `Instant::now` works. In a browser's WebAssembly it traps.
pub(crate) const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
pub(crate) const NO_CLOCK: &str = "this platform has no clock, so a search must count iterations";

/// A signal for searches to stop thinking, and answer with what they have. Its clones are one signal.
#[derive(Clone, Default)]
pub struct Hurry {
    raised: Arc<AtomicBool>,
    pause: Option<Arc<dyn Fn() + Send + Sync + RefUnwindSafe>>,
}

impl Hurry {
    /// The same signal, which calls `pause` whenever it is looked at. A search looks every few
    /// playouts, so `pause` can make it wait while others have the core.
    #[must_use]
    #[doc(hidden)]
    pub fn pausing(self, pause: impl Fn() + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self { pause: Some(Arc::new(pause)), ..self }
    }

    /// Raises the signal, for good.
    pub fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    /// Whether it has been raised.
    pub fn is_raised(&self) -> bool {
        if let Some(pause) = &self.pause {
            pause();
        }
        self.raised.load(Ordering::Relaxed)
    }
}

impl fmt::Debug for Hurry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Hurry").field(&self.raised).finish()
    }
}

impl PartialEq for Hurry {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.raised, &other.raised)
    }
}
