//! The inner loops, which take each phase over the sites of one piece.
//!
//! Everything under [`Bits::out_of_line`] is inlined, so that it is compiled once for each kind of
//! vector. The rules are not constants, so there are few copies.

use std::ops::Range;

use super::bands::Piece;
use super::engine::{Engine, Geometry};
use super::packed::Packing;
use super::phases::{self, Phase};
use super::rules::{Group, Rules};
use super::site::{Neighbours, Window};
use super::tiled::Tiling;
use crate::bits::{Bits, Dice, Job, Stream, vectors};
use crate::model::Totals;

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
            planes: engine.rules.planes.count() as u32,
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
                    Phase::Move(group) => {
                        player.visit::<MOVE>(group, sites, shuffler, dice, totals)
                    }
                    Phase::Infect(group) => {
                        player.visit::<INFECT>(group, sites, shuffler, dice, totals)
                    }
                    Phase::Breed(group) => {
                        player.visit::<BREED>(group, sites, shuffler, dice, totals)
                    }
                    Phase::Finish(group) => player.finish(group, sites, dice, totals),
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

/// The phases that reach the neighbours, each of which has loops of its own.
const MOVE: u8 = 0;
const INFECT: u8 = 1;
const BREED: u8 = 2;

#[derive(Clone, Copy)]
struct Player<'a, B> {
    engine: &'a Engine,
    window: Window<'a, B>,
}

impl<'a, B: Bits> Player<'a, B> {
    fn start(self, sites: Sites, dice: &mut Dice<B>, totals: &mut Totals) {
        let rules = &self.engine.rules;
        B::out_of_line(
            #[inline(always)]
            move || {
                for site in sites {
                    phases::start(rules, self.window.site(site), dice, totals);
                }
            },
        );
    }

    /// Plays one of a group's phases, in a freshly drawn order.
    fn visit<const PHASE: u8>(
        self,
        group: usize,
        sites: Sites,
        shuffler: &mut Shuffler,
        dice: &mut Dice<B>,
        totals: &mut Totals,
    ) {
        let group = &self.engine.rules.groups[group];
        match &*self.engine.geometry {
            Geometry::Packed(packing) => {
                let order = shuffler.shuffle(0..packing.batches.len());
                self.visit_batches::<PHASE>(group, packing, order, dice, totals);
            }
            Geometry::Tiled(tiling) if self.engine.rules.neighbours == 4 => {
                self.visit_sites::<PHASE, 4>(group, tiling, shuffler.shuffle(sites), dice, totals);
            }
            Geometry::Tiled(tiling) => {
                self.visit_sites::<PHASE, 8>(group, tiling, shuffler.shuffle(sites), dice, totals);
            }
        }
    }

    fn visit_batches<const PHASE: u8>(
        self,
        group: &Group,
        packing: &Packing,
        order: &[u32],
        dice: &mut Dice<B>,
        totals: &mut Totals,
    ) {
        let (rules, sites) = (&self.engine.rules, [self.window.site(0), self.window.site(1)]);
        B::out_of_line(
            #[inline(always)]
            move || {
                for &batch in order {
                    let batch = &packing.batches[batch as usize];
                    let (lanes, beside) =
                        (B::from_words(&batch.lanes), packing.neighbours(batch.site, sites));
                    act::<B, PHASE, 4>(rules, group, lanes, &beside, dice, totals);
                }
            },
        );
    }

    fn visit_sites<const PHASE: u8, const N: usize>(
        self,
        group: &Group,
        tiling: &Tiling,
        order: &[u32],
        dice: &mut Dice<B>,
        totals: &mut Totals,
    ) {
        let (rules, window) = (&self.engine.rules, self.window);
        B::out_of_line(
            #[inline(always)]
            move || {
                for &site in order {
                    let beside = tiling.neighbours(site as usize, &window);
                    act::<B, PHASE, N>(rules, group, !B::none(), &beside, dice, totals);
                }
            },
        );
    }

    fn finish(self, group: usize, sites: Sites, dice: &mut Dice<B>, totals: &mut Totals) {
        let rules = &self.engine.rules;
        let group = &rules.groups[group];
        B::out_of_line(
            #[inline(always)]
            move || {
                for site in sites {
                    phases::finish(rules, group, self.window.site(site), dice, totals);
                }
            },
        );
    }
}

#[inline(always)]
fn act<B: Bits, const PHASE: u8, const N: usize>(
    rules: &Rules,
    group: &Group,
    lanes: B,
    beside: &impl Neighbours<B, N>,
    dice: &mut Dice<B>,
    totals: &mut Totals,
) {
    if const { PHASE == MOVE } {
        phases::move_creatures(rules, group, lanes, beside, dice, totals);
    } else if const { PHASE == INFECT } {
        phases::infect(rules, group, lanes, beside, dice, totals);
    } else {
        phases::breed(rules, group, lanes, beside, dice);
    }
}
