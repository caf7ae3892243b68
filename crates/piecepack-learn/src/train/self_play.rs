//! One game of the model against itself, as lessons.

use piecepack_core::{Actor, Finite, Game, Outcome, Seat, Seed};

use super::schedule::Schedule;
use crate::inputs::{Inputs, Key};
use crate::math::exp;
use crate::model::Model;
use crate::network::{Network, Thought, VALUES};
use crate::thinker::{Thinker, draw};

/// A game that has not ended after so many choices, or ten times as many steps, counts as a draw.
const MOST_CHOICES: usize = 600;

/// A choice, and what came of it.
#[derive(Debug, Clone)]
pub(super) struct Lesson {
    pub(super) inputs: Inputs,
    seat: Seat,
    pub(super) chosen: usize,
    /// The logarithm of the chance that it had.
    pub(super) chance: f32,
    /// That chance, over the one that it had with trembles.
    weight: f32,
    /// How much it counts, for how likely the rivals were to come here without trembles.
    pub(super) reach: f32,
    /// The same for the sharper policy whose values are learned.
    trust: f32,
    /// The magnet's policy, if there is one.
    pub(super) magnet: Vec<f32>,
    /// The values as they were thought to be, until the game ends, and then as they turned out.
    pub(super) values: [f32; VALUES],
    /// How much better it turned out than was thought.
    pub(super) advantage: f32,
}

#[derive(Debug, Default)]
pub(super) struct Played {
    pub(super) lessons: Vec<Lesson>,
    /// The wide inputs that had no row, and the narrow ones.
    pub(super) unknown: [Vec<Key>; 2],
    /// The whole views that had none.
    pub(super) new_views: Vec<Key>,
    pub(super) is_unfinished: bool,
}

pub(super) struct Table<'a, G> {
    pub(super) rules: &'a G,
    pub(super) model: &'a Model,
    pub(super) magnet: &'a Network,
    /// A lead in score of this much counts as 1.
    pub(super) usual_lead: f32,
    pub(super) schedule: Schedule,
}

/// A seat's score, less the mean of the others'.
pub(super) fn lead(outcome: &Outcome, seat: Seat) -> f32 {
    let (scores, own) =
        (outcome.scores(), outcome.scores().get(seat.index()).copied().unwrap_or(0));
    let others = scores.iter().map(|&score| score as f32).sum::<f32>() - own as f32;
    own as f32 - others / (scores.len().max(2) - 1) as f32
}

impl<G: Game> Table<'_, G> {
    pub(super) fn play(&self, seed: Seed, (thinker, echo): &mut (Thinker<G>, Thought)) -> Played {
        let (Self { rules, model, magnet, .. }, mut played) = (self, Played::default());
        let (mut state, mut stream, mut legal) = (rules.start(), seed.dice(), Vec::new());
        for _ in 0..10 * MOST_CHOICES {
            legal.clear();
            let seat = match rules.to_act(&state) {
                Some(Actor::Seat(seat)) if played.lessons.len() < MOST_CHOICES => seat,
                Some(Actor::Chance) => {
                    let Some(action) = rules.draw(&state, |total| stream.below(total)) else {
                        break;
                    };
                    rules.play_unchecked(&mut state, action);
                    continue;
                }
                _ => break,
            };
            rules.actions(&state, |action, _| legal.push(action));
            let mut chosen = 0;
            if legal.len() > 1 {
                chosen = draw(
                    thinker
                        .look(model, &rules.view(&state, seat.into()), seat)
                        .promise(model, &legal),
                    &mut stream,
                );
                if stream.happens(self.schedule.trembles.into()) {
                    chosen = stream.below(legal.len() as u32) as usize;
                }
                let (policy, Schedule { trembles, sharpness, .. }) =
                    (&thinker.thought.policy, self.schedule);
                let chance = exp(policy[chosen]);
                let drawn = chance + trembles * (1.0 / legal.len() as f32 - chance);
                let sharp = |chance: &f32| exp(sharpness * chance);
                let sharp = sharp(&policy[chosen]) / policy.iter().map(sharp).sum::<f32>();
                let inputs = thinker.reader.inputs.clone();
                echo.policy.clear();
                if self.schedule.magnet > 0.0 {
                    magnet.look(&inputs.view, echo);
                    magnet.rate(&inputs, echo);
                }
                played
                    .unknown
                    .iter_mut()
                    .zip(&thinker.reader.unknown)
                    .for_each(|(all, new)| all.extend(new));
                played.new_views.extend(thinker.reader.new_view);
                played.lessons.push(Lesson {
                    inputs,
                    seat,
                    chosen,
                    chance: thinker.thought.policy[chosen],
                    weight: chance / drawn,
                    reach: 1.0,
                    trust: (sharp / drawn).min(1.5),
                    magnet: echo.policy.clone(),
                    values: model.network.values(&thinker.thought, rules.players()),
                    advantage: 0.0,
                });
            }
            let Some(&action) = legal.get(chosen) else { break };
            rules.play_unchecked(&mut state, action);
        }
        played.is_unfinished = rules.to_act(&state).is_some();
        let outcome = rules.outcome(&state).unwrap_or_else(|| Outcome::new(Default::default(), []));
        rules.seats().iter().for_each(|seat| self.judge(&mut played.lessons, seat, &outcome));
        played
    }

    /// Passes the result back along one seat's choices, since only their views are comparable.
    fn judge(&self, lessons: &mut [Lesson], seat: Seat, outcome: &Outcome) {
        let (players, winners, mut later) =
            (self.rules.players(), outcome.winners(), [0.0; VALUES]);
        for (place, value) in later.iter_mut().enumerate().take(players) {
            let has_won = Seat::from_index((seat.index() + place) % players)
                .is_some_and(|it| winners.contains(it));
            *value = f32::from(has_won) / winners.len().max(1) as f32 - 1.0 / players.max(2) as f32;
        }
        later[VALUES - 1] = 0.5 * (lead(outcome, seat) / self.usual_lead).clamp(-4.0, 4.0);
        let mut reach = 1.0_f32;
        for lesson in lessons.iter_mut() {
            if lesson.seat == seat {
                let least = self.schedule.least_reach;
                lesson.reach = reach.clamp(least, 2.0 - least);
            } else {
                reach *= lesson.weight;
            }
        }
        // What follows a tremble, of any seat, says little of the choices before it.
        let mut trust = 1.0;
        for lesson in lessons.iter_mut().rev() {
            if lesson.seat != seat {
                trust *= lesson.trust;
            } else {
                let (thought, trust) = (lesson.values, std::mem::replace(&mut trust, 1.0));
                let surprise: [f32; VALUES] =
                    std::array::from_fn(|at| trust * (later[at] - thought[at]));
                lesson.advantage = lesson.reach
                    * lesson.weight
                    * (surprise[0] + self.schedule.score * surprise[VALUES - 1]);
                let value =
                    |share: f32| std::array::from_fn(|at| thought[at] + share * surprise[at]);
                (lesson.values, later) = (
                    value(lesson.reach * lesson.trust),
                    value(lesson.trust.min(1.0) * self.schedule.lambda),
                );
            }
        }
    }
}
