//! Under the Cupboard against two random opponents, on the public API alone.
//!
//! `cargo run --example cupboard [SEED]`

use std::error::Error;
use std::io;

use piecepack_core::{Narrate, Seat, Seed, Session, notation, text};
use under_the_cupboard::{Action, Cell, Rules, View};

const YOU: Seat = Seat::FIRST;

fn main() -> Result<(), Box<dyn Error>> {
    let seed: Seed = std::env::args().nth(1).as_deref().unwrap_or("1").parse()?;
    let mut session = Session::new(Rules::default(), seed);
    let mut opponents = seed.picks(YOU.left(3));
    let (mut lines, mut told) = (io::stdin().lines(), 0);
    loop {
        let to_act = session.advance();
        let news = session.record().perspective(YOU).since(told);
        news.log()
            .filter(|step| !step.event.is_routine())
            .for_each(|step| println!("{}", step.text));
        told = news.step();
        let Some(seat) = to_act else { break };

        let choices = session.legal(seat);
        if seat != YOU || choices.len() == 1 {
            session.play(seat, opponents.pick(&choices).ok_or("no choice")?)?;
            continue;
        }
        show(&session.view(YOU));
        println!("Choose from: {}", notation::summarize(choices));
        let Some(line) = lines.next().transpose()? else { return Ok(()) };
        match line.parse::<Action>().map(|action| session.play(YOU, action)) {
            Ok(Ok(())) => {}
            Ok(Err(illegal)) => println!("No: {illegal}."),
            Err(misspelled) => println!("No: {misspelled}."),
        }
    }
    let view = session.view(YOU);
    show(&view);
    println!("Won by seat {}.", text::list(view.standings().winners(), "and"));
    Ok(())
}

fn show(view: &View) {
    println!("\nRound {}. Nimskill's will is {}.", view.round(), view.will());
    for seat in view.seats() {
        let (score, cash) = (view.score(seat).total(), view.cash(seat));
        let hand = text::list(view.hand(seat), "and");
        println!("Seat {seat} has {score} points, {cash} cash and honey [{hand}].");
    }
    for (stack, discs) in view.stacks().filter(|(_, discs)| !discs.is_empty()) {
        println!("Stack {stack} holds {}.", text::list(discs, "and"));
    }
    if view.guest().is_some() && view.to_act().is_some() {
        println!("Tile/cube, then a seat's pawn or an Elephant:");
        for row in Cell::ALL.chunks(Cell::SIDE.into()) {
            println!("{}", row.iter().map(|&cell| tile(view, cell)).collect::<String>().trim_end());
        }
        println!("The stash is worth {} points.", view.stash_points());
    }
}

fn tile(view: &View, cell: Cell) -> String {
    let grid = view.grid();
    let cube = grid.cube(cell).map_or("-", |colour| colour.name());
    let elephant = if grid.elephants().contains(cell) { "E" } else { "" };
    let figure = grid.pawn(cell).map_or(elephant.to_owned(), |seat| seat.to_string());
    format!("{cell} {:.1}/{cube:3.3} {figure:3}", grid.tile(cell))
}
