//! Pieces that more than one screen uses.

mod chart;
mod form;
mod frames;

pub use chart::{Chart, Trace};
pub use form::{Field, Form, FormEvent};
pub use frames::{dialog, help, hint_line, panel};
