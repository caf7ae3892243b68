//! The rules of Choosy Sushi, through the public API.

mod belt_swaps;
mod drawing;
mod engine;
mod errors;
mod model;
mod on_tabletop;
mod rulings;
mod sampling;
mod script;
mod secrets;
mod setups;
mod telling;
