//! How much ground of each habitat a world starts with, how many creatures, and whether they fit.

use super::amount::{Amount, WHOLE};
use super::definition::{Model, Species};
use super::land::{Land, MAX_HABITATS};
use super::map::Occupant;

/// A number of cells for each habitat.
type ByHabitat = [u32; MAX_HABITATS];

#[doc(hidden)]
impl Model {
    /// The cells of each habitat that the map and the land leave empty. Where habitats fall at
    /// random among a map's creatures, it is the number to be expected, rounded down.
    fn free_cells_by_habitat(&self) -> ByHabitat {
        let mut free = [0; MAX_HABITATS + 1];
        match (&self.land, &self.map) {
            (Some(land), None) => free = land.counts_on(self.size),
            (Some(land), Some(map)) => {
                let cells = land.codes_on(self.size).flatten().zip(map.codes());
                cells
                    .for_each(|(habitat, code)| free[usize::from(habitat)] += u32::from(code == 0));
            }
            (None, None) => return self.covered_cells(),
            (None, Some(map)) => {
                let (empty, soil) = (u64::from(map.count(Occupant::Empty)), u64::from(self.soil()));
                return self
                    .covered_cells()
                    .map(|cells| (u64::from(cells) * empty / soil.max(1)) as u32);
            }
        }
        std::array::from_fn(|habitat| free[habitat])
    }

    /// The cells that the map does not make rock.
    fn soil(&self) -> u32 {
        self.size.cells() as u32 - self.map.as_ref().map_or(0, |map| map.count(Occupant::Rock))
    }

    /// The cells that each habitat has by its `cover`. The first has the rest.
    pub fn covered_cells(&self) -> ByHabitat {
        let mut cells = [0; MAX_HABITATS];
        cells[0] = self.soil();
        for (index, habitat) in self.habitats.iter().enumerate().skip(1) {
            cells[index] = habitat.cover.rounded_to_nearest(self.soil()).min(cells[0]);
            cells[0] -= cells[index];
        }
        cells
    }

    /// The habitats that a species may enter, with a bit for each.
    pub fn open_habitats(&self, species: usize) -> u8 {
        let closed = self
            .habitats
            .iter()
            .enumerate()
            .filter(|(_, habitat)| habitat.closed_to.contains(&species));
        closed.fold(u8::MAX, |open, (index, _)| open & !(1 << index))
    }

    pub fn is_open(&self, habitat: u8, species: usize) -> bool {
        self.habitats
            .get(usize::from(habitat))
            .is_none_or(|habitat| !habitat.closed_to.contains(&species))
    }

    /// The cells that the map and the land leave empty.
    pub fn free_cells(&self) -> u32 {
        match (&self.land, &self.map) {
            (None, Some(map)) => map.count(Occupant::Empty),
            _ => self.free_cells_by_habitat().iter().sum(),
        }
    }

    /// For each species, those of the free cells that are open to it.
    pub fn open_cells(&self) -> Vec<u32> {
        let (all, free) = (self.free_cells(), self.free_cells_by_habitat());
        let open = |species| match self.open_habitats(species) {
            u8::MAX => all,
            habitats => cells_in(&free, habitats),
        };
        (0..self.species.len()).map(open).collect()
    }

    /// How many of each species are placed at random. One that is drawn on the map has no others.
    pub fn scattered(&self) -> Vec<u32> {
        let open_cells = self.open_cells();
        // Shares are rounded up, which must not overfill the grid.
        let mut room = self.free_cells();
        let scattered = |(index, species): (usize, &Species)| match species.count {
            _ if self.drawn(index) > 0 => 0,
            Amount::Number(count) => count,
            share => {
                let count = share.rounded_up(open_cells[index]).min(room);
                room -= count;
                count
            }
        };
        self.species.iter().enumerate().map(scattered).collect()
    }

    /// The species, those with the fewest open cells first. In that order, founders that have
    /// passed [`Model::check_room`] are sure to fit.
    pub fn choosiest_first(&self) -> Vec<usize> {
        let (open_cells, mut order) = (self.open_cells(), Vec::from_iter(0..self.species.len()));
        order.sort_by_key(|&species| open_cells[species]);
        order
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
            Amount::Share(parts)
                if self.drawn(index) == 0 && self.open_habitats(index) == u8::MAX =>
            {
                parts
            }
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
        if self.habitats.is_empty() {
            return Ok(());
        }
        if let Some((species, room)) = self.short_of_open_room() {
            return Err(format!(
                "{} {} do not fit in the {room} free cells that are open to them; lower a count, or open a habitat",
                self.scattered()[species],
                self.plural(species).to_lowercase()
            ));
        }
        self.check_drawn_creatures()
    }

    /// The first species whose founders may not fit in the cells open to it, and its room.
    pub(super) fn short_of_open_room(&self) -> Option<(usize, u32)> {
        let (free, scattered, order) =
            (self.free_cells_by_habitat(), self.scattered(), self.choosiest_first());
        order.iter().enumerate().find_map(|(place, &species)| {
            let open = self.open_habitats(species);
            let may_take = |&other: &usize| {
                scattered[other].min(cells_in(&free, open & self.open_habitats(other)))
            };
            let room =
                cells_in(&free, open).saturating_sub(order[..place].iter().map(may_take).sum());
            (open != u8::MAX && scattered[species] > room).then_some((species, room))
        })
    }

    pub fn check_drawn_creatures(&self) -> Result<(), String> {
        let Some(map) = self.map.as_ref().filter(|map| map.has_creatures()) else { return Ok(()) };
        let open: Vec<u8> =
            (0..self.species.len()).map(|species| self.open_habitats(species)).collect();
        for (at, species) in
            map.occupied().filter_map(|(at, occupant)| Some((at, occupant.species()?)))
        {
            let fault = match self.land.as_ref().map(|land| land.code(at, self.size)) {
                Some(Land::ROCK) => "on a rock of the land; take it off".to_owned(),
                Some(habitat) if open[species] >> habitat & 1 == 0 => {
                    format!(
                        "in {}, which is closed to it; move it",
                        self.habitats[usize::from(habitat)].name
                    )
                }
                None if open[species] != u8::MAX => {
                    "where a habitat that is closed to it may fall; fix the habitats with land"
                        .to_owned()
                }
                _ => continue,
            };
            let name = self.name(species).to_lowercase();
            return Err(format!(
                "the map's {name} in row {}, column {} is {fault}",
                at.y + 1,
                at.x + 1
            ));
        }
        Ok(())
    }

    /// Scales each number of founders, and each number in an event, by `cells` / `old_cells`. A
    /// share needs no scaling.
    pub(super) fn scale_counts(&mut self, cells: u64, old_cells: u64) {
        let scale =
            |count: &mut u32| *count = (u64::from(*count) * cells).div_ceil(old_cells) as u32;
        for species in &mut self.species {
            if let Amount::Number(count) = &mut species.count {
                scale(count);
            }
        }
        self.events.iter_mut().filter_map(|event| event.action.number_mut()).for_each(scale);
    }

    /// Scales a preset's numbers of founders, so that a map with this many free cells is as crowded.
    pub fn scale_counts_to(&mut self, free_cells: u32) {
        self.scale_counts(free_cells.into(), self.free_cells().into());
        let mut room = free_cells;
        // With habitats, what is open to a species is not known yet, so a share stays one.
        for species in self.species.iter_mut().filter(|_| self.habitats.is_empty()) {
            let count = species.count.rounded_up(free_cells).min(room);
            (species.count, room) = (Amount::Number(count), room - count);
        }
    }
}

fn cells_in(cells: &ByHabitat, habitats: u8) -> u32 {
    (0..MAX_HABITATS)
        .filter(|habitat| habitats >> habitat & 1 == 1)
        .map(|habitat| cells[habitat])
        .sum()
}
