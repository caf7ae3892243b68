//! Types with a few values, numbered from 0.

/// A type with a few values, numbered from 0, that can be kept in a [`Set`](crate::Set) or a
/// [`Bag`](crate::Bag).
pub trait Finite: Copy {
    /// What a [`Set`](crate::Set) is stored in: `u8`, `u16`, `u32`, `u64` or `u128`, with at least
    /// `COUNT` bits. A set with too few does not compile.
    type Bits: Bits;

    /// How many values there are: 1 to 128.
    const COUNT: usize;

    /// This value's number, below `COUNT`.
    fn index(self) -> usize;

    /// The value with this number.
    fn from_index(index: usize) -> Option<Self>;
}

/// An unsigned integer that holds a set. Not nameable outside the crate, so the list is closed.
///
/// Sets work in `u128`, through `widen` and `truncate`. For a narrower type the compiler drops the
/// upper half, except in shifts and counts, which therefore have methods here.
pub trait Bits: Copy + Send + Sync + 'static {
    const NONE: Self;
    const WIDTH: usize;
    fn widen(self) -> u128;
    fn truncate(bits: u128) -> Self;
    fn bit(index: usize) -> Self;
    fn has(self, index: usize) -> bool;
    /// The index of the lowest bit that is set, or at least `WIDTH` if none is.
    fn lowest(self) -> usize;
    fn highest(self) -> Option<usize>;
}

macro_rules! bits {
    ($($stored:ty as $word:ty),*) => {$(
        impl Bits for $stored {
            const NONE: Self = 0;
            const WIDTH: usize = Self::BITS as usize;

            #[inline(always)]
            fn widen(self) -> u128 {
                self.into()
            }

            #[inline(always)]
            fn truncate(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn bit(index: usize) -> Self {
                (<$word>::from(true) << index) as Self
            }

            #[inline(always)]
            fn has(self, index: usize) -> bool {
                <$word>::from(self) >> index & 1 == 1
            }

            #[inline(always)]
            fn lowest(self) -> usize {
                <$word>::from(self).trailing_zeros() as usize
            }

            #[inline(always)]
            fn highest(self) -> Option<usize> {
                <$word>::from(self).checked_ilog2().map(|index| index as usize)
            }
        }
    )*};
}
bits!(u8 as u64, u16 as u64, u32 as u64, u64 as u64, u128 as u128);

/// Implements [`Finite`] for an enum with no fields that lists its variants, in order, in `ALL`.
///
/// ```
/// #[derive(Clone, Copy)]
/// enum Gem { Ruby, Jade }
///
/// impl Gem {
///     const ALL: [Self; 2] = [Self::Ruby, Self::Jade];
/// }
///
/// piecepack_core::finite_enum!(Gem, u8);
/// assert_eq!(piecepack_core::Set::<Gem>::all().len(), 2);
/// ```
#[macro_export]
macro_rules! finite_enum {
    ($name:ty, $bits:ty) => {
        // Naming a set here refuses too few bits at once, and not where one is first used.
        const _: $crate::Set<$name> = $crate::Set::EMPTY;

        impl $crate::Finite for $name {
            type Bits = $bits;
            const COUNT: usize = Self::ALL.len();

            #[inline]
            fn index(self) -> usize {
                self as usize
            }

            #[inline]
            fn from_index(index: usize) -> Option<Self> {
                // A search compiles to a cast, where indexing would read a table.
                Self::ALL.into_iter().find(|&value| value as usize == index)
            }
        }
    };
}

/// Implements [`Finite`] for a struct around one `u8`, which is its index and is below `$count`.
///
/// ```
/// #[derive(Clone, Copy)]
/// struct Rung(u8);
///
/// piecepack_core::finite_newtype!(Rung, u16, 12);
/// assert_eq!(piecepack_core::Set::<Rung>::all().len(), 12);
/// ```
///
/// `$bits` must have a bit for each value:
///
/// ```compile_fail,E0080
/// #[derive(Clone, Copy)]
/// struct Rung(u8);
///
/// piecepack_core::finite_newtype!(Rung, u8, 12);
/// ```
#[macro_export]
macro_rules! finite_newtype {
    ($name:ty, $bits:ty, $count:expr) => {
        // Naming a set here refuses too few bits at once, and not where one is first used.
        const _: $crate::Set<$name> = $crate::Set::EMPTY;

        impl $crate::Finite for $name {
            type Bits = $bits;
            const COUNT: usize = $count;

            #[inline]
            fn index(self) -> usize {
                self.0.into()
            }

            #[inline]
            fn from_index(index: usize) -> Option<Self> {
                (index < Self::COUNT).then_some(Self(index as u8))
            }
        }
    };
}
