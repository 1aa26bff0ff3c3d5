//! What a world is: its grid, its species and their rules. It does no input or output.
//!
//! A [`Model`] comes from the text of a model file or from a preset, and any of its settings can
//! be changed by name. `docs/reference/model-keys.md` lists the settings.
//!
//! ```
//! use greenfly::model::Model;
//!
//! let mut model = Model::preset("garden")?;
//! model.set("edges", "wrap")?;
//! model.set("ladybird.count", "5%")?;
//! assert_eq!(model.get("ladybird.starve")?, "3");
//! assert_eq!(Model::from_toml(&model.to_toml())?, model);
//! # Ok::<(), greenfly::model::ModelError>(())
//! ```

mod amount;
#[doc(hidden)]
mod chances;
mod change;
mod check;
mod counts;
mod definition;
mod effect;
mod error;
#[doc(hidden)]
mod event;
mod event_text;
mod food_web;
mod founders;
#[doc(hidden)]
pub mod garden;
#[doc(hidden)]
mod ids;
mod keys;
mod labels;
#[doc(hidden)]
mod land;
mod land_text;
#[doc(hidden)]
mod layers;
mod map;
mod map_text;
#[doc(hidden)]
mod measures;
mod names;
mod preset;
mod reader;
#[doc(hidden)]
mod settings;
mod syntax;
#[cfg(test)]
mod tests;
mod totals;
mod values;
mod writer;

pub use definition::Model;
pub use error::ModelError;
pub use map::Occupant;
pub use totals::Tally;
#[doc(hidden)]
pub use {
    amount::Amount,
    chances::{Chances, LEVELS, Levels},
    counts::{Counts, MAX_SERIES},
    definition::{Ages, Birth, Edges, Habitat, Movement, Order, Plants, Series, Species},
    event::{Action, Event, MAX_TURNS, Place, Target},
    ids::{MeasureId, Scope, SettingId},
    land::{Land, MAX_HABITATS},
    layers::Layer,
    map::{CellState, Cells, Holding, Map},
    measures::Quantity,
    names::normalise,
    preset::{PRESETS, Preset},
    reader::MAX_FILE_BYTES,
    settings::{Part, Role, Sentence},
    totals::{Total, Totals},
    values::Kind,
};
