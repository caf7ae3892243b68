//! A learned bot, and the games that it can play.

use std::sync::Mutex;

use piecepack_core::text::{Escaped, Quoted, counted, list};
use piecepack_core::{Game, Seed};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::inputs::{Reader, Vocabulary, fingerprint};
use crate::network::Network;

/// Other options fit if, in some random games, at most this share of the inputs is new to the model...
const MOST_NEW: f64 = 0.02;
/// ...beyond the share that is new under its own options.
const TRIAL_DECISIONS: usize = 1500;

/// A network, with the names of its inputs and the game that it learned.
#[derive(Debug)]
pub struct Model {
    pub(crate) header: Header,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) network: Network,
    /// The check of the file that it was read from.
    pub(crate) stamp: u64,
    /// By the fingerprint of a game's name and options: why it cannot play them, if it cannot.
    misfits: Mutex<FxHashMap<u64, Option<String>>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) game: String,
    pub(crate) options: Value,
    pub(crate) players: usize,
    /// Whether some seat's view lacked something of a state, in any game that was tried.
    pub(crate) has_secrets: bool,
    /// How many games it played to learn.
    pub(crate) games: u64,
    /// The share of the inputs that are new to it in random play, under its own options.
    pub(crate) novelty: f64,
}

impl Model {
    pub(crate) fn new(header: Header, vocabulary: Vocabulary, network: Network) -> Self {
        Self { header, vocabulary, network, stamp: 0, misfits: Mutex::default() }
    }

    /// Whether its game hides anything from a seat.
    pub fn has_secrets(&self) -> bool {
        self.header.has_secrets
    }

    /// How many games it played to learn.
    pub fn games(&self) -> u64 {
        self.header.games
    }

    /// A number that tells its file from any other.
    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    /// Whether it can play under these rules. The answer is kept, so asking again is quick.
    ///
    /// # Errors
    ///
    /// Names the game or the options that it did not learn, to end the sentence "It …".
    pub fn check<G: Game>(&self, rules: &G) -> Result<(), String> {
        let mut misfits = self.misfits.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let misfit = misfits.entry(fingerprint(&(G::NAME, rules.options())));
        misfit.or_insert_with(|| self.misfit(rules)).clone().map_or(Ok(()), Err)
    }

    fn misfit<G: Game>(&self, rules: &G) -> Option<String> {
        let Header { game, options: own, players, .. } = &self.header;
        if game != G::NAME {
            return Some(format!("learned {}, not {}", Quoted(game), Quoted(G::NAME)));
        }
        let mut changes = Vec::new();
        differences(
            own,
            &serde_json::to_value(rules.options()).unwrap_or_default(),
            "",
            &mut changes,
        );
        if *players != rules.players() {
            return Some(format!(
                "learned with {}, not {}",
                counted(players, "player"),
                rules.players()
            ));
        }
        let (novelty, has_secrets) = self.try_out(rules);
        let cause = match changes.is_empty() {
            true => "learned another version of this game".to_owned(),
            false => {
                format!("learned with {}, and too much here is new to it", list(changes, "and"))
            }
        };
        (novelty > self.header.novelty + MOST_NEW || has_secrets && !self.has_secrets())
            .then_some(cause)
    }

    /// In random play: the share of the inputs of views that it has no row for, and whether a view
    /// hid anything.
    pub(crate) fn try_out<G: Game>(&self, rules: &G) -> (f64, bool) {
        let (mut reader, mut stream, mut state) =
            (Reader::<G>::new(), Seed::new(0).dice(), rules.start());
        let (mut new, mut all, mut decisions, mut has_secrets) = (0, 1, 0, false);
        for step in 1..=20 * TRIAL_DECISIONS {
            if let Some(seat) = rules.to_act(&state).and_then(|actor| actor.seat()) {
                let legal = rules.legal(&state);
                if legal.len() > 1 {
                    let view = rules.view(&state, seat.into());
                    has_secrets |= rules.sample(&view, &mut stream) != state;
                    reader.read_view(&self.vocabulary, &view, seat, rules.players());
                    reader.read_actions(&self.vocabulary, &legal);
                    new += reader.unknown[0].len();
                    all += reader.inputs.view.len() + legal.len();
                    decisions += 1;
                }
            }
            match rules.draw(&state, |total| stream.below(total)) {
                _ if decisions == TRIAL_DECISIONS => break,
                Some(action) if step % 500 != 0 => rules.play_unchecked(&mut state, action),
                _ => state = rules.start(),
            }
        }
        (new as f64 / all as f64, has_secrets)
    }
}

/// Each option that is not as it was learned, as "`cash` at 100 (not 20)".
fn differences(own: &Value, other: &Value, key: &str, found: &mut Vec<String>) {
    match own.as_object().zip(other.as_object()) {
        Some((fields, others)) => {
            // An option that a later release has added is left to the trial.
            for (name, value) in fields.iter().filter(|(name, _)| others.contains_key(*name)) {
                let dot = if key.is_empty() { "" } else { "." };
                differences(value, &other[name], &format!("{key}{dot}{name}"), found);
            }
        }
        None if own != other => {
            let [own, other] = [own, other].map(|value| Escaped(&value.to_string()).to_string());
            found.push(format!("{} at {own} (here {other})", Quoted(key)));
        }
        None => {}
    }
}
