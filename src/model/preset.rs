//! Built-in worlds, each a model file that is chosen to show one thing.
//! `tests/programs/lessons.rs` checks that they do.

use super::amount::Amount;
use super::definition::Model;
use super::error::ModelError;
use super::map::{Map, Occupant};
use super::names::normalise;
use crate::grid::{Position, Size};
use crate::machine::{OutOfMemory, reserve};

#[derive(Debug, PartialEq)]
#[doc(hidden)]
pub struct Preset {
    pub name: &'static str,
    /// The model file.
    pub text: &'static str,
}

macro_rules! presets {
    ($($name:literal),+) => {
        &[$(Preset { name: $name, text: include_str!(concat!("presets/", $name, ".toml")) }),+]
    };
}

#[doc(hidden)]
pub const PRESETS: &[Preset] = presets!(
    "garden",
    "steady-cycles",
    "boom-and-crash",
    "greenflies-alone",
    "waves",
    "corridors",
    "wa-tor",
    "meadow",
    "three-way",
    "resistance",
    "greenhouse"
);

/// The width of a patch and the wall after it, in `corridors`.
const PATCH_PITCH: u32 = 8;

impl Model {
    /// The built-in world of this name, as `greenfly model` lists them.
    ///
    /// # Errors
    /// If there is none.
    pub fn preset(name: &str) -> Result<Self, ModelError> {
        Ok(Preset::named(name).map_err(|fault| format!("a preset {fault}"))?.model())
    }

    /// Whether it is the classic game but for its size, map, founders, timers and `keep_going`. Those
    /// are what the first release's flags and files can say.
    #[doc(hidden)]
    pub fn is_plain_garden(&self) -> bool {
        let mut plain = Self {
            title: self.title.clone(),
            about: self.about.clone(),
            size: self.size,
            keep_going: self.keep_going,
            map: self.map.clone(),
            ..Self::garden()
        };
        for (plain, own) in plain.species.iter_mut().zip(&self.species) {
            (plain.count, plain.breed) = (own.count, own.breed);
            plain.starve = plain.starve.and(own.starve.or(plain.starve));
        }
        plain == *self
    }

    /// Scales a preset's numbers of founders, so that a map with this many free cells is as crowded.
    #[doc(hidden)]
    pub fn scale_counts_to(&mut self, free_cells: u32) {
        let (own_cells, mut room) = (self.free_cells().into(), free_cells);
        scale_counts(self, free_cells.into(), own_cells);
        for species in &mut self.species {
            let count = species.count.rounded_up(free_cells).min(room);
            (species.count, room) = (Amount::Number(count), room - count);
        }
    }

    /// The classic game.
    #[doc(hidden)]
    pub fn garden() -> Self {
        static GARDEN: std::sync::LazyLock<Model> =
            std::sync::LazyLock::new(|| Preset::GARDEN.model());
        GARDEN.clone()
    }
}

impl Preset {
    pub const GARDEN: &Self = &PRESETS[0];
    /// The lessons of the start screen, which all have the garden's two species.
    pub const LESSONS: &[Self] = PRESETS.split_at(6).0.split_at(1).1;

    pub fn named(name: &str) -> Result<&'static Self, String> {
        let names = || PRESETS.iter().map(|preset| preset.name).collect::<Vec<_>>().join(", ");
        let found = PRESETS.iter().find(|preset| normalise(preset.name) == normalise(name));
        found.ok_or_else(|| format!("must be one of {}", names()))
    }

    #[allow(clippy::expect_used, reason = "a test reads every preset")]
    pub fn model(&self) -> Model {
        Model::from_toml(self.text).expect("a preset is a valid model")
    }

    /// On a grid of another size, with creatures in proportion to the area.
    pub fn model_of_size(&self, size: Size) -> Result<Model, OutOfMemory> {
        let mut model = self.model();
        if size != model.size {
            let own_cells = model.size.cells();
            scale_counts(&mut model, size.cells(), own_cells);
            model.map = model.map.map(|_| patches(size).map(Into::into)).transpose()?;
            model.size = size;
        }
        Ok(model)
    }
}

fn scale_counts(model: &mut Model, cells: u64, own_cells: u64) {
    for species in &mut model.species {
        if let Amount::Number(count) = &mut species.count {
            *count = (u64::from(*count) * cells).div_ceil(own_cells) as u32;
        }
    }
}

/// Square patches, each joined to the next by a gap in the wall: after Huffaker's oranges (1958).
/// It is the pattern of the only preset that has a map.
pub(super) fn patches(size: Size) -> Result<Map, OutOfMemory> {
    let code = |at: Position| {
        let (x, y) = (at.x % PATCH_PITCH, at.y % PATCH_PITCH);
        let (wall, gap) = (PATCH_PITCH - 1, (PATCH_PITCH - 1) / 2);
        let is_rock = (x == wall && y != gap) || (y == wall && x != gap);
        if is_rock { Occupant::Rock } else { Occupant::Empty }.code()
    };
    let mut codes = Vec::new();
    reserve(&mut codes, size.cells() as usize)?;
    codes.extend(size.positions().map(code));
    Ok(Map::new(size, codes))
}
