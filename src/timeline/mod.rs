//! Worlds through time: going back, edits that fork a world, forecasts, and what a screen shows.
//!
//! Nothing here touches a file, a clock or a terminal.

mod checkpoints;
mod cycles;
mod forecast;
mod play;
#[cfg(test)]
mod tests;
mod worlds;

pub use forecast::{Band, Forecast, Futures, Odds};
pub use play::Timeline;
pub use worlds::Worlds;
