//! Where the neighbours of each site's cells are, on a grid of tiles.
//!
//! Within a tile, a neighbour is the same lane of another site. Beyond the tile's edge it is in
//! another lane, and one direction can lead to several places: the last tile may wrap round to the
//! first, and a short tile ends sooner than a long one. Each such place has a *crossing*. A wall
//! has none.

// Counted loops are the surest to be unrolled, with their vectors kept in registers.
#![allow(clippy::needless_range_loop)]

use std::ops::Range;

use super::axis::Axis;
use super::layout::{Layout, Mask, in_both};
use super::site::{Neighbours, Site, Window};
use crate::bits::{Bits, Rotation, WIDE, either};

/// The columns and rows of a step in each direction. The diagonals are last.
pub const STEPS: [(isize, isize); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

/// To copy this many planes across an edge costs less than to ask whether anybody is crossing.
const CHEAP_PLANES: usize = 4;

/// The way from some of a site's lanes to their neighbours in other tiles.
struct Crossing {
    direction: usize,
    /// The number of the neighbours' site, less the number of this one.
    offset: isize,
    lanes: Mask,
    to_their_lanes: Rotation,
    to_our_lanes: Rotation,
}

/// All the exits out of one kind of site.
#[derive(Default)]
struct Exits {
    /// For each direction, the lanes whose neighbour is in their own tile.
    lanes: [Mask; 8],
    /// For each direction, the offset of those neighbours' site, or 0 if there are none.
    offsets: [isize; 8],
    crossings: Vec<Crossing>,
}

pub struct Tiling {
    /// For each site, the index of its exits.
    kinds: Vec<u8>,
    exits: Box<[Exits; PLACE_KINDS * PLACE_KINDS]>,
}

/// Along one axis, a place is inside the tile (0), or is the first, the last, or the one before.
const PLACE_KINDS: usize = 4;

fn place_kind(axis: &Axis, place: usize) -> usize {
    match axis.places - place {
        _ if place == 0 => 1,
        from_end if from_end <= axis.far_edges() => 1 + from_end,
        _ => 0,
    }
}

impl Tiling {
    pub fn new(layout: &Layout, neighbours: usize) -> Self {
        let Layout { across, down, .. } = layout;
        let columns = hops_by_kind(across, |wanted| layout.tile_columns(wanted));
        let rows = hops_by_kind(down, |wanted| layout.tile_rows(wanted));
        let exits = Box::new(std::array::from_fn(|kind| {
            let (columns, rows) = (&columns[kind % PLACE_KINDS], &rows[kind / PLACE_KINDS]);
            let mut exits = Exits::default();
            for (direction, &(x, y)) in STEPS[..neighbours].iter().enumerate() {
                for column in columns.iter().filter(|hop| hop.step == x) {
                    for row in rows.iter().filter(|hop| hop.step == y) {
                        exits.add(layout, direction, column, row);
                    }
                }
            }
            exits
        }));
        let mut kinds = Vec::with_capacity(layout.sites());
        for row in 0..down.places {
            let first = PLACE_KINDS * place_kind(down, row);
            kinds.extend((0..across.places).map(|place| (first + place_kind(across, place)) as u8));
        }
        Self { kinds, exits }
    }

    #[inline(always)]
    pub fn neighbours<'a, B: Bits, const N: usize>(
        &'a self,
        site: usize,
        window: &'a Window<'a, B>,
    ) -> Tiled<'a, B, N> {
        let exits = &self.exits[usize::from(self.kinds[site]) % self.exits.len()];
        let (part, number) = window.find(site);
        let centre = window.site_in(part, number);
        let mut in_tile = [centre; N];
        for direction in 0..N {
            in_tile[direction] =
                window.site_in(part, number.wrapping_add_signed(exits.offsets[direction]));
        }
        Tiled { centre, in_tile, exits, window, site }
    }
}

impl Exits {
    fn add(&mut self, layout: &Layout, direction: usize, column: &Hop, row: &Hop) {
        let offset = row.places * layout.across.places as isize + column.places;
        let lanes = in_both(&column.lanes, &row.lanes);
        if (column.places, row.places) == STEPS[direction] && (column.tiles, row.tiles) == (0, 0) {
            (self.lanes[direction], self.offsets[direction]) = (lanes, offset);
            return;
        }
        let tiles = row.tiles * layout.across.tiles as isize + column.tiles;
        let [to_their_lanes, to_our_lanes] = [tiles, -tiles].map(|by| Rotation::new(WIDE, by));
        self.crossings.push(Crossing { direction, offset, lanes, to_their_lanes, to_our_lanes });
    }
}

/// The neighbours of one site.
pub struct Tiled<'a, B, const N: usize> {
    centre: Site<'a, B>,
    in_tile: [Site<'a, B>; N],
    exits: &'a Exits,
    window: &'a Window<'a, B>,
    site: usize,
}

impl<B: Bits, const N: usize> Tiled<'_, B, N> {
    #[inline(always)]
    fn beyond(&self, crossing: &Crossing) -> Site<'_, B> {
        self.window.site(self.site.wrapping_add_signed(crossing.offset))
    }
}

impl<B: Bits, const N: usize> Neighbours<B, N> for Tiled<'_, B, N> {
    #[inline(always)]
    fn here(&self) -> Site<'_, B> {
        self.centre
    }

    #[inline(always)]
    fn find(&self, test: impl Fn(Site<B>) -> B) -> [B; N] {
        let mut found = [B::none(); N];
        for direction in 0..N {
            found[direction] =
                test(self.in_tile[direction]) & B::from_words(&self.exits.lanes[direction]);
        }
        if self.exits.crossings.is_empty() {
            return found;
        }
        let mut beyond = [B::none(); N];
        for crossing in &self.exits.crossings {
            let passed = test(self.beyond(crossing)).rotate_lanes(&crossing.to_our_lanes);
            let found = &mut beyond[crossing.direction % N];
            *found = *found | (passed & B::from_words(&crossing.lanes));
        }
        either(found, beyond)
    }

    #[inline(always)]
    fn sites<'s>(&'s self) -> impl Iterator<Item = Site<'s, B>>
    where
        B: 's,
    {
        self.in_tile
            .iter()
            .copied()
            .chain(self.exits.crossings.iter().map(|crossing| self.beyond(crossing)))
    }

    #[inline(always)]
    fn send(&self, chosen: &[B; N], flag: usize, planes: Range<usize>) {
        let length = planes.len();
        let sources = &self.centre.0[planes.start..][..length];
        let (mut in_tile, mut targets) = (*chosen, [sources; N]);
        for direction in 0..N {
            in_tile[direction] = chosen[direction] & B::from_words(&self.exits.lanes[direction]);
            self.in_tile[direction].set(flag, in_tile[direction]);
            targets[direction] = &self.in_tile[direction].0[planes.start..][..length];
        }
        // A counted loop over slices of one known length needs no bounds checks.
        for plane in 0..length {
            let digits = sources[plane].get();
            for direction in 0..N {
                let (target, lanes) = (&targets[direction][plane], in_tile[direction]);
                target.set(target.get().with(lanes, digits));
            }
        }
        for crossing in &self.exits.crossings {
            let leaving = chosen[crossing.direction % N] & B::from_words(&crossing.lanes);
            if sources.len() > CHEAP_PLANES && !leaving.any() {
                continue;
            }
            let (site, rotation) = (self.beyond(crossing), crossing.to_their_lanes);
            let arriving = leaving.rotate_lanes(&rotation);
            site.set(flag, arriving);
            for (target, source) in site.0[planes.clone()].iter().zip(sources) {
                target.set(target.get().with(arriving, source.get().rotate_lanes(&rotation)));
            }
        }
    }
}

/// A step along one axis, and the places and tiles that it moves some lanes by.
struct Hop {
    step: isize,
    places: isize,
    tiles: isize,
    lanes: Mask,
}

fn hops_by_kind(
    axis: &Axis,
    lanes_of: impl Fn(&dyn Fn(usize) -> bool) -> Mask,
) -> [Vec<Hop>; PLACE_KINDS] {
    std::array::from_fn(|kind| {
        let mut hops: Vec<Hop> = Vec::new();
        let Some(place) = (0..axis.places).find(|&place| place_kind(axis, place) == kind) else {
            return hops;
        };
        for step in [-1, 0, 1] {
            let distance = |tile: usize| {
                let (new_tile, new_place) = axis.step(tile, place, step)?;
                Some((new_place as isize - place as isize, new_tile as isize - tile as isize))
            };
            for (places, tiles) in (0..axis.tiles).filter_map(distance) {
                if !hops
                    .iter()
                    .any(|hop| (hop.step, hop.places, hop.tiles) == (step, places, tiles))
                {
                    let lanes = lanes_of(&|tile| distance(tile) == Some((places, tiles)));
                    hops.push(Hop { step, places, tiles, lanes });
                }
            }
        }
        hops
    })
}
