use std::io::Write;

use anyhow::Result;

use super::Rgb;
use crate::grid::Size;

pub struct Raster {
    pub size: Size,
    /// Row by row.
    pub pixels: Vec<Rgb>,
}

impl Raster {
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
