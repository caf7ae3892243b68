//! A game on the tabletop as the `[position]` table of a record: its counters, and its `pieces`.

use super::chance::Lottery;
use super::knowledge::{BOTH, Knowledge};
use super::line::{Given, Line, Marks};
use super::matching::ANY;
use super::piece::{Kind, SECRETS, SLOTS, bits};
use super::pieces::{PUBLIC, Pieces};
use super::place::{BOX, Place, is_heap};
use super::play::{actions, check, come_to_rest, play};
use super::rules::TabletopGame;
use super::stacks::Stacks;
use super::table::{Next, State, Tabletop};
use crate::position::Position;
use crate::text::{self, Quoted};
use crate::{Compass, SetupError, Stream, Viewer, require};

const PIECES: &str = "pieces";

fn name<G: TabletopGame>(code: usize) -> String {
    Place::of_code(code, G::AREAS).on_any_board().to_string()
}

pub fn write_position<G: TabletopGame>(view: &Tabletop<G>) -> Option<Position> {
    let (pieces, mut position) = (&view.pieces, Position::default());
    toml::Table::try_from(view.counters).ok()?.iter().for_each(|(key, it)| position.put(key, it));

    // What goes without saying is left out: what lies in sight, and what follows from the public.
    let mut plain = Pieces { rows: [Knowledge::BLANK; PUBLIC + 1], ..*pieces };
    pieces.stacks.occupied().for_each(|place| plain.expose(place));
    let implied: [_; PUBLIC + 1] = std::array::from_fn(|row| match row {
        PUBLIC => pieces.implied(row, [ANY; SECRETS]),
        _ if view.viewer.is_privy_to(crate::Seat::ALL[row]) && pieces.everyone >> row & 1 == 1 => {
            pieces.implied(row, pieces.rows[PUBLIC].may)
        }
        _ => [0; SECRETS],
    });
    let marks = |slot: usize| {
        let having = |sets: &mut dyn Iterator<Item = u64>| {
            (0..).zip(sets).fold(0, |all, (at, set)| all | (set >> slot & 1) << at)
        };
        let seen = [0, 1].map(|fact| {
            let rows = |of: &Pieces| having(&mut of.rows.iter().map(|row| row.seen[fact]));
            let seen = rows(pieces);
            (if seen >> PUBLIC == 1 { 1 << PUBLIC } else { seen }) & !rows(&plain)
        });
        let not =
            |row: usize| implied[row].get(slot).map_or(0, |may| may & !pieces.rows[row].may[slot]);
        Marks {
            is_up: pieces.up >> slot & 1 == 1,
            facing: Some(pieces.facing[slot]).filter(|&way| way != Compass::North),
            seen,
            not: std::array::from_fn(not),
            pools: having(&mut pieces.pending.lotteries.iter().map(|it| it.pool)),
            due: having(&mut pieces.pending.lotteries.iter().map(|it| it.due)),
        }
    };
    let mut lines: Vec<Line> = Vec::new();
    for slot in pieces.stacks.occupied().flat_map(|place| pieces.stacks.upwards(place)) {
        let is_all = view.viewer == Viewer::Referee && slot < SECRETS;
        let given =
            Given(pieces.faces[slot], if is_all { BOTH } else { pieces.facts(view.viewer, slot) });
        let (place, kind, marks) =
            (name::<G>(pieces.stacks.place(slot)), Kind::of(slot), marks(slot));
        match lines.last_mut() {
            Some(last) if (&last.place, last.kind, last.marks) == (&place, kind, marks) => {
                last.faces.push(given)
            }
            _ => lines.push(Line { place, kind, faces: vec![given], marks }),
        }
    }
    position.put(PIECES, lines.iter().map(Line::to_string).collect::<Vec<_>>());
    Some(position)
}

pub fn read_position<G: TabletopGame>(
    rules: &G,
    players: usize,
    mut position: Position,
    stream: &mut Stream,
) -> Result<State<G>, SetupError> {
    let (field, mut typed) = (position.take(PIECES), Typed::new(players));
    require!(field.is_given(), PIECES, "it is needed, with lines such as `b2: tile S3 up`");
    for entry in field.entries().iter().filter(|entry| !entry.text().is_empty()) {
        let line = Line::read(&entry.text(), players);
        line.and_then(|line| typed.add::<G>(&line)).map_err(|problem| entry.error(problem))?;
    }
    let counters = position.into_struct(&[PIECES])?;
    let pieces = typed.dealt(stream).map_err(|problem| field.error(problem))?;
    let mut table = Tabletop { counters, pieces, viewer: Viewer::Table, next: Next::Chance };

    // Someone at a real table types only what they have seen.
    let is_one_view = typed.given[..typed.next[0]]
        .iter()
        .chain(&typed.given[24..typed.next[1]])
        .any(|it| it.1 != BOTH);
    if let Some(seat) = rules.turn(&table).filter(|_| is_one_view) {
        for slot in 0..SECRETS {
            let is_unseen =
                |fact: usize| pieces.rows.iter().all(|row| row.seen[fact] >> slot & 1 == 0);
            let facts = [0, 1].map(|fact| typed.given[slot].1[fact] && is_unseen(fact));
            table.pieces.see(1 << seat.index() & !(1 << PUBLIC), slot, facts);
        }
    }
    come_to_rest(rules, &mut table, Some(()));
    check_playable(rules, &State(table)).map(|()| State(table))
}

/// Tries each move once. That finds most of what a position can lack, such as a pawn.
fn check_playable<G: TabletopGame>(rules: &G, state: &State<G>) -> Result<(), SetupError> {
    let key = "position";
    require!(state.0.next != Next::Broken, key, "it is the turn of a seat that does not play");
    let mut all = Vec::new();
    actions(rules, state, |action, _| all.push(action));
    require!(state.0.next == Next::Nothing || !all.is_empty(), key, "the seat to act has no move");
    for action in all.into_iter().filter(|&action| check(rules, state, action).is_ok()) {
        let mut after = *state;
        play(rules, &mut after, action);
        require!(
            after.0.next != Next::Broken,
            key,
            "the rules cannot carry out `{action}` from here"
        );
    }
    Ok(())
}

/// The pieces that the lines have named so far.
struct Typed {
    pieces: Pieces,
    given: [Given; SECRETS],
    /// The next free slot for a tile, and for a coin.
    next: [usize; 2],
    named: u64,
}

impl Typed {
    fn new(players: usize) -> Self {
        let mut pieces = Pieces { stacks: Stacks::BARE, ..Pieces::new(players) };
        bits(pieces.everyone)
            .for_each(|row| pieces.rows[row] = Knowledge { seen: [0; 2], may: [ANY; SECRETS] });
        let next = [Kind::Tile, Kind::Coin].map(|kind| kind.slots().start);
        Self { pieces, given: [Given::UNKNOWN; SECRETS], next, named: 0 }
    }

    fn add<G: TabletopGame>(&mut self, line: &Line) -> Result<(), String> {
        let places: Vec<_> = Tabletop::<G>::codes(self.pieces.seats())
            .map(|it| (name::<G>(it).to_lowercase(), it))
            .collect();
        let place = places.iter().find(|(name, _)| *name == line.place).ok_or_else(|| {
            let help = text::suggest(&line.place, places.iter().map(|(name, _)| name.as_str()));
            format!("there is no place {}; {help}", Quoted(&line.place))
        })?;
        line.faces.iter().try_for_each(|&given| {
            let slot = self.slot(line.kind, given)?;
            self.lay(slot, place.1, &line.marks)
        })
    }

    fn slot(&mut self, kind: Kind, given: Given) -> Result<usize, String> {
        let Given(face, [has_suit, has_value]) = given;
        let slot = match self.next.get_mut(kind as usize) {
            Some(next) if *next == kind.slots().end => {
                return Err(format!("there are only 24 {kind}s"));
            }
            Some(next) => std::mem::replace(next, *next + 1),
            None if !has_suit => return Err(format!("a {kind} needs its suit")),
            None => kind.slots().start + usize::from(face / 6),
        };
        let is_twice =
            given.1 == BOTH && self.given.get(kind.slots()).is_some_and(|all| all.contains(&given));
        if is_twice || self.named >> slot & 1 == 1 {
            return Err(format!("a {kind} is named twice"));
        }
        self.named |= 1 << slot;
        match kind {
            Kind::Tile | Kind::Coin => self.given[slot] = given,
            Kind::Die if has_value => self.pieces.faces[slot] = face,
            Kind::Die => self.pieces.pending.rolling |= 1 << slot,
            Kind::Pawn => {}
        }
        Ok(slot)
    }

    fn lay(&mut self, slot: usize, place: usize, marks: &Marks) -> Result<(), String> {
        let pieces = &mut self.pieces;
        pieces.stacks.push(slot, place);
        if !is_heap(place) && place != BOX {
            pieces.up |= u64::from(marks.is_up && slot < SECRETS) << slot;
            pieces.facing[slot] = marks.facing.unwrap_or(Compass::North);
        }
        for row in bits(pieces.everyone).filter(|_| slot < SECRETS) {
            let has = |rows: u64| u64::from(rows & (1 << row | 1 << PUBLIC) != 0) << slot;
            let Knowledge { seen, may } = &mut pieces.rows[row];
            *seen = [seen[0] | has(marks.seen[0]), seen[1] | has(marks.seen[1])];
            may[slot] &= !(marks.not[row] | marks.not[PUBLIC]);
        }
        for (number, Lottery { due, pool }) in pieces.pending.lotteries.iter_mut().enumerate() {
            (*due, *pool) = (
                *due | (marks.due >> number & 1) << slot,
                *pool | (marks.pools >> number & 1) << slot,
            );
            if ![Kind::Tile, Kind::Coin].iter().any(|kind| *pool & !kind.bits() == 0) {
                return Err("a shuffle holds tiles alone, or coins alone".to_owned());
            }
            pieces.pending.unsettled |= *pool;
        }
        Ok(())
    }

    /// The pieces, with those that were not named in the box, and with a face for each.
    fn dealt(&self, stream: &mut Stream) -> Result<Pieces, &'static str> {
        let mut pieces = self.pieces;
        let mut unused = pieces.pending.lotteries.iter().skip_while(|lottery| lottery.due != 0);
        if unused.any(|lottery| lottery.pool != 0) {
            return Err(
                "the shuffles must be numbered from 1, and each needs a piece that is `due`",
            );
        }
        let [first, later @ ..] = pieces.pending.lotteries;
        let alone = later.iter().fold(first.pool, |pool, lottery| pool & !lottery.pool);
        let clues = |slot: usize| pieces.rows.map(|row| row.may[slot]);
        if bits(alone).zip(bits(alone).skip(1)).any(|(one, next)| clues(one) != clues(next)) {
            return Err("the pieces of a shuffle must all have the same faces ruled out");
        }
        (0..SLOTS)
            .filter(|slot| self.named >> slot & 1 == 0)
            .for_each(|it| pieces.stacks.push(it, BOX));
        let all_know = |slot: usize| {
            bits(pieces.everyone).fold(ANY, |may, row| may & pieces.rows[row].may[slot])
        };
        let may = std::array::from_fn(|slot| all_know(slot) & self.given[slot].faces());
        pieces.faces = pieces
            .guess(&Knowledge { may, ..Knowledge::BLANK }, stream)
            .ok_or("no deal fits these faces")?;
        pieces.recognise(!pieces.pending.unsettled);
        self.pieces.stacks.occupied().for_each(|place| pieces.expose(place));
        Ok(pieces)
    }
}
