//! The predator-prey game, and the commands that run its worlds without a screen.

mod commands;
mod screen;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use commands::{model, play, report, run, sweep};
use greenfly::flags::SweepFlags;
use greenfly::machine::cluster;
use greenfly::terminal::exit;

/// Greenflies and ladybirds: a predator-prey simulation.
///
/// With no command, it plays the game in the terminal. Every game leaves an Information report,
/// and a Table for each world, which csv2graph draws.
#[derive(Parser)]
#[command(name = "greenfly", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  greenfly                                Open the start screen
  greenfly --size 1000x1000               Play a large world
  greenfly run --seed 7 --turns 500       Run a world without a screen
  greenfly sweep --runs 500 --vary size=10x10,20x20,30x30
                                          Compare three gardens")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Run one world without a screen
    Run(run::Arguments),
    /// Run many worlds over many settings, and write a report
    Sweep(SweepFlags),
    /// Join a sweep's shards, or report on an unfinished sweep
    Report(report::Arguments),
    /// Print a preset as a model file to change, or list the presets
    Model(model::Arguments),
}

fn main() -> ExitCode {
    if cluster::is_worker() {
        return exit::status_of(cluster::serve(greenfly::sweep::play_piece));
    }
    // Windows' shells leave it to the program to expand wildcards.
    exit::run(dispatch, wild::args_os())
}

fn dispatch(arguments: Arguments) -> Result<()> {
    match arguments.command {
        None => play::main(arguments.play),
        Some(Command::Run(arguments)) => run::main(arguments),
        Some(Command::Sweep(arguments)) => sweep::main(arguments),
        Some(Command::Report(arguments)) => report::main(arguments),
        Some(Command::Model(arguments)) => model::main(arguments),
    }
}
