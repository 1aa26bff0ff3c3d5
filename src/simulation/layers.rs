//! Reads the layers that `model/layers.rs` lists, as users see them.

use super::state::{Engine, WorldState};
use crate::grid::Position;
use crate::machine::{OutOfMemory, reserve};
use crate::model::{CellState, Layer, Occupant};

impl WorldState {
    /// Copies a layer, row by row.
    pub fn layer(&self, layer: Layer) -> Result<Vec<i16>, OutOfMemory> {
        let (model, mut values) = (self.model(), self.blank_layer()?);
        match &self.engine {
            Engine::Classic(world) if layer == Layer::Species => {
                world.read_cells(&mut values);
                // The codes are of an empty cell, the two species and a rock.
                let rock = Layer::of_occupant(Occupant::Rock);
                values
                    .iter_mut()
                    .for_each(|code| *code = if *code == 3 { rock } else { *code - 1 });
            }
            Engine::General(ecosystem) if ecosystem.read_layer(layer, &mut values) => {}
            Engine::General(ecosystem) if layer != Layer::Waited => {
                let (occupants, mut of_species) =
                    (self.layer(Layer::Species)?, self.blank_layer()?);
                values.fill(layer.value(model, &CellState::default()));
                let has_it =
                    |&species: &u8| layer.range(model, Occupant::Creature(species)).is_some();
                for species in (0..model.species.len() as u8).filter(has_it) {
                    ecosystem.read_layer_of(layer, species.into(), &mut of_species);
                    for (value, (&occupant, &found)) in
                        values.iter_mut().zip(occupants.iter().zip(&of_species))
                    {
                        *value = if occupant == i16::from(species) { found } else { *value };
                    }
                }
            }
            _ if layer.widest_range(model).is_none() => {
                values.fill(layer.value(model, &CellState::default()))
            }
            _ => {
                for (y, row) in (0..).zip(values.chunks_exact_mut(self.size().width as usize)) {
                    self.read_row(layer, y, row);
                }
            }
        }
        Ok(values)
    }

    fn blank_layer(&self) -> Result<Vec<i16>, OutOfMemory> {
        let (cells, mut values) = (self.size().cells() as usize, Vec::new());
        reserve(&mut values, cells)?;
        values.resize(cells, 0);
        Ok(values)
    }

    /// Fills `values` with one row of a layer. It is slower than [`WorldState::layer`], but needs
    /// no memory.
    pub fn read_row(&self, layer: Layer, y: u32, values: &mut [i16]) {
        let cells = (0..).map(|x| Position::new(x, y)).zip(values);
        match layer {
            // Measures read these at every turn, so they do without the timers.
            Layer::Species => cells.for_each(|(at, value)| {
                *value = Layer::of_occupant(self.occupant(at).unwrap_or_default());
            }),
            Layer::Plants => cells.for_each(|(at, value)| *value = self.has_plant(at).into()),
            _ => cells.for_each(|(at, value)| *value = layer.value(self.model(), &self.state(at))),
        }
    }
}
