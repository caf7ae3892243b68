//! The lab's tests, which `src/lib.rs` takes in.

mod bets;
mod checkpoints;
mod exploits;
mod faults;
mod hiding;
mod lottery;
mod measures;
mod names;
mod panel;
mod parts;
mod playtest;
mod positions;
mod repeats;
mod statistics;
mod tuning;
