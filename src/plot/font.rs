//! Measures and draws text in the embedded font.
//!
//! In WebAssembly plotters would ask the page's document to do both, and a worker has none. So
//! its own fonts are not used anywhere, and a graph is the same in the page as in the programs.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};

/// A font's size is the height of a line. Text is centred as if its height were the size divided by
/// this.
const LINE_PER_HEIGHT: f64 = 1.24;
/// The baseline is this share of the size below the top of the text.
const BASELINE: f32 = 0.7;

static FONT: LazyLock<Option<FontRef<'static>>> =
    LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::regular()).ok());

/// Places each letter along a line, and returns the width of the line.
fn lay_out(text: &str, size: f64, mut place: impl FnMut(&FontRef, Glyph)) -> f32 {
    let Some(font) = &*FONT else { return 0.0 };
    let (scaled, mut x, mut previous) = (font.as_scaled(size as f32), 0.0, None);
    for id in text.chars().map(|letter| font.glyph_id(letter)) {
        x += previous.replace(id).map_or(0.0, |previous| scaled.kern(previous, id));
        place(
            font,
            id.with_scale_and_position(size as f32, point(x, (BASELINE * size as f32).round())),
        );
        x += scaled.h_advance(id);
    }
    x
}

/// The width and the height of a line of text, in pixels.
pub fn measure(text: &str, size: f64) -> (u32, u32) {
    (lay_out(text, size, |_, _| ()) as u32, (size / LINE_PER_HEIGHT) as u32)
}

/// Gives `plot` each pixel of the text, from its top left, with how much of the pixel is covered.
pub fn draw(text: &str, size: f64, mut plot: impl FnMut(i32, i32, f32)) {
    lay_out(text, size, |font, glyph| {
        if let Some(outline) = font.outline_glyph(glyph) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                plot(corner.x as i32 + x as i32, corner.y as i32 + y as i32, cover.min(1.0))
            });
        }
    });
}

/// Whether the font can draw a letter, and not only an empty box.
pub fn has_letter(letter: char) -> bool {
    FONT.as_ref().is_some_and(|font| font.glyph_id(letter).0 != 0)
}
