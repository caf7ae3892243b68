//! The kinds of player that a playtest seats when it is given no bots.
//!
//! Each kind has whole tables to itself, game by game in turn. They are listed from the weakest.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use piecepack_bots::{BotSpec, Greedy, Guided, Hurry};
use piecepack_core::Seed;
use piecepack_learn::Trainer;
use serde::{Deserialize, Serialize};

use crate::Entrant;
use crate::changes::options;

pub(crate) const MOST_KINDS: usize = 4;
/// What a report calls a seat of the panel.
pub(crate) const SEAT: &str = "panel";

const CASUAL: &str = "greedy:memory=0.9:lapses=0.1";
const PLAYOUTS: u32 = 20;
/// How many rounds of self-play each learned kind has had, and each of those that `tune` searches with.
const LEARNED: [(&str, u64); 3] = [("novice", 100), ("practised", 200), ("expert", 400)];
const HASTY: [(&str, u64); 2] = [("beginner", 25), ("novice", 50)];

/// Which panel.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Panel {
    /// Whether it has only quick players, which leaves others to check what they find.
    pub(crate) is_hasty: bool,
    /// The seed that its bots learn from, if that is not the games' own.
    pub(crate) seed: Option<u64>,
}

impl Panel {
    pub(crate) const WHOLE: Self = Self { is_hasty: false, seed: None };

    /// The kinds for these rules. Any that must be learned are so at their first game.
    pub(crate) fn kinds<G: Guided>(self, rules: &G, seed: Seed, stop: &Hurry) -> Vec<Entrant<G>> {
        let named = |name, bot: BotSpec| Entrant::new(name, move || bot.build());
        let greedy = BotSpec::default();
        let search = greedy.searching(PLAYOUTS).hurried_by(stop);
        if TypeId::of::<G::Guide>() != TypeId::of::<()>() {
            let casual = CASUAL.parse().ok().map(|bot| named("casual", bot));
            let other = G::other_style().map(|(name, _)| {
                let guide = || G::other_style().map(|(_, guide)| guide).unwrap_or_default();
                Entrant::new(name, move || Box::new(Greedy::new(guide())))
            });
            let search = (!self.is_hasty).then(|| named("searching", search));
            return [casual, other, Some(greedy.into()), search].into_iter().flatten().collect();
        }

        let seeds = self.seed.map_or(seed, Seed::new).series();
        let learned = |(name, rounds): (&str, u64), then: fn(BotSpec) -> BotSpec| {
            let (rules, stop, bot) = (rules.clone(), stop.clone(), OnceLock::new());
            let seed = seeds(u64::MAX - rounds);
            let make = move || then(learn(&rules, seed, rounds, &stop)).hurried_by(&stop);
            Entrant::new(name, move || bot.get_or_init(&make).build())
        };
        if self.is_hasty {
            return HASTY.map(|kind| learned(kind, |bot| bot)).into();
        }
        let mut kinds = Vec::from(LEARNED.map(|kind| learned(kind, |bot| bot)));
        if !G::LEARNED.is_empty() && greedy.caveat(rules).is_none() {
            kinds[2] = greedy.into();
            kinds.push(named("searching", search));
        } else {
            kinds.push(learned(("searching", LEARNED[2].1), |bot| bot.searching(PLAYOUTS)));
        }
        kinds
    }
}

/// A bot that has had so many rounds. It is kept while the process lasts, unless it was stopped.
fn learn<G: Guided>(rules: &G, seed: Seed, rounds: u64, stop: &Hurry) -> BotSpec {
    static KEPT: Mutex<BTreeMap<(TypeId, String, u64, u64), BotSpec>> = Mutex::new(BTreeMap::new());
    let key = (TypeId::of::<G>(), options::<G>(rules.options()).to_string(), seed.get(), rounds);
    // The lock also has the bots learn one at a time, each on all the threads.
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(bot) = kept.get(&key) {
        return bot.clone();
    }
    let mut trainer = Trainer::new(rules.clone(), seed);
    let mut train = || {
        for round in (0..rounds).take_while(|_| !stop.is_raised()) {
            trainer.round(u64::MAX, round as f32 / rounds as f32);
        }
    };
    // The playtest's own threads are waiting for this bot.
    match rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build() {
        Ok(pool) => pool.install(train),
        Err(_) => train(),
    }
    let bot = BotSpec::learned(SEAT.to_owned(), trainer.model());
    kept.extend((!stop.is_raised()).then(|| (key, bot.clone())));
    bot
}
