//! The rules: the phases of a turn.
//!
//! Each function acts on one site, whose cells lie so far apart that they share no neighbour. So
//! read a value of type `B` as "those of the cells where…", and an array of them as "those that
//! have, or chose, each direction".
//!
//! Moving and breeding flag the cells that they fill, which is why nobody acts twice. The finish
//! takes the flags away.

mod breed;
mod finish;
mod infect;
mod newcomers;
mod walk;

pub use breed::breed;
pub use finish::finish;
pub use infect::infect;
pub use newcomers::draw_levels;
pub use walk::move_creatures;

use super::rules::{Group, Rules};
use super::site::Site;
use crate::bits::{Bits, Dice};
use crate::model::{Birth, Totals};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Start,
    /// Each of these holds the index of a group.
    Move(usize),
    Infect(usize),
    Breed(usize),
    Finish(usize),
}

impl Phase {
    pub fn of_turn(rules: &Rules) -> Vec<Self> {
        let mut phases = Vec::new();
        phases.extend(
            (rules.plants.is_some() || rules.planes.resting.is_some()).then_some(Self::Start),
        );
        for (index, group) in rules.groups.iter().enumerate() {
            let members = || rules.members(group).iter();
            let infects = members().any(|species| species.infection.is_some());
            let breeds = members()
                .any(|species| matches!(species.birth, Some(Birth::Beside | Birth::Scatter)));
            phases.extend((!can_skip_move(rules, group)).then_some(Self::Move(index)));
            phases.extend(infects.then_some(Self::Infect(index)));
            phases.extend(breeds.then_some(Self::Breed(index)));
            phases.push(Self::Finish(index));
        }
        phases
    }

    /// Tells whether a cell can affect its neighbours, so that the order of the sites matters.
    pub fn reaches_neighbours(self) -> bool {
        matches!(self, Self::Move(_) | Self::Infect(_) | Self::Breed(_))
    }
}

/// Even a Move in which nothing happens draws random numbers. So a species that a released model
/// could have still plays it, or its seeds would give other worlds.
fn can_skip_move(rules: &Rules, group: &Group) -> bool {
    rules.members(group).iter().all(|species| {
        species.is_still() && (group.shows_species || species.birth != Some(Birth::Beside))
    })
}

/// The newcomers of the last turn wake, bare cells wait, and plants grow.
#[inline(always)]
pub fn start<B: Bits>(rules: &Rules, here: Site<B>, dice: &mut Dice<B>, totals: &mut Totals) {
    if let Some(resting) = rules.planes.resting {
        here.take(resting);
    }
    let Some(plants) = &rules.plants else { return };
    let due = here.tick(&plants.waited, here.get(plants.bare));
    let grown = here.draw(&plants.regrow_chance, due, dice);
    here.counter(&plants.waited).reset(grown);
    here.clear(plants.bare, grown);
    here.set(plants.plant, grown);
    totals[plants.index].births += grown.count();
}

/// Returns the lanes whose creature, if there is one, is not new to its species in this turn.
#[inline(always)]
fn awake<B: Bits>(rules: &Rules, here: Site<B>) -> B {
    match rules.planes.resting {
        Some(resting) => !here.get(resting),
        None => !B::none(),
    }
}
