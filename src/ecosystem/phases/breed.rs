//! The Breed phase, for births beside the parent.

use super::awake;
use crate::bits::{Bits, Dice, any_of, both, choose_one, either};
use crate::ecosystem::planes::{ARRIVED, NEWBORN, OCCUPIED};
use crate::ecosystem::rules::{Group, Rules, Species};
use crate::ecosystem::site::{Neighbours, Site};
use crate::model::Birth;

/// A creature that may breed puts a newborn in an empty neighbour. With none, it stays ready. One
/// that scatters draws any direction, and loses its newborn unless that cell is empty.
#[inline(always)]
pub fn breed<B: Bits, const N: usize>(
    rules: &Rules,
    group: &Group,
    lanes: B,
    beside: &impl Neighbours<B, N>,
    dice: &mut Dice<B>,
) {
    let here = beside.here();
    let (mut breeders, mut scatterers) = (B::none(), B::none());
    let adults = lanes & awake(rules, here) & !here.get(NEWBORN);
    for species in rules.members(group) {
        let Some(birth @ (Birth::Beside | Birth::Scatter)) = species.birth else { continue };
        let adults = match group.shows_species {
            true => adults & here.get(species.plane),
            false => (adults & here.get(species.plane)) | (lanes & here.get(ARRIVED)),
        };
        let ready = here.tick(&species.since_breeding, adults);
        let willing = willing(
            species,
            here,
            ready,
            #[inline(always)]
            |plane| here.get(plane),
            dice,
        );
        breeders = breeders | willing;
        if birth == Birth::Scatter {
            scatterers = scatterers | willing;
        }
    }
    if !breeders.any() {
        return;
    }

    let mut nests = beside.find(
        #[inline(always)]
        |there| !(there.get(OCCUPIED) | there.get(ARRIVED) | there.get(NEWBORN)),
    );
    for species in rules.members(group) {
        if let Some(open) = &species.open {
            let others = !of_species(group, species, here);
            nests = both(nests, either(beside.find_in(open), [others; N]));
        }
    }
    let births = both(choose_one(breeders, either(nests, [scatterers; N]), dice), nests);
    let (parents, mut odd) = (any_of(&births), B::none());
    for species in rules.members(group) {
        let members = of_species(group, species, here);
        here.counter(&species.since_breeding).reset(members & (parents | scatterers));
        if species.shares_reserve {
            odd = odd | here.counter(&species.reserve).halve(members & parents);
        }
    }
    beside.send(&births, NEWBORN, group.handed_down.clone());
    for species in rules.members(group).iter().filter(|species| species.shares_reserve) {
        here.counter(&species.reserve).add_one(odd & of_species(group, species, here));
    }
}

/// Tells which of the group's creatures are of one of its species.
#[inline(always)]
fn of_species<B: Bits>(group: &Group, species: &Species, here: Site<B>) -> B {
    if group.shows_species { here.get(species.plane) } else { !B::none() }
}

/// Returns those of the `ready` that have the reserve and the luck to breed.
#[inline(always)]
pub fn willing<B: Bits>(
    species: &Species,
    here: Site<B>,
    mut ready: B,
    habitat_plane: impl Fn(usize) -> B,
    dice: &mut Dice<B>,
) -> B {
    if let Some(least) = &species.breed_reserve {
        ready = ready & here.counter(&species.reserve).at_least(least);
    }
    species.breed_chance.happens(
        ready,
        habitat_plane,
        #[inline(always)]
        |plane| here.get(plane),
        dice,
    )
}
