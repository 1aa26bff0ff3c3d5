//! The worlds that a user's changes replaced, played on beside hers.

use anyhow::Result;

use super::protocol::{Rows, Without};
use crate::machine::reserve;
use crate::model::MeasureId;
use crate::simulation::{WorldLog, WorldState};

/// More dashed lines than these could not be told apart.
const MOST_TWINS: usize = 4;
/// A larger world has one twin, since each takes as long to play as the world itself.
const MOST_CELLS_FOR_SEVERAL: u64 = 250_000;
/// Where a change has ended the world, these turns show what would have been.
const TURNS_BEYOND_THE_END: u64 = 50;

/// The world without the changes of one turn, or any later ones.
pub struct Twin {
    pub parting_turn: u64,
    pub world: WorldState,
}

impl Twin {
    pub fn from_start(log: &WorldLog, parting_turn: u64) -> Result<Self> {
        Ok(Self { parting_turn, world: WorldState::new(log.start.clone())? })
    }

    pub fn step(&mut self, log: &WorldLog) -> Result<()> {
        if self.world.turn() < self.parting_turn {
            log.redo_changes(&mut self.world)?;
        }
        Ok(self.world.step(1)?)
    }
}

/// A twin, with a row of its counts and measures for each turn from the parting on.
struct Recorded {
    twin: Twin,
    values: Vec<Option<f64>>,
}

#[derive(Default)]
pub struct Twins {
    /// They are in order of their parting turns.
    all: Vec<Recorded>,
    /// The furthest turn that has been played, even by a world that a change has since replaced.
    last_turn: u64,
}

impl Twins {
    /// Keeps a twin for the first turn that has changes, and for the latest few. `before` is the
    /// world just before the latest change, which saves playing its twin from the start.
    pub fn follow(&mut self, log: &WorldLog, mut before: Option<WorldState>) -> Result<()> {
        let mut turns: Vec<u64> = log.changes.iter().map(|change| change.turn).collect();
        turns.dedup();
        let (first, most) = match log.model().size.cells() > MOST_CELLS_FOR_SEVERAL {
            true => (0, 1),
            false => (1, MOST_TWINS),
        };
        if turns.len() > most {
            turns.drain(first..first + turns.len() - most);
        }
        self.all.retain(|recorded| turns.contains(&recorded.twin.parting_turn));
        for (place, parting_turn) in turns.into_iter().enumerate() {
            if self.all.get(place).is_none_or(|known| known.twin.parting_turn != parting_turn) {
                let twin = match before.take_if(|world| world.turn() == parting_turn) {
                    Some(world) => Twin { parting_turn, world },
                    None => Twin::from_start(log, parting_turn)?,
                };
                self.all.insert(place, Recorded { twin, values: Vec::new() });
            }
        }
        Ok(())
    }

    /// Plays them as far as the world has gone, and says whether they got there.
    pub fn catch_up(&mut self, log: &WorldLog, should_pause: &dyn Fn() -> bool) -> Result<bool> {
        let beyond = if log.has_stopped() { TURNS_BEYOND_THE_END } else { 0 };
        self.last_turn = self.last_turn.max(log.history.turns() + beyond);
        for Recorded { twin, values } in &mut self.all {
            loop {
                let (world, width) = (&twin.world, log.history.width() + log.measured.ids.len());
                if world.turn() == twin.parting_turn + (values.len() / width) as u64 {
                    reserve(values, width)?;
                    values.extend(world.counts().iter().map(|&count| Some(f64::from(count))));
                    values.extend(world.measure(&log.measured.ids));
                }
                if world.turn() >= self.last_turn {
                    break;
                }
                if should_pause() {
                    return Ok(false);
                }
                twin.step(log)?;
            }
        }
        Ok(true)
    }

    /// The twin that parted at this turn, if it is kept and has got no further than `now`.
    pub fn copy(&self, parting_turn: u64, now: u64) -> Option<Twin> {
        let mut twins = self.all.iter().map(|recorded| &recorded.twin);
        let twin =
            twins.find(|twin| twin.parting_turn == parting_turn && twin.world.turn() <= now)?;
        Some(Twin { parting_turn, world: twin.world.try_clone().ok()? })
    }

    /// Their counts and these measures, between two turns.
    pub fn rows(&self, log: &WorldLog, ids: &[MeasureId], [from, to]: [u64; 2]) -> Vec<Without> {
        let (series, recorded) = (log.history.width(), &log.measured.ids);
        let measures = ids.iter().filter_map(|id| recorded.iter().position(|known| known == id));
        let columns: Vec<usize> = (0..series).chain(measures.map(|at| series + at)).collect();
        let without = |Recorded { twin, values }: &Recorded| {
            let (turn, first) = (twin.parting_turn, from.max(twin.parting_turn));
            let rows = values.chunks_exact(series + recorded.len()).skip((first - turn) as usize);
            let rows = rows.take((to + 1).saturating_sub(first) as usize);
            let line = |&column: &usize| rows.clone().map(|row| row[column]).collect();
            Without { turn, rows: Rows { first, lines: columns.iter().map(line).collect() } }
        };
        self.all.iter().map(without).collect()
    }
}
