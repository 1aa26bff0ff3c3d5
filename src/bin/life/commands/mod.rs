//! The `life` program.

mod run;
mod runner;
mod video;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Parser, Subcommand, ValueEnum};

use crate::pattern::LONGEST_SIDE;
use crate::screen;
use crate::workbench::{BoardOptions, Session};
use greenfly::grid::Size;
use greenfly::life::{Edges, Rule};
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

#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
struct BoardFlags {
    /// A two-state rule without B0 [default: the file's, or B3/S23]
    #[arg(long, value_name = "B3/S23")]
    rule: Option<Rule>,

    /// Columns x rows. A board's cells keep their places, and an unbounded pattern is centred
    #[arg(long, value_name = "WxH", value_parser = board_size)]
    size: Option<Size>,

    /// What lies beyond the board [default: dead where the file states a board, or else none]
    #[arg(long, value_enum, ignore_case = true)]
    edges: Option<EdgeKind>,

    /// In an image that is read, dark cells are alive
    #[arg(long)]
    invert: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum EdgeKind {
    /// Everything outside the board is dead
    Dead,
    /// The board's own outermost cells are held dead
    Frame,
    /// A torus
    Wrap,
    /// An unbounded plane
    None,
}

fn board_size(text: &str) -> Result<Size, &'static str> {
    let fits = |size: &Size| {
        [size.width, size.height].iter().all(|side| (1..=LONGEST_SIDE).contains(side))
    };
    text.parse()
        .ok()
        .filter(fits)
        .ok_or("write columns x rows, such as 200x120, each from 1 to 1,000,000,000")
}

impl BoardFlags {
    fn options(&self) -> Result<BoardOptions> {
        if self.size.is_some() && self.edges == Some(EdgeKind::None) {
            bail!(Usage("--size cannot go with --edges none: a plane has no size".to_owned()));
        }
        let edges = self.edges.map(|kind| match kind {
            EdgeKind::Dead => Edges::Dead,
            EdgeKind::Frame => Edges::Frame,
            EdgeKind::Wrap => Edges::Wrap,
            EdgeKind::None => |_| Edges::None,
        });
        Ok(BoardOptions { rule: self.rule, size: self.size, edges, invert: self.invert })
    }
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
    // Whichever of the two fails, the other is still named.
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
