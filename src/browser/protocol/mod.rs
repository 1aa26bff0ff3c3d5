//! What the page and the crate say to each other. `web/bindgen` compiles this folder alone to write
//! the page's TypeScript types, so nothing here may import the rest of the crate.

mod experiment;
mod fieldwork;
mod frame;
mod request;

pub use experiment::*;
pub use fieldwork::*;
pub use frame::*;
pub use request::*;
