//! The widgets that only the game uses.

mod braille;
mod form;
mod scale;
mod text;

pub use braille::{Braille, Dot, joined};
pub use form::{Field, Form, FormEvent};
pub use scale::EvenScale;
pub use text::{padded, shortened};
