//! A game: its worlds in order, their histories and their files. The screen and `greenfly run`
//! both play through [`Game`], so they cannot disagree.

mod checkpoints;
mod files;
mod history;
mod memory;
mod outcome;
mod record;
mod setup;
mod table_file;
mod timeline;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use files::Files;
pub use files::is_game_file;
pub use history::History;
pub use memory::has_room_for;
pub use outcome::Outcome;
pub use record::Record;
pub use setup::{Setup, Start};
pub use timeline::{MAX_TURNS, Timeline};

use crate::formats::information::Section;

/// The Information report is rewritten whole, so not at every turn.
const REPORT_INTERVAL: Duration = Duration::from_millis(700);

/// Everything written is also kept in memory, so that a failed write loses nothing.
pub struct Game {
    files: Files,
    finished: Vec<Record>,
    current: Option<Timeline>,
    /// When the report was last written, if it has had no new world or ending since.
    reported_at: Option<Instant>,
    reported_turns: u64,
}

impl Game {
    /// Checks the folder. No file is made until a world starts.
    pub fn new(folder: &Path) -> Result<Self> {
        let files = Files::new(folder)?;
        Ok(Self {
            files,
            finished: Vec::new(),
            current: None,
            reported_at: None,
            reported_turns: 0,
        })
    }

    /// Finishes the current world, if any, and makes this one current.
    pub fn start(&mut self, timeline: Timeline) -> &mut Timeline {
        self.finish_world();
        self.current.insert(timeline)
    }

    pub fn finish_world(&mut self) {
        self.finished.extend(self.current.take().map(Timeline::into_record));
        self.reported_at = None;
    }

    pub fn current(&self) -> Option<&Timeline> {
        self.current.as_ref()
    }

    pub fn current_mut(&mut self) -> Option<&mut Timeline> {
        self.current.as_mut()
    }

    /// The id of the newest world.
    pub fn worlds(&self) -> usize {
        self.finished.len() + usize::from(self.current.is_some())
    }

    /// Brings the Tables up to date, and the report if it is due.
    pub fn write(&mut self) -> Result<()> {
        let current = self.current.as_ref().map(Timeline::record);
        let due = self.report_due().is_some_and(|due| due <= Instant::now());
        self.files.write(&self.finished, current, due)?;
        if due {
            self.reported_at = Some(Instant::now());
            self.reported_turns = current.map_or(0, |record| record.history.turns());
        }
        Ok(())
    }

    /// When [`Game::write`] should next be called, if the report is behind.
    pub fn report_due(&self) -> Option<Instant> {
        let Some(reported_at) = self.reported_at else {
            return (self.worlds() > 0).then(Instant::now);
        };
        let record = self.current.as_ref()?.record();
        let wait = if record.has_stopped() { Duration::ZERO } else { REPORT_INTERVAL };
        (record.history.turns() != self.reported_turns).then(|| reported_at + wait)
    }

    /// From now on, keeps the whole game in another folder, under a number of that folder's.
    pub fn move_to(&mut self, folder: &Path) -> Result<()> {
        self.files = Files::new(folder)?;
        self.reported_at = None;
        self.write()
    }

    /// The report's sections, as last written or tried.
    pub fn sections(&self) -> &[Section] {
        self.files.sections()
    }

    /// The report, then each Table.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.paths()
    }

    pub fn folder(&self) -> &Path {
        self.files.folder()
    }
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
