//! What a world holds beside its counts: its habitats, its marks and its traits' levels.

use crate::model::{Cells, Counts, Holding, LEVELS};
use crate::simulation::{HabitatCounts, WorldState};

/// The number of a species' creatures at each level of its trait.
pub type LevelCounts = [u32; LEVELS];

impl WorldState {
    pub fn counts_by_habitat(&self) -> Vec<HabitatCounts> {
        let of_habitat = |habitat: usize| {
            let count = |holding| self.count(Cells { holding, habitats: 1 << habitat });
            let series = 0..self.model().series_count();
            let counts: Vec<u32> = series.map(|series| count(Holding::Series(series))).collect();
            HabitatCounts { cells: count(Holding::NoRock), counts: Counts::new(&counts) }
        };
        (0..self.model().habitats.len()).map(of_habitat).collect()
    }

    /// The marked creatures of every species.
    pub fn marked(&self) -> u32 {
        let species = (0..self.model().species.len()).filter(|_| self.can_hold_marks());
        species
            .map(|index| self.count(Cells { holding: Holding::Marked(index), habitats: u8::MAX }))
            .sum()
    }

    /// Each species that has a trait, with its levels.
    pub(super) fn all_levels(&self) -> Vec<(usize, LevelCounts)> {
        let species = 0..self.model().species.len();
        species.filter_map(|species| Some((species, self.levels(species)?))).collect()
    }
}
