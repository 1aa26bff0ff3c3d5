//! How many creatures a world starts with, and whether they fit.

use super::amount::{Amount, WHOLE};
use super::definition::{Model, Species};
use super::map::Occupant;

#[doc(hidden)]
impl Model {
    /// The cells that the map leaves empty.
    pub fn free_cells(&self) -> u32 {
        self.map.as_ref().map_or(self.size.cells() as u32, |map| map.count(Occupant::Empty))
    }

    /// How many of each species are placed at random. One that is drawn on the map has no others.
    pub fn scattered(&self) -> Vec<u32> {
        let free_cells = self.free_cells();
        // Shares are rounded up, which must not overfill the grid.
        let mut room = free_cells;
        let scattered = |(index, species): (usize, &Species)| match species.count {
            _ if self.drawn(index) > 0 => 0,
            Amount::Number(count) => count,
            share => {
                let count = share.rounded_up(free_cells).min(room);
                room -= count;
                count
            }
        };
        self.species.iter().enumerate().map(scattered).collect()
    }

    /// How many of a species are drawn on the map.
    pub fn drawn(&self, species: usize) -> u32 {
        self.map.as_ref().map_or(0, |map| map.count(Occupant::Creature(species as u8)))
    }

    /// The same model, with each share of founders turned into its number.
    pub fn with_counts_fixed(mut self) -> Self {
        for (index, count) in self.scattered().into_iter().enumerate() {
            self.species[index].count = Amount::Number(count);
        }
        self
    }

    /// Checks that the founders fit on the grid.
    pub fn check_room(&self) -> Result<(), String> {
        let share = |index: usize| match self.species[index].count {
            Amount::Share(parts) if self.drawn(index) == 0 => parts,
            _ => 0,
        };
        let shares: u64 = (0..self.species.len()).map(share).sum();
        if shares > WHOLE {
            return Err(format!(
                "the counts add up to {} of the cells; lower one",
                Amount::Share(shares)
            ));
        }
        let creatures: u64 = self.scattered().into_iter().map(u64::from).sum();
        let free_cells = self.free_cells();
        if creatures > free_cells.into() {
            return Err(format!(
                "{creatures} creatures do not fit in {free_cells} free cells; lower a count, or enlarge the grid"
            ));
        }
        Ok(())
    }

    /// Scales each number of founders by `cells` / `old_cells`. A share needs no scaling.
    pub(super) fn scale_counts(&mut self, cells: u64, old_cells: u64) {
        for species in &mut self.species {
            if let Amount::Number(count) = &mut species.count {
                *count = (u64::from(*count) * cells).div_ceil(old_cells) as u32;
            }
        }
    }

    /// Scales a preset's numbers of founders, so that a map with this many free cells is as crowded.
    pub fn scale_counts_to(&mut self, free_cells: u32) {
        self.scale_counts(free_cells.into(), self.free_cells().into());
        let mut room = free_cells;
        for species in &mut self.species {
            let count = species.count.rounded_up(free_cells).min(room);
            (species.count, room) = (Amount::Number(count), room - count);
        }
    }
}
