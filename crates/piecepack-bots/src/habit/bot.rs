//! A bot with habits.

use std::rc::Rc;

use piecepack_core::Game;

use super::{Habit, Way, spell};
use crate::learned::Learned;
use crate::{Bot, BotError, Decision, Guide, Guided, Memory, search};

/// Plays as its bot does, among the actions that its habits leave.
pub(crate) struct Habitual<G: Game> {
    habits: Vec<Habit>,
    bot: Box<dyn Bot<G>>,
    /// The model that the bot goes by, if it has one.
    learned: Option<Learned>,
    is_checked: bool,
}

/// A legal action, as habits see it.
struct Choice<A> {
    action: A,
    verb: Rc<str>,
    number: Option<i64>,
    /// Its place in the game's order.
    place: usize,
}

impl<G: Guided> Habitual<G> {
    pub(crate) fn new(habits: Vec<Habit>, bot: Box<dyn Bot<G>>, learned: Option<Learned>) -> Self {
        Self { habits, bot, learned, is_checked: false }
    }

    /// The choice of the first of the game's own habits that has one, or else the bot's.
    fn wish(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        let mut habits = self.habits.iter().filter(|habit| habit.way == Way::Own);
        let own = habits.find_map(|habit| {
            let known = decision.rules().own_habits();
            let own = known.iter().find(|own| own.name.eq_ignore_ascii_case(&habit.word))?;
            habit.is_due(decision).then(|| (own.choose)(decision))?
        });
        own.map_or_else(|| decision.put_to(self.bot.as_mut()), Ok)
    }
}

impl<G: Guided> Bot<G> for Habitual<G> {
    fn choose(&mut self, decision: &Decision<'_, G>) -> Result<G::Action, BotError> {
        if !self.is_checked {
            let checked = self.habits.iter().try_for_each(|habit| habit.check(decision.rules()));
            checked.map_err(BotError::CannotRun)?;
            self.is_checked = true;
        }
        let wish = self.wish(decision)?;
        let (verb, _) = spell::<G>(wish);
        let may_object = |habit: &Habit| match habit.way {
            Way::Own => false,
            Way::Always => !habit.names(&verb),
            _ => habit.names(&verb),
        };
        // Listing the legal actions costs more than most choices do.
        if !self.habits.iter().any(|habit| may_object(habit) && habit.is_due(decision)) {
            return Ok(wish);
        }
        let all: Vec<_> = decision.legal().iter().enumerate().map(choice::<G>).collect();
        let Some(wish) = all.iter().find(|choice| choice.action == wish) else { return Ok(wish) };
        let mut left: Vec<_> = all.iter().collect();
        for habit in self.habits.iter().filter(|habit| habit.is_due(decision)) {
            habit.narrow(&mut left);
        }
        Ok(next_best(decision, wish, &left, self.learned.as_ref()))
    }

    fn begin(&mut self, game: u64) {
        self.bot.begin(game);
    }
}

fn choice<G: Game>((place, &action): (usize, &G::Action)) -> Choice<G::Action> {
    let (verb, number) = spell::<G>(action);
    Choice { action, verb, number, place }
}

/// Of the choices that are left, the nearest with the wished verb. Failing that it is the model's or the guide's
/// favourite, or what a small search finds if the guide has no rule of thumb.
fn next_best<G: Guided>(
    decision: &Decision<'_, G>,
    wish: &Choice<G::Action>,
    left: &[&Choice<G::Action>],
    learned: Option<&Learned>,
) -> G::Action {
    let alike = left.iter().filter(|choice| choice.verb == wish.verb);
    let nearest = alike.min_by_key(|choice| {
        let gap = choice.number.zip(wish.number).map_or(0, |(a, b)| a.abs_diff(b));
        (gap, choice.place.abs_diff(wish.place))
    });
    let favourite = || {
        let (guide, rules, view) = (G::Guide::default(), decision.rules(), decision.view());
        let find = |action| left.iter().find(|choice| choice.action == action);
        if let Some(learned) = learned.filter(|it| it.model.check(rules).is_ok()) {
            let policy = learned.policy(decision);
            return left.iter().max_by(|a, b| policy[a.place].1.total_cmp(&policy[b.place].1));
        }
        if guide.choose(rules, view, &Memory::PERFECT, &mut decision.thought()).is_none() {
            return find(search::briefly(&guide, decision, 1.0, |action| find(action).is_some()));
        }
        let mut ranked = decision.legal().to_vec();
        guide.shortlist(rules, view, &mut ranked);
        ranked.into_iter().find_map(find)
    };
    let only = if left.len() == 1 { left.first() } else { None };
    only.or(nearest).or_else(favourite).or(left.first()).map_or(wish.action, |choice| choice.action)
}

impl Habit {
    #[inline]
    fn names(&self, verb: &str) -> bool {
        self.word.eq_ignore_ascii_case(verb)
    }

    fn is_due<G: Guided>(&self, decision: &Decision<'_, G>) -> bool {
        self.when.iter().all(|when| when.holds(decision))
    }

    /// Drops the choices that it bars. If that is all of them, it keeps those nearest to its limit.
    fn narrow<A>(&self, left: &mut Vec<&Choice<A>>) {
        let rank = |choice: &Choice<A>| (choice.number, choice.place);
        let ranks = || left.iter().filter(|choice| self.names(&choice.verb)).map(|it| rank(it));
        let is_ranked = !matches!(self.way, Way::Always | Way::Never | Way::Own);
        let (least, most) = if is_ranked { (ranks().min(), ranks().max()) } else { (None, None) };
        let allows = |way: Way, choice: &Choice<A>| match way {
            Way::Always => self.names(&choice.verb),
            _ if !self.names(&choice.verb) => true,
            Way::Never => false,
            Way::Least => Some(rank(choice)) == least,
            Way::Most => Some(rank(choice)) == most,
            Way::AtMost(limit) => choice.number.is_none_or(|number| number <= limit),
            Way::AtLeast(limit) => choice.number.is_none_or(|number| number >= limit),
            Way::Own => true,
        };
        let way = match self.way {
            way if left.iter().any(|choice| allows(way, choice)) => way,
            Way::AtMost(_) => Way::Least,
            Way::AtLeast(_) => Way::Most,
            _ => return,
        };
        left.retain(|choice| allows(way, choice));
    }
}
