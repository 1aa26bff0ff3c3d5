//! The programs' arguments, a file a command.

mod csv2graph;
mod exit;
mod greenfly;
mod play;
mod progress;
mod report;
mod run;
mod sweep;
mod table_names;
mod values;
mod vary;
mod world_flags;

use std::process::ExitCode;

/// The `greenfly` program.
pub fn greenfly() -> ExitCode {
    exit::run(greenfly::main)
}

/// The `csv2graph` program.
pub fn csv2graph() -> ExitCode {
    exit::run(csv2graph::main)
}
