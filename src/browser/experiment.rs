//! A sweep of one setting of the world in play.

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};

use super::link::Link;
use super::request::Answer;
use crate::model::Preset;
use crate::simulation::Setup;
use crate::sweep::vary::Vary;
use crate::sweep::{Combination, MemorySweep, Plan};
use crate::text::{CommandLine, with_commas};

const MOST_VALUES: usize = 100;
/// Every run's result is kept in the tab's memory.
const MOST_RUNS: u64 = 200_000;

pub struct Experiment(MemorySweep);

impl Experiment {
    /// `link` is the world that each value of `vary` is tried on. Its seed becomes the sweep's.
    pub fn new(mut link: Link, vary: &str, runs: u64, turns: u64) -> Result<Self> {
        let vary: Vary = vary.parse().map_err(|fault: String| anyhow!(fault))?;
        ensure!(
            vary.values.len() <= MOST_VALUES
                && (1..=MOST_RUNS).contains(&runs.saturating_mul(vary.values.len() as u64)),
            "this page can try {MOST_VALUES} values, and {} runs in all; `greenfly sweep` can do more",
            with_commas(MOST_RUNS)
        );
        let seed = link.setup()?.conditions.seed;
        link.remove(&vary.name);
        let setup = |value: &String| {
            let mut link = link.clone();
            link.set(&vary.name, value);
            link.setup().with_context(|| format!("with {}={value}", vary.name))
        };
        let setups: Vec<Setup> = vary.values.iter().map(setup).collect::<Result<_>>()?;
        let start = link
            .get("preset")
            .and_then(|name| Preset::named(name).ok())
            .map_or(String::new(), |preset| format!("preset {}", preset.name));
        let combination = |(value, setup): (&String, &Setup)| {
            Combination::new(vec![value.clone()], setup, start.clone())
        };
        let command = link.add_to(CommandLine::new("greenfly sweep"), &Plan::model_file_name(0));
        let plan = Plan {
            command: command
                .option("vary", &vary.text)
                .option("runs", runs)
                .option("turns", turns)
                .to_string(),
            seed,
            runs,
            turns,
            varied: vec![vary.name.clone()],
            combinations: vary.values.iter().zip(&setups).map(combination).collect(),
            model_files: link.get("model").map(str::to_owned).into_iter().collect(),
            ..Plan::default()
        };
        Ok(Self(MemorySweep::new(plan, setups)))
    }

    /// Plays more runs, and reports once they are all finished or `stop` is set.
    pub fn advance(
        &mut self,
        stop: bool,
        should_pause: &(dyn Fn() -> bool + Sync),
    ) -> Result<Answer> {
        if !stop {
            self.0.advance(should_pause)?;
        }
        let (finished, planned) = (self.0.finished_runs(), self.0.plan.total_runs());
        let report =
            (stop || finished == planned).then(|| self.0.report()).transpose()?.map(|report| {
                let models = self
                    .0
                    .plan
                    .model_files
                    .iter()
                    .map(|text| (Plan::model_file_name(0), text.clone()));
                let files = report
                    .files
                    .into_iter()
                    .map(|(name, text)| (name.to_owned(), text))
                    .chain(models);
                let files: Value =
                    files.map(|(name, text)| json!({ "name": name, "text": text })).collect();
                json!({ "headline": report.sentences.join(" "), "files": files })
            });
        Ok(Answer::new(
            json!({ "finished": finished, "planned": planned, "report": report }),
            Vec::new(),
        ))
    }
}
