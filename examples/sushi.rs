//! Choosy Sushi against a random opponent, on the public API alone.
//!
//! `cargo run --example sushi [SEED]`

use std::error::Error;
use std::io;

use choosy_sushi::{Action, Rules, View};
use piecepack_core::{Seat, Seed, Session, notation, text};

const YOU: Seat = Seat::FIRST;

fn main() -> Result<(), Box<dyn Error>> {
    let seed: Seed = std::env::args().nth(1).as_deref().unwrap_or("1").parse()?;
    let mut session = Session::new(Rules::default(), seed);
    let mut opponent = seed.picks(YOU.left(2));
    let (mut lines, mut told) = (io::stdin().lines(), 0);
    loop {
        let to_act = session.advance();
        session
            .record()
            .perspective(YOU)
            .since(told)
            .log()
            .for_each(|step| println!("{}", step.text));
        told = session.record().steps().len();
        let Some(seat) = to_act else { return Ok(()) };

        let choices = session.legal(seat);
        if seat != YOU || choices.len() == 1 {
            session.play(seat, opponent.pick(&choices).ok_or("no choice")?)?;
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
}

fn show(view: &View) {
    println!();
    for (square, dish) in view.belt().dishes() {
        let value = view.value(dish).map_or("?".to_owned(), |value| value.to_string());
        print!("{square}:{}{value} ", view.suit(dish).map_or('?', |suit| suit.letter()));
    }
    println!();
    for waiter in view.belt().waiters() {
        println!("Seat {} is at {}, with {:?}.", waiter.seat, waiter.place, view.tray(waiter.seat));
    }
    println!("Your order is {}.", text::list(view.order(YOU).unwrap_or_default(), "and"));
}
