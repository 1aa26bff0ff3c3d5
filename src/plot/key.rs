//! The band under a picture of the grid: the turn, a caption, and what each colour stands for.

use anyhow::Result;
use plotters::style::text_anchor::HPos;

use super::dark_canvas::{DarkCanvas, FAINT_TEXT, Font, TEXT};
use super::grid_image::{Legend, MARK, SOIL};
use super::sprites::{Look, sprite};
use super::{Raster, Rgb};
use crate::grid::{Position, Size};
use crate::model::Occupant;
use crate::simulation::WorldState;
use crate::text::with_commas;

/// The levels that the key shows of a trait.
const LEVELS_SHOWN: [u8; 4] = [0, 5, 10, 15];

struct Entry {
    icons: Vec<Look>,
    name: String,
    colour: Rgb,
    count: Option<u32>,
}

/// Each series with its count, and then each trait and each habitat.
fn entries(world: &WorldState, legend: &Legend) -> Vec<Entry> {
    let (model, mut entries) = (world.model(), Vec::new());
    let creature = |species: usize, level: u8| Look {
        occupant: Occupant::Creature(species as u8),
        level,
        ..Look::default()
    };
    for (index, (series, &count)) in legend.series.iter().zip(&*world.counts()).enumerate() {
        let plant = Look { has_plant: true, ..Look::default() };
        let icons = vec![if index < model.species.len() { creature(index, 0) } else { plant }];
        entries.push(Entry {
            icons,
            name: series.plural.clone(),
            colour: series.colour,
            count: Some(count),
        });
    }
    for (index, species) in model.species.iter().enumerate() {
        entries.extend(species.trait_name.as_ref().map(|name| Entry {
            icons: LEVELS_SHOWN.map(|level| creature(index, level)).into(),
            name: format!("{name} 0 to 15"),
            colour: TEXT,
            count: None,
        }));
    }
    entries.extend((0..).zip(&model.habitats).map(|(index, habitat)| Entry {
        icons: vec![Look { habitat: index, ..Look::default() }],
        name: habitat.name.clone(),
        colour: TEXT,
        count: None,
    }));
    entries
}

/// Its height depends only on the width and the model, so every frame of a recording has one size.
pub fn draw(world: &WorldState, legend: &Legend, caption: &str, width: u32) -> Result<Raster> {
    let (width, em) = (width as i32, (width as i32 / 32).max(20));
    let (margin, icon, row_height) = (em / 2, em * 3 / 2, em * 8 / 5);
    let font = Font(em, TEXT);
    // The room for a count is that of the largest, so that nothing moves as the counts change.
    let count_width = font.width_of(&with_commas(world.size().cells())) + margin;
    let mut placed = Vec::new();
    let (mut x, mut row) = (margin, 1);
    for entry in entries(world, legend) {
        let beside_name =
            icon * entry.icons.len() as i32 + em + entry.count.map_or(0, |_| count_width);
        let name = font.shortened(&entry.name, width - margin - beside_name);
        let needed = font.width_of(&name) + beside_name;
        if x + needed > width && x > margin {
            (x, row) = (margin, row + 1);
        }
        placed.push((Entry { name, ..entry }, x, margin + row * row_height));
        x += needed;
    }
    let size = Size::new(width as u32, (2 * margin + (row + 1) * row_height) as u32);
    let mut canvas = DarkCanvas::new(size)?;
    canvas.line(vec![(0, 1), (width, 1)], SOIL.towards(TEXT, 0.25), 1);
    draw_heading(&mut canvas, world, caption, em, width)?;
    for (entry, x, y) in &placed {
        let (x, y) = (x + icon * entry.icons.len() as i32 + em / 4, y + icon / 2);
        canvas.text(&entry.name, Font(em, entry.colour), (x, y), HPos::Left)?;
        if let Some(count) = entry.count {
            let x = x + font.width_of(&entry.name) + margin;
            canvas.text(&with_commas(count), font, (x, y), HPos::Left)?;
        }
    }
    let mut raster = canvas.into_raster();
    for (entry, x, y) in &placed {
        for (index, &look) in (0..).zip(&entry.icons) {
            let at = Position::new((x + index * icon) as u32, *y as u32);
            raster.paste(&sprite(legend, look, icon as u32), at);
        }
    }
    Ok(raster)
}

/// The marks are counted here, since they can come in the middle of a recording.
fn draw_heading(
    canvas: &mut DarkCanvas,
    world: &WorldState,
    caption: &str,
    em: i32,
    width: i32,
) -> Result<()> {
    let (margin, y) = (em / 2, em / 2 + em * 8 / 5 / 2);
    let turn = (format!("Turn {}", with_commas(world.turn())), Font(em * 5 / 4, TEXT));
    let marked = Some(world.marked()).filter(|&count| count > 0);
    let marked = marked.map(|count| (format!("● {} marked", with_commas(count)), Font(em, MARK)));
    let mut x = margin;
    for (text, font) in [turn].into_iter().chain(marked) {
        canvas.text(&text, font, (x, y), HPos::Left)?;
        x += font.width_of(&text) + 2 * margin;
    }
    let faint = Font(em, FAINT_TEXT);
    canvas.text(
        &faint.shortened(caption, width - margin - x),
        faint,
        (width - margin, y),
        HPos::Right,
    )
}
