//! Writes frames as they come: GIF by itself, and MP4 through ffmpeg.

mod ffmpeg;
mod gif;
mod palette;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use self::ffmpeg::Ffmpeg;
use self::gif::Gif;
pub use self::gif::MOST_FRAMES_A_SECOND as MOST_GIF_FRAMES_A_SECOND;
use super::{Raster, Rgb};
use crate::grid::Size;
use crate::store::{Draft, cannot_write};

#[derive(Clone, Copy, PartialEq)]
pub enum VideoFormat {
    Gif,
    Mp4,
}

impl VideoFormat {
    /// Checks that this format can be written, before any work is done.
    pub fn check(self) -> Result<()> {
        self.check_advising("record a .gif")
    }

    /// As `check`, with `way_to_gif` as the advice on how to ask this command for a GIF.
    pub fn check_advising(self, way_to_gif: &str) -> Result<()> {
        ensure!(
            self == Self::Gif || ffmpeg::is_installed(),
            "MP4 needs the ffmpeg program, which was not found; \
             install it, or {way_to_gif}, which needs nothing"
        );
        Ok(())
    }
}

/// A video file in the making. If it is dropped before it is finished, it leaves no file.
pub struct Recorder {
    // This field is dropped before the draft, so that ffmpeg has ended when the draft is deleted.
    encoder: Encoder,
    draft: Draft,
}

enum Encoder {
    Gif(Gif),
    Mp4(Ffmpeg),
}

impl Recorder {
    /// Every frame must have this size, whose sides must fit 16 bits. A GIF is drawn in the
    /// nearest of `colours`, of which there may be 256.
    pub fn start(
        draft: Draft,
        format: VideoFormat,
        size: Size,
        frames_a_second: u16,
        colours: &[Rgb],
    ) -> Result<Self> {
        let path = draft.hidden_path();
        let encoder = match format {
            VideoFormat::Gif => Gif::start(path, size, frames_a_second, colours).map(Encoder::Gif),
            VideoFormat::Mp4 => Ffmpeg::start(path, size, frames_a_second).map(Encoder::Mp4),
        };
        Ok(Self { encoder: encoder.with_context(|| cannot_write(draft.target()))?, draft })
    }

    pub fn add(&mut self, frame: &Raster) -> Result<()> {
        let added = match &mut self.encoder {
            Encoder::Gif(gif) => gif.add(frame),
            Encoder::Mp4(ffmpeg) => ffmpeg.add(frame),
        };
        added.with_context(|| cannot_write(self.draft.target()))
    }

    /// Returns the name that the file was given.
    pub fn finish(self) -> Result<PathBuf> {
        let finished = match self.encoder {
            Encoder::Gif(gif) => gif.finish(),
            Encoder::Mp4(mut ffmpeg) => ffmpeg.finish(),
        };
        finished.with_context(|| cannot_write(self.draft.target()))?;
        self.draft.publish()
    }
}
