//! Worlds through time: going back, edits that fork a world, forecasts, and what a screen shows.
//!
//! Nothing here touches a file, a clock or a terminal.

mod census;
mod checkpoints;
mod cycles;
mod event_marks;
mod forecast;
mod play;
mod rows;
mod snapshot;
#[cfg(test)]
mod tests;
mod worlds;

pub use census::LevelCounts;
pub use event_marks::EventMarks;
pub use forecast::{Band, Forecast, Futures, Odds};
pub use play::Timeline;
pub use rows::{MeasureRows, Rows};
pub use snapshot::{Parent, Snapshot, TraitLevels};
pub use worlds::Worlds;
