//! What the web page asks of the crate. It is not part of the library's API.
//!
//! The page sends a request as JSON, with a file's bytes where one is needed, and gets an answer
//! of the same form. `protocol/` has their types.

mod answer;
mod downloads;
mod experiment;
mod fieldwork;
mod frame;
mod landscape;
mod link;
mod odds;
mod protocol;
mod rules;
mod session;
mod story;
#[cfg(test)]
mod tests;
mod twins;
mod words;

pub use answer::Answer;
pub use session::Session;
