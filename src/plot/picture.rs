//! Pictures of a world, and the frames of its recordings.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::dark_canvas::TEXT;
use super::grid_image::{GridImage, Legend, MARK, ROCK, SOIL};
use super::sprites::{Look, sprite};
use super::{Raster, Rgb, frame_chart, key, scale};
use crate::grid::{Position, Scale, Size, Window};
use crate::machine::check_memory;
use crate::model::{LEVELS, Model};
use crate::simulation::{WorldLog, WorldState};
use crate::timeline::EventMarks;

/// A recording's grid is scaled up to fit a square of this many pixels, in whole pixels a cell.
const FRAME_GRID_SIDE: u32 = 480;
/// In a recording of a larger grid, a pixel stands for several cells.
const MOST_CELLS_A_SIDE: u32 = 1024;
const CHART: Size = Size::new(560, 480);
/// A narrower grid gets margins, to leave room for the key.
const NARROWEST_KEY: u32 = 400;
/// In a smaller cell, gaps between the creatures would only darken the picture.
const SMALLEST_SPRITE: u32 = 6;
/// A recording names an event for this many turns.
const EVENT_CAPTION_TURNS: u64 = 30;

/// The grid, above its key.
pub fn still(world: &WorldState) -> Result<Raster> {
    let longest = world.size().width.max(world.size().height);
    let Scale { pixels, cells } = scale::of_still(longest.into());
    let scale = Scale { pixels, cells: cells as u32 };
    // Encoding makes two more copies of the pixels.
    check_memory(9 * Window::whole(world.size(), scale).pixels().cells())?;
    with_key(world, scale, &world.model().title)
}

/// A frame of a recording. `log` must reach the world's turn.
pub fn frame(world: &WorldState, log: &WorldLog, with_chart: bool) -> Result<Raster> {
    let (longest, turn) = (world.size().width.max(world.size().height), world.turn());
    let scale = Scale {
        pixels: (FRAME_GRID_SIDE / longest).max(1),
        cells: longest.div_ceil(MOST_CELLS_A_SIDE),
    };
    let event = EventMarks::of(log, [turn.saturating_sub(EVENT_CAPTION_TURNS), turn], turn).caption;
    let picture = with_key(world, scale, event.as_ref().unwrap_or(&world.model().title))?;
    if !with_chart {
        return Ok(picture);
    }
    let size = Size::new(CHART.width, CHART.height.max(picture.size.height));
    Ok(picture.beside(&frame_chart::draw(log, turn, &Legend::of(world.model()), size)?, SOIL))
}

fn with_key(world: &WorldState, scale: Scale, caption: &str) -> Result<Raster> {
    let (legend, whole) = (Legend::of(world.model()), Window::whole(world.size(), scale));
    let grid = whole.pixels();
    let key = key::draw(world, &legend, caption, grid.width.max(NARROWEST_KEY))?;
    let size = Size::new(key.size.width, grid.height + key.size.height);
    let mut picture = Raster { size, pixels: vec![SOIL; size.cells() as usize] };
    let left = (size.width - grid.width) / 2;
    match scale.pixels {
        ..SMALLEST_SPRITE => draw_patches(&mut picture, left, world, &legend, whole),
        side => draw_sprites(&mut picture, left, world, &legend, side),
    }
    picture.paste(&key, Position::new(0, grid.height));
    Ok(picture)
}

fn draw_sprites(picture: &mut Raster, left: u32, world: &WorldState, legend: &Legend, side: u32) {
    let mut sprites = HashMap::new();
    for at in world.size().positions() {
        let look = Look::from(world.state(at));
        let sprite = sprites.entry(look).or_insert_with(|| sprite(legend, look, side));
        picture.paste(sprite, Position::new(left + at.x * side, at.y * side));
    }
}

/// Draws a row of patches at a time, to spare memory.
fn draw_patches(
    picture: &mut Raster,
    left: u32,
    world: &WorldState,
    legend: &Legend,
    whole: Window,
) {
    for row in 0..whole.patches.height {
        let corner = whole.first_cell(Position::new(0, row));
        let strip = Window { corner, patches: Size::new(whole.patches.width, 1), ..whole };
        let image = GridImage::of(world, strip, legend.clone());
        let colour = |pixel| image.patch_at(pixel).map_or(SOIL, |patch| legend.dot_colour(patch));
        let pixels = strip.pixels().positions().map(colour).collect();
        let at = Position::new(left, row * whole.scale.pixels);
        picture.paste(&Raster { size: strip.pixels(), pixels }, at);
    }
}

/// The colours that a model's frames are mostly made of, at most 256.
pub fn colours(model: &Model) -> Vec<Rgb> {
    let legend = Legend::of(model);
    let series = legend.series.iter().map(|series| series.colour);
    let grounds = legend.grounds.iter().flat_map(|ground| [ground.bare, ground.planted]);
    let trait_colours = legend.trait_colours.iter().flatten().flatten().copied();
    let main = distinct([SOIL, TEXT].into_iter().chain(grounds).chain(series).chain(trait_colours));
    let shades = (0..model.species.len())
        .flat_map(|species| (0..LEVELS).map(move |level| (species, level as f32)))
        .map(|(species, level)| legend.shade(species, level));
    let exact = distinct(main.iter().copied().chain(shades).chain([ROCK, MARK]));
    // The blends with the soil come first, since they smooth the text.
    let pairs = (0..main.len())
        .flat_map(|first| (first + 1..main.len()).map(move |second| (first, second)));
    // Few blends make a small file. Only a grid whose cells are mixed together needs many.
    let wanted = if model.size.width.max(model.size.height) > MOST_CELLS_A_SIDE { 15 } else { 5 };
    let blends = ((256 - exact.len()) / pairs.clone().count()).clamp(1, wanted);
    let between = pairs.flat_map(|(first, second)| {
        let (from, to) = (main[first], main[second]);
        (1..=blends).map(move |step| from.towards(to, step as f32 / (blends + 1) as f32))
    });
    exact.iter().copied().chain(between).take(256).collect()
}

fn distinct(colours: impl Iterator<Item = Rgb>) -> Vec<Rgb> {
    let mut seen = HashSet::new();
    colours.filter(|&colour| seen.insert(colour)).collect()
}
