//! The Infect phase.

use super::{awake, newcomers};
use crate::bits::{Bits, Dice, any_of, both, either};
use crate::ecosystem::planes::{FIRST_SPECIES, NEWBORN};
use crate::ecosystem::rules::{Group, Rules};
use crate::ecosystem::site::Neighbours;
use crate::model::Totals;

/// Each creature tries every neighbour that it can infect. One that is infected changes at once.
#[inline(always)]
pub fn infect<B: Bits, const N: usize>(
    rules: &Rules,
    group: &Group,
    lanes: B,
    beside: &impl Neighbours<B, N>,
    dice: &mut Dice<B>,
    totals: &mut Totals,
) {
    let here = beside.here();
    for species in rules.members(group) {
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
            totals[infected.index].from_infection += hosts.count();
            newcomers::inherit(rules, species, infected, there, hosts, dice);
            for &host in &infection.hosts {
                let changed = hosts & there.get(FIRST_SPECIES + host);
                hosts = hosts & !changed;
                totals[host].infected += changed.count();
                newcomers::change_species(rules, &rules.species[host], infected, there, changed);
            }
        }
    }
}
