//! The parts of a model, and their defaults.

use std::sync::Arc;

use super::amount::Amount;
use super::chances::{Chances, Levels};
use super::event::Event;
use super::ids::{MeasureId, SettingId};
use super::land::Land;
use super::map::Map;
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
    #[doc(hidden)]
    pub order: Order,
    #[doc(hidden)]
    pub keep_going: bool,
    /// What is recorded at every turn, beside the counts.
    #[doc(hidden)]
    pub measures: Vec<MeasureId>,
    #[doc(hidden)]
    pub map: Option<Arc<Map>>,
    #[doc(hidden)]
    pub land: Option<Arc<Land>>,
    #[doc(hidden)]
    pub habitats: Vec<Habitat>,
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

/// The order in which the species act.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Order {
    LastToFirst,
    /// Every species' index, in any other order.
    Listed(Vec<usize>),
    /// Each phase is played once, for the creatures of every species.
    Together,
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
    Scatter,
}

/// The tables in `settings/` say what each field means.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Plants {
    pub name: String,
    pub colour: Rgb,
    pub cover: Chances,
    pub regrow: u8,
    pub regrow_chance: Chances,
}

/// The tables in `settings/` say what each field means.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Species {
    pub name: String,
    /// The plural as it is shown, which mends a spelling such as "Lynxs".
    pub plural: String,
    /// The plural as the model has it. A sweep's columns are named by it.
    pub written_plural: String,
    pub letter: char,
    pub colour: Rgb,
    pub count: Amount,
    /// These are indices of series, in rising order. The plants' index follows the last species'.
    pub eats: Vec<usize>,
    pub movement: Movement,
    pub move_chance: Chances,
    pub catch_chance: Chances,
    pub escape_chance: Chances,
    pub starve: Option<u8>,
    /// `None` fills the reserve.
    pub meal: Option<u8>,
    pub breed: Option<u8>,
    pub breed_chance: Chances,
    pub breed_reserve: u8,
    pub share_reserve: bool,
    pub birth: Birth,
    /// `None` is its own species.
    pub offspring: Option<usize>,
    pub mutates_to: Option<usize>,
    pub mutation_chance: f64,
    pub lifespan: Option<u8>,
    pub death_chance: Chances,
    /// These are indices of species, in rising order.
    pub infects: Vec<usize>,
    pub infect_chance: Chances,
    /// `None` is its own species.
    pub infects_as: Option<usize>,
    pub becomes: Option<usize>,
    pub after: u8,
    pub become_chance: Chances,
    pub trait_name: Option<String>,
    pub trait_start: Levels,
    pub trait_change: f64,
    /// `None` leaves it to be chosen.
    pub trait_colour: Option<Rgb>,
    pub optional: bool,
}

/// The tables in `settings/` say what each field means.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Habitat {
    pub name: String,
    pub letter: char,
    pub colour: Rgb,
    pub cover: Amount,
    pub patch: u16,
    /// These are indices of species, in rising order.
    pub closed_to: Vec<usize>,
    /// The chances that differ here, in the order of [`Model::settings`].
    pub chances: Vec<(SettingId, Chances)>,
}

impl Default for Habitat {
    fn default() -> Self {
        Self {
            name: String::new(),
            letter: '?',
            colour: Rgb(0, 0, 0),
            cover: Amount::Share(0),
            patch: 1,
            closed_to: Vec::new(),
            chances: Vec::new(),
        }
    }
}

/// How a column of the Table is shown. Each species has one, and then the plants.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Series {
    pub name: String,
    pub plural: String,
    /// What a sweep's columns call it.
    pub column: String,
    pub letter: char,
    pub colour: Rgb,
}

impl Default for Plants {
    fn default() -> Self {
        Self {
            name: "Plants".to_owned(),
            colour: Rgb(122, 156, 44),
            cover: Chances::ALWAYS,
            regrow: 1,
            regrow_chance: Chances::ALWAYS,
        }
    }
}

impl Default for Species {
    fn default() -> Self {
        Self {
            name: String::new(),
            plural: String::new(),
            written_plural: String::new(),
            letter: '?',
            colour: Rgb(0, 0, 0),
            count: Amount::Number(0),
            eats: Vec::new(),
            movement: Movement::Wander,
            move_chance: Chances::ALWAYS,
            catch_chance: Chances::ALWAYS,
            escape_chance: Chances::NEVER,
            starve: None,
            meal: None,
            breed: None,
            breed_chance: Chances::ALWAYS,
            breed_reserve: 0,
            share_reserve: false,
            birth: Birth::Beside,
            offspring: None,
            mutates_to: None,
            mutation_chance: 0.0,
            lifespan: None,
            death_chance: Chances::NEVER,
            infects: Vec::new(),
            infect_chance: Chances::ALWAYS,
            infects_as: None,
            becomes: None,
            after: 1,
            become_chance: Chances::ALWAYS,
            trait_name: None,
            trait_start: Levels::ALL,
            trait_change: 0.0,
            trait_colour: None,
            optional: false,
        }
    }
}

impl Species {
    /// The highest that its count of turns as this species goes, if it needs one.
    pub fn oldest(&self) -> Option<u8> {
        self.lifespan.or(self.becomes.map(|_| self.after)).map(|turns| turns - 1)
    }

    /// Its colour at a level of its trait. With no `trait_colour`, a light species darkens with the
    /// level, and a dark one lightens.
    pub fn colour_at(&self, level: f32) -> Rgb {
        let Rgb(red, green, blue) = self.colour;
        let is_light = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1500;
        let chosen = if is_light { Rgb(90, 30, 140) } else { Rgb(255, 235, 90) };
        let share = if self.trait_name.is_some() { level / 15.0 } else { 0.0 };
        self.colour.towards(self.trait_colour.unwrap_or(chosen), share)
    }

    /// Keeps the plural that is shown in step with the name and the written plural.
    pub(super) fn respell_plural(&mut self) {
        let lower = self.name.to_lowercase();
        let ends_in_consonant_and_y = lower.strip_suffix('y').is_some_and(|stem| {
            stem.ends_with(|letter: char| letter.is_ascii_alphabetic() && !"aeiou".contains(letter))
        });
        let hisses = ["s", "x", "z", "sh", "nch", "tch"].iter().any(|end| lower.ends_with(end));
        self.plural = match self.written_plural.strip_suffix('s') == Some(&self.name) {
            true if hisses => format!("{}es", self.name),
            true if ends_in_consonant_and_y => format!("{}ies", &self.name[..self.name.len() - 1]),
            _ => self.written_plural.clone(),
        };
    }
}

impl Model {
    /// A model in which every setting has its default.
    pub(super) fn blank(species: usize, has_plants: bool) -> Self {
        Self {
            title: String::new(),
            about: String::new(),
            size: Size::new(20, 20),
            edges: Edges::Walls,
            neighbours: 4,
            ages: Ages::Newborn,
            order: Order::LastToFirst,
            keep_going: false,
            measures: Vec::new(),
            map: None,
            land: None,
            habitats: Vec::new(),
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
}

#[doc(hidden)]
impl Model {
    /// The mark of a plant where there are no colours. No species may have it.
    pub const PLANT_LETTER: char = '"';

    pub fn series_count(&self) -> usize {
        self.species.len() + usize::from(self.plants.is_some())
    }

    pub fn series(&self) -> Vec<Series> {
        let species = self.species.iter().map(|species| Series {
            name: species.name.clone(),
            plural: species.plural.clone(),
            column: species.written_plural.to_lowercase(),
            letter: species.letter,
            colour: species.colour,
        });
        let plants = self.plants.iter().map(|plants| Series {
            name: plants.name.clone(),
            plural: plants.name.clone(),
            column: plants.name.to_lowercase(),
            letter: Self::PLANT_LETTER,
            colour: plants.colour,
        });
        species.chain(plants).collect()
    }

    /// Whether both have the same species and plants by name, so that their Tables are alike.
    pub fn has_series_of(&self, other: &Self) -> bool {
        let have_one_plural =
            |(ours, theirs): (&Species, &Species)| ours.written_plural == theirs.written_plural;
        self.names().eq(other.names())
            && self.species.len() == other.species.len()
            && self.species.iter().zip(&other.species).all(have_one_plural)
    }

    /// Whether both have the same series and habitats by name, so that each has the other's settings.
    pub fn has_parts_of(&self, other: &Self) -> bool {
        let habitats = self.habitats.iter().map(|habitat| &habitat.name);
        self.has_series_of(other) && habitats.eq(other.habitats.iter().map(|habitat| &habitat.name))
    }

    /// Every species' index, in the order in which they act.
    pub fn species_in_order(&self) -> Vec<usize> {
        match &self.order {
            Order::Listed(order) => order.clone(),
            Order::LastToFirst | Order::Together => (0..self.species.len()).rev().collect(),
        }
    }
}
