//! Turns the world flags into a setup: reads their files, and checks that the world can be made.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::world_flags::{WorldFlags, setting_for};
use greenfly::game::{open_map, open_model, open_saved, random_seed};
use greenfly::grid::Size;
use greenfly::model::{Amount, Map, Model, Preset, Role, SettingId, normalise};
use greenfly::terminal::exit::{Usage, tell};
use greenfly::text::display_path;
use greenfly::timeline::{Conditions, EngineKind, Setup};

/// The files and presets read so far, so that a sweep reads each once.
#[derive(Default)]
pub struct Sources {
    saved: HashMap<PathBuf, Setup>,
    /// Each map is kept with the letters that it was read by.
    maps: HashMap<(PathBuf, String), Arc<Map>>,
    presets: HashMap<(&'static str, Option<Size>), Model>,
    /// Each model file's path, model and text, in the order in which they were read.
    pub models: Vec<(PathBuf, Model, String)>,
}

fn cached<K: Eq + std::hash::Hash, V: Clone>(
    cache: &mut HashMap<K, V>,
    key: K,
    make: impl FnOnce() -> Result<V>,
) -> Result<V> {
    if let Some(value) = cache.get(&key) {
        return Ok(value.clone());
    }
    Ok(cache.entry(key).or_insert(make()?).clone())
}

impl Sources {
    fn model(&mut self, path: &Path, founders_must_fit: bool) -> Result<Model> {
        if let Some((_, model, _)) = self.models.iter().find(|(known, ..)| known == path) {
            return Ok(model.clone());
        }
        let (model, text) = open_model(path, founders_must_fit)?;
        self.models.push((path.to_owned(), model.clone(), text));
        Ok(model)
    }
}

impl WorldFlags {
    pub fn setup(&self) -> Result<Setup> {
        let setup = self.setup_with(&[], &mut Sources::default())?;
        setup.model().doubts().iter().for_each(|doubt| tell(format!("note: {doubt}")));
        Ok(setup)
    }

    /// `varied` holds the settings of `--vary`, which no flag may give as well.
    pub fn setup_with(&self, varied: &[(String, String)], sources: &mut Sources) -> Result<Setup> {
        let keep_going = [("keep-going".to_owned(), "true".to_owned())];
        let switches = &keep_going[..usize::from(self.keep_going)];
        let given: Vec<&(String, String)> =
            self.shorthands.0.iter().chain(switches).chain(&self.set).chain(varied).collect();
        let mut setup = self.base(&given, sources)?;
        let values = self.values(&setup, &given, varied.len()).map_err(Usage)?;
        let mut model = setup.model().overridden(values).map_err(Usage)?;
        if let Err(fault) = model.check_room() {
            bail!(Usage(format!("{}: {fault}", founders_in_words(&model))));
        }
        self.set_events(&mut model, &setup).map_err(Usage)?;
        let engine = match (self.engine, EngineKind::usual_for(&model)) {
            (Some(EngineKind::Classic), EngineKind::General) => bail!(Usage(
                "--engine classic plays only a prey and its predator with the three timers, between walls; leave it out for this model".to_owned()
            )),
            (None, EngineKind::Classic) if setup.saved.is_some() => setup.conditions.engine,
            (chosen, usual) => chosen.unwrap_or(usual),
        };
        setup.conditions = Conditions {
            model: model.into(),
            seed: self.seed.unwrap_or(setup.conditions.seed),
            engine,
        };
        setup.check_memory()?;
        Ok(setup)
    }

    /// The world before the settings are applied, but for the size of a preset.
    fn base(&self, given: &[&(String, String)], sources: &mut Sources) -> Result<Setup> {
        if let Some(path) = &self.load {
            if self.map.is_some() || self.preset.is_some() || self.model.is_some() {
                bail!(Usage("--load cannot go with --map, --model or --preset: a saved world has its own grid and rules".to_owned()));
            }
            return cached(&mut sources.saved, path.clone(), || open_saved(path));
        }
        let last_size = given.iter().rfind(|(name, _)| normalise(name) == "size");
        let size = last_size
            .and_then(|(_, size)| Size::parse_within_limits(size).ok())
            .filter(|_| self.map.is_none());
        let preset = self.preset.unwrap_or(Preset::GARDEN);
        let mut model = match &self.model {
            Some(_) if self.preset.is_some() => {
                bail!(Usage("--model cannot go with --preset; leave one out".to_owned()))
            }
            Some(path) => sources.model(path, given.is_empty() && self.map.is_none())?,
            None => cached(&mut sources.presets, (preset.name, size), || {
                size.map_or_else(
                    || Ok(preset.model()),
                    |size| {
                        preset
                            .model_of_size(size)
                            .context("cannot make the preset's map at this size")
                    },
                )
            })?,
        };
        if let Some(path) = &self.map {
            let letters = model.species.iter().map(|species| species.letter).collect();
            let map = cached(&mut sources.maps, (path.clone(), letters), || {
                Ok(open_map(path, &model)?.into())
            })?;
            if self.model.is_none() {
                model.scale_counts_to(map.count(greenfly::model::Occupant::Empty));
            }
            if map.has_creatures() {
                model.species.iter_mut().for_each(|species| species.count = Amount::Number(0));
            }
            (model.size, model.map) = (map.size, Some(map));
        }
        Ok(Setup::new(model, random_seed()))
    }

    /// Finds the setting of each flag. The last `varied` of them are from `--vary`.
    fn values(
        &self,
        base: &Setup,
        given: &[&(String, String)],
        varied: usize,
    ) -> Result<Vec<(SettingId, String)>, String> {
        let (model, mut values) = (base.model(), Vec::<(SettingId, String)>::new());
        for (index, (name, value)) in given.iter().enumerate() {
            let id = model.find_setting(setting_for(name)).map_err(|fault| {
                match setting_for(name) == name {
                    true => format!("{name}={value}: {fault}"),
                    false => format!(
                        "--{name} is for the garden: {fault}, as in --set {}.breed=4",
                        normalise(model.name(0))
                    ),
                }
            })?;
            if index >= given.len() - varied && values.iter().any(|(other, _)| *other == id) {
                return Err(format!(
                    "{name} is given twice; list all its values in one --vary or one column of a design, and in no other flag"
                ));
            }
            // The order of different flags is not kept, so neither can be taken as the later.
            let mut shorthands = values.iter().zip(&self.shorthands.0);
            if let Some((_, (flag, _))) =
                shorthands.find(|((other, own), _)| *other == id && own != value)
            {
                return Err(format!("--{flag} and --set {name} are one setting; leave one out"));
            }
            let has_own_creatures = model.drawn(id.series) > 0
                || (self.map.is_some()
                    && model.map.as_ref().is_some_and(|map| map.has_creatures()));
            let is_unchanged = || {
                model
                    .with_values(&[(id, value.clone())])
                    .is_ok_and(|changed| changed.value(id) == model.value(id))
            };
            match (id.key, base.saved.is_some() || model.map.is_some()) {
                ("count", _) if base.saved.is_some() || has_own_creatures => {
                    let file = if base.saved.is_some() { "saved world" } else { "map" };
                    return Err(format!("the {file} has its own creatures; leave out {name}"));
                }
                ("size", true)
                    if Size::parse_within_limits(value).is_ok_and(|size| size != model.size) =>
                {
                    return Err(format!(
                        "--size {value} does not match the file's grid, which is {}; leave it out",
                        model.size
                    ));
                }
                _ if base.saved.is_some() && id.role != Role::Rule && !is_unchanged() => {
                    return Err(format!(
                        "{name} was fixed when the saved world started; leave it out"
                    ));
                }
                _ => values.push((id, value.clone())),
            }
        }
        Ok(values)
    }

    fn set_events(&self, model: &mut Model, base: &Setup) -> Result<(), String> {
        if !self.event.is_empty() {
            let mut events = Vec::new();
            self.event.iter().try_for_each(|text| model.parse_events(text, &mut events))?;
            let is_missed = |event: &&greenfly::model::Event| {
                event.last < base.first_turn() && !model.events.contains(event)
            };
            if let (Some(event), Some(path)) = (events.iter().find(is_missed), &self.load) {
                let (text, turn) = (model.event_text(event), base.first_turn());
                return Err(format!(
                    "the event '{text}' is in the past: {} is at turn {turn}, so use that turn or a later one",
                    display_path(path)
                ));
            }
            model.events = events;
        }
        // A saved world's past events were checked against the rules of their day.
        let coming = model
            .events
            .iter()
            .filter_map(|event| event.within(base.first_turn(), u64::MAX))
            .collect();
        Model { events: coming, ..model.clone() }.check_events().map_err(|(_, fault)| fault)
    }
}

/// Such as `--greenflies 90 and --ladybirds 2`.
fn founders_in_words(model: &Model) -> String {
    let is_garden = model.has_series_of(&Model::garden());
    let words = |(species, count): (&greenfly::model::Species, u32)| match is_garden {
        true => format!("--{} {count}", species.plural.to_lowercase()),
        false => format!("{}.count={count}", normalise(&species.name)),
    };
    greenfly::text::listed(
        &model.species.iter().zip(model.scattered()).map(words).collect::<Vec<_>>(),
        "and",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_preset(name: &str) -> WorldFlags {
        WorldFlags { preset: Preset::named(name).ok(), ..WorldFlags::default() }
    }

    #[test]
    fn varying_keep_going_overrides_a_preset() {
        for value in [false, true] {
            let varied = [("keep-going".to_owned(), value.to_string())];
            let setup = with_preset("boom-and-crash").setup_with(&varied, &mut Sources::default());
            assert_eq!(setup.unwrap().model().keep_going, value);
        }
    }

    #[test]
    fn a_presets_creatures_are_scaled_to_a_maps_free_cells() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.txt");
        for (preset, free_cells, founders) in [
            ("greenflies-alone", 800, [4, 0]),
            ("steady-cycles", 800, [200, 20]),
            ("steady-cycles", 1, [1, 0]),
            ("waves", 1, [1, 0]),
        ] {
            std::fs::write(&path, ".".repeat(free_cells) + &"#".repeat(300)).unwrap();
            let flags = WorldFlags { map: Some(path.clone()), ..with_preset(preset) };
            assert_eq!(flags.setup().unwrap().founders(), founders);
        }
    }
}
