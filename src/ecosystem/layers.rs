//! Reads a whole layer by its planes.

use super::Ecosystem;
use super::planes::OCCUPIED;
use super::rules::Species;
use crate::bits::Reading;
use crate::model::{Layer, Occupant};

impl Ecosystem {
    /// Fills `values` with a layer, row by row. It says whether it has, which it does only for
    /// the layers that mean the same in every cell.
    pub(crate) fn read_layer(&self, layer: Layer, values: &mut [i16]) -> bool {
        let rules = &self.engine.rules;
        let reading = match layer {
            Layer::Species => {
                let [empty, rock] = [Occupant::Empty, Occupant::Rock].map(Layer::of_occupant);
                let creatures = rules
                    .species
                    .iter()
                    .map(|species| (species.plane, species.index as i16 - rock));
                Reading {
                    base: empty,
                    weights: creatures.chain([(OCCUPIED, rock - empty)]).collect(),
                }
            }
            Layer::Plants => Reading::number(
                rules.plants.as_ref().map_or(0..0, |plants| plants.plant..plants.plant + 1),
            ),
            Layer::Habitat => Reading::number(rules.planes.habitat.clone()),
            _ => return false,
        };
        self.grid.read_all(&reading, values);
        true
    }

    /// Fills `values` with a layer of the creatures, as it is in the cells of one species. In the
    /// other cells they mean nothing.
    pub(crate) fn read_layer_of(&self, layer: Layer, species: usize, values: &mut [i16]) {
        let (planes, Species { reserve, since_breeding, age, .. }) =
            (&self.engine.rules.planes, &self.engine.rules.species[species]);
        let digits = match layer {
            Layer::Reserve => reserve.planes.clone(),
            Layer::SinceBreeding => since_breeding.planes.clone(),
            Layer::Age => age.planes.clone(),
            Layer::Trait => planes.level.clone(),
            _ => planes.mark.map_or(0..0, |mark| mark..mark + 1),
        };
        self.grid.read_all(&Reading::number(digits), values);
    }
}
