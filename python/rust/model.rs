//! A model, kept as the flags that would make it. So a preset's founders scale with a size that is
//! given at any time, and a sweep's folder has a command that repeats it.

use std::path::PathBuf;
use std::sync::Arc;

use greenfly::game::open_model;
use greenfly::model::garden::setting_for;
use greenfly::model::{self, Preset, SettingId};
use greenfly::{Simulation, SimulationBuilder};
use pyo3::prelude::*;

use crate::error::Result;

/// Settings' names, each with its value.
type Settings = Vec<(String, String)>;

#[pyclass(frozen, module = "greenfly._native")]
pub struct Model {
    preset: Option<&'static Preset>,
    /// The preset or the file, before any change.
    base: Arc<model::Model>,
    settings: Vec<(SettingId, String)>,
    /// These replace the base's events.
    events: Option<String>,
    pub model: Arc<model::Model>,
}

impl Model {
    pub fn new(model: Arc<model::Model>) -> Self {
        Self { preset: None, base: model.clone(), settings: Vec::new(), events: None, model }
    }

    fn named(&self, (id, value): &(SettingId, String)) -> (String, String) {
        (self.base.setting_name(*id), value.clone())
    }

    fn builder(&self) -> SimulationBuilder {
        let builder = match self.preset {
            Some(preset) => Simulation::builder().preset(preset.name),
            None => Simulation::builder().model(model::Model::clone(&self.base)),
        };
        let settings = self.settings.iter().map(|setting| self.named(setting));
        let builder = settings.fold(builder, |builder, (name, value)| builder.set(&name, value));
        self.events.iter().fold(builder, |builder, events| builder.event(events))
    }

    /// The earlier settings that these new ones neither replace nor leave without effect.
    fn settings_kept_after(&self, new: &[(SettingId, String)]) -> Vec<(SettingId, String)> {
        // A size takes no setting's effect away, and may not suit a preset's present map.
        let others: Vec<_> = new.iter().filter(|(id, _)| id.key != "size").cloned().collect();
        let after = self.model.with_values(&others).ok();
        let after = after.and_then(|mut after| after.drop_unused(&[]).is_ok().then_some(after));
        let is_kept = |(id, _): &&(SettingId, String)| {
            new.iter().all(|(other, _)| other != id)
                && after.as_ref().is_none_or(|after| after.agrees_on(&self.model, *id))
        };
        self.settings.iter().filter(is_kept).cloned().collect()
    }

    fn changed(&self, settings: Vec<(SettingId, String)>, events: Option<String>) -> Result<Self> {
        let (preset, base) = (self.preset, self.base.clone());
        let mut changed = Self { preset, model: base.clone(), base, settings, events };
        if !changed.settings.is_empty() || changed.events.is_some() {
            changed.model = changed.builder().final_model()?.into();
        }
        Ok(changed)
    }

    fn found(&self, settings: Settings) -> Result<Vec<(SettingId, String)>> {
        let find = |(name, value): (String, String)| {
            Ok((self.model.find_setting(setting_for(&name))?, value))
        };
        settings.into_iter().map(find).collect()
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn preset(name: &str) -> Result<Self> {
        let preset = Preset::named(name).map_err(|fault| format!("the preset '{name}' {fault}"))?;
        Ok(Self { preset: Some(preset), ..Self::new(preset.model().into()) })
    }

    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> Result<Self> {
        Ok(Self::new(py.detach(|| open_model(&path, true))?.0.into()))
    }

    #[staticmethod]
    fn from_toml(text: &str) -> Result<Self> {
        Ok(Self::new(model::Model::from_toml(text)?.into()))
    }

    /// Undoes [`Self::stored`]. A model in mid-game may have settings that a typed file may not.
    #[staticmethod]
    fn restore(
        preset: Option<&str>,
        text: &str,
        settings: Settings,
        events: Option<String>,
    ) -> Result<Self> {
        let base = match preset {
            Some(name) => Self::preset(name)?,
            None => Self::new(model::Model::from_stored_toml(text)?.into()),
        };
        base.changed(base.found(settings)?, events)
    }

    fn stored(&self) -> (Option<&'static str>, String, Settings, Option<String>) {
        let text = if self.preset.is_some() { String::new() } else { self.base.to_toml() };
        let settings = self.settings.iter().map(|setting| self.named(setting)).collect();
        (self.preset.map(|preset| preset.name), text, settings, self.events.clone())
    }

    fn replace(&self, settings: Settings, events: Option<String>) -> Result<Self> {
        let new = self.found(settings)?;
        self.changed([self.settings_kept_after(&new), new].concat(), events.or(self.events.clone()))
    }

    /// The flags of a sweep that varies these names. Any base but a preset is written to `file`.
    fn flags(&self, varied: Vec<String>, file: PathBuf) -> Result<Vec<std::ffi::OsString>> {
        let mut flags = match self.preset {
            Some(preset) => vec!["--preset".into(), preset.name.into()],
            None => {
                std::fs::write(&file, typed_form(&self.base)?).map_err(anyhow::Error::from)?;
                vec!["--model".into(), file.into()]
            }
        };
        let varied =
            varied.iter().filter_map(|name| self.base.find_setting(setting_for(name)).ok());
        let varied: Vec<_> = varied.collect();
        let fixed = self.settings.iter().filter(|(id, _)| !varied.contains(id));
        let fixed = fixed.map(|setting| self.named(setting));
        flags.extend(fixed.map(|(name, value)| format!("--set={name}={value}").into()));
        flags.extend(self.events.iter().map(|events| format!("--event={events}").into()));
        Ok(flags)
    }

    fn to_toml(&self) -> Result<String> {
        typed_form(&self.model)
    }

    fn get(&self, name: &str) -> Result<String> {
        Ok(self.model.get(setting_for(name))?)
    }

    fn warnings(&self) -> Vec<String> {
        self.model.warnings()
    }

    #[getter]
    fn names(&self) -> Vec<&str> {
        self.model.names().collect()
    }

    #[getter]
    fn habitats(&self) -> Vec<&str> {
        self.model.habitats.iter().map(|habitat| &*habitat.name).collect()
    }

    #[getter]
    fn colours(&self) -> Vec<String> {
        self.model.series().iter().map(|series| series.colour.hex()).collect()
    }

    #[getter]
    fn shape(&self) -> (u32, u32) {
        (self.model.size.height, self.model.size.width)
    }

    fn equals(&self, other: &Self) -> bool {
        self.model == other.model
    }
}

/// A model file is refused if it has a setting with no effect, as a model in mid-game can.
fn typed_form(model: &model::Model) -> Result<String> {
    let mut model = model.clone();
    model.drop_unused(&[])?;
    Ok(model.to_toml())
}
