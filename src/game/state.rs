//! A game's worlds in order, and when their files are written.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::files::{Files, Scope};
use super::recording::Recording;
use super::saves::{self, SaveFormat};
use crate::formats::information::Section;
use crate::formats::table::TableKind;
use crate::formats::world_file;
use crate::plot::video::VideoFormat;
use crate::simulation::WorldLog;
use crate::store::{Draft, prepare_folder, write_whole};
use crate::timeline::{Timeline, Worlds};

/// The Information report and a Start file are rewritten whole, so not at every turn or edit.
const REPORT_INTERVAL: Duration = Duration::from_millis(700);
/// Where they are slow to write, the wait is this many times as long as the writing.
const REST_PER_WRITE: u32 = 10;
/// Up to this many worlds, a new or stopped one is reported at once.
const FEW_WORLDS: usize = 30;

/// What the report said when it was last written.
#[derive(Clone, Copy)]
struct Reported {
    worlds: (usize, usize),
    turns_and_changes: (u64, usize),
    at: Instant,
    next: Instant,
}

/// Everything written is also kept in memory, so that a failed write loses nothing.
pub struct Game {
    files: Files,
    pub worlds: Worlds,
    pub recording: Option<Recording>,
    /// The recordings that have been finished.
    pub recordings: Vec<PathBuf>,
    reported: Option<Reported>,
}

impl Game {
    /// Checks the folder. No file is made until a world starts.
    pub fn new(folder: &Path) -> Result<Self> {
        let files = Files::new(folder)?;
        saves::remove_drafts(folder);
        Ok(Self {
            files,
            worlds: Worlds::default(),
            recording: None,
            recordings: Vec::new(),
            reported: None,
        })
    }

    pub fn current(&self) -> Option<&Timeline> {
        self.worlds.current.as_ref()
    }

    /// As [`Timeline::go_towards`]. A recording that fails is given up, and play can go on.
    pub fn go_towards(&mut self, turn: u64, deadline: Instant) -> Result<()> {
        match (&mut self.worlds.current, &mut self.recording) {
            (Some(timeline), Some(recording)) => {
                recording.follow(timeline, turn, deadline).inspect_err(|_| self.recording = None)
            }
            (Some(timeline), None) => timeline.go_towards(turn, &|| Instant::now() >= deadline),
            (None, _) => Ok(()),
        }
    }

    fn progress(&self) -> ((usize, usize), (u64, usize)) {
        let current = self.worlds.checked_log();
        let worlds = (self.worlds.finished.len(), usize::from(current.is_some()));
        (worlds, current.map_or((0, 0), |log| (log.history.turns(), log.changes.len())))
    }

    /// Brings the Tables up to date, and the report if it is due.
    pub fn write(&mut self) -> Result<()> {
        let is_due = self.report_due().is_some_and(|due| due <= Instant::now());
        self.write_scope(if is_due { Scope::Report } else { Scope::Tables })
    }

    /// Brings every file up to date, and writes again any that has gone.
    pub fn write_everything(&mut self) -> Result<()> {
        self.write_scope(Scope::Everything)
    }

    fn write_scope(&mut self, scope: Scope) -> Result<()> {
        let current = self.worlds.checked_log();
        let started = Instant::now();
        if let Err(error) = self.files.write(&self.worlds.finished, current, scope) {
            // The report may still be able to say that a Table is incomplete.
            let _ = self.files.write(&self.worlds.finished, current, Scope::Report);
            self.reported = None;
            return Err(error);
        }
        if scope >= Scope::Report {
            let ((worlds, turns_and_changes), at) = (self.progress(), Instant::now());
            let next = at + REPORT_INTERVAL.max(REST_PER_WRITE * (at - started));
            self.reported = Some(Reported { worlds, turns_and_changes, at, next });
        }
        Ok(())
    }

    /// When [`Game::write`] should next be called, if the report is behind.
    pub fn report_due(&self) -> Option<Instant> {
        let (worlds, turns_and_changes) = self.progress();
        let Some(reported) = self.reported else {
            return (worlds != (0, 0)).then(Instant::now);
        };
        let has_stopped = turns_and_changes.0 != reported.turns_and_changes.0
            && self.worlds.checked_log().is_some_and(WorldLog::has_stopped);
        let is_urgent =
            (worlds != reported.worlds || has_stopped) && self.worlds.count() <= FEW_WORLDS;
        ((worlds, turns_and_changes) != (reported.worlds, reported.turns_and_changes))
            .then_some(if is_urgent { reported.at } else { reported.next })
    }

    /// Says so, once, if the game has had to take another number.
    pub fn take_notice(&mut self) -> Option<String> {
        let game = self.files.game().filter(|_| std::mem::take(&mut self.files.has_new_number))?;
        Some(format!(
            "Something else has written files under this game's number; they are left alone, and this is now game {game}"
        ))
    }

    /// From now on, keeps the whole game in another folder, under a number of that folder's.
    pub fn move_to(&mut self, folder: &Path) -> Result<()> {
        self.files = Files::new(folder)?;
        self.write_everything()
    }

    /// The report's sections, as last written or tried.
    pub fn sections(&self) -> &[Section] {
        self.files.sections()
    }

    /// There is none until a world has started.
    pub fn report_path(&self) -> Option<PathBuf> {
        self.files.report_path()
    }

    /// The Tables or the Measures files, in the order of their worlds.
    pub fn tables(&self, kind: TableKind) -> Vec<PathBuf> {
        self.files.tables(kind)
    }

    /// A wildcard that matches the names of all the Tables.
    pub fn table_pattern(&self) -> String {
        self.files.table_pattern()
    }

    pub fn folder(&self) -> &Path {
        self.files.folder()
    }

    /// A new file, named after the world and its turn.
    fn new_draft(&self, subfolder: &str, extension: &str) -> Result<(Draft, &Timeline)> {
        let timeline = self.current().context("no world is in play")?;
        let folder = self.folder().join(subfolder);
        prepare_folder(&folder)?;
        let name = format!(
            "World{}w{}-turn{}.{extension}",
            self.files.game().unwrap_or(0),
            self.worlds.count(),
            timeline.world().turn()
        );
        Ok((Draft::under_free_name(&folder.join(name))?, timeline))
    }

    /// Saves the turn being shown, and says where.
    pub fn save(&self, format: SaveFormat) -> Result<PathBuf> {
        let (mut draft, timeline) = self.new_draft(format.subfolder(), format.extension())?;
        draft.write(|out| format.write(timeline, out))?;
        draft.publish()
    }

    /// Starts a GIF with the chart beside the grid.
    pub fn start_recording(&mut self) -> Result<()> {
        let (draft, timeline) = self.new_draft(saves::RECORDINGS_FOLDER, "gif")?;
        self.recording = Some(Recording::start(draft, VideoFormat::Gif, true, timeline)?);
        Ok(())
    }

    pub fn stop_recording(&mut self) -> Result<Option<PathBuf>> {
        self.recording
            .take()
            .map(Recording::finish)
            .transpose()
            .inspect(|path| self.recordings.extend(path.clone()))
    }

    /// Keeps the current world for the start screen to offer. If it cannot, nothing is offered.
    pub fn remember_world(&self) {
        let Some(timeline) = self.current().filter(|timeline| timeline.is_checked()) else {
            return;
        };
        let (path, with_grid) = (
            saves::last_world(self.folder()),
            timeline.world().size().cells() <= saves::MOST_CELLS_KEPT_ON_EXIT,
        );
        if write_whole(&path, |out| world_file::write(out, &timeline.saved(with_grid))).is_err() {
            let _ = std::fs::remove_file(path);
        }
    }
}
