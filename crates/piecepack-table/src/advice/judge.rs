//! Going through one seat's choices, each from what the seat knew then, and the luck between them.

use piecepack_bots::{BotError, BotSpec, Chances, Decision};
use piecepack_core::{Actor, Names, Record, Seat, Seed, Viewer};
use serde::Serialize;

use crate::Present;

/// One choice, beside the best that a bot found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[expect(missing_docs, reason = "one comment covers several fields")]
pub struct Judgement {
    /// How many steps came before it.
    pub step: usize,
    /// What was played, in notation and in words, and the chance of winning after it.
    pub action: String,
    pub words: String,
    pub win: f64,
    /// The same for the bot's choice, or for `action` again if that did as well.
    pub best: String,
    pub best_words: String,
    pub best_why: String,
    pub best_win: f64,
    /// The standard error of `gain`.
    #[serde(rename = "standard_error")]
    pub error: f64,
    /// What the bot's choice gained on `action`. It may be below zero.
    #[serde(skip)]
    pub(crate) gain: f64,
    /// The luck from here to the seat's next decision. Its first decision also has all before it.
    #[serde(skip)]
    pub(crate) swings: Vec<Swing>,
}

/// What a run of chance steps did to every seat's chance of winning.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Swing {
    /// How many steps came before it.
    pub(crate) step: usize,
    pub(crate) before: Chances,
    pub(crate) after: Chances,
}

/// Judges the decisions of a record, in order.
pub(crate) struct Judge<'a, G: Present> {
    record: &'a Record<G>,
    /// The steps before the last decision that was judged. It grows, so none is replayed twice.
    so_far: Record<G>,
    spec: &'a BotSpec,
    seed: Seed,
}

impl<'a, G: Present> Judge<'a, G> {
    pub(crate) fn new(record: &'a Record<G>, spec: &'a BotSpec, seed: Seed) -> Self {
        // A position's count of earlier steps is left out, since it would change the bot's guesses
        // and the seat's own copy of the position lacks it.
        let (rules, rewound) = (record.rules().clone(), record.rewound());
        let so_far = match *rewound.state() {
            start if start == rules.start() => Record::new(rules),
            start => Record::from_state(rules, start).unwrap_or(rewound),
        };
        Self { record, so_far, spec, seed }
    }

    pub(crate) fn decision(&mut self, step: usize) -> Result<Judgement, BotError> {
        let no_choice = || BotError::Failed(format!("no seat chose step {step}"));
        let played = self.record.steps().get(step).ok_or_else(no_choice)?.action;
        let between = self.record.steps().get(self.so_far.steps().len()..step);
        for one in between.ok_or_else(no_choice)? {
            self.so_far.push(one.actor, one.action).map_err(|_| no_choice())?;
        }
        let decision = Decision::new(&self.so_far, self.seed).ok_or_else(no_choice)?;
        let compared = self.spec.compare(&decision, played)?;
        let best = if compared.gain > 0.0 { compared.other } else { played };
        let names = Names::new(decision.seat().into());
        let wording =
            |action| G::EXTRAS.wording(self.record.rules(), decision.view(), action, &names);
        let better = wording(best);
        Ok(Judgement {
            step,
            action: played.to_string(),
            words: wording(played).words,
            win: compared.win,
            best: best.to_string(),
            best_words: better.words,
            best_why: better.why,
            best_win: (compared.win + compared.gain.max(0.0)).min(1.0),
            error: compared.error,
            gain: compared.gain,
            swings: self.swings(decision.seat(), step),
        })
    }

    /// The luck that goes with the seat's decision at `step`.
    fn swings(&self, seat: Seat, step: usize) -> Vec<Swing> {
        let (record, rules) = (self.record, self.record.rules());
        let (steps, last) = (record.steps(), *record.state());
        let state = |at| record.replay_from(at).next().map_or(last, |(before, _)| before);
        let decides =
            |at: usize| steps[at].actor == seat.into() && rules.legal(&state(at)).len() > 1;
        let from = if (0..step).rev().any(decides) { step } else { 0 };
        let to = (step + 1..steps.len()).find(|&at| decides(at)).unwrap_or(steps.len());
        // Once there is no secret to keep, every seat's review measures a roll in the very same
        // way. So one seat's good luck is the others' bad luck.
        let viewer = if rules.to_act(&last).is_none() { Viewer::Referee } else { seat.into() };
        let (mut swings, mut step) = (Vec::new(), from);
        for run in steps[from..to].chunk_by(|a, b| a.actor == b.actor) {
            if run[0].actor == Actor::Chance {
                let states = [step, step + run.len()].map(state);
                let stream = self.seed.thought(Seat::FIRST, step as u64);
                let [before, after] = self.spec.luck(rules, states, viewer, stream);
                swings.push(Swing { step, before, after });
            }
            step += run.len();
        }
        swings
    }
}
