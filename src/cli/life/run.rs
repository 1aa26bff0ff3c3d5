use std::path::PathBuf;

use anyhow::{Context, Result};

use super::BoardFlags;
use super::runner::Runner;
use crate::cli::exit::{Usage, print, tell};
use crate::cli::values;
use crate::cli::values::format_of;
use crate::formats::pattern::Format;
use crate::plot::life as picture;
use crate::plot::video::VideoFormat;
use crate::store::{Draft, cannot_write, write_whole};
use crate::text::{counted, grouped, shown, whole_number};
use crate::workbench::Recorder;

const FRAMES_A_SECOND: u16 = 25;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  life run input.txt output.txt 100
  life run gun.rle gun.png 0             0 generations converts a file
  life run start.csv end.csv 1337 --edges frame --overlay picture.png"
)]
pub struct Arguments {
    /// .txt, .golf, .golfr (its last frame), .csv, .npy, .rle, .cells, .lif or an image
    input: PathBuf,

    /// Any of those formats, by its extension; of images, .png
    output: PathBuf,

    /// How many to play
    #[arg(value_parser = |text: &str| whole_number(text, 0..=u64::MAX))]
    generations: u64,

    /// The result is the same with any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,

    /// Draw the start faintly under the result, black on white
    #[arg(long, value_name = "FILE.png")]
    overlay: Option<PathBuf>,

    /// Write a frame for every generation: .golfr, .gif, or .mp4 if ffmpeg is installed
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    #[command(flatten)]
    board: BoardFlags,
}

pub fn main(arguments: Arguments) -> Result<()> {
    let Arguments { ref output, generations, .. } = arguments;
    let format = Format::of(&output.to_string_lossy())
        .map_err(|fault| Usage(format!("{}: {fault}", shown(output))))?;
    arguments
        .overlay
        .as_ref()
        .map(|path| format_of("--overlay", path, &[("png", ())]))
        .transpose()?;
    let recordings =
        [("golfr", None), ("gif", Some(VideoFormat::Gif)), ("mp4", Some(VideoFormat::Mp4))];
    let video = arguments
        .record
        .as_ref()
        .map(|path| format_of("--record", path, &recordings))
        .transpose()?
        .flatten();
    video.map(VideoFormat::check).transpose()?;
    for path in [output].into_iter().chain(&arguments.overlay).chain(&arguments.record) {
        Draft::new(path)?;
    }
    let (mut board, note) = arguments.board.options()?.open(&arguments.input)?;
    note.iter().for_each(|note| tell(format!("note: {}: {note}", shown(&arguments.input))));
    if board.edges().size().is_some() {
        format.check(&board).with_context(|| cannot_write(output))?;
    }

    let mut runner = Runner::new(&board, generations, arguments.threads)?;
    let start = arguments.overlay.as_ref().map(|_| (board.cells().clone(), board.area()));
    let mut written = vec![output.clone()];
    let recorder = match &arguments.record {
        Some(path) => {
            let area = runner.area_ever_used(&board)?;
            let mut recorder = Recorder::start(
                path,
                video,
                area,
                picture::scale_for(area, 480, 1024),
                FRAMES_A_SECOND,
            )?;
            runner.each_generation(&mut board, |board| recorder.add(board.cells()))?;
            Some(recorder)
        }
        None => runner.run(&mut board).map(|()| None)?,
    };
    write_whole(output, |out| format.write(out, &board))?;
    written.extend(recorder.map(Recorder::finish).transpose()?);
    if let (Some(path), Some((start, area))) = (arguments.overlay, start) {
        write_whole(&path, |out| {
            picture::overlay(&start, board.cells(), area.union(board.area())).write_png(out)
        })?;
        written.push(path);
    }
    print(format!(
        "Generation {}: {}\n",
        grouped(board.generation),
        counted(board.cells().population(), "live cell")
    ))?;
    written.iter().try_for_each(|path| print(format!("Wrote {}\n", shown(path))))
}
