//! Reads a model file. Every fault is given the line that it is on.

use super::definition::{Habitat, Model};
use super::error::ModelError;
use super::ids::{Scope, SettingId};
use super::keys::{Reader, Value};
use super::settings::Role;
use super::{labels, syntax};
use toml::de::{DeTable, DeValue};

/// It has room for a map of 2,000 cells a side. A larger one goes in a file of its own.
pub const MAX_FILE_BYTES: usize = 4 << 20;

impl Model {
    /// Reads the text of a model file.
    ///
    /// # Errors
    /// If the text is not TOML, or does not describe a model. The error has the line and the cause.
    pub fn from_toml(text: &str) -> Result<Self, ModelError> {
        Self::read_toml(text, true)
    }

    /// The founders need not fit if flags are about to change the grid or the counts.
    #[doc(hidden)]
    pub fn read_toml(text: &str, founders_must_fit: bool) -> Result<Self, ModelError> {
        Self::read(text, founders_must_fit, true)
    }

    /// Reads a model from inside a saved world or a sweep's plan, which keep its map apart.
    #[doc(hidden)]
    pub fn from_stored_toml(text: &str) -> Result<Self, ModelError> {
        Self::read(text, false, false)
    }

    /// Whether the text of a model file says what size its grid is, by `size` or by a map.
    #[doc(hidden)]
    pub fn gives_size(text: &str) -> bool {
        let is_size = |key: &str| ["size", "map"].contains(&&*super::names::normalise(key));
        let top = DeTable::parse(Reader::new(text).text);
        top.is_ok_and(|top| top.get_ref().keys().any(|key| is_size(key.get_ref())))
    }

    /// Where a person wrote the text, a key that can never have an effect is taken for a mistake.
    fn read(text: &str, founders_must_fit: bool, is_typed: bool) -> Result<Self, ModelError> {
        if is_typed && text.len() > MAX_FILE_BYTES {
            let advice = "give a larger map with --map, or a larger land with --land";
            return Err(format!("a model file can have at most 4 MiB; {advice}").into());
        }
        let mut reader = Reader::new(text);
        let top =
            DeTable::parse(reader.text).map_err(|error| syntax::explain(reader.text, &error))?;
        let sections = reader.sections(top.get_ref())?;
        let count = |scope: Scope| sections.iter().filter(|section| section.scope == scope).count();
        let mut model = Self::blank(count(Scope::Species), count(Scope::Plants) > 0);
        model.habitats = vec![Habitat::default(); count(Scope::Habitat)];
        sections.iter().try_for_each(|section| reader.gather(section))?;
        // The other settings may refer to the names.
        reader.apply(&mut model, |id| id.role == Role::Label)?;
        labels::choose(&mut model, |scope, index, key| reader.is_given(scope, index, key));
        model.check_settings().map_err(|(id, fault)| reader.setting_fault(&sections, id, fault))?;
        sections.iter().try_for_each(|section| reader.gather_local_chances(section, &model))?;
        reader.apply(&mut model, |id| matches!(id.role, Role::Start | Role::Rule))?;
        // What can be measured depends on the traits.
        reader.apply(&mut model, |id| id.role == Role::Record)?;
        reader.read_map(&mut model, top.get_ref().get("map"))?;
        let at_setting = |(id, fault)| reader.setting_fault(&sections, id, fault);
        reader.check_required(&model).and_then(|()| model.check_settings()).map_err(at_setting)?;
        reader.read_events(&mut model, top.get_ref().get("events"))?;
        if is_typed {
            reader.check_effects(&model).map_err(at_setting)?;
        }
        if let (true, Err(fault)) = (founders_must_fit, model.check_room()) {
            let scattered = model.scattered();
            let counts = model.settings().filter(|id| id.key == "count");
            let shut_out = model.short_of_open_room().map(|(species, _)| species);
            let largest =
                counts.max_by_key(|id| (Some(id.series) == shut_out, scattered[id.series]));
            return Err(largest
                .map_or(fault.clone().into(), |id| reader.setting_fault(&sections, id, fault)));
        }
        Ok(model)
    }
}

impl Reader<'_> {
    fn apply(
        &self,
        model: &mut Model,
        is_wanted: impl Fn(SettingId) -> bool,
    ) -> Result<(), ModelError> {
        let mut given: Vec<_> = self.given.iter().filter(|(id, _)| is_wanted(**id)).collect();
        given.sort_by_key(|(_, (span, _))| span.start);
        for (&id, (span, value)) in given {
            model
                .assign(id, value)
                .map_err(|fault| self.fault(span.clone(), format!("{}: {fault}", id.key)))?;
        }
        Ok(())
    }

    fn check_required(&self, model: &Model) -> Result<(), (SettingId, String)> {
        let is_on_map = |id: SettingId| id.key == "count" && model.drawn(id.series) > 0;
        let is_missing =
            |id: &SettingId| id.is_required && !self.given.contains_key(id) && !is_on_map(*id);
        model.settings().find(is_missing).map_or(Ok(()), |id| {
            let (name, help, key) = (model.name(id.series), id.help, id.key);
            Err((id, format!("{name} needs this key ({help}); add a line such as {key} = 10")))
        })
    }

    fn check_effects(&self, model: &Model) -> Result<(), (SettingId, String)> {
        let lacks_chance = |id: &SettingId| {
            id.key == "mutates_to"
                && !model.has_default(*id)
                && !self.is_given(id.scope, id.series, "mutation_chance")
        };
        let mutants = model.settings().filter(lacks_chance).map(|id| (id, "mutation_chance"));
        let mut unused = model.unused().into_iter().chain(mutants);
        unused.find(|(id, _)| self.given.contains_key(id)).map_or(Ok(()), |(id, need)| {
            // Nothing that is added gives an effect to a habitat's `cover` or `patch`.
            let advice = if id.scope == Scope::Habitat { "" } else { "add that, or " };
            Err((id, format!("it has no effect without {need}; {advice}take this out")))
        })
    }

    fn read_map(&self, model: &mut Model, value: Option<&Value>) -> Result<(), ModelError> {
        let Some(value) = value else { return Ok(()) };
        let DeValue::String(text) = value.get_ref() else {
            return Err(self.fault(
                value.span(),
                "map: put its rows on lines of their own, between \"\"\" and \"\"\"",
            ));
        };
        // TOML drops a line end that follows the opening quotes.
        let source = &self.text[value.span()];
        let skipped = usize::from(source.trim_start_matches(['"', '\'']).starts_with(['\r', '\n']));
        let map = model.read_map(without_indent(text).map(Ok)).map_err(|error| {
            let down =
                error.line.filter(|_| source.contains('\n')).map_or(0, |line| line - 1 + skipped);
            ModelError {
                line: Some(self.line_at(value.span().start) + down),
                message: format!("map: {}", error.message),
            }
        })?;
        if !self.is_given(Scope::World, 0, "size") {
            model.size = map.size;
        }
        model.map = Some(map.into());
        Ok(())
    }

    fn read_events(&self, model: &mut Model, value: Option<&Value>) -> Result<(), ModelError> {
        let Some(value) = value else { return Ok(()) };
        let items = if let DeValue::Array(items) = value.get_ref() {
            &items[..]
        } else {
            std::slice::from_ref(value)
        };
        let mut events = Vec::new();
        for item in items {
            let DeValue::String(text) = item.get_ref() else {
                return Err(self.fault(
                    item.span(),
                    "events: write a list of texts, as in events = [\"50 cull all 90%\"]",
                ));
            };
            model
                .parse_events(text, &mut events)
                .map_err(|fault| self.fault(item.span(), fault))?;
        }
        model.events = events;
        Ok(())
    }
}

/// Where empty cells are drawn as dots, spaces before every row are the file's layout, not cells.
fn without_indent(text: &str) -> impl Iterator<Item = String> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let rows = text.lines().filter(|line| !line.trim().is_empty());
    let common = rows.map(indent).min().filter(|_| text.contains('.')).unwrap_or(0);
    text.lines().map(move |line| line[common.min(indent(line))..].to_owned())
}
