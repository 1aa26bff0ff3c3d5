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

pub use breed::{breed, find_breeders};
pub use finish::finish;
pub use infect::{has_carriers, infect};
pub use newcomers::draw_levels;
pub use walk::{can_move_in_bulk, move_creatures, move_in_bulk};

use super::local::LocalChance;
use super::rules::{Group, Rules, Species};
use super::site::Site;
use super::sums::Sums;
use crate::bits::{Bits, Dice};
use crate::model::{Birth, Total};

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

/// The group whose phase it is.
#[derive(Clone, Copy)]
pub struct Acting<'a> {
    rules: &'a Rules,
    group: &'a Group,
    members: &'a [Species],
    shows_species: bool,
    /// Where it is true, the compiler knows it, and drops the rules that a plain group lacks.
    is_plain: bool,
}

impl<'a> Acting<'a> {
    /// `IS_PLAIN` may be true only for a plain group.
    #[inline(always)]
    pub fn new<const IS_PLAIN: bool>(rules: &'a Rules, group: &'a Group) -> Self {
        let members = match IS_PLAIN {
            true => std::slice::from_ref(&rules.species[group.members.start]),
            false => rules.members(group),
        };
        Self {
            rules,
            group,
            members,
            shows_species: !IS_PLAIN && group.shows_species,
            is_plain: IS_PLAIN,
        }
    }

    /// As [`Site::draw`].
    #[inline(always)]
    fn draw<B: Bits>(self, chance: &LocalChance, here: Site<B>, lanes: B, dice: &mut Dice<B>) -> B {
        if self.is_plain {
            chance.even.happens(lanes, dice)
        } else {
            here.draw(chance, lanes, dice)
        }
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
pub fn start<B: Bits>(rules: &Rules, here: Site<B>, dice: &mut Dice<B>, sums: &mut Sums<B>) {
    if let Some(resting) = rules.planes.resting {
        here.take(resting);
    }
    let Some(plants) = &rules.plants else { return };
    let due = here.tick(&plants.waited, here.get(plants.bare));
    let grown = here.draw(&plants.regrow_chance, due, dice);
    here.counter(&plants.waited).reset(grown);
    here.clear(plants.bare, grown);
    here.set(plants.plant, grown);
    sums.add(plants.index, Total::Births, grown);
}

/// Returns the lanes whose creature, if there is one, is not new to its species in this turn.
#[inline(always)]
fn awake<B: Bits>(rules: &Rules, here: Site<B>) -> B {
    match rules.planes.resting {
        Some(resting) => !here.get(resting),
        None => !B::none(),
    }
}
