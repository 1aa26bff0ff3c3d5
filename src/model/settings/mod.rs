//! The tables of settings. Model files, flags, events, sweeps, forms, reports, saves and the choice
//! of engine all read them.

mod plants;
mod row;
mod species;
mod world;

use row::Classic;
pub use row::{Part, Role, Sentence, Setting};

use super::definition::{Model, Species};
use super::ids::{Scope, SettingId};
use super::names::{normalise, unknown};
use super::values::Kind;

fn table(scope: Scope) -> &'static [Setting] {
    match scope {
        Scope::World => world::SETTINGS,
        Scope::Plants => plants::SETTINGS,
        Scope::Species => species::SETTINGS,
    }
}

impl std::ops::Deref for SettingId {
    type Target = Setting;

    fn deref(&self) -> &Setting {
        &table(self.scope)[self.row]
    }
}

impl SettingId {
    pub(super) fn all_in(scope: Scope, series: usize) -> impl Iterator<Item = Self> {
        (0..table(scope).len()).map(move |row| Self { scope, row, series })
    }

    /// A setting with this key, whatever it belongs to. Settings that share a key share a kind.
    pub fn any_with_key(key: &str) -> Option<Self> {
        let scopes = [Scope::World, Scope::Plants, Scope::Species];
        scopes.into_iter().find_map(|scope| Self::find(scope, 0, key).ok())
    }

    /// The setting with this key that belongs to the same thing.
    pub fn sibling(self, key: &str) -> Option<Self> {
        Self::all_in(self.scope, self.series).find(|id| id.key == key)
    }

    pub(super) fn find(scope: Scope, series: usize, key: &str) -> Result<Self, String> {
        let wanted = normalise(key);
        Self::all_in(scope, series).find(|id| id.key == wanted).ok_or_else(|| {
            let keys: Vec<_> = table(scope).iter().map(|setting| setting.key).collect();
            let owner = ["the world", "the plants", "a species"][scope as usize];
            unknown(key, &format!("a setting of {owner}"), &keys)
        })
    }
}

#[doc(hidden)]
impl Model {
    /// The world's settings, then the plants', then each species'.
    pub fn settings(&self) -> impl Iterator<Item = SettingId> + use<> {
        let (species, has_plants) = (self.species.len(), self.plants.is_some());
        SettingId::all_in(Scope::World, 0)
            .chain(SettingId::all_in(Scope::Plants, species).filter(move |_| has_plants))
            .chain((0..species).flat_map(|species| SettingId::all_in(Scope::Species, species)))
    }

    /// Each species' breeding time, and then the starving times that there are.
    pub fn timers(&self) -> impl Iterator<Item = SettingId> {
        let named = |key: &'static str| self.settings().filter(move |id| id.key == key);
        named("breed").chain(named("starve")).filter(|&id| !self.has_default(id))
    }

    /// Finds a setting by a name such as `edges`, `fox.breed` or `plants.regrow`.
    pub fn find_setting(&self, name: &str) -> Result<SettingId, String> {
        let Some((owner, key)) = name.rsplit_once('.') else {
            let wanted = normalise(name);
            return SettingId::find(Scope::World, 0, name).map_err(|fault| {
                let is_meant = |id: &SettingId| {
                    id.key == wanted
                        || normalise(&self.setting_name(*id).replace('.', "_")) == wanted
                };
                match self.settings().find(is_meant) {
                    Some(id) => format!(
                        "'{name}' needs its owner and a dot, as in {}",
                        self.setting_name(id)
                    ),
                    None => format!(
                        "{fault} (a species' settings are written as in {}.breed)",
                        normalise(self.name(0))
                    ),
                }
            });
        };
        let series = self.find_series(owner)?;
        let scope = if series < self.species.len() { Scope::Species } else { Scope::Plants };
        SettingId::find(scope, series, key)
    }

    /// The name that `--set` takes.
    pub fn setting_name(&self, id: SettingId) -> String {
        match id.scope {
            Scope::World => id.key.to_owned(),
            Scope::Plants => format!("plants.{}", id.key),
            Scope::Species => format!("{}.{}", normalise(self.name(id.series)), id.key),
        }
    }

    /// Such as "Ladybirds starve", for a form or a report.
    pub fn setting_label(&self, id: SettingId) -> String {
        let owner = match id.scope {
            Scope::World => return crate::text::capitalise(&id.label.replace('_', " ")),
            // "Foxes breed" has a verb, but "Fox catch chance" does not.
            _ if id.key.contains('_') && id.label == id.key => self.name(id.series),
            _ => self.plural(id.series),
        };
        format!("{owner} {}", id.label.replace('_', " "))
    }

    /// Such as "ladybird starving time", for a sentence.
    pub fn setting_noun(&self, id: SettingId) -> String {
        let noun = id.noun.replace('_', " ");
        if id.scope == Scope::World {
            noun
        } else {
            format!("{} {noun}", self.name(id.series).to_lowercase())
        }
    }

    pub fn value(&self, id: SettingId) -> String {
        (id.get)(self, id.series)
    }

    /// Such as "after 3 turns without a meal", for a report.
    pub fn value_in_words(&self, id: SettingId) -> String {
        let value = self.value(id);
        match (id.kind, value.parse::<u8>()) {
            (Kind::Turns(_) | Kind::OptionalTurns, Ok(turns)) => {
                id.phrase.replace("{}", &crate::text::pluralise(turns, "turn"))
            }
            _ => value,
        }
    }

    /// Reads a value into a setting, without checking it against the other settings.
    pub(super) fn assign(&mut self, id: SettingId, value: &str) -> Result<(), String> {
        (id.set)(self, id.series, value)?;
        if id.role == Role::Label {
            self.species.iter_mut().for_each(Species::respell_plural);
        }
        Ok(())
    }

    pub fn reset(&mut self, id: SettingId) {
        (id.reset)(self, id.series);
    }

    /// What the setting lacks in order to have any effect, if anything.
    pub fn unmet_need(&self, id: SettingId) -> Option<&'static str> {
        (id.needs)(self, id.series)
    }

    /// A setting that must be given has no default.
    pub fn has_default(&self, id: SettingId) -> bool {
        !id.is_required && (id.is_default)(self, id.series)
    }

    /// Whether a setting has the same value in another model of the same species.
    pub fn agrees_on(&self, other: &Self, id: SettingId) -> bool {
        (id.agree)(self, other, id.series)
    }

    /// Whether the classic engine can play it: one prey and its predator, listed in that order.
    pub fn is_classic(&self) -> bool {
        let is_playable = |id: SettingId| match id.classic {
            Classic::Any => true,
            Classic::OnlyDefault => self.has_default(id),
            Classic::When(can_play) => can_play(self, id.series),
        };
        self.species.len() == 2
            && self.settings().all(|id| is_playable(id) || self.unmet_need(id).is_some())
    }
}
