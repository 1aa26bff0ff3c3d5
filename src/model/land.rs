//! A map of habitats, which is stretched over a grid of any size.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use crate::grid::{Position, Size};

pub const MAX_HABITATS: usize = 8;

#[derive(Debug)]
pub struct Land {
    pub size: Size,
    /// Each place's habitat, or [`Land::ROCK`], row by row.
    codes: Vec<u8>,
    checksum: u32,
    counts: Counts,
    /// The counts on each other grid so far. A sweep asks for them often in every combination.
    stretched_counts: Mutex<HashMap<Size, Counts>>,
}

/// The number of cells that have each code.
type Counts = [u32; MAX_HABITATS + 1];

impl PartialEq for Land {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.checksum, &self.codes) == (other.size, other.checksum, &other.codes)
    }
}

impl Eq for Land {}

impl Hash for Land {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.checksum.hash(state);
    }
}

impl Land {
    pub const ROCK: u8 = MAX_HABITATS as u8;

    /// `codes` must have a valid code for each place.
    pub fn new(size: Size, codes: Vec<u8>) -> Self {
        let mut counts = [0; MAX_HABITATS + 1];
        codes.iter().for_each(|&code| counts[usize::from(code)] += 1);
        let checksum = crc32fast::hash(&codes);
        Self { size, codes, checksum, counts, stretched_counts: Mutex::default() }
    }

    /// It tells one land from another of the same size.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.codes.chunks_exact(self.size.width as usize)
    }

    pub fn has_rocks(&self) -> bool {
        self.counts[usize::from(Self::ROCK)] > 0
    }

    /// The code of a cell of a `grid` that it is stretched over.
    pub fn code(&self, at: Position, grid: Size) -> u8 {
        let (x, y) = (
            stretched(at.x, grid.width, self.size.width),
            stretched(at.y, grid.height, self.size.height),
        );
        self.codes[y * self.size.width as usize + x]
    }

    /// The codes of every cell of a `grid` that it is stretched over, row by row.
    pub fn codes_on(&self, grid: Size) -> impl Iterator<Item = Vec<u8>> {
        let columns: Vec<usize> =
            (0..grid.width).map(|x| stretched(x, grid.width, self.size.width)).collect();
        (0..grid.height).map(move |y| {
            let row = &self.codes
                [stretched(y, grid.height, self.size.height) * self.size.width as usize..];
            columns.iter().map(|&column| row[column]).collect()
        })
    }

    /// The cells that have each code, in a `grid` that it is stretched over.
    pub fn counts_on(&self, grid: Size) -> Counts {
        if grid == self.size {
            return self.counts;
        }
        let mut known = self.stretched_counts.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(grid).or_insert_with(|| self.count_stretched(grid))
    }

    fn count_stretched(&self, grid: Size) -> Counts {
        let cells_of_places = |cells: u32, places: u32| {
            let mut counts = vec![0; places as usize];
            (0..cells).for_each(|cell| counts[stretched(cell, cells, places)] += 1);
            counts
        };
        let (across, mut counts) =
            (cells_of_places(grid.width, self.size.width), [0; MAX_HABITATS + 1]);
        let rows = self.rows().zip(cells_of_places(grid.height, self.size.height));
        for (row, down) in rows.filter(|(_, down)| *down > 0) {
            row.iter()
                .zip(&across)
                .for_each(|(&code, across)| counts[usize::from(code)] += across * down);
        }
        counts
    }
}

/// The column or row of the land that one of the grid takes.
fn stretched(cell: u32, cells: u32, places: u32) -> usize {
    (u64::from(cell) * u64::from(places) / u64::from(cells)) as usize
}
