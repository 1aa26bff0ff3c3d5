//! Charts and pictures, from series and worlds.

mod colour;
pub mod portrait;
pub mod ticks;

pub use colour::Rgb;
