//! Which part of a grid is in view, and how large.

use greenfly::grid::{Position, Scale, Size, Window};

const LARGEST_CELL: u32 = 24;

#[derive(Clone, Debug)]
pub struct Viewport {
    grid: Size,
    /// The room on the screen, in pixels.
    screen: Size,
    /// `None` shows the whole grid.
    zoom: Option<Scale>,
    /// The middle of the view, in cells.
    centre: [f64; 2],
    /// The side of a cell that is larger than a pixel is a multiple of this many pixels.
    grain: u32,
}

impl Viewport {
    pub fn new(grid: Size, screen: Size) -> Self {
        Self {
            grid,
            screen,
            zoom: None,
            grain: 1,
            centre: [grid.width, grid.height].map(|side| f64::from(side) / 2.0),
        }
    }

    /// Suits the view to a screen that draws large cells with blocks of two pixels.
    pub fn with_even_pixels(self) -> Self {
        Self { grain: 2, ..self }
    }

    fn to_grain(&self, scale: Scale) -> Scale {
        Scale { pixels: (scale.pixels / self.grain * self.grain).max(1), ..scale }
    }

    pub fn resize(&mut self, screen: Size) {
        self.screen = screen;
        self.set_zoom(self.scale());
    }

    pub fn grid(&self) -> Size {
        self.grid
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom.is_some()
    }

    fn scale(&self) -> Scale {
        self.zoom.unwrap_or_else(|| self.to_grain(Scale::to_fit(self.grid, self.screen)))
    }

    pub fn window(&self) -> Window {
        let scale = self.scale();
        let axis = |cells: u32, pixels: u32, centre: f64| {
            let all = cells.div_ceil(scale.cells);
            let patches = all.min((pixels / scale.pixels).max(1));
            // The view moves by whole patches, so that the picture slides and does not shimmer.
            let first = (centre / f64::from(scale.cells) - f64::from(patches) / 2.0).round() as u32;
            (first.min(all - patches) * scale.cells, patches)
        };
        let (x, width) = axis(self.grid.width, self.screen.width, self.centre[0]);
        let (y, height) = axis(self.grid.height, self.screen.height, self.centre[1]);
        Window { corner: Position::new(x, y), patches: Size::new(width, height), scale }
    }

    /// Keeps the pixel `towards` over the same cell, as far as the grid's edges allow.
    pub fn zoom(&mut self, inwards: bool, towards: Option<Position>) {
        let (old, pixels) = (self.scale(), self.window().pixels());
        let offset = towards.map_or([0.0; 2], |pixel| {
            [(pixel.x, pixels.width), (pixel.y, pixels.height)]
                .map(|(at, side)| f64::from(at) - f64::from(side) / 2.0)
        });
        let closer = Scale {
            pixels: if old.cells == 1 {
                larger(old).pixels.next_multiple_of(self.grain)
            } else {
                1
            },
            ..larger(old)
        };
        self.set_zoom(if inwards { closer } else { smaller(old) });
        self.pan(
            offset.map(|pixels| pixels * (pixels_a_cell(self.scale()) / pixels_a_cell(old) - 1.0)),
        );
    }

    fn set_zoom(&mut self, scale: Scale) {
        let [scale, whole] =
            [scale, Scale::to_fit(self.grid, self.screen)].map(|scale| self.to_grain(scale));
        self.zoom = (pixels_a_cell(scale) > pixels_a_cell(whole)).then_some(scale);
    }

    /// Zooms in until cells are `pixels` wide, and pans as little as brings `cell` into view.
    pub fn reveal(&mut self, cell: Position, pixels: u32) {
        if self.scale().pixels < pixels {
            // The cell's neighbours must fit too.
            let scale = Scale::to_fit(Size::new(3, 3), self.screen);
            self.set_zoom(Scale { pixels: scale.pixels.min(pixels), ..scale });
            self.centre = [cell.x, cell.y].map(|at| f64::from(at) + 0.5);
        }
        self.pan([0.0; 2]);
        let Window { corner, patches, scale } = self.window();
        let beyond = |at: u32, first: u32, count: u32| {
            f64::from(at) - f64::from(at.clamp(first, first + count - 1))
        };
        let cells =
            [beyond(cell.x, corner.x, patches.width), beyond(cell.y, corner.y, patches.height)];
        self.pan(cells.map(|cells| cells * f64::from(scale.pixels)));
    }

    /// Moves the view right and down by so many pixels.
    pub fn pan(&mut self, pixels: [f64; 2]) {
        let (window, zoom) = (self.window(), pixels_a_cell(self.scale()));
        let sides =
            [(self.grid.width, window.patches.width), (self.grid.height, window.patches.height)];
        for ((centre, pixels), (cells, patches)) in self.centre.iter_mut().zip(pixels).zip(sides) {
            let half = f64::from(patches * window.scale.cells) / 2.0;
            let end = f64::from(cells.next_multiple_of(window.scale.cells));
            *centre = (*centre + pixels / zoom).clamp(half, end - half);
        }
    }

    /// Moves the view by a fraction of itself, and at least one patch.
    pub fn nudge(&mut self, right: i32, down: i32) {
        let step = (self.screen.width.min(self.screen.height) / 6).max(self.scale().pixels);
        self.pan([right, down].map(|steps| f64::from(steps) * f64::from(step)));
    }
}

fn pixels_a_cell(scale: Scale) -> f64 {
    f64::from(scale.pixels) / f64::from(scale.cells)
}

fn larger(scale: Scale) -> Scale {
    match scale.cells {
        1 => Scale {
            pixels: scale.pixels.max((scale.pixels * 3).div_ceil(2).min(LARGEST_CELL)),
            cells: 1,
        },
        cells => Scale { pixels: 1, cells: cells * 2 / 3 },
    }
}

fn smaller(scale: Scale) -> Scale {
    match scale.pixels {
        1 => Scale { pixels: 1, cells: (scale.cells * 3).div_ceil(2) },
        pixels => Scale { pixels: pixels * 2 / 3, cells: 1 },
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_whole_grid_is_shown_as_large_as_fits() {
        let scale = |side, pixels| {
            Viewport::new(Size::new(side, side), Size::new(pixels, pixels)).window().scale
        };
        assert_eq!(scale(20, 41), Scale { pixels: 2, cells: 1 });
        assert_eq!(scale(40, 40), Scale { pixels: 1, cells: 1 });
        assert_eq!(scale(1001, 40), Scale { pixels: 1, cells: 26 });
    }

    #[test]
    fn no_zoom_or_pan_leaves_the_grid_and_every_corner_can_be_reached() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..300 {
            let mut size =
                |most| Size::new(random.random_range(1..most), random.random_range(1..most));
            let (grid, screen) = (size(2000), size(120));
            let mut viewport = Viewport::new(grid, screen);
            for _ in 0..20 {
                viewport.zoom(random.random_bool(0.7), Some(Position::new(3, 90)));
                viewport.nudge(random.random_range(-1..=1), random.random_range(-1..=1));
                assert!(grid.contains(viewport.window().corner));
            }
            viewport.pan([1e9; 2]);
            let window = viewport.window();
            let end = window.first_cell(Position::new(window.patches.width, window.patches.height));
            assert!(end.x >= grid.width && end.y >= grid.height, "{viewport:?}");
        }
    }
}
