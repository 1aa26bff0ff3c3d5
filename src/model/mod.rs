//! What a world is: its grid, its species and their rules. It does no input or output.
//!
//! A [`Model`] comes from the text of a model file or from a preset, and any of its settings can
//! be changed by name. `docs/models.md` lists the settings.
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
    counts::{Counts, MAX_SERIES},
    definition::{Ages, Birth, Edges, Movement, Order, Plants, Series, Species},
    event::{Action, Event, MAX_TURNS, Target},
    ids::{MeasureId, Scope, SettingId},
    layers::Layer,
    map::{CellState, Map},
    measures::Quantity,
    names::normalise,
    preset::{PRESETS, Preset},
    reader::MAX_FILE_BYTES,
    settings::{Part, Role, Sentence},
    totals::{Total, Totals},
    values::Kind,
};
