use std::sync::Arc;

use super::memory;
use crate::formats::map::Map;
use crate::grid::Size;
use crate::world::{Cell, Population, Rules, World, WorldError};

/// All that decides a world's course.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub start: Start,
    /// The creatures placed at random, beside any on the map.
    pub scattered: Population,
    pub rules: Rules,
    pub seed: u64,
    pub keep_going: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Open(Size),
    Map(Arc<Map>),
}

impl Start {
    pub const USUAL: Self = Self::Open(Size::new(20, 20));

    pub fn size(&self) -> Size {
        match self {
            Self::Open(size) => *size,
            Self::Map(map) => map.size,
        }
    }

    /// Tells one map from another.
    pub fn checksum(&self) -> Option<u32> {
        match self {
            Self::Open(_) => None,
            Self::Map(map) => Some(crc32fast::hash(
                &map.cells.iter().map(|&cell| cell as u8).collect::<Vec<u8>>(),
            )),
        }
    }

    /// Right only for a size within the limits.
    pub fn empty_cells(&self) -> u32 {
        match self {
            Self::Open(size) => size.cells() as u32,
            Self::Map(map) => map.count(Cell::Empty),
        }
    }
}

impl Setup {
    /// Seeds that are drawn or derived have at most 11 digits, which a spreadsheet shows in full.
    pub const DRAWN_SEEDS: u64 = 100_000_000_000;

    /// The default world, with a new seed.
    pub fn usual() -> Self {
        Self {
            scattered: Population::usual(Start::USUAL.empty_cells()),
            start: Start::USUAL,
            rules: Rules::CLASSIC,
            seed: Self::random_seed(),
            keep_going: false,
        }
    }

    pub fn random_seed() -> u64 {
        rand::random_range(0..Self::DRAWN_SEEDS)
    }

    /// At the first turn.
    pub fn population(&self) -> Population {
        match &self.start {
            Start::Map(map) if self.scattered.total() == 0 => map.population(),
            _ => self.scattered,
        }
    }

    /// Finds what would make [`Setup::build`] fail, without the work.
    pub fn check(&self) -> Result<(), WorldError> {
        let size = self.start.size();
        World::check_size(size)?;
        World::check_room(self.scattered, self.start.empty_cells())?;
        let bytes = World::bytes_needed(size, self.rules);
        if memory::has_room_for(bytes) {
            Ok(())
        } else {
            Err(WorldError::OutOfMemory { size, bytes })
        }
    }

    /// The world at turn 0.
    pub fn build(&self) -> Result<World, WorldError> {
        let mut world = World::empty(self.start.size(), self.rules, self.seed)?;
        if let Start::Map(map) = &self.start {
            for (position, &cell) in
                map.size.positions().zip(&map.cells).filter(|(_, cell)| **cell != Cell::Empty)
            {
                world.set(position, cell)?;
            }
        }
        world.scatter(self.scattered)?;
        Ok(world)
    }
}
