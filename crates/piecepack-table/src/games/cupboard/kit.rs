//! The page to print and play.

use askama::Template;
use piecepack_core::{Game, text};
use under_the_cupboard::{
    Cell, Colour, Disc, Item, LastGuest, Options, Points, Rules, Shield, Stack, Stacks,
};

use super::manual;
use crate::present::kit::Heading;

#[derive(Template)]
#[template(path = "cupboard/kit.html")]
struct Kit<'a> {
    heading: Heading,
    rules: &'a Rules,
    options: &'a Options,
    /// Of each colour.
    cubes: usize,
    /// Of each colour.
    pawns: usize,
    /// Of each value.
    shields: usize,
    elephants: u8,
}

pub(super) fn kit(rules: &Rules) -> String {
    let kit = Kit {
        heading: Heading::for_any_table(rules),
        rules,
        options: rules.options(),
        cubes: rules.cubes_of_each_colour().into(),
        pawns: Rules::PAWNS.into(),
        shields: Rules::SHIELDS_OF_EACH_VALUE.into(),
        elephants: rules.elephants_in_the_box(),
    };
    kit.to_string()
}
