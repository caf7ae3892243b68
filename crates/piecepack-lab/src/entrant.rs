//! Who takes part in a playtest.

use std::fmt;
use std::sync::Arc;

use piecepack_bots::{Bot, BotSpec, Guided};
use piecepack_core::Game;

type Maker<G> = dyn Fn() -> Box<dyn Bot<G>> + Send + Sync;

/// A bot in a playtest: a built-in one, from its [`BotSpec`], or your own.
#[derive(Clone)]
pub struct Entrant<G: Game> {
    name: String,
    /// Of the file that it plays by.
    pub(crate) stamp: Option<String>,
    /// `None` for `random`, which is played with no bot, view or list.
    maker: Option<Arc<Maker<G>>>,
}

impl<G: Game> Entrant<G> {
    /// An entrant with this name. `make` is called for each game, so that no game affects another.
    pub fn new(
        name: impl Into<String>,
        make: impl Fn() -> Box<dyn Bot<G>> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), stamp: None, maker: Some(Arc::new(make)) }
    }

    /// The name that the report gives it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_random(&self) -> bool {
        self.maker.is_none()
    }

    pub(crate) fn bot(&self, game: u64) -> Option<Box<dyn Bot<G>>> {
        let mut bot = self.maker.as_ref()?();
        bot.begin(game);
        Some(bot)
    }
}

impl<G: Guided> From<BotSpec> for Entrant<G> {
    fn from(spec: BotSpec) -> Self {
        if spec == BotSpec::RANDOM {
            Self { name: spec.to_string(), stamp: None, maker: None }
        } else {
            // A level's name says more than its settings do.
            let (text, stamp) = (spec.to_string(), spec.stamp());
            let name = spec.level().filter(|_| text.contains(':')).unwrap_or(&text);
            Self { stamp, ..Self::new(name, move || spec.build()) }
        }
    }
}

impl<G: Game> fmt::Debug for Entrant<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}
