//! Geometry that knows nothing of what the cells hold.

mod size;
mod window;

pub use size::{ParseSizeError, Position, Size};
pub use window::{Scale, Window};
