//! Why a request was not carried out.

use std::fmt::Display;

use piecepack_bots::BotError;

/// An answer of `{error}`. Its text may name only what the one who asked knows.
#[derive(Debug, Clone)]
pub(crate) struct Refusal {
    /// As HTTP numbers it.
    pub(crate) status: u16,
    pub(crate) error: String,
}

impl Refusal {
    pub(crate) fn new(status: u16, error: impl Display) -> Self {
        Self { status, error: error.to_string() }
    }

    pub(crate) fn malformed(error: impl Display) -> Self {
        Self::new(400, error)
    }

    pub(crate) fn unauthorized(error: impl Display) -> Self {
        Self::new(401, error)
    }

    pub(crate) fn forbidden(error: impl Display) -> Self {
        Self::new(403, error)
    }

    pub(crate) fn missing(error: impl Display) -> Self {
        Self::new(404, error)
    }

    pub(crate) fn conflict(error: impl Display) -> Self {
        Self::new(409, error)
    }

    pub(crate) fn illegal(error: impl Display) -> Self {
        Self::new(422, error)
    }

    pub(crate) fn too_many(error: impl Display) -> Self {
        Self::new(429, error)
    }

    /// A fault of the host's. The cause goes to the log alone, since it may name a path.
    pub(crate) fn fault(error: &str, cause: impl Display) -> Self {
        tracing::error!("{error}: {cause}");
        Self::new(500, error)
    }

    pub(crate) fn unwritten(cause: impl Display) -> Self {
        Self::fault("the answer cannot be written", cause)
    }

    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::fault("this table's files are damaged", cause)
    }

    pub(crate) fn replaced() -> Self {
        Self::conflict("the table's files have been replaced; look at the table again")
    }

    pub(crate) fn no_such_table() -> Self {
        Self::missing("there is no such table")
    }

    pub(crate) fn bot_failed(_: BotError) -> Self {
        // Its answer could be a secret pick, so it stays out of the log.
        Self::fault("a bot failed", "it gave no legal action")
    }

    pub(crate) fn is_fault(&self) -> bool {
        self.status >= 500
    }
}
