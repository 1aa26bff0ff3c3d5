//! The Move phase: hunting, walking and grazing.

use super::breed::willing;
use super::{awake, newcomers};
use crate::bits::{Bits, Chance, Dice, any_of, both, choose_any, choose_one, either};
use crate::ecosystem::planes::{ARRIVED, FIRST_SPECIES, NEWBORN, OCCUPIED};
use crate::ecosystem::rules::{Group, Plants, Rules, Species};
use crate::ecosystem::site::{Neighbours, Site};
use crate::model::{Birth, Movement, Totals};

/// A creature with prey beside it tries to catch one. Any other moves as its species does.
#[inline(always)]
pub fn move_creatures<B: Bits, const N: usize>(
    rules: &Rules,
    group: &Group,
    lanes: B,
    beside: &impl Neighbours<B, N>,
    dice: &mut Dice<B>,
    totals: &mut Totals,
) {
    let here = beside.here();
    let unmoved = lanes & awake(rules, here) & !here.get(ARRIVED);
    let (mut steps, mut catchers) = choose_steps(rules, group, unmoved, beside, dice);
    for &prey in &group.watched_prey {
        let prey = &rules.species[prey];
        let caught = catchers & beside.gather(&steps, prey.plane);
        let escaped = prey.escape_chance.happens(
            caught,
            #[inline(always)]
            |plane| beside.gather(&steps, plane),
            #[inline(always)]
            |plane| beside.gather(&steps, plane),
            dice,
        );
        (steps, catchers) = (both(steps, [!escaped; N]), catchers & !escaped);
        if group.shows_species {
            totals[prey.index].eaten += (caught & !escaped).count();
        }
    }

    let moved = any_of(&steps);
    let (mut parents, mut odd) = (B::none(), B::none());
    for species in rules.members(group) {
        let movers = unmoved & here.get(species.plane);
        let grazers = match &rules.plants {
            Some(plants) if species.grazes && (species.starves || group.shows_species) => {
                graze(plants, group, movers & !catchers, &steps, beside)
            }
            _ => B::none(),
        };
        if species.starves {
            here.counter(&species.reserve).subtract_one(movers);
            have_meal(species, here, (movers & catchers) | grazers);
        }
        if species.birth == Some(Birth::Behind) {
            let ready = moved & here.tick(&species.since_breeding, movers);
            // The habitat that counts is the one that it steps into.
            let breeders = willing(
                species,
                here,
                ready,
                #[inline(always)]
                |plane| beside.gather(&steps, plane),
                dice,
            );
            here.counter(&species.since_breeding).reset(breeders);
            parents = parents | breeders;
            if species.shares_reserve {
                // The parent leaves with the larger half, and the smaller stays behind.
                let remainder = here.counter(&species.reserve).halve(breeders);
                here.counter(&species.reserve).add_one(remainder);
                odd = odd | remainder;
            }
        }
    }
    beside.send(&steps, ARRIVED, group.carried.clone());
    here.clear(OCCUPIED, moved & !parents);

    // A newborn's species must not be taken for that of a creature that has left.
    let mut vacated = moved;
    for species in rules.members(group) {
        let left = vacated & here.get(species.plane);
        vacated = vacated & !left;
        here.clear(species.plane, left);
        if species.birth == Some(Birth::Behind) {
            if species.shares_reserve {
                here.counter(&species.reserve).subtract_one(odd & left);
            }
            leave_young(rules, group, species, here, parents & left, dice, totals);
        }
    }
}

/// Returns the steps that the group's `unmoved` creatures choose, and those of them that catch prey.
#[inline(always)]
fn choose_steps<B: Bits, const N: usize>(
    rules: &Rules,
    group: &Group,
    unmoved: B,
    beside: &impl Neighbours<B, N>,
    dice: &mut Dice<B>,
) -> ([B; N], B) {
    let here = beside.here();
    let empty = beside.find(
        #[inline(always)]
        |there| !(there.get(OCCUPIED) | there.get(ARRIVED)),
    );
    // Unless species show at once, a creature that has arrived stands on the prey that it ate.
    let hides_prey = B::splat(if group.shows_species { 0 } else { u64::MAX });
    let (mut choosers, mut catchers) = (B::none(), B::none());
    // A creature chooses among its options, and goes if its choice is one of its goals.
    let (mut options, mut goals) = ([B::none(); N], [B::none(); N]);
    for species in rules.members(group) {
        let movers = unmoved & here.get(species.plane);
        let (mut prey, mut empty) = ([B::none(); N], empty);
        for &other in &species.prey {
            let uneaten = beside.find(
                #[inline(always)]
                |there| there.get(FIRST_SPECIES + other) & !(there.get(ARRIVED) & hides_prey),
            );
            prey = either(prey, uneaten);
        }
        if let Some(open) = &species.open {
            let open = beside.find_in(open);
            (prey, empty) = (both(prey, open), both(empty, open));
        }
        let hunters = movers & any_of(&prey);
        let lucky = here.draw(&species.catch_chance, hunters, dice);
        let walkers = here.draw(&species.move_chance, movers & !hunters, dice);
        let walks = match species.movement {
            Movement::Wander => [walkers; N],
            Movement::Roam => both([walkers; N], empty),
            Movement::Stay => [B::none(); N],
        };
        let prey = both(prey, [movers; N]);
        options = either(options, either(prey, walks));
        goals = either(goals, either(prey, both(walks, empty)));
        (choosers, catchers) = (choosers | lucky | walkers, catchers | lucky);
    }
    let chosen = match group.only_wanders {
        true => choose_any(choosers, dice),
        false => choose_one(choosers, options, dice),
    };
    (both(chosen, goals), catchers)
}

/// Returns those of the `hungry` that end their move on a plant.
#[inline(always)]
fn graze<B: Bits, const N: usize>(
    plants: &Plants,
    group: &Group,
    hungry: B,
    steps: &[B; N],
    beside: &impl Neighbours<B, N>,
) -> B {
    let here = beside.here();
    let staying = hungry & !any_of(steps) & here.get(plants.plant);
    let stepping = hungry & beside.gather(steps, plants.plant);
    if group.shows_species {
        // The grazer may be eaten before the finish, so its plant is marked as bare too until then.
        here.set(plants.bare, staying);
        beside.send(&both(*steps, [stepping; N]), plants.bare, 0..0);
    }
    staying | stepping
}

#[inline(always)]
fn have_meal<B: Bits>(species: &Species, here: Site<B>, eaters: B) {
    let reserve = here.counter(&species.reserve);
    let mut filled = eaters;
    if let Some(meal) = &species.meal {
        filled = eaters & reserve.at_least(&meal.fills_from);
        reserve.add(&meal.turns, eaters);
    }
    reserve.assign(&species.reserve.most_digits, filled);
}

/// Puts a newborn in each of the `nests`, which their parents have just left.
#[inline(always)]
fn leave_young<B: Bits>(
    rules: &Rules,
    group: &Group,
    parent: &Species,
    here: Site<B>,
    nests: B,
    dice: &mut Dice<B>,
    totals: &mut Totals,
) {
    let (mutant, chance) = parent.mutation.unwrap_or((parent.index, Chance::NEVER));
    let mutants = chance.happens(nests, dice);
    if group.shows_species {
        newcomers::raise(rules, parent, here, nests, mutants, dice, totals);
    } else {
        here.set(NEWBORN, nests);
        // A mutant can be hunted at once, even by its parent's kind.
        here.set(FIRST_SPECIES + mutant, mutants);
    }
}
