//! A rectangle of cells that is held above the board, to be moved, turned and placed.

use anyhow::{Context, Result};

use crate::pattern::{Format, Pattern};
use greenfly::life::{Area, Board, Cells, Edges, LifeError, PLANE, Point, Rule, Squares, Universe};

/// A piece is limited to this many live cells, because turning it visits each one.
const MOST_CELLS: u64 = 1_000_000;
/// Terminals refuse a longer text for the clipboard.
const MOST_CELLS_AS_TEXT: u64 = 20_000;

#[derive(Clone, Copy, Debug)]
pub enum Transform {
    TurnClockwise,
    FlipLeftRight,
    FlipUpDown,
}

#[derive(Clone)]
pub struct Piece {
    /// The live cells, counted from the corner of `area`.
    cells: Cells,
    pub area: Area,
    /// The rule that the pattern's text stated.
    pub rule: Option<Rule>,
}

impl Piece {
    pub fn copied_from(universe: &Universe, area: Area) -> Result<Self> {
        let cells = universe.cells_in(area, MOST_CELLS)?;
        Self::of(cells.context("A selection can hold at most 1,000,000 live cells")?, area, None)
    }

    /// Returns `None` if the pattern has no live cell.
    pub fn of_pattern(pattern: Pattern) -> Result<Option<Self>> {
        let cells = match pattern.tree {
            Some(tree) => tree.cells_in(PLANE, MOST_CELLS)?,
            None => Some(pattern.cells).filter(|cells| cells.population() <= MOST_CELLS),
        };
        let cells =
            cells.context("it has over 1,000,000 live cells; save it as a file, and press F")?;
        let rule = pattern.rule.transpose()?;
        cells.bounds().map(|area| Self::of(cells, area, rule)).transpose()
    }

    fn of(cells: Cells, area: Area, rule: Option<Rule>) -> Result<Self> {
        Ok(Self { cells: cells.shifted((-area.corner.0, -area.corner.1))?, area, rule })
    }

    pub fn population(&self) -> u64 {
        self.cells.population()
    }

    /// Returns the live cells, where the piece now is.
    pub fn cells(&self) -> Result<Cells, LifeError> {
        self.cells.try_clone()?.shifted(self.area.corner)
    }

    pub fn sample(&self, squares: Squares) -> Vec<bool> {
        let corner = (squares.corner.0 - self.area.corner.0, squares.corner.1 - self.area.corner.1);
        self.cells.sample(Squares { corner, ..squares })
    }

    /// Puts its middle on a cell, or as near as keeps it within `room`.
    pub fn move_to(&mut self, (x, y): Point, room: Area) {
        let Area { width, height, .. } = self.area;
        let place = |middle: i64, side: u64, first: i64, last: i64| {
            (middle - (side / 2) as i64).min(last + 1 - side as i64).max(first)
        };
        self.area.corner = (
            place(x, width, room.corner.0, room.last().0),
            place(y, height, room.corner.1, room.last().1),
        );
    }

    /// Transforms it about its middle, and keeps it within `room`.
    pub fn transform(&mut self, transform: Transform, room: Area) -> Result<(), LifeError> {
        let Area { width, height, .. } = self.area;
        let (right, bottom, middle) = (width as i64 - 1, height as i64 - 1, self.area.middle());
        self.cells = Cells::of(self.cells.live().map(|(x, y)| match transform {
            Transform::TurnClockwise => (bottom - y, x),
            Transform::FlipLeftRight => (right - x, y),
            Transform::FlipUpDown => (x, bottom - y),
        }))?;
        if let Transform::TurnClockwise = transform {
            (self.area.width, self.area.height) = (height, width);
        }
        self.move_to(middle, room);
        Ok(())
    }

    /// Returns it as RLE, unless it is too large for a terminal's clipboard.
    pub fn as_text(&self, rule: Rule) -> Option<String> {
        let bounds = self.cells.bounds().filter(|_| self.population() <= MOST_CELLS_AS_TEXT)?;
        let cells = Self::of(self.cells.try_clone().ok()?, bounds, None).ok()?.cells;
        let mut text = Vec::new();
        Format::RLE.write(&mut text, &Board::new(cells, rule, Edges::None).into()).ok()?;
        String::from_utf8(text).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_turns_and_flips_about_its_middle() {
        let pattern = Format::RLE.read("3o$o!".as_bytes(), false).unwrap();
        let mut piece = Piece::of_pattern(pattern).unwrap().unwrap();
        let start = piece.area;
        let mut after = |transform| {
            piece.transform(transform, PLANE).unwrap();
            (piece.as_text(Rule::CONWAY).unwrap().lines().last().unwrap().to_owned(), piece.area)
        };
        for expected in ["2o$bo$bo!", "2bo$3o!", "o$o$2o!"] {
            assert_eq!(after(Transform::TurnClockwise).0, expected);
        }
        assert_eq!(after(Transform::TurnClockwise), ("3o$o!".to_owned(), start));
        assert_eq!(after(Transform::FlipLeftRight), ("3o$2bo!".to_owned(), start));
        assert_eq!(after(Transform::FlipUpDown), ("2bo$3o!".to_owned(), start));
    }
}
