//! The command line, and the opening of the workbench when it names no command.

mod board_flags;
mod run;
mod runner;
mod video;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Parser, Subcommand};

use board_flags::BoardFlags;

use crate::screen;
use crate::workbench::{BoardOptions, Session};
use greenfly::machine::signals::Stopped;
use greenfly::terminal;
use greenfly::terminal::exit::{Usage, print, tell};
use greenfly::text::display_path;

const START_IMAGE: &str = "start.png";

/// Conway's Game of Life: a workbench, a batch tool and a converter.
#[derive(Parser)]
#[command(name = "life", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  life                                   Play start.png if it is here, or open an empty board
  life gun.rle --size 200x120 --edges wrap
  life run start.csv end.csv 1337 --edges frame --overlay picture.png
  life run gun.rle gun.mc 2^40           A trillion generations
  life video -f output/Recordings -t gif")]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// A pattern: .txt, .golf, .golfr, .csv, .npy, .rle, .cells, .lif, .mc or an image
    file: Option<PathBuf>,

    #[command(flatten)]
    board: BoardFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Play generations from one file to another, without a screen
    Run(run::Arguments),
    /// Turn .golfr recordings into videos beside them
    Video(video::Arguments),
}

pub fn main(arguments: Arguments) -> Result<()> {
    match arguments.command {
        Some(Command::Run(arguments)) => run::main(arguments).inspect_err(|error| {
            if error.is::<Stopped>() {
                tell("Stopped before the last generation, so no file was written.");
            }
        }),
        Some(Command::Video(arguments)) => video::main(arguments),
        None => open_workbench(arguments.file.as_deref(), arguments.board.options()?),
    }
}

fn open_workbench(file: Option<&Path>, options: BoardOptions) -> Result<()> {
    let start_image = Some(Path::new(START_IMAGE)).filter(|image| file.is_none() && image.exists());
    let (board, note) = file
        .or(start_image)
        .map_or_else(|| Ok((options.blank_board(), None)), |path| options.open(path))?;
    if let Some(terminal) = terminal::terminal_needed() {
        bail!(Usage(format!("the workbench needs {terminal}; without one, see `life run --help`")));
    }
    let mut session = Session::new(board, Path::new("output"));
    let signal = screen::show(&mut session, options, start_image.is_some(), note);
    let rescued = session.rescue_drawing();
    if let Some(drawing) = session.unsaved_drawing() {
        let (extension, format) = session.whole_format(drawing);
        tell(format!("The drawing could not be saved, so here it is, for a .{extension} file:"));
        format.write(&mut std::io::stdout(), drawing)?;
    }
    // If either the recording or the drawing cannot be saved, the other is still listed.
    let recording = session.stop_recording().map(|saved| saved.map(|saved| saved.path));
    let kept = [recording, rescued];
    let listed = kept
        .iter()
        .flatten()
        .flatten()
        .try_for_each(|path| print(format!("Wrote {}\n", display_path(path))));
    kept.into_iter().try_for_each(|saved| saved.map(drop))?;
    signal?.map_or(listed, |signal| Err(Stopped(signal).into()))
}
