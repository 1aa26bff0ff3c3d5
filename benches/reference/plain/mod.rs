//! The rules of a model file on one thread, with a struct for each cell, and the creatures shuffled
//! before each phase. It shares no code with the crate.

mod model;
mod phases;
mod random;
mod words;
mod world;

pub use model::Model;
pub use world::World;
