//! Writes a model file.

use super::definition::{Model, Order};
use super::ids::{Scope, SettingId};
use super::names::normalise;
use super::reader::MAX_FILE_BYTES;
use super::values::Kind;

impl Model {
    /// The text of a model file that [`Model::from_toml`] reads back as this model.
    pub fn to_toml(&self) -> String {
        let mut text = self.table(Scope::World, 0);
        if !self.events.is_empty() {
            let events: String = self
                .events
                .iter()
                .map(|event| format!("    {},\n", quoted(&self.event_text(event))))
                .collect();
            text += &format!("events = [\n{events}]\n");
        }
        if let Some(map) = &self.map {
            text += &format!(
                "map = \"\"\"\n{}\"\"\"\n",
                self.map_lines(|at| map.occupant(at)).collect::<String>()
            );
        }
        for habitat in 0..self.habitats.len() {
            text += &format!("\n[[habitats]]\n{}", self.table(Scope::Habitat, habitat));
        }
        if self.plants.is_some() {
            text += &format!("\n[plants]\n{}", self.table(Scope::Plants, self.species.len()));
        }
        for species in 0..self.species.len() {
            text += &format!("\n[[species]]\n{}", self.table(Scope::Species, species));
        }
        text
    }

    /// As [`Model::to_toml`], for files that keep the map apart because it may be vast.
    #[doc(hidden)]
    pub fn to_toml_without_map(&self) -> String {
        Self { map: None, ..self.clone() }.to_toml()
    }

    /// Whether the text of a model file is sure to be within the limit, with or without the map.
    #[doc(hidden)]
    pub fn fits_in_a_file(&self, with_map: bool) -> bool {
        let sizes = [
            self.map.as_ref().filter(|_| with_map).map(|map| map.size),
            self.land.as_ref().map(|land| land.size),
        ];
        // A letter takes up to two bytes.
        let grids: u64 = sizes
            .into_iter()
            .flatten()
            .map(|size| 2 * size.cells() + u64::from(size.height) + 20)
            .sum();
        let rest = || Self { land: None, ..self.clone() }.to_toml_without_map().len() as u64;
        grids == 0 || grids + rest() <= MAX_FILE_BYTES as u64
    }

    fn table(&self, scope: Scope, series: usize) -> String {
        // A mutant is named with its chance, even if that is 0.
        let is_needed = |id: &SettingId| {
            !self.has_default(*id)
                || id.key == "size"
                || (id.key == "mutation_chance" && self.unmet_need(*id).is_none())
                || (scope != Scope::Plants && id.key == "colour")
        };
        let line = |id: SettingId| {
            let value = self.value(id);
            let value = match id.kind {
                Kind::Names if self.order == Order::Together && id.key == "order" => quoted(&value),
                Kind::Names => {
                    format!("[{}]", value.split(", ").map(quoted).collect::<Vec<_>>().join(", "))
                }
                Kind::Land if value.contains('/') => {
                    format!("\"\"\"\n{}\n\"\"\"", value.replace('/', "\n"))
                }
                Kind::Land => quoted(&value),
                Kind::Chance | Kind::Levels if value.starts_with('[') => value,
                Kind::Text | Kind::OptionalName => quoted(&value),
                Kind::Switch => value,
                _ if value.parse::<f64>().is_ok() => value,
                _ => quoted(&value),
            };
            let owner = match id.scope {
                _ if id.within.is_none() => String::new(),
                Scope::Plants => "plants.".to_owned(),
                _ => format!("{}.", key_for(&normalise(self.name(id.series)))),
            };
            format!("{owner}{} = {value}\n", id.key)
        };
        let local_chances =
            self.settings().filter(|id| scope == Scope::Habitat && id.within == Some(series));
        SettingId::all_in(scope, series).chain(local_chances).filter(is_needed).map(line).collect()
    }
}

/// A model's texts have no control characters, so only these two need escaping.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn key_for(name: &str) -> String {
    let is_bare = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_bare { name.to_owned() } else { quoted(name) }
}
