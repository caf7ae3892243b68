//! The scene of a game on the tabletop, which follows from its view.

use piecepack_core::tabletop::engine::{Coordinates, Laid, Layout};
use piecepack_core::tabletop::{self, Board, Kind};
use piecepack_core::{Cell, Coin, Compass, Game, LaidCoin, Set, Side, SuitedDie, Tile, Value};

use super::{Piece, Place, Scene};

impl Scene {
    /// Every piece that is out of the box, if the game is on the [`tabletop`].
    pub fn of<G: Game>(_rules: &G, view: &G::View) -> Option<Self> {
        G::TABLETOP.map(|hooks| Self::laid_out(&(hooks.layout)(view)))
    }

    fn laid_out(layout: &Layout) -> Self {
        let mut scene = Self { is_of_tiles: layout.board == Board::Tiles, ..Self::new() };
        let is_used = |test: fn(&tabletop::Place<Coordinates>) -> bool| {
            layout.stacks.iter().any(|stack| test(&stack.place) && !stack.pieces.is_empty())
        };
        let has_hands = is_used(|place| matches!(place, tabletop::Place::Hand(_)));
        let has_trays = is_used(|place| matches!(place, tabletop::Place::Tray(_)));
        for from in &layout.stacks {
            let stack = scene.stack(match from.place {
                tabletop::Place::Cell(cell) => Place::at(cell.column, cell.row),
                tabletop::Place::Hand(seat) if has_hands => Place::of(seat, "hand"),
                tabletop::Place::Tray(seat) if has_trays => Place::of(seat, "tray"),
                tabletop::Place::Pile(name) | tabletop::Place::Bag(name) => {
                    capital(name).as_str().into()
                }
                _ => continue,
            });
            stack.pieces = from.pieces.iter().map(piece).collect();
            // A coin shows its own mark.
            let mut turned = from
                .pieces
                .iter()
                .filter(|it| it.known.kind != Kind::Coin && it.facing != Compass::North);
            stack.note = turned
                .next_back()
                .map(|it| format!("{} {}", it.known.kind, it.facing))
                .unwrap_or_default();
            let top = from.pieces.iter().rfind(|laid| laid.known.kind == Kind::Tile);
            let looked = top.filter(|laid| {
                laid.side == Side::Down && stack.place.cell().is_some() && !layout.is_over
            });
            let own: Set<_> = layout.viewer.seat().into_iter().collect();
            stack.seen_by = looked.map_or(Set::EMPTY, |laid| laid.seen_by - own);
        }
        scene
    }
}

/// The same, with a note of the game's counters.
pub(crate) fn with_counters(layout: &Layout) -> Scene {
    let mut scene = Scene::laid_out(layout);
    let counters =
        layout.counters.iter().map(|(key, value)| format!("{} {value}", key.replace('_', " ")));
    let note = counters.collect::<Vec<_>>().join("; ");
    if !note.is_empty() {
        scene.note("Counters", note);
    }
    scene
}

/// The cells that an action's words name. A tile or a coin has a capital, so it is none.
pub(crate) fn cells_named(action: &str) -> Vec<Place> {
    let words = action.split(' ').skip(1).filter(|word| word.starts_with(char::is_lowercase));
    let place = |word: &str| {
        let (letter, row) = word.split_at_checked(1)?;
        let column = format!("{letter}1").parse::<Cell<26, 1>>().ok()?.column();
        Some(Place::at(column, row.parse::<u8>().ok()?.checked_sub(1)?))
    };
    words.filter_map(place).collect()
}

fn capital(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn piece(&Laid { known, side, facing, .. }: &Laid) -> Piece {
    match (known.kind, known.suit, known.value) {
        (Kind::Tile, Some(suit), Some(value)) if side == Side::Up => Tile::new(suit, value).into(),
        (Kind::Tile, Some(suit), Some(value)) => Piece::KnownTile(Tile::new(suit, value)),
        (Kind::Tile, ..) => Piece::TileBack,
        (Kind::Die, Some(suit), value) => SuitedDie::new(suit, value.unwrap_or(Value::Null)).into(),
        (Kind::Pawn, Some(suit), _) => Piece::Pawn(suit),
        (_, Some(suit), Some(value)) => {
            Piece::KnownCoin(LaidCoin { coin: Coin::new(suit, value), side, facing })
        }
        (_, Some(suit), None) => Piece::CoinSuit(suit, facing),
        (_, None, Some(value)) => Piece::CoinValue(value, facing),
        (_, None, None) => Piece::UnknownCoin,
    }
}
