//! The Move phase: hunting, walking and grazing.

use super::breed::willing;
use super::{Acting, awake, newcomers};
use crate::bits::{Bits, Chance, Dice, any_of, both, choose_any, choose_one, either};
use crate::ecosystem::packed::Packing;
use crate::ecosystem::planes::{ARRIVED, FIRST_SPECIES, NEWBORN, OCCUPIED};
use crate::ecosystem::rules::{Group, Plants, Rules, Species};
use crate::ecosystem::site::{Neighbours, Site};
use crate::ecosystem::sums::Sums;
use crate::model::{Birth, Movement, Total};

/// What some of a site's creatures do in their Move.
#[derive(Clone, Copy)]
struct Moves<B, const N: usize> {
    /// Those whose Move it is.
    lanes: B,
    steps: [B; N],
    catchers: B,
    /// Those that leave a newborn behind, and those of them whose reserve was odd.
    parents: B,
    odd: B,
}

/// A creature with prey beside it tries to catch one. Any other moves as its species does.
#[inline(always)]
pub fn move_creatures<B: Bits, const N: usize>(
    acting: Acting,
    lanes: B,
    beside: &impl Neighbours<B, N>,
    dice: &mut Dice<B>,
    sums: &mut Sums<B>,
) {
    let mut moves = decide(acting, lanes, beside, dice, sums);
    feed_and_ready(acting, &mut moves, beside, dice);
    beside.send(&moves.steps, ARRIVED, acting.group.carried.clone());
    beside.here().clear(OCCUPIED, any_of(&moves.steps) & !moves.parents);
    leave(acting, &moves, beside.here(), dice, sums);
}

/// Whether [`move_in_bulk`] gives a group the same result as [`move_creatures`] does. It does if
/// nothing but a creature's timer decides whether it leaves its cell empty.
pub fn can_move_in_bulk(rules: &Rules, group: &Group) -> bool {
    let species = &rules.species[group.members.start];
    let breeds_by_timer = species.breed_chance.is(Chance::ALWAYS)
        && species.breed_reserve.is_none()
        && species.mutation.is_none();
    group.is_plain && (species.birth != Some(Birth::Behind) || breeds_by_timer)
}

/// Plays a whole Move on a packed grid. The batches only decide, and mark the cells that they fill
/// and empty. The timers, which are most of the work, then follow for all of them at once.
#[inline(always)]
pub fn move_in_bulk<B: Bits>(
    acting: Acting,
    packing: &Packing,
    sites: [Site<B>; 2],
    order: &[u32],
    dice: &mut Dice<B>,
    sums: &mut Sums<B>,
) {
    let (species, none) = (&acting.members[0], B::none());
    let mut all =
        [Moves { lanes: none, steps: [none; 4], catchers: none, parents: none, odd: none }; 2];
    let mut ready = [none; 2];
    if species.birth == Some(Birth::Behind) {
        for (ready, site) in ready.iter_mut().zip(sites) {
            *ready = site
                .counter(&species.since_breeding)
                .has_reached(&species.since_breeding.most_digits);
        }
    }
    for &batch in order {
        let batch = &packing.batches[batch as usize];
        let (beside, all) = (packing.neighbours(batch.site, sites), &mut all[batch.site % 2]);
        let moves = decide(acting, B::from_words(&batch.lanes), &beside, dice, sums);
        beside.send(&moves.steps, ARRIVED, 0..0);
        beside.here().clear(OCCUPIED, any_of(&moves.steps) & !ready[batch.site % 2]);
        (all.lanes, all.catchers) = (all.lanes | moves.lanes, all.catchers | moves.catchers);
        all.steps = either(all.steps, moves.steps);
    }
    for (site, moves) in all.iter_mut().enumerate() {
        feed_and_ready(acting, moves, &packing.neighbours(site, sites), dice);
    }
    packing.carry(sites, [&all[0].steps, &all[1].steps], acting.group.carried.clone());
    for (moves, site) in all.iter().zip(sites) {
        leave(acting, moves, site, dice, sums);
    }
}

/// Chooses the steps of those of `lanes` that have yet to move, and lets some prey escape.
#[inline(always)]
fn decide<B: Bits, const N: usize>(
    acting: Acting,
    lanes: B,
    beside: &impl Neighbours<B, N>,
    dice: &mut Dice<B>,
    sums: &mut Sums<B>,
) -> Moves<B, N> {
    let here = beside.here();
    let mut lanes = lanes & awake(acting.rules, here);
    if acting.shows_species {
        lanes = lanes & !here.get(ARRIVED);
    }
    let (mut steps, mut catchers) = choose_steps(acting, lanes, beside, dice);
    for &prey in if acting.is_plain { &[][..] } else { &acting.group.watched_prey } {
        let prey = &acting.rules.species[prey];
        // A hunter with one kind of prey need not look at what it has caught.
        let caught = match acting.members {
            [hunter] if hunter.prey.len() == 1 => catchers,
            _ => catchers & beside.gather(&steps, prey.plane),
        };
        let escaped = prey.escape_chance.happens(
            caught,
            #[inline(always)]
            |plane| beside.gather(&steps, plane),
            #[inline(always)]
            |plane| beside.gather(&steps, plane),
            dice,
        );
        (steps, catchers) = (both(steps, [!escaped; N]), catchers & !escaped);
        if acting.shows_species {
            sums.add(prey.index, Total::Eaten, caught & !escaped);
        }
    }
    Moves { lanes, steps, catchers, parents: B::none(), odd: B::none() }
}

/// Brings the creatures' reserves and timers up to date before they step, and finds the parents.
#[inline(always)]
fn feed_and_ready<B: Bits, const N: usize>(
    acting: Acting,
    moves: &mut Moves<B, N>,
    beside: &impl Neighbours<B, N>,
    dice: &mut Dice<B>,
) {
    let (here, Moves { lanes, steps, catchers, .. }) = (beside.here(), *moves);
    for species in acting.members {
        let movers = lanes & here.get(species.plane);
        let grazers = match &acting.rules.plants {
            Some(plants) if species.grazes && (species.starves || acting.shows_species) => {
                graze(acting, plants, movers & !catchers, &steps, beside)
            }
            _ => B::none(),
        };
        if species.starves {
            here.counter(&species.reserve).subtract_one(movers);
            have_meal(species, here, (movers & catchers) | grazers);
        }
        if species.birth == Some(Birth::Behind) {
            let ready = any_of(&steps) & here.tick(&species.since_breeding, movers);
            // The habitat that counts is the one that it steps into.
            let parents = willing(
                acting,
                species,
                here,
                ready,
                #[inline(always)]
                |plane| beside.gather(&steps, plane),
                dice,
            );
            here.counter(&species.since_breeding).reset(parents);
            moves.parents = moves.parents | parents;
            if species.shares_reserve {
                // The parent leaves with the larger half, and the smaller stays behind.
                let odd = here.counter(&species.reserve).halve(parents);
                here.counter(&species.reserve).add_one(odd);
                moves.odd = moves.odd | odd;
            }
        }
    }
}

/// Takes the creatures that have stepped out of their cells, and leaves the newborn there.
#[inline(always)]
fn leave<B: Bits, const N: usize>(
    acting: Acting,
    moves: &Moves<B, N>,
    here: Site<B>,
    dice: &mut Dice<B>,
    sums: &mut Sums<B>,
) {
    // A newborn's species must not be taken for that of a creature that has left.
    let mut vacated = any_of(&moves.steps);
    for species in acting.members {
        let left = vacated & here.get(species.plane);
        vacated = vacated & !left;
        here.clear(species.plane, left);
        if species.birth != Some(Birth::Behind) {
            continue;
        }
        if species.shares_reserve {
            here.counter(&species.reserve).subtract_one(moves.odd & left);
        }
        let nests = moves.parents & left;
        let mut mutants = B::none();
        if let Some((mutant, chance)) = species.mutation {
            mutants = chance.happens(nests, dice);
            // A mutant can be hunted at once, even by its parent's kind.
            here.set(FIRST_SPECIES + mutant, mutants);
        }
        if acting.shows_species {
            newcomers::raise(acting, species, here, nests, mutants, dice, sums);
        } else {
            here.set(NEWBORN, nests);
        }
    }
}

/// Returns the steps that the group's `unmoved` creatures choose, and those of them that catch prey.
#[inline(always)]
fn choose_steps<B: Bits, const N: usize>(
    acting: Acting,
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
    let hides_prey = B::splat(if acting.shows_species { 0 } else { u64::MAX });
    let (mut choosers, mut catchers) = (B::none(), B::none());
    // A creature chooses among its options, and goes if its choice is one of its goals.
    let (mut options, mut goals) = ([B::none(); N], [B::none(); N]);
    for species in acting.members {
        let movers = unmoved & here.get(species.plane);
        let (mut prey, mut empty) = ([B::none(); N], empty);
        for &other in &species.prey {
            let uneaten = beside.find(
                #[inline(always)]
                |there| there.get(FIRST_SPECIES + other) & !(there.get(ARRIVED) & hides_prey),
            );
            prey = either(prey, uneaten);
        }
        if let Some(open) = species.open.as_ref().filter(|_| !acting.is_plain) {
            let open = beside.find_in(open);
            (prey, empty) = (both(prey, open), both(empty, open));
        }
        let hunters = movers & any_of(&prey);
        let lucky = acting.draw(&species.catch_chance, here, hunters, dice);
        let walkers = match acting.is_plain {
            true => movers & !hunters,
            false => here.draw(&species.move_chance, movers & !hunters, dice),
        };
        let walks = match species.movement {
            Movement::Wander => [walkers; N],
            Movement::Roam => both([walkers; N], empty),
            Movement::Stay => [B::none(); N],
        };
        if acting.is_plain {
            (options, goals) = (either(prey, walks), either(prey, empty));
        } else {
            let prey = both(prey, [movers; N]);
            options = either(options, either(prey, walks));
            goals = either(goals, either(prey, both(walks, empty)));
        }
        (choosers, catchers) = (choosers | lucky | walkers, catchers | lucky);
    }
    let chosen = match acting.group.only_wanders {
        true => choose_any(choosers, dice),
        false => choose_one(choosers, options, dice),
    };
    (both(chosen, goals), catchers)
}

/// Returns those of the `hungry` that end their move on a plant.
#[inline(always)]
fn graze<B: Bits, const N: usize>(
    acting: Acting,
    plants: &Plants,
    hungry: B,
    steps: &[B; N],
    beside: &impl Neighbours<B, N>,
) -> B {
    let here = beside.here();
    let staying = hungry & !any_of(steps) & here.get(plants.plant);
    let stepping = hungry & beside.gather(steps, plants.plant);
    if acting.shows_species {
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
