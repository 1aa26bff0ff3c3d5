//! The model, through the library's public API.
#![allow(clippy::unwrap_used)]

mod actions;
mod known_counts;
#[path = "../../benches/plain_rust/world.rs"]
mod plain;
mod rules;
mod statistics;
mod tiled;
