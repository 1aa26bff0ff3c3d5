//! Turns the world flags into a setup: reads their files, and checks that the world can be made.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::game::{open_map, open_model, open_saved, random_seed};
use crate::model::garden::setting_for;
use crate::model::{Map, Model, Role, Scope, normalise};
use crate::simulation::Setup;
use crate::terminal::exit::{Usage, tell};
use crate::{Simulation, SimulationBuilder, SimulationError};
use anyhow::{Result, bail};

use super::lands::Lands;
use super::world_flags::WorldFlags;

/// The files read so far, so that a sweep reads each once.
#[derive(Default)]
pub struct Sources {
    saved: HashMap<PathBuf, Setup>,
    /// Each map is kept with the letters that it was read by.
    maps: HashMap<(PathBuf, String), Arc<Map>>,
    pub lands: Lands,
    /// They are in the order in which they were read.
    pub models: Vec<ModelFile>,
}

pub struct ModelFile {
    path: PathBuf,
    model: Model,
    gives_size: bool,
    pub text: String,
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
        if let Some(file) = self.models.iter().find(|file| file.path == path) {
            return Ok(file.model.clone());
        }
        let (model, text) = open_model(path, founders_must_fit)?;
        let (path, gives_size) = (path.to_owned(), Model::gives_size(&text));
        self.models.push(ModelFile { path, model: model.clone(), gives_size, text });
        Ok(model)
    }
}

impl WorldFlags {
    pub fn setup(&self) -> Result<Setup> {
        let mut sources = Sources::default();
        let setup = self.setup_with(&[], &mut sources)?;
        sources
            .lands
            .notes
            .iter()
            .chain(&setup.warnings())
            .for_each(|warning| tell(format!("note: {warning}")));
        Ok(setup)
    }

    /// `varied` holds the settings of `--vary`, which no flag may give as well.
    pub fn setup_with(&self, varied: &[(String, String)], sources: &mut Sources) -> Result<Setup> {
        let keep_going = [("keep-going".to_owned(), "true".to_owned())];
        let switches = &keep_going[..usize::from(self.keep_going)];
        let given: Vec<&(String, String)> =
            self.shorthands.0.iter().chain(switches).chain(&self.set).chain(varied).collect();
        let mut builder = self.base(given.is_empty() && self.land.is_none(), sources)?;
        self.check_given_once(&builder.base_model().map_err(Usage)?, &given, varied.len())
            .map_err(Usage)?;
        if let Some(path) = &self.land {
            builder = self.with_land(builder, path, &given, sources)?;
        }
        builder = given.iter().fold(builder, |builder, (name, value)| builder.set(name, value));
        builder = self.event.iter().fold(builder, |builder, text| builder.event(text));
        builder = self.measure.iter().fold(builder, |builder, names| builder.measure(names));
        builder = self.engine.into_iter().fold(builder, SimulationBuilder::engine);
        let seed = self.seed.or_else(|| self.load.is_none().then(random_seed));
        let mut setup = match seed.into_iter().fold(builder, SimulationBuilder::seed).setup() {
            Err(SimulationError::Invalid(fault)) => bail!(Usage(fault)),
            setup => setup?,
        };
        let model = Arc::make_mut(&mut setup.conditions.model);
        if let Some((path, land)) = self.land.as_ref().zip(model.land.as_ref()) {
            sources.lands.note_stretching(path, land, model.size);
        }
        // A land that is typed as a setting has just been read afresh.
        if given.iter().any(|(name, _)| normalise(name) == "land") {
            model.land = model.land.as_ref().map(|land| sources.lands.shared(land));
        }
        Ok(setup)
    }

    /// Adds the land of a file, and its size if nothing else gives one.
    fn with_land(
        &self,
        builder: SimulationBuilder,
        path: &Path,
        given: &[&(String, String)],
        sources: &mut Sources,
    ) -> Result<SimulationBuilder> {
        let is_given = |key: &str| given.iter().any(|(name, _)| normalise(name) == key);
        if self.load.is_some() {
            bail!(Usage(
                "--land cannot go with --load: a saved world has its own habitats".to_owned()
            ));
        }
        if is_given("land") {
            bail!(Usage("land is given twice, as a file and as letters; leave one out".to_owned()));
        }
        // The file is in the letters and colours that the flags give the habitats.
        let model = builder.base_model().map_err(Usage)?;
        let labels = given.iter().filter_map(|(name, value)| {
            let id = model.find_setting(name).ok()?;
            (id.scope == Scope::Habitat && id.role == Role::Label).then(|| (id, value.clone()))
        });
        let model = model.with_values(&labels.collect::<Vec<_>>()).map_err(Usage)?;
        let land = sources.lands.open(path, &model)?;
        let file = sources.models.iter().find(|file| Some(&file.path) == self.model.as_ref());
        let has_size =
            is_given("size") || self.map.is_some() || file.is_some_and(|file| file.gives_size);
        Ok(if has_size { builder } else { builder.set("size", land.size) }.land(land))
    }

    /// Reads the files that the world starts from.
    fn base(&self, has_no_settings: bool, sources: &mut Sources) -> Result<SimulationBuilder> {
        let builder = Simulation::builder().speaking_of_flags();
        let builder = match (&self.load, &self.model, self.preset) {
            (Some(path), None, None) if self.map.is_none() => {
                builder.saved(cached(&mut sources.saved, path.clone(), || open_saved(path))?)
            }
            (Some(_), ..) => bail!(Usage("--load cannot go with --map, --model or --preset: a saved world has its own grid and rules".to_owned())),
            (_, Some(_), Some(_)) => bail!(Usage("--model cannot go with --preset; leave one out".to_owned())),
            (_, Some(path), _) => builder.model(sources.model(path, has_no_settings && self.map.is_none())?),
            (_, _, Some(preset)) => builder.preset(preset.name),
            _ => builder,
        };
        let Some(path) = &self.map else { return Ok(builder) };
        let model = builder.base_model().map_err(Usage)?;
        let letters = model.species.iter().map(|species| species.letter).collect();
        let read = || Ok(open_map(path, &model)?.into());
        Ok(builder.map(cached(&mut sources.maps, (path.clone(), letters), read)?))
    }

    /// Refuses two flags for one setting. The last `varied` of those `given` are from `--vary`.
    fn check_given_once(
        &self,
        model: &Model,
        given: &[&(String, String)],
        varied: usize,
    ) -> Result<(), String> {
        let ids: Vec<_> =
            given.iter().map(|(name, _)| model.find_setting(setting_for(name)).ok()).collect();
        for (index, (name, value)) in
            given.iter().enumerate().filter(|(index, _)| ids[*index].is_some())
        {
            let mut earlier = (0..index).filter(|&other| ids[other] == ids[index]);
            if index >= given.len() - varied && earlier.clone().next().is_some() {
                return Err(format!(
                    "{name} is given twice; list all its values in one --vary or one column of a design, and in no other flag"
                ));
            }
            // The order of different flags is not kept, so neither can be taken as the later.
            if let Some((flag, _)) = earlier
                .find_map(|other| self.shorthands.0.get(other).filter(|(_, short)| short != value))
            {
                return Err(format!("--{flag} and --set {name} are one setting; leave one out"));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::model::Preset;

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
