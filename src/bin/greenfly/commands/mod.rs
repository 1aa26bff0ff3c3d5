//! The commands and their flags, a file a command.

mod combinations;
mod design;
pub mod model;
pub mod play;
pub mod report;
pub mod run;
mod run_json;
pub mod sweep;
mod world_flags;
mod world_setup;
