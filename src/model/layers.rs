//! The table of layers: what a cell holds, as numbers with names. The library, edits and saves
//! all read it.

use std::ops::RangeInclusive;

use super::definition::{Model, Species};
use super::map::{CellState, Occupant};
use super::names::{normalise, unknown};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Species,
    Plants,
    Waited,
    SinceBreeding,
    Reserve,
    Age,
    Habitat,
    Trait,
    Marked,
}

pub struct LayerRow {
    pub key: &'static str,
    /// What it reads as in a cell that has no such value.
    absent: i16,
    /// The values that it can have in a cell with this occupant, if it has any there.
    range: fn(&Model, Occupant) -> Option<RangeInclusive<i16>>,
    pub get: fn(&CellState) -> i16,
    pub set: fn(&mut CellState, i16),
}

const EMPTY: i16 = -1;
const ROCK: i16 = -2;

fn species(model: &Model, occupant: Occupant) -> Option<&Species> {
    model.species.get(occupant.species()?)
}

/// The rows are in the order of [`Layer`].
static LAYERS: [LayerRow; Layer::ALL.len()] = [
    LayerRow {
        key: "species",
        absent: EMPTY,
        range: |model, _| Some(ROCK..=model.species.len() as i16 - 1),
        get: |state| Layer::of_occupant(state.occupant),
        set: |state, value| state.occupant = Layer::occupant_for(value),
    },
    LayerRow {
        key: "plants",
        absent: 0,
        range: |model, occupant| {
            (model.plants.is_some() && occupant != Occupant::Rock).then_some(0..=1)
        },
        get: |state| state.has_plant.into(),
        set: |state, value| state.has_plant = value != 0,
    },
    LayerRow {
        key: "waited",
        absent: -1,
        range: |model, occupant| {
            let plants = model.plants.as_ref().filter(|_| occupant != Occupant::Rock)?;
            Some(0..=i16::from(plants.regrow) - 1)
        },
        get: |state| state.waited.into(),
        set: |state, value| state.waited = value as u8,
    },
    LayerRow {
        key: "since_breeding",
        absent: -1,
        range: |model, occupant| Some(0..=i16::from(species(model, occupant)?.breed?) - 1),
        get: |state| state.since_breeding.into(),
        set: |state, value| state.since_breeding = value as u8,
    },
    LayerRow {
        key: "reserve",
        absent: -1,
        range: |model, occupant| Some(1..=species(model, occupant)?.starve?.into()),
        get: |state| state.reserve.into(),
        set: |state, value| state.reserve = value as u8,
    },
    LayerRow {
        key: "age",
        absent: -1,
        range: |model, occupant| Some(0..=species(model, occupant)?.oldest()?.into()),
        get: |state| state.age.into(),
        set: |state, value| state.age = value as u8,
    },
    LayerRow {
        key: "habitat",
        absent: 0,
        range: |model, _| Some(0..=model.habitats.len().checked_sub(1)? as i16),
        get: |state| state.habitat.into(),
        set: |state, value| state.habitat = value as u8,
    },
    LayerRow {
        key: "trait",
        absent: -1,
        range: |model, occupant| species(model, occupant)?.trait_name.as_ref().map(|_| 0..=15),
        get: |state| state.level.into(),
        set: |state, value| state.level = value as u8,
    },
    LayerRow {
        key: "marked",
        absent: 0,
        range: |_, occupant| occupant.species().map(|_| 0..=1),
        get: |state| state.is_marked.into(),
        set: |state, value| state.is_marked = value != 0,
    },
];

impl std::ops::Deref for Layer {
    type Target = LayerRow;

    #[inline]
    fn deref(&self) -> &LayerRow {
        &LAYERS[*self as usize]
    }
}

impl Layer {
    pub const ALL: [Self; 9] = [
        Self::Species,
        Self::Plants,
        Self::Waited,
        Self::SinceBreeding,
        Self::Reserve,
        Self::Age,
        Self::Habitat,
        Self::Trait,
        Self::Marked,
    ];

    pub fn named(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|layer| layer.key == normalise(name));
        found.ok_or_else(|| {
            unknown(name, "a layer", &Self::ALL.map(|layer| LAYERS[layer as usize].key))
        })
    }

    /// An occupant's number in the layer of species.
    #[inline]
    pub fn of_occupant(occupant: Occupant) -> i16 {
        match occupant {
            Occupant::Empty => EMPTY,
            Occupant::Rock => ROCK,
            Occupant::Creature(species) => species.into(),
        }
    }

    #[inline]
    pub fn occupant_for(value: i16) -> Occupant {
        match value {
            EMPTY => Occupant::Empty,
            ROCK => Occupant::Rock,
            species => Occupant::Creature(species as u8),
        }
    }

    /// The values that it can have in a cell with this occupant, if it has any there.
    pub fn range(self, model: &Model, occupant: Occupant) -> Option<RangeInclusive<i16>> {
        (self.range)(model, occupant)
    }

    /// The least and the most that it can be in any cell of this model, if any cell has it.
    pub fn widest_range(self, model: &Model) -> Option<RangeInclusive<i16>> {
        let creatures = (0..model.species.len() as u8).map(Occupant::Creature);
        let ranges = creatures.filter_map(|occupant| self.range(model, occupant));
        ranges.reduce(|all, next| *all.start().min(next.start())..=*all.end().max(next.end()))
    }

    /// Its value in a cell, as users see it.
    pub fn value(self, model: &Model, state: &CellState) -> i16 {
        self.range(model, state.occupant).map_or(self.absent, |_| (self.get)(state))
    }
}
