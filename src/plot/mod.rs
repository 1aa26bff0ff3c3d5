//! Charts and pictures, from series and worlds.

mod canvas;
mod colour;
pub mod figure;
mod populations;
pub mod portrait;
mod raster;
pub mod render;
mod thinning;
pub mod ticks;

pub use colour::Rgb;
pub use populations::Populations;
pub use raster::Raster;
