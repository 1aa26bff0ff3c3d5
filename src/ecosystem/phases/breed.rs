//! The Breed phase, for births beside the parent.

use super::{Acting, awake};
use crate::bits::{Bits, Dice, any_of, both, choose_one, either};
use crate::ecosystem::planes::{ARRIVED, NEWBORN, OCCUPIED};
use crate::ecosystem::rules::Species;
use crate::ecosystem::site::{Neighbours, Site};
use crate::model::Birth;

/// Those that are about to breed, and those of them that scatter their young.
pub struct Breeders<B> {
    pub all: B,
    scatterers: B,
}

/// Counts a turn for the creatures that breed beside themselves, and finds those that now do. Where
/// none does, nobody need look at the neighbours.
#[inline(always)]
pub fn find_breeders<B: Bits>(
    acting: Acting,
    lanes: B,
    here: Site<B>,
    dice: &mut Dice<B>,
) -> Breeders<B> {
    let rules = acting.rules;
    let (mut breeders, mut scatterers) = (B::none(), B::none());
    let adults = lanes & awake(rules, here) & !here.get(NEWBORN);
    for species in acting.members {
        let Some(birth @ (Birth::Beside | Birth::Scatter)) = species.birth else { continue };
        let adults = match acting.shows_species {
            true => adults & here.get(species.plane),
            false => (adults & here.get(species.plane)) | (lanes & here.get(ARRIVED)),
        };
        let ready = here.tick(&species.since_breeding, adults);
        let willing = willing(
            acting,
            species,
            here,
            ready,
            #[inline(always)]
            |plane| here.get(plane),
            dice,
        );
        breeders = breeders | willing;
        if birth == Birth::Scatter && !acting.is_plain {
            scatterers = scatterers | willing;
        }
    }
    Breeders { all: breeders, scatterers }
}

/// A breeder puts a newborn in an empty neighbour. With none, it stays ready. One that scatters
/// draws any direction, and loses its newborn unless that cell is empty.
#[inline(always)]
pub fn breed<B: Bits, const N: usize>(
    acting: Acting,
    Breeders { all: breeders, scatterers }: Breeders<B>,
    beside: &impl Neighbours<B, N>,
    dice: &mut Dice<B>,
) {
    let (here, group) = (beside.here(), acting.group);
    let mut nests = beside.find(
        #[inline(always)]
        |there| !(there.get(OCCUPIED) | there.get(ARRIVED) | there.get(NEWBORN)),
    );
    for species in acting.members {
        if let Some(open) = species.open.as_ref().filter(|_| !acting.is_plain) {
            let others = !of_species(acting, species, here);
            nests = both(nests, either(beside.find_in(open), [others; N]));
        }
    }
    let births = both(choose_one(breeders, either(nests, [scatterers; N]), dice), nests);
    let (parents, mut odd) = (any_of(&births), B::none());
    for species in acting.members {
        let members = of_species(acting, species, here);
        here.counter(&species.since_breeding).reset(members & (parents | scatterers));
        if species.shares_reserve {
            odd = odd | here.counter(&species.reserve).halve(members & parents);
        }
    }
    beside.send(&births, NEWBORN, group.handed_down.clone());
    for species in acting.members.iter().filter(|species| species.shares_reserve) {
        here.counter(&species.reserve).add_one(odd & of_species(acting, species, here));
    }
}

/// Tells which of the group's creatures are of one of its species.
#[inline(always)]
fn of_species<B: Bits>(acting: Acting, species: &Species, here: Site<B>) -> B {
    if acting.shows_species { here.get(species.plane) } else { !B::none() }
}

/// Returns those of the `ready` that have the reserve and the luck to breed.
#[inline(always)]
pub fn willing<B: Bits>(
    acting: Acting,
    species: &Species,
    here: Site<B>,
    mut ready: B,
    habitat_plane: impl Fn(usize) -> B,
    dice: &mut Dice<B>,
) -> B {
    if let Some(least) = &species.breed_reserve {
        ready = ready & here.counter(&species.reserve).at_least(least);
    }
    if acting.is_plain {
        return species.breed_chance.even.happens(ready, dice);
    }
    species.breed_chance.happens(
        ready,
        habitat_plane,
        #[inline(always)]
        |plane| here.get(plane),
        dice,
    )
}
