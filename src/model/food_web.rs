//! Who eats whom, and when a world has lost a species that it needs.

use super::definition::Model;
use super::event::{Action, Event, MAX_TURNS};

#[doc(hidden)]
impl Model {
    /// The species that this one hunts, which leaves out the plants.
    pub fn prey_of(&self, species: usize) -> impl Iterator<Item = usize> {
        self.species[species].eats.iter().copied().filter(|&eaten| eaten < self.species.len())
    }

    pub fn grazes(&self, species: usize) -> bool {
        self.species[species].eats.contains(&self.species.len())
    }

    pub fn is_eaten(&self, series: usize) -> bool {
        self.species.iter().any(|eater| eater.eats.contains(&series))
    }

    /// The series of the prey and the predator whose cycle is reported: the first species that is
    /// hunted and its first hunter, or else the plants and the first species that grazes.
    pub fn cycle_pair(&self) -> Option<[usize; 2]> {
        (0..self.series_count()).find_map(|food| {
            Some([food, self.species.iter().position(|eater| eater.eats.contains(&food))?])
        })
    }

    /// Whether a world with these counts stops after `turn`.
    #[inline]
    pub fn stops_at(&self, turn: u64, counts: &[u32]) -> bool {
        let counts = &counts[..self.species.len()];
        if turn >= MAX_TURNS || !counts.contains(&0) {
            return turn >= MAX_TURNS;
        }
        let is_gone = |species: usize| {
            let releases = |event: &Event| {
                event.last > turn
                    && matches!(event.action, Action::Release(released, 1..) if released == species)
            };
            counts[species] == 0 && !self.events.iter().any(releases)
        };
        let is_needed = |species: usize| !self.keep_going && !self.species[species].optional;
        (0..counts.len()).all(is_gone)
            || (0..counts.len()).any(|species| is_needed(species) && is_gone(species))
    }
}
