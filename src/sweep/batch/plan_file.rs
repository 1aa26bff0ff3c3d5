//! `sweep.json`, which holds a plan and the folder's shard of it.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::lands::{Lands, StoredLand};
use super::shard::Shard;
use crate::grid::Size;
use crate::model::{Kind, Land, Model, Role};
use crate::simulation::EngineKind;
use crate::sweep::plan::{Combination, Design, Plan, StartFile};

const FORMAT: u64 = 3;
const DAMAGED: &str = "it is damaged";

#[derive(Deserialize)]
struct Header {
    format: u64,
}

#[derive(Serialize, Deserialize)]
struct PlanFile {
    format: u64,
    shard: Shard,
    plan: StoredPlan,
    /// Format 1 has none.
    worlds: Option<StoredWorlds>,
    #[serde(default)]
    lands: Vec<StoredLand>,
}

/// Older formats lack the fields that have defaults, but for the last, which only format 1 has.
#[derive(Serialize, Deserialize)]
struct StoredPlan {
    command: String,
    seed: u64,
    runs: u64,
    turns: u64,
    varied: Vec<String>,
    #[serde(default)]
    burn_in: u64,
    #[serde(default)]
    series_step: Option<u64>,
    #[serde(default)]
    design: Option<Design>,
    #[serde(default)]
    model_files: Vec<String>,
    #[serde(default)]
    start_files: Vec<StartFile>,
    #[serde(default)]
    measures: Vec<String>,
    #[serde(default, skip_serializing)]
    combinations: Vec<GardenCombination>,
}

/// Combinations, each stored as its differences from a model.
#[derive(Serialize, Deserialize)]
pub struct StoredWorlds {
    /// There is a model file's text for each set of species and habitats. It has no land.
    models: Vec<String>,
    combinations: Vec<StoredCombination>,
}

#[derive(Serialize, Deserialize)]
struct StoredCombination {
    values: Vec<String>,
    /// An index into the list of models.
    model: usize,
    /// The settings in which the combination differs from that model.
    settings: BTreeMap<String, String>,
    /// An index into the list of lands.
    land: Option<usize>,
    events: String,
    engine: String,
    start: String,
    start_checksum: Option<u32>,
    first_turn: Option<u32>,
}

/// A combination of format 1, which is always of the garden.
#[derive(Deserialize)]
struct GardenCombination {
    values: Vec<String>,
    /// The width, the height, the two counts and the three timers.
    settings: [u32; 7],
    keep_going: bool,
    start: String,
    start_checksum: Option<u32>,
}

pub fn write(out: &mut dyn Write, plan: &Plan, shard: Shard) -> Result<()> {
    let lands = Lands::of(&plan.combinations);
    let (worlds, lands) = (Some(StoredWorlds::new(&plan.combinations, &lands)), lands.stored()?);
    let plan = StoredPlan {
        command: plan.command.clone(),
        seed: plan.seed,
        runs: plan.runs,
        turns: plan.turns,
        varied: plan.varied.clone(),
        burn_in: plan.burn_in,
        series_step: plan.series_step,
        design: plan.design,
        model_files: plan.model_files.clone(),
        start_files: plan.start_files.clone(),
        measures: plan.measures.clone(),
        combinations: Vec::new(),
    };
    Ok(serde_json::to_writer_pretty(out, &PlanFile { format: FORMAT, shard, plan, worlds, lands })?)
}

pub fn read(bytes: &[u8]) -> Result<(Plan, Shard)> {
    let Header { format } = serde_json::from_slice(bytes).context(DAMAGED)?;
    ensure!(format <= FORMAT, "a newer greenfly wrote it; use that one");
    let PlanFile { shard, plan, worlds, lands, .. } =
        serde_json::from_slice(bytes).context(DAMAGED)?;
    let combinations = match worlds {
        Some(worlds) => worlds.restore(&StoredLand::restore_all(lands).context(DAMAGED)?),
        None => plan.combinations.into_iter().map(GardenCombination::restore).collect(),
    };
    let plan = Plan {
        command: plan.command,
        seed: plan.seed,
        runs: plan.runs,
        turns: plan.turns,
        burn_in: plan.burn_in,
        series_step: plan.series_step,
        varied: plan.varied,
        design: plan.design,
        combinations: combinations.context(DAMAGED)?,
        model_files: plan.model_files,
        start_files: plan.start_files,
        measures: plan.measures,
        has_older_format: format < FORMAT,
    };
    ensure!(plan.is_valid() && shard.is_valid(), DAMAGED);
    Ok((plan, shard))
}

impl StoredWorlds {
    pub fn new<'a>(combinations: impl IntoIterator<Item = &'a Combination>, lands: &Lands) -> Self {
        let mut models: Vec<Model> = Vec::new();
        let store = |combination: &Combination| {
            let model = &combination.model;
            let known = models.iter().position(|base| base.has_parts_of(model));
            let index = known.unwrap_or_else(|| {
                models.push(Model { events: Vec::new(), land: None, ..Model::clone(model) });
                models.len() - 1
            });
            let differences = (models[index].differences(model))
                .filter(|id| id.kind != Kind::Land)
                .map(|id| (model.setting_name(id), model.value(id)));
            StoredCombination {
                values: combination.values.clone(),
                model: index,
                settings: differences.collect(),
                land: model.land.as_ref().and_then(|land| lands.index_of(land)),
                events: model.events_text(&model.events),
                engine: combination.engine.to_string(),
                start: combination.start.clone(),
                start_checksum: combination.start_checksum,
                first_turn: combination.first_turn,
            }
        };
        let combinations = combinations.into_iter().map(store).collect();
        Self { models: models.iter().map(Model::to_toml).collect(), combinations }
    }

    pub fn restore(self, lands: &[Arc<Land>]) -> Result<Vec<Combination>> {
        let models = self.models.iter().map(|text| Model::from_stored_toml(text));
        let models: Vec<Model> = models.collect::<Result<_, _>>()?;
        let restore = |stored: StoredCombination| {
            stored.restore(&models, lands).map_err(|fault| anyhow!(fault))
        };
        self.combinations.into_iter().map(restore).collect()
    }
}

impl StoredCombination {
    fn restore(self, models: &[Model], lands: &[Arc<Land>]) -> Result<Combination, String> {
        let base = models.get(self.model).ok_or("a model is missing")?;
        let values =
            self.settings.into_iter().map(|(name, value)| Ok((base.find_setting(&name)?, value)));
        let mut values = values.collect::<Result<Vec<_>, String>>()?;
        // What can be measured depends on the traits.
        values.sort_by_key(|(id, _)| id.role == Role::Record);
        let mut model = base.with_values(&values)?;
        let land = self.land.map(|index| lands.get(index).cloned().ok_or("a land is missing"));
        model.land = land.transpose()?;
        base.parse_events(&self.events, &mut model.events)?;
        let Self { values, start, start_checksum, first_turn, .. } = self;
        let engine = self.engine.parse()?;
        Ok(Combination { values, model: model.into(), engine, start, start_checksum, first_turn })
    }
}

impl GardenCombination {
    fn restore(self) -> Result<Combination> {
        let Self { values, settings, keep_going, start, start_checksum } = self;
        let [width, height, greenflies, ladybirds, timers @ ..] = settings;
        // A timer that is too long becomes 0, which is refused too.
        let timers = timers.map(|turns| u8::try_from(turns).unwrap_or(0));
        let garden = Model::garden_of(Size::new(width, height), [greenflies, ladybirds], timers);
        let model = Model { keep_going, ..garden.context("a setting is out of range")? }.into();
        let first_turn = (!start.starts_with("load ")).then_some(0);
        let engine = EngineKind::Classic;
        Ok(Combination { values, model, engine, start, start_checksum, first_turn })
    }
}
