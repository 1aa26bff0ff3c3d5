//! Brings a grid from one set of rules to another, by whole planes.

use std::cell::Cell;

use super::grid::Grid;
use super::planes::{FIRST_SPECIES, Timer};
use super::rules::Rules;
use super::site::Site;
use crate::bits::{Bits, Counter, Digits, Job, vectors};
use crate::machine::OutOfMemory;

/// Each timer under the old rules and the new, with the plane of the cells that have it.
fn timers<'a>(old: &'a Rules, new: &'a Rules) -> Vec<TimerChange<'a>> {
    let mut timers = Vec::new();
    for (old, new) in old.species.iter().zip(&new.species) {
        let change = |old, new_timer, is_reserve| TimerChange {
            holders: new.plane,
            old,
            new: new_timer,
            is_reserve,
        };
        timers.push(change(&old.reserve, &new.reserve, true));
        timers.push(change(&old.since_breeding, &new.since_breeding, false));
        timers.push(change(&old.age, &new.age, false));
    }
    timers.extend(old.plants.iter().zip(&new.plants).map(|(old, new)| TimerChange {
        holders: new.bare,
        old: &old.waited,
        new: &new.waited,
        is_reserve: false,
    }));
    timers
}

struct TimerChange<'a> {
    holders: usize,
    old: &'a Timer,
    new: &'a Timer,
    is_reserve: bool,
}

/// Copies a grid into one whose sites have more room.
pub fn widened(grid: &Grid, old: &Rules, new: &Rules) -> Result<Grid, OutOfMemory> {
    let mut wider = Grid::empty(grid.layout, new)?;
    let mut whole: Vec<_> =
        (0..FIRST_SPECIES + old.species.len()).map(|plane| (plane, plane)).collect();
    for (old, new) in old.plants.iter().zip(&new.plants) {
        whole.extend([(old.plant, new.plant), (old.bare, new.bare)]);
    }
    whole.extend(old.planes.mark.zip(new.planes.mark));
    whole.extend(old.planes.level.clone().zip(new.planes.level.clone()));
    whole.extend(old.planes.habitat.clone().zip(new.planes.habitat.clone()));
    let timers = timers(old, new);
    for (from, to) in grid.sites().zip(wider.sites_mut()) {
        let (from, to): (&[Plane], &mut [Plane]) = (from.as_chunks().0, to.as_chunks_mut().0);
        whole.iter().for_each(|&(old, new)| to[new] = from[old]);
        for TimerChange { holders, old, new, .. } in &timers {
            for (old, new) in old.planes.clone().zip(new.planes.clone()) {
                to[new] = std::array::from_fn(|word| {
                    to[new][word] | (from[old][word] & to[*holders][word])
                });
            }
        }
    }
    Ok(wider)
}

type Plane = [u64; crate::bits::WIDE];

/// Brings the timers of a grid that is laid out for the new rules into their new ranges.
pub struct FitTimers<'a> {
    pub grid: &'a mut Grid,
    pub old: &'a Rules,
    pub new: &'a Rules,
}

impl Job for FitTimers<'_> {
    type Output = ();

    fn run<Narrow: Bits, Wide: Bits>(self) {
        let mut timers = timers(self.old, self.new);
        timers.retain(|timer| {
            timer.new.most < timer.old.most || (timer.is_reserve && timer.new.most > timer.old.most)
        });
        for timer in timers {
            // A creature keeps its hunger, which is what its reserve lacks of being full.
            let gain = timer.new.most.wrapping_sub(timer.old.most);
            let [gain, least_to_last, one] = [gain, 1_u8.wrapping_sub(gain), 1].map(Digits::of);
            let sites = self.grid.sites_mut();
            Wide::out_of_line(
                #[inline(always)]
                || {
                    for words in sites {
                        let planes: &[Cell<Wide>] = vectors(words);
                        let (holders, counter) = (
                            Site(planes).get(timer.holders),
                            Counter(&planes[timer.new.planes.clone()]),
                        );
                        if !timer.is_reserve || timer.new.most == 0 {
                            let most = &timer.new.most_digits;
                            counter.assign(most, holders & counter.at_least(most));
                        } else if timer.new.most < timer.old.most {
                            let starving = holders & !counter.at_least(&least_to_last);
                            counter.add(&gain, holders);
                            counter.assign(&one, starving);
                        } else {
                            counter.add(&gain, holders);
                        }
                    }
                },
            );
        }
    }
}
