//! The commands and their flags, a file a command.

pub mod model;
pub mod play;
pub mod report;
pub mod run;
mod run_json;
pub mod sweep;
