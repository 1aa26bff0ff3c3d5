//! The workbench's `.golfr` recording. Frames go straight to the file, so that a kill loses none.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::pattern::golf;
use greenfly::life::{Area, Universe};
use greenfly::store::cannot_write;

pub struct LiveRecording {
    pub path: PathBuf,
    pub square: Area,
    file: File,
}

impl LiveRecording {
    pub fn start(path: &Path, square: Area) -> Result<Self> {
        let create = || -> Result<File> {
            let mut file = File::options().read(true).write(true).open(path)?;
            golf::write_size(&mut file, square).map(|()| file)
        };
        let file = create().with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), square, file })
    }

    /// Appends a frame. One that cannot be written whole is removed again.
    pub fn add(&mut self, universe: &Universe) -> Result<()> {
        let length = self.file.stream_position()?;
        universe
            .with_cells_near(self.square, |cells| {
                golf::write_frame(&mut self.file, cells, self.square)
            })
            .inspect_err(|_| drop(self.file.set_len(length)))
            .with_context(|| cannot_write(&self.path))
    }

    /// Whether the path still names this file, which may have been deleted, moved or replaced.
    pub fn is_in_place(&self) -> bool {
        let state =
            |file: io::Result<Metadata>| file.map(|file| (file.len(), file.modified().ok()));
        // Syncing first brings a network drive's figures up to date.
        let _ = self.file.sync_all();
        state(self.file.metadata())
            .is_ok_and(|open| state(fs::metadata(&self.path)).ok() == Some(open))
    }

    /// Copies the frames from the open file, which keeps them even after it has been deleted.
    pub fn copy_to(&self, out: &mut dyn Write) -> Result<()> {
        (&self.file).rewind()?;
        Ok(io::copy(&mut &self.file, out).map(drop)?)
    }
}
