//! MP4, by piping raw frames to the ffmpeg program.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail};

use crate::grid::Size;
use crate::plot::Raster;

pub fn is_installed() -> bool {
    command().arg("-version").stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}

fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    command.stdin(Stdio::null()).stdout(Stdio::null());
    // ffmpeg gets a separate process group, because it has to finish the file after Ctrl-C.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            CREATE_NEW_PROCESS_GROUP,
        );
    }
    command
}

pub struct Ffmpeg {
    child: Child,
    /// ffmpeg's messages. They go to a file, because a full pipe would block it.
    messages: File,
}

impl Ffmpeg {
    pub fn start(path: &Path, size: Size, frames_a_second: u16) -> Result<Self> {
        let messages = tempfile::tempfile()?;
        // The usual pixel format needs even sides.
        let options = format!(
            "-y -loglevel error -f rawvideo -pix_fmt rgb24 -s {size} -r {frames_a_second} -i - \
             -vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -movflags +faststart -f mp4"
        );
        let mut command = command();
        command
            .args(options.split(' '))
            .arg(std::path::absolute(path)?)
            .stdin(Stdio::piped())
            .stderr(messages.try_clone()?);
        Ok(Self { child: command.spawn().context("cannot start ffmpeg")?, messages })
    }

    pub fn add(&mut self, raster: &Raster) -> Result<()> {
        let input = self.child.stdin.as_mut().context("ffmpeg has stopped")?;
        let written = input.write_all(&raster.bytes());
        written.or_else(|error| self.finish().and(Err(error).context("ffmpeg has stopped")))
    }

    pub fn finish(&mut self) -> Result<()> {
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
