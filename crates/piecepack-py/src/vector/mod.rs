//! Many games at a call. One engine plays them, in a [`Slot`](slot::Slot) each: for every seat in a
//! [`batch`], or for one seat against opponents in [`episodes`].

pub(crate) mod batch;
mod course;
pub(crate) mod episodes;
mod games;
mod precision;
mod slot;
mod workers;
