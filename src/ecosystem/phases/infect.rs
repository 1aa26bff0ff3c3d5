//! The Infect phase.

use super::{Acting, awake, newcomers};
use crate::bits::{Bits, Dice, any_of, both, either};
use crate::ecosystem::planes::{FIRST_SPECIES, NEWBORN};
use crate::ecosystem::site::{Neighbours, Site};
use crate::ecosystem::sums::Sums;
use crate::model::Total;

/// Whether any of `lanes` can infect. Where none can, nobody need look at the neighbours.
#[inline(always)]
pub fn has_carriers<B: Bits>(acting: Acting, lanes: B, here: Site<B>) -> bool {
    let mut carriers = B::none();
    for species in acting.members.iter().filter(|species| species.infection.is_some()) {
        carriers = carriers | here.get(species.plane);
    }
    (lanes & carriers).any()
}

/// Each creature tries every neighbour that it can infect. One that is infected changes at once.
#[inline(always)]
pub fn infect<B: Bits, const N: usize>(
    acting: Acting,
    lanes: B,
    beside: &impl Neighbours<B, N>,
    dice: &mut Dice<B>,
    sums: &mut Sums<B>,
) {
    let Acting { rules, .. } = acting;
    let here = beside.here();
    for species in acting.members {
        let Some(infection) = &species.infection else { continue };
        let carriers = lanes & awake(rules, here) & here.get(species.plane);
        if !carriers.any() {
            continue;
        }
        let mut struck = [B::none(); N];
        for &host in &infection.hosts {
            let hosts = beside.find(
                #[inline(always)]
                |there| there.get(FIRST_SPECIES + host),
            );
            struck = either(struck, both(hosts, [carriers; N]));
        }
        for tries in &mut struck {
            *tries = here.draw(&infection.chance, *tries, dice);
        }
        if !any_of(&struck).any() {
            continue;
        }
        let infected = &rules.species[infection.infected];
        let level = if infected.inherits.is_some() { rules.planes.level.clone() } else { 0..0 };
        beside.send(&struck, NEWBORN, level);
        for there in beside.sites() {
            let mut hosts = there.take(NEWBORN);
            if !hosts.any() {
                continue;
            }
            sums.add(infected.index, Total::FromInfection, hosts);
            newcomers::inherit(rules, species, infected, there, hosts, dice);
            for &host in &infection.hosts {
                let changed = hosts & there.get(FIRST_SPECIES + host);
                hosts = hosts & !changed;
                sums.add(host, Total::Infected, changed);
                newcomers::change_species(rules, &rules.species[host], infected, there, changed);
            }
        }
    }
}
