//! The cycles in a world's history.

use crate::simulation::History;
use crate::stats::{CYCLE_WINDOW, Cycle, NoCycle, SharedCycle, find_cycle};

impl History {
    /// The cycle of a prey's series and a predator's.
    pub fn cycle(&self, pair: [usize; 2]) -> Result<SharedCycle, NoCycle> {
        self.cycle_from(0, pair)
    }

    /// Where this finds a cycle, [`History::cycle`] finds the same one. It is always quick.
    pub fn recent_cycle(&self, pair: [usize; 2]) -> Result<SharedCycle, NoCycle> {
        self.cycle_from((self.turns() + 1).saturating_sub(CYCLE_WINDOW as u64), pair)
    }

    /// The cycle in the turns from `first` on.
    pub fn cycle_from(&self, first: u64, pair: [usize; 2]) -> Result<SharedCycle, NoCycle> {
        let (counts, width) = (self.counts(first..=self.turns()), self.width());
        find_cycle(counts.len() / width, |row| {
            pair.map(|series| counts[row * width + series].into())
        })
        .and_then(Cycle::shared)
    }
}
