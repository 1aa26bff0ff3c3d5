//! Fieldwork: samples of a world, their sums, and the spread of many repeats.

use serde::{Deserialize, Serialize};

/// Where quadrats go. Each cell is the middle of one.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Placing {
    Chosen {
        at: [u32; 2],
    },
    /// With the same `draw`, a larger `number` keeps the quadrats of a smaller one.
    Random {
        number: usize,
        draw: u64,
    },
    Transect {
        ends: [[u32; 2]; 2],
        gap: u32,
    },
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Quadrat {
    /// Its top-left cell. What hangs over an edge goes on at the opposite one.
    pub corner: [u32; 2],
    /// There is one for each series.
    pub counts: Vec<u32>,
    pub habitat: Option<usize>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Trapping {
    pub species: usize,
    pub wanted: u32,
    /// Without them, animals are caught anywhere.
    pub traps: Option<Traps>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Traps {
    pub corner: [u32; 2],
    pub side: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Catch {
    pub caught: u32,
    pub marked: u32,
}

/// Something to work out from a notebook.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Sum {
    /// There is a count for each quadrat.
    Population {
        series: usize,
        side: u32,
        counts: Vec<u32>,
    },
    Lincoln {
        marked: u32,
        caught: u32,
        recaptured: u32,
    },
    SimpsonReciprocal {
        totals: Vec<u32>,
    },
    SimpsonComplement {
        totals: Vec<u32>,
    },
    /// The quadrats that have both, the first only, the second only, and neither.
    Association {
        series: [usize; 2],
        observed: [[u16; 2]; 2],
    },
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Working {
    /// If there is none, the meaning says why.
    pub value: Option<f64>,
    pub tolerance: f64,
    pub steps: Vec<String>,
    pub meaning: Vec<String>,
}

/// The world as it was when a sample was taken.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Visit {
    pub turn: u64,
    pub counts: Vec<u32>,
}

/// A survey that is to be repeated.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Study {
    Random { visit: Visit, series: usize, side: u32, number: usize },
    Chosen { visit: Visit, series: usize, side: u32, corners: Vec<[u32; 2]> },
    Recapture { visits: [Visit; 2], trappings: [Trapping; 2] },
}

/// The repeats so far.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Repeated {
    pub finished: usize,
    pub planned: usize,
    pub truth: u32,
    /// That of a histogram's bar. The first is centred on 0, and the last holds all beyond it.
    pub width: f64,
    /// Her own way comes first, and then any that it is compared with.
    pub spreads: Vec<Spread>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Spread {
    pub name: String,
    /// It leaves out the repeats that gave no estimate, as do the range and the bars.
    pub mean: Option<f64>,
    /// The range that holds the middle 95%.
    pub middle: Option<[f64; 2]>,
    pub bars: Vec<u32>,
}
