//! The crate's tests, on its public API. They are one program, so that they link once.

mod auction;
mod conformance;
mod conservation;
mod cupboard;
mod house_rules;
mod model;
mod mousehole;
mod mousehole_movement;
mod notation;
mod options;
mod score;
mod script;
mod secrets;
mod session;
mod setups;
mod stored_games;
mod view;
