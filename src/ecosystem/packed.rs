//! A very small grid, packed into two sites: one for the even rows, and one for the odd.
//!
//! The cells of such a site are close together, so it acts in a few *batches* of cells that share no
//! neighbour. Here the batches of one site are digits, and those of the other are letters:
//!
//! ```text
//! 0 1 2 3 0 1 2 3
//! a b c d a b c d
//! 2 3 0 1 2 3 0 1
//! c d a b c d a b
//! ```
//!
//! That makes about half as many steps as tiles would, each with more cells.

use std::ops::Range;

use super::axis::Axis;
use super::layout::{LANES, Layout, Mask, add_lane, in_both};
use super::site::{Neighbours, Site};
use crate::bits::{Bits, Shift, WIDE};

pub struct Packing {
    pub batches: Vec<Batch>,
    /// For each site, the exits up, down, left and right.
    exits: [[Exit; 4]; 2],
    wraps: bool,
}

/// Some of a site's cells, which act at once.
pub struct Batch {
    pub site: usize,
    pub lanes: Mask,
}

/// Where the neighbours in one direction are. Most are a short shift away, but those across a
/// wrapped edge are a long shift away, in the opposite sense.
struct Exit {
    near: Shift,
    far: Shift,
    near_lanes: Mask,
    far_lanes: Mask,
}

impl Packing {
    pub fn new(layout: &Layout) -> Self {
        let (width, rows) = (layout.across.tiles, layout.down.tiles);
        let vertical = |edge: Option<usize>| Exit {
            near: Shift::new(WIDE, if edge.is_some() { width } else { 0 }),
            far: Shift::new(WIDE, (rows - 1) * width),
            near_lanes: layout.tile_rows(|row| Some(row) != edge),
            far_lanes: layout.tile_rows(|row| Some(row) == edge),
        };
        let horizontal = |edge: usize| Exit {
            near: Shift::new(WIDE, 1),
            far: Shift::new(WIDE, width - 1),
            near_lanes: layout.tile_columns(|column| column != edge),
            far_lanes: layout.tile_columns(|column| column == edge),
        };
        let exits = [[Some(0), None], [None, Some(rows - 1)]]
            .map(|[up, down]| [vertical(up), vertical(down), horizontal(0), horizontal(width - 1)]);
        Self { batches: batches(layout), exits, wraps: layout.across.wraps }
    }

    #[inline(always)]
    pub fn neighbours<'a, B>(&'a self, site: usize, sites: [Site<'a, B>; 2]) -> Packed<'a, B>
    where
        B: Bits,
    {
        let (centre, other) = (sites[site % 2], sites[1 - site % 2]);
        Packed { centre, other, exits: &self.exits[site % 2], wraps: self.wraps }
    }

    /// Copies `planes` along the steps of both sites at once, so that a cell can be both left and
    /// entered.
    #[inline(always)]
    pub fn carry<B: Bits>(&self, sites: [Site<B>; 2], steps: [&[B; 4]; 2], planes: Range<usize>) {
        let (even, odd) = (self.neighbours(0, sites), self.neighbours(1, sites));
        let (from_even, within_even) = even.deliver_all(!B::none(), steps[0]);
        let (from_odd, within_odd) = odd.deliver_all(!B::none(), steps[1]);
        let unentered = [!(within_even | from_odd), !(within_odd | from_even)];
        for (in_even, in_odd) in sites[0].0[planes.clone()].iter().zip(&sites[1].0[planes]) {
            let (from_even, within_even) = even.deliver_all(in_even.get(), steps[0]);
            let (from_odd, within_odd) = odd.deliver_all(in_odd.get(), steps[1]);
            in_even.set((in_even.get() & unentered[0]) | within_even | from_odd);
            in_odd.set((in_odd.get() & unentered[1]) | within_odd | from_even);
        }
    }
}

fn batches(layout: &Layout) -> Vec<Batch> {
    let (across, down) = (&layout.across, &layout.down);
    let pattern = Axis::new(layout.size.width, LANES, across.wraps);
    let mut masks = vec![[0; WIDE]; pattern.places.max(2)];
    for (x, (_, place)) in pattern.cells().enumerate() {
        for row in 0..down.tiles {
            // A row's pattern differs from those above and below, which may include the first.
            let meets_first = down.wraps && row + 1 == down.tiles && row % 2 == 0;
            let offset = if meets_first { masks.len() - 1 } else { row % 2 * (masks.len() / 2) };
            let batch = (place + offset) % masks.len();
            add_lane(&mut masks[batch], row * across.tiles + x);
        }
    }
    let mut batches = Vec::new();
    for site in 0..layout.sites() {
        let rows = layout.tile_rows(|row| down.is_on_grid(row, site));
        batches.extend(masks.iter().map(|mask| Batch { site, lanes: in_both(mask, &rows) }));
    }
    batches.retain(|batch| batch.lanes != [0; WIDE]);
    batches
}

/// The neighbours of a packed site. Those above and below are in the other site.
pub struct Packed<'a, B> {
    centre: Site<'a, B>,
    other: Site<'a, B>,
    exits: &'a [Exit; 4],
    wraps: bool,
}

/// Shifts lanes to the higher ones, or else to the lower.
#[inline(always)]
fn shifted<B: Bits>(lanes: B, by: &Shift, to_higher: bool) -> B {
    if to_higher { lanes.lanes_up(by) } else { lanes.lanes_down(by) }
}

impl<B: Bits> Packed<'_, B> {
    /// Brings the neighbours' bits in one direction to our lanes.
    #[inline(always)]
    fn fetch(&self, theirs: B, direction: usize) -> B {
        let (exit, is_before) = (&self.exits[direction], direction.is_multiple_of(2));
        let near = shifted(theirs, &exit.near, is_before) & B::from_words(&exit.near_lanes);
        if !self.wraps {
            return near;
        }
        near | (shifted(theirs, &exit.far, !is_before) & B::from_words(&exit.far_lanes))
    }

    /// Takes the bits of those that chose one direction to their neighbours' lanes.
    #[inline(always)]
    fn deliver(&self, ours: B, direction: usize) -> B {
        let (exit, is_before) = (&self.exits[direction], direction.is_multiple_of(2));
        if !self.wraps {
            return shifted(ours, &exit.near, !is_before);
        }
        let far = ours & B::from_words(&exit.far_lanes);
        shifted(ours ^ far, &exit.near, !is_before) | shifted(far, &exit.far, is_before)
    }

    /// Delivers in all the directions, and returns what reaches the other site and our own.
    #[inline(always)]
    fn deliver_all(&self, ours: B, [up, down, left, right]: &[B; 4]) -> (B, B) {
        (
            self.deliver(ours & *up, 0) | self.deliver(ours & *down, 1),
            self.deliver(ours & *left, 2) | self.deliver(ours & *right, 3),
        )
    }
}

impl<B: Bits> Neighbours<B, 4> for Packed<'_, B> {
    #[inline(always)]
    fn here(&self) -> Site<'_, B> {
        self.centre
    }

    #[inline(always)]
    fn find(&self, test: impl Fn(Site<B>) -> B) -> [B; 4] {
        let (other, centre) = (test(self.other), test(self.centre));
        [self.fetch(other, 0), self.fetch(other, 1), self.fetch(centre, 2), self.fetch(centre, 3)]
    }

    #[inline(always)]
    fn sites<'s>(&'s self) -> impl Iterator<Item = Site<'s, B>>
    where
        B: 's,
    {
        [self.centre, self.other].into_iter()
    }

    #[inline(always)]
    fn send(&self, chosen: &[B; 4], flag: usize, planes: Range<usize>) {
        let (in_other, in_centre) = self.deliver_all(!B::none(), chosen);
        self.other.set(flag, in_other);
        self.centre.set(flag, in_centre);
        for (centre, other) in self.centre.0[planes.clone()].iter().zip(&self.other.0[planes]) {
            let (to_other, to_centre) = self.deliver_all(centre.get(), chosen);
            other.set((other.get() & !in_other) | to_other);
            centre.set((centre.get() & !in_centre) | to_centre);
        }
    }
}
