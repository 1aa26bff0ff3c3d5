//! The one way to set a world up, for the flags, the page's links and the library.

use std::sync::Arc;

use super::conditions::{Conditions, EngineKind};
use super::error::SimulationError;
use super::play::Simulation;
use super::setup::Setup;
use crate::grid::Size;
use crate::model::garden::setting_for;
use crate::model::{Amount, Event, Land, Map, Model, Occupant, Preset, Role, SettingId, normalise};
use crate::text::listed;

/// Sets up a [`Simulation`], as the flags of `greenfly run` do. The order of the calls does not
/// matter, and any mistake is reported by [`SimulationBuilder::build`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SimulationBuilder {
    base: Base,
    map: Option<Arc<Map>>,
    land: Option<Arc<Land>>,
    settings: Vec<(String, String)>,
    events: Vec<String>,
    measures: Vec<String>,
    seed: Option<u64>,
    engine: Option<EngineKind>,
    speaks_of_flags: bool,
}

#[derive(Clone, Debug, Default)]
enum Base {
    #[default]
    Garden,
    Preset(String),
    Model(Box<Model>),
    Saved(Setup),
}

impl SimulationBuilder {
    /// Starts from a built-in world, as `greenfly model` lists them.
    pub fn preset(self, name: &str) -> Self {
        Self { base: Base::Preset(name.to_owned()), ..self }
    }

    /// Starts from a model.
    pub fn model(self, model: Model) -> Self {
        Self { base: Base::Model(model.into()), ..self }
    }

    /// Changes a setting, as `--set NAME=VALUE` does. A new `size` scales a preset's founders to
    /// its area.
    pub fn set(mut self, name: &str, value: impl ToString) -> Self {
        self.settings.push((name.to_owned(), value.to_string()));
        self
    }

    /// Adds an event, such as `50 cull all 90%`. Those given here replace the model's.
    pub fn event(mut self, text: &str) -> Self {
        self.events.push(text.to_owned());
        self
    }

    /// The same model and seed give the same world.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Makes the world at turn 0, after that turn's events.
    ///
    /// # Errors
    /// If a name or a value is wrong, the founders do not fit, or the memory is refused.
    pub fn build(&self) -> Result<Simulation, SimulationError> {
        let setup = self.setup()?;
        let first_turn = setup.first_turn();
        let mut simulation = Simulation::start(setup, 1)?;
        simulation.play_towards(first_turn, &|| false, |_| {})?;
        Ok(simulation)
    }
}

#[doc(hidden)]
impl SimulationBuilder {
    /// Goes on from a saved world. Rules, events, the seed and the engine then hold from its turn.
    pub fn saved(self, setup: Setup) -> Self {
        Self { base: Base::Saved(setup), ..self }
    }

    /// The map must be in the letters of [`SimulationBuilder::base_model`].
    pub fn map(self, map: Arc<Map>) -> Self {
        Self { map: Some(map), ..self }
    }

    /// Replaces the model's land, and any `cover`. Its codes are the base model's habitats.
    pub fn land(self, land: Arc<Land>) -> Self {
        Self { land: Some(land), ..self }
    }

    /// Records these at every turn, beside the model's own. They are separated by commas.
    pub fn measure(mut self, names: &str) -> Self {
        self.measures.extend(names.split([',', '+']).map(String::from));
        self
    }

    pub fn engine(self, engine: EngineKind) -> Self {
        Self { engine: Some(engine), ..self }
    }

    /// Makes messages name flags, for a command line.
    pub fn speaking_of_flags(self) -> Self {
        Self { speaks_of_flags: true, ..self }
    }

    /// The model before the map and the settings, but for the size of a preset.
    pub fn base_model(&self) -> Result<Model, String> {
        let preset = match &self.base {
            Base::Model(model) => return Ok(Model::clone(model)),
            Base::Saved(setup) => return Ok(setup.model().clone()),
            Base::Garden => Preset::GARDEN,
            Base::Preset(name) => {
                Preset::named(name).map_err(|fault| format!("the preset {fault}"))?
            }
        };
        let size = self.settings.iter().rfind(|(name, _)| normalise(name) == "size");
        let size = size.and_then(|(_, size)| Size::parse_within_limits(size).ok());
        Ok(size
            .filter(|_| self.map.is_none())
            .map_or(preset.model(), |size| preset.model_of_size(size)))
    }

    /// Checks everything, without the work of making the grid.
    pub fn setup(&self) -> Result<Setup, SimulationError> {
        let saved = if let Base::Saved(setup) = &self.base { Some(setup) } else { None };
        let model = self.final_model()?;
        let engine = match (self.engine, EngineKind::usual_for(&model)) {
            (Some(EngineKind::Classic), EngineKind::General) => {
                return Err(format!(
                    "{} classic plays only a prey and its predator with the three timers, between walls; leave it out for this model",
                    self.flag("engine")
                )
                .into());
            }
            (None, usual @ EngineKind::Classic) => {
                saved.map_or(usual, |setup| setup.conditions.engine)
            }
            (chosen, usual) => chosen.unwrap_or(usual),
        };
        let seed = self.seed.or(saved.map(|setup| setup.conditions.seed)).unwrap_or(0);
        let conditions = Conditions { model: model.into(), seed, engine };
        let setup = Setup { conditions, saved: saved.and_then(|setup| setup.saved.clone()) };
        setup.check_memory()?;
        Ok(setup)
    }

    /// The model with everything applied.
    pub fn final_model(&self) -> Result<Model, String> {
        let mut base = self.with_map(self.base_model()?);
        base.land = self.land.clone().or(base.land);
        let values = self.settings.iter().map(|(name, value)| self.find(&base, name, value));
        let values = values.collect::<Result<Vec<_>, _>>()?;
        let mut model = base.overridden(&values)?;
        // A saved world's founders were placed under the rules of their day.
        let is_new = !matches!(self.base, Base::Saved(_));
        if is_new {
            // No count is to blame for this.
            model.check_drawn_creatures()?;
            model
                .check_room()
                .map_err(|fault| format!("{}: {fault}", self.founders_in_words(&model)))?;
        }
        if !self.events.is_empty() {
            model.events = self.parse_events(&model)?;
        }
        for name in &self.measures {
            let id = model.find_measure(name)?;
            model.measures.extend((!model.measures.contains(&id)).then_some(id));
        }
        model.check_events()?;
        if is_new {
            model.drop_unused(&values)?;
        }
        Ok(model)
    }
}

impl SimulationBuilder {
    fn flag(&self, name: &str) -> String {
        format!("{}{name}", if self.speaks_of_flags { "--" } else { "" })
    }

    fn with_map(&self, mut model: Model) -> Model {
        let Some(map) = &self.map else { return model };
        if !matches!(self.base, Base::Model(_)) {
            model.scale_counts_to(map.count(Occupant::Empty));
        }
        if map.has_creatures() {
            model.species.iter_mut().for_each(|species| species.count = Amount::Number(0));
        }
        Model { size: map.size, map: Some(map.clone()), ..model }
    }

    /// Finds the setting of a name, and refuses one that a map or a saved world has settled.
    fn find(&self, model: &Model, name: &str, value: &str) -> Result<(SettingId, String), String> {
        let id =
            model.find_setting(setting_for(name)).map_err(|fault| match setting_for(name) {
                setting if setting == name => format!("{name}={value}: {fault}"),
                _ => format!(
                    "{} is for the garden: {fault}, as in {} {}.breed=4",
                    self.flag(name),
                    self.flag("set"),
                    normalise(model.name(0))
                ),
            })?;
        let (setting, is_saved) = ((id, value.to_owned()), matches!(self.base, Base::Saved(_)));
        let is_drawn =
            model.drawn(id.series) > 0 || self.map.as_ref().is_some_and(|map| map.has_creatures());
        let is_unchanged = || {
            let changed = model.with_values(std::slice::from_ref(&setting));
            changed.is_ok_and(|changed| changed.agrees_on(model, id))
        };
        let is_other_size =
            || Size::parse_within_limits(value).is_ok_and(|size| size != model.size);
        match id.key {
            "count" if is_saved || is_drawn => {
                let file = if is_saved { "saved world" } else { "map" };
                Err(format!("the {file} has its own creatures; leave out {name}"))
            }
            "size" if (is_saved || model.map.is_some()) && is_other_size() => Err(format!(
                "{} {value} does not match the file's grid, which is {}; leave it out",
                self.flag("size"),
                model.size
            )),
            _ if is_saved && matches!(id.role, Role::Label | Role::Start) && !is_unchanged() => {
                Err(format!("{name} was fixed when the saved world started; leave it out"))
            }
            _ => Ok(setting),
        }
    }

    fn parse_events(&self, model: &Model) -> Result<Vec<Event>, String> {
        let mut events = Vec::new();
        self.events.iter().try_for_each(|text| model.parse_events(text, &mut events))?;
        if let Base::Saved(Setup { saved: Some(file), .. }) = &self.base {
            let turn = file.world.turn();
            let is_missed = |event: &&Event| event.last < turn && !model.events.contains(event);
            if let Some(event) = events.iter().find(is_missed) {
                return Err(format!(
                    "the event '{}' is in the past: {} is at turn {turn}, so use that turn or a later one",
                    model.event_text(event),
                    file.name
                ));
            }
        }
        Ok(events)
    }

    /// Such as `--greenflies 90 and --ladybirds 2`.
    fn founders_in_words(&self, model: &Model) -> String {
        let words = |(species, count)| match self.speaks_of_flags && model.has_garden_series() {
            true => format!("--{} {count}", model.plural(species).to_lowercase()),
            false => format!("{}.count={count}", normalise(model.name(species))),
        };
        listed(&model.scattered().into_iter().enumerate().map(words).collect::<Vec<_>>(), "and")
    }
}
