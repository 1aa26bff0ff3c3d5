//! A canvas of braille dots, on which lines cross without erasing each other.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

/// A place in dots, right and up from the bottom left corner. A character is 2 dots by 4.
pub type Dot = (i32, i32);

/// The bit of each dot in a braille character, by column and then by row from the bottom.
const BITS: [[u8; 4]; 2] = [[0x40, 0x04, 0x02, 0x01], [0x80, 0x20, 0x10, 0x08]];

pub struct Braille {
    area: Rect,
    /// Each character's dots, row by row from the top. It has the style of its latest dot.
    characters: Vec<(u8, Style)>,
}

impl Braille {
    pub fn new(area: Rect) -> Self {
        Self { area, characters: vec![(0, Style::new()); area.area() as usize] }
    }

    /// Draws a dot, unless it is off the canvas.
    pub fn set(&mut self, (x, y): Dot, style: Style) {
        let (width, height) = (i32::from(self.area.width), i32::from(self.area.height));
        if (0..2 * width).contains(&x) && (0..4 * height).contains(&y) {
            let character = &mut self.characters[((height - 1 - y / 4) * width + x / 2) as usize];
            *character = (character.0 | BITS[x as usize % 2][y as usize % 4], style);
        }
    }

    /// Draws a line two dots thick, so that it can be seen on a projector.
    pub fn thick_line(&mut self, points: &[Dot], style: Style) {
        for (x, y) in joined(points) {
            self.set((x, y), style);
            self.set((x, y - 1), style);
        }
    }

    pub fn thin_line(&mut self, points: &[Dot], style: Style) {
        joined(points).for_each(|dot| self.set(dot, style));
    }

    /// Draws a line, and fills all that is under it.
    pub fn filled_line(&mut self, points: &[Dot], style: Style) {
        for (x, top) in joined(points) {
            (0..=top).for_each(|y| self.set((x, y), style));
        }
    }
}

/// Every dot of the straight lines from each point to the next.
pub fn joined(points: &[Dot]) -> impl Iterator<Item = Dot> {
    let lines = points.windows(2).flat_map(|ends| {
        let (from, right, up) = (ends[0], ends[1].0 - ends[0].0, ends[1].1 - ends[0].1);
        let steps = right.abs().max(up.abs());
        let part = move |whole: i32, step: i32| (2 * whole * step + steps).div_euclid(2 * steps);
        (0..steps).map(move |step| (from.0 + part(right, step), from.1 + part(up, step)))
    });
    lines.chain(points.last().copied())
}

impl Widget for Braille {
    fn render(self, _: Rect, buffer: &mut Buffer) {
        for (at, (bits, style)) in self.area.positions().zip(self.characters) {
            if let Some(symbol) = char::from_u32(0x2800 + u32::from(bits)).filter(|_| bits > 0) {
                buffer[at].set_char(symbol).set_style(Style::reset().patch(style));
            }
        }
    }
}
