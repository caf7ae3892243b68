//! The host that is one file. A program is built twice: natively it writes the [`file`], and as
//! WebAssembly inside that file it answers the page's requests.

#[cfg(not(target_family = "wasm"))]
mod file;
#[cfg(target_family = "wasm")]
mod link;
#[cfg(target_family = "wasm")]
mod routes;

#[cfg(not(target_family = "wasm"))]
pub use file::offline_page;
#[cfg(target_family = "wasm")]
pub use link::host_in_page;
#[cfg(target_family = "wasm")]
pub(crate) use link::random_byte;
