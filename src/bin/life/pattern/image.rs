//! Images, in which each pixel is a cell that is alive if it is light.

use std::io::{Cursor, Read, Write};

use anyhow::{Context, Result, anyhow};
use image::metadata::Orientation;
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader};

use super::{MOST_UNPACKED_BYTES, Pattern, board_size, check_dense, each_dense_row};
use greenfly::life::{Area, Cells};
use greenfly::machine::check_memory;

/// Reads an image. Transparent pixels are background, so they are dead whether or not the image is
/// inverted.
pub fn read(input: &mut dyn Read, invert: bool) -> Result<Pattern> {
    let mut bytes = Vec::new();
    input.take(MOST_UNPACKED_BYTES).read_to_end(&mut bytes)?;
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let is_png = reader.format() == Some(ImageFormat::Png);
    let unreadable = "it is not a whole PNG, JPEG, BMP or GIF image";
    let mut decoder = reader.into_decoder().context(unreadable)?;
    let (width, height) = decoder.dimensions();
    check_dense(width.into(), height.into())?;
    let orientation = decoder.orientation().context(unreadable)?;
    // Turning an image copies it, and the other decoders keep up to two copies of their own.
    let copies = if is_png { 1 + u64::from(orientation != Orientation::NoTransforms) } else { 3 };
    let row_buffers = 4 * decoder.total_bytes() / u64::from(height.max(1));
    check_memory(copies * decoder.total_bytes() + row_buffers).map_err(|fault| {
        anyhow!("the image is {width}x{height}, and {fault}; .rle and .txt files need far less")
    })?;
    let mut image = DynamicImage::from_decoder(decoder).context(unreadable)?;
    image.apply_orientation(orientation);
    let mut cells = Cells::default();
    for (x, y, pixel) in image.pixels() {
        let [red, green, blue, opacity] = pixel.0.map(u32::from);
        // These are the weights of Rec. 601 luma.
        let grey = (299 * red + 587 * green + 114 * blue + 500) / 1000;
        if (if invert { 255 - grey } else { grey }) * opacity >= 128 * 255 {
            cells.set((x.into(), y.into()), true)?;
        }
    }
    Ok(Pattern::on_board(cells, board_size(image.width().into(), image.height().into())?))
}

pub fn write(out: &mut dyn Write, cells: &Cells, area: Area) -> Result<()> {
    let mut encoder = png::Encoder::new(out, area.width as u32, area.height as u32);
    encoder.set_color(png::ColorType::Grayscale);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    each_dense_row(cells, area, [0, 255], |row| rows.write_all(row))?;
    rows.finish()?;
    Ok(writer.finish()?)
}
