//! The inner loops, which take each phase over the sites of one piece.
//!
//! Everything under [`Bits::out_of_line`] is inlined, so that it is compiled once for each kind of
//! vector. The rules are not constants, so there are few copies.

use std::ops::Range;

use super::bands::Piece;
use super::engine::{Engine, Geometry};
use super::packed::Packing;
use super::phases::{self, Count, Outcomes, Phase};
use super::rules::{Rules, Species};
use super::site::{Neighbours, Window};
use super::tiled::Tiling;
use crate::bits::{Bits, Dice, Job, Stream, vectors};
use crate::model::{MAX_SERIES, Totals};

/// The words of some rows of sites, which can run past the last row and on from the first.
pub struct Rows<'a> {
    pub first: usize,
    pub upper: &'a mut [u64],
    pub lower: &'a mut [u64],
}

/// Pieces to be played in order, each with its own stream. `rows` has every row that they touch.
pub struct Work<'a> {
    pub engine: &'a Engine,
    pub rows: Rows<'a>,
    pub pieces: &'a [(Piece, Stream)],
    pub totals: &'a mut Totals,
}

impl Job for Work<'_> {
    type Output = ();

    fn run<Narrow: Bits, Wide: Bits>(self) {
        self.play::<Wide>();
    }
}

impl Work<'_> {
    fn play<B: Bits>(self) {
        let Self { engine, rows, pieces, totals } = self;
        let (columns, all_sites) = (engine.layout.across.places, engine.layout.sites());
        let window = Window::<B> {
            first: rows.first * columns,
            upper: vectors(rows.upper),
            lower: vectors(rows.lower),
            planes: engine.rules.planes as u32,
        };
        let (player, mut order) = (Player { engine, window }, Vec::new());
        for (piece, stream) in pieces {
            let shuffler = &mut Shuffler { stream: *stream, order: &mut order };
            let dice = &mut B::out_of_line(
                #[inline(always)]
                || Dice::new(stream.branch(0)),
            );
            for (number, &phase) in engine.phases.iter().enumerate() {
                let rows = engine.bands.rows(piece, number);
                let sites = Sites { numbers: rows.start * columns..rows.end * columns, all_sites };
                match phase {
                    Phase::Start => player.start(sites, dice, totals),
                    Phase::Move(index) => player.visit::<MOVE>(index, sites, shuffler, dice),
                    Phase::Breed(index) => player.visit::<BREED>(index, sites, shuffler, dice),
                    Phase::Finish(index) => player.finish(index, sites, dice, totals),
                }
            }
        }
    }
}

/// Yields the numbers of some sites, going on from the first after the last.
#[derive(Clone)]
struct Sites {
    numbers: Range<usize>,
    all_sites: usize,
}

impl Iterator for Sites {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.numbers.next().map(|site| site.checked_sub(self.all_sites).unwrap_or(site))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.numbers.size_hint()
    }
}

impl ExactSizeIterator for Sites {}

/// Draws the orders of play, in storage that is used again.
struct Shuffler<'a> {
    stream: Stream,
    order: &'a mut Vec<u32>,
}

impl Shuffler<'_> {
    fn shuffle(&mut self, numbers: impl ExactSizeIterator<Item = usize>) -> &[u32] {
        self.stream.shuffle(numbers.map(|number| number as u32), self.order);
        self.order
    }
}

const MOVE: bool = true;
const BREED: bool = false;

#[derive(Clone, Copy)]
struct Player<'a, B> {
    engine: &'a Engine,
    window: Window<'a, B>,
}

impl<'a, B: Bits> Player<'a, B> {
    fn start(self, sites: Sites, dice: &mut Dice<B>, totals: &mut Totals) {
        let rules = &self.engine.rules;
        let grown = B::out_of_line(
            #[inline(always)]
            move || {
                let mut grown = Count::new();
                for site in sites {
                    grown.add(phases::start(rules, self.window.site(site), dice));
                }
                grown.sum()
            },
        );
        if let Some(plants) = &rules.plants {
            totals[plants.index].births += grown;
        }
    }

    /// Plays a species' move or its breeding, in a freshly drawn order.
    fn visit<const IS_MOVE: bool>(
        self,
        index: usize,
        sites: Sites,
        shuffler: &mut Shuffler,
        dice: &mut Dice<B>,
    ) {
        let species = &self.engine.rules.species[index];
        match &*self.engine.geometry {
            Geometry::Packed(packing) => {
                let order = shuffler.shuffle(0..packing.groups.len());
                self.visit_groups::<IS_MOVE>(species, packing, order, dice);
            }
            Geometry::Tiled(tiling) if self.engine.rules.neighbours == 4 => {
                self.visit_sites::<IS_MOVE, 4>(species, tiling, shuffler.shuffle(sites), dice);
            }
            Geometry::Tiled(tiling) => {
                self.visit_sites::<IS_MOVE, 8>(species, tiling, shuffler.shuffle(sites), dice);
            }
        }
    }

    fn visit_groups<const IS_MOVE: bool>(
        self,
        species: &Species,
        packing: &Packing,
        order: &[u32],
        dice: &mut Dice<B>,
    ) {
        let (rules, sites) = (&self.engine.rules, [self.window.site(0), self.window.site(1)]);
        B::out_of_line(
            #[inline(always)]
            move || {
                for &group in order {
                    let group = &packing.groups[group as usize];
                    let beside = packing.neighbours(group.site, sites);
                    act::<B, IS_MOVE, 4>(
                        rules,
                        species,
                        B::from_words(&group.lanes),
                        &beside,
                        dice,
                    );
                }
            },
        );
    }

    fn visit_sites<const IS_MOVE: bool, const N: usize>(
        self,
        species: &Species,
        tiling: &Tiling,
        order: &[u32],
        dice: &mut Dice<B>,
    ) {
        let (rules, window) = (&self.engine.rules, self.window);
        B::out_of_line(
            #[inline(always)]
            move || {
                for &site in order {
                    let beside = tiling.neighbours(site as usize, &window);
                    act::<B, IS_MOVE, N>(rules, species, !B::none(), &beside, dice);
                }
            },
        );
    }

    fn finish(self, index: usize, sites: Sites, dice: &mut Dice<B>, totals: &mut Totals) {
        let rules = &self.engine.rules;
        let species = &rules.species[index];
        B::out_of_line(
            #[inline(always)]
            move || {
                let none = Count::new();
                let mut outcomes = Outcomes {
                    eaten: [none; MAX_SERIES],
                    births: none,
                    mutants: none,
                    starved: none,
                    died_of_age: none,
                    died_by_chance: none,
                };
                for site in sites {
                    phases::finish(rules, species, self.window.site(site), dice, &mut outcomes);
                }
                for (tally, eaten) in totals[..=rules.species.len()].iter_mut().zip(&outcomes.eaten)
                {
                    tally.eaten += eaten.sum();
                }
                if let Some((other, _)) = species.mutation {
                    totals[other].births += outcomes.mutants.sum();
                }
                let tally = &mut totals[index];
                tally.births += outcomes.births.sum();
                tally.starved += outcomes.starved.sum();
                tally.died_of_age += outcomes.died_of_age.sum();
                tally.died_by_chance += outcomes.died_by_chance.sum();
            },
        );
    }
}

#[inline(always)]
fn act<B: Bits, const IS_MOVE: bool, const N: usize>(
    rules: &Rules,
    species: &Species,
    lanes: B,
    beside: &impl Neighbours<B, N>,
    dice: &mut Dice<B>,
) {
    if const { IS_MOVE } {
        phases::move_creatures(rules, species, lanes, beside, dice);
    } else {
        phases::breed(rules, species, lanes, beside, dice);
    }
}
