//! The parts of a model, and their defaults.

use std::sync::Arc;

use super::amount::Amount;
use super::event::Event;
use super::map::{Map, Occupant};
use crate::colour::Rgb;
use crate::grid::Size;

pub const MAX_SPECIES: usize = 8;

/// A food web on a grid: everything that decides a world's course except its seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    #[doc(hidden)]
    pub title: String,
    #[doc(hidden)]
    pub about: String,
    #[doc(hidden)]
    pub size: Size,
    #[doc(hidden)]
    pub edges: Edges,
    /// It is 4 or 8.
    #[doc(hidden)]
    pub neighbours: u8,
    #[doc(hidden)]
    pub ages: Ages,
    /// Every species' index, in the order in which they act.
    #[doc(hidden)]
    pub order: Vec<usize>,
    #[doc(hidden)]
    pub keep_going: bool,
    #[doc(hidden)]
    pub map: Option<Arc<Map>>,
    #[doc(hidden)]
    pub events: Vec<Event>,
    #[doc(hidden)]
    pub plants: Option<Plants>,
    #[doc(hidden)]
    pub species: Vec<Species>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Edges {
    Walls,
    Wrap,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Ages {
    Newborn,
    Mixed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Movement {
    Wander,
    Roam,
    Stay,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Birth {
    Beside,
    Behind,
}

/// The table in `settings.rs` says what each field means.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Plants {
    pub name: String,
    pub colour: Rgb,
    pub cover: f64,
    pub regrow: u8,
    pub regrow_chance: f64,
}

/// The table in `settings.rs` says what each field means.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Species {
    pub name: String,
    pub plural: String,
    pub letter: char,
    pub colour: Rgb,
    pub count: Amount,
    /// These are indices of series, in rising order. The plants' index follows the last species'.
    pub eats: Vec<usize>,
    pub movement: Movement,
    pub catch_chance: f64,
    pub starve: Option<u8>,
    /// `None` fills the reserve.
    pub meal: Option<u8>,
    pub breed: u8,
    pub breed_chance: f64,
    pub breed_reserve: u8,
    pub share_reserve: bool,
    pub birth: Birth,
    pub mutates_to: Option<usize>,
    pub mutation_chance: f64,
    pub lifespan: Option<u8>,
    pub death_chance: f64,
    pub optional: bool,
}

/// How a column of the Table is shown. Each species has one, and then the plants.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Series {
    pub name: String,
    pub plural: String,
    pub letter: char,
    pub colour: Rgb,
}

impl Default for Plants {
    fn default() -> Self {
        Self {
            name: "Plants".to_owned(),
            colour: Rgb(122, 156, 44),
            cover: 1.0,
            regrow: 1,
            regrow_chance: 1.0,
        }
    }
}

impl Default for Species {
    fn default() -> Self {
        Self {
            name: String::new(),
            plural: String::new(),
            letter: '?',
            colour: Rgb(0, 0, 0),
            count: Amount::Number(0),
            eats: Vec::new(),
            movement: Movement::Wander,
            catch_chance: 1.0,
            starve: None,
            meal: None,
            breed: 1,
            breed_chance: 1.0,
            breed_reserve: 0,
            share_reserve: false,
            birth: Birth::Beside,
            mutates_to: None,
            mutation_chance: 0.0,
            lifespan: None,
            death_chance: 0.0,
            optional: false,
        }
    }
}

impl Model {
    /// The mark of a plant where there are no colours. No species may have it.
    #[doc(hidden)]
    pub const PLANT_LETTER: char = '"';

    /// A model in which every setting has its default.
    pub(super) fn blank(species: usize, has_plants: bool) -> Self {
        Self {
            title: String::new(),
            about: String::new(),
            size: Size::new(20, 20),
            edges: Edges::Walls,
            neighbours: 4,
            ages: Ages::Newborn,
            order: (0..species).rev().collect(),
            keep_going: false,
            map: None,
            events: Vec::new(),
            plants: has_plants.then(Plants::default),
            species: vec![Species::default(); species],
        }
    }

    /// The columns and rows of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The names of the species as listed, and then the plants' name. Counts are in this order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let species = self.species.iter().map(|species| &*species.name);
        species.chain(self.plants.iter().map(|plants| &*plants.name))
    }

    #[doc(hidden)]
    pub fn series_count(&self) -> usize {
        self.species.len() + usize::from(self.plants.is_some())
    }

    #[doc(hidden)]
    pub fn series(&self) -> Vec<Series> {
        let species = self.species.iter().map(|species| Series {
            name: species.name.clone(),
            plural: species.plural.clone(),
            letter: species.letter,
            colour: species.colour,
        });
        let plants = self.plants.iter().map(|plants| Series {
            name: plants.name.clone(),
            plural: plants.name.clone(),
            letter: Self::PLANT_LETTER,
            colour: plants.colour,
        });
        species.chain(plants).collect()
    }

    /// Whether both have the same species and plants by name, so that their Tables are alike.
    #[doc(hidden)]
    pub fn has_series_of(&self, other: &Self) -> bool {
        let plurals = |model: &'_ Self| {
            model.species.iter().map(|species| species.plural.clone()).collect::<Vec<_>>()
        };
        self.names().eq(other.names()) && plurals(self) == plurals(other)
    }

    /// Such as "both species" or "rabbits and foxes".
    #[doc(hidden)]
    pub fn species_in_words(&self, species: impl Iterator<Item = usize>) -> String {
        let plurals: Vec<String> =
            species.map(|species| self.species[species].plural.to_lowercase()).collect();
        match (plurals.len(), self.species.len()) {
            (2, 2) => "both species".to_owned(),
            (some @ 3.., all) if some == all => "all species".to_owned(),
            _ => crate::text::listed(&plurals, "and"),
        }
    }

    /// The same model, with each share of founders turned into its number.
    #[doc(hidden)]
    pub fn with_counts_fixed(mut self) -> Self {
        for (index, count) in self.scattered().into_iter().enumerate() {
            self.species[index].count = Amount::Number(count);
        }
        self
    }

    /// The species that this one hunts, which leaves out the plants.
    #[doc(hidden)]
    pub fn prey_of(&self, species: usize) -> impl Iterator<Item = usize> {
        self.species[species].eats.iter().copied().filter(|&eaten| eaten < self.species.len())
    }

    #[doc(hidden)]
    pub fn grazes(&self, species: usize) -> bool {
        self.species[species].eats.contains(&self.species.len())
    }

    /// The series of the prey and the predator whose cycle is reported: the first species that is
    /// hunted and its first hunter, or else the plants and the first species that grazes.
    #[doc(hidden)]
    pub fn cycle_pair(&self) -> Option<[usize; 2]> {
        let all = || 0..self.species.len();
        let hunter = all().find_map(|prey| {
            Some([prey, all().find(|&hunter| self.species[hunter].eats.contains(&prey))?])
        });
        hunter.or_else(|| Some([self.species.len(), all().find(|&species| self.grazes(species))?]))
    }

    /// The cells that the map leaves empty.
    #[doc(hidden)]
    pub fn free_cells(&self) -> u32 {
        self.map.as_ref().map_or(self.size.cells() as u32, |map| map.count(Occupant::Empty))
    }

    /// How many of each species are placed at random. One that is drawn on the map has no others.
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn drawn(&self, species: usize) -> u32 {
        self.map.as_ref().map_or(0, |map| map.count(Occupant::Creature(species as u8)))
    }
}
