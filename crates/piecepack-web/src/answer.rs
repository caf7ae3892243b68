//! Answers that grow with the game. Each piece is written only when the reader has taken the last,
//! so a slow reader holds one piece, and each takes its turn at the cores.

use std::io;
use std::sync::Arc;

use axum::body::Body;
use futures_util::{Stream, StreamExt, stream};

use crate::game::{Game, History};
use crate::log::Entries;
use crate::open_table::OpenTable;
use crate::refusal::Refusal;

const RECORD_BYTES_PER_PIECE: u64 = 32 << 10;

/// A piece that is ready, and what comes after it.
#[derive(Debug)]
pub(crate) struct Answer {
    piece: Vec<u8>,
    rest: Option<(History, Remainder)>,
}

#[derive(Debug)]
enum Remainder {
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
        let names = (1..).zip(game.seating.names()).filter(|(_, name)| !name.is_empty());
        let names: String = names.map(|(seat, name)| format!("# Seat {seat}: {name}\n")).collect();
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
                let bytes = game.read_record(*offset, RECORD_BYTES_PER_PIECE)?;
                piece.extend(&bytes);
                *offset += RECORD_BYTES_PER_PIECE;
                (bytes.len() as u64) < RECORD_BYTES_PER_PIECE
            }
        };
        piece.shrink_to_fit();
        Ok(Self { piece, rest: (!is_done).then_some((game.history, rest)) })
    }

    pub(crate) fn into_body(self, table: Arc<OpenTable>) -> Body {
        match self.rest {
            Some(_) => Body::from_stream(self.pieces(table)),
            None => self.piece.into(),
        }
    }

    /// An error cuts the answer short, so that no reader takes part of it for the whole.
    pub(crate) fn pieces(self, table: Arc<OpenTable>) -> impl Stream<Item = io::Result<Vec<u8>>> {
        let later = stream::try_unfold((table, self.rest), |(table, rest)| async move {
            let Some((history, rest)) = rest else { return Ok(None) };
            let next = table.read(move |game| {
                game.check_history(history)?;
                Self::write(game, Vec::new(), rest)
            });
            let next = table.share.in_turn(next).await.map_err(|_| io::ErrorKind::Other)?;
            Ok(Some((next.piece, (table, next.rest))))
        });
        stream::iter([Ok(self.piece)]).chain(later)
    }
}
