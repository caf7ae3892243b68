//! `piecepack replay`.

use std::io::{self, BufWriter, Write};

use piecepack_core::text::counted;
use piecepack_core::{Actor, Names, Viewer};
use piecepack_table::{Catalogue, Table, Tint};

use crate::failure::Failure;
use crate::screen::Screen;
use crate::{args, record};

pub(crate) fn run(args: &args::Replay, games: &Catalogue) -> Result<(), Failure> {
    let record = args.record.read(games)?;
    let viewer = record::viewer(args.viewer.as_deref(), &*record)?;
    let table = record::table(record);
    record::warn_of_made_up(&args.record.file, &*table, viewer);
    let mut out = BufWriter::new(io::stdout());
    if args.trace {
        table.write_trace(&mut out)?;
    } else if args.json {
        table.write_json(viewer, 0, &mut out)?;
    } else {
        tell(&*table, viewer)?;
    }
    Ok(out.flush()?)
}

/// Prints nothing of the file, its seed or its occupants, which are no part of what a seat knows.
fn tell(table: &dyn Table, viewer: Viewer) -> io::Result<()> {
    let mut screen = Screen::new();
    let seen_by = match viewer {
        Viewer::Seat(seat) => format!("as seat {seat} saw it"),
        Viewer::Table => "as a spectator saw it".to_owned(),
        Viewer::Referee => "with every secret shown".to_owned(),
    };
    let (title, players) = (table.game().title(), counted(table.seats().len(), "player"));
    let start = if table.recorded().starts_midway() { ", from a position" } else { "" };
    screen.paragraph(Tint::Strong, &format!("{title} for {players}{start}, {seen_by}"))?;
    screen.gap()?;
    let mut drawn =
        table.recaps(viewer, 0).into_iter().filter(|it| it.picture.height() > 0).peekable();
    for (index, entry) in table.log(viewer, 0).enumerate() {
        if let Some(recap) = drawn.next_if(|recap| recap.steps.end == index) {
            screen.picture(&recap.picture)?;
            screen.gap()?;
        }
        screen.paragraph(if entry.routine { Tint::Faint } else { Tint::Plain }, &entry.text)?;
    }
    screen.picture(&table.board(viewer))?;
    if let Some(outcome) = table.outcome() {
        screen.picture(&table.score_sheet(viewer))?;
        screen.verdict(&outcome, viewer)?;
    } else {
        let seat = table.to_act().and_then(Actor::seat);
        let next = seat.map_or_else(|| "chance".to_owned(), |seat| Names::new(viewer).object(seat));
        let steps = counted(table.step(), "step");
        screen.gap()?;
        screen
            .paragraph(Tint::Strong, &format!("The record stops after {steps}. Next: {next}."))?;
    }
    screen.flush()
}
