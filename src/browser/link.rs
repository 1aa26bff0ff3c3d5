//! The keys of a link, which say what the world flags do.

use anyhow::{Result, anyhow, ensure};

use super::protocol::Link;
use crate::grid::Size;
use crate::model::{Model, normalise};
use crate::simulation::{Conditions, EngineKind, Setup, Simulation};
use crate::text::{CommandLine, whole_number, with_commas};

/// A browser tab has little memory, and a larger world would hardly move.
pub const MOST_CELLS: u64 = 16_000_000;

pub fn check_size(size: Size) -> Result<()> {
    ensure!(
        size.cells() <= MOST_CELLS,
        "a {size} world is too large for this page, which holds {} cells; choose a smaller size, or use the greenfly program",
        with_commas(MOST_CELLS)
    );
    Ok(())
}

impl Link {
    /// The link that holds a whole model.
    pub fn of(Conditions { model, seed, engine }: &Conditions) -> Self {
        let mut link = Self::default().with("model", &model.to_toml());
        if *engine == EngineKind::General {
            link.set("engine", "general");
        }
        link.with("seed", &seed.to_string())
    }

    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.set(key, value);
        self
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().rfind(|(known, _)| normalise(known) == key).map(|(_, value)| value.as_str())
    }

    pub fn remove(&mut self, key: &str) {
        self.0.retain(|(known, _)| normalise(known) != normalise(key));
    }

    /// Adds the world flags that say the same. `model_file` is to hold the text of the model.
    pub fn add_to(&self, command: CommandLine, model_file: &str) -> CommandLine {
        self.0.iter().fold(command, |command, (key, value)| match &*normalise(key) {
            "model" => command.option("model", model_file),
            "events" => command.option("event", value),
            flag @ ("preset" | "seed" | "engine" | "event" | "measure") => {
                command.option(flag, value)
            }
            _ => command.option("set", format!("{key}={value}")),
        })
    }

    pub fn set(&mut self, key: &str, value: &str) {
        self.remove(key);
        self.0.push((key.to_owned(), value.to_owned()));
    }

    pub fn setup(&self) -> Result<Setup> {
        let mut builder = Simulation::builder();
        for (key, value) in &self.0 {
            builder = match &*normalise(key) {
                "model" => {
                    let is_alone = self.0.iter().all(|(key, _)| key == "model" || key == "seed");
                    builder.model(Model::read_toml(value, is_alone)?)
                }
                "preset" if self.get("model").is_some() => builder,
                "preset" => builder.preset(value),
                "seed" => builder.seed(
                    whole_number(value, 0..=u64::MAX)
                        .map_err(|fault| anyhow!("the seed {fault}"))?,
                ),
                "engine" => {
                    builder.engine(value.parse().map_err(|fault| anyhow!("the engine {fault}"))?)
                }
                "event" | "events" => builder.event(value),
                "measure" => builder.measure(value),
                _ => builder.set(key, value),
            };
        }
        check_size(builder.final_model().map_err(|fault| anyhow!(fault))?.size)?;
        Ok(builder.setup()?)
    }
}
