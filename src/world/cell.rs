/// What a cell of the grid holds. There will be no other kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing.
    #[default]
    Empty,
    /// One of the prey.
    Greenfly,
    /// One of the predators.
    Ladybird,
    /// An obstacle that never moves.
    Rock,
}

#[doc(hidden)]
impl Cell {
    /// Every kind, in the order of the numbers that the engine and saved worlds give them.
    pub const ALL: [Self; 4] = [Self::Empty, Self::Greenfly, Self::Ladybird, Self::Rock];
}

/// A creature's counters between turns. A newborn's are 0, as are those of other cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Timers {
    /// Turns since birth or the last offspring. It stops one short of the breeding time.
    pub age: u8,
    /// A ladybird's turns since its last meal.
    pub hunger: u8,
}
