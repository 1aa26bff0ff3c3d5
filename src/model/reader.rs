//! Reads a model file. Every fault is given the line that it is on.

use std::collections::HashMap;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::definition::{MAX_SPECIES, Model};
use super::error::ModelError;
use super::ids::{Scope, SettingId};
use super::map_text::is_same_letter;
use super::names::{normalise, unknown};
use super::settings::Role;
use super::syntax;
use super::values::{Kind, is_usable_letter};
use crate::colour::Rgb;

/// It has room for a map of 2,000 cells a side. A larger one goes in a file of its own.
pub const MAX_FILE_BYTES: usize = 4 << 20;
/// These keys at the top of a file are not settings.
const SECTIONS: [&str; 4] = ["species", "plants", "map", "events"];

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

/// The top of the file, `[plants]` or one `[[species]]`.
struct Section<'a> {
    scope: Scope,
    series: usize,
    table: &'a DeTable<'a>,
    span: Range<usize>,
}

struct Reader<'a> {
    text: &'a str,
    /// Where each setting that the file gives is, and its value.
    given: HashMap<SettingId, (Range<usize>, String)>,
}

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

    /// Where a person wrote the text, a key that can never have an effect is taken for a mistake.
    fn read(text: &str, founders_must_fit: bool, is_typed: bool) -> Result<Self, ModelError> {
        if text.len() > MAX_FILE_BYTES {
            return Err("a model file can have at most 4 MiB; give a larger map with --map"
                .to_owned()
                .into());
        }
        let mut reader =
            Reader { text: text.trim_start_matches('\u{feff}'), given: HashMap::new() };
        let top =
            DeTable::parse(reader.text).map_err(|error| syntax::explain(reader.text, &error))?;
        let sections = reader.sections(top.get_ref())?;
        let count = |scope: Scope| sections.iter().filter(|section| section.scope == scope).count();
        let mut model = Self::blank(count(Scope::Species), count(Scope::Plants) > 0);
        sections.iter().try_for_each(|section| reader.gather(section))?;
        // The other settings may refer to the names.
        reader.apply(&mut model, |id| id.role == Role::Label)?;
        reader.choose_labels(&mut model);
        model.check_settings().map_err(|(id, fault)| reader.setting_fault(&sections, id, fault))?;
        reader.apply(&mut model, |id| id.role != Role::Label)?;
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
            let largest = counts.max_by_key(|id| scattered[id.series]);
            return Err(largest
                .map_or(fault.clone().into(), |id| reader.setting_fault(&sections, id, fault)));
        }
        Ok(model)
    }
}

impl<'a> Reader<'a> {
    fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn fault(&self, span: Range<usize>, message: impl Into<String>) -> ModelError {
        ModelError { line: Some(self.line_at(span.start)), message: message.into() }
    }

    /// The fault is at the setting's own line, or else at the heading of its section.
    fn setting_fault(&self, sections: &[Section], id: SettingId, fault: String) -> ModelError {
        let section = sections
            .iter()
            .find(|section| (section.scope, section.series) == (id.scope, id.series));
        let span =
            self.given.get(&id).map(|(span, _)| span).or(section.map(|section| &section.span));
        self.fault(span.cloned().unwrap_or_default(), format!("{}: {fault}", id.key))
    }

    fn sections<'t>(&self, top: &'t DeTable<'t>) -> Result<Vec<Section<'t>>, ModelError> {
        let section = |scope: Scope, series: usize, value: &'t Value<'t>, heading: &str| match value
            .get_ref()
        {
            DeValue::Table(table) => Ok(Section { scope, series, table, span: value.span() }),
            _ => Err(self
                .fault(value.span(), format!("write this as a table that starts with {heading}"))),
        };
        let mut sections = vec![Section { scope: Scope::World, series: 0, table: top, span: 0..0 }];
        let species = match top.get("species").map(|value| (value.get_ref(), value.span())) {
            Some((DeValue::Array(species), _)) if !species.is_empty() => &species[..],
            Some((_, span)) => {
                return Err(
                    self.fault(span, "start each species with [[species]], in two brackets")
                );
            }
            None => {
                top.keys().try_for_each(|key| self.setting_for(&sections[0], key).map(drop))?;
                return Err(self.fault(
                    0..0,
                    "there is no [[species]]; `greenfly model garden` prints a file to start from",
                ));
            }
        };
        if let Some(extra) = species.get(MAX_SPECIES) {
            return Err(
                self.fault(extra.span(), "a model can have at most 8 species; take one out")
            );
        }
        for (series, value) in species.iter().enumerate() {
            sections.push(section(Scope::Species, series, value, "[[species]]")?);
        }
        sections.extend(
            top.get("plants")
                .map(|value| {
                    section(Scope::Plants, species.len(), value, "[plants], in one bracket")
                })
                .transpose()?,
        );
        Ok(sections)
    }

    /// It is `None` for a key that is not a setting, such as `map`.
    fn setting_for(&self, section: &Section, key: &Key) -> Result<Option<SettingId>, ModelError> {
        let name: &str = key.get_ref();
        let is_top = section.scope == Scope::World;
        if is_top && SECTIONS.contains(&name) {
            return Ok(None);
        }
        let belongs_in = |scope: Scope| SettingId::find(scope, 0, name).is_ok();
        SettingId::find(section.scope, section.series, name).map(Some).map_err(|fault| {
            self.fault(key.span(), match () {
                () if !is_top && (belongs_in(Scope::World) || SECTIONS.contains(&&*normalise(name))) => {
                    format!("'{name}' belongs at the top of the file; move it above the first [heading]")
                }
                () if belongs_in(Scope::Species) => format!("'{name}' belongs to a species; move it under a [[species]]"),
                () if belongs_in(Scope::Plants) => format!("'{name}' belongs to the plants; move it under [plants]"),
                () if is_top => {
                    let keys: Vec<_> = SettingId::all_in(Scope::World, 0).map(|id| id.key).chain(SECTIONS).collect();
                    unknown(name, "a key of a model", &keys)
                }
                () => fault,
            })
        })
    }

    fn gather(&mut self, section: &Section) -> Result<(), ModelError> {
        let mut entries: Vec<_> = section.table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in entries {
            let Some(id) = self.setting_for(section, key)? else { continue };
            let text = match value.get_ref() {
                DeValue::Array(items) if id.kind == Kind::Names => items
                    .iter()
                    .map(|item| scalar_text(item.get_ref()))
                    .collect::<Option<Vec<_>>>()
                    .map(|names| names.join(",")),
                value => scalar_text(value),
            };
            let text = text.ok_or_else(|| {
                self.fault(key.span(), format!("{}: give one number, or words in quotes", id.key))
            })?;
            if self.given.insert(id, (key.span(), text)).is_some() {
                return Err(
                    self.fault(key.span(), format!("{} is given twice; take one out", id.key))
                );
            }
        }
        let is_nameless = |id: &SettingId| {
            id.is_required && id.role == Role::Label && !self.given.contains_key(id)
        };
        match SettingId::all_in(section.scope, section.series).find(is_nameless) {
            Some(_) => Err(self.fault(
                section.span.clone(),
                "this species has no name; add a line such as name = \"Fox\"",
            )),
            None => Ok(()),
        }
    }

    fn apply(
        &self,
        model: &mut Model,
        is_wanted: impl Fn(SettingId) -> bool,
    ) -> Result<(), ModelError> {
        for id in model.settings().filter(|&id| is_wanted(id)) {
            let Some((span, value)) = self.given.get(&id) else { continue };
            model
                .assign(id, value)
                .map_err(|fault| self.fault(span.clone(), format!("{}: {fault}", id.key)))?;
        }
        Ok(())
    }

    fn is_given(&self, series: usize, key: &str) -> bool {
        self.given.keys().any(|id| id.series == series && id.key == key)
    }

    /// Gives a plural, a letter and a colour to each species that the file leaves without.
    fn choose_labels(&self, model: &mut Model) {
        // Among plants, a green species would be hard to see.
        let mut palette = Rgb::SERIES;
        palette.rotate_left(usize::from(model.plants.is_some()));
        for index in 0..model.species.len() {
            let others = |key: &'static str| {
                let has_one = move |&(other, _): &(usize, _)| {
                    other < index || (other > index && self.is_given(other, key))
                };
                model.species.iter().enumerate().filter(has_one).map(|(_, species)| species)
            };
            let mut letters = model.species[index]
                .name
                .to_lowercase()
                .chars()
                .chain('a'..='z')
                .collect::<Vec<_>>()
                .into_iter();
            let letter = letters.find(|&letter| {
                letter.is_alphabetic()
                    && is_usable_letter(letter)
                    && others("letter").all(|other| !is_same_letter(other.letter, letter))
            });
            let colour = palette
                .into_iter()
                .find(|&colour| others("colour").all(|other| other.colour != colour));
            let species = &mut model.species[index];
            if !self.is_given(index, "plural") {
                species.written_plural = format!("{}s", species.name);
                species.respell_plural();
            }
            species.letter =
                letter.filter(|_| !self.is_given(index, "letter")).unwrap_or(species.letter);
            species.colour =
                colour.filter(|_| !self.is_given(index, "colour")).unwrap_or(species.colour);
        }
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
                && !self.is_given(id.series, "mutation_chance")
        };
        let mutants = model.settings().filter(lacks_chance).map(|id| (id, "mutation_chance"));
        let mut unused = model.unused().into_iter().chain(mutants);
        unused.find(|(id, _)| self.given.contains_key(id)).map_or(Ok(()), |(id, need)| {
            Err((id, format!("it has no effect without {need}; add that, or take this out")))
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
        if !self.is_given(0, "size") {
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

fn scalar_text(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => {
            Some(i128::from_str_radix(number.as_str(), number.radix()).ok()?.to_string())
        }
        DeValue::Float(number) => Some(number.as_str().parse::<f64>().ok()?.to_string()),
        DeValue::Boolean(switch) => Some(switch.to_string()),
        _ => None,
    }
}

/// Where empty cells are drawn as dots, spaces before every row are the file's layout, not cells.
fn without_indent(text: &str) -> impl Iterator<Item = String> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let rows = text.lines().filter(|line| !line.trim().is_empty());
    let common = rows.map(indent).min().filter(|_| text.contains('.')).unwrap_or(0);
    text.lines().map(move |line| line[common.min(indent(line))..].to_owned())
}
