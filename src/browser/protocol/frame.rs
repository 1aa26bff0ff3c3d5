//! A world at one turn, and its rules.

use serde::Serialize;

use super::Link;

/// Its bytes are the cells, row by row: 0 is empty, 1 is rock and 2 on are the species, with 16
/// added for a plant, and 32 times the habitat. Where creatures can have levels or marks, the cells
/// then come again, each as its level with 16 added for a mark.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// It is left out while it is the same as in the last frame.
    pub rules: Option<Rules>,
    /// It starts the world again from turn 0, without its changes.
    pub link: Link,
    pub is_edited: bool,
    /// Whether the request was an edit that changed something.
    pub is_changed: bool,
    pub has_start_file: bool,
    pub seed: String,
    /// The cells that come with the frame are this far apart.
    pub stride: u32,
    pub turn: u64,
    pub last_turn: u64,
    pub is_at_end: bool,
    /// The Table's row.
    pub row: String,
    pub counts: Vec<u32>,
    pub rows: Rows,
    /// What would have happened without the changes of some turns.
    pub without: Vec<Without>,
    /// Whether those have been played as far as the world has.
    pub is_settled: bool,
    /// The model's events within the rows, or soon after.
    pub events: Vec<Mark>,
    /// All that the user has done, with an entry for each turn.
    pub changes: Vec<Mark>,
    pub traits: Vec<Levels>,
    /// Says who has died out, or else why the world has stopped.
    pub notice: Option<String>,
}

/// A list of values for each series and then each measure, from the turn `first` on.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rows {
    pub first: u64,
    pub lines: Vec<Vec<Option<f64>>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Without {
    /// The turn of the changes that were not made. No later ones were, either.
    pub turn: u64,
    pub rows: Rows,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Mark {
    pub turn: u64,
    pub text: String,
}

/// The number of a species' creatures at each level of its trait.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Levels {
    pub species: usize,
    pub now: Vec<u32>,
    pub at_start: Vec<u32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rules {
    pub title: String,
    /// It is empty once a change has made it untrue.
    pub about: String,
    pub size: [u32; 2],
    /// The species, and then any plants.
    pub series: Vec<Series>,
    pub species: usize,
    /// It is empty if the model has none.
    pub habitats: Vec<Habitat>,
    /// What is recorded at every turn, beside the counts.
    pub measures: Vec<Measure>,
    /// What an experiment can measure, beside those.
    pub measurable: Vec<Measure>,
    pub settings: Vec<Setting>,
    /// The rules of the world as a whole, in a pupil's words.
    pub sentences: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Series {
    pub name: String,
    pub plural: String,
    pub colour: String,
    /// Whether the model's author chose the colour. If not, the page may use a more natural one.
    pub is_colour_chosen: bool,
    pub inherits: Option<Trait>,
    pub sentences: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Trait {
    pub name: String,
    /// The colour at level 15. The species' own is that at level 0.
    pub colour: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Habitat {
    pub name: String,
    pub colour: String,
    pub is_colour_chosen: bool,
    pub sentences: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Measure {
    /// As `--measure` takes it.
    pub name: String,
    pub label: String,
    pub series: usize,
    /// Whether it is a trait's mean, which runs from 0 to 15.
    pub is_level: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Setting {
    /// As `--set` takes it.
    pub name: String,
    pub label: String,
    pub hint: String,
    pub value: String,
    pub control: Control,
    /// It matters only at turn 0, so changing it starts the world again.
    pub restarts: bool,
    pub is_main: bool,
    /// The plural of the species or the name of the habitat that it belongs to, or else "The world".
    pub owner: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Control {
    Turns { least: u8, is_optional: bool },
    Count { most: u32 },
    Choice { choices: Vec<String> },
    Names { choices: Vec<String> },
    Chance,
    Share,
    Switch,
    Size,
    Text,
}

/// The forecast. Each fan has a series' low, median and high count at each turn from `turn`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Odds {
    pub turn: u64,
    pub fans: Vec<Vec<[u32; 3]>>,
    pub fans_without_change: Vec<Vec<[u32; 3]>>,
    /// The turn of the change that is compared.
    pub change: Option<u64>,
    /// For each species, its chance of dying out, and that without the change.
    pub dying_out: Vec<(String, Option<String>)>,
    pub basis: String,
    pub is_complete: bool,
}
