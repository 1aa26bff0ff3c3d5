//! Built-in worlds, each a model file that is chosen to show one thing.
//! `tests/programs/lessons*.rs` check that they do.

use std::sync::OnceLock;

use super::definition::Model;
use super::error::ModelError;
use super::map::{Map, Occupant};
use super::names::normalise;
use crate::grid::{Position, Size};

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
    "greenhouse",
    "hedges",
    "wasps",
    "epidemic",
    "fishery",
    "forest-fire",
    "competitors",
    "cascade",
    "seasons",
    "camouflage",
    "drift",
    "prudent",
    "arms-race"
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

    pub fn model(&self) -> Model {
        self.parsed().clone()
    }

    /// A sweep asks for a preset once for each combination, so each is read only once.
    #[allow(clippy::expect_used, reason = "a test reads every preset")]
    pub fn parsed(&self) -> &'static Model {
        static MODELS: [OnceLock<Model>; PRESETS.len()] = [const { OnceLock::new() }; _];
        let index = PRESETS.iter().position(|preset| preset.name == self.name).unwrap_or(0);
        MODELS[index]
            .get_or_init(|| Model::from_toml(self.text).expect("a preset is a valid model"))
    }

    /// On a grid of another size, with founders and releases in proportion to the area.
    pub fn model_of_size(&self, size: Size) -> Model {
        let mut model = self.model();
        if size != model.size {
            model.scale_counts(size.cells(), model.size.cells());
            model.map = model.map.map(|_| patches(size).into());
            model.size = size;
        }
        model
    }
}

/// Square patches, each joined to the next by a gap in the wall: after Huffaker's oranges (1958).
/// It is the pattern of the only preset that has a map.
pub(super) fn patches(size: Size) -> Map {
    let code = |Position { x, y }| {
        let (wall, gap) = (PATCH_PITCH - 1, (PATCH_PITCH - 1) / 2);
        let is_rock = (x == wall && y != gap) || (y == wall && x != gap);
        if is_rock { Occupant::Rock } else { Occupant::Empty }.code()
    };
    let tile = Size::new(PATCH_PITCH, PATCH_PITCH);
    Map::tiled(size, tile, tile.positions().map(code).collect())
}
