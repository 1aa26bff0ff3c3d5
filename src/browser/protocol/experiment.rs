//! An experiment: a sweep of one thing.

use serde::{Deserialize, Serialize};

use super::Link;

/// It holds all that decides the results.
#[derive(Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExperimentPlan {
    /// The world that each value is tried on. Its seed becomes the sweep's.
    pub link: Link,
    /// A setting's name, or else events with `{}` for the dose, such as `50 cull all {}%`.
    pub vary: String,
    /// As `--vary` takes them.
    pub values: String,
    pub runs: u64,
    pub turns: u64,
    /// Mean counts are taken from this turn on.
    pub from: u64,
    /// What to measure at the last turn, beside the model's own measures.
    pub measures: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Progress {
    pub finished: u64,
    pub planned: u64,
    /// It is there once the runs that were asked for are finished.
    pub report: Option<Report>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Report {
    pub values: Vec<String>,
    pub outcomes: Vec<Outcome>,
    pub sentences: Vec<String>,
    pub files: Vec<TextFile>,
}

/// One thing that was counted or measured in every run.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outcome {
    /// It is a series' name, a measure's, `extinction` or `lifetime`.
    pub name: String,
    pub title: String,
    pub unit: String,
    /// Says what turns and runs the values are from.
    pub caption: String,
    /// There is one for each value that was tried.
    pub estimates: Vec<Estimate>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Estimate {
    pub value: Option<f64>,
    /// It is the 95% interval.
    pub interval: Option<[f64; 2]>,
    pub words: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TextFile {
    pub name: String,
    pub text: String,
}
