//! A board in the workbench, with its history, its recording and any unsaved drawing.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::history::History;
use super::live_recording::LiveRecording;
use super::{BoardOptions, HASHLIFE_MEGABYTES, Player};
use crate::pattern::{Format, LONGEST_SIDE};
use crate::picture;
use greenfly::life::{Area, Board, Cells, Edges, LifeError, Rule, Universe};
use greenfly::machine::all_cores;
use greenfly::store::{claim_number, write_whole};
use greenfly::text::display_path;

pub struct Session {
    universe: Universe,
    player: Player,
    goal: Option<Goal>,
    folder: PathBuf,
    /// Whether it was opened from a macrocell file, and so is saved as one.
    is_macrocell: bool,
    history: History,
    /// Whether the user has changed the board since it was last played.
    is_changed: bool,
    /// Whether the current board is an unsaved drawing. Once it has been played, the drawing is in
    /// `earlier_drawing`.
    is_drawn: bool,
    earlier_drawing: Option<Universe>,
    recording: Option<LiveRecording>,
}

/// The step of a goal that is reached by going back. The generations on the way are not recorded.
const NO_STEPS: u64 = u64::MAX;

/// The generation to reach. It is played towards in slices of time, so that keys are answered.
#[derive(Clone, Copy)]
struct Goal {
    generation: u64,
    /// A recording gets a frame at the goal, and at each multiple of this before it.
    step: u64,
}

pub struct SavedRecording {
    pub path: PathBuf,
    /// The side of its frames, in cells.
    pub side: u64,
}

/// What opening a file did, apart from changing the board.
pub struct Opened {
    pub note: Option<String>,
    /// The recording that was stopped.
    pub recording: Option<PathBuf>,
    /// The file in which an unsaved drawing was saved first.
    pub drawing: Option<PathBuf>,
}

impl Session {
    pub fn new(universe: Universe, folder: &Path) -> Self {
        Self {
            is_macrocell: matches!(universe, Universe::Tree { .. }),
            universe,
            player: Player::new(None, all_cores(), HASHLIFE_MEGABYTES),
            goal: None,
            folder: folder.to_owned(),
            history: History::default(),
            is_changed: true,
            is_drawn: false,
            earlier_drawing: None,
            recording: None,
        }
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn draw(&mut self, cells: &Cells, alive: bool) -> Result<()> {
        // An edit a few steps after a drawing continues that drawing. After many, the old one is
        // saved first.
        let generation = self.universe.generation();
        if self
            .earlier_drawing
            .as_ref()
            .is_some_and(|old| old.generation().abs_diff(generation) > 10)
        {
            self.rescue_drawing()?;
        }
        self.note_change();
        (self.is_drawn, self.earlier_drawing) = (true, None);
        Ok(self.universe.paint(cells, alive)?)
    }

    /// Erases cells that are alive. If they are the last, that clears the board, so it returns the
    /// file in which an unsaved drawing was saved first.
    pub fn erase(&mut self, cells: &Cells) -> Result<Option<PathBuf>> {
        let clears = u128::from(cells.population()) == self.universe.population();
        let rescued = if clears { self.rescue_drawing()? } else { None };
        self.draw(cells, false)?;
        Ok(rescued)
    }

    /// Starts again with other cells. Returns the file in which an unsaved drawing was saved first.
    pub fn replace(&mut self, cells: Cells) -> Result<Option<PathBuf>> {
        let rescued = self.rescue_drawing()?;
        self.universe = Board::new(cells, self.universe.rule(), self.universe.edges()).into();
        self.note_change();
        Ok(rescued)
    }

    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.change_settings(rule, self.universe.edges())
    }

    pub fn remove_edges(&mut self) -> Result<()> {
        self.change_settings(self.universe.rule(), Edges::None)
    }

    /// Changes the rule and the edges. The history is dropped, since its generations were on
    /// another kind of board.
    fn change_settings(&mut self, rule: Rule, edges: Edges) -> Result<()> {
        self.universe = self.universe.try_clone_as(rule, edges)?;
        self.history.forget_all();
        self.note_change();
        Ok(())
    }

    fn note_change(&mut self) {
        (self.is_changed, self.goal) = (true, None);
        self.player.start_afresh();
    }

    pub fn open(&mut self, path: &Path, options: BoardOptions) -> Result<Opened> {
        let (universe, note) = options.open(path)?;
        let drawing = self.rescue_drawing()?;
        let recording = self.stop_recording()?.map(|recording| recording.path);
        *self = Self::new(universe, &self.folder);
        Ok(Opened { note, recording, drawing })
    }

    /// Returns the generation that [`Session::play_on`] is yet to reach.
    pub fn goal(&self) -> Option<u64> {
        self.goal.map(|goal| goal.generation)
    }

    pub fn halt(&mut self) {
        self.goal = None;
    }

    /// Moves the goal on by some steps, each of `step` generations.
    pub fn go_forward(&mut self, steps: u64, step: u64) -> Result<()> {
        let from = self.goal().unwrap_or(self.universe.generation());
        let generation = steps.checked_mul(step).and_then(|more| from.checked_add(more));
        let generation = generation.context("That would pass the last generation, 2^64 - 1")?;
        self.goal = Some(Goal { generation, step });
        Ok(())
    }

    /// Goes back to a copy, which undoes any change made since, and sets the goal that many
    /// generations before this one. Returns the file in which an unsaved change was saved first.
    pub fn go_back(&mut self, generations: u64) -> Result<Option<PathBuf>> {
        let last_way_back = self.goal.take().filter(|goal| goal.step == NO_STEPS);
        let from = last_way_back.map_or(self.universe.generation(), |goal| goal.generation);
        ensure!(from > 0, "This is the first generation");
        let generation = from.saturating_sub(generations);
        self.keep_copy()?;
        let copy = self.history.at_or_before(generation);
        let copy = copy.context("Earlier generations are no longer kept")?.try_clone()?;
        let is_undone =
            self.unsaved_drawing().is_some_and(|drawing| drawing.generation() > generation);
        let rescued = if is_undone { self.rescue_drawing()? } else { None };
        self.history.forget_after(generation);
        (self.universe, self.goal) = (copy, Some(Goal { generation, step: NO_STEPS }));
        Ok(rescued)
    }

    /// Plays towards the goal until the deadline.
    pub fn play_on(&mut self, deadline: Instant) -> Result<()> {
        self.keep_copy()?;
        while let Some(Goal { generation, step }) = self.goal {
            let left = generation - self.universe.generation();
            let stride = if self.is_recording() && left > 0 { (left - 1) % step + 1 } else { left };
            self.advance(stride, deadline)?;
            if generation - self.universe.generation() == left - stride {
                self.goal = self.goal.filter(|_| left > stride);
                self.record_frame()?;
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    /// Plays the board, and drops its history if that is the only way to find the memory.
    fn advance(&mut self, generations: u64, deadline: Instant) -> Result<()> {
        self.player.advance(&mut self.universe, generations, deadline).or_else(|error| {
            let lacks_memory = error.downcast_ref() == Some(&LifeError::OutOfMemory);
            if lacks_memory && self.history.forget_all() { Ok(()) } else { Err(error) }
        })
    }

    fn keep_copy(&mut self) -> Result<()> {
        if self.is_drawn {
            match self.universe.try_clone() {
                Ok(copy) => self.earlier_drawing = Some(copy),
                Err(_) => {
                    if let Some(path) = self.rescue_drawing()? {
                        bail!(
                            "Memory is short, so your drawing is saved in {} first",
                            display_path(&path)
                        );
                    }
                }
            }
            self.is_drawn = false;
        }
        self.history.keep(&self.universe, std::mem::take(&mut self.is_changed));
        Ok(())
    }

    /// Takes the next number among the folder's files whose names start with `stem`.
    fn claim(&self, subfolder: &str, stem: &str, extension: &str) -> Result<PathBuf> {
        let (folder, name) =
            (self.folder.join(subfolder), |number: u64| format!("{stem}{number}.{extension}"));
        let number_in = |name: &str| name.strip_prefix(stem)?.split('.').next()?.parse().ok();
        Ok(folder.join(name(claim_number(&folder, number_in, name)?)))
    }

    fn write_new(
        &self,
        subfolder: &str,
        stem: &str,
        extension: &str,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<PathBuf> {
        let path = self.claim(subfolder, stem, extension)?;
        write_whole(&path, write).inspect_err(|_| drop(std::fs::remove_file(&path)))?;
        Ok(path)
    }

    /// Saves the board, and returns the file with a note of anything that its format omits. If it
    /// omits something, a drawing still counts as unsaved.
    pub fn save(&mut self) -> Result<(PathBuf, Option<String>)> {
        let universe = &self.universe;
        let is_square = universe.edges().size().is_some_and(|size| size.width == size.height);
        let (extension, format) =
            if is_square { ("golf", Format::GOLF) } else { self.whole_format(universe) };
        let path =
            self.write_new("Saved", "Board", extension, |out| format.write(out, universe))?;
        let omission = format.omission(universe.rule(), universe.edges());
        if omission.is_none() {
            self.is_drawn = false;
            self.earlier_drawing.take_if(|left| left.generation() == universe.generation());
        }
        Ok((path, omission))
    }

    /// Returns the extension and the format of a file that loses nothing of this universe.
    pub fn whole_format(&self, universe: &Universe) -> (&'static str, Format) {
        match self.is_macrocell || Format::RLE.check(universe).is_err() {
            true => ("mc", Format::MACROCELL),
            false => ("rle", Format::RLE),
        }
    }

    pub fn unsaved_drawing(&self) -> Option<&Universe> {
        let drawing =
            if self.is_drawn { Some(&self.universe) } else { self.earlier_drawing.as_ref() };
        drawing.filter(|drawing| drawing.population() > 0)
    }

    /// Saves a drawing that is about to be lost, if there is one.
    pub fn rescue_drawing(&mut self) -> Result<Option<PathBuf>> {
        let save = |drawing| {
            let (extension, format) = self.whole_format(drawing);
            self.write_new("Saved", "Drawing", extension, |out| format.write(out, drawing))
        };
        let path = self.unsaved_drawing().map(save).transpose()?;
        (self.is_drawn, self.earlier_drawing) = (false, None);
        Ok(path)
    }

    pub fn snapshot(&self) -> Result<PathBuf> {
        let raster = picture::still(&self.universe)?;
        self.write_new("Snapshots", "Snapshot", "png", |out| raster.write_png(out))
    }

    /// Starts to record the whole board, or the part of a plane that is in `view`.
    pub fn start_recording(&mut self, view: Area) -> Result<()> {
        let square = self.universe.edges().size().map_or(view, Area::of).squared();
        ensure!(square.width <= LONGEST_SIDE.into(), "the view is too wide to record; zoom in");
        let path = self.claim("Recordings", "Recording", "golfr")?;
        let started = LiveRecording::start(&path, square).and_then(|mut recording| {
            recording.add(&self.universe)?;
            Ok(recording)
        });
        // A recording without a frame could not be opened.
        self.recording = Some(started.inspect_err(|_| drop(std::fs::remove_file(&path)))?);
        Ok(())
    }

    /// Ends the recording. One whose file was deleted meanwhile is written again.
    pub fn stop_recording(&mut self) -> Result<Option<SavedRecording>> {
        let Some(recording) = self.recording.take() else { return Ok(None) };
        let path = match recording.is_in_place() {
            true => recording.path,
            false => self
                .write_new("Recordings", "Recording", "golfr", |out| recording.copy_to(out))
                .with_context(|| {
                    format!("the recording {} is gone", display_path(&recording.path))
                })?,
        };
        Ok(Some(SavedRecording { path, side: recording.square.width }))
    }

    fn record_frame(&mut self) -> Result<()> {
        let Some(recording) = &mut self.recording else { return Ok(()) };
        let added = recording.add(&self.universe);
        added.context("the recording has stopped").inspect_err(|_| self.recording = None)
    }

    /// Lists the pattern files in the saved folder and the current one, the newest first.
    pub fn files(&self) -> Vec<PathBuf> {
        greenfly::store::newest_files(&[self.folder.join("Saved"), ".".into()], |path| {
            Format::of(&path.to_string_lossy()).is_ok()
        })
    }
}
