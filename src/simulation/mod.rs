//! A model and a seed: setting up, the choice of engine, events, layers and measures.
//!
//! A [`SimulationBuilder`] makes a [`Setup`], from which a [`Simulation`] plays. That has the
//! [`WorldState`] of one turn, and the [`WorldLog`] of all that has happened. Nothing here touches
//! a file, a clock or a terminal.

mod actions;
mod api;
mod builder;
mod classic;
mod conditions;
mod edits;
mod error;
mod history;
mod layers;
mod log;
mod measured;
mod measures;
mod patches;
mod play;
mod setup;
mod state;
#[cfg(test)]
mod tests;

pub use builder::SimulationBuilder;
pub use conditions::{Change, Conditions, Edit, EngineKind};
pub use error::SimulationError;
pub use history::{History, Outcome};
pub use log::{HabitatCounts, Origin, SavedWorld, Source, WorldLog};
pub use measured::Measured;
pub use play::Simulation;
pub use setup::{Setup, WorldFile};
pub use state::{Shortfall, WorldState};
