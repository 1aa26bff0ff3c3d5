//! Geometry that knows nothing of what the cells hold.

mod size;
mod viewport;

pub use size::{ParseSizeError, Position, Size};
pub use viewport::{Scale, Viewport, Window};
