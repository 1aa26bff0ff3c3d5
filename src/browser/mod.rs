//! What the web page asks of the crate. It is not part of the library's API.
//!
//! The page sends a request as JSON, with a file's bytes where one is needed, and gets an answer
//! of the same form. `web/src/protocol.ts` has the page's side of these types.

mod downloads;
mod experiment;
mod frame;
mod link;
mod request;
mod session;
#[cfg(test)]
mod tests;

pub use request::Answer;
pub use session::Session;
