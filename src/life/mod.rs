//! Conway's Game of Life: [`LifeBoard`] plays any two-state rule, and [`conway`] plays a matrix in
//! one call. This module does no input or output.

#[doc(hidden)]
mod area;
#[doc(hidden)]
mod board;
#[doc(hidden)]
mod cells;
#[doc(hidden)]
pub mod chunks;
mod edges;
mod kernel;
mod life_board;
mod rule;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod tree;
#[doc(hidden)]
mod universe;

#[doc(hidden)]
pub use area::{Area, Point, Squares};
#[doc(hidden)]
pub use board::Board;
#[doc(hidden)]
pub use cells::Cells;
pub use edges::Edges;
pub use life_board::LifeBoard;
pub use rule::Rule;
#[doc(hidden)]
pub use tree::{HashLife, PLANE, Tree};
#[doc(hidden)]
pub use universe::Universe;

use crate::grid::Size;
use crate::machine::{OutOfMemory, check_memory};

/// The longest side of a board.
#[doc(hidden)]
pub const LONGEST_SIDE: u32 = 1_000_000_000;

/// Why a board cannot be made or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LifeError {
    /// The pattern is beyond the limit.
    #[error(
        "the pattern is too large: its live cells may touch at most 500,000 squares of 64x64 cells"
    )]
    TooLarge,
    /// The machine refused the memory.
    #[error("there is not enough memory for the pattern")]
    OutOfMemory,
    /// A matrix's row, counted from 0, is not as long as the first, or holds a number above 1.
    #[error("row {0} must be as long as the first, and hold only 0 and 1")]
    BadRow(usize),
    /// A rule is misspelt or not supported. The text says which.
    #[error("{0}")]
    BadRule(String),
    /// A side of a board is 0 or too long.
    #[error("a board cannot be {0}: each side must be from 1 to 1,000,000,000")]
    BadSize(Size),
    /// No cell can live at this x and y.
    #[error("the cell {0} {1} is outside the part of the board where cells can live")]
    OutOfBounds(i64, i64),
    /// The pattern would leave the part of an unbounded plane that has coordinates.
    #[error("the pattern would reach more than 2^61 cells from the origin, which is the limit")]
    TooFar,
}

/// This is not a `From`, which would put a private type in the public API.
fn out_of_memory(_: OutOfMemory) -> LifeError {
    LifeError::OutOfMemory
}

/// Plays Conway's Life on a matrix of 0 and 1, whose outermost cells are held dead. They are
/// cleared even with 0 generations.
///
/// ```
/// let mut blinker = vec![vec![0; 5]; 5];
/// blinker[2] = vec![0, 1, 1, 1, 0];
/// let after = greenfly::life::conway(&blinker, 1337)?;
/// assert_eq!(after[1..4], [[0, 0, 1, 0, 0]; 3]);
/// # Ok::<(), greenfly::life::LifeError>(())
/// ```
///
/// # Errors
/// If the rows differ in length or hold other numbers, or the matrix is beyond the limits.
pub fn conway<Row: AsRef<[u8]>>(
    matrix: &[Row],
    generations: u64,
) -> Result<Vec<Vec<u8>>, LifeError> {
    let width = matrix.first().map_or(0, |row| row.as_ref().len());
    let mut cells = Cells::default();
    for (y, row) in matrix.iter().map(AsRef::as_ref).enumerate() {
        if row.len() != width || row.iter().any(|&cell| cell > 1) {
            return Err(LifeError::BadRow(y));
        }
        (0..width)
            .filter(|&x| row[x] == 1)
            .try_for_each(|x| cells.set((x as i64, y as i64), true))?;
    }
    let side = |cells: usize| u32::try_from(cells).map_err(|_| LifeError::TooLarge);
    let mut board =
        Board::new(cells, Rule::CONWAY, Edges::Frame(Size::new(side(width)?, side(matrix.len())?)));
    board.advance(generations, 1, None)?;
    check_memory((width as u64 + 48) * matrix.len() as u64).map_err(out_of_memory)?;
    let mut result = vec![vec![0; width]; matrix.len()];
    board.cells().live().for_each(|(x, y)| result[y as usize][x as usize] = 1);
    Ok(result)
}
