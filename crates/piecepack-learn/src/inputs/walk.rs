//! Reading any view through serde. Each field is named by its path.
//!
//! Only types say what is a seat or a set. Where nothing says, the field is read in both ways: a short
//! array may or may not be indexed by seat, and a number may or may not be a mask.

use std::any::type_name;
use std::fmt::{self, Display};

use piecepack_core::{Actor, Seat, Set, Viewer};
use serde::ser::{self, Serialize, Serializer};

use super::facts::{Facts, number};
use super::key::{Key, Word};

/// Whose view is read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Eye {
    pub(crate) seat: usize,
    pub(crate) players: usize,
}

impl Eye {
    /// How many places to the viewer's left a seat sits. One that does not play keeps its index.
    #[inline]
    pub(crate) fn place_of(self, seat: usize) -> usize {
        match seat {
            _ if seat >= self.players => seat,
            _ if seat >= self.seat => seat - self.seat,
            _ => seat + self.players - self.seat,
        }
    }
}

pub(crate) fn walk(value: &impl Serialize, eye: Eye, facts: &mut Facts) {
    // A type that refuses to serialize has given what it could.
    let _ =
        Walk { facts, eye, path: Key::default(), turned: None, shape: Shape::Plain }.visit(value);
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Plain,
    Seat,
    Set,
    /// A member of a set.
    Member,
}

struct Walk<'a> {
    facts: &'a mut Facts,
    eye: Eye,
    path: Key,
    /// The path again, with the index of an array counted from the viewer's seat.
    turned: Option<Key>,
    shape: Shape,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    fn visit<T: Serialize + ?Sized>(mut self, value: &T) -> fmt::Result {
        let is = |name: &str| {
            type_name::<T>() == name || type_name::<T>().strip_prefix('&') == Some(name)
        };
        let set = &type_name::<Set<Seat>>()
            [..type_name::<Set<Seat>>().len() - type_name::<Seat>().len() - 1];
        if is(type_name::<Seat>()) || is(type_name::<Actor>()) || is(type_name::<Viewer>()) {
            self.shape = Shape::Seat;
        } else if type_name::<T>().strip_prefix('&').unwrap_or(type_name::<T>()).starts_with(set) {
            self.shape = Shape::Set;
        }
        value.serialize(self)
    }

    #[inline(always)]
    fn inner(&mut self, step: impl Fn(Key) -> Key) -> Walk<'_> {
        let (path, turned) = (step(self.path), self.turned.map(step));
        Walk { facts: self.facts, eye: self.eye, path, turned, shape: Shape::Plain }
    }

    #[inline(always)]
    fn paths(&self) -> impl Iterator<Item = Key> + use<> {
        [self.path].into_iter().chain(self.turned)
    }

    #[inline]
    fn mention(&mut self, word: Word) {
        self.facts.mention(word, self.path, self.turned.is_none());
        if let Some(turned) = self.turned {
            self.facts.mention(word, turned, true);
        }
    }

    #[inline]
    fn word(mut self, word: Word) -> fmt::Result {
        self.paths().for_each(|path| self.facts.add(path.with(word.0)));
        self.mention(word);
        Ok(())
    }

    #[inline]
    fn amount(&mut self, amount: i64) {
        self.paths().for_each(|path| number(path, amount, |input| self.facts.inputs.push(input)));
    }

    #[inline]
    fn whole(mut self, whole: i64, mask: u128) -> fmt::Result {
        match self.shape {
            Shape::Member => return self.word(Word::number(whole)),
            Shape::Seat => {
                let place = self.eye.place_of((whole as usize).wrapping_sub(1)) as u64;
                self.paths().for_each(|path| self.facts.add(path.with(place)));
                return Ok(());
            }
            Shape::Plain | Shape::Set => {}
        }
        self.amount(whole);
        self.mention(Word::number(whole));
        let mut mask = if mask > 2 { mask } else { 0 };
        while mask != 0 {
            let bit = u64::from(mask.trailing_zeros());
            self.paths().for_each(|path| self.facts.add(path.with(4).with(bit)));
            mask &= mask - 1;
        }
        Ok(())
    }

    #[inline]
    fn variant(mut self, name: &str) -> Parts<'a> {
        let named = |path: Key| path.named(name);
        (self.path, self.turned) = (named(self.path), self.turned.map(named));
        self.paths().for_each(|path| self.facts.add(path));
        self.parts(None, false)
    }

    #[inline]
    fn parts(self, length: Option<usize>, is_tabletop: bool) -> Parts<'a> {
        let seats = self.eye.players.max(2)..=Seat::ALL.len();
        let may_be_seats = self.turned.is_none() && length.is_some_and(|it| seats.contains(&it));
        Parts { walk: self, count: 0, may_be_seats, is_tabletop, key: Key::default() }
    }
}

/// The fields of a struct, or the entries of a list or a map.
struct Parts<'a> {
    walk: Walk<'a>,
    count: usize,
    may_be_seats: bool,
    is_tabletop: bool,
    /// The key of a map's entry.
    key: Key,
}

impl Parts<'_> {
    #[inline(always)]
    fn element<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        let (at, is_set) = (self.count, self.walk.shape == Shape::Set);
        self.count += 1;
        let (path, place) = (self.walk.path, self.walk.eye.place_of(at));
        let mut inner =
            self.walk.inner(|path| path.with(if is_set { u64::MAX } else { at as u64 }));
        if is_set {
            inner.shape = Shape::Member;
        } else if self.may_be_seats {
            inner.turned = Some(path.named("seat").with(place as u64));
        }
        inner.visit(value)
    }

    #[inline(always)]
    fn field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> fmt::Result {
        // A tabletop's pieces have a reader of their own.
        if self.is_tabletop && name != "counters" {
            return Ok(());
        }
        self.walk.inner(|path| path.named(name)).visit(value)
    }
}

macro_rules! wholes {
    ($($method:ident: $type:ty, $is_unsigned:literal;)*) => {$(
        #[inline]
        fn $method(self, whole: $type) -> fmt::Result {
            let near = (whole as i128).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
            self.whole(near, if $is_unsigned { whole as u128 } else { 0 })
        }
    )*};
}

impl<'a> Serializer for Walk<'a> {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Parts<'a>;
    type SerializeTuple = Parts<'a>;
    type SerializeTupleStruct = Parts<'a>;
    type SerializeTupleVariant = Parts<'a>;
    type SerializeMap = Parts<'a>;
    type SerializeStruct = Parts<'a>;
    type SerializeStructVariant = Parts<'a>;

    wholes! {
        serialize_i8: i8, false; serialize_i16: i16, false; serialize_i32: i32, false;
        serialize_i64: i64, false; serialize_i128: i128, false;
        serialize_u8: u8, true; serialize_u16: u16, true; serialize_u32: u32, true;
        serialize_u64: u64, true; serialize_u128: u128, true;
    }

    fn serialize_bool(self, flag: bool) -> fmt::Result {
        self.paths().for_each(|path| self.facts.add(path.with(flag.into())));
        Ok(())
    }

    fn serialize_f32(self, amount: f32) -> fmt::Result {
        self.serialize_f64(amount.into())
    }

    fn serialize_f64(self, amount: f64) -> fmt::Result {
        self.whole((amount * 16.0) as i64, 0)
    }

    fn serialize_char(self, letter: char) -> fmt::Result {
        self.word(Word::of(&letter))
    }

    #[inline]
    fn serialize_str(self, text: &str) -> fmt::Result {
        self.word(Word::of(text))
    }

    #[inline]
    fn collect_str<T: Display + ?Sized>(self, text: &T) -> fmt::Result {
        self.word(Word::of(text))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> fmt::Result {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> fmt::Result {
        self.variant("none");
        Ok(())
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> fmt::Result {
        self.visit(value)
    }

    fn serialize_unit(self) -> fmt::Result {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> fmt::Result {
        Ok(())
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, name: &'static str) -> fmt::Result {
        self.serialize_str(name)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> fmt::Result {
        self.visit(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> fmt::Result {
        self.variant(name).walk.visit(value)
    }

    #[inline]
    fn serialize_seq(self, length: Option<usize>) -> Result<Parts<'a>, fmt::Error> {
        Ok(self.parts(length, false))
    }

    #[inline]
    fn serialize_tuple(self, length: usize) -> Result<Parts<'a>, fmt::Error> {
        Ok(self.parts(Some(length), false))
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Parts<'a>, fmt::Error> {
        Ok(self.parts(None, false))
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Parts<'a>, fmt::Error> {
        Ok(self.variant(name))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts<'a>, fmt::Error> {
        Ok(self.parts(None, false))
    }

    #[inline]
    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Parts<'a>, fmt::Error> {
        Ok(self.parts(None, name == "piecepack::Tabletop"))
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Parts<'a>, fmt::Error> {
        Ok(self.variant(name))
    }
}

impl ser::SerializeSeq for Parts<'_> {
    type Ok = ();
    type Error = fmt::Error;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        self.element(value)
    }

    #[inline]
    fn end(mut self) -> fmt::Result {
        self.walk.inner(|path| path.named("length")).amount(self.count as i64);
        Ok(())
    }
}

impl ser::SerializeMap for Parts<'_> {
    type Ok = ();
    type Error = fmt::Error;

    /// A key is named by the inputs that it would give, so a seat counts from the viewer.
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> fmt::Result {
        let before = self.walk.facts.inputs.len();
        Walk { turned: None, shape: Shape::Member, ..self.walk.inner(|_| Key::of("key")) }
            .visit(key)?;
        self.key =
            self.walk.facts.inputs.drain(before..).fold(Key::default(), |all, it| all.and(it.0));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        let key = self.key;
        self.walk.inner(|path| path.and(key)).visit(value)
    }

    fn end(self) -> fmt::Result {
        Ok(())
    }
}

macro_rules! compounds {
    ($($compound:ident: $method:ident($($name:ident)?) by $own:ident;)*) => {$(
        impl ser::$compound for Parts<'_> {
            type Ok = ();
            type Error = fmt::Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> fmt::Result {
                self.$own($($name,)? value)
            }

            #[inline]
            fn end(self) -> fmt::Result {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeTuple: serialize_element() by element;
    SerializeTupleStruct: serialize_field() by element;
    SerializeTupleVariant: serialize_field() by element;
    SerializeStruct: serialize_field(name) by field;
    SerializeStructVariant: serialize_field(name) by field;
}
