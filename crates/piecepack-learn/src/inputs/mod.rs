//! From a view and its actions to the rows of the network that they touch.

mod facts;
mod key;
mod pieces;
mod spelling;
mod walk;

use piecepack_core::{Game, Seat};
use rustc_hash::FxHashMap;

use crate::math::ln;
use facts::{Facts, Input};
pub(crate) use key::Key;
pub(crate) use spelling::MOST_PARTS;
use spelling::Spelling;
use walk::Eye;

/// A row of weights, and how much of it.
pub(crate) type Term = (u32, f32);

/// The row of each input that has one.
pub(crate) type Rows = FxHashMap<Key, u32>;

/// The inputs of a view and of whole actions have wide rows, and those of parts of actions narrow ones.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Vocabulary {
    pub(crate) wide: Rows,
    pub(crate) narrow: Rows,
}

/// One decision, as the network takes it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Inputs {
    pub(crate) view: Vec<Term>,
    /// The terms of every part, one part after another, and where each part's end.
    pub(crate) terms: Vec<Term>,
    pub(crate) ends: Vec<u32>,
    pub(crate) choices: Vec<Choice>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) whole: Option<u32>,
    parts: [u32; MOST_PARTS],
    count: u8,
    /// The logarithm of its chance, were each verb as likely as any other.
    pub(crate) prior: f32,
}

impl Choice {
    #[inline(always)]
    pub(crate) fn parts(&self) -> &[u32] {
        &self.parts[..self.count.into()]
    }
}

impl Inputs {
    #[inline(always)]
    pub(crate) fn parts(&self) -> impl Iterator<Item = &[Term]> {
        self.ends.iter().scan(0, |start, &end| {
            Some(&self.terms[std::mem::replace(start, end as usize)..end as usize])
        })
    }
}

/// So many actions are kept spelled out.
const MOST_SPELLINGS: usize = 1 << 16;

#[derive(Debug, Clone)]
pub(crate) struct Reader<G: Game> {
    pub(crate) inputs: Inputs,
    /// The wide inputs that had no row since this was last emptied, and the narrow ones.
    pub(crate) unknown: [Vec<Key>; 2],
    /// The name of the whole view, unless that has a row. Only a view that comes up often gets one.
    pub(crate) new_view: Option<Key>,
    facts: Facts,
    eye: Eye,
    spellings: FxHashMap<G::Action, Spelling>,
    parts: FxHashMap<Key, u32>,
    verbs: Vec<u32>,
}

#[inline(always)]
fn look_up(rows: &Rows, (key, amount): Input, terms: &mut Vec<Term>, unknown: &mut Vec<Key>) {
    match rows.get(&key) {
        Some(&row) => terms.push((row, amount)),
        None => unknown.push(key),
    }
}

/// A hash of all that a value serializes as.
pub(crate) fn fingerprint(value: &impl serde::Serialize) -> u64 {
    let mut facts = Facts::new();
    walk::walk(value, Eye { seat: 0, players: 1 }, &mut facts);
    facts.inputs.iter().fold(Key::default(), |all, it| all.and(it.0).with(it.1.to_bits().into())).0
}

impl<G: Game> Reader<G> {
    pub(crate) fn new() -> Self {
        Self {
            inputs: Inputs::default(),
            unknown: Default::default(),
            new_view: None,
            facts: Facts::new(),
            eye: Eye { seat: 0, players: 1 },
            spellings: FxHashMap::default(),
            parts: FxHashMap::default(),
            verbs: Vec::new(),
        }
    }

    pub(crate) fn read_view(
        &mut self,
        known: &Vocabulary,
        view: &G::View,
        seat: Seat,
        players: usize,
    ) {
        let (eye, facts) = (Eye { seat: seat.index(), players }, &mut self.facts);
        self.eye = eye;
        facts.clear();
        facts.add(Key::of("always"));
        facts.add(Key::of("seat").with(eye.seat as u64));
        walk::walk(view, eye, facts);
        if let Some(hooks) = G::TABLETOP {
            (hooks.pieces)(view, &mut |place, stack| pieces::read(place, stack, eye, facts));
        }
        self.inputs.view.clear();
        self.unknown.iter_mut().for_each(Vec::clear);
        for &input in &facts.inputs {
            look_up(&known.wide, input, &mut self.inputs.view, &mut self.unknown[0]);
        }
        let whole = Key(facts
            .inputs
            .iter()
            .fold(0, |sum: u64, it| sum.wrapping_add(it.0.with(it.1.to_bits().into()).0)));
        let row = known.wide.get(&whole);
        self.inputs.view.extend(row.map(|&row| (row, 2.0)));
        self.new_view = row.is_none().then_some(whole);
    }

    /// The actions of the view that was read last.
    pub(crate) fn read_actions(&mut self, known: &Vocabulary, legal: &[G::Action]) {
        let Inputs { terms, ends, choices, .. } = &mut self.inputs;
        let [wide, narrow] = &mut self.unknown;
        terms.clear();
        ends.clear();
        choices.clear();
        self.parts.clear();
        self.verbs.clear();
        if self.spellings.len() > MOST_SPELLINGS {
            self.spellings.clear();
        }
        for action in legal {
            let spelling =
                self.spellings.entry(*action).or_insert_with(|| Spelling::of(&action.to_string()));
            let whole = known.wide.get(&spelling.whole).copied();
            wide.extend(whole.is_none().then_some(spelling.whole));
            let mut choice = Choice {
                whole,
                parts: [0; MOST_PARTS],
                count: spelling.parts.len() as u8,
                prior: 0.0,
            };
            for (number, part) in choice.parts.iter_mut().zip(&spelling.parts) {
                *number = *self.parts.entry(part.key).or_insert_with(|| {
                    part.inputs(&self.facts, self.eye, |input| {
                        look_up(&known.narrow, input, terms, narrow)
                    });
                    ends.push(terms.len() as u32);
                    self.verbs.push(0);
                    ends.len() as u32 - 1
                });
            }
            choice.parts().first().into_iter().for_each(|&verb| self.verbs[verb as usize] += 1);
            choices.push(choice);
        }
        let (verbs, mut last) = (self.verbs.iter().filter(|&&count| count > 0).count(), (0, 0.0));
        for choice in choices {
            let count = choice.parts().first().map_or(1, |&verb| self.verbs[verb as usize]);
            last = if count == last.0 {
                last
            } else {
                (count, -ln(count as f32 * verbs.max(1) as f32))
            };
            choice.prior = last.1;
        }
    }
}
