use crate::grid::{Position, Size};

/// Why a world cannot be made or changed as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// A side is 0 or too long.
    #[error("a grid cannot be {0}: each side must be from 1 to 65,535")]
    Side(Size),
    /// The grid has too many cells.
    #[error("a {0} grid is too large: the limit is 1,000,000,000 cells")]
    TooManyCells(Size),
    /// The creatures do not fit.
    #[error("{creatures} creatures do not fit in {free_cells} free cells")]
    #[non_exhaustive]
    Crowded {
        /// The creatures to be placed.
        creatures: u64,
        /// The empty cells.
        free_cells: u32,
    },
    /// The system refused the memory.
    #[error("a {size} grid needs {} MB of memory, more than is free; choose a smaller one", bytes.div_ceil(1_000_000))]
    #[non_exhaustive]
    OutOfMemory {
        /// The grid asked for.
        size: Size,
        /// What it needs.
        bytes: u64,
    },
    /// A position is not on the grid.
    #[error("column {}, row {} is not on the grid", .0.x, .0.y)]
    OffGrid(Position),
}
