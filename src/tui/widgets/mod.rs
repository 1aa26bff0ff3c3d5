//! Pieces that more than one screen uses.

mod chart;
mod form;
mod frames;
mod list;
mod message;

pub use chart::{Chart, Trace};
pub use form::{Field, Form, FormEvent};
pub use frames::{dialog, help, hint_line, panel, recording_title};
pub use list::{file_list, list, move_choice};
pub use message::{Message, saved};
