//! The programs' arguments, a file a command.

mod exit;
mod greenfly;
mod play;
mod progress;
mod run;
mod values;
mod world_flags;

use std::process::ExitCode;

/// The `greenfly` program.
pub fn greenfly() -> ExitCode {
    exit::run(greenfly::main)
}
