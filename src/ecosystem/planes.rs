//! Which planes a site has. A *plane* is a vector with a bit for each lane.
//!
//! ```text
//! site      | occupied | arrived | newborn | creature | plants | habitat: 1s, 2s, 4s |
//! creature  | species 0, 1 … | resting | mark | level: 1s, 2s, 4s, 8s | timers |
//! timers    | reserve: 1s, 2s, 4s … | since breeding: 1s, 2s … | age: 1s, 2s … |
//! plants    | plant | bare | waited: 1s, 2s … |
//! ```
//!
//! A model has only the planes that it uses. All the species share the planes of the mark, the level
//! and the timers. Those mean nothing where there is no creature, so they are never cleared. A rock
//! is occupied by no species, and is neither plant nor bare.
//!
//! Planes are added as the rules change, but never taken away, so rules that go to and fro, as
//! seasons do, need no copy of the grid. Spare planes change no result.

use std::ops::Range;

use super::local::{LEVEL_PLANES, LocalChance};
use crate::bits::{Digits, bits_to_hold};
use crate::model::{Birth, MAX_SERIES, Model, Order, Species};

pub const OCCUPIED: usize = 0;
/// A creature has stepped here in its group's Move. The cell may not yet be marked as occupied.
pub const ARRIVED: usize = 1;
/// A creature has been born here, or infected, and has yet to have its timers started.
pub const NEWBORN: usize = 2;
pub const FIRST_SPECIES: usize = 3;

#[derive(Clone, Default, PartialEq)]
pub struct Planes {
    /// It has those that are new to their species in this turn, which must not act.
    pub resting: Option<usize>,
    pub mark: Option<usize>,
    /// The timers follow it, even if it is empty.
    pub level: Range<usize>,
    /// For each species, the digits of its reserve, its time since breeding and its age.
    timer_digits: [[usize; 3]; MAX_SERIES],
    pub plants: usize,
    pub waited: Range<usize>,
    pub habitat: Range<usize>,
}

/// A counter that goes no higher than `most`.
#[derive(Clone)]
pub struct Timer {
    pub planes: Range<usize>,
    pub most: u8,
    pub most_digits: Digits,
}

impl Timer {
    pub fn new(planes: Range<usize>, most: u8) -> Self {
        Self { planes, most, most_digits: Digits::of(most) }
    }
}

fn highest_timers(species: &Species) -> [u8; 3] {
    [species.starve.unwrap_or(0), species.breed.unwrap_or(1) - 1, species.oldest().unwrap_or(0)]
}

impl Planes {
    /// The number of planes in a site.
    #[inline]
    pub fn count(&self) -> usize {
        self.habitat.end
    }

    /// The next rules to be made from these will have a plane for marks.
    pub fn with_marks(&self) -> Self {
        Self { mark: Some(0), ..self.clone() }
    }

    /// The planes that a model needs, with at least the room of these.
    pub fn grown_for(&self, model: &Model) -> Self {
        let mut timer_digits = self.timer_digits;
        for (digits, species) in timer_digits.iter_mut().zip(&model.species) {
            for (digits, most) in digits.iter_mut().zip(highest_timers(species)) {
                *digits = bits_to_hold(most).max(*digits);
            }
        }
        let changes_species = |(index, species): (usize, &Species)| {
            (species.mutates_to.is_some() && species.mutation_chance > 0.0)
                || species.offspring.or(species.becomes).is_some()
                || Self::must_show_species(model, index)
        };
        let needs_resting =
            self.resting.is_some() || model.species.iter().enumerate().any(changes_species);
        let has_traits = model.species.iter().any(|species| species.trait_name.is_some());
        let longest_wait = model.plants.as_ref().map_or(0, |plants| plants.regrow - 1);

        let mut next = FIRST_SPECIES + model.species.len();
        let mut take = |count: usize| {
            next..{
                next += count;
                next
            }
        };
        let resting = take(needs_resting.into()).next();
        let mark = take(self.mark.is_some().into()).next();
        let level = take(if has_traits { LEVEL_PLANES } else { 0 });
        take(timer_digits.iter().map(|digits| digits.iter().sum()).max().unwrap_or(0));
        let plants = take(if model.plants.is_some() { 2 } else { 0 }).start;
        let waited = take(bits_to_hold(longest_wait).max(self.waited.len()));
        let habitat = take(bits_to_hold(model.habitats.len().saturating_sub(1) as u8));
        Self { resting, mark, level, timer_digits, plants, waited, habitat }
    }

    /// Whether a species can be met, or meets others, between its move and its finish.
    pub fn must_show_species(model: &Model, index: usize) -> bool {
        let species = &model.species[index];
        // A mutant that is left behind can be hunted at once, so it needs its level at once.
        let mutant = species.mutates_to.map(|mutant| &model.species[mutant]);
        let has_other_young =
            species.offspring.is_some() || mutant.is_some_and(|mutant| mutant.trait_name.is_some());
        (model.order == Order::Together && model.species.len() > 1)
            || !species.infects.is_empty()
            || (species.birth == Birth::Behind && has_other_young)
    }

    /// A species' reserve, its time since breeding and its age.
    pub fn timers(&self, model: &Model, species: usize) -> [Timer; 3] {
        let (mut next, highest) = (self.level.end, highest_timers(&model.species[species]));
        std::array::from_fn(|timer| {
            let first = next;
            next += self.timer_digits[species][timer];
            Timer::new(first..next, highest[timer])
        })
    }

    pub fn chance(&self, model: &Model, series: usize, key: &str) -> LocalChance {
        LocalChance::new(
            &model.chances_by_habitat(series, key),
            self.habitat.clone(),
            self.level.clone(),
        )
    }
}
