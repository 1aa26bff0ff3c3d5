//! Finds the tables of a model file, and the setting that each of their keys gives.

use std::collections::HashMap;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::definition::{MAX_SPECIES, Model};
use super::error::ModelError;
use super::ids::{Scope, SettingId};
use super::land::MAX_HABITATS;
use super::names::{normalise, unknown};
use super::settings::Role;
use super::values::Kind;

/// These keys at the top of a file are not settings.
const SECTIONS: [&str; 5] = ["species", "plants", "habitats", "map", "events"];

type Key<'a> = Spanned<DeString<'a>>;
pub type Value<'a> = Spanned<DeValue<'a>>;

/// The top of the file, `[plants]`, one `[[species]]` or one `[[habitats]]`.
pub struct Section<'a> {
    pub scope: Scope,
    series: usize,
    table: &'a DeTable<'a>,
    span: Range<usize>,
}

pub struct Reader<'a> {
    pub text: &'a str,
    /// Where each setting that the file gives is, and its value.
    pub given: HashMap<SettingId, (Range<usize>, String)>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.trim_start_matches('\u{feff}'), given: HashMap::new() }
    }

    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub fn fault(&self, span: Range<usize>, message: impl Into<String>) -> ModelError {
        ModelError { line: Some(self.line_at(span.start)), message: message.into() }
    }

    /// The fault is at the setting's own line, or else at the heading of its section.
    pub fn setting_fault(&self, sections: &[Section], id: SettingId, fault: String) -> ModelError {
        let section = sections
            .iter()
            .find(|section| (section.scope, section.series) == (id.scope, id.series));
        let span =
            self.given.get(&id).map(|(span, _)| span).or(section.map(|section| &section.span));
        self.fault(span.cloned().unwrap_or_default(), format!("{}: {fault}", id.key))
    }

    pub fn is_given(&self, scope: Scope, series: usize, key: &str) -> bool {
        self.given.keys().any(|id| (id.scope, id.series, id.key) == (scope, series, key))
    }

    pub fn sections<'t>(&self, top: &'t DeTable<'t>) -> Result<Vec<Section<'t>>, ModelError> {
        let mut sections = vec![Section { scope: Scope::World, series: 0, table: top, span: 0..0 }];
        let species = self.list_of_sections(top, Scope::Species, ["species"; 2], MAX_SPECIES)?;
        if species.is_empty() {
            top.keys().try_for_each(|key| self.setting_for(&sections[0], key).map(drop))?;
            let advice = "`greenfly model garden` prints a file to start from";
            return Err(self.fault(0..0, format!("there is no [[species]]; {advice}")));
        }
        let plants = top.get("plants").map(|value| {
            self.section(Scope::Plants, species.len(), value, "[plants], in one bracket")
        });
        sections.extend(species.into_iter().chain(plants.transpose()?));
        sections.extend(self.list_of_sections(
            top,
            Scope::Habitat,
            ["habitat", "habitats"],
            MAX_HABITATS,
        )?);
        Ok(sections)
    }

    fn section<'t>(
        &self,
        scope: Scope,
        series: usize,
        value: &'t Value<'t>,
        heading: &str,
    ) -> Result<Section<'t>, ModelError> {
        match value.get_ref() {
            DeValue::Table(table) => Ok(Section { scope, series, table, span: value.span() }),
            _ => Err(self
                .fault(value.span(), format!("write this as a table that starts with {heading}"))),
        }
    }

    fn list_of_sections<'t>(
        &self,
        top: &'t DeTable<'t>,
        scope: Scope,
        [noun, key]: [&str; 2],
        most: usize,
    ) -> Result<Vec<Section<'t>>, ModelError> {
        let Some(value) = top.get(key) else { return Ok(Vec::new()) };
        let DeValue::Array(items) = value.get_ref() else {
            return Err(self.fault(
                value.span(),
                format!("start each {noun} with [[{key}]], in two brackets"),
            ));
        };
        if let Some(extra) = items.get(most) {
            return Err(self.fault(
                extra.span(),
                format!("a model can have at most {most} {key}; take one out"),
            ));
        }
        let section = |(index, value)| self.section(scope, index, value, &format!("[[{key}]]"));
        items.iter().enumerate().map(section).collect()
    }

    /// It is `None` for a key that is not a setting, such as `map`.
    fn setting_for(&self, section: &Section, key: &Key) -> Result<Option<SettingId>, ModelError> {
        let name: &str = key.get_ref();
        let is_top = section.scope == Scope::World;
        if is_top && SECTIONS.contains(&name) {
            return Ok(None);
        }
        let find = |scope: Scope| SettingId::find(scope, 0, name).ok();
        let is_chance = |scope: Scope| find(scope).is_some_and(|id| id.kind == Kind::Chance);
        SettingId::find(section.scope, section.series, name).map(Some).map_err(|fault| {
            self.fault(key.span(), match () {
                () if !is_top && (find(Scope::World).is_some() || SECTIONS.contains(&&*normalise(name))) => {
                    format!("'{name}' belongs at the top of the file; move it above the first [heading]")
                }
                () if section.scope == Scope::Habitat && (is_chance(Scope::Species) || is_chance(Scope::Plants)) => {
                    format!("say whose {name} it is, as in rabbit.{name} or plants.regrow_chance")
                }
                () if section.scope == Scope::Habitat && name.contains('.') => {
                    format!("'{name}' is not a setting of a habitat; write it without quotes")
                }
                () if find(Scope::Species).is_some() => format!("'{name}' belongs to a species; move it under a [[species]]"),
                () if find(Scope::Plants).is_some() => format!("'{name}' belongs to the plants; move it under [plants]"),
                () if find(Scope::Habitat).is_some() => format!("'{name}' belongs to a habitat; move it under a [[habitats]]"),
                () if is_top => {
                    let keys: Vec<_> = SettingId::all_in(Scope::World, 0).map(|id| id.key).chain(SECTIONS).collect();
                    unknown(name, "a key of a model", &keys)
                }
                () => fault,
            })
        })
    }

    /// Notes a section's settings, but for a habitat's local chances, which need the names first.
    pub fn gather(&mut self, section: &Section) -> Result<(), ModelError> {
        for (key, value) in in_order(section.table) {
            let is_local = section.scope == Scope::Habitat && value.get_ref().is_table();
            if let Some(id) = if is_local { None } else { self.setting_for(section, key)? } {
                self.note(id, key, value)?;
            }
        }
        let is_nameless = |id: &SettingId| {
            id.is_required && id.role == Role::Label && !self.given.contains_key(id)
        };
        match (SettingId::all_in(section.scope, section.series).find(is_nameless), section.scope) {
            (None, _) => Ok(()),
            (_, Scope::Habitat) => {
                Err("this habitat has no name; add a line such as name = \"Hedge\"")
            }
            _ => Err("this species has no name; add a line such as name = \"Fox\""),
        }
        .map_err(|message| self.fault(section.span.clone(), message))
    }

    /// TOML reads `moth.escape_chance` as a key in a table named `moth`.
    pub fn gather_local_chances(
        &mut self,
        section: &Section,
        model: &Model,
    ) -> Result<(), ModelError> {
        for (owner, value) in in_order(section.table) {
            let (Scope::Habitat, DeValue::Table(chances)) = (section.scope, value.get_ref()) else {
                continue;
            };
            for (key, value) in in_order(chances) {
                let id = model.find_local_chance(section.series, owner.get_ref(), key.get_ref());
                self.note(id.map_err(|fault| self.fault(key.span(), fault))?, key, value)?;
            }
        }
        Ok(())
    }

    fn note(&mut self, id: SettingId, key: &Key, value: &Value) -> Result<(), ModelError> {
        let text = match value.get_ref() {
            DeValue::Array(items)
                if matches!(id.kind, Kind::Names | Kind::Chance | Kind::Levels | Kind::Land) =>
            {
                let items = items
                    .iter()
                    .map(|item| scalar_text(item.get_ref()))
                    .collect::<Option<Vec<_>>>();
                items.map(|items| items.join(if id.kind == Kind::Land { "/" } else { "," }))
            }
            value => scalar_text(value),
        };
        let text = text.ok_or_else(|| {
            let fault = match value.get_ref() {
                DeValue::Array(_) => "give one value, not a list",
                _ => "give one number, or words in quotes",
            };
            self.fault(key.span(), format!("{}: {fault}", id.key))
        })?;
        match self.given.insert(id, (key.span(), text)) {
            Some(_) => {
                Err(self.fault(key.span(), format!("{} is given twice; take one out", id.key)))
            }
            None => Ok(()),
        }
    }
}

fn in_order<'t>(table: &'t DeTable<'t>) -> Vec<(&'t Key<'t>, &'t Value<'t>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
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
