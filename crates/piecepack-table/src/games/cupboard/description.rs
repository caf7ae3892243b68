//! An action in the board's words, and what it would do.

use piecepack_core::text::counted;
use piecepack_core::{Names, Set};
use under_the_cupboard::{Action, Cell, Disc, Phase, View};

use super::prompt::{chance_to_break, landing, risk, shields_take};
use crate::present::extras::Wording;

pub(super) fn wording(view: &View, action: Action, names: &Names) -> Wording {
    let words = match action {
        Action::Stack(disc, stack) => format!("put the {disc} on stack {stack}"),
        Action::Bid(amount) => format!("bid {amount}"),
        Action::Honey(disc) => format!("pick the {disc} from your honey"),
        Action::Shields(0) => "flip no shields".to_owned(),
        Action::Shields(count) => format!("flip {}", counted(count, "shield")),
        Action::Flip(cell) => format!("turn the tile at {cell} blue"),
        Action::Pawn(cell) => format!("put a pawn on {cell}"),
        Action::Elephant(cell) => format!("put an elephant on {cell}"),
        Action::Start(cell) => format!("start from your pawn on {cell}"),
        Action::Go(cell) => format!("go to {cell}"),
        Action::Leave => "leave with your stash".to_owned(),
        Action::Stay => "stay in the mousehole".to_owned(),
        _ => action.to_string(),
    };
    let phrase = describe(view, action, names);
    let why = match phrase.split(' ').next() {
        None | Some("") => phrase,
        Some("a" | "an") => format!("that is {phrase}"),
        Some(chance) if chance.ends_with('%') => format!("that has a chance of {phrase}"),
        Some(_) => format!("that {phrase}"),
    };
    Wording::new(&words, &why)
}

pub(super) fn describe(view: &View, action: Action, names: &Names) -> String {
    let (grid, will) = (view.grid(), view.will());
    match (action, view.phase()) {
        (Action::Stack(disc, stack), _) => {
            let total = Disc::total(view.stack(stack) | Set::of(disc));
            format!("brings stack {stack} to {total} honey")
        }
        (Action::Bid(amount), Phase::Bidding(sale)) => {
            let honey = Disc::total(view.stack(sale.stack));
            let left = view.cash(sale.seat).saturating_sub(amount);
            format!("offers {amount} for {honey} honey, which would leave you {left} cash")
        }
        (Action::Pass, Phase::Bidding(sale)) => {
            let later = view.stacks().filter(|lot| lot.0 != sale.stack && !lot.1.is_empty());
            match later.count() {
                0 => "gives up the last stack of this round".to_owned(),
                later => format!("gives up this stack, with {} to come", counted(later, "other")),
            }
        }
        (Action::Honey(disc), _) if disc.value() >= will => {
            "breaks the will, unless a lower disc does so first".to_owned()
        }
        (Action::Honey(disc), _) => format!("takes {disc} off a will of {will}"),
        (Action::Shields(0), _) => format!("leaves the will at {will}"),
        (Action::Shields(count), _) => match chance_to_break(view, count) {
            None => format!("takes {} off a will of {will}", shields_take(view, count)),
            Some(chance) => format!("{chance} to break the will"),
        },
        (Action::Flip(cell), _) => {
            let blue =
                |line: &dyn Fn(Cell) -> bool| 1 + (Set::matching(line) - view.targets()).len();
            let row = blue(&|other| other.row() == cell.row());
            let column = blue(&|other| other.column() == cell.column());
            format!("makes {row} blue in its row, and {column} in its column")
        }
        (Action::Pawn(cell), Phase::PlacingPawns { seat, .. }) if view.guest() != Some(seat) => {
            let wait = |colour: under_the_cupboard::Colour| {
                format!("wins you the {} if the Guest lands there", colour.item())
            };
            grid.cube(cell).map(wait).unwrap_or_default()
        }
        (Action::Pawn(cell) | Action::Start(cell), _) => {
            format!("a start with {} risk of being expelled on the first roll", risk(view, cell))
        }
        (Action::Elephant(cell), _) => {
            let other_colour = grid.tiles(grid.tile(cell).other()).iter();
            let ways = other_colour
                .filter(|from| from.row() == cell.row() || from.column() == cell.column());
            format!("an exit that the Guest can reach from {}", counted(ways.count(), "tile"))
        }
        (Action::Go(cell), _) => format!("takes {}", landing(view, cell, names)),
        (Action::Leave, _) => format!("keeps {} for good", counted(view.stash_points(), "point")),
        (Action::Stay, _) if grid.elephants().is_empty() => {
            "loses the stash, since no elephant is left".to_owned()
        }
        (Action::Stay, Phase::LeavingOrStaying { guest }) => {
            format!(
                "means another roll, with {} risk of being expelled at once",
                risk(view, guest.place)
            )
        }
        _ => String::new(),
    }
}
