//! Sets a world up for turn 0: its ground, and then its founders.

use super::{Ecosystem, founders, landscape};
use crate::bits::Stream;
use crate::grid::Position;
use crate::model::{CellState, Cells, Holding, Land, Model, Occupant};
use crate::world::WorldError;

impl Ecosystem {
    pub(super) fn with_founders(mut self, model: &Model) -> Result<Self, WorldError> {
        let (scattered, free_cells) = (model.scattered(), model.free_cells());
        let creatures = scattered.iter().copied().map(u64::from).sum();
        let crowded = WorldError::Crowded { creatures, free_cells };
        if creatures > free_cells.into() {
            return Err(crowded);
        }
        self.lay_out_ground(model)?;
        let mut stream = Stream::of_turn(self.seed, 0);
        // Those placed first may, by chance, leave too few open cells for a choosier species.
        if !self.scatter(model, 0..scattered.len(), &mut stream) {
            self = Self::with_layout(model, self.seed, self.grid.layout)?;
            self.lay_out_ground(model)?;
            if !self.scatter(model, model.choosiest_first().into_iter(), &mut stream) {
                return Err(crowded);
            }
        }
        let rules = &self.engine.rules;
        let plant_count = founders::sow_and_set_timers(&mut self.grid, model, rules, stream);
        if let Some(plants) = &rules.plants {
            self.counts[plants.index] = plant_count;
        }
        Ok(self)
    }

    /// Puts down what the map shows, the habitats, and the land's rocks.
    fn lay_out_ground(&mut self, model: &Model) -> Result<(), WorldError> {
        for (at, occupant) in model.map.iter().flat_map(|map| map.occupied()) {
            self.set_state(at, CellState { occupant, ..CellState::default() });
        }
        if model.habitats.is_empty() {
            return Ok(());
        }
        let codes = landscape::draw(model, self.seed).map_err(|_| WorldError::OutOfMemory {
            size: model.size,
            bytes: Self::bytes_needed(model) + model.size.cells(),
        })?;
        for (y, row) in (0..).zip(codes.chunks_exact(model.size.width as usize)) {
            for (at, &code) in (0..).map(|x| Position::new(x, y)).zip(row) {
                match code {
                    0 => {}
                    Land::ROCK => self.set_state(
                        at,
                        CellState { occupant: Occupant::Rock, ..CellState::default() },
                    ),
                    habitat => self.grid.set_habitat(&self.engine.rules, at, habitat),
                }
            }
        }
        Ok(())
    }

    /// Places the founders of these species in turn, and says whether they all found room.
    fn scatter(
        &mut self,
        model: &Model,
        order: impl Iterator<Item = usize>,
        stream: &mut Stream,
    ) -> bool {
        let scattered = model.scattered();
        for index in order.filter(|&index| scattered[index] > 0) {
            let free = self
                .count(Cells { holding: Holding::Nothing, habitats: model.open_habitats(index) });
            if scattered[index] > free {
                return false;
            }
            founders::scatter(
                &mut self.grid,
                &self.engine.rules.species[index],
                scattered[index].into(),
                free.into(),
                stream,
            );
            self.counts[index] += scattered[index];
        }
        true
    }
}
