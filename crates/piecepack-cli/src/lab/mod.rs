//! The commands that run one of the lab's jobs. They only parse its arguments and print its result.

pub(crate) mod exploits;
mod job;
pub(crate) mod learn;
pub(crate) mod playtest;
pub(crate) mod report;
mod summary;
mod table;
pub(crate) mod tune;
