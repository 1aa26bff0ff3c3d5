//! The requests of the page, and the answer to each.

use serde::{Deserialize, Serialize};

use super::{ExperimentPlan, Placing, Rules, Study, Sum, Trapping};

/// The keys of a link, which say what the world flags do.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Link(pub Vec<(String, String)>);

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Request {
    Presets,
    /// Describes the world of a link, without playing it.
    Describe {
        link: Link,
    },
    /// Starts the world of a link, or else the saved world in the bytes.
    Open {
        link: Link,
    },
    /// Starts again with the rules in force, and with these settings or this seed.
    Restart {
        link: Link,
    },
    GoTo {
        turn: u64,
        /// Whether only the last frame matters, so that few need be drawn on the way.
        #[serde(default)]
        hurry: bool,
    },
    Set {
        name: String,
        value: String,
    },
    Act {
        action: String,
    },
    /// The brush is a species' index, `habitat` and its index, `rock`, `plant` or `erase`.
    Paint {
        from: [u32; 2],
        to: [u32; 2],
        brush: String,
        /// The cells that it also covers on each side.
        #[serde(default)]
        reach: u8,
    },
    /// Tells what one cell holds.
    Look {
        at: [u32; 2],
    },
    /// Plays more futures of the turn being shown.
    Forecast,
    /// Decodes the bytes of a text file.
    Text,
    /// Gives the model in play as a file, with the rules in force and the painted landscape.
    ModelText,
    Download {
        file: Download,
    },
    /// Gives the link of the world that an experiment would now repeat.
    WorldToRepeat,
    /// Gives values of a setting for an experiment, each of which can be played.
    Suggest {
        name: String,
    },
    StartExperiment {
        plan: ExperimentPlan,
    },
    /// Plays more runs, until this many are finished or else all of them, and then reports.
    Experiment {
        runs: Option<u64>,
    },
    /// Counts what is in some quadrats, whose sides are in cells.
    Quadrats {
        side: u32,
        placing: Placing,
    },
    /// Looks at a catch and puts it back. Each `draw` gives another.
    #[serde(rename_all = "camelCase")]
    Catch {
        trapping: Trapping,
        /// The turn of the first catch, if this is a second one.
        marked_at: Option<u64>,
        draw: u64,
    },
    /// Takes off a species' old marks, and marks a catch.
    Mark {
        trapping: Trapping,
    },
    /// Says whether a mark would move the world to another engine, and so change its course.
    IsClassic,
    WorkOut {
        sum: Sum,
    },
    StartRepeats {
        study: Study,
    },
    /// Repeats the study some more times.
    Repeat,
}

/// The type of the answer to each request. It exists only for the page's type checker.
#[cfg(feature = "typescript")]
#[derive(Serialize, ts_rs::TS)]
#[serde(rename_all = "camelCase")]
pub struct Answers {
    presets: Vec<PresetCard>,
    describe: Rules,
    open: super::Frame,
    restart: super::Frame,
    go_to: super::Frame,
    set: super::Frame,
    act: super::Frame,
    paint: super::Frame,
    look: Story,
    forecast: Option<super::Odds>,
    text: String,
    model_text: String,
    /// It is the file's name.
    download: String,
    world_to_repeat: Link,
    suggest: Vec<String>,
    start_experiment: (),
    experiment: super::Progress,
    quadrats: Vec<super::Quadrat>,
    catch: super::Catch,
    mark: super::Frame,
    is_classic: bool,
    work_out: super::Working,
    start_repeats: (),
    repeat: super::Repeated,
}

/// A file that the page can ask for.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Download {
    Table,
    Measures,
    Report,
    World,
    /// It is small enough for a link.
    WorldWithoutGrid,
    /// It is what the report's Replay line starts from.
    Start,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PresetCard {
    pub name: String,
    pub rules: Rules,
}

/// What one cell holds, in a pupil's words.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Story {
    pub title: String,
    pub species: Option<usize>,
    pub level: Option<u8>,
    pub sentences: Vec<String>,
}
