//! Plays a world forward, and keeps its log.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};

use super::conditions::{Change, Edit};
use super::log::{Origin, SavedWorld, Source, WorldLog};
use super::measured::Measured;
use super::setup::{Setup, WorldFile};
use super::state::WorldState;
use crate::machine::with_threads_awake;
use crate::model::MeasureId;

/// A model and a seed, in play. It chooses the engine, performs the model's events, and gives the
/// same worlds as `greenfly run`.
///
/// ```
/// use greenfly::Simulation;
///
/// let mut meadow = Simulation::builder()
///     .preset("meadow")
///     .set("size", "60x40")
///     .event("20 cull foxes 50%")
///     .seed(7)
///     .build()?;
/// meadow.run(30)?;
/// assert!(meadow.tallies()[1].culled > 0);
///
/// // Wall off the first column.
/// let mut species = meadow.layer("species")?;
/// species.iter_mut().step_by(60).for_each(|cell| *cell = -2);
/// meadow.set_layer("species", &species)?;
///
/// let mut file = Vec::new();
/// meadow.save(&mut file)?;
/// let loaded = Simulation::load(&file[..])?;
/// assert_eq!(loaded.measure("rabbit.clumping")?, meadow.measure("rabbit.clumping")?);
/// # Ok::<(), greenfly::SimulationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) log: WorldLog,
    /// A timeline can take it back to a turn before the log's last.
    pub(crate) world: WorldState,
    pub(super) threads: usize,
    /// While a history from a file without its grid is being played again, this holds the edits
    /// that are to be made at its end.
    unchecked: Option<Vec<Edit>>,
}

#[doc(hidden)]
impl Simulation {
    /// A saved world that lacks its grid, or the measures that are wanted, starts out at turn 0
    /// with all its history ahead of it.
    pub fn start(setup: Setup, threads: usize) -> Result<Self> {
        let measures = setup.model().measured();
        Self::start_recording(setup, measures, threads)
    }

    /// As [`Simulation::start`], but the log records these measures in place of the model's.
    pub fn start_recording(setup: Setup, ids: Vec<MeasureId>, threads: usize) -> Result<Self> {
        if let Some(file) = &setup.saved {
            return Self::resume(&setup, file, ids, threads);
        }
        let world = WorldState::new(setup.conditions.clone())?;
        let log = WorldLog::new(setup.conditions, ids, &world)?;
        Ok(Self { log, world, threads, unchecked: None })
    }

    fn resume(
        setup: &Setup,
        file: &WorldFile,
        ids: Vec<MeasureId>,
        threads: usize,
    ) -> Result<Self> {
        let saved = &file.world;
        let mut log = WorldLog::from_saved(saved)?;
        log.origin = Some(Origin {
            source: Source::File(file.name.clone()),
            turn: saved.turn(),
            conditions: saved.latest.clone(),
            totals: saved.totals,
            first_change: saved.changes.len(),
        });
        let has_measures = ids.is_empty() || ids == log.measured.ids;
        if ids != log.measured.ids {
            log.measured = Measured { ids, values: Vec::new() };
        }
        let grid = saved.grid.as_ref().filter(|_| has_measures);
        let world = grid.map_or_else(|| log.first_world(), |grid| grid.try_clone())?;
        let mut simulation = Self { log, world, threads, unchecked: Some(setup.edits_to(saved)) };
        simulation.check_turn()?;
        Ok(simulation)
    }

    pub fn world(&self) -> &WorldState {
        &self.world
    }

    pub fn log(&self) -> &WorldLog {
        &self.log
    }

    /// Whether the history is known to be true. Until it is, none of it may be written.
    pub fn is_checked(&self) -> bool {
        self.unchecked.is_none()
    }

    /// Whether no turn can follow the one that the world is at.
    #[inline]
    pub fn is_at_end(&self) -> bool {
        let turn = self.world.turn();
        turn == self.log.history.turns()
            && self.world.model().stops_at(turn, self.log.history.last())
    }

    /// The world up to the turn that it is at.
    pub fn saved(&self, with_grid: bool) -> SavedWorld<'_> {
        let world = &self.world;
        SavedWorld {
            grid: with_grid.then_some(Cow::Borrowed(world)),
            ..self.log.saved_at(world.turn(), world.conditions().clone(), world.totals())
        }
    }

    /// Plays until `turn`, or until the world stops or `should_pause` says so. `after_turn` is
    /// shown each turn. Only new turns add to the log.
    pub fn play_towards(
        &mut self,
        turn: u64,
        should_pause: &(dyn Fn() -> bool + Sync),
        mut after_turn: impl FnMut(&WorldState) + Send,
    ) -> Result<()> {
        let (threads, known_turns) =
            (self.threads.min(self.world.useful_threads()), self.log.history.turns());
        // Reading a clock takes a tenth as long as a small world's turn.
        let turns_between_looks = (100_000 / self.world.size().cells()).clamp(1, 64);
        let played = with_threads_awake(threads, || {
            let mut until_look = turns_between_looks;
            while self.world.turn() < turn && !self.is_at_end() {
                self.play_turn()?;
                after_turn(&self.world);
                until_look -= 1;
                if until_look == 0 {
                    if should_pause() {
                        break;
                    }
                    until_look = turns_between_looks;
                }
            }
            Ok(())
        });
        if self.log.history.turns() > known_turns {
            (self.log.latest, self.log.totals) =
                (self.world.conditions().clone(), self.world.totals());
        }
        played
    }

    fn play_turn(&mut self) -> Result<()> {
        let (turn, log) = (self.world.turn(), &mut self.log);
        if turn < log.history.turns() {
            self.world.step(self.threads)?;
            log.redo_changes(&mut self.world)?;
            return self.check_turn();
        }
        let cannot_go_on =
            || format!("the history cannot go beyond turn {turn}, and is kept up to there");
        // An event that found no memory has left the world a turn ahead of its history.
        ensure!(turn == log.history.turns(), cannot_go_on());
        log.reserve_row().with_context(cannot_go_on)?;
        self.world.step(self.threads).with_context(cannot_go_on)?;
        log.push_row(&self.world);
        Ok(())
    }

    /// Checks a turn that the history has. At the end of a saved history, it makes the setup's edits.
    fn check_turn(&mut self) -> Result<()> {
        self.log.check_turn(&self.world)?;
        self.log.measure_if_new(&self.world)?;
        let is_at_saved_turn = self.world.turn() == self.log.history.turns();
        let edits = self.unchecked.take_if(|_| is_at_saved_turn);
        edits.into_iter().flatten().try_for_each(|edit| self.edit(edit))
    }

    /// Makes an edit at the last turn of the history. After a failure, nothing has changed.
    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        let shortfall = self.world.apply(&edit)?;
        let (log, world) = (&mut self.log, &self.world);
        log.changes.push(Change { turn: world.turn(), edit });
        log.shortfalls.extend(shortfall);
        log.replace_last_row(world);
        Ok(())
    }
}
