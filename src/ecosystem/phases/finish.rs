//! The end of a group's turn: the Die phase, and the tidying that the other phases left.

use super::{awake, newcomers};
use crate::bits::{Bits, Chance, Dice};
use crate::ecosystem::planes::{ARRIVED, FIRST_SPECIES, NEWBORN, OCCUPIED};
use crate::ecosystem::rules::{Group, Rules, Species};
use crate::ecosystem::site::Site;
use crate::model::{Birth, Totals};

/// What was eaten is removed, the newborn appear, and the creatures whose time has come die or
/// become another species.
#[inline(always)]
pub fn finish<B: Bits>(
    rules: &Rules,
    group: &Group,
    here: Site<B>,
    dice: &mut Dice<B>,
    totals: &mut Totals,
) {
    let (arrived, mut unraised) = (here.take(ARRIVED), here.take(NEWBORN));
    let catchers = arrived & here.get(OCCUPIED);
    here.set(OCCUPIED, arrived | unraised);
    let mut grazed = B::none();
    for species in rules.members(group) {
        let (mut newborn, mut mutants) = (unraised, B::none());
        let mut adults = here.get(species.plane) & awake(rules, here);
        if group.shows_species {
            // So far, a newborn shows its parent's species.
            newborn = unraised & here.get(species.plane);
            (unraised, adults) = (unraised & !newborn, adults & !newborn);
            here.clear(species.plane, newborn);
        }
        if let Some((other, chance)) = species.mutation {
            mutants = match species.birth {
                Some(Birth::Behind) => newborn & here.get(FIRST_SPECIES + other),
                _ => chance.happens(newborn, dice),
            };
            // A mutant that was left behind may have been eaten already.
            totals[other].births += (mutants & catchers).count();
            (newborn, mutants) = (newborn & !catchers, mutants & !catchers);
        }
        if !group.shows_species {
            remove_prey(rules, species, here, catchers, totals);
            here.set(species.plane, arrived);
            adults = adults | arrived;
            if species.grazes {
                grazed = adults & !catchers;
            }
        }
        if species.birth.is_some() {
            newcomers::raise(rules, species, here, newborn, mutants, dice, totals);
        }
        die_or_change(rules, species, here, adults, dice, totals);
    }
    if let Some(plants) = &rules.plants {
        let grazed = (grazed | here.get(plants.bare)) & here.get(plants.plant);
        totals[plants.index].eaten += grazed.count();
        here.clear(plants.plant, grazed);
        here.set(plants.bare, grazed);
    }
}

#[inline(always)]
fn remove_prey<B: Bits>(
    rules: &Rules,
    hunter: &Species,
    here: Site<B>,
    catchers: B,
    totals: &mut Totals,
) {
    for &prey in &hunter.prey {
        totals[prey].eaten += (catchers & here.get(FIRST_SPECIES + prey)).count();
        here.clear(FIRST_SPECIES + prey, catchers);
    }
    if let Some(resting) = rules.planes.resting {
        here.clear(resting, catchers);
    }
}

/// A creature dies with no reserve, at its lifespan, or by chance. One that lives may become
/// another species.
#[inline(always)]
fn die_or_change<B: Bits>(
    rules: &Rules,
    species: &Species,
    here: Site<B>,
    adults: B,
    dice: &mut Dice<B>,
    totals: &mut Totals,
) {
    let (mut alive, tally) = (adults, &mut totals[species.index]);
    if species.starves {
        let starved = alive & here.counter(&species.reserve).is_zero();
        tally.starved += starved.count();
        alive = alive & !starved;
    }
    let old_enough = match &species.next_stage {
        Some(next) => here.counter(&species.age).at_least(&next.least_age),
        None => B::none(),
    };
    if species.has_lifespan {
        let old = here.tick(&species.age, alive);
        tally.died_of_age += old.count();
        alive = alive & !old;
    } else if species.next_stage.is_some() {
        here.tick(&species.age, alive);
    }
    if !species.death_chance.is(Chance::NEVER) {
        let unlucky = here.draw(&species.death_chance, alive, dice);
        tally.died_by_chance += unlucky.count();
        alive = alive & !unlucky;
    }
    here.clear(species.plane, adults & !alive);
    here.clear(OCCUPIED, adults & !alive);
    if let Some(next) = &species.next_stage {
        let (changed, new) =
            (here.draw(&next.chance, alive & old_enough, dice), &rules.species[next.species]);
        tally.became += changed.count();
        totals[new.index].from_becoming += changed.count();
        if species.inherits.is_none() {
            newcomers::draw_levels(rules, new, here, changed, dice);
        }
        newcomers::change_species(rules, species, new, here, changed);
    }
}
