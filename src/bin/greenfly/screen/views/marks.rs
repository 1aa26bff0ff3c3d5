//! The marks in cells that have room for a drawing. They are made of quarter blocks.
//!
//! A character can show only two colours, and a cell of an odd size ends in the middle of one. So
//! each mark has one colour, and leaves its cell's top row and last column as gaps. No character
//! then holds parts of two marks.

use greenfly::grid::{Position, Size};
use greenfly::plot::creatures::{Drawing, Tone};
use greenfly::plot::grid_image::GridImage;
use greenfly::terminal::theme::Theme;

/// The index has a bit for each quarter: top left, top right, bottom left and bottom right.
const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
const SMALLEST_SIDE: u32 = 3;
/// A larger cell shows the drawing's shapes instead of its pixel art.
const LARGEST_PIXEL_ART_SIDE: u32 = 7;
/// In a larger cell, one sample a quarter finds every leg.
const LARGEST_SAMPLED_SIDE: u32 = 24;

/// Which quarters of a cell are inked.
pub struct Mark {
    /// The cell's side in pixels. It is twice as many quarters wide.
    side: u32,
    /// Whether each quarter is inked, row by row.
    quarters: Vec<bool>,
}

/// Whether cells are shown as drawings. Without colours, species that share a drawing or have
/// a trait need their letters instead.
pub fn has_drawings(image: &GridImage, theme: Theme) -> bool {
    let drawings = &image.legend.drawings;
    let is_new =
        |index| !drawings[..index].iter().any(|&other| std::ptr::eq(other, drawings[index]));
    image.window.scale.pixels >= SMALLEST_SIDE
        && (theme != Theme::Plain
            || ((0..drawings.len()).all(is_new) && !image.legend.has_traits()))
}

/// A series' smallest mark, which takes three characters.
pub fn for_key(image: &GridImage, series: usize) -> String {
    let mark = match image.legend.drawings.get(series) {
        Some(drawing) => Mark::creature(drawing, SMALLEST_SIDE),
        None => Mark::tile(SMALLEST_SIDE),
    };
    (0..SMALLEST_SIDE).map(|x| mark.character(Position::new(x, 1))).collect()
}

impl Mark {
    /// `is_inked` takes a column and a row, which leave out the gaps.
    fn new(side: u32, is_inked: impl Fn(u32, u32) -> bool) -> Self {
        let all = (0..side).flat_map(|y| (0..2 * side).map(move |x| (x, y)));
        let quarters = all.map(|(x, y)| y > 0 && x + 1 < 2 * side && is_inked(x, y - 1));
        Self { side, quarters: quarters.collect() }
    }

    pub fn tile(side: u32) -> Self {
        Self::new(side, |_, _| true)
    }

    pub fn dot(side: u32) -> Self {
        Self::new(side, |x, y| x == side - 1 && y == (side - 1) / 2)
    }

    pub fn creature(drawing: &Drawing, side: u32) -> Self {
        if side <= LARGEST_PIXEL_ART_SIDE {
            let art = drawing.pixel_art[(side - SMALLEST_SIDE).min(2) as usize];
            let margin = side - 1 - art.len() as u32;
            return Self::new(side, |x, y| {
                let row = art.get(y.wrapping_sub(margin / 2) as usize).map_or("", |row| row);
                row.as_bytes().get(x.wrapping_sub(margin) as usize) == Some(&b'#')
            });
        }
        let samples = if side <= LARGEST_SAMPLED_SIDE { Size::new(2, 4) } else { Size::new(1, 1) };
        Self::new(side, |x, y| {
            let tones = samples.positions().map(|sample| {
                let x = x as f32 + (sample.x as f32 + 0.5) / samples.width as f32;
                let y = y as f32 + (sample.y as f32 + 0.5) / samples.height as f32;
                drawing.tone_at(x / (2 * side - 1) as f32, y / (side - 1) as f32)
            });
            // Legs and spots are small, so they win a quarter that they only partly cover.
            let weight = |tone| match tone {
                Some(Tone::Dark) => -2,
                Some(_) => 2,
                None => -1,
            };
            tones.map(weight).sum::<i32>() > 0
        })
    }

    /// A tile with this mark cut out of it.
    pub fn inverted(&self) -> Self {
        Self::new(self.side, |x, y| !self.is_inked(x, y + 1))
    }

    fn is_inked(&self, x: u32, y: u32) -> bool {
        y < self.side && self.quarters[(y * 2 * self.side + x) as usize]
    }

    /// As [`Mark::character`], for [`Mark::dot`]. A lone quarter block is twice as tall as it is
    /// wide and would look like a bar, so this is the braille dot in its place.
    pub fn round_character(&self, upper: Position) -> char {
        match self.character(upper) {
            '▘' => '⠂',
            '▝' => '⠐',
            '▖' => '⡀',
            '▗' => '⢀',
            other => other,
        }
    }

    /// The character whose upper half is this pixel of the grid.
    pub fn character(&self, upper: Position) -> char {
        let (x, y) = (2 * (upper.x % self.side), upper.y % self.side);
        let bit = |bit: u32| usize::from(self.is_inked(x + bit % 2, y + bit / 2)) << bit;
        QUARTERS[(0..4).map(bit).sum::<usize>()]
    }
}
