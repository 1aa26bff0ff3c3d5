use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::pattern::{LONGEST_SIDE, golf};
use crate::picture::{self, Layout};
use greenfly::grid::Scale;
use greenfly::life::{Area, Edges, Universe};
use greenfly::plot::Rgb;
use greenfly::plot::video::{Recorder, VideoFormat};
use greenfly::store::Draft;
use greenfly::text::CommandLine;

/// The longest side, in pixels, that players and encoders commonly take.
pub const LONGEST_VIDEO_SIDE: u64 = 8192;

/// The command that makes a GIF of a recording, unless the recording is too wide for one.
pub fn video_command(recording: &Path, side: u64) -> Option<CommandLine> {
    let command = CommandLine::next_step("life", &["video", "-t", "gif"]).path(recording);
    match LONGEST_VIDEO_SIDE / side {
        0 => None,
        pixels @ ..10 => Some(command.option("resolution", pixels)),
        _ => Some(command),
    }
}

/// Says how a `.golfr` changes the shape of a board that is not a square.
pub fn padding_note(edges: Edges) -> Option<String> {
    let size = edges.size().filter(|size| size.width != size.height)?;
    let side = size.width.max(size.height);
    Some(format!("a .golfr is square, so the {size} board is padded to {side}x{side}"))
}

/// Records frames of one area as a video, or as `.golfr` if no video format is given.
pub struct BoardRecording {
    output: Output,
    square: Area,
    layout: Layout,
}

enum Output {
    Video(Box<Recorder>),
    Golfr(Draft),
}

impl BoardRecording {
    pub fn start(
        path: &Path,
        format: Option<VideoFormat>,
        area: Area,
        scale: Scale<u64>,
        frames_a_second: u16,
    ) -> Result<Self> {
        let (square, layout) = (area.squared(), Layout::new(area, scale));
        let (mut draft, colours) = (Draft::new(path)?, [Rgb(0, 0, 0), Rgb(255, 255, 255)]);
        let output = match format {
            Some(format) => Output::Video(
                Recorder::start(draft, format, layout.size(), frames_a_second, &colours)?.into(),
            ),
            None => {
                ensure!(
                    square.width <= LONGEST_SIDE.into(),
                    "the pattern is over 1,000,000,000 cells across, too wide for a .golfr; record a .gif"
                );
                draft.write(|out| golf::write_size(out, square))?;
                Output::Golfr(draft)
            }
        };
        Ok(Self { output, square, layout })
    }

    pub fn add(&mut self, universe: &Universe) -> Result<()> {
        match &mut self.output {
            Output::Video(recorder) => {
                recorder.add(&picture::white_on_black(universe, self.layout)?)
            }
            Output::Golfr(draft) => universe.with_tiles(|board| {
                draft.write(|out| golf::write_frame(out, board.cells(), self.square))
            }),
        }
    }

    pub fn finish(self) -> Result<PathBuf> {
        match self.output {
            Output::Video(recorder) => recorder.finish(),
            Output::Golfr(draft) => draft.publish(),
        }
    }
}
