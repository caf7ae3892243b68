//! A user's own program in a seat.

mod launch;
mod running;

use std::time::Duration;

use piecepack_core::{Game, Perspective};

use crate::{Arrays, Bot, BotError, Decision, Guided, Hurry};
pub(crate) use launch::Launch;
use running::Running;

/// A program that plays one seat of one game. It starts at its first choice.
///
/// At each choice it gets one line on standard input: the seat's
/// [`Perspective`](piecepack_core::Perspective) as JSON, with only what is new in its log. It
/// answers with one line, its action. When the game ends its input is closed.
#[derive(Debug)]
pub struct Program {
    launch: Launch,
    timeout: Duration,
    hurry: Hurry,
    running: Option<Running>,
    /// How many steps it has been told of.
    told: usize,
    /// The number of its game, if its process is kept for a later one.
    game: Option<u64>,
}

impl Program {
    /// How long an answer may take, unless [`timeout`](Self::timeout) says otherwise.
    pub const TIMEOUT: Duration = Duration::from_secs(10);

    /// The program that is the first of these words, with the rest as its arguments. No shell is
    /// involved.
    pub fn new(words: Vec<String>) -> Self {
        Self::launched_by(Launch::new(words))
    }

    pub(crate) fn launched_by(launch: Launch) -> Self {
        Self {
            launch,
            timeout: Self::TIMEOUT,
            hurry: Hurry::default(),
            running: None,
            told: 0,
            game: None,
        }
    }

    /// Gives up on the program if an answer takes longer than this.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Gives up on the program once this signal is raised.
    pub(crate) fn hurried_by(mut self, hurry: Hurry) -> Self {
        self.hurry = hurry;
        self
    }

    fn ask<G: Game>(
        &mut self,
        decision: &Decision<'_, G>,
        arrays: Option<Arrays>,
    ) -> Result<G::Action, BotError> {
        #[derive(serde::Serialize)]
        #[serde(bound = "")]
        struct Question<'a, G: Game> {
            #[serde(flatten)]
            perspective: Perspective<'a, G>,
            #[serde(flatten)]
            arrays: Option<Arrays>,
            #[serde(skip_serializing_if = "Option::is_none")]
            game_number: Option<u64>,
        }
        let running = match &mut self.running {
            Some(running) => running,
            idle => idle.insert(self.launch.process(self.game, &self.hurry)?),
        };
        let perspective = decision.perspective().since(self.told);
        self.told = perspective.step();
        let question =
            serde_json::to_string(&Question { perspective, arrays, game_number: self.game })
                .map_err(|error| BotError::Failed(error.to_string()))?;
        let answer = running.ask(question + "\n", self.timeout)?;
        self.launch.note_answer();
        decision.read(&answer)
    }

    /// A program that fails gets no grace, and if it is asked again it starts afresh.
    fn forget(&mut self) {
        if let Some(mut failed) = self.running.take() {
            failed.kill();
        }
        self.told = 0;
    }
}

impl<G: Game> Bot<G> for Program {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        self.ask(decision, None).inspect_err(|_| self.forget())
    }

    fn begin(&mut self, game: u64) {
        self.game = self.launch.keeps.then_some(game);
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some((game, running)) = self.game.zip(self.running.take()) {
            self.launch.keep(game, running);
        }
    }
}

/// A program that is also sent the [`Arrays`] of each decision.
pub(crate) struct Observing(pub(crate) Program);

impl<G: Guided> Bot<G> for Observing {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        let arrays = G::ENCODER.arrays(decision.rules(), decision.view(), decision.legal());
        let arrays =
            arrays.ok_or(BotError::CannotRun("this game has no observation".to_owned()))?;
        self.0.ask(decision, Some(arrays)).inspect_err(|_| self.0.forget())
    }

    fn begin(&mut self, game: u64) {
        Bot::<G>::begin(&mut self.0, game);
    }
}
