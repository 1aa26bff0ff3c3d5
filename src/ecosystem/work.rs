//! The inner loops, which take each phase over the sites of one piece.
//!
//! Everything under [`Bits::out_of_line`] is inlined, so that it is compiled once for each kind of
//! vector. The rules are not constants, so there are few copies.

use std::ops::Range;

use super::bands::Piece;
use super::engine::{Engine, Geometry};
use super::packed::Packing;
use super::phases::{self, Acting, Phase};
use super::rules::Group;
use super::site::{Neighbours, Site, Window};
use super::sums::Sums;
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
        let (player, mut few, mut many) = (Player { engine, window }, [0; _], Vec::new());
        let sums = &mut Sums::new();
        for (piece, stream) in pieces {
            let shuffler = &mut Shuffler { stream: *stream, few: &mut few, many: &mut many };
            let dice = &mut B::out_of_line(
                #[inline(always)]
                || Dice::new(stream.branch(0)),
            );
            for (number, &phase) in engine.phases.iter().enumerate() {
                let rows = engine.bands.rows(piece, number);
                let sites = Sites { numbers: rows.start * columns..rows.end * columns, all_sites };
                match phase {
                    Phase::Start => player.start(sites, dice, sums),
                    Phase::Move(group) => player.visit::<MOVE>(group, sites, shuffler, dice, sums),
                    Phase::Infect(group) => {
                        player.visit::<INFECT>(group, sites, shuffler, dice, sums)
                    }
                    Phase::Breed(group) => {
                        player.visit::<BREED>(group, sites, shuffler, dice, sums)
                    }
                    Phase::Finish(group) => player.finish(group, sites, dice, sums),
                }
            }
        }
        B::out_of_line(
            #[inline(always)]
            || {
                sums.add_to(
                    totals,
                    engine.rules.species.len() + usize::from(engine.rules.plants.is_some()),
                )
            },
        );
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
    /// A very small world's turn is so short that an allocation would show.
    few: &'a mut [u32; 64],
    many: &'a mut Vec<u32>,
}

impl Shuffler<'_> {
    #[inline]
    fn shuffle(&mut self, numbers: impl ExactSizeIterator<Item = usize>) -> &[u32] {
        let order = self.few.get_mut(..numbers.len()).unwrap_or_else(|| {
            self.many.resize(numbers.len(), 0);
            self.many
        });
        self.stream.shuffle(numbers.map(|number| number as u32), order);
        order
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
    fn start(self, sites: Sites, dice: &mut Dice<B>, sums: &mut Sums<B>) {
        let rules = &self.engine.rules;
        B::out_of_line(
            #[inline(always)]
            move || {
                for site in sites {
                    phases::start(rules, self.window.site(site), dice, sums);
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
        sums: &mut Sums<B>,
    ) {
        let group = &self.engine.rules.groups[group];
        // Few processors use the fallback, so it does without the copies for plain groups.
        if const { PHASE != INFECT && !B::IS_FALLBACK } && group.is_plain {
            self.visit_as::<PHASE, true>(group, sites, shuffler, dice, sums);
        } else {
            self.visit_as::<PHASE, false>(group, sites, shuffler, dice, sums);
        }
    }

    fn visit_as<const PHASE: u8, const IS_PLAIN: bool>(
        self,
        group: &Group,
        sites: Sites,
        shuffler: &mut Shuffler,
        dice: &mut Dice<B>,
        sums: &mut Sums<B>,
    ) {
        match &*self.engine.geometry {
            Geometry::Packed(packing) => {
                let order = shuffler.shuffle(0..packing.batches.len());
                if const { PHASE == MOVE } && phases::can_move_in_bulk(&self.engine.rules, group) {
                    self.move_in_bulk(group, packing, order, dice, sums);
                } else {
                    self.visit_batches::<PHASE, IS_PLAIN>(group, packing, order, dice, sums);
                }
            }
            Geometry::Tiled(tiling) if self.engine.rules.neighbours == 4 => {
                self.visit_sites::<PHASE, 4, IS_PLAIN>(
                    group,
                    tiling,
                    shuffler.shuffle(sites),
                    dice,
                    sums,
                );
            }
            Geometry::Tiled(tiling) => {
                self.visit_sites::<PHASE, 8, IS_PLAIN>(
                    group,
                    tiling,
                    shuffler.shuffle(sites),
                    dice,
                    sums,
                );
            }
        }
    }

    fn move_in_bulk(
        self,
        group: &Group,
        packing: &Packing,
        order: &[u32],
        dice: &mut Dice<B>,
        sums: &mut Sums<B>,
    ) {
        let (rules, sites) = (&self.engine.rules, [self.window.site(0), self.window.site(1)]);
        B::out_of_line(
            #[inline(always)]
            move || {
                phases::move_in_bulk(
                    Acting::new::<true>(rules, group),
                    packing,
                    sites,
                    order,
                    dice,
                    sums,
                )
            },
        );
    }

    fn visit_batches<const PHASE: u8, const IS_PLAIN: bool>(
        self,
        group: &Group,
        packing: &Packing,
        order: &[u32],
        dice: &mut Dice<B>,
        sums: &mut Sums<B>,
    ) {
        let (rules, sites) = (&self.engine.rules, [self.window.site(0), self.window.site(1)]);
        B::out_of_line(
            #[inline(always)]
            move || {
                let acting = Acting::new::<IS_PLAIN>(rules, group);
                for &batch in order {
                    let batch = &packing.batches[batch as usize];
                    let (lanes, here) = (B::from_words(&batch.lanes), sites[batch.site % 2]);
                    act::<B, PHASE, 4, _>(
                        acting,
                        lanes,
                        here,
                        #[inline(always)]
                        || packing.neighbours(batch.site, sites),
                        dice,
                        sums,
                    );
                }
            },
        );
    }

    fn visit_sites<const PHASE: u8, const N: usize, const IS_PLAIN: bool>(
        self,
        group: &Group,
        tiling: &Tiling,
        order: &[u32],
        dice: &mut Dice<B>,
        sums: &mut Sums<B>,
    ) {
        let (rules, window) = (&self.engine.rules, self.window);
        B::out_of_line(
            #[inline(always)]
            move || {
                let acting = Acting::new::<IS_PLAIN>(rules, group);
                for &site in order {
                    let here = window.site(site as usize);
                    act::<B, PHASE, N, _>(
                        acting,
                        !B::none(),
                        here,
                        #[inline(always)]
                        || tiling.neighbours(site as usize, &window),
                        dice,
                        sums,
                    );
                }
            },
        );
    }

    fn finish(self, group: usize, sites: Sites, dice: &mut Dice<B>, sums: &mut Sums<B>) {
        let group = &self.engine.rules.groups[group];
        if const { !B::IS_FALLBACK } && group.is_plain {
            self.finish_sites::<true>(group, sites, dice, sums);
        } else {
            self.finish_sites::<false>(group, sites, dice, sums);
        }
    }

    fn finish_sites<const IS_PLAIN: bool>(
        self,
        group: &Group,
        sites: Sites,
        dice: &mut Dice<B>,
        sums: &mut Sums<B>,
    ) {
        let rules = &self.engine.rules;
        B::out_of_line(
            #[inline(always)]
            move || {
                let acting = Acting::new::<IS_PLAIN>(rules, group);
                for site in sites {
                    phases::finish(acting, self.window.site(site), dice, sums);
                }
            },
        );
    }
}

#[inline(always)]
fn act<B: Bits, const PHASE: u8, const N: usize, Beside: Neighbours<B, N>>(
    acting: Acting,
    lanes: B,
    here: Site<B>,
    find_neighbours: impl FnOnce() -> Beside,
    dice: &mut Dice<B>,
    sums: &mut Sums<B>,
) {
    if const { PHASE == MOVE } {
        phases::move_creatures(acting, lanes, &find_neighbours(), dice, sums);
    } else if const { PHASE == INFECT } {
        if phases::has_carriers(acting, lanes, here) {
            phases::infect(acting, lanes, &find_neighbours(), dice, sums);
        }
    } else {
        let breeders = phases::find_breeders(acting, lanes, here, dice);
        if breeders.all.any() {
            phases::breed(acting, breeders, &find_neighbours(), dice);
        }
    }
}
