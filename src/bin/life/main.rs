//! Conway's Life: a workbench, a batch tool and a converter.

mod commands;
mod pattern;
mod picture;
mod screen;
mod workbench;

use std::ffi::OsString;
use std::process::ExitCode;

use greenfly::machine::cluster;
use greenfly::terminal::exit;

fn main() -> ExitCode {
    if cluster::is_worker() {
        return exit::status_of(cluster::serve(workbench::play_piece));
    }
    // clap would read `-fps` as `-f ps`, so it is given a second dash.
    let with_two_dashes = |word: OsString| match word.to_str() {
        Some(flag) if flag == "-fps" || flag.starts_with("-fps=") => format!("-{flag}").into(),
        _ => word,
    };
    exit::run(commands::main, wild::args_os().map(with_two_dashes))
}
