//! Which lane of which site holds each cell. Lanes that hold no cell are rock, and make the walls.
//!
//! **Tiles.** The grid is cut into at most 512 equal tiles, a lane for each, and a site is one
//! place in the tile. A neighbour is then the same lane of the next site, with no bit shifted.
//! Only at the tile's edge is it another lane. The tile's sides are multiples of 5, so that all
//! of a site's cells have one class.
//!
//! **A coil**, for grids too small to fill 25 sites. The cells are numbered row by row with a
//! stride that is 2 mod 5, and dealt out to a single row of sites in turn.
//!
//! The layout decides which random bit a cell gets: changing it changes what a seed gives.

use super::bits::{NARROW, Rotation, WIDE};
use crate::grid::{Position, Size};

pub const CLASSES: usize = 5;

/// Beyond this, a coil is slower than the smallest tiles.
const MOST_COIL_SITES: usize = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub size: Size,
    /// Sites in a row, and rows of sites. Site (column, row) has the class (column + 2 row) mod 5.
    pub columns: usize,
    pub rows: usize,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Coil {
        stride: usize,
        /// For each site and direction: the site beside it, and the way to its lanes.
        links: Vec<[(usize, Crossing); 4]>,
    },
    Tiles {
        across: usize,
        /// For each direction: the way to the lanes within the tile, and over its edge.
        crossings: Box<[[Crossing; 2]; 4]>,
    },
}

/// Lines up the lanes of a site with those of a neighbouring one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub there: Rotation,
    pub back: Rotation,
}

impl Crossing {
    fn new(words: usize, lanes_up: isize) -> Self {
        Self { there: Rotation::new(words, lanes_up), back: Rotation::new(words, -lanes_up) }
    }
}

pub struct Slot {
    pub column: usize,
    pub row: usize,
    pub lane: usize,
}

impl Layout {
    pub fn new(size: Size) -> Self {
        Self::coil(size).unwrap_or_else(|| Self::tiles(size))
    }

    fn coil(size: Size) -> Option<Self> {
        let (width, height) = (size.width as usize, size.height as usize);
        let stride = (width + 4).next_multiple_of(CLASSES) - 3;
        let sites = (stride * (height + 1)).div_ceil(64 * NARROW).next_multiple_of(CLASSES);
        let links_of = |site: usize| {
            [-(stride as isize), stride as isize, -1, 1].map(|offset| {
                let (number, sites) = (site as isize + offset, sites as isize);
                (number.rem_euclid(sites) as usize, Crossing::new(NARROW, number.div_euclid(sites)))
            })
        };
        (sites <= MOST_COIL_SITES).then(|| {
            let shape = Shape::Coil { stride, links: (0..sites).map(links_of).collect() };
            Self { size, columns: sites, rows: 1, shape }
        })
    }

    fn tiles(size: Size) -> Self {
        // One more column and row, for the walls.
        let (width, height) = (size.width as usize + 1, size.height as usize + 1);
        let tile_for = |across: usize| {
            let side = |cells: usize, tiles: usize| cells.div_ceil(tiles).next_multiple_of(CLASSES);
            (side(width, across), side(height, 64 * WIDE / across))
        };
        // Each row and each edge costs a little, and long rows fall out of the cache.
        let cost = |across: &usize| {
            let (columns, rows) = tile_for(*across);
            rows * (columns + 2 + columns * columns / 400) + columns
        };
        let across = (1..=64 * WIDE).min_by_key(cost).unwrap_or(1);
        let (columns, rows) = tile_for(across);
        let crossings = [-(across as isize), across as isize, -1, 1]
            .map(|lanes_up| [Crossing::new(WIDE, 0), Crossing::new(WIDE, lanes_up)]);
        Self { size, columns, rows, shape: Shape::Tiles { across, crossings: Box::new(crossings) } }
    }

    /// Words in a vector.
    pub fn words(&self) -> usize {
        match self.shape {
            Shape::Coil { .. } => NARROW,
            Shape::Tiles { .. } => WIDE,
        }
    }

    #[inline]
    pub fn locate(&self, Position { x, y }: Position) -> Slot {
        let (columns, rows) = (self.columns as u32, self.rows as u32);
        let (column, row, lane) = match self.shape {
            Shape::Coil { stride, .. } => {
                let number = x + y * stride as u32;
                (number % columns, 0, number / columns)
            }
            Shape::Tiles { across, .. } => {
                (x % columns, y % rows, x / columns + y / rows * across as u32)
            }
        };
        Slot { column: column as usize, row: row as usize, lane: lane as usize }
    }

    /// The lanes that hold a cell: site (column, row) has those in both the first list's
    /// `[column]` and the second's `[row]`.
    pub fn lanes_on_grid(&self) -> [Vec<[u64; WIDE]>; 2] {
        let words = self.words();
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let masks = |count: usize, on_grid: &dyn Fn(usize, usize) -> bool| {
            let mut masks = vec![[0; WIDE]; count];
            for (index, mask) in masks.iter_mut().enumerate() {
                for lane in (0..64 * words).filter(|&lane| on_grid(index, lane)) {
                    mask[lane % words] |= 1 << (lane / words);
                }
            }
            masks
        };
        let (columns, rows) = (self.columns, self.rows);
        match self.shape {
            Shape::Coil { stride, .. } => {
                let on_grid = |site: usize, lane: usize| {
                    let number = lane * columns + site;
                    number % stride < width && number / stride < height
                };
                [masks(columns, &on_grid), vec![[u64::MAX; WIDE]]]
            }
            Shape::Tiles { across, .. } => [
                masks(columns, &|column, lane| lane % across * columns + column < width),
                masks(rows, &|row, lane| lane / across * rows + row < height),
            ],
        }
    }
}
