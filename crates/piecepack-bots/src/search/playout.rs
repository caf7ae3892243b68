//! One imagined future.

use piecepack_core::{Actor, Finite, Game, Seat, Seed, Stream};

use super::tree::Tree;
use crate::learned::Learned;
use crate::{Chances, Guide};

/// A playout that has not ended after this many steps counts as a draw.
pub(super) const MOST_STEPS: usize = 3000;

/// A game's guide, and any model that fits its rules.
pub(super) type Counsel<'a, H> = (&'a H, Option<&'a Learned>);

/// A guess at the secrets, and at all the luck to come.
pub(super) struct World<G: Game> {
    pub(super) state: G::State,
    pub(super) luck: u64,
    /// How many worlds came before it.
    pub(super) earlier: u32,
}

pub(super) fn draw_luck(stream: &mut Stream) -> u64 {
    u64::from(stream.below(u32::MAX)) << 32 | u64::from(stream.below(u32::MAX))
}

impl<G: Game> World<G> {
    pub(super) fn draw<H: Guide<G>>(
        playouts: &Playouts<'_, G, H>,
        earlier: u32,
        stream: &mut Stream,
    ) -> Self {
        let luck = draw_luck(stream);
        Self { state: playouts.guide.imagine(playouts.rules, playouts.root, stream), luck, earlier }
    }

    /// The draw with this name, by SplitMix64's mixing, since a stream is too slow to seek in.
    fn below(&self, name: u64, count: u32) -> u32 {
        let mut word = self.luck.wrapping_add(name.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((word >> 32) * u64::from(count)) >> 32) as u32
    }
}

/// The playouts of one decision, and the tree that they grow.
pub(super) struct Playouts<'a, G: Game, H> {
    guide: &'a H,
    /// Plays and judges in place of the guide.
    learned: Option<&'a Learned>,
    /// The seat whose view the root is, if it has a choice there.
    seat: Option<Seat>,
    rules: &'a G,
    root: &'a G::View,
    tree: Tree<G>,
    /// How many steps they have taken in all.
    pub(super) steps: u64,
}

impl<'a, G: Game, H: Guide<G>> Playouts<'a, G, H> {
    pub(super) fn new(
        (guide, learned): Counsel<'a, H>,
        rules: &'a G,
        root: &'a G::View,
        seat: Option<Seat>,
    ) -> Self {
        Self { guide, learned, seat, rules, root, tree: Tree::new(), steps: 0 }
    }

    /// How the game goes on in `world` after `action`.
    pub(super) fn play(&mut self, world: &World<G>, action: G::Action) -> Chances {
        let mut state = world.state;
        self.rules.play_unchecked(&mut state, action);
        let chances = self.descend(world, state, true);
        self.tree.learn(&chances);
        chances
    }

    /// How the game goes on from `world` itself, with nothing learnt from other playouts.
    pub(super) fn play_plainly(&mut self, world: &World<G>) -> Chances {
        self.descend(world, world.state, false)
    }

    fn descend(&mut self, world: &World<G>, mut state: G::State, mut is_in_tree: bool) -> Chances {
        let (guide, rules) = (self.guide, self.rules);
        let (mut rng, mut draws) = (Seed::new(world.luck).dice(), 0);
        for _ in 1..MOST_STEPS {
            self.steps += 1;
            let Some(actor) = rules.to_act(&state) else { break };
            if self.learned.is_none()
                && let Some(chances) = guide.estimate_after(world.earlier, rules, self.root, &state)
            {
                return chances;
            }
            let next = if let (Actor::Seat(seat), Some(learned)) = (actor, self.learned) {
                let (view, legal) = (rules.view(&state, seat.into()), rules.legal(&state));
                // A rival's value of a position would leave out what the root's seat knows.
                let may_judge = self.seat.map_or(!learned.model.has_secrets(), |own| own == seat);
                if may_judge && legal.len() > 1 {
                    return learned.chances::<G>(&view, seat);
                }
                learned.draw::<G>(&view, seat, &legal, &mut rng)
            } else if let Actor::Seat(seat) = actor {
                let view = rules.view(&state, seat.into());
                let grown = if is_in_tree && guide.branches(rules, &view) {
                    self.tree.select(guide, rules, seat, &view, &mut rng)
                } else {
                    None
                };
                is_in_tree = grown.is_some();
                // A guide is anyone's code, so its word is checked.
                let suggested = || {
                    guide
                        .rollout(rules, &view, &mut rng)
                        .filter(|&action| rules.check(&state, action).is_ok())
                };
                grown.or_else(suggested).or_else(|| rules.draw(&state, |total| rng.below(total)))
            } else {
                draws += 1;
                rules.draw(&state, |total| {
                    world.below(guide.name_draw(rules, &state, draws - 1), total)
                })
            };
            let Some(action) = next else { break };
            rules.play_unchecked(&mut state, action);
        }
        result(rules, &state)
    }
}

/// Each seat's share of the win. Nobody has any of a game that has not ended.
pub(super) fn result<G: Game>(rules: &G, state: &G::State) -> Chances {
    let winners = rules.outcome(state).map(|outcome| outcome.winners()).unwrap_or_default();
    let mut chances = [0.0; Seat::COUNT];
    winners.iter().for_each(|seat| chances[seat.index()] = 1.0 / winners.len() as f32);
    chances
}
