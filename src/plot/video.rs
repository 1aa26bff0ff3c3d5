//! Writes frames as they come: GIF by itself, and MP4 through ffmpeg.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufWriter, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use super::portrait::{GREENFLY, LADYBIRD, ROCK, SOIL};
use super::{Raster, Rgb};
use crate::grid::Size;
use crate::store::Draft;

#[derive(Clone, Copy, PartialEq)]
pub enum VideoFormat {
    Gif,
    Mp4,
}

impl VideoFormat {
    /// Finds out before the work whether it can be written.
    pub fn check(self) -> Result<()> {
        let runs = || {
            ffmpeg()
                .arg("-version")
                .stderr(Stdio::null())
                .status()
                .is_ok_and(|status| status.success())
        };
        ensure!(
            self == Self::Gif || runs(),
            "MP4 needs the ffmpeg program, which was not found; install it, or record a .gif, which needs nothing"
        );
        Ok(())
    }
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.stdin(Stdio::null()).stdout(Stdio::null());
    // Ctrl-C must not reach it: it has to finish the file afterwards.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

pub enum Video {
    Gif {
        encoder: gif::Encoder<BufWriter<File>>,
        palette: Palette,
        frames: u64,
        frames_a_second: u64,
    },
    Mp4(Ffmpeg),
}

impl Video {
    /// Every frame must have this size, whose sides must fit 16 bits.
    pub fn new(
        format: VideoFormat,
        draft: &Draft,
        size: Size,
        frames_a_second: u16,
    ) -> Result<Self> {
        if format == VideoFormat::Mp4 {
            return Ffmpeg::start(draft.hidden_path(), size, frames_a_second).map(Self::Mp4);
        }
        let palette = Palette::new();
        let colours: Vec<u8> =
            palette.colours.iter().flat_map(|&Rgb(red, green, blue)| [red, green, blue]).collect();
        let file = BufWriter::new(File::create(draft.hidden_path())?);
        let mut encoder =
            gif::Encoder::new(file, size.width.try_into()?, size.height.try_into()?, &colours)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // Viewers slow down frames shorter than two hundredths of a second.
        Ok(Self::Gif {
            encoder,
            palette,
            frames: 0,
            frames_a_second: frames_a_second.min(50).into(),
        })
    }

    pub fn add(&mut self, raster: &Raster) -> Result<()> {
        match self {
            Self::Gif { encoder, palette, frames, frames_a_second } => {
                let (width, height) = (raster.size.width as u16, raster.size.height as u16);
                let mut frame = gif::Frame::from_indexed_pixels(
                    width,
                    height,
                    palette.indices(&raster.pixels),
                    None,
                );
                // In whole hundredths, which are uneven where that keeps the pace exact.
                let start_of = |frame: u64| 100 * frame / *frames_a_second;
                frame.delay = (start_of(*frames + 1) - start_of(*frames)) as u16;
                *frames += 1;
                Ok(encoder.write_frame(&frame)?)
            }
            Self::Mp4(ffmpeg) => {
                let written = ffmpeg
                    .child
                    .stdin
                    .as_mut()
                    .context("ffmpeg has stopped")?
                    .write_all(&raster.bytes());
                written
                    .or_else(|error| ffmpeg.finish().and(Err(error).context("ffmpeg has stopped")))
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Self::Gif { encoder, .. } => Ok(encoder.into_inner()?.flush()?),
            Self::Mp4(mut ffmpeg) => ffmpeg.finish(),
        }
    }
}

pub struct Ffmpeg {
    child: Child,
    /// A file, because a full pipe would block it.
    messages: File,
}

impl Ffmpeg {
    fn start(path: &Path, size: Size, frames_a_second: u16) -> Result<Self> {
        let messages = tempfile::tempfile()?;
        // The usual pixel format needs even sides.
        let options = format!(
            "-y -loglevel error -f rawvideo -pix_fmt rgb24 -s {size} -r {frames_a_second} -i - \
             -vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -movflags +faststart -f mp4"
        );
        let mut command = ffmpeg();
        command
            .args(options.split(' '))
            .arg(std::path::absolute(path)?)
            .stdin(Stdio::piped())
            .stderr(messages.try_clone()?);
        Ok(Self { child: command.spawn().context("cannot start ffmpeg")?, messages })
    }

    fn finish(&mut self) -> Result<()> {
        // Waiting closes its input first.
        let status = self.child.wait()?;
        if !status.success() {
            let mut said = Vec::new();
            self.messages
                .rewind()
                .and_then(|()| (&self.messages).take(500).read_to_end(&mut said))?;
            bail!(
                "ffmpeg failed ({status}): {}",
                String::from_utf8_lossy(&said).lines().next().unwrap_or("it gave no reason")
            );
        }
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}

/// One set of colours for every frame, so that nothing flickers.
pub struct Palette {
    colours: Vec<Rgb>,
    nearest: HashMap<Rgb, u8>,
}

impl Palette {
    fn new() -> Self {
        let ramp = |from: Rgb, to: Rgb, steps: u8| {
            (0..=steps).map(move |step| from.towards(to, f32::from(step) / f32::from(steps)))
        };
        let white = Rgb(255, 255, 255);
        let mut colours: Vec<Rgb> =
            ramp(SOIL, GREENFLY, 11).flat_map(|ground| ramp(ground, LADYBIRD, 11)).collect();
        colours
            .extend([SOIL, GREENFLY, LADYBIRD].into_iter().flat_map(|other| ramp(ROCK, other, 8)));
        colours.extend(Rgb::SPECIES.into_iter().flat_map(|line| ramp(white, line, 15)));
        colours.extend(ramp(white, Rgb(0, 0, 0), 31));
        Self { colours, nearest: HashMap::new() }
    }

    fn indices(&mut self, pixels: &[Rgb]) -> Vec<u8> {
        let mut indices = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(|a, b| a == b) {
            let closest = || {
                (0..self.colours.len())
                    .min_by_key(|&index| self.colours[index].distance(run[0]))
                    .unwrap_or(0) as u8
            };
            indices.resize(
                indices.len() + run.len(),
                *self.nearest.entry(run[0]).or_insert_with(closest),
            );
        }
        indices
    }
}
