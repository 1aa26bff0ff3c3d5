//! Greenflies and ladybirds: a fast, reproducible predator-prey simulation.
//!
//! The library is the model behind the `greenfly` program, and gives the same worlds:
//! [`world`] plays the classic game, and [`ecosystem`] plays any food web that [`model`] describes.
//! Beside it, [`life`] plays Conway's Game of Life. With `default-features = false`, the crate is
//! only this library, and builds without the programs' dependencies.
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
//
// Whatever is `#[doc(hidden)]`, here or further in, is public only so that the programs in
// src/bin/ and the web page can reach it. It is no part of the API, and may change at any time.

#[doc(hidden)]
#[cfg(any(feature = "browser", all(test, feature = "results")))]
pub mod browser;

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
#[cfg(feature = "results")]
pub mod formats;

#[doc(hidden)]
#[cfg(feature = "results")]
pub mod plot;

#[doc(hidden)]
#[cfg(feature = "results")]
pub mod timeline;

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
