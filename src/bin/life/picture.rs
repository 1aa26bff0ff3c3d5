//! Pictures of a Life board.

use anyhow::{Context, Result};

use greenfly::grid::{Scale, Size};
use greenfly::life::{Area, Squares, Universe};
use greenfly::machine::check_memory;
use greenfly::plot::{Raster, Rgb, scale};

pub fn video_scale(area: Area) -> Scale<u64> {
    scale::between(area.width.max(area.height), 480, 1024)
}

/// What a picture shows, and how large.
#[derive(Clone, Copy)]
pub struct Layout {
    squares: Squares,
    /// The side of a square in the picture.
    pixels: u32,
}

impl Layout {
    pub fn new(area: Area, scale: Scale<u64>) -> Self {
        Self { squares: Squares::covering(area, scale.cells), pixels: scale.pixels }
    }

    fn of_still(area: Area) -> Self {
        Self::new(area, scale::of_still(area.width.max(area.height)))
    }

    pub fn size(self) -> Size {
        let count = self.squares.count;
        Size::new(count.width * self.pixels, count.height * self.pixels)
    }

    /// `grey` gives each square's level, by its index.
    fn raster(self, grey: impl Fn(usize) -> u8) -> Raster {
        let (across, size) = (self.squares.count.width, self.size());
        let levels = size
            .positions()
            .map(|at| grey((at.y / self.pixels * across + at.x / self.pixels) as usize));
        let mut pixels = Vec::with_capacity(size.cells() as usize);
        pixels.extend(levels.map(|level| Rgb(level, level, level)));
        Raster { size, pixels }
    }

    /// Checks for the memory to sample, draw and encode one picture.
    fn check_size(self) -> Result<()> {
        let size = self.size();
        check_memory(8 * size.cells())
            .with_context(|| format!("cannot draw a picture of {size} pixels"))
    }
}

pub fn white_on_black(universe: &Universe, layout: Layout) -> Result<Raster> {
    layout.check_size()?;
    let lit = universe.sample(layout.squares);
    Ok(layout.raster(|index| if lit[index] { 255 } else { 0 }))
}

pub fn still(universe: &Universe) -> Result<Raster> {
    white_on_black(universe, Layout::of_still(universe.area()))
}

/// Draws in black on white: the end at nine tenths of full strength, over the start.
pub fn overlay(start: &Universe, end: &Universe) -> Result<Raster> {
    let layout = Layout::of_still(start.area().union(end.area()));
    layout.check_size()?;
    let [start, end] = [start, end].map(|universe| universe.sample(layout.squares));
    Ok(layout.raster(|index| 255 - 25 * u8::from(start[index]) - 230 * u8::from(end[index])))
}
