//! What bots do at a table. Each thinks on a copy, so that requests can use the table meanwhile.

use piecepack_bots::{BotSpec, Hurry};
use piecepack_core::{Seat, Seed};
use piecepack_table::{Judgement, Review, Table};
use serde_json::{Value, json};

use super::{Game, History, now};
use crate::refusal::Refusal;
use crate::seating::StandIn;

/// A seat's decision, taken away to be thought about.
pub(crate) struct Turn {
    seat: Seat,
    history: History,
    /// The step that the game was at.
    shown: usize,
    copy: Box<dyn Table>,
}

/// A seat's game, of which some decisions have been judged.
pub(crate) struct Reviewing {
    seat: Seat,
    history: History,
    copy: Box<dyn Table>,
    judged: Vec<Judgement>,
}

impl Game {
    /// A seat whose decision a bot is to take now, and that bot.
    pub(crate) fn next_bot(&self) -> Option<(Seat, BotSpec)> {
        self.waiting_for().iter().find_map(|seat| Some((seat, self.due(seat)?)))
    }

    fn due(&self, seat: Seat) -> Option<BotSpec> {
        if self.paused_for().contains(seat) {
            return None;
        }
        let is_late = self.deadline().is_some_and(|deadline| deadline <= now());
        self.bot(seat).or_else(|| is_late.then(BotSpec::default))
    }

    pub(crate) fn check_due(&self, seat: Seat, bot: &BotSpec) -> Result<(), Refusal> {
        let due = self.due(seat).filter(|due| due == bot);
        due.map(drop).ok_or_else(|| Refusal::conflict("the seat has changed hands"))
    }

    pub(crate) fn turn(&self, seat: Seat) -> Result<Turn, Refusal> {
        let shown = self.table.step();
        self.check_decision(seat, shown)?;
        let copy =
            self.table.ahead(seat).ok_or_else(|| Refusal::conflict("there is no decision"))?;
        Ok(Turn { seat, history: self.history, shown, copy })
    }

    /// Plays what the bot chose for a turn, and answers in whose name.
    pub(crate) fn finish(
        &mut self,
        turn: &Turn,
        bot: &BotSpec,
        action: &str,
    ) -> Result<StandIn, Refusal> {
        // A person may have played or taken the seat back, or the record have been restored.
        self.check_history(turn.history)?;
        self.check_decision(turn.seat, turn.shown)?;
        self.check_due(turn.seat, bot)?;
        let by = if self.bot(turn.seat).is_some() { StandIn::Bot } else { StandIn::Clock };
        self.play(turn.seat, action, Some(by)).map(|()| by)
    }

    /// Checks that the seat with this number can be reviewed.
    pub(crate) fn reviewable(&self, seat: &str) -> Result<Seat, Refusal> {
        self.check_over("a review shows what a seat knew, so it is given")?;
        self.seat_numbered(seat)
    }

    pub(crate) fn reviewing(&self, seat: &str) -> Result<Reviewing, Refusal> {
        let (seat, history, copy) = (self.reviewable(seat)?, self.history, self.table.copy());
        Ok(Reviewing { seat, history, copy, judged: self.judged[seat.index()].clone() })
    }
}

impl Turn {
    pub(crate) fn choose(&mut self, bot: &BotSpec) -> Result<String, Refusal> {
        let place = self.copy.step();
        self.copy.play_bot(bot).map_err(Refusal::bot_failed)?;
        self.copy.action(place).ok_or_else(|| Refusal::conflict("there is no decision"))
    }

    /// The answer to a request for a hint.
    pub(crate) fn advise(&self, hurry: &Hurry) -> Result<Value, Refusal> {
        // Seeded by the step: with the game's own, a hint could give that seed away.
        let seed = Seed::new(self.copy.step() as u64);
        let hint = self.copy.advise(&BotSpec::SEARCH.hurried_by(hurry), seed);
        let mut answer = json!(hint.map_err(Refusal::bot_failed)?);
        answer["step"] = self.shown.into();
        Ok(answer)
    }
}

impl Reviewing {
    /// Judges more decisions until `is_enough`. It answers how far it is, and the review once it is whole.
    pub(crate) fn go_on(
        &mut self,
        hurry: &Hurry,
        is_enough: impl Fn() -> bool,
    ) -> Result<Value, Refusal> {
        let (record, bot) = (self.copy.recorded(), BotSpec::SEARCH.hurried_by(hurry));
        // The command's own seed, so that both give the same review.
        let (steps, mut judge) = (record.decisions(self.seat), record.judge(&bot, Seed::new(0)));
        for &step in steps.iter().skip(self.judged.len()) {
            self.judged.push(judge(step).map_err(Refusal::bot_failed)?);
            if is_enough() || hurry.is_raised() {
                break;
            }
        }
        let is_whole = self.judged.len() == steps.len();
        let mut answer =
            json!(is_whole.then(|| Review::new(&*self.copy, self.seat, self.judged.clone())));
        (answer["done"], answer["total"]) = (self.judged.len().into(), steps.len().into());
        Ok(answer)
    }

    /// Leaves the judgements with the game, for the next request.
    pub(crate) fn keep(self, game: &mut Game) -> Result<(), Refusal> {
        game.check_history(self.history)?;
        game.judged[self.seat.index()] = self.judged;
        Ok(())
    }
}
