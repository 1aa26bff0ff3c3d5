//! Works out the measures that `model/measures.rs` lists.

use std::collections::HashMap;

use super::patches::{PatchCounter, Patches};
use super::state::WorldState;
use crate::model::{Cells, Edges, Holding, LEVELS, Layer, MeasureId, Occupant, Quantity};

/// What a cell is to the series being measured.
#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Member,
    Other,
    Rock,
}

impl WorldState {
    /// The value of each measure at this turn, if it has one.
    pub fn measure(&self, ids: &[MeasureId]) -> Vec<Option<f64>> {
        let mut counted = HashMap::new();
        let mut patches = |series| *counted.entry(series).or_insert_with(|| self.patches(series));
        let mut surveyed = HashMap::new();
        let mut levels = |species| {
            *surveyed.entry(species).or_insert_with(|| mean_and_spread(self.levels(species)?))
        };
        let count = |holding, habitats| f64::from(self.count(Cells { holding, habitats }));
        let value = |id: &MeasureId| match id.quantity() {
            Quantity::Total(total) => Some(self.totals()[id.series][total] as f64),
            Quantity::Clumping => self.clumping(id.series),
            Quantity::Patches => Some(patches(id.series).count as f64),
            Quantity::LargestPatch => Some(patches(id.series).largest as f64),
            Quantity::InHabitat => Some(count(Holding::Series(id.series), 1 << id.habitat)),
            Quantity::Marked if !self.can_hold_marks() => Some(0.0),
            Quantity::Marked => Some(count(Holding::Marked(id.series), u8::MAX)),
            Quantity::TraitMean => levels(id.series).map(|[mean, _]| mean),
            Quantity::TraitSpread => levels(id.series).map(|[_, spread]| spread),
        };
        ids.iter().map(value).collect()
    }

    fn row_of(&self, series: usize, y: u32) -> Vec<Cell> {
        let read = |layer: Layer| {
            let mut values = vec![0; self.size().width as usize];
            self.read_row(layer, y, &mut values);
            values
        };
        let species = read(Layer::Species);
        let plants = (series == self.model().species.len()).then(|| read(Layer::Plants));
        let (members, member) = plants.as_ref().map_or((&species, series as i16), |row| (row, 1));
        let rock = Layer::of_occupant(Occupant::Rock);
        let cell = |(&value, &species)| match () {
            () if species == rock => Cell::Rock,
            () if value == member => Cell::Member,
            () => Cell::Other,
        };
        members.iter().zip(&species).map(cell).collect()
    }

    fn patches(&self, series: usize) -> Patches {
        let (model, size) = (self.model(), self.size());
        let mut counter = PatchCounter::new(
            size.width as usize,
            model.edges == Edges::Wrap,
            model.neighbours == 8,
        );
        for y in 0..size.height {
            let row = self.row_of(series, y);
            counter.add_row(|x| row[x] == Cell::Member);
        }
        counter.finish()
    }

    /// The share of the members' neighbours that are members, over the members' share of the cells.
    fn clumping(&self, series: usize) -> Option<f64> {
        let (model, size) = (self.model(), self.size());
        let (wraps, last) = (model.edges == Edges::Wrap, size.width as usize - 1);
        let (mut alike, mut neighbours) = (0_u64, 0_u64);
        // Each pair of neighbours is met once, and counts from both sides.
        let mut count_pairs = |first: &[Cell], second: &[Cell]| {
            let (mut both, mut one) = (0_u32, 0_u32);
            for (&first, &second) in first.iter().zip(second) {
                let members = u8::from(first == Cell::Member) + u8::from(second == Cell::Member);
                both += u32::from(members == 2);
                one += u32::from((members == 1) & (first != Cell::Rock) & (second != Cell::Rock));
            }
            alike += 2 * u64::from(both);
            neighbours += 2 * u64::from(both) + u64::from(one);
        };
        let mut row = self.row_of(series, 0);
        for y in 1..=size.height {
            let below = (y < size.height || wraps).then(|| self.row_of(series, y % size.height));
            let mut side_by_side = vec![(&row, &row)];
            if let Some(below) = &below {
                count_pairs(&row, below);
                if model.neighbours == 8 {
                    side_by_side.extend([(&row, below), (below, &row)]);
                }
            }
            for (left, right) in side_by_side {
                count_pairs(left, &right[1..]);
                count_pairs(&left[last..], &right[..usize::from(wraps)]);
            }
            row = below.unwrap_or_default();
        }
        let free_cells = size.cells() - u64::from(self.rocks());
        let share = f64::from(self.counts()[series]) / free_cells as f64;
        (neighbours > 0).then(|| alike as f64 / neighbours as f64 / share)
    }
}

/// The mean level, and its standard deviation, dividing by n.
fn mean_and_spread(creatures: [u32; LEVELS]) -> Option<[f64; 2]> {
    let sum = |power: u32| {
        (0..).zip(creatures).map(|(level, count)| u128::pow(level, power) * u128::from(count)).sum()
    };
    let [count, levels, squares]: [u128; 3] = [0, 1, 2].map(sum);
    (count > 0).then(|| {
        [levels as f64, ((count * squares - levels * levels) as f64).sqrt()]
            .map(|sum| sum / count as f64)
    })
}
