//! The page to print and play.

use askama::Template;
use choosy_sushi::{Conveyor, Delivery, Options, Rules, Variant};
use piecepack_core::{Game, Suit};

use super::diagram::Diagram;
use super::manual;
use crate::present::kit::Heading;

#[derive(Template)]
#[template(path = "sushi/kit.html")]
struct Kit<'a> {
    heading: Heading,
    rules: &'a Rules,
    options: &'a Options,
    diagram: Diagram,
    is_easy: bool,
    is_hard: bool,
    is_sure: bool,
}

pub(super) fn kit(rules: &Rules) -> String {
    let options = rules.options();
    let kit = Kit {
        heading: Heading::for_any_table(rules),
        rules,
        options,
        diagram: Diagram::new(rules),
        is_easy: options.variant == Variant::Easy,
        is_hard: options.variant == Variant::Hard,
        is_sure: options.delivery == Delivery::Sure,
    };
    kit.to_string()
}
