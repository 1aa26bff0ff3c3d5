//! Starts creatures off in a species: by birth, by infection, or by becoming it.

use super::Acting;
use crate::bits::{Bits, Counter, Dice, Digits, bits_to_hold};
use crate::ecosystem::local::LEVEL_PLANES;
use crate::ecosystem::rules::{Rules, Species};
use crate::ecosystem::site::Site;
use crate::ecosystem::sums::Sums;
use crate::model::Total;

/// Makes creatures of the `newborn`, which hold their parent's level and their share of its reserve.
#[inline(always)]
pub fn raise<B: Bits>(
    acting: Acting,
    parent: &Species,
    here: Site<B>,
    newborn: B,
    mutants: B,
    dice: &mut Dice<B>,
    sums: &mut Sums<B>,
) {
    let rules = acting.rules;
    if let Some(mark) = rules.planes.mark.filter(|_| !acting.is_plain) {
        here.clear(mark, newborn);
    }
    let offspring = if acting.is_plain { parent } else { &rules.species[parent.offspring] };
    bear(acting, parent, offspring, here, newborn & !mutants, dice, sums);
    if let Some((mutant, _)) = parent.mutation {
        bear(acting, parent, &rules.species[mutant], here, mutants, dice, sums);
    }
}

#[inline(always)]
fn bear<B: Bits>(
    acting: Acting,
    parent: &Species,
    young: &Species,
    here: Site<B>,
    lanes: B,
    dice: &mut Dice<B>,
    sums: &mut Sums<B>,
) {
    sums.add(young.index, Total::Births, lanes);
    if !acting.is_plain {
        inherit(acting.rules, parent, young, here, lanes, dice);
    }
    enter(acting.rules, parent, young, here, lanes, parent.shares_reserve);
}

/// Turns creatures into another species. Each keeps its reserve, if it had one, and its mark.
#[inline(always)]
pub fn change_species<B: Bits>(
    rules: &Rules,
    old: &Species,
    new: &Species,
    here: Site<B>,
    lanes: B,
) {
    here.clear(old.plane, lanes);
    if old.starves {
        // One that was about to starve has a turn in which to eat, just as with a reserve of 1.
        let reserve = here.counter(&old.reserve);
        reserve.add_one(lanes & reserve.is_zero());
    }
    enter(rules, old, new, here, lanes, old.starves);
}

/// Enters `lanes` in a species, with their timers started again. A reserve that they keep lies in
/// the planes of the `old` species' reserve, and is cut to what the new one can hold.
#[inline(always)]
fn enter<B: Bits>(
    rules: &Rules,
    old: &Species,
    new: &Species,
    here: Site<B>,
    lanes: B,
    keeps_reserve: bool,
) {
    if !keeps_reserve {
        here.counter(&new.reserve).assign(&new.reserve.most_digits, lanes);
    } else if old.index != new.index {
        let full = match new.reserve.most < old.reserve.most {
            true => lanes & here.counter(&old.reserve).at_least(&new.reserve.most_digits),
            false => B::none(),
        };
        // Both reserves start at the same plane, but the new one may have more digits.
        for plane in old.reserve.planes.end..new.reserve.planes.end {
            here.clear(plane, lanes);
        }
        here.counter(&new.reserve).assign(&new.reserve.most_digits, full);
    }
    here.counter(&new.since_breeding).reset(lanes);
    here.counter(&new.age).reset(lanes);
    here.set(new.plane, lanes);
    if let Some(resting) = rules.planes.resting {
        here.set(resting, lanes);
    }
}

/// Gives `lanes` a level as the `heir`, where they hold the level of the `source` that they came
/// from. With the source's chance of a change, it is one higher or one lower.
#[inline(always)]
pub fn inherit<B: Bits>(
    rules: &Rules,
    source: &Species,
    heir: &Species,
    here: Site<B>,
    lanes: B,
    dice: &mut Dice<B>,
) {
    match (&source.inherits, &heir.inherits) {
        (_, None) => {}
        (None, Some(_)) => draw_levels(rules, heir, here, lanes, dice),
        (Some(inherited), Some(_)) => {
            let level = Counter(&here.0[rules.planes.level.clone()]);
            let changed = inherited.change.happens(lanes, dice);
            let rising = changed & dice.random_bits();
            level.subtract_one(changed & !rising & !level.is_zero());
            level.add_one(rising & !level.has_reached(&Digits::of(15)));
        }
    }
}

/// Draws the levels of `lanes` from those that the species starts with, if it has a trait.
#[inline(always)]
pub fn draw_levels<B: Bits>(
    rules: &Rules,
    species: &Species,
    here: Site<B>,
    mut lanes: B,
    dice: &mut Dice<B>,
) {
    let Some(inherited) = &species.inherits else { return };
    let (level, mut dice_here) = (Counter(&here.0[rules.planes.level.clone()]), dice.clone());
    let digits = bits_to_hold(inherited.start.len() as u8 - 1);
    *dice = B::out_of_line(
        #[inline(always)]
        move || {
            // Each lane draws a place in the list, until it has one that is not past the end.
            while lanes.any() {
                let mut drawn = [B::none(); LEVEL_PLANES];
                for digit in &mut drawn[..digits] {
                    *digit = dice_here.random_bits();
                }
                for (place, &start) in inherited.start.iter().enumerate() {
                    let mut chosen = lanes;
                    for (power, &digit) in drawn.iter().enumerate() {
                        chosen = chosen & if place >> power & 1 == 1 { digit } else { !digit };
                    }
                    level.assign(&Digits::of(start), chosen);
                    lanes = lanes & !chosen;
                }
            }
            dice_here
        },
    );
}
