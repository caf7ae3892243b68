//! Reading actions, and numbering them.

use std::collections::HashSet;

use piecepack_core::{Encoding, Game, Seed, conformance, notation};
use under_the_cupboard::{Action, Cell, Colour, Disc, Illegal, Item, Rules};

use crate::script::{cell, seat};

#[test]
fn a_misspelled_action_is_refused_with_what_belongs_there() {
    for (text, message) in [
        ("flop a1", "unknown action `flop`; the nearest is `flip CELL`"),
        ("stack 16", "too few words: write `stack DISC K`"),
        ("leave now", "too many words: write `leave`"),
        ("stack 17 1", "expected a honey disc from 1 to 16, not `17`"),
        ("stack 1 6", "expected a stack from 1 to 5, not `6`"),
        ("shield 0", "expected a shield from 1 to 3, not `0`"),
        ("shields many", "expected a number of shields from 0 to 4, not `many`"),
        ("bid -1", "expected a whole amount, from 0 up to the seat's cash, not `-1`"),
        ("nectar pink", "expected red, yellow, brown, blue or green, not `pink`"),
        ("roll 5 2", "expected the lower die first, not `5 2`"),
    ] {
        assert_eq!(text.parse::<Action>().unwrap_err().to_string(), message);
    }
    for word in ["g1", "a7", "a0", "1a", "a11", "a", "é"] {
        let message = format!("expected a cell from a1 to f6, not `{word}`");
        assert_eq!(word.parse::<Cell>().unwrap_err().to_string(), message);
    }
}

#[test]
fn pieces_are_named_and_numbered_as_in_the_rules() {
    assert_eq!((cell("C2").column(), cell("C2").row()), (2, 1));
    assert_eq!(
        [0, 1, 16, 17].map(|n| Disc::new(n).map(Disc::value)),
        [None, Some(1), Some(16), None]
    );
    assert_eq!(format!("{:?} {:?}", cell("c2"), Disc::ALL[4]), "Cell(c2) Disc(5)");
    assert_eq!(
        Item::ALL.map(|item| format!("{} {item}", item.colour())),
        ["red dragon", "yellow onion", "brown head", "blue square", "green chair"]
    );
    assert_eq!([5, 6].map(|number| Colour::of(seat(number))), [Some(Colour::Green), None]);
}

#[test]
fn indices_are_as_documented_with_bids_last() {
    assert_eq!((Rules::VERSION, Rules::CHOICES, Rules::OUTCOMES), (1, 785, 34));
    let documented = "0 stack 1 1; 1 stack 1 2; 79 stack 16 5; 80 pass; 81 honey 1; 97 shields 0; \
        102 flip a1; 103 flip b1; 138 pawn a1; 174 elephant a1; 210 start a1; 246 go a1; 282 leave; \
        283 stay; 284 bid 0; 784 bid 500; 785 divider 1; 790 shield 1; 793 nectar red; 798 roll 1 1; \
        799 roll 1 2; 818 roll 6 6";
    for (index, action) in documented.split("; ").filter_map(|entry| entry.split_once(' ')) {
        assert_eq!(Rules::action_index(action.parse().unwrap()), index.parse().ok(), "{action}");
    }
    for action in [Action::Bid(501), Action::Shields(5), Action::Divider(seat(6))] {
        assert_eq!(Rules::action_index(action), None);
    }
}

#[test]
fn an_action_out_of_its_phase_is_refused_with_the_form_that_is_wanted() {
    let rules = Rules::default();
    let mut messages = HashSet::new();
    for seed in 0..5 {
        for (state, step) in conformance::wander(&rules, Seed::new(seed), 2000).replay() {
            let is_bidding = matches!(step.action, Action::Bid(_) | Action::Pass);
            let error = rules.check(&state, if is_bidding { Action::Stay } else { Action::Pass });
            assert!(matches!(error, Err(Illegal::WrongPhase(_))));
            let (message, played) = (error.unwrap_err().to_string(), step.action.to_string());
            assert!(message.contains(&format!("`{}", notation::verb(&played))), "{message}");
            messages.insert(message);
        }
    }
    assert_eq!(messages.len(), 14);
}
