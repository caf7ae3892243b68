//! How the page's JavaScript reaches this program: it fills a buffer with a request, calls, and
//! reads the answer from the same buffer. So building needs no tool but Cargo.
#![expect(unsafe_code, reason = "only the names of imports and exports, which Rust cannot check")]

use std::cell::RefCell;

use piecepack_table::Catalogue;

use super::routes::Page;

thread_local! {
    static PAGE: RefCell<Page> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    pub(crate) safe fn random_byte() -> u8;
}

/// Answers the page's requests with these games, once `main` has returned.
pub fn host_in_page(games: Catalogue) {
    PAGE.with_borrow_mut(|page| page.games = games);
}

/// Where the buffer is, once it has this length.
#[unsafe(no_mangle)]
extern "C" fn piecepack_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer by its answer, and gives the length of that.
#[unsafe(no_mangle)]
extern "C" fn piecepack_answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = PAGE.with_borrow_mut(|page| page.answer(buffer)).into();
        buffer.len()
    })
}
