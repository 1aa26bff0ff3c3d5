//! What a cell holds, and a starting grid of such cells.

use super::counts::MAX_SERIES;
use crate::grid::{Position, Size};

/// What stands in a cell. A plant lies under it, and is not an occupant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Occupant {
    /// Nothing.
    #[default]
    Empty,
    /// An obstacle that never moves.
    Rock,
    /// A creature of the species with this index, counted from 0 as the model lists them.
    Creature(u8),
}

#[doc(hidden)]
impl Occupant {
    /// The number of codes.
    pub const CODES: usize = MAX_SERIES + 1;

    /// The number that stored files have for it. Rock is 3 because the first release had only two
    /// species.
    #[inline]
    pub fn code(self) -> u8 {
        match self {
            Self::Empty => 0,
            Self::Rock => 3,
            Self::Creature(species) => species + 1 + u8::from(species >= 2),
        }
    }

    #[inline]
    pub fn from_code(code: u8) -> Self {
        match code {
            0 => Self::Empty,
            3 => Self::Rock,
            _ => Self::Creature(code - 1 - u8::from(code > 3)),
        }
    }

    #[inline]
    pub fn species(self) -> Option<usize> {
        if let Self::Creature(species) = self { Some(species.into()) } else { None }
    }
}

/// All that is known of one cell between turns. A timer that the model does not use is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct CellState {
    pub occupant: Occupant,
    /// The turns since birth or the last offspring. It stops at `breed` - 1, which means that the
    /// creature is ready in its next turn.
    pub since_breeding: u8,
    /// It is from 1 to `starve`.
    pub reserve: u8,
    /// The turns as this species, up to `lifespan` - 1 or else `after` - 1.
    pub age: u8,
    pub has_plant: bool,
    /// The turns that a bare cell has waited. It stops at `regrow` - 1.
    pub waited: u8,
    pub habitat: u8,
    /// The level of its trait.
    pub level: u8,
    pub is_marked: bool,
}

/// Some of a grid's cells, to be counted or chosen from.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Cells {
    pub holding: Holding,
    /// It has a bit for each habitat.
    pub habitats: u8,
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Holding {
    Nothing,
    NoRock,
    /// A creature of a species, or a plant.
    Series(usize),
    Marked(usize),
    Unmarked(usize),
}

/// A starting grid.
#[derive(Clone, Debug, Eq)]
#[doc(hidden)]
pub struct Map {
    pub size: Size,
    /// The part that is stored, and repeats to fill the grid. Mostly it is the whole.
    tile: Size,
    /// The codes of the tile's occupants, row by row.
    codes: Vec<u8>,
    counts: [u32; Occupant::CODES],
}

impl Map {
    /// `codes` must have a valid code for each cell.
    pub fn new(size: Size, codes: Vec<u8>) -> Self {
        Self::tiled(size, size, codes)
    }

    /// A map that takes no more memory than its tile, however large it is.
    pub fn tiled(size: Size, tile: Size, codes: Vec<u8>) -> Self {
        let copies =
            |place: u32, side: u32, period: u32| side.saturating_sub(place).div_ceil(period);
        let across: Vec<u32> = (0..tile.width).map(|x| copies(x, size.width, tile.width)).collect();
        let mut counts = [0; Occupant::CODES];
        for (y, row) in (0..).zip(codes.chunks_exact(tile.width as usize)) {
            let down = copies(y, size.height, tile.height);
            row.iter()
                .zip(&across)
                .for_each(|(&code, across)| counts[usize::from(code)] += across * down);
        }
        Self { size, tile, codes, counts }
    }

    /// The occupants' codes, row by row.
    pub fn codes(&self) -> impl Iterator<Item = u8> {
        let rows = self.codes.chunks_exact(self.tile.width as usize).cycle();
        let rows = rows.take(self.size.height as usize);
        rows.flat_map(|row| row.iter().copied().cycle().take(self.size.width as usize))
    }

    /// It tells one map from another.
    pub fn checksum(&self) -> u32 {
        let (mut hasher, mut codes) = (crc32fast::Hasher::new(), self.codes());
        for _ in 0..self.size.height {
            hasher.update(&codes.by_ref().take(self.size.width as usize).collect::<Vec<_>>());
        }
        hasher.finalize()
    }

    pub fn count(&self, occupant: Occupant) -> u32 {
        self.counts[usize::from(occupant.code())]
    }

    pub fn has_creatures(&self) -> bool {
        u64::from(self.count(Occupant::Empty) + self.count(Occupant::Rock)) < self.size.cells()
    }

    pub fn occupant(&self, at: Position) -> Occupant {
        let (x, y) = (at.x % self.tile.width, at.y % self.tile.height);
        Occupant::from_code(self.codes[y as usize * self.tile.width as usize + x as usize])
    }

    /// Every cell that is not empty, row by row.
    pub fn occupied(&self) -> impl Iterator<Item = (Position, Occupant)> {
        let cells = self.size.positions().zip(self.codes()).filter(|(_, code)| *code != 0);
        cells.map(|(at, code)| (at, Occupant::from_code(code)))
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        match self.tile == other.tile {
            _ if (self.size, self.counts) != (other.size, other.counts) => false,
            true => self.codes == other.codes,
            false => self.codes().eq(other.codes()),
        }
    }
}
