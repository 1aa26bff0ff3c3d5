//! Copies of earlier turns, from which any turn can be played again.

use std::collections::{BTreeMap, VecDeque};

use crate::machine::has_room_for;
use crate::simulation::WorldState;

/// The most memory that the copies take.
const BUDGET: u64 = if cfg!(target_family = "wasm") { 48 << 20 } else { 512 << 20 };
const MOST_COPIES: u64 = 4096;

const NEARBY_SPACING: u64 = 32;
const FIRST_SPREAD_SPACING: u64 = 512;

pub struct Checkpoints {
    /// These lie evenly over the whole history. When they fill their share, every other one goes.
    spread: BTreeMap<u64, WorldState>,
    spacing: u64,
    most_spread: usize,
    /// These are of the turns played last, so that one step back after another stays quick.
    nearby: VecDeque<WorldState>,
    most_nearby: usize,
}

impl Checkpoints {
    pub fn none() -> Self {
        Self::with_room_for(0)
    }

    pub fn within_budget(world: &WorldState) -> Self {
        let bytes = world.conditions().grid_bytes();
        let budget = [BUDGET, BUDGET / 8].into_iter().find(|&budget| has_room_for(2 * budget));
        Self::with_room_for((budget.unwrap_or(0) / (bytes + 1024)).min(MOST_COPIES) as usize)
    }

    fn with_room_for(copies: usize) -> Self {
        let most_nearby = copies.div_ceil(2).min(16);
        Self {
            spread: BTreeMap::new(),
            spacing: FIRST_SPREAD_SPACING,
            most_spread: copies - most_nearby,
            nearby: VecDeque::new(),
            most_nearby,
        }
    }

    /// Keeps a copy if this is a turn worth keeping.
    #[inline]
    pub fn offer(&mut self, world: &WorldState) {
        let turn = world.turn();
        if self.most_nearby == 0 || !turn.is_multiple_of(NEARBY_SPACING) {
            return;
        }
        if self.nearby.iter().all(|copy| copy.turn() != turn) {
            self.nearby.truncate(self.most_nearby - 1);
            world.try_clone().into_iter().for_each(|copy| self.nearby.push_front(copy));
        }
        while self.wants(turn) && self.spread.len() == self.most_spread {
            self.spacing *= 2;
            self.spread.retain(|turn, _| turn.is_multiple_of(self.spacing));
        }
        if self.wants(turn) {
            self.spread.extend(world.try_clone().map(|copy| (turn, copy)));
        }
    }

    fn wants(&self, turn: u64) -> bool {
        self.most_spread > 0
            && turn.is_multiple_of(self.spacing)
            && !self.spread.contains_key(&turn)
    }

    pub fn forget_from(&mut self, turn: u64) {
        self.spread.retain(|&kept, _| kept < turn);
        self.nearby.retain(|copy| copy.turn() < turn);
    }

    pub fn latest_up_to(&self, turn: u64) -> Option<&WorldState> {
        let spread = self.spread.range(..=turn).next_back().map(|(_, copy)| copy);
        let nearby = self.nearby.iter().filter(|copy| copy.turn() <= turn);
        nearby.chain(spread).max_by_key(|copy| copy.turn())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Model;
    use crate::simulation::Conditions;

    #[test]
    fn copies_stay_within_their_number_and_evenly_spread() {
        for room in [0, 1, 2, 3, 40] {
            let mut world = WorldState::new(Conditions::new(Model::garden(), 1)).unwrap();
            let mut checkpoints = Checkpoints::with_room_for(room);
            for _ in 0..50_000 {
                checkpoints.offer(&world);
                world.step(1).unwrap();
                assert!(checkpoints.spread.len() + checkpoints.nearby.len() <= room);
            }
            if room == 40 {
                assert_eq!(checkpoints.latest_up_to(49_999).map(WorldState::turn), Some(49_984));
                assert_eq!(checkpoints.latest_up_to(10_000).map(WorldState::turn), Some(8192));
            }
        }
    }
}
