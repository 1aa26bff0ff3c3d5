//! Painting, and the landscape that it leaves.

use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::grid::Position;
use crate::model::{Land, Layer, Map, Model, Occupant};
use crate::simulation::{Conditions, Edit, WorldState};
use crate::timeline::Timeline;

/// The cells under a square brush as it moves on from one cell to another.
pub fn stroke(world: &WorldState, ends: [[u32; 2]; 2], reach: u32) -> Result<Vec<Position>> {
    let (size, [from, to]) = (world.size(), ends.map(|[x, y]| Position::new(x, y)));
    ensure!(size.contains(from) && size.contains(to), "that is not on the grid");
    let around = move |place: u32| place.saturating_sub(reach)..=place + reach;
    let square = |at: Position| {
        around(at.y).flat_map(move |y| around(at.x).map(move |x| Position::new(x, y)))
    };
    Ok(from.line_to(to).flat_map(square).filter(|&at| size.contains(at)).collect())
}

/// What a brush does to one cell.
pub fn dab(world: &WorldState, at: Position, brush: &str) -> Edit {
    let habitat = brush.strip_prefix("habitat").and_then(|index| index.trim().parse().ok());
    match (brush, brush.parse::<u8>(), habitat) {
        (_, Ok(species), _) if usize::from(species) < world.model().species.len() => {
            Edit::occupant(at, Occupant::Creature(species))
        }
        (.., Some(habitat)) => Edit::Cells(Layer::Habitat, vec![(at, habitat)]),
        ("rock", ..) => Edit::occupant(at, Occupant::Rock),
        ("plant", ..) => Edit::plant(at, true),
        _ if world.occupant(at) == Some(Occupant::Empty) => Edit::plant(at, false),
        _ => Edit::occupant(at, Occupant::Empty),
    }
}

/// `model`, with the rocks and habitats that have been painted up to the turn being shown. It is
/// `None` if none have.
pub fn painted(timeline: &Timeline, model: &Model) -> Result<Option<Model>> {
    let log = timeline.log();
    let edits = log.changes_up_to(timeline.turn()).iter().map(|change| &change.edit);
    let edits: Vec<_> = edits
        .filter(|edit| matches!(edit, Edit::Cells(Layer::Species | Layer::Habitat, _)))
        .collect();
    if edits.is_empty() {
        return Ok(None);
    }
    // The events will happen again, so what they did to the ground is left out.
    let start = Model { events: Vec::new(), ..Model::clone(&log.start.model) };
    let mut world = WorldState::new(Conditions { model: start.into(), ..log.start.clone() })?;
    let ground = |world: &WorldState| -> (Vec<bool>, Vec<u8>) {
        let cell = |at| (world.occupant(at) == Some(Occupant::Rock), world.habitat(at));
        model.size.positions().map(cell).unzip()
    };
    let before = ground(&world);
    edits.into_iter().try_for_each(|edit| world.apply(edit).map(drop))?;
    let (rocks, habitats) = ground(&world);
    if (&rocks, &habitats) == (&before.0, &before.1) {
        return Ok(None);
    }
    let mut model = model.clone();
    let drawn = |at| model.map.as_ref().map_or(Occupant::Empty, |map| map.occupant(at));
    let cells = model.size.positions().zip(rocks).zip(&habitats);
    let code = |((at, is_rock), &habitat): ((Position, bool), &u8)| match drawn(at).species() {
        _ if is_rock => Occupant::Rock.code(),
        Some(species) if model.is_open(habitat, species) => drawn(at).code(),
        _ => Occupant::Empty.code(),
    };
    let map = Map::new(model.size, cells.map(code).collect());
    model.map = (map.count(Occupant::Empty) < model.size.cells() as u32).then(|| Arc::new(map));
    if habitats != before.1 || model.land.as_ref().is_some_and(|land| land.has_rocks()) {
        model.land = Some(Land::new(model.size, habitats).into());
    }
    model.drop_unused(&[]).map_err(anyhow::Error::msg)?;
    Ok(Some(model))
}
