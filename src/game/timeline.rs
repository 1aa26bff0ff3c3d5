use std::time::Instant;

use anyhow::Result;

use super::checkpoints::Checkpoints;
use super::{History, Record, Setup};
use crate::world::World;

/// A history takes 8 bytes of memory a turn.
pub const MAX_TURNS: u64 = 1_000_000_000;

/// A world in play, which can be shown at any turn that it has reached.
pub struct Timeline {
    record: Record,
    world: World,
    checkpoints: Checkpoints,
    threads: usize,
}

impl Timeline {
    /// The setup should have passed [`Setup::check`].
    pub fn new(setup: Setup, threads: usize) -> Result<Self> {
        let world = setup.build()?;
        let history = History::new(world.population());
        let record = Record { setup, history, totals: world.totals(), rocks: world.rocks() };
        Ok(Self { record, world, checkpoints: Checkpoints::none(), threads })
    }

    /// Spends memory to make going back quick.
    pub fn with_checkpoints(mut self) -> Self {
        self.checkpoints = Checkpoints::within_budget(&self.world);
        self.checkpoints.offer(&self.world);
        self
    }

    /// The world at the turn being shown.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn into_record(self) -> Record {
        self.record
    }

    /// Whether no turn can follow the one being shown.
    pub fn is_at_end(&self) -> bool {
        self.world.turn() == self.record.history.turns() && self.record.has_stopped()
    }

    /// Works towards `turn` until it is there, the world stops or the deadline passes. On the way
    /// to an earlier turn, the world may be left earlier still. Only new turns add to the history.
    pub fn go_towards(&mut self, turn: u64, deadline: Instant) -> Result<()> {
        let now = self.world.turn();
        match self.checkpoints.latest_up_to(turn) {
            Some(copy) if turn < now || copy.turn() > now => self.world = copy.clone(),
            None if turn < now => self.world = self.record.setup.build()?,
            _ => {}
        }
        // Reading the clock takes a tenth as long as a small world's turn.
        let turns_between_looks = (100_000 / self.world.size().cells()).clamp(1, 64);
        while self.world.turn() < turn && !self.is_at_end() {
            self.step();
            if self.world.turn().is_multiple_of(turns_between_looks) && Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn step(&mut self) {
        self.world.step_on(self.threads);
        if self.world.turn() > self.record.history.turns() {
            self.record.history.push(self.world.population());
            self.record.totals = self.world.totals();
        }
        self.checkpoints.offer(&self.world);
    }
}
