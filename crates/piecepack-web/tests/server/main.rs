//! The server, used over HTTP on loopback.

mod absence;
mod aids;
mod client;
mod clocks;
mod durability;
mod guards;
mod limits;
mod pausing;
mod playing;
mod positions;
mod restoring;
mod reviews;
mod secrets;
mod sharing;
mod undoing;
