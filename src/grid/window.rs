//! A part of a grid, and how large it is drawn.

use super::{Position, Size};

/// `cells` cells take `pixels` pixels, along each side. One of the two is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale<Count = u32> {
    pub pixels: u32,
    pub cells: Count,
}

impl Scale {
    /// The largest scale at which the whole grid fits the screen.
    pub fn to_fit(grid: Size, screen: Size) -> Self {
        let (width, height) = (screen.width.max(1), screen.height.max(1));
        Self {
            pixels: (width / grid.width).min(height / grid.height).max(1),
            cells: grid.width.div_ceil(width).max(grid.height.div_ceil(height)),
        }
    }
}

/// A rectangle of *patches*: squares of `scale.cells` cells, drawn `scale.pixels` wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub corner: Position,
    pub patches: Size,
    pub scale: Scale,
}

impl Window {
    pub fn whole(grid: Size, scale: Scale) -> Self {
        let patches =
            Size::new(grid.width.div_ceil(scale.cells), grid.height.div_ceil(scale.cells));
        Self { corner: Position::default(), patches, scale }
    }

    pub fn pixels(self) -> Size {
        Size::new(self.patches.width * self.scale.pixels, self.patches.height * self.scale.pixels)
    }

    pub fn patch_at(self, pixel: Position) -> Option<Position> {
        let patch = Position::new(pixel.x / self.scale.pixels, pixel.y / self.scale.pixels);
        self.patches.contains(patch).then_some(patch)
    }

    pub fn cell_at(self, pixel: Position) -> Option<Position> {
        self.patch_at(pixel).map(|patch| self.first_cell(patch))
    }

    /// The top left cell of a patch.
    pub fn first_cell(self, patch: Position) -> Position {
        Position::new(
            self.corner.x + patch.x * self.scale.cells,
            self.corner.y + patch.y * self.scale.cells,
        )
    }
}
