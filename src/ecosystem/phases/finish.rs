//! The end of a group's turn: the Die phase, and the tidying that the other phases left.

use super::{Acting, awake, newcomers};
use crate::bits::{Bits, Chance, Dice};
use crate::ecosystem::planes::{ARRIVED, FIRST_SPECIES, NEWBORN, OCCUPIED};
use crate::ecosystem::rules::{Rules, Species};
use crate::ecosystem::site::Site;
use crate::ecosystem::sums::Sums;
use crate::model::{Birth, Total};

/// What was eaten is removed, the newborn appear, and the creatures whose time has come die or
/// become another species.
#[inline(always)]
pub fn finish<B: Bits>(acting: Acting, here: Site<B>, dice: &mut Dice<B>, sums: &mut Sums<B>) {
    let Acting { rules, .. } = acting;
    let (arrived, mut unraised) = (here.take(ARRIVED), here.take(NEWBORN));
    let catchers = arrived & here.get(OCCUPIED);
    here.set(OCCUPIED, arrived | unraised);
    let mut grazed = B::none();
    for species in acting.members {
        let (mut newborn, mut mutants) = (unraised, B::none());
        let mut adults = here.get(species.plane) & awake(rules, here);
        if acting.shows_species {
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
            sums.add(other, Total::Births, mutants & catchers);
            (newborn, mutants) = (newborn & !catchers, mutants & !catchers);
        }
        if !acting.shows_species {
            remove_prey(rules, species, here, catchers, sums);
            here.set(species.plane, arrived);
            adults = adults | arrived;
            if species.grazes {
                grazed = adults & !catchers;
            }
        }
        if newborn.any() {
            newcomers::raise(acting, species, here, newborn, mutants, dice, sums);
        }
        die_or_change(acting, species, here, adults, dice, sums);
    }
    if let Some(plants) =
        rules.plants.as_ref().filter(|_| acting.members.iter().any(|species| species.grazes))
    {
        let grazed = (grazed | here.get(plants.bare)) & here.get(plants.plant);
        sums.add(plants.index, Total::Eaten, grazed);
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
    sums: &mut Sums<B>,
) {
    for &prey in &hunter.prey {
        sums.add(prey, Total::Eaten, catchers & here.get(FIRST_SPECIES + prey));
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
    acting: Acting,
    species: &Species,
    here: Site<B>,
    adults: B,
    dice: &mut Dice<B>,
    sums: &mut Sums<B>,
) {
    let (rules, next_stage) =
        (acting.rules, species.next_stage.as_ref().filter(|_| !acting.is_plain));
    let mut alive = adults;
    if species.starves {
        let starved = alive & here.counter(&species.reserve).is_zero();
        sums.add(species.index, Total::Starved, starved);
        alive = alive & !starved;
    }
    let old_enough = match next_stage {
        Some(next) => here.counter(&species.age).at_least(&next.least_age),
        None => B::none(),
    };
    if species.has_lifespan {
        let old = here.tick(&species.age, alive);
        sums.add(species.index, Total::DiedOfAge, old);
        alive = alive & !old;
    } else if next_stage.is_some() {
        here.tick(&species.age, alive);
    }
    if !species.death_chance.is(Chance::NEVER) {
        let unlucky = acting.draw(&species.death_chance, here, alive, dice);
        sums.add(species.index, Total::DiedByChance, unlucky);
        alive = alive & !unlucky;
    }
    here.clear(species.plane, adults & !alive);
    here.clear(OCCUPIED, adults & !alive);
    if let Some(next) = next_stage {
        let (changed, new) =
            (here.draw(&next.chance, alive & old_enough, dice), &rules.species[next.species]);
        sums.add(species.index, Total::Became, changed);
        sums.add(new.index, Total::FromBecoming, changed);
        if species.inherits.is_none() {
            newcomers::draw_levels(rules, new, here, changed, dice);
        }
        newcomers::change_species(rules, species, new, here, changed);
    }
}
