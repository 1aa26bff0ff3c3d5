//! A world in play, which can be shown at any turn that it has reached.

use std::ops::Deref;

use anyhow::{Result, ensure};

use super::census::LevelCounts;
use super::checkpoints::Checkpoints;
use super::forecast::Futures;
use crate::model::Action;
use crate::simulation::{Edit, Origin, Setup, Simulation, Source, WorldLog, WorldState};

pub struct Timeline {
    /// Its world is at the turn being shown.
    simulation: Simulation,
    checkpoints: Checkpoints,
    /// The world that this one was edited from, at the turn where they part. Forecasts compare the two.
    before_change: Option<WorldState>,
    /// Each species that has a trait, with its levels at turn 0. A saved world has none until
    /// [`Timeline::with_checkpoints`] makes it ready for a screen.
    pub(super) starting_levels: Vec<(usize, LevelCounts)>,
}

impl Deref for Timeline {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        &self.simulation
    }
}

impl Timeline {
    /// As [`Simulation::start`].
    pub fn new(setup: Setup, threads: usize) -> Result<Self> {
        let simulation = Simulation::start(setup, threads)?;
        let (before_change, starting_levels) = Default::default();
        let mut timeline =
            Self { simulation, checkpoints: Checkpoints::none(), before_change, starting_levels };
        timeline.take_census();
        Ok(timeline)
    }

    /// Keeps what is wanted of the first turn and the last, if the world is at one of them.
    fn take_census(&mut self) {
        let Simulation { world, log, .. } = &mut self.simulation;
        if world.turn() == 0 {
            self.starting_levels = world.all_levels();
        }
        if world.turn() == log.history.turns() {
            log.by_habitat = world.counts_by_habitat();
        }
    }

    /// Spends memory to make going back quick.
    pub fn with_checkpoints(mut self) -> Self {
        self.checkpoints = Checkpoints::within_budget(self.world());
        self.checkpoints.offer(&self.simulation.world);
        if self.starting_levels.len() < self.world().all_levels().len() {
            // Without the memory for this world, a histogram only goes without its start.
            self.starting_levels =
                self.log().first_world().map_or(Vec::new(), |world| world.all_levels());
        }
        self
    }

    pub fn into_log(self) -> WorldLog {
        self.simulation.log
    }

    /// The futures from the turn being shown. At the turn of a change, they are with and without it.
    pub fn futures(&self, horizon: usize) -> Result<Futures> {
        let (world, log) = (self.world(), self.log());
        let before = self.before_change.as_ref().filter(|before| before.turn() == world.turn());
        let changes = &log.changes[log.origin.as_ref().map_or(0, |origin| origin.first_change)..];
        Ok(Futures::new(world, before, changes.iter().map(|change| &change.edit), horizon)?)
    }

    /// A copy of the world at a turn that it has reached.
    pub fn world_at(&self, turn: u64) -> Result<WorldState> {
        let nearest = Some(self.world()).filter(|world| world.turn() == turn);
        let mut world = match nearest.or(self.checkpoints.latest_up_to(turn)) {
            Some(copy) => copy.try_clone()?,
            None => self.log().first_world()?,
        };
        while world.turn() < turn {
            world.step(1)?;
            self.log().redo_changes(&mut world)?;
        }
        Ok(world)
    }

    /// Works towards `turn` until it is there, the world stops or `should_pause` says so. On the way
    /// to an earlier turn, the world may be left earlier still. Only new turns add to the history.
    pub fn go_towards(
        &mut self,
        turn: u64,
        should_pause: &(dyn Fn() -> bool + Sync),
    ) -> Result<()> {
        let Self { simulation, checkpoints, .. } = self;
        let now = simulation.turn();
        match checkpoints.latest_up_to(turn) {
            Some(copy) if turn < now || copy.turn() > now => simulation.world = copy.try_clone()?,
            None if turn < now => simulation.world = simulation.log.first_world()?,
            _ => {}
        }
        let played = simulation.play_towards(turn, should_pause, |world| checkpoints.offer(world));
        self.take_census();
        played
    }

    /// Makes an edit at the turn being shown, which drops all that came after. Unless this world
    /// has only just been made by other edits, it becomes a new one, and the old one is returned.
    /// `id` is the old world's number in its game.
    pub fn edit(&mut self, edit: Edit, id: usize) -> Result<Option<WorldLog>> {
        if !self.world().would_change(&edit) {
            return Ok(None);
        }
        ensure!(
            self.is_checked(),
            "the saved world is still being checked; press End to finish that"
        );
        ensure!(
            !matches!(edit, Edit::Act(Action::Release(..))) || self.world().empty_cells() > 0,
            "there is no empty cell to release them in; cull some first"
        );
        let (turn, old_bytes) = (self.turn(), self.world().conditions().grid_bytes());
        let is_just_made =
            |origin: &Origin| matches!(origin.source, Source::World(_)) && origin.turn == turn;
        let log = self.log();
        let parent = if log.history.turns() == turn && log.origin.as_ref().is_some_and(is_just_made)
        {
            self.simulation.edit(edit)?;
            None
        } else {
            Some(self.fork(edit, id)?)
        };
        self.take_census();
        self.checkpoints.forget_from(turn);
        if self.world().conditions().grid_bytes() > old_bytes {
            self.checkpoints = Checkpoints::within_budget(self.world());
        }
        Ok(parent)
    }

    /// Goes on as a new world that shares this one's past, and returns this one.
    fn fork(&mut self, edit: Edit, id: usize) -> Result<WorldLog> {
        let mut log = WorldLog::from_saved(&self.saved(false))?;
        log.origin = Some(Origin {
            source: Source::World(id),
            turn: self.turn(),
            conditions: log.latest.clone(),
            totals: log.totals,
            first_change: log.changes.len(),
        });
        // Without the memory for this copy, a forecast only goes without its comparison.
        let before_change = self.world().try_clone().ok();
        let parent = std::mem::replace(&mut self.simulation.log, log);
        if let Err(error) = self.simulation.edit(edit) {
            self.simulation.log = parent;
            return Err(error);
        }
        self.before_change = before_change;
        Ok(parent)
    }
}
