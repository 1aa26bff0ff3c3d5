//! A model's rules in the form that the phases use, and the planes that they need.
//!
//! A site stores one *plane*, which is a vector with a bit for each lane, for each of these:
//!
//! ```text
//! site    | occupied | arrived | newborn | species 0, 1 … | mutant | timers | plants |
//! timers  | reserve: 1s, 2s, 4s … | since breeding: 1s, 2s … | age: 1s, 2s … |
//! plants  | plant | bare | waited: 1s, 2s … |
//! ```
//!
//! A model has only the planes that it uses. A timer has a plane for each binary digit, and all the
//! species share those planes. They mean nothing where there is no creature, so they are never
//! cleared. A rock is occupied by no species, and is neither plant nor bare.

use std::ops::Range;

use crate::bits::{Chance, Digits, bits_to_hold};
use crate::model::{self, Birth, MAX_SERIES, Model, Movement};

pub const OCCUPIED: usize = 0;
/// A creature has stepped here, and has yet to be entered in its species' plane.
pub const ARRIVED: usize = 1;
/// A creature has been born here, and has yet to be entered in its species' plane.
pub const NEWBORN: usize = 2;
pub const FIRST_SPECIES: usize = 3;

pub struct Rules {
    pub species: Vec<Species>,
    pub plants: Option<Plants>,
    /// This plane marks those that were born as another species in this turn, which must not act.
    pub mutant: Option<usize>,
    pub neighbours: usize,
    /// The number of planes in a site.
    pub planes: usize,
    pub room: Room,
}

/// A counter that goes no higher than `most`.
#[derive(Clone)]
pub struct Timer {
    pub planes: Range<usize>,
    pub most: u8,
    pub most_digits: Digits,
}

impl Timer {
    fn new(first_plane: usize, digits: usize, most: u8) -> Self {
        Self { planes: first_plane..first_plane + digits, most, most_digits: Digits::of(most) }
    }
}

/// The planes that a site has room for. They never shrink as the rules change, so that rules which
/// go to and fro, as seasons do, need no copy of the grid. Spare digits change no result.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Room {
    /// For each species, the digits of its reserve, its time since breeding and its age.
    timers: [[usize; 3]; MAX_SERIES],
    waited: usize,
    has_mutants: bool,
}

impl Room {
    fn grown_for(mut self, model: &Model) -> Self {
        for (index, (digits, species)) in self.timers.iter_mut().zip(&model.species).enumerate() {
            for (digits, most) in digits.iter_mut().zip(highest_timers(species)) {
                *digits = bits_to_hold(most).max(*digits);
            }
            self.has_mutants |= mutation(model, index).is_some();
        }
        let longest_wait = model.plants.as_ref().map_or(0, |plants| plants.regrow - 1);
        Self { waited: self.waited.max(bits_to_hold(longest_wait)), ..self }
    }
}

fn highest_timers(species: &model::Species) -> [u8; 3] {
    let oldest = species.lifespan.map_or(0, |lifespan| lifespan - 1);
    [species.starve.unwrap_or(0), species.breed - 1, oldest]
}

pub struct Species {
    pub index: usize,
    pub plane: usize,
    /// The indices of the species that it hunts.
    pub prey: Vec<usize>,
    pub grazes: bool,
    pub movement: Movement,
    pub catch_chance: Chance,
    pub starves: bool,
    /// `None` fills the reserve.
    pub meal: Option<Meal>,
    pub birth: Birth,
    pub breed_chance: Chance,
    pub breed_reserve: Option<Digits>,
    pub shares_reserve: bool,
    pub mutation: Option<(usize, Chance)>,
    pub has_lifespan: bool,
    pub death_chance: Chance,
    pub reserve: Timer,
    pub since_breeding: Timer,
    pub age: Timer,
}

pub struct Meal {
    pub turns: Digits,
    /// From this reserve upward, a meal fills it.
    pub fills_from: Digits,
}

pub struct Plants {
    /// Their place among the counts.
    pub index: usize,
    pub plant: usize,
    pub bare: usize,
    pub waited: Timer,
    pub regrow_chance: Chance,
}

impl Rules {
    pub fn new(model: &Model) -> Self {
        Self::with_room(model, Room::default())
    }

    /// Rules whose sites have at least this room.
    pub fn with_room(model: &Model, room: Room) -> Self {
        let model = &*model.in_effect();
        let (count, room) = (model.species.len(), room.grown_for(model));
        let mutant = room.has_mutants.then_some(FIRST_SPECIES + count);
        let first_timer = FIRST_SPECIES + count + usize::from(room.has_mutants);
        let species = |index| Species::new(model, index, first_timer, room.timers[index]);
        let species: Vec<_> = (0..count).map(species).collect();
        let end = species.iter().map(|species| species.timers().end).fold(first_timer, usize::max);
        let plants = model.plants.as_ref().map(|plants| Plants {
            index: count,
            plant: end,
            bare: end + 1,
            waited: Timer::new(end + 2, room.waited, plants.regrow - 1),
            regrow_chance: Chance::new(plants.regrow_chance),
        });
        let planes = plants.as_ref().map_or(end, |plants| plants.waited.planes.end);
        Self { species, plants, mutant, neighbours: model.neighbours.into(), planes, room }
    }
}

fn mutation(model: &Model, index: usize) -> Option<(usize, Chance)> {
    let species = &model.species[index];
    let chance = Chance::new(species.mutation_chance);
    species.mutates_to.filter(|_| chance != Chance::NEVER).map(|other| (other, chance))
}

impl Species {
    fn new(model: &Model, index: usize, first_timer: usize, digits: [usize; 3]) -> Self {
        let species = &model.species[index];
        let [full, longest_wait, oldest] = highest_timers(species);
        let reserve = Timer::new(first_timer, digits[0], full);
        let since_breeding = Timer::new(reserve.planes.end, digits[1], longest_wait);
        let breed_reserve = species.breed_reserve.max(2 * u8::from(species.share_reserve));
        let can_breed = breed_reserve <= full;
        let meal = |turns| Meal { turns: Digits::of(turns), fills_from: Digits::of(full - turns) };
        Self {
            index,
            plane: FIRST_SPECIES + index,
            prey: model.prey_of(index).collect(),
            grazes: model.grazes(index),
            movement: species.movement,
            catch_chance: Chance::new(species.catch_chance),
            starves: species.starve.is_some(),
            meal: species.meal.filter(|&turns| turns < full).map(meal),
            birth: species.birth,
            breed_chance: if can_breed { Chance::new(species.breed_chance) } else { Chance::NEVER },
            breed_reserve: (breed_reserve > 0).then(|| Digits::of(breed_reserve)),
            shares_reserve: species.share_reserve,
            mutation: mutation(model, index),
            has_lifespan: species.lifespan.is_some(),
            death_chance: Chance::new(species.death_chance),
            age: Timer::new(since_breeding.planes.end, digits[2], oldest),
            reserve,
            since_breeding,
        }
    }

    /// Returns the planes that a creature takes with it when it moves.
    #[inline(always)]
    pub fn timers(&self) -> Range<usize> {
        self.reserve.planes.start..self.age.planes.end
    }
}
