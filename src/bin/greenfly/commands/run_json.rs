//! What `greenfly run --json` prints.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Serialize, Serializer};

use greenfly::formats::table::TableKind;
use greenfly::game::Game;
use greenfly::model::{Tally, Total};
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
    /// The path of the Measures file, if anything is measured.
    measures: Option<String>,
    final_measures: FinalMeasures,
    habitats: Vec<Habitat>,
}

/// Each measure's name, with its value at the last turn.
struct FinalMeasures(Vec<(String, Option<f64>)>);

impl Serialize for FinalMeasures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

#[derive(Serialize)]
struct Habitat {
    name: String,
    cells: u32,
    /// The counts there at the last turn, in the order of the Table's columns.
    #[serde(rename = "final")]
    last: Vec<u32>,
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
        let last_value =
            |(column, &id)| (model.measure_name(id), log.measured.value(history.turns(), column));
        let habitats = model.habitats.iter().zip(&log.by_habitat).map(|(habitat, there)| Habitat {
            name: habitat.name.clone(),
            cells: there.cells,
            last: there.counts.to_vec(),
        });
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
            measures: None,
            final_measures: FinalMeasures(
                log.measured.ids.iter().enumerate().map(last_value).collect(),
            ),
            habitats: habitats.collect(),
        }
    }

    /// Adds the names of the game's files, which must have been written.
    pub fn text(mut self, game: &Game, saved: &[PathBuf]) -> Result<String> {
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        self.information = game.report_path().as_ref().map(text);
        [self.table, self.measures] = [TableKind::Counts, TableKind::Measures]
            .map(|kind| game.tables(kind).first().map(text));
        self.replay =
            game.sections().first().and_then(|section| section.value("Replay")).map(String::from);
        self.saved = saved.iter().map(text).collect();
        Ok(serde_json::to_string_pretty(&self)? + "\n")
    }
}
