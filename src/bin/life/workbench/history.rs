//! Copies of earlier generations, for going back.

use std::collections::VecDeque;

use greenfly::life::Universe;
use greenfly::machine::has_room_for;

/// The most memory for the copies. Beyond it, the oldest are dropped.
const MOST_BYTES: usize = 256 << 20;
/// Copies are also dropped to leave this much memory free.
const SPARE_BYTES: usize = 4 << 20;
const GENERATIONS_BETWEEN_COPIES: u64 = 64;

/// The copies are in order of generation.
#[derive(Default)]
pub struct History(VecDeque<Universe>);

impl History {
    /// Keeps a copy if one is due, or if playing an earlier copy would not give this one.
    pub fn keep(&mut self, universe: &Universe, is_changed: bool) {
        let generation = universe.generation();
        let is_recent = |copy: &Universe| {
            generation
                .checked_sub(copy.generation())
                .is_some_and(|age| age < GENERATIONS_BETWEEN_COPIES)
        };
        if !is_changed && self.0.back().is_some_and(is_recent) {
            return;
        }
        self.0.retain(|copy| copy.generation() < generation);
        let bytes = universe.bytes();
        let mut kept: usize = self.0.iter().map(Universe::bytes).sum();
        while (kept + bytes > MOST_BYTES || !has_room_for((bytes + SPARE_BYTES) as u64))
            && let Some(oldest) = self.0.pop_front()
        {
            kept -= oldest.bytes();
        }
        // Without memory for any copy the board still plays, but cannot go back.
        self.0.extend(universe.try_clone());
    }

    /// Returns the last copy from this generation or before.
    pub fn at_or_before(&self, generation: u64) -> Option<&Universe> {
        self.0.iter().rfind(|copy| copy.generation() <= generation)
    }

    pub fn forget_after(&mut self, generation: u64) {
        self.0.retain(|copy| copy.generation() <= generation);
    }

    /// Returns whether there was anything to forget.
    pub fn forget_all(&mut self) -> bool {
        !std::mem::take(&mut self.0).is_empty()
    }
}
