//! Translates between a model and the classic engine, which knows one prey and one predator.

use crate::grid::Position;
use crate::model::{CellState, Model, Occupant, Totals};
use crate::world::{Cell, Population, Rules, Timers, World, WorldError};

/// The classic engine's timers, for a model that it can play.
pub fn rules_for(model: &Model) -> Option<Rules> {
    let [prey, predator] = &model.species[..] else { return None };
    Rules::new(prey.breed?, predator.breed?, predator.starve?)
}

/// The world at turn 0.
pub fn new_world(model: &Model, rules: Rules, seed: u64) -> Result<World, WorldError> {
    let mut world = World::empty(model.size, rules, seed)?;
    for (at, occupant) in model.map.iter().flat_map(|map| map.occupied()) {
        world.set(at, cell_for(occupant))?;
    }
    let scattered = model.scattered();
    world.scatter(Population::new(scattered[0], scattered[1]))?;
    Ok(world)
}

fn cell_for(occupant: Occupant) -> Cell {
    Cell::ALL[usize::from(occupant.code())]
}

#[inline]
pub fn occupant(world: &World, at: Position) -> Option<Occupant> {
    world.cell(at).map(|cell| Occupant::from_code(cell as u8))
}

pub fn state(world: &World, at: Position) -> CellState {
    let occupant = occupant(world, at).unwrap_or_default();
    let Some(species) = occupant.species() else {
        return CellState { occupant, ..CellState::default() };
    };
    let timers = world.timers(at).unwrap_or_default();
    let reserve = if species == 1 { world.rules().ladybird_starve() - timers.hunger } else { 0 };
    CellState { occupant, since_breeding: timers.age, reserve, ..CellState::default() }
}

pub fn set_state(world: &mut World, at: Position, state: CellState) {
    let hunger = world.rules().ladybird_starve().saturating_sub(state.reserve);
    // It fails only off the grid, where there is nothing to change.
    let _ = world.set_with_timers(
        at,
        cell_for(state.occupant),
        Timers { age: state.since_breeding, hunger },
    );
}

pub fn totals(world: &World) -> Totals {
    let (events, mut totals) = (world.totals(), Totals::default());
    (totals[0].births, totals[0].eaten) = (events.greenfly_births, events.meals);
    (totals[1].births, totals[1].starved) = (events.ladybird_births, events.starvations);
    totals
}
