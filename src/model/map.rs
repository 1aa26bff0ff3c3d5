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
    /// It is from 0 to `lifespan` - 1.
    pub age: u8,
    pub has_plant: bool,
    /// The turns that a bare cell has waited. It stops at `regrow` - 1.
    pub waited: u8,
}

#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Map {
    pub size: Size,
    /// The occupants' codes, row by row.
    codes: Vec<u8>,
    counts: [u32; Occupant::CODES],
}

impl Map {
    /// `codes` must have a valid code for each cell.
    pub fn new(size: Size, codes: Vec<u8>) -> Self {
        let mut counts = [0; Occupant::CODES];
        codes.iter().for_each(|&code| counts[usize::from(code)] += 1);
        Self { size, codes, counts }
    }

    pub fn codes(&self) -> &[u8] {
        &self.codes
    }

    pub fn count(&self, occupant: Occupant) -> u32 {
        self.counts[usize::from(occupant.code())]
    }

    pub fn has_creatures(&self) -> bool {
        u64::from(self.count(Occupant::Empty) + self.count(Occupant::Rock)) < self.size.cells()
    }

    pub fn occupant(&self, at: Position) -> Occupant {
        Occupant::from_code(self.codes[at.y as usize * self.size.width as usize + at.x as usize])
    }

    /// Every cell that is not empty, row by row.
    pub fn occupied(&self) -> impl Iterator<Item = (Position, Occupant)> {
        let cells = self.size.positions().zip(&self.codes).filter(|(_, code)| **code != 0);
        cells.map(|(at, &code)| (at, Occupant::from_code(code)))
    }
}
