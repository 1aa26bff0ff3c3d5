//! The pieces that more than one program builds its screens from.

mod arrowhead;
mod frames;
mod list;
mod message;

pub use arrowhead::arrowhead;
pub use frames::{dialog, help, hint_line, panel, recording_title};
pub use list::{choices, file_list, move_choice};
pub use message::{Message, saved};
