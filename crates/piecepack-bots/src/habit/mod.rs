//! Habits, which override a bot for one kind of decision.
//!
//! They are written before the bot, each ending in `+`: `at-most:bid=0@rounds=1-3+greedy`.

#[cfg(feature = "under-the-cupboard")]
pub(crate) mod all_in;
#[cfg(feature = "choosy-sushi")]
pub(crate) mod blocker;
mod bot;
mod chance;
mod notation;
mod spelling;

use std::fmt;

use piecepack_core::notation::NotationError;
use piecepack_core::text::{self, Quoted};
use piecepack_core::{Game, Viewer};

use crate::{Decision, Guided};

pub(crate) use bot::Habitual;
pub(crate) use notation::misplaced;
pub use notation::split;
pub use spelling::{Spelling, spell};

/// A way of playing that only one game has. It is a seat as `own:NAME+BOT`, and `exploits` tries it.
pub struct OwnHabit<G: Game> {
    name: &'static str,
    text: &'static str,
    choose: fn(&Decision<'_, G>) -> Option<G::Action>,
}

impl<G: Game> OwnHabit<G> {
    /// `name` is one word, and `text` goes on from "it", as in "bids all its cash".
    /// `choose` gives a legal action, or `None` to leave the decision to the bot.
    pub fn new(
        name: &'static str,
        text: &'static str,
        choose: fn(&Decision<'_, G>) -> Option<G::Action>,
    ) -> Self {
        Self { name, text, choose }
    }

    /// Its name and its text.
    #[doc(hidden)]
    pub fn words(&self) -> (&'static str, &'static str) {
        (self.name, self.text)
    }
}

impl<G: Game> fmt::Debug for OwnHabit<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OwnHabit").field(&self.name).finish()
    }
}

/// What a seat does in place of its bot's choice, and when.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Habit {
    /// What it does with the verb.
    pub way: Way,
    /// The verb, or the name of an [`OwnHabit`].
    pub word: String,
    /// What must all hold for it to act.
    pub when: Vec<When>,
}

/// What a habit does with its verb. Actions rank by the number of their [`Spelling`], and then by the game's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// Takes the verb whenever it is legal.
    Always,
    /// Takes another verb if there is one.
    Never,
    /// Of the verb's actions, takes only the lowest.
    Least,
    /// Of the verb's actions, takes only the highest.
    Most,
    /// Takes none of the verb's actions above this number.
    AtMost(i64),
    /// Takes none of the verb's actions below this number.
    AtLeast(i64),
    /// Plays an [`OwnHabit`].
    Own,
}

/// A condition of a habit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum When {
    /// The step to be played is one of these.
    Steps(Span),
    /// The [round](Guided::round_of) is one of these.
    Rounds(Span),
    /// The seat is alone in the lead.
    Ahead,
    /// Others lead, and the seat does not.
    Behind,
    /// The seat is the one from which the order of play counts.
    First,
}

/// Steps or rounds, counted from 1, with both ends included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    /// The first.
    pub from: u64,
    /// The last, unless it runs to the end of the game.
    pub to: Option<u64>,
}

impl Span {
    fn contains(self, time: u64) -> bool {
        self.from <= time && self.to.is_none_or(|to| time <= to)
    }
}

impl When {
    /// Whether it holds, as far as the seat knows.
    pub fn holds<G: Guided>(self, decision: &Decision<'_, G>) -> bool {
        let (rules, view, seat) = (decision.rules(), decision.view(), decision.seat());
        // Who leads may hang on a secret, so the true state must not be asked.
        let guess = || rules.sample(view, &mut decision.thought());
        match self {
            Self::Steps(span) => span.contains(decision.steps_in_game() + 1),
            Self::Rounds(span) => {
                rules.round_of(view).is_some_and(|round| span.contains(round.into()))
            }
            Self::Ahead => rules.leaders(&guess()).single() == Some(seat),
            Self::Behind => {
                let leaders = rules.leaders(&guess());
                !leaders.is_empty() && !leaders.contains(seat)
            }
            Self::First => rules.first_seat(&guess()) == Some(seat),
        }
    }
}

impl Habit {
    /// Refuses a verb, a name or a condition that the game does not have.
    pub(crate) fn check<G: Guided>(&self, rules: &G) -> Result<(), String> {
        let word = Quoted(&self.word);
        if self.way == Way::Own {
            let names: Vec<_> = rules.own_habits().iter().map(|own| own.name).collect();
            if !names.iter().any(|name| name.eq_ignore_ascii_case(&self.word)) {
                let help = text::suggest(&self.word, names);
                return self.refuse(format!("{} has no habit {word}; {help}", G::NAME));
            }
        } else if let Err(NotationError::UnknownVerb { nearest, .. }) =
            self.word.parse::<G::Action>()
        {
            let near = text::near(&self.word, [piecepack_core::notation::verb(nearest)]);
            let help = near.map(|verb| format!("; the nearest is `{verb}`")).unwrap_or_default();
            return self.refuse(format!("{} has no verb {word}{help}", G::NAME));
        }
        let has_rounds = || rules.round_of(&rules.view(&rules.start(), Viewer::Table)).is_some();
        if self.when.iter().any(|when| matches!(when, When::Rounds(_))) && !has_rounds() {
            return self.refuse(format!("{} has no rounds; count `steps`", G::NAME));
        }
        Ok(())
    }

    /// Also refuses a verb that no seat plays. That takes too long to ask in every game.
    pub(crate) fn check_fully<G: Guided>(&self, rules: &G) -> Result<(), String> {
        self.check(rules)?;
        if self.way != Way::Own && chance::is_only_for_chance(rules, &self.word) {
            return self.refuse(format!("only chance plays {}", Quoted(&self.word)));
        }
        Ok(())
    }

    fn refuse(&self, problem: String) -> Result<(), String> {
        Err(format!("the habit {}: {problem}", Quoted(&self.to_string())))
    }
}

/// Whether a habit can name this verb in a list of seats, with no quotes.
pub fn is_plain(word: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    (1..=40).contains(&word.chars().count()) && word.chars().all(is_plain)
}
