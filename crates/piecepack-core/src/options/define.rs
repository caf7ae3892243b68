//! Defining a struct of options and their descriptions at once.

/// Defines a game's options: the struct, its defaults, its serde, and `SPECS` for
/// [`Game::OPTIONS`](crate::Game::OPTIONS). Each field has its help as a comment, its default, and
/// the [`Kind`](crate::options::Kind) of value that it takes. Your crate needs `serde`.
///
/// ```
/// piecepack_core::options! {
///     pub struct Options {
///         /// How many seats play.
///         players: usize = 2, Integer(2, 4);
///         /// Whether a tie is played again.
///         replay: bool = false, Flag;
///     }
/// }
///
/// assert_eq!(Options::default().players, 2);
/// assert_eq!(Options::SPECS[1].help, "Whether a tie is played again.");
/// ```
#[macro_export]
macro_rules! options {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[doc = $help:literal])+ $field:ident: $type:ty = $default:expr, $kind:expr;)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
        $visibility struct $name {
            $($(#[doc = $help])+ $visibility $field: $type,)+
        }

        impl $name {
            /// The name, meaning and range of each option.
            $visibility const SPECS: &'static [$crate::options::OptionSpec] = {
                use $crate::options::Kind::*;
                &[$($crate::options::OptionSpec::new(
                    stringify!($field),
                    $kind,
                    concat!($($help),+).trim_ascii(),
                )),+]
            };
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }
    };
}
