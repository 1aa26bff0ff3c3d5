//! The classic game of greenflies and ladybirds. It does no input or output.
//!
//! The grid is enclosed, and a cell's neighbours are the four beside it. A turn has five phases,
//! in each of which the creatures act one after another in a freshly drawn order:
//!
//! 1. Ladybirds move, onto a greenfly if one is beside them.
//! 2. Ladybirds breed.
//! 3. Ladybirds starve.
//! 4. Greenflies move.
//! 5. Greenflies breed.
//!
//! The order is that of five classes of cell, (x + 2y) mod 5, shuffled for each phase. Of two
//! creatures that can meet, either is as likely to go first.
//!
//! The same start and seed give the same [`World`], turn for turn, on any processor, with any
//! number of threads, and in every later version of this crate.

mod cell;

mod counts;
mod engine;
mod error;
mod phases;
mod rules;
mod storage;
#[cfg(test)]
mod tests;

use std::fmt;

pub use cell::Cell;
#[doc(hidden)]
pub use cell::Timers;

pub use counts::{Events, Population};

pub use error::WorldError;
pub use rules::Rules;
use storage::planes::{GREENFLY, MOVED, Planes};

use crate::bits::{Instructions, Reading};
use crate::grid::{Position, Size};

/// A grid of greenflies, ladybirds and rocks, at some turn.
///
/// Two worlds are equal if they have the same cells, timers, rules, seed, turn and totals. Equal
/// worlds stay equal as they are played.
///
/// ```
/// use greenfly::world::{Cell, Rules, World};
/// use greenfly::{Position, Size};
///
/// let mut world = World::empty(Size::new(9, 9), Rules::default(), 1)?;
/// world.set(Position::new(4, 4), Cell::Greenfly)?;
/// let counts = [(); 6].map(|()| {
///     world.step();
///     world.population().greenflies
/// });
/// assert_eq!(counts, [1, 1, 2, 2, 2, 4]);
/// # Ok::<(), greenfly::world::WorldError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct World {
    planes: Planes,
    seed: u64,
    turn: u64,
    population: Population,
    rocks: u32,
    totals: Events,
}

impl World {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: u32 = 65_535;
    /// The most cells.
    pub const MAX_CELLS: u64 = 1_000_000_000;

    /// Makes a world at turn 0 with nothing in it.
    ///
    /// # Errors
    /// If the size is beyond the limits, or the memory is refused.
    pub fn empty(size: Size, rules: Rules, seed: u64) -> Result<Self, WorldError> {
        Self::check_size(size)?;
        Ok(Self {
            planes: Planes::empty(size, rules)?,
            seed,
            turn: 0,
            population: Population::default(),
            rocks: 0,
            totals: Events::default(),
        })
    }

    /// Makes a world at turn 0 with its creatures placed uniformly at random. It is the one that
    /// the `greenfly` program makes from the same settings and seed.
    ///
    /// # Errors
    /// As [`World::empty`] and [`World::scatter`].
    pub fn random(
        size: Size,
        population: Population,
        rules: Rules,
        seed: u64,
    ) -> Result<Self, WorldError> {
        let mut world = Self::empty(size, rules, seed)?;
        world.scatter(population)?;
        Ok(world)
    }

    /// Adds newborn creatures in empty cells chosen uniformly at random.
    ///
    /// # Errors
    /// If they do not fit. The world is then unchanged.
    pub fn scatter(&mut self, newcomers: Population) -> Result<(), WorldError> {
        let free_cells = self.empty_cells();
        Self::check_room(newcomers, free_cells)?;
        storage::scatter::scatter(&mut self.planes, newcomers, free_cells, self.seed, self.turn);
        self.population.greenflies += newcomers.greenflies;
        self.population.ladybirds += newcomers.ladybirds;
        Ok(())
    }

    /// Plays one turn, and returns what happened in it. It goes on after an extinction: when to
    /// stop is the caller's choice.
    pub fn step(&mut self) -> Events {
        self.step_on(1)
    }

    /// Plays the same turn as [`World::step`], on up to `threads` threads. A small world uses only
    /// the calling thread, as does a `threads` of 0.
    pub fn step_on(&mut self, threads: usize) -> Events {
        self.step_with(threads, Instructions::fastest())
    }

    fn step_with(&mut self, threads: usize, instructions: Instructions) -> Events {
        self.turn += 1;
        let events =
            engine::play_turn(&mut self.planes, self.seed, self.turn, threads, instructions);
        self.population = self.population.after(events);
        self.totals = self.totals + events;
        events
    }

    /// Returns what is at `position`, or `None` if that is off the grid.
    #[inline]
    pub fn cell(&self, position: Position) -> Option<Cell> {
        self.size().contains(position).then(|| self.planes.cell(position))
    }

    /// Yields every position with what is there, row by row.
    ///
    /// ```
    /// use greenfly::Size;
    /// use greenfly::world::{Cell, Population, Rules, World};
    ///
    /// let world = World::random(Size::new(8, 5), Population::new(9, 2), Rules::default(), 1)?;
    /// assert_eq!(world.cells().filter(|&(_, cell)| cell == Cell::Ladybird).count(), 2);
    /// # Ok::<(), greenfly::world::WorldError>(())
    /// ```
    pub fn cells(&self) -> impl Iterator<Item = (Position, Cell)> {
        self.size().positions().map(|position| (position, self.planes.cell(position)))
    }

    /// Changes the rules from the next turn on. Each creature keeps its timers. One that is already
    /// past a new limit reaches it in the next turn.
    ///
    /// # Errors
    /// If the memory is refused. The world is then unchanged.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), WorldError> {
        self.planes = self.planes.with_rules(rules)?;
        Ok(())
    }

    /// Replaces what is at `position`. A creature put there is newborn.
    ///
    /// # Errors
    /// If `position` is off the grid.
    pub fn set(&mut self, position: Position, cell: Cell) -> Result<(), WorldError> {
        self.set_with_timers(position, cell, Timers::default())
    }

    /// The columns and rows.
    pub fn size(&self) -> Size {
        self.planes.size()
    }

    /// The timers in force.
    pub fn rules(&self) -> Rules {
        self.planes.rules()
    }

    /// The seed of every random choice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The turns played.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// The creatures alive.
    pub fn population(&self) -> Population {
        self.population
    }

    /// The births, meals and starvations of all the turns played.
    pub fn totals(&self) -> Events {
        self.totals
    }

    #[doc(hidden)]
    pub fn at_turn(self, turn: u64, totals: Events) -> Self {
        Self { turn, totals, ..self }
    }

    #[doc(hidden)]
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    #[doc(hidden)]
    pub fn useful_threads(&self) -> usize {
        engine::useful_threads(&self.planes)
    }

    /// Fills `codes` with each [`Cell`] as a number, row by row.
    pub(crate) fn read_cells(&self, codes: &mut [i16]) {
        if !self.planes.read_all(&Reading::number(GREENFLY..MOVED), codes) {
            codes.iter_mut().zip(self.cells()).for_each(|(code, (_, cell))| *code = cell as i16);
        }
    }

    pub(crate) fn rocks(&self) -> u32 {
        self.rocks
    }

    fn empty_cells(&self) -> u32 {
        (self.size().cells() - self.population.total()) as u32 - self.rocks
    }

    #[doc(hidden)]
    pub fn timers(&self, position: Position) -> Option<Timers> {
        self.size().contains(position).then(|| self.planes.timers(position))
    }

    #[doc(hidden)]
    pub fn set_with_timers(
        &mut self,
        position: Position,
        cell: Cell,
        timers: Timers,
    ) -> Result<(), WorldError> {
        let old = self.cell(position).ok_or(WorldError::OffGrid(position))?;
        for (kind, change) in [(old, -1), (cell, 1)] {
            let count = match kind {
                Cell::Greenfly => &mut self.population.greenflies,
                Cell::Ladybird => &mut self.population.ladybirds,
                Cell::Rock => &mut self.rocks,
                Cell::Empty => continue,
            };
            *count = count.wrapping_add_signed(change);
        }
        self.planes.set(position, cell, timers);
        Ok(())
    }

    #[doc(hidden)]
    pub fn check_size(size: Size) -> Result<(), WorldError> {
        if [size.width, size.height].iter().any(|side| !(1..=Self::MAX_SIDE).contains(side)) {
            return Err(WorldError::Side(size));
        }
        if size.cells() > Self::MAX_CELLS {
            return Err(WorldError::TooManyCells(size));
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn check_room(creatures: Population, free_cells: u32) -> Result<(), WorldError> {
        if creatures.total() > free_cells.into() {
            return Err(WorldError::Crowded { creatures: creatures.total(), free_cells });
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn bytes_needed(size: Size, rules: Rules) -> u64 {
        Planes::bytes_needed(size, rules)
    }
}

impl Eq for World {}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("size", &self.size())
            .field("rules", &self.rules())
            .field("seed", &self.seed)
            .field("turn", &self.turn)
            .field("population", &self.population)
            .finish_non_exhaustive()
    }
}
