//! How one side of the grid is cut into tiles.

use std::ops::Range;

/// With shorter tiles, the cells at one place in two of them could share a neighbour.
const SHORTEST_TILE: usize = 3;

/// Cells that always act at the same moment shift the mean counts a little if they are only three
/// apart, so a tile is at least this long where the grid allows.
const USUAL_SHORTEST_TILE: usize = 4;

/// Tiles that are no longer than this are mostly edge, so they are made as regular as they can be.
const LONGEST_SMALL_TILE: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// The cells along this side of the grid.
    length: usize,
    pub tiles: usize,
    /// The cells along this side of a long tile.
    pub places: usize,
    /// This many tiles lack their last place.
    short_tiles: usize,
    pub wraps: bool,
}

impl Axis {
    /// Cuts a side into tiles that are as short as `most_tiles` allows.
    pub fn new(length: u32, most_tiles: usize, wraps: bool) -> Self {
        let length = length as usize;
        let mut places = length.div_ceil(most_tiles).max(USUAL_SHORTEST_TILE).min(length);
        if wraps {
            // The tiles must add up to the length exactly.
            places = length.div_ceil(length.div_ceil(places).min(length / SHORTEST_TILE).max(1));
        }
        if places <= LONGEST_SMALL_TILE {
            return Self::with_places(length, places, wraps);
        }
        Self { length, tiles: most_tiles, places, short_tiles: most_tiles * places - length, wraps }
    }

    /// Cuts a side into as few tiles as it can. Between walls none is short, and rock fills the
    /// last.
    pub fn with_places(length: usize, places: usize, wraps: bool) -> Self {
        let tiles = length.div_ceil(places);
        let short_tiles = if wraps { tiles * places - length } else { 0 };
        Self { length, tiles, places, short_tiles, wraps }
    }

    /// Counts the tiles of the less common length.
    pub fn odd_tiles(&self) -> usize {
        self.short_tiles.min(self.tiles - self.short_tiles)
    }

    /// Returns the first cell of a tile. The odd tiles come closer and closer together, so that the
    /// starts have no period.
    fn start(&self, tile: usize) -> usize {
        let odd_before = self.odd_tiles() * tile * tile / (self.tiles * self.tiles);
        let short_before =
            if self.odd_tiles() == self.short_tiles { odd_before } else { tile - odd_before };
        tile * self.places - short_before
    }

    fn places_in(&self, tile: usize) -> usize {
        if self.short_tiles == 0 { self.places } else { self.start(tile + 1) - self.start(tile) }
    }

    /// Yields the tile and the place of each column or row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let places = |tile| (0..self.places_in(tile)).map(move |place| (tile, place));
        (0..self.tiles).flat_map(places).take(self.length)
    }

    /// Lists the columns or rows of each tile.
    pub fn stretches(&self) -> Vec<Range<usize>> {
        let start = |tile: usize| self.start(tile).min(self.length);
        (0..self.tiles).map(|tile| start(tile)..start(tile + 1)).collect()
    }

    /// Tells whether every tile has a cell at this place.
    pub fn is_in_every_tile(&self, place: usize) -> bool {
        let missing = if self.short_tiles > 0 { 1 } else { self.tiles * self.places - self.length };
        place + missing < self.places
    }

    pub fn is_on_grid(&self, tile: usize, place: usize) -> bool {
        match self.short_tiles {
            0 => tile * self.places + place < self.length,
            _ => place < self.places_in(tile),
        }
    }

    /// Finds the tile and the place that are a `step` of -1, 0 or 1 away, if there are any.
    pub fn step(&self, tile: usize, place: usize, step: isize) -> Option<(usize, usize)> {
        let places = self.places_in(tile);
        match place.checked_add_signed(step) {
            _ if place >= places => None,
            Some(place) if place < places => Some((tile, place)),
            Some(_) if tile + 1 < self.tiles => Some((tile + 1, 0)),
            Some(_) => self.wraps.then_some((0, 0)),
            None => {
                let tile = tile.checked_sub(1).or(self.wraps.then_some(self.tiles - 1))?;
                Some((tile, self.places_in(tile) - 1))
            }
        }
    }

    /// Counts the places at the far end from which a step can leave some tile.
    pub fn far_edges(&self) -> usize {
        1 + usize::from(self.short_tiles > 0)
    }

    /// Counts the different ways from one tile into another.
    pub fn crossings(&self) -> usize {
        2 * (self.far_edges() + usize::from(self.wraps))
    }
}
