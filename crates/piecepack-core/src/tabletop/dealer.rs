//! All that the rules can do to the pieces.

use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};

use super::event::Deed;
use super::journal::{Journal, Mixer};
use super::knowledge::BOTH;
use super::piece::{FACES, Kind, Named, Piece, SECRETS, bits, face_of, suit_and_value};
use super::pieces::PUBLIC;
use super::place::{BAGS, BOX, HANDS, Place, TRAYS, is_heap};
use super::table::{Parts, Tabletop};
use crate::{Compass, Seat, Side, Suit, Value};

const ALL: u64 = u64::MAX;

/// Carries out the rules, in front of everyone.
///
/// It reads as a [`Tabletop`] that knows only what is public, so a rule cannot read a hidden face without
/// showing it or [asking](Self::ask) about it. Shuffles, draws and rolls are carried out by chance
/// once the rule has ended: until then, nobody knows what they give.
pub struct Dealer<'a, G: Parts> {
    pub(super) table: &'a mut Tabletop<G>,
    pub(super) journal: Option<&'a mut Journal>,
    /// The seat whose choice this is.
    pub(super) seat: Option<Seat>,
    /// The slots that [`find`](Self::find) has named, and that have not moved since.
    pub(super) found: u64,
}

impl<G: Parts> Dealer<'_, G> {
    /// Takes these tiles or coins from where everyone knows them to be, such as the box, and lays them
    /// down at a place. Answers `None` at the first that cannot be [found](Self::find).
    pub fn bring<T: Named>(
        &mut self,
        pieces: impl IntoIterator<Item = T>,
        place: impl Into<Place<G::Cell>>,
    ) -> Option<()> {
        let place = place.into();
        pieces
            .into_iter()
            .try_for_each(|named| self.find(named).map(|it| self.lay(it, place, Side::Down)))
    }

    /// The piece that is this tile or coin, if the seat that chose holds it or everyone has seen it.
    ///
    /// A choice from a hand is secret. The others are told only the move's verb and what they see,
    /// and lose track of which piece in that hand is which.
    #[inline]
    pub fn find<T: Named>(&mut self, named: T) -> Option<Piece> {
        let (pieces, face) = (&self.table.pieces, named.index() as u8);
        let settled = T::KIND.bits() & !pieces.pending.unsettled;
        let is_it = |&slot: &usize| pieces.faces[slot] == face;
        let owner = self.seat.map(Seat::index);
        let hand = owner.map_or(0, |it| pieces.stacks.bits(HANDS + it)) & settled & !self.found;
        let slot = if let Some((held, owner)) = bits(hand).find(is_it).zip(owner) {
            // Which slot leaves is public, so it is always the top one, and the face goes there.
            let top = pieces.stacks.downwards(HANDS + owner).find(|slot| hand >> slot & 1 == 1)?;
            self.mix(hand, !(1 << owner), Mixer::Owner(top));
            self.table.pieces.faces.swap(held, top);
            self.table.pieces.rows[owner].may.swap(held, top);
            self.journal.iter_mut().for_each(|journal| journal.is_secret = true);
            top
        } else {
            let [suits, values] = pieces.rows[PUBLIC].seen;
            let open = settled & (suits & values | self.found);
            // Until it is shuffled, a piece is in the slot of its own number.
            bits(open & 1 << (T::KIND.slots().start + named.index()))
                .chain(bits(open))
                .find(is_it)?
        };
        self.found |= 1 << slot;
        Some(Piece::at(slot))
    }

    /// A tile or a coin at random from a bag, a hand or the box, or else the top one. It stays there
    /// until you [`put`](Self::put) it somewhere.
    #[inline]
    pub fn draw(&mut self, from: impl Into<Place<G::Cell>>, kind: Kind) -> Option<Piece> {
        let from = from.into();
        let (piece, place) = (self.top(from, kind)?, Tabletop::<G>::code(from));
        if is_heap(place) || place == BOX {
            self.draw_for(piece.slot());
        }
        Some(piece)
    }

    /// [Draws](Self::draw) a piece for each of these places, and puts it there. Answers `None` if
    /// they run out.
    pub fn deal(
        &mut self,
        from: impl Into<Place<G::Cell>>,
        kind: Kind,
        to: impl IntoIterator<Item: Into<Place<G::Cell>>>,
    ) -> Option<()> {
        let from = from.into();
        to.into_iter().try_for_each(|to| self.draw(from, kind).map(|piece| self.put(piece, to)))
    }

    /// Turns these tiles and coins down, and mixes each kind among the places where it lies.
    pub fn shuffle(&mut self, pieces: impl IntoIterator<Item = Piece>) {
        let slots = pieces.into_iter().fold(0, |slots, piece| slots | 1 << piece.slot());
        for kind in [Kind::Tile, Kind::Coin].into_iter().filter(|kind| slots & kind.bits() != 0) {
            let slots = slots & kind.bits();
            self.mix(slots, ALL, Mixer::Chance(slots));
            let pieces = &mut self.table.pieces;
            pieces.pending.add(slots, slots);
            pieces.up &= !slots;
            bits(slots).for_each(|slot| pieces.facing[slot] = Compass::North);
            self.note(0, |_| Some(Deed::Shuffled { kind, count: slots.count_ones() }));
        }
    }

    /// Moves a piece, as it lies, on top of what is at a place. One from a hand or a bag lies down.
    #[inline]
    pub fn put(&mut self, piece: Piece, place: impl Into<Place<G::Cell>>) {
        self.lay(piece, place, self.side(piece));
    }

    /// Like [`put`](Self::put), with this side up. Nobody sees the other side on the way.
    #[inline]
    pub fn lay(&mut self, piece: Piece, place: impl Into<Place<G::Cell>>, side: Side) {
        self.shift(piece, Tabletop::<G>::code(place), side, false);
    }

    /// Slides a piece, as it lies, under all that is at a place.
    pub fn bury(&mut self, piece: Piece, place: impl Into<Place<G::Cell>>) {
        self.shift(piece, Tabletop::<G>::code(place), self.side(piece), true);
    }

    /// Lets each of two pieces take the other's place. What lies on them stays where it is.
    pub fn swap(&mut self, one: Piece, other: Piece) {
        let places = [one, other].map(|piece| self.pieces.stacks.place(piece.slot()));
        [one, other].into_iter().for_each(|piece| self.single_out(piece.slot()));
        self.table.pieces.stacks.exchange(one.slot(), other.slot());
        self.rearranged(places);
        self.note(1 << one.slot() | 1 << other.slot(), |table| {
            let pieces = [one, other].map(|piece| table.glimpse(piece));
            Some(Deed::Exchanged { pieces, places: places.map(Self::named) })
        });
    }

    /// Moves everything at each of two places to the other, as when tiles change places with all
    /// that is on them. A hand or a bag is shuffled first.
    pub fn swap_all(&mut self, one: impl Into<Place<G::Cell>>, other: impl Into<Place<G::Cell>>) {
        let places = [Tabletop::<G>::code(one), Tabletop::<G>::code(other)];
        for place in places.into_iter().filter(|&place| is_heap(place)) {
            self.shuffle(self.pieces.stacks.upwards(place).map(Piece::at));
        }
        self.table.pieces.stacks.exchange_places(places[0], places[1]);
        self.rearranged(places);
        self.note(0, |_| Some(Deed::Swapped { places: places.map(Self::named) }));
    }

    /// Turns a tile or a coin over where it lies, and everyone sees the side that comes up. In a
    /// hand, a bag or the box, that changes nothing.
    #[inline]
    pub fn flip(&mut self, piece: Piece) {
        let (slot, place) = (piece.slot(), self.pieces.stacks.place(piece.slot()));
        if slot < SECRETS && !is_heap(place) && place != BOX {
            self.table.pieces.up ^= 1 << slot;
            let is_up = self.side(piece) == Side::Up;
            self.table.pieces.see(ALL, slot, [is_up != (slot >= FACES), is_up]);
            self.note(1 << slot, |table| {
                let (at, side) = (Self::named(place), table.side(piece));
                Some(Deed::Flipped { piece: table.glimpse(piece), at, side })
            });
        }
    }

    /// Turns a piece so that its mark points this way. In a hand, a bag or the box it points north.
    pub fn point(&mut self, piece: Piece, facing: Compass) {
        let place = self.pieces.stacks.place(piece.slot());
        if !is_heap(place) && place != BOX {
            self.table.pieces.facing[piece.slot()] = facing;
            let at = Self::named(place);
            self.note(0, |table| Some(Deed::Turned { piece: table.glimpse(piece), at, facing }));
        }
    }

    /// Lets one seat see all of a piece. The others see that it looks.
    #[inline]
    pub fn peek(&mut self, seat: Seat, piece: Piece) {
        self.uncover(1 << seat.index() & !(1 << PUBLIC), piece, |table| Deed::Peeked {
            seat,
            piece: table.glimpse(piece),
            at: table.whereabouts(piece),
        });
    }

    /// Lets everyone see all of a piece, and leaves it as it lies.
    #[inline]
    pub fn show(&mut self, piece: Piece) {
        self.uncover(ALL, piece, |table| Deed::Seen {
            piece: table.glimpse(piece),
            at: table.whereabouts(piece),
        });
    }

    /// Tells everyone whether a piece passes a test, which narrows what it can be. The `question`
    /// ends the sentence "A coin on b2 was …", as "worth more than 2" does.
    ///
    /// It answers `None` for a piece that chance has yet to deal or roll.
    pub fn ask(
        &mut self,
        piece: Piece,
        question: impl Display,
        test: impl Fn(Suit, Value) -> bool,
    ) -> Option<bool> {
        self.single_out(piece.slot());
        let (slot, pieces) = (piece.slot(), &mut self.table.pieces);
        if (pieces.pending.unsettled | pieces.pending.rolling) >> slot & 1 == 1 {
            return None;
        }
        let passes = |face: u8| {
            let (suit, value) = suit_and_value(face);
            u32::from(test(suit, value)) << face
        };
        let passing = (0..FACES as u8).fold(0, |faces, face| faces | passes(face));
        let answer = passing >> pieces.faces[slot] & 1 == 1;
        for may in pieces.rows.iter_mut().filter_map(|row| row.may.get_mut(slot)) {
            *may &= if answer { passing } else { !passing };
        }
        self.journal.iter_mut().for_each(|journal| journal.has_shown = true);
        self.note(0, |table| {
            let (at, question) = (table.whereabouts(piece), question.to_string());
            Some(Deed::Answered { kind: piece.kind(), at, question, answer })
        });
        Some(answer)
    }

    /// Has chance roll a die. One that is in the box first goes on a tray.
    #[inline]
    pub fn roll(&mut self, die: Piece) {
        if die.kind() == Kind::Die {
            self.take_out(die);
            self.table.pieces.faces[die.slot()] -= self.pieces.faces[die.slot()] % 6;
            self.table.pieces.pending.rolling |= 1 << die.slot();
        }
    }

    /// Lays a die with this value up, as a counter or as if it had been rolled.
    #[inline]
    pub fn set(&mut self, die: Piece, value: Value) {
        if let (Kind::Die, Some(suit)) = (die.kind(), self.suit(die)) {
            self.take_out(die);
            self.table.pieces.faces[die.slot()] = face_of(suit, value);
            self.table.pieces.pending.rolling &= !(1 << die.slot());
            self.note(0, |_| Some(Deed::Rolled { die: suit, value }));
        }
    }

    /// Adds a sentence to the log, for what no piece shows. It starts with the seat's name, and goes
    /// on in the past tense: `say(seat, format_args!("scored {points}"))`.
    #[inline]
    pub fn say(&mut self, seat: Seat, words: impl Display) {
        self.note(0, |_| Some(Deed::Said { seat, words: words.to_string() }));
    }

    /// Has chance give a slot one of the faces at its place, unless it is about to.
    #[inline]
    fn draw_for(&mut self, slot: usize) {
        let place = self.pieces.stacks.place(slot);
        let pool = self.pieces.stacks.bits(place) & Kind::of(slot).bits();
        if slot < SECRETS && !self.pieces.pending.is_drawing(slot, pool) {
            // A hand's owner sees what stays, so chance deals that too.
            let due = if matches!(place, HANDS..TRAYS) { pool } else { 1 << slot };
            self.mix(pool, ALL, Mixer::Chance(due));
            self.table.pieces.pending.add(due, pool);
        }
    }

    /// A bag has no order, so a piece that is singled out there is one at random.
    #[inline]
    fn single_out(&mut self, slot: usize) {
        let is_in_bag = matches!(self.pieces.stacks.place(slot), BAGS..BOX);
        if is_in_bag && self.found >> slot & 1 == 0 {
            self.draw_for(slot);
        }
    }

    #[inline]
    fn take_out(&mut self, die: Piece) {
        let (pieces, owner) = (&mut self.table.pieces, die.slot() - SECRETS);
        if pieces.stacks.place(die.slot()) == BOX {
            pieces.stacks.lift(die.slot());
            let plays = pieces.everyone >> owner & 1 == 1;
            pieces.stacks.push(die.slot(), TRAYS + if plays { owner } else { 0 });
        }
    }

    #[inline]
    fn uncover(&mut self, rows: u64, piece: Piece, deed: impl FnOnce(&Tabletop<G>) -> Deed) {
        self.single_out(piece.slot());
        self.table.pieces.see(rows, piece.slot(), BOTH);
        self.note(1 << piece.slot(), |table| Some(deed(table)));
    }

    #[inline]
    fn shift(&mut self, piece: Piece, to: usize, side: Side, is_under: bool) {
        self.single_out(piece.slot());
        let (slot, pieces) = (piece.slot(), &mut self.table.pieces);
        let (from, was_up) = (pieces.stacks.place(slot), pieces.up);
        pieces.stacks.lift(slot);
        if is_under {
            pieces.stacks.slide_under(slot, to)
        } else {
            pieces.stacks.push(slot, to)
        }
        pieces.up = was_up & !(1 << slot) | u64::from(side == Side::Up && slot < SECRETS) << slot;
        self.found &= !(1 << slot);
        self.arrived(1 << slot, to);
        if slot < SECRETS {
            self.table.pieces.expose(from);
            self.table.pieces.expose(to);
        }
        let is_news = from != to || is_under || was_up != self.pieces.up;
        self.note(u64::from(is_news) << slot, |table| {
            let (pieces, from, to) =
                (vec![table.glimpse(piece)], Self::named(from), Self::named(to));
            is_news.then_some(Deed::Moved { pieces, from, to, is_under })
        });
    }

    fn rearranged(&mut self, places: [usize; 2]) {
        for place in places {
            self.arrived(self.pieces.stacks.bits(place), place);
            self.table.pieces.expose(place);
        }
    }

    /// Out of sight, no piece may be known by the way that it lies.
    #[inline]
    fn arrived(&mut self, slots: u64, place: usize) {
        if is_heap(place) || place == BOX {
            self.table.pieces.up &= !slots;
            bits(slots).for_each(|slot| self.table.pieces.facing[slot] = Compass::North);
        }
    }

    #[inline]
    fn mix(&mut self, slots: u64, rows: u64, by: Mixer) {
        self.journal.iter_mut().for_each(|journal| journal.mixing(self.table, slots, by));
        if !self.pieces.pending.has_mixed(slots) {
            self.table.pieces.mix(slots, rows);
        }
        self.note(0, |_| None);
    }

    #[inline(always)]
    pub(super) fn note(&mut self, told: u64, deed: impl FnOnce(&Tabletop<G>) -> Option<Deed>) {
        if let Some(journal) = &mut self.journal {
            journal.note(self.table, told, deed);
        }
    }

    fn named(code: usize) -> Place<super::place::Coordinates> {
        Place::of_code(code, G::AREAS).on_any_board()
    }
}

impl<G: Parts> Deref for Dealer<'_, G> {
    type Target = Tabletop<G>;

    #[inline]
    fn deref(&self) -> &Tabletop<G> {
        self.table
    }
}

/// For its [`counters`](Tabletop::counters).
impl<G: Parts> DerefMut for Dealer<'_, G> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Tabletop<G> {
        self.table
    }
}

impl<G: Parts> fmt::Debug for Dealer<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dealer").field("counters", &self.counters).finish_non_exhaustive()
    }
}
