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
mod error;
mod event;
mod map;
mod map_text;
mod names;
mod preset;
mod reader;
mod settings;
#[cfg(test)]
mod tests;
mod values;
mod writer;

#[doc(hidden)]
pub use amount::Amount;
pub use counts::Tally;
#[doc(hidden)]
pub use counts::{Counts, MAX_SERIES, Totals};
pub use definition::Model;
#[cfg(test)]
pub(crate) use definition::Plants;
#[doc(hidden)]
pub use definition::{Ages, Birth, Edges, Movement, Series, Species};
pub use error::ModelError;
#[doc(hidden)]
pub use event::{Action, Event, MAX_TURNS, Target};
pub use map::Occupant;
#[doc(hidden)]
pub use map::{CellState, Map};
#[doc(hidden)]
pub use names::normalise;
#[doc(hidden)]
pub use preset::{PRESETS, Preset};
#[doc(hidden)]
pub use reader::MAX_FILE_BYTES;
#[doc(hidden)]
pub use settings::{Role, SettingId};
#[doc(hidden)]
pub use values::Kind;
