//! Greenflies and ladybirds: a fast, reproducible predator-prey simulation.
//!
//! A [`Simulation`] plays any food web that a [`model::Model`] describes, and gives the same worlds
//! as the `greenfly` program.
//!
//! ```
//! let mut garden = greenfly::Simulation::builder().set("size", "40x20").seed(7).build()?;
//! garden.run(10)?;
//! let &[greenflies, ladybirds] = garden.counts() else { unreachable!() };
//! assert!(greenflies > 500 && ladybirds > 0);
//! # Ok::<(), greenfly::SimulationError>(())
//! ```
//!
//! Under it are two engines, which know nothing of events or files: [`world`] for the classic game
//! and [`ecosystem`] for any model. Beside it, [`life`] plays Conway's Game of Life. With
//! `default-features = false`, the crate is only this library, and builds without the programs'
//! dependencies.

// Each module imports only from those below it.
//
// Whatever is `#[doc(hidden)]`, here or further in, is public only so that the programs in
// src/bin/, the web page and the Python package can reach it. It is no part of the API, and may
// change at any time.

#[doc(hidden)]
#[cfg(any(feature = "browser", all(test, feature = "results")))]
pub mod browser;

#[doc(hidden)]
#[cfg(feature = "programs")]
pub mod flags;

#[doc(hidden)]
#[cfg(feature = "programs")]
pub mod terminal;

#[doc(hidden)]
#[cfg(feature = "results")]
pub mod sweep;

#[doc(hidden)]
#[cfg(feature = "programs")]
pub mod game;

#[doc(hidden)]
pub mod formats;

#[doc(hidden)]
#[cfg(feature = "results")]
pub mod plot;

#[doc(hidden)]
#[cfg(feature = "results")]
pub mod fieldwork;

#[doc(hidden)]
#[cfg(feature = "results")]
pub mod timeline;

#[doc(hidden)]
pub mod simulation;

pub mod ecosystem;

pub mod world;

pub mod life;

pub mod model;

mod bits;

#[doc(hidden)]
#[cfg(feature = "results")]
pub mod stats;

#[doc(hidden)]
pub mod colour;

#[doc(hidden)]
pub mod grid;

#[doc(hidden)]
#[cfg(feature = "results")]
pub mod store;

#[doc(hidden)]
pub mod machine;

#[doc(hidden)]
pub mod text;

pub use grid::{ParseSizeError, Position, Size};
#[doc(inline)]
pub use simulation::{Simulation, SimulationBuilder, SimulationError};
