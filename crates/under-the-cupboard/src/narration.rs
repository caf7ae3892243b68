//! Events in sentences.

use piecepack_core::text::{counted, list};
use piecepack_core::{Names, Narrate, Pips, Set};

use crate::{Disc, Event, Fact, Haul, Rules, UnplayedHoney};

impl Narrate for Event {
    fn narrate(&self, names: &Names) -> String {
        let together = |a: &Fact, b: &Fact| {
            matches!(
                (a, b),
                (Fact::Shown { .. }, Fact::Shown { .. })
                    | (Fact::Moved { .. }, Fact::CubeStashed { .. })
                    | (Fact::CubeStashed { .. }, Fact::ElephantStashed { .. })
            )
        };
        let rounds = self.rounds.or(Some(Rules::ROUNDS));
        let sentences = self.facts().chunk_by(together).map(|facts| sentence(facts, names, rounds));
        sentences.collect::<Vec<_>>().join(" ")
    }

    fn is_routine(&self) -> bool {
        matches!(
            self.facts(),
            [Fact::Stacked { .. }
                | Fact::TileFlipped { .. }
                | Fact::NectarDrawn { .. }
                | Fact::PawnPlaced { .. }
                | Fact::ElephantPlaced { .. }]
        )
    }
}

impl Narrate for Fact {
    fn narrate(&self, names: &Names) -> String {
        sentence(&[*self], names, None)
    }
}

/// Tells one fact, or a run of them that shares a sentence.
fn sentence(facts: &[Fact], names: &Names, rounds: Option<u8>) -> String {
    let who = |seat| names.subject(seat);
    match facts[0] {
        Fact::RoundBegan { round, divider } => {
            let divider = names.object(divider);
            let of_all = rounds.map(|rounds| format!(" of {rounds}")).unwrap_or_default();
            format!("Round {round}{of_all} began, with {divider} to divide the honey.")
        }
        Fact::Stacked { seat, disc, stack } => {
            format!("{} put the {disc} on stack {stack}.", who(seat))
        }
        Fact::Offered { stack, discs } => {
            format!("Stack {stack} ({}) came up for sale.", values(discs))
        }
        Fact::Bid { seat, amount } => format!("{} bid {amount}.", who(seat)),
        Fact::Passed { seat } => format!("{} passed.", who(seat)),
        Fact::Sold { seat, stack, price, .. } => {
            format!("{} bought stack {stack} for {price}.", who(seat))
        }
        Fact::Unsold { stack, .. } => {
            format!("Nobody bid, so stack {stack} went back to the discard.")
        }
        Fact::AuctionEnded { will } => {
            format!("Under the cupboard, Nimskill stood guard with a will of {will}.")
        }
        Fact::Picked { seat, disc: Some(disc) } => format!("{} picked the {disc}.", who(seat)),
        Fact::Picked { seat, disc: None } => format!("{} picked a disc in secret.", who(seat)),
        Fact::Shown { .. } => format!("The set was shown: {}.", things(facts, names)),
        Fact::Spent { seat, disc, will } => {
            format!("{} spent the {disc}: the will fell to {will}.", who(seat))
        }
        Fact::Declared { seat, shields: 0 } => format!("{} declared no shields.", who(seat)),
        Fact::Declared { seat, shields } => {
            format!("{} declared {}.", who(seat), counted(shields, "shield"))
        }
        Fact::ShieldFlipped { seat, shield, will } => {
            format!("{} flipped a shield worth {shield}: the will fell to {will}.", who(seat))
        }
        Fact::HoneyRanOut => "Nobody held honey, so the seats flipped shields in turn.".to_owned(),
        Fact::Admitted { seat } => {
            format!("{} broke Nimskill's will and became the Guest!", who(seat))
        }
        Fact::Unplayed { seat, disc, fate: UnplayedHoney::Returned } => {
            format!("{} kept the unspent {disc}.", who(seat))
        }
        Fact::Unplayed { seat, disc, fate: UnplayedHoney::Discarded } => {
            format!("{} discarded the unspent {disc}.", who(seat))
        }
        Fact::TileFlipped { seat, cell } => format!("{} turned {cell} blue.", who(seat)),
        Fact::NectarDrawn { cell, colour } => format!("A {colour} cube was drawn for {cell}."),
        Fact::PawnPlaced { seat, cell } => format!("{} placed a pawn on {cell}.", who(seat)),
        Fact::ElephantPlaced { seat, cell } => {
            format!("{} placed an elephant on {cell}.", who(seat))
        }
        Fact::Started { seat, cell } => format!("{} entered the mousehole at {cell}.", who(seat)),
        Fact::Rolled { seat, dice } if dice.low() == Pips::Six => {
            format!("{} rolled a double 6, and could jump anywhere!", who(seat))
        }
        Fact::Rolled { seat, dice } => {
            format!("{} rolled {} and {}.", who(seat), dice.low(), dice.high())
        }
        Fact::Moved { seat, to, .. } if facts.len() == 1 => format!("{} went to {to}.", who(seat)),
        Fact::Moved { seat, to, .. } => {
            format!("{} went to {to} and stashed {}.", who(seat), things(facts, names))
        }
        Fact::ItemTaken { seat, item, from } => {
            let prize = match from {
                None => format!("took the magic {item}"),
                Some(from) if from == seat => format!("already had the magic {item}"),
                Some(from) => format!("took the magic {item} from {}", names.object(from)),
            };
            let (owner, pawn) = (names.object(seat), names.possessive(seat));
            format!("That sent {pawn} pawn home, and {owner} {prize}.")
        }
        Fact::CubeStashed { seat, .. } | Fact::ElephantStashed { seat } => {
            format!("{} stashed {}.", who(seat), things(facts, names))
        }
        Fact::Stayed { seat } => format!("{} stayed for more.", who(seat)),
        Fact::Left { seat, stash } => {
            format!("{} left the mousehole with {}.", who(seat), contents(stash))
        }
        Fact::Expelled { seat, stash } => {
            let (guest, lost) = (names.object(seat), contents(stash));
            format!("There was no move, so Nimskill expelled {guest}! {} lost {lost}.", who(seat))
        }
        Fact::IncomePaid { amount } => format!("An income of {amount} was due to everyone."),
        Fact::IncomeCapped { seat, amount: 0 } => {
            format!("{} got none of it, having the most cash allowed.", who(seat))
        }
        Fact::IncomeCapped { seat, amount } => {
            format!("{} got only {amount}, which made the most cash allowed.", who(seat))
        }
        Fact::Rested { seat } => format!("{} sat this out, as the last Guest.", who(seat)),
        Fact::GameEnded => "That was the last visit.".to_owned(),
    }
}

/// What a run of facts showed or stashed, as a list.
fn things(facts: &[Fact], names: &Names) -> String {
    let thing = |fact: &Fact| match *fact {
        Fact::Shown { seat, disc } => Some(format!("{} {disc}", names.possessive(seat))),
        Fact::CubeStashed { colour, .. } => Some(format!("a {colour} cube")),
        Fact::ElephantStashed { .. } => Some("an elephant".to_owned()),
        _ => None,
    };
    list(facts.iter().filter_map(thing), "and")
}

fn values(discs: Set<Disc>) -> String {
    list(discs.iter().rev(), "and")
}

fn contents(stash: Haul) -> String {
    match (stash.nectar.total(), stash.elephants) {
        (0, 0) => "nothing".to_owned(),
        (cubes, 0) => counted(cubes, "cube"),
        (cubes, elephants) => {
            format!("{} and {}", counted(cubes, "cube"), counted(elephants, "elephant"))
        }
    }
}
