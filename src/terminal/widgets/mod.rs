//! The pieces that screens are built from.

mod braille;
mod chart;
mod form;
mod frames;
mod list;
mod message;
mod scale;
mod text;

pub use braille::{Braille, Dot, joined};
pub use chart::{Chart, Trace, arrowhead};
pub use form::{Field, Form, FormEvent};
pub use frames::{dialog, help, hint_line, panel, recording_title};
pub use list::{choices, file_list, list, move_choice};
pub use message::{Message, saved};
pub use scale::EvenScale;
pub use text::{padded, shortened};
