//! Seeds that nobody chose.

use piecepack_core::Seed;
use rand::TryRng;
use rand::rngs::SysRng;

use crate::failure::Failure;

/// The seed that was given, or else one from the operating system.
pub(crate) fn seed(given: Option<Seed>) -> Result<Seed, Failure> {
    let draw = || SysRng.try_next_u64().map_err(|error| Failure::at("cannot draw a seed", error));
    given.map_or_else(|| draw().map(Seed::new), Ok)
}
