//! A set of live cells, kept as tiles of 64x64 bits, and only where there are any.

use rustc_hash::FxHashMap;

use super::{Area, LifeError, Point, Squares, out_of_memory};
use crate::machine::{check_memory, reserve};

/// A square of 64x64 cells, with one word for each row. A word's lowest bit is its leftmost cell.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Tile(pub [u64; 64]);

pub const EMPTY: Tile = Tile([0; 64]);

/// The most tiles on a board. Each takes a kibibyte, with its copy for the next generation.
pub const MOST_TILES: usize = 500_000;

/// Makes room for more tiles. An aligned vector is copied whenever it grows, so it doubles while
/// the memory allows that.
pub(super) fn reserve_tiles(tiles: &mut Vec<Tile>, more: usize) -> Result<(), LifeError> {
    if tiles.capacity() - tiles.len() >= more {
        return Ok(());
    }
    reserve(tiles, more.max(tiles.len())).or_else(|_| reserve(tiles, more)).map_err(out_of_memory)
}

/// Tile 0 is always empty, and stands in for every tile that is not kept.
#[derive(Clone)]
pub struct Cells {
    pub(super) tiles: Vec<Tile>,
    /// The position of each tile, counted in tiles.
    pub(super) places: Vec<Point>,
    pub(super) numbers: FxHashMap<Point, u32>,
    /// The tile in which a cell was last set. Files list cells in order, so the next cell is
    /// usually in it too.
    recent: usize,
}

impl Default for Cells {
    fn default() -> Self {
        Self {
            tiles: vec![EMPTY],
            places: vec![(i64::MAX, i64::MAX)],
            numbers: FxHashMap::default(),
            recent: 0,
        }
    }
}

impl Cells {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Result<Self, LifeError> {
        let mut cells = Self::default();
        points.into_iter().try_for_each(|point| cells.set(point, true))?;
        Ok(cells)
    }

    pub(super) fn tile_at(&mut self, place: Point) -> Result<usize, LifeError> {
        if let Some(&number) = self.numbers.get(&place) {
            return Ok(number as usize);
        }
        if self.tiles.len() > MOST_TILES {
            return Err(LifeError::TooLarge);
        }
        reserve_tiles(&mut self.tiles, 1)?;
        reserve(&mut self.places, 1).map_err(out_of_memory)?;
        self.numbers.try_reserve(1).map_err(|_| LifeError::OutOfMemory)?;
        self.numbers.insert(place, self.tiles.len() as u32);
        self.tiles.push(EMPTY);
        self.places.push(place);
        Ok(self.tiles.len() - 1)
    }

    #[inline]
    fn row_at(&mut self, (x, y): Point) -> Result<&mut u64, LifeError> {
        if self.places[self.recent] != (x >> 6, y >> 6) {
            self.recent = self.tile_at((x >> 6, y >> 6))?;
        }
        Ok(&mut self.tiles[self.recent].0[(y & 63) as usize])
    }

    #[inline]
    pub fn set(&mut self, point: Point, alive: bool) -> Result<(), LifeError> {
        let (row, bit) = (self.row_at(point)?, point.0 & 63);
        *row = *row & !(1 << bit) | u64::from(alive) << bit;
        Ok(())
    }

    /// Brings to life `length` cells from `(x, y)` rightward.
    #[inline]
    pub fn set_run(&mut self, (mut x, y): Point, length: i64) -> Result<(), LifeError> {
        if length / 64 > MOST_TILES as i64 {
            return Err(LifeError::TooLarge);
        }
        let end = x + length;
        while x < end {
            let count = (end - x).min(64 - (x & 63));
            *self.row_at((x, y))? |= u64::MAX >> (64 - count) << (x & 63);
            x += count;
        }
        Ok(())
    }

    /// Brings to life the cells from `(x, y)` rightward whose bits are set.
    pub fn set_word(&mut self, (x, y): Point, word: u64) -> Result<(), LifeError> {
        let wide = u128::from(word) << (x & 63);
        for (x, part) in [(x, wide as u64), (x + 64, (wide >> 64) as u64)]
            .into_iter()
            .filter(|(_, part)| *part != 0)
        {
            *self.row_at((x, y))? |= part;
        }
        Ok(())
    }

    pub fn get(&self, (x, y): Point) -> bool {
        let number = self.numbers.get(&(x >> 6, y >> 6)).map_or(0, |&number| number as usize);
        self.tiles[number].0[(y & 63) as usize] >> (x & 63) & 1 == 1
    }

    pub fn population(&self) -> u64 {
        self.tiles.iter().flat_map(|tile| tile.0).map(|row| u64::from(row.count_ones())).sum()
    }

    /// Counts the tiles that are kept, some of which may be empty.
    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn bytes(&self) -> usize {
        self.tiles.len() * (size_of::<Tile>() + 80)
    }

    /// Copies the cells, or fails instead of aborting when memory is short.
    pub fn try_clone(&self) -> Result<Self, LifeError> {
        check_memory(self.bytes() as u64).map_err(out_of_memory)?;
        Ok(self.clone())
    }

    /// Lists each tile that has life, with its top left cell.
    fn occupied(&self) -> impl Iterator<Item = (Point, &Tile)> {
        self.places
            .iter()
            .zip(&self.tiles)
            .filter(|(_, tile)| **tile != EMPTY)
            .map(|(place, tile)| ((place.0 << 6, place.1 << 6), tile))
    }

    /// Returns the smallest area that holds every live cell.
    pub fn bounds(&self) -> Option<Area> {
        let of_tile = |((x, y), tile): (Point, &Tile)| {
            let columns = tile.0.iter().fold(0, |all, row| all | row);
            let (top, bottom) = (
                tile.0.iter().position(|&row| row != 0)?,
                tile.0.iter().rposition(|&row| row != 0)?,
            );
            Some(Area::between(
                (x + i64::from(columns.trailing_zeros()), y + top as i64),
                (x + i64::from(columns.ilog2()), y + bottom as i64),
            ))
        };
        self.occupied().filter_map(of_tile).reduce(Area::union)
    }

    /// Lists each word that has life, row by row, with the position of its lowest bit.
    pub fn words(&self) -> impl Iterator<Item = (Point, u64)> {
        // Only the tiles' numbers are sorted, which takes too little memory to need a check.
        let place = |number: u32| self.places[number as usize];
        let mut order: Vec<u32> = (1..self.tiles.len() as u32).collect();
        order.retain(|&number| self.tiles[number as usize] != EMPTY);
        order.sort_unstable_by_key(|&number| std::cmp::Reverse((place(number).1, place(number).0)));
        let bands = std::iter::from_fn(move || {
            let y = place(*order.last()?).1;
            let mut band = order.split_off(order.partition_point(|&number| place(number).1 > y));
            band.reverse();
            Some(band)
        });
        let words = bands.flat_map(move |band| {
            (0..64 * band.len()).map(move |index| {
                let (row, number) = (index / band.len(), band[index % band.len()]);
                let (x, y) = place(number);
                ((x << 6, (y << 6) + row as i64), self.tiles[number as usize].0[row])
            })
        });
        words.filter(|(_, word)| *word != 0)
    }

    /// Lists the live cells row by row.
    pub fn live(&self) -> impl Iterator<Item = Point> {
        self.words().flat_map(|((x, y), word)| {
            std::iter::successors(Some(word), |word| {
                Some(word & (word - 1)).filter(|&rest| rest != 0)
            })
            .map(move |word| (x + i64::from(word.trailing_zeros()), y))
        })
    }

    pub fn shifted(self, (right, down): Point) -> Result<Self, LifeError> {
        if (right, down) == (0, 0) {
            return Ok(self);
        }
        let mut moved = Self::default();
        self.words().try_for_each(|((x, y), word)| moved.set_word((x + right, y + down), word))?;
        Ok(moved)
    }

    /// Lists the words of the tiles that have life near an area, in no order.
    fn words_near(&self, area: Area) -> impl Iterator<Item = (Point, u64)> {
        self.occupied()
            .filter(move |&(corner, _)| Area { corner, width: 64, height: 64 }.overlaps(area))
            .flat_map(|((x, top), tile)| (top..).zip(&tile.0).map(move |(y, &word)| ((x, y), word)))
    }

    /// Returns the live cells within an area, or `None` if there are more than `most`.
    pub fn cells_in(&self, area: Area, most: u64) -> Result<Option<Self>, LifeError> {
        let words = || self.words_near(area).map(|(at, word)| (at, area.clip_word(at, word)));
        if words().map(|(_, word)| u64::from(word.count_ones())).sum::<u64>() > most {
            return Ok(None);
        }
        let mut cells = Self::default();
        words().try_for_each(|(at, word)| cells.set_word(at, word))?;
        Ok(Some(cells))
    }

    /// Returns whether each of the squares has life, row by row.
    pub fn sample(&self, squares: Squares) -> Vec<bool> {
        let mut has_life = vec![false; squares.count.cells() as usize];
        self.words_near(squares.area())
            .for_each(|(at, word)| squares.mark(at, word, &mut has_life));
        has_life
    }
}
