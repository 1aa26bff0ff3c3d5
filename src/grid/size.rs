use std::fmt;
use std::str::FromStr;

/// A cell's place: `x` counts columns rightward and `y` rows downward, both from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Position {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The cells after this one on a straight line, up to `to`. The mouse is reported only now and
    /// then, and what it paints must have no holes.
    #[doc(hidden)]
    pub fn line_to(self, to: Self) -> impl Iterator<Item = Self> {
        let steps = u64::from(self.x.abs_diff(to.x).max(self.y.abs_diff(to.y)).max(1));
        let between = move |from: u32, to: u32, step: u64| {
            ((u64::from(from) * (steps - step) + u64::from(to) * step + steps / 2) / steps) as u32
        };
        (1..=steps)
            .map(move |step| Self::new(between(self.x, to.x, step), between(self.y, to.y, step)))
    }
}

/// The extent of a grid, written `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Size {
    #[doc(hidden)]
    pub const MAX_SIDE: u32 = 65_535;
    #[doc(hidden)]
    pub const MAX_CELLS: u64 = 1_000_000_000;

    /// Checks that a world can have this size.
    #[doc(hidden)]
    pub fn check_limits(self) -> Result<(), String> {
        if [self.width, self.height].iter().any(|side| !(1..=Self::MAX_SIDE).contains(side)) {
            return Err(format!("a grid cannot be {self}: each side must be from 1 to 65,535"));
        }
        if self.cells() > Self::MAX_CELLS {
            return Err(format!("a {self} grid is too large: the limit is 1,000,000,000 cells"));
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn parse_within_limits(text: &str) -> Result<Self, String> {
        let size: Self =
            text.parse().map_err(|error| format!("{error}, with sides from 1 to 65,535"))?;
        size.check_limits().map(|()| size)
    }

    /// A grid of `width` columns and `height` rows.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of cells.
    pub const fn cells(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether `position` is on the grid.
    pub const fn contains(self, position: Position) -> bool {
        position.x < self.width && position.y < self.height
    }

    /// Every position, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Position::new(x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Text that is not of the form `WxH`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a size as columns x rows in whole numbers, such as 40x20")]
#[non_exhaustive]
pub struct ParseSizeError;

impl FromStr for Size {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(ParseSizeError)?;
        let side = |text: &str| text.trim().parse().map_err(|_| ParseSizeError);
        Ok(Self::new(side(width)?, side(height)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_columns_then_rows() {
        for text in ["30x20", "30X20", "30 × 20"] {
            assert_eq!(text.parse(), Ok(Size::new(30, 20)));
        }
        for text in ["", "30", "30x", "-1x5", "2x2x2", "1.5x2"] {
            assert_eq!(text.parse::<Size>(), Err(ParseSizeError), "{text}");
        }
    }
}
