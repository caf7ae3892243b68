//! The names of what the networks and the policies are told.

use super::policy::{Run, inputs};

pub(super) const POINT_INPUTS: [&str; 4] = ["won for good", "honey", "items", "cash"];

pub(super) const TABLE_INPUTS: [&str; 15] = [
    "always",
    "players",
    "rounds beyond four",
    "honey in the discard",
    "will",
    "most shields",
    "worth of honey",
    "worth of this visit",
    "worth of a usual visit",
    "worth of cash",
    "income to come",
    "stacks are even",
    "the Guest divides",
    "the Guest rests",
    "the divider bids first",
];

pub(super) const SEAT_INPUTS: [&str; 17] = [
    "honey",
    "discs",
    "has no honey",
    "lowest disc",
    "highest disc",
    "has the lowest disc of all",
    "most honey of a rival",
    "share of the cash",
    "cash against the richest rival",
    "is the richest",
    "is level with the richest",
    "richer rivals, and half of those level",
    "divides",
    "divides, and can outbid all",
    "rests",
    "visits",
    "lead of the last Guest",
];

inputs! {
    /// What a policy is told. The first runs are about the decision, and the rest about one action.
    ContestInputs {
        WILL: "will", 1..=50;
        PICKERS: "seats with honey", 1..=5;
        LATER: "later rounds", 0..=3;
        MOST_SHIELDS: "most shields", 0..=4;
        DISCARDS: "unplayed honey is discarded", 1..=1;
        GAIN_AS_GUEST: "wish to be the Guest: own, rivals', next spender's", 0..=2;
        OWN_DISCS: "own discs", 1..=16;
        RIVAL_DISCS: "rivals' discs", 1..=16;
        RIVAL_DISCS_BY_THREAT: "rivals' discs, by how much each rival is feared", 1..=16;
        HAND_SIZE: "own hand size", 0..=6;
        RIVAL_HAND_SIZE: "rivals' hand sizes", 0..=6;

        AMOUNT: "disc or number of shields", 0..=16;
        LEFT: "will after it", -3..=45;
        LEFT_AFTER_LOWER: "will after it and the discs before it, or the next disc", -12..=30;
        LEFT_AFTER_SET: "will after the set", -12..=40;
        LEFT_IF_LOW: "will after the lowest discs of rivals", -8..=35;
        LEFT_IF_HIGH: "will after the highest discs of rivals", -16..=25;
        LEFT_IF_OWN: "will after its own lowest disc next", -4..=25;
        LEFT_IF_OWN_HIGH: "will after its own highest disc next", -16..=25;
        CHANCES: "chance to go first, to break the will, and that a rival does; fear of that", 0..=3;
        LOWER_DISCS: "rivals' discs below the lowest that is kept", 0..=4;
    }
}
