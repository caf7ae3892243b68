//! Runs the Rust snippets of the README and the docs, as doctests.
#![cfg(doctest)]
#![doc = include_str!("../README.md")]
#![doc = include_str!("../docs/architecture.md")]
#![doc = include_str!("../docs/bots.md")]
#![doc = include_str!("../docs/embedding.md")]
#![doc = include_str!("../docs/lab.md")]
