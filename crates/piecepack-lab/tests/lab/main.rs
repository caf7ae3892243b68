//! The lab, through its public API.

mod lottery;
mod measures;
mod parts;
mod playtest;
mod statistics;
