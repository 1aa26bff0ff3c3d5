//! Counts cells by whole planes, for measures and for actions.

use super::grid::Grid;
use super::local::{HabitatSet, four_values};
use super::planes::{FIRST_SPECIES, OCCUPIED};
use super::rules::Rules;
use crate::bits::{Bits, Job};
use crate::model::{Cells, Holding, LEVELS};

pub struct CountCells<'a>(pub &'a Grid, pub &'a Rules, pub Cells);

impl Job for CountCells<'_> {
    type Output = u32;

    fn run<Narrow: Bits, B: Bits>(self) -> u32 {
        let Self(grid, rules, Cells { holding, habitats }) = self;
        let habitats = HabitatSet::new(rules.planes.habitat.clone(), habitats);
        B::out_of_line(
            #[inline(always)]
            || {
                let mut count = 0;
                for site in grid.sites() {
                    let site: &[B] = bytemuck::cast_slice(site);
                    let mark = rules.planes.mark.map_or(B::none(), |plane| site[plane]);
                    let lanes = match holding {
                        Holding::Nothing => !site[OCCUPIED],
                        Holding::Series(series) if series == rules.species.len() => {
                            site[rules.planes.plants]
                        }
                        Holding::Series(species) => site[FIRST_SPECIES + species],
                        Holding::Marked(species) => site[FIRST_SPECIES + species] & mark,
                        Holding::Unmarked(species) => site[FIRST_SPECIES + species] & !mark,
                        Holding::NoRock => {
                            let mut lanes = !site[OCCUPIED];
                            for species in &rules.species {
                                lanes = lanes | site[species.plane];
                            }
                            lanes
                        }
                    };
                    let wanted = habitats.lanes(
                        #[inline(always)]
                        |plane| site[plane],
                    );
                    count += (lanes & wanted).count();
                }
                count as u32
            },
        )
    }
}

/// Counts the creatures of a species with a trait at each level.
pub struct CountLevels<'a>(pub &'a Grid, pub &'a Rules, pub usize);

impl Job for CountLevels<'_> {
    type Output = [u32; LEVELS];

    fn run<Narrow: Bits, B: Bits>(self) -> Self::Output {
        let Self(grid, rules, species) = self;
        B::out_of_line(
            #[inline(always)]
            || {
                let mut counts = [0; LEVELS];
                for site in grid.sites() {
                    let site: &[B] = bytemuck::cast_slice(site);
                    let (members, digits) =
                        (site[FIRST_SPECIES + species], &site[rules.planes.level.clone()]);
                    let (low, high) =
                        (four_values(digits[0], digits[1]), four_values(digits[2], digits[3]));
                    for (level, count) in counts.iter_mut().enumerate() {
                        *count += (members & high[level / 4] & low[level % 4]).count() as u32;
                    }
                }
                counts
            },
        )
    }
}
