//! What nobody can guess: a table's id, a seat's token and a fresh seed.

use std::fmt;

use piecepack_core::Seed;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::refusal::Refusal;

/// A table's name. It is also the spectators' link, and safe in a file's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Id(#[serde(with = "hex")] [u8; 10]);

/// All that is kept of a token. A token has 128 random bits, so a fast hash with no salt will do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TokenHash(#[serde(with = "hex")] [u8; 32]);

impl Id {
    pub(crate) fn draw() -> Result<Self, Refusal> {
        random().map(Self)
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        hex::FromHex::from_hex(text).ok().map(Self)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl TokenHash {
    pub(crate) fn of(token: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(token).into())
    }
}

pub(crate) fn draw_token() -> Result<String, Refusal> {
    random::<16>().map(hex::encode)
}

pub(crate) fn draw_seed() -> Result<Seed, Refusal> {
    random().map(|bytes| Seed::new(u64::from_le_bytes(bytes)))
}

#[cfg(target_family = "wasm")]
fn random<const N: usize>() -> Result<[u8; N], Refusal> {
    Ok(std::array::from_fn(|_| crate::offline::random_byte()))
}

#[cfg(not(target_family = "wasm"))]
fn random<const N: usize>() -> Result<[u8; N], Refusal> {
    let mut bytes = [0; N];
    let filled = rand::TryRng::try_fill_bytes(&mut rand::rngs::SysRng, &mut bytes);
    filled.map(|()| bytes).map_err(|cause| Refusal::fault("the system has no randomness", cause))
}
