//! From a game's name to its type, for the loops that must not pay for a choice at each step.

/// Something that has a type of its own for each game.
pub(crate) enum Typed<S, C> {
    Sushi(S),
    Cupboard(C),
}

/// The [`Typed`] of what `$make` gives with `$G` as the named game's rules, or an error.
macro_rules! typed {
    ($name:expr, |$G:ident| $make:expr) => {
        match $crate::argument::game($name)?.name() {
            <choosy_sushi::Rules as piecepack_core::Game>::NAME => {
                type $G = choosy_sushi::Rules;
                $crate::typed::Typed::Sushi($make)
            }
            <under_the_cupboard::Rules as piecepack_core::Game>::NAME => {
                type $G = under_the_cupboard::Rules;
                $crate::typed::Typed::Cupboard($make)
            }
            other => {
                let cause = format!("this package cannot do that for `{other}`");
                return Err($crate::error::raise::<$crate::error::OptionError>(cause));
            }
        }
    };
}

/// Does the same with either side of a [`Typed`].
macro_rules! with {
    ($typed:expr, |$it:ident| $work:expr) => {
        match $typed {
            $crate::typed::Typed::Sushi($it) => $work,
            $crate::typed::Typed::Cupboard($it) => $work,
        }
    };
}

pub(crate) use {typed, with};
