//! The band under a picture of the grid: the turn, a caption, and each series with its count.

use anyhow::Result;
use plotters::style::text_anchor::HPos;

use super::Raster;
use super::dark_canvas::{DarkCanvas, FAINT_TEXT, Font, TEXT};
use super::grid_image::{Legend, SOIL};
use super::sprites::sprite;
use crate::grid::{Position, Size};
use crate::model::Occupant;
use crate::simulation::WorldState;
use crate::text::with_commas;

/// Its height depends only on the width and the model, so every frame of a recording has one size.
pub fn draw(world: &WorldState, legend: &Legend, caption: &str, width: u32) -> Result<Raster> {
    let (width, em) = (width as i32, (width as i32 / 32).max(20));
    let (margin, icon, row_height) = (em / 2, em * 3 / 2, em * 8 / 5);
    let font = Font(em, TEXT);
    // The room for a count is that of the largest, so that nothing moves as the counts change.
    let beside_name = icon + em + font.width_of(&with_commas(world.size().cells())) + margin;
    let mut entries = Vec::new();
    let (mut x, mut row) = (margin, 1);
    for series in &legend.series {
        let name = font.shortened(&series.plural, width - margin - beside_name);
        let needed = font.width_of(&name) + beside_name;
        if x + needed > width && x > margin {
            (x, row) = (margin, row + 1);
        }
        entries.push((name, x, margin + row * row_height));
        x += needed;
    }
    let size = Size::new(width as u32, (2 * margin + (row + 1) * row_height) as u32);
    let mut canvas = DarkCanvas::new(size)?;
    canvas.line(vec![(0, 1), (width, 1)], SOIL.towards(TEXT, 0.25), 1);
    let (turn, large, faint) = (
        format!("Turn {}", with_commas(world.turn())),
        Font(em * 5 / 4, TEXT),
        Font(em, FAINT_TEXT),
    );
    let caption = faint.shortened(caption, width - 4 * margin - large.width_of(&turn));
    canvas.text(&turn, large, (margin, margin + row_height / 2), HPos::Left)?;
    canvas.text(&caption, faint, (width - margin, margin + row_height / 2), HPos::Right)?;
    for (((name, x, y), series), count) in entries.iter().zip(&legend.series).zip(&*world.counts())
    {
        let (x, y) = (x + icon + em / 4, y + icon / 2);
        canvas.text(name, Font(em, series.colour), (x, y), HPos::Left)?;
        canvas.text(
            &with_commas(*count),
            font,
            (x + font.width_of(name) + margin, y),
            HPos::Left,
        )?;
    }
    let mut raster = canvas.into_raster();
    for (index, &(_, x, y)) in entries.iter().enumerate() {
        let is_plant = index == legend.drawings.len();
        let occupant = if is_plant { Occupant::Empty } else { Occupant::Creature(index as u8) };
        let sprite = sprite(legend, occupant, is_plant, icon as u32);
        raster.paste(&sprite, Position::new(x as u32, y as u32));
    }
    Ok(raster)
}
