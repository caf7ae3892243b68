//! Playing a game on the tabletop: what [`tabletop_game!`](crate::tabletop_game) calls.

use std::hash::{Hash, Hasher};

use super::dealer::Dealer;
use super::event::{Deed, Event};
use super::journal::Journal;
use super::knowledge::Knowledge;
use super::piece::{MOST_PLAYERS, Piece, bits, face_of, suit_and_value};
use super::pieces::{Pieces, row_of};
use super::place::{MOST_AREAS, Place};
use super::rules::{Action, Illegal, TabletopGame};
use super::table::{Next, State, Tabletop};
use crate::options::OptionError;
use crate::{Actor, Outcome, Stream, Value, Viewer, notation};

type Step<G> = Action<<G as super::table::Parts>::Move>;

pub fn check_players(players: usize) -> Result<(), OptionError> {
    let refuse =
        || OptionError::new("players", format_args!("must be 1 to {MOST_PLAYERS} on the tabletop"));
    (1..=MOST_PLAYERS).contains(&players).then_some(()).ok_or_else(refuse)
}

pub fn start<G: TabletopGame>(rules: &G, players: usize) -> State<G> {
    const { assert!(G::AREAS.len() <= MOST_AREAS, "a game has at most 8 piles and bags") };
    let (counters, pieces) = (G::Counters::default(), Pieces::new(players));
    let mut table = Tabletop { counters, pieces, viewer: Viewer::Table, next: Next::Chance };
    let mut dealer = Dealer { table: &mut table, journal: None, seat: None, found: 0 };
    let done = rules.set_up(&mut dealer);
    come_to_rest(rules, &mut table, done);
    State(table)
}

#[inline]
pub fn to_act<G: TabletopGame>(State(table): &State<G>) -> Option<Actor> {
    table.next.actor()
}

#[inline]
pub fn actions<G: TabletopGame>(
    rules: &G,
    State(table): &State<G>,
    mut each: impl FnMut(Step<G>, u32),
) {
    match table.next {
        Next::Seat(seat) => rules.moves(table, seat, |chosen| each(Action::Move(chosen), 1)),
        Next::Nothing => {}
        // `check` refuses this, and so gives the reason.
        Next::Broken => each(Action::Stuck, 1),
        Next::Chance if table.pieces.pending.unsettled == 0 => {
            Value::ALL.into_iter().for_each(|value| each(Action::Rolled(value), 1));
        }
        Next::Chance => bits(table.pieces.pool()).for_each(|face| each(dealt::<G>(face as u8), 1)),
    }
}

#[inline]
pub(super) fn dealt<G: TabletopGame>(face: u8) -> Step<G> {
    let (suit, value) = suit_and_value(face);
    Action::Dealt(suit, value)
}

/// Lists the actions only once, unless the one that is drawn comes very late.
#[inline]
pub fn draw<G: TabletopGame>(
    rules: &G,
    state: &State<G>,
    below: impl FnOnce(u32) -> u32,
) -> Option<Step<G>> {
    let (mut first, mut count) = ([Action::Rolled(Value::Null); 64], 0);
    actions(rules, state, |action, _| {
        if let Some(kept) = first.get_mut(count) {
            *kept = action;
        }
        count += 1;
    });
    let position = (count > 0).then(|| below(count as u32) as usize).filter(|&it| it < count)?;
    first.get(position).copied().or_else(|| {
        let (mut passed, mut found) = (0, None);
        actions(rules, state, |action, _| {
            found = found.or((passed == position).then_some(action));
            passed += 1;
        });
        found
    })
}

#[inline]
pub fn check<G: TabletopGame>(rules: &G, state: &State<G>, action: Step<G>) -> Result<(), Illegal> {
    let (mut is_listed, pieces) = (false, &state.0.pieces);
    match (state.0.next, action) {
        (Next::Broken, _) => return Err(Illegal::Broken),
        (Next::Seat(seat), Action::Move(chosen)) => {
            rules.moves(&state.0, seat, |listed| is_listed |= listed == chosen);
        }
        (Next::Chance, Action::Dealt(suit, value)) => {
            is_listed = pieces.pool() >> face_of(suit, value) & 1 == 1;
        }
        (Next::Chance, Action::Rolled(_)) => is_listed = pieces.pending.unsettled == 0,
        _ => {}
    }
    if is_listed { Ok(()) } else { Err(Illegal::NoChoice(action.to_string())) }
}

#[inline]
pub fn play<G: TabletopGame>(rules: &G, state: &mut State<G>, action: Step<G>) {
    play_noting(rules, state, action, None);
}

#[inline]
fn play_noting<G: TabletopGame>(
    rules: &G,
    State(table): &mut State<G>,
    action: Step<G>,
    journal: Option<&mut Journal>,
) {
    let next = table.next;
    table.viewer = Viewer::Table;
    let mut dealer = Dealer { table, journal, seat: None, found: 0 };
    let done = match (next, action) {
        (Next::Seat(seat), Action::Move(chosen)) => {
            dealer.seat = Some(seat);
            rules.apply(&mut dealer, seat, chosen)
        }
        (Next::Chance, _) => carry_out(rules, &mut dealer, action),
        // A playout checks nothing, so a broken game must end.
        _ => return end(dealer.table),
    };
    come_to_rest(rules, table, done);
}

#[inline]
fn carry_out<G: TabletopGame>(
    rules: &G,
    dealer: &mut Dealer<'_, G>,
    action: Step<G>,
) -> Option<()> {
    match action {
        Action::Dealt(suit, value) => {
            let piece = Piece::at(dealer.pieces.next_due()?);
            dealer.table.pieces.deal(piece.slot(), face_of(suit, value));
            dealer.note(1 << piece.slot(), |table| {
                let (piece, at) = (table.glimpse(piece), table.whereabouts(piece));
                let is_seen = piece.suit.is_some() || piece.value.is_some();
                Some(if is_seen {
                    Deed::Seen { piece, at }
                } else {
                    Deed::Dealt { kind: piece.kind, to: at }
                })
            });
        }
        Action::Rolled(value) => {
            dealer.set(Piece::at(bits(dealer.pieces.pending.rolling).next()?), value)
        }
        Action::Move(_) | Action::Stuck => return None,
    }
    if dealer.pieces.pending.is_empty() { rules.after_chance(dealer) } else { Some(()) }
}

/// Ends a step, and works out who is next. From here on the table reads as that seat knows it.
#[inline]
pub(super) fn come_to_rest<G: TabletopGame>(rules: &G, table: &mut Tabletop<G>, done: Option<()>) {
    table.next = match done {
        None => Next::Broken,
        Some(()) if !table.pieces.pending.is_empty() => Next::Chance,
        Some(()) => match rules.turn(table) {
            Some(seat) if table.pieces.seats().contains(seat) => {
                table.viewer = seat.into();
                Next::Seat(seat)
            }
            Some(_) => Next::Broken,
            None => return end(table),
        },
    };
}

fn end<G: TabletopGame>(table: &mut Tabletop<G>) {
    let pieces = &mut table.pieces;
    let full =
        Knowledge { may: std::array::from_fn(|slot| 1 << pieces.faces[slot]), ..Knowledge::FULL };
    bits(pieces.everyone).for_each(|row| pieces.rows[row] = full);
    (pieces.pending, table.next) = (Default::default(), Next::Nothing);
}

pub fn outcome<G: TabletopGame>(rules: &G, State(table): &State<G>) -> Option<Outcome> {
    (table.next == Next::Nothing).then(|| rules.result(table))
}

#[inline]
pub fn view<G: TabletopGame>(state: &State<G>, viewer: Viewer) -> Tabletop<G> {
    let plays = |seat| state.0.pieces.seats().contains(seat);
    state.0.seen_by(if viewer.seat().is_none_or(plays) { viewer } else { Viewer::Table })
}

#[inline]
pub fn choices<G: TabletopGame>(rules: &G, view: &Tabletop<G>, mut each: impl FnMut(Step<G>)) {
    if let Some(seat) = view.viewer.seat().filter(|&seat| view.next == Next::Seat(seat)) {
        rules.moves(view, seat, |chosen| each(Action::Move(chosen)));
    }
}

pub fn sample<G: TabletopGame>(view: &Tabletop<G>, stream: &mut Stream) -> State<G> {
    let (mut pieces, row) = (view.pieces, row_of(view.viewer));
    if view.viewer != Viewer::Referee {
        pieces =
            pieces.supposing(pieces.guess(&pieces.rows[row], stream).unwrap_or(pieces.faces), row);
    }
    let viewer = if let Next::Seat(seat) = view.next { seat.into() } else { Viewer::Table };
    State(Tabletop { pieces, viewer, ..*view })
}

/// The state after an action, and the action as `viewer` saw it.
pub(super) fn watch<G: TabletopGame>(
    rules: &G,
    before: &State<G>,
    action: Step<G>,
    viewer: Viewer,
) -> (State<G>, Journal) {
    let (mut after, mut journal) = (*before, Journal::new(&before.0, viewer));
    play_noting(rules, &mut after, action, Some(&mut journal));
    (after, journal)
}

pub fn tell<G: TabletopGame>(
    rules: &G,
    before: &State<G>,
    action: Step<G>,
    viewer: Viewer,
) -> Event {
    let (after, Journal { deeds, is_secret, .. }) = watch(rules, before, action, viewer);
    let seat = to_act(before).and_then(Actor::seat);
    let action = match (seat, action.to_string()) {
        (None, words) => (viewer == Viewer::Referee).then_some(words),
        (Some(seat), words) if is_secret && !viewer.is_privy_to(seat) => {
            Some(notation::verb(&words).to_owned())
        }
        (Some(_), words) => Some(words),
    };
    let is_routine = match deeds[..] {
        [Deed::Dealt { .. }] => true,
        [Deed::Seen { at: Place::Cell(_), .. }] => {
            seat.is_none() && after.0.pieces.pending.unsettled != 0
        }
        _ => false,
    };
    Event { seat, action, deeds, is_routine }
}

pub fn reveals<G: TabletopGame>(rules: &G, before: &State<G>, action: Step<G>) -> bool {
    watch(rules, before, action, Viewer::Table).1.has_shown
}

/// The number of a move's variant, which a discriminant gives only to a hasher.
#[inline]
pub fn verb_number<M>(action: &Action<M>) -> Option<usize> {
    struct Catch(usize);

    impl Hasher for Catch {
        fn finish(&self) -> u64 {
            self.0 as u64
        }

        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.iter().copied().map(usize::from).sum::<usize>();
        }
    }

    let mut number = Catch(2);
    match action {
        Action::Dealt(..) => return Some(0),
        Action::Rolled(_) => return Some(1),
        Action::Stuck => return None,
        Action::Move(chosen) => std::mem::discriminant(chosen).hash(&mut number),
    }
    Some(number.0).filter(|&number| number < 32)
}
