use std::io::Write;

use anyhow::Result;

use super::Rgb;
use crate::grid::{Position, Size};

pub struct Raster {
    pub size: Size,
    /// The pixels go row by row.
    pub pixels: Vec<Rgb>,
}

impl Raster {
    /// This on the left and `other` on the right, each in the middle of the height.
    pub fn beside(&self, other: &Self, background: Rgb) -> Self {
        let size =
            Size::new(self.size.width + other.size.width, self.size.height.max(other.size.height));
        let mut both = Self { size, pixels: vec![background; size.cells() as usize] };
        for (part, left) in [(self, 0), (other, self.size.width)] {
            both.paste(part, Position::new(left, (size.height - part.size.height) / 2));
        }
        both
    }

    /// Copies `part` with its top left corner at `at`. It must fit.
    pub fn paste(&mut self, part: &Self, at: Position) {
        let rows = self.pixels.chunks_mut(self.size.width as usize).skip(at.y as usize);
        for (row, source) in rows.zip(part.pixels.chunks(part.size.width as usize)) {
            row[at.x as usize..][..source.len()].copy_from_slice(source);
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|&Rgb(red, green, blue)| [red, green, blue]).collect()
    }

    pub fn write_png(&self, out: &mut dyn Write) -> Result<()> {
        let mut encoder = png::Encoder::new(out, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.bytes())?;
        Ok(writer.finish()?)
    }
}
