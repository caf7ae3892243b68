//! Answers that grow with the game. Each piece is written only when the reader has taken the last,
//! so a slow reader holds one piece, and each takes its turn at the cores.

use crate::game::{Game, History};
use crate::log::Entries;
use crate::refusal::Refusal;

/// How the line of a record starts that names a seat.
pub(crate) const NAME_COMMENT: &str = "# Seat ";
const RECORD_BYTES_PER_PIECE: u64 = 32 << 10;

/// A piece that is ready, and what comes after it.
#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) piece: Vec<u8>,
    pub(crate) rest: Option<(History, Remainder)>,
}

#[derive(Debug)]
pub(crate) enum Remainder {
    /// The last list of an object, and what closes both.
    List { entries: Entries, ending: &'static str },
    /// The record's file, which is complete.
    Record { offset: u64 },
}

impl Answer {
    pub(crate) fn text(text: &str) -> Self {
        Self { piece: text.into(), rest: None }
    }

    /// `opening`, which ends with `[`, the entries, and `ending`.
    pub(crate) fn list(
        game: &mut Game,
        opening: Vec<u8>,
        entries: Entries,
        ending: &'static str,
    ) -> Result<Self, Refusal> {
        Self::write(game, opening, Remainder::List { entries, ending })
    }

    /// The record of a game that is over, after a comment for each seat that has a name.
    pub(crate) fn record(game: &mut Game) -> Result<Self, Refusal> {
        game.check_over("the record holds every secret, so it is given out")?;
        let names = (1..).zip(game.seating.names()).filter(|(_, name)| !name.is_empty());
        let names: String =
            names.map(|(seat, name)| format!("{NAME_COMMENT}{seat}: {name}\n")).collect();
        Self::write(game, names.into(), Remainder::Record { offset: 0 })
    }

    fn write(game: &mut Game, mut piece: Vec<u8>, mut rest: Remainder) -> Result<Self, Refusal> {
        let is_done = match &mut rest {
            Remainder::List { entries, ending } => {
                entries.write_some(game.table.as_ref(), &mut game.logs, &mut piece)?;
                piece.extend(if entries.is_done() { ending.as_bytes() } else { b"" });
                entries.is_done()
            }
            Remainder::Record { offset } => {
                let bytes =
                    game.host.read_record(game.table.as_ref(), *offset, RECORD_BYTES_PER_PIECE)?;
                piece.extend(&bytes);
                *offset += RECORD_BYTES_PER_PIECE;
                (bytes.len() as u64) < RECORD_BYTES_PER_PIECE
            }
        };
        piece.shrink_to_fit();
        Ok(Self { piece, rest: (!is_done).then_some((game.history, rest)) })
    }

    /// The piece after this one, if this is not the last.
    pub(crate) fn next(rest: (History, Remainder), game: &mut Game) -> Result<Self, Refusal> {
        game.check_history(rest.0)?;
        Self::write(game, Vec::new(), rest.1)
    }
}
