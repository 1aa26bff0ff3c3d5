//! The requests of the page, and the form of an answer.

use serde::Deserialize;

use super::link::Link;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", deny_unknown_fields)]
pub enum Request {
    /// Lists the presets.
    Lessons,
    /// Draws one of each species of a preset, or of the world in play.
    Figures {
        preset: Option<String>,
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
    /// The brush is a species' index, `rock`, `plant` or `erase`.
    Paint {
        from: [u32; 2],
        to: [u32; 2],
        brush: String,
    },
    /// Plays more futures of the turn being shown.
    Forecast,
    /// Decodes the bytes of a model file, or gives the model in play if there are none.
    ModelText,
    Download {
        file: Download,
    },
    /// `vary` is as `--vary` takes it.
    StartSweep {
        vary: String,
        runs: u64,
        turns: u64,
    },
    /// Plays more runs. With `stop`, it reports on those that are finished.
    Sweep {
        stop: bool,
    },
}

/// A file that the page can ask for.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub enum Download {
    Table,
    Report,
    Graph,
    World,
    /// It is small enough for a link.
    WorldWithoutGrid,
    /// It is what the report's Replay line starts from.
    Start,
}

/// The answer to a request.
#[derive(Default)]
pub struct Answer {
    /// The result, as JSON.
    pub json: String,
    /// The cells of a frame, the pixels of figures, or a file.
    pub bytes: Vec<u8>,
}

impl Answer {
    pub(super) fn new(json: serde_json::Value, bytes: Vec<u8>) -> Self {
        Self { json: json.to_string(), bytes }
    }
}
