//! A whole game that a seat cannot tell from this one.
//!
//! The faces at the end are sampled first. They are then traced back through each mix, to where the
//! seat knew that they could have been. Last, the game is played forwards towards those faces.

use super::journal::{Mix, Mixer};
use super::knowledge::Knowledge;
use super::piece::{FACES, SECRETS, SLOTS, bits};
use super::pieces::{Pieces, row_of};
use super::place::is_heap;
use super::play::{actions, check, dealt, play, tell, watch};
use super::rules::{Action, TabletopGame};
use super::table::{State, Tabletop};
use crate::{Seat, Stream};

/// A try fails only where a mix has forgotten a clue, or a move was legal by a secret.
const MOST_TRIES: usize = 200;

type Faces = [u8; SLOTS];

type Twin<G, M> = (State<G>, Vec<Action<M>>);

/// Its start, and its actions.
pub fn twin<G: TabletopGame>(
    rules: &G,
    start: &State<G>,
    steps: &[Action<G::Move>],
    seat: Seat,
    stream: &mut Stream,
) -> Option<Twin<G, G::Move>> {
    let (mut end, mut seen, row) = (*start, Vec::new(), row_of(seat.into()));
    for &action in steps {
        let (after, journal) = watch(rules, &end, action, seat.into());
        seen.push((tell(rules, &end, action, seat.into()), journal));
        end = after;
    }
    let end = &end.0.pieces;
    (0..MOST_TRIES).find_map(|_| {
        // The faces before each step and after the last, and those dealt to each slot, latest first.
        let (mut goals, mut deals) =
            (vec![end.guess(&end.rows[row], stream)?], vec![Vec::new(); SECRETS]);
        for (_, journal) in seen.iter().rev() {
            let mut faces = *goals.last()?;
            for mix in journal.mixes.iter().rev() {
                if let Mixer::Chance(due) = mix.by {
                    bits(due).for_each(|slot| deals[slot].push(Some(faces[slot])));
                }
                faces = unmix(end, faces, mix, stream)?;
            }
            goals.push(faces);
        }
        for lottery in start.0.pieces.pending.lotteries {
            bits(lottery.due).for_each(|slot| deals[slot].push(None));
        }
        goals.reverse();

        let mut faces = start.0.pieces.faces;
        faces[..SECRETS].copy_from_slice(&goals[0][..SECRETS]);
        let first = State(Tabletop { pieces: start.0.pieces.supposing(faces, row), ..start.0 });
        let (mut state, mut played) = (first, Vec::new());
        for ((&action, (told, journal)), goal) in steps.iter().zip(&seen).zip(&goals[1..]) {
            let fits = |&action: &_| {
                check(rules, &state, action).is_ok()
                    && tell(rules, &state, action, seat.into()) == *told
            };
            let action = match action {
                Action::Dealt(..) => {
                    let face = deals[state.0.pieces.next_due()?].pop()?;
                    Some(dealt::<G>(face.or_else(|| face_due(&state.0.pieces, &faces))?))
                        .filter(fits)
                }
                Action::Move(_) if journal.is_secret && told.seat != Some(seat) => {
                    let mut all = Vec::new();
                    actions(rules, &state, |action, _| all.push(action));
                    all.retain(|&action| {
                        let mut after = state;
                        play(rules, &mut after, action);
                        has_faces(&after.0.pieces, goal) && fits(&action)
                    });
                    stream.pick(&all)
                }
                _ => Some(action).filter(fits),
            }?;
            play(rules, &mut state, action);
            played.push(action);
        }
        Some((first, played))
    })
}

/// The faces before a mix, given those after it.
fn unmix(pieces: &Pieces, mut faces: Faces, mix: &Mix, stream: &mut Stream) -> Option<Faces> {
    let Mix { slots, by, knew } = *mix;
    if let Mixer::Owner(top) = by {
        faces.swap(top, bits(slots).nth(stream.below(slots.count_ones()) as usize)?);
    }
    // The order within a hand may come to light, so it is kept wherever it can be.
    if !matches!(by, Mixer::Chance(_)) && bits(slots).all(|it| knew.may[it] >> faces[it] & 1 == 1) {
        return Some(faces);
    }
    let mixed = bits(slots).fold(0, |mixed, slot| mixed | 1 << faces[slot]);
    let may = |slot: usize| {
        if slots >> slot & 1 == 1 { knew.may[slot] & mixed } else { 1 << faces[slot] }
    };
    pieces.guess(&Knowledge { may: std::array::from_fn(may), ..knew }, stream)
}

/// The face that leads to `goal`, in a lottery that the game started with. If a later one is to bring
/// that face, any will do that no other slot waits for.
fn face_due(pieces: &Pieces, goal: &Faces) -> Option<u8> {
    let (slot, [first, later @ ..]) = (pieces.next_due()?, &pieces.pending.lotteries);
    let again = later.iter().fold(0, |slots, lottery| slots | lottery.pool);
    if again >> slot & 1 == 0 {
        return Some(goal[slot]);
    }
    let awaited = bits(first.pool & !again).fold(0, |faces, slot| faces | 1 << goal[slot]);
    bits(pieces.pool() & !awaited).next().map(|face| face as u8)
}

/// Whether each slot has its goal, but for the order within a hand, a bag or a pool.
fn has_faces(pieces: &Pieces, goal: &Faces) -> bool {
    let sorted = |faces: &Faces| {
        let mut all: [_; SECRETS] = std::array::from_fn(|slot| {
            let place = pieces.stacks.place(slot);
            let is_settled = pieces.pending.unsettled >> slot & 1 == 0;
            (
                slot / FACES,
                is_settled.then(|| (place, (!is_heap(place)).then_some(slot))),
                faces[slot],
            )
        });
        all.sort_unstable();
        all
    };
    sorted(&pieces.faces) == sorted(goal)
}
