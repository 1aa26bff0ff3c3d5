//! What `greenfly run --json` prints.

use std::path::PathBuf;

use anyhow::Result;
use greenfly::model::{Tally, Total};
use serde::{Serialize, Serializer};

use greenfly::formats::information::Section;
use greenfly::simulation::WorldLog;
use greenfly::sweep::Ending;

#[derive(Serialize)]
pub struct JsonReport {
    version: &'static str,
    seed: u64,
    width: u32,
    height: u32,
    engine: String,
    turns: u64,
    /// The outcome has the name that a sweep's `runs.csv` would give it.
    outcome: String,
    period: Option<f64>,
    lag: Option<f64>,
    species: Vec<Population>,
    plants: Option<Population>,
    table: Option<String>,
    information: Option<String>,
    replay: Option<String>,
    /// These are the files of `--save` and `--record`.
    saved: Vec<String>,
}

#[derive(Serialize)]
struct Population {
    name: String,
    start: u32,
    #[serde(rename = "final")]
    last: u32,
    min: u32,
    max: u32,
    mean: f64,
    extinct_turn: Option<u64>,
    #[serde(flatten)]
    totals: Totals,
}

/// Each total, under its key.
struct Totals(Tally);

impl Serialize for Totals {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Total::ALL.iter().map(|&total| (total.key(), self.0[total])))
    }
}

impl JsonReport {
    pub fn new(log: &WorldLog) -> Self {
        let (model, history) = (log.model(), &log.history);
        let population = |(series, name): (usize, &str)| {
            let (statistics, tally) = (history.statistics(series), log.totals[series]);
            Population {
                name: name.to_owned(),
                start: history.row(0)[series],
                last: history.last()[series],
                min: statistics.lowest.count,
                max: statistics.highest.count,
                mean: history.mean(series),
                extinct_turn: log.extinction(series, history.turns()),
                totals: Totals(tally),
            }
        };
        let mut species: Vec<Population> = model.names().enumerate().map(population).collect();
        let cycle = log.start.model.cycle_pair().and_then(|pair| history.cycle(pair).ok());
        let hundredths = |turns: f64| (100.0 * turns).round() / 100.0;
        Self {
            version: env!("CARGO_PKG_VERSION"),
            seed: log.latest.seed,
            width: model.size.width,
            height: model.size.height,
            engine: log.latest.engine.to_string(),
            turns: history.turns(),
            outcome: Ending::of(model, log.outcome()).name(),
            period: cycle.map(|cycle| hundredths(cycle.period)),
            lag: cycle.map(|cycle| hundredths(cycle.lag)),
            plants: species.pop_if(|_| model.plants.is_some()),
            species,
            table: None,
            information: None,
            replay: None,
            saved: Vec::new(),
        }
    }

    /// `paths` holds the Information report's path, and then the Table's.
    pub fn text(
        mut self,
        paths: &[PathBuf],
        sections: &[Section],
        saved: &[PathBuf],
    ) -> Result<String> {
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        (self.information, self.table) = (paths.first().map(text), paths.get(1).map(text));
        self.replay =
            sections.first().and_then(|section| section.value("Replay")).map(String::from);
        self.saved = saved.iter().map(text).collect();
        Ok(serde_json::to_string_pretty(&self)? + "\n")
    }
}
