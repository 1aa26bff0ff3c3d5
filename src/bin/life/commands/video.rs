use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::pattern::golf::Frames;
use crate::pattern::unpacking;
use crate::workbench::{BoardRecording, LONGEST_VIDEO_SIDE};
use greenfly::grid::Scale;
use greenfly::life::{Area, Board, Edges, Rule};
use greenfly::machine::signals::StopFlag;
use greenfly::plot::video::{MOST_GIF_FRAMES_A_SECOND, VideoFormat};
use greenfly::store::{has_extension, newest_files};
use greenfly::terminal::exit::{Reported, print, report, tell};
use greenfly::text::{display_path, whole_number};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  life video -f output/Recordings
  life video -f Recording1.golfr -t gif -r 4 -fps 10")]
pub struct Arguments {
    /// A recording, or a folder of them. For . it also looks in output/Recordings
    #[arg(short, long, value_name = "FILE|DIR", default_value = ".")]
    filename: PathBuf,

    /// A recording or a folder, given without the flag
    #[arg(value_name = "FILE|DIR", conflicts_with = "filename")]
    recording: Option<PathBuf>,

    /// MP4 needs ffmpeg; GIF needs nothing
    #[arg(short = 't', long, default_value = "mp4", value_parser = ["mp4", "gif"], ignore_case = true)]
    filetype: String,

    /// The side of a cell, in pixels
    #[arg(short, long, value_name = "PIXELS_PER_CELL", default_value = "10", value_parser = |text: &str| whole_number(text, 1..=LONGEST_VIDEO_SIDE))]
    resolution: u64,

    /// Frames a second; a GIF plays at most 50. -fps works too
    #[arg(long, value_name = "N", default_value = "30", value_parser = |text: &str| whole_number(text, 1..=1000))]
    fps: u64,
}

pub fn main(arguments: Arguments) -> Result<()> {
    let format = if arguments.filetype.eq_ignore_ascii_case("gif") {
        VideoFormat::Gif
    } else {
        VideoFormat::Mp4
    };
    format.check_advising("use -t gif")?;
    let name = arguments.recording.as_ref().unwrap_or(&arguments.filename);
    let within = |folder: &Path| {
        newest_files(&[folder.to_owned()], |path| has_extension(&without_gz(path), "golfr"))
    };
    let mut paths = if name.is_dir() { within(name) } else { vec![name.clone()] };
    if paths.is_empty() && name == Path::new(".") {
        paths = within(Path::new("output/Recordings"));
    }
    ensure!(
        !paths.is_empty(),
        "there is no .golfr recording in {}; name one with -f",
        display_path(name)
    );
    paths.sort();
    if format == VideoFormat::Gif && arguments.fps > MOST_GIF_FRAMES_A_SECOND.into() {
        tell(format!(
            "note: a GIF plays at most {MOST_GIF_FRAMES_A_SECOND} frames a second, \
             so that rate is used; -t mp4 can play {}",
            arguments.fps
        ));
    }
    let (stop, mut failed) = (StopFlag::watch()?, false);
    for path in paths {
        let converted = convert(&path, format, &arguments, &stop);
        stop.check()?;
        match converted.with_context(|| display_path(&path)) {
            Ok(video) => drop(print(format!("Wrote {}\n", display_path(&video)))),
            Err(error) => {
                report(&error);
                failed = true;
            }
        }
    }
    if failed { Err(Reported.into()) } else { Ok(()) }
}

fn without_gz(path: &Path) -> PathBuf {
    if has_extension(path, "gz") { path.with_extension("") } else { path.to_owned() }
}

fn convert(
    path: &Path,
    format: VideoFormat,
    arguments: &Arguments,
    stop: &StopFlag,
) -> Result<PathBuf> {
    let target = without_gz(path).with_extension(arguments.filetype.to_lowercase());
    let scale = Scale { pixels: arguments.resolution as u32, cells: 1 };
    let record = |input: &mut dyn Read| {
        let mut frames = Frames::new(input)?;
        check_width(frames.size.width.into(), arguments.resolution)?;
        let mut next = Some(frames.next_frame()?.context("it has no frames")?);
        let area = Area::of(frames.size);
        let mut recorder =
            BoardRecording::start(&target, Some(format), area, scale, arguments.fps as u16)?;
        while let Some(cells) = next {
            stop.check()?;
            recorder.add(&Board::new(cells, Rule::CONWAY, Edges::None).into())?;
            next = frames.next_frame()?;
        }
        frames.note().iter().for_each(|note| tell(format!("note: {}: {note}", display_path(path))));
        Ok(recorder)
    };
    unpacking(File::open(path)?, record)?.finish()
}

fn check_width(cells: u64, resolution: u64) -> Result<()> {
    let advice = match LONGEST_VIDEO_SIDE / cells {
        0 => "--record scales so large a board down; see `life run --help`".to_owned(),
        most => format!("use -r {most}"),
    };
    let side = cells * resolution;
    ensure!(
        side <= LONGEST_VIDEO_SIDE,
        "the video would be {side} pixels wide, and the limit is {LONGEST_VIDEO_SIDE}; {advice}"
    );
    Ok(())
}
