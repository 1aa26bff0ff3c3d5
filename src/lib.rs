//! Greenflies and ladybirds: a fast, reproducible predator-prey simulation.
//!
//! The library is the model behind the `greenfly` program, and gives the same worlds: see [`world`].
//! Beside it, [`life`] plays Conway's Game of Life.
//!
//! ```
//! use greenfly::Size;
//! use greenfly::world::{Population, Rules, World};
//!
//! let seed = 7;
//! let mut world = World::random(Size::new(20, 20), Population::new(100, 5), Rules::default(), seed)?;
//! for _ in 0..10 {
//!     world.step();
//! }
//! assert!(world.population().greenflies > 300);
//! # Ok::<(), greenfly::world::WorldError>(())
//! ```

// Each module imports only from those below it.

// The programs' entry points: not part of the library's API.
#[doc(hidden)]
pub mod cli;

mod tui;

mod workbench;

mod sweep;

mod game;

mod formats;

mod plot;

pub mod world;

pub mod life;

mod stats;

mod grid;

mod store;

mod cluster;

mod machine;

mod signals;

mod text;

pub use grid::{ParseSizeError, Position, Size};
