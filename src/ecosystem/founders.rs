//! Fills a grid for turn 0.

use super::grid::Grid;
use super::phases::draw_levels;
use super::planes::{ARRIVED, OCCUPIED, Timer};
use super::rules::{Rules, Species};
use super::site::Site;
use crate::bits::{Bits, Dice, Digits, Portable, Stream, WIDE, mark_evenly, vectors};
use crate::model::{Ages, Model};

/// This happens once, so it is not worth a copy for each kind of vector.
type Lanes = Portable<WIDE>;

/// Puts `wanted` creatures in some of the `free` cells that are open to them, with every
/// arrangement equally likely.
pub fn scatter(grid: &mut Grid, species: &Species, wanted: u64, free: u64, stream: &mut Stream) {
    // Nobody has arrived between turns, so that plane is free to hold the marks.
    mark_evenly(wanted, free, stream, |visit| {
        for site in grid.sites_mut() {
            let plane = |plane: usize| Portable::<WIDE>(site.as_chunks().0[plane]);
            let open = species.open.as_ref().map_or(!Lanes::none(), |open| open.lanes(plane));
            for (word, open) in open.0.into_iter().enumerate() {
                visit(open & !site[OCCUPIED * WIDE + word], &mut site[ARRIVED * WIDE + word]);
            }
        }
    });
    for site in grid.sites_mut() {
        for word in 0..WIDE {
            let marks = std::mem::take(&mut site[ARRIVED * WIDE + word]);
            site[OCCUPIED * WIDE + word] |= marks;
            site[species.plane * WIDE + word] |= marks;
        }
    }
}

/// Sets every creature's timers and level, and sows the plants. It returns the number of plants.
pub fn sow_and_set_timers(grid: &mut Grid, model: &Model, rules: &Rules, stream: Stream) -> u32 {
    let (dice, mut plant_count) = (&mut Dice::<Lanes>::new(stream), 0);
    let cover = rules.planes.chance(model, model.species.len(), "cover");
    for words in grid.sites_mut() {
        let here = Site::<Lanes>(vectors(words));
        for species in &rules.species {
            let founders = here.get(species.plane);
            here.counter(&species.reserve).assign(&species.reserve.most_digits, founders);
            if model.ages == Ages::Mixed {
                draw(&species.since_breeding, here, founders, dice);
                if species.has_lifespan {
                    draw(&species.age, here, founders, dice);
                }
            }
            draw_levels(rules, species, here, founders, dice);
        }
        if let Some(plants) = &rules.plants {
            let sown = here.draw(&cover, here.get(plants.bare), dice);
            here.set(plants.plant, sown);
            here.clear(plants.bare, sown);
            draw(&plants.waited, here, here.get(plants.bare), dice);
            plant_count += sown.count() as u32;
        }
    }
    plant_count
}

/// Sets a timer in each of `lanes` to a number drawn evenly from its range.
fn draw(timer: &Timer, here: Site<Lanes>, mut lanes: Lanes, dice: &mut Dice<Lanes>) {
    let counter = here.counter(timer);
    // If the range fills the digits, no draw is too high.
    let past_range = timer.most.wrapping_add(1);
    let too_high = (past_range & timer.most != 0).then(|| Digits::of(past_range));
    while lanes.any() {
        for plane in counter.0 {
            plane.set(plane.get().with(lanes, dice.random_bits()));
        }
        lanes = too_high.as_ref().map_or(Lanes::none(), |least| lanes & counter.at_least(least));
    }
}
