//! What lets our types go through serde both ways, in text formats and in binary ones.
//!
//! A binary format such as postcard does not describe itself. So it cannot read an enum whose tag
//! is among its fields, a flattened struct, or a value that may be a number or a word. Those types
//! keep their form in text, and take a plain one in binary.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Finite;

/// Reads a word. A text format may give a whole number instead, which is taken as its digits.
pub(crate) fn word<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    struct Word;

    impl Visitor<'_> for Word {
        type Value = String;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a word or a whole number")
        }

        fn visit_str<E: Error>(self, word: &str) -> Result<String, E> {
            Ok(word.to_owned())
        }

        fn visit_u64<E: Error>(self, number: u64) -> Result<String, E> {
            Ok(number.to_string())
        }

        fn visit_i64<E: Error>(self, number: i64) -> Result<String, E> {
            Ok(number.to_string())
        }
    }

    if deserializer.is_human_readable() {
        deserializer.deserialize_any(Word)
    } else {
        deserializer.deserialize_str(Word)
    }
}

/// Reads a `T` that is written as a `u8`, where index 0 is written `first`.
pub fn numbered<'de, T: Finite, D: Deserializer<'de>>(
    deserializer: D,
    first: usize,
) -> Result<T, D::Error> {
    let number = usize::from(u8::deserialize(deserializer)?);
    number.checked_sub(first).and_then(T::from_index).ok_or_else(|| {
        let last = first + T::COUNT - 1;
        Error::custom(format_args!("expected a number from {first} to {last}, not {number}"))
    })
}

/// Implements `Deserialize` for a [`Finite`] type that serializes as a number from `$first` up.
#[doc(hidden)]
#[macro_export]
macro_rules! deserialize_as_number {
    ($name:ty, $first:literal) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::serial::numbered(deserializer, $first)
            }
        }
    };
}

/// Sends a type through serde as the text of its `Display` and `FromStr`.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Sends a game's rules through serde as their options, which are checked when they are read.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_options {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize($crate::Game::options(self), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let options = serde::Deserialize::deserialize(deserializer)?;
                <Self as $crate::Game>::new(options).map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Implements serde for a type from two of serde's remote definitions of it: one for text formats,
/// and one for binary ones.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_by_format {
    ($name:ty, $text:ty, $binary:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    <$text>::serialize(self, serializer)
                } else {
                    <$binary>::serialize(self, serializer)
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    <$text>::deserialize(deserializer)
                } else {
                    <$binary>::deserialize(deserializer)
                }
            }
        }
    };
}

/// Defines an enum that text formats write as a variant's fields, with its name in snake case under
/// the key `$tag`.
#[doc(hidden)]
#[macro_export]
macro_rules! tagged_enum {
    (tag = $tag:literal; $(#[$attribute:meta])* pub enum $name:ident $variants:tt) => {
        $(#[$attribute])*
        pub enum $name $variants

        const _: () = {
            type Remote = $name;

            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(remote = "Remote", tag = $tag, rename_all = "snake_case")]
            enum Text $variants

            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(remote = "Remote")]
            enum Binary $variants

            $crate::serde_by_format!($name, Text, Binary);
        };
    };
}
