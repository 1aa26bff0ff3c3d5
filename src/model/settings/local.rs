//! The chances that differ between habitats.

use crate::model::chances::Chances;
use crate::model::definition::Model;
use crate::model::ids::{Scope, SettingId};
use crate::model::names::normalise;
use crate::model::names::unknown;

#[doc(hidden)]
impl Model {
    /// A chance of a series in each habitat, or just one if there are no habitats.
    pub fn chances_by_habitat(&self, series: usize, key: &str) -> Vec<&Chances> {
        let id = SettingId::all_in(self.scope_of(series), series).find(|id| id.key == key);
        let Some((id, usual)) = id.and_then(|id| Some((id, self.chances(id)?))) else {
            return Vec::new();
        };
        let in_habitat =
            |habitat| self.local_chance(SettingId { within: Some(habitat), ..id }).unwrap_or(usual);
        (0..self.habitats.len().max(1)).map(in_habitat).collect()
    }

    /// The value of a setting, if it is a chance that can differ between habitats.
    pub fn chances(&self, id: SettingId) -> Option<&Chances> {
        if id.within.is_some() { self.local_chance(id) } else { id.chances?(self, id.series) }
    }

    /// Every chance that a habitat could have of its own.
    pub fn possible_local_chances(&self, habitat: usize) -> impl Iterator<Item = SettingId> {
        let chances = self.settings().filter(|id| id.chances.is_some() && id.within.is_none());
        chances.map(move |id| SettingId { within: Some(habitat), ..id })
    }

    pub(in crate::model) fn find_local_chance(
        &self,
        habitat: usize,
        series: &str,
        key: &str,
    ) -> Result<SettingId, String> {
        let series = self.find_series(series)?;
        let ids: Vec<_> =
            self.possible_local_chances(habitat).filter(|id| id.series == series).collect();
        ids.iter().copied().find(|id| id.key == normalise(key)).ok_or_else(|| {
            unknown(
                key,
                "a chance that can differ between habitats",
                &ids.iter().map(|id| id.key).collect::<Vec<_>>(),
            )
        })
    }

    pub(super) fn local_chance(&self, id: SettingId) -> Option<&Chances> {
        let chances = &self.habitats.get(id.within?)?.chances;
        chances.iter().find(|(other, _)| *other == id).map(|(_, chance)| chance)
    }

    pub(super) fn set_local_chance(&mut self, id: SettingId, chance: Option<Chances>) {
        let Some(habitat) = id.within.and_then(|habitat| self.habitats.get_mut(habitat)) else {
            return;
        };
        habitat.chances.retain(|(other, _)| *other != id);
        habitat.chances.extend(chance.map(|chance| (id, chance)));
        habitat.chances.sort_by_key(|(id, _)| (id.scope != Scope::Plants, id.series, id.row));
    }
}
