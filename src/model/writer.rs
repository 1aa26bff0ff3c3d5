//! Writes a model file.

use super::definition::Model;
use super::ids::{Scope, SettingId};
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

    /// Whether the text of [`Model::to_toml`] is sure to be within a model file's limit.
    #[doc(hidden)]
    pub fn fits_in_one_file(&self) -> bool {
        // A letter takes up to two bytes.
        let map_bytes = 2 * self.size.cells() + u64::from(self.size.height);
        self.map.is_none()
            || map_bytes + self.to_toml_without_map().len() as u64 + 20 <= MAX_FILE_BYTES as u64
    }

    fn table(&self, scope: Scope, series: usize) -> String {
        // A mutant is named with its chance, even if that is 0.
        let is_needed = |id: &SettingId| {
            !self.has_default(*id)
                || id.key == "size"
                || (id.key == "mutation_chance" && self.unmet_need(*id).is_none())
                || (scope == Scope::Species && id.key == "colour")
        };
        let line = |id: SettingId| {
            let value = self.value(id);
            let value = match id.kind {
                Kind::Names => {
                    format!("[{}]", value.split(", ").map(quoted).collect::<Vec<_>>().join(", "))
                }
                Kind::Text | Kind::OptionalName => quoted(&value),
                Kind::Switch => value,
                _ if value.parse::<f64>().is_ok() => value,
                _ => quoted(&value),
            };
            format!("{} = {value}\n", id.key)
        };
        SettingId::all_in(scope, series).filter(is_needed).map(line).collect()
    }
}

/// A model's texts have no control characters, so only these two need escaping.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
