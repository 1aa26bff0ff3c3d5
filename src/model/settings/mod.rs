//! The tables of settings. Model files, flags, events, sweeps, forms, reports, saves and the choice
//! of engine all read them.

mod habitat;
mod local;
mod plants;
mod row;
mod species;
mod world;

use row::Classic;
pub use row::{Part, Role, Sentence, Setting};

use super::chances::Chances;
use super::definition::{Model, Species};
use super::ids::{Scope, SettingId};
use super::names::{normalise, unknown};
use super::values::{Kind, NONE, is_none};

fn table(scope: Scope) -> &'static [Setting] {
    match scope {
        Scope::World => world::SETTINGS,
        Scope::Plants => plants::SETTINGS,
        Scope::Species => species::SETTINGS,
        Scope::Habitat => habitat::SETTINGS,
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
        (0..table(scope).len()).map(move |row| Self { scope, row, series, within: None })
    }

    /// A setting with this key, whatever it belongs to. Settings that share a key are written alike.
    pub fn any_with_key(key: &str) -> Option<Self> {
        let scopes = [Scope::World, Scope::Plants, Scope::Species, Scope::Habitat];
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
            let owner = ["the world", "the plants", "a species", "a habitat"][scope as usize];
            unknown(key, &format!("a setting of {owner}"), &keys)
        })
    }
}

#[doc(hidden)]
impl Model {
    /// The world's settings, then the plants', each species' and each habitat's. Of the chances
    /// that can differ in a habitat, it has those that do.
    pub fn settings(&self) -> impl Iterator<Item = SettingId> + use<> {
        let (species, has_plants) = (self.species.len(), self.plants.is_some());
        let of_habitats = self.habitats.iter().enumerate().flat_map(|(index, habitat)| {
            SettingId::all_in(Scope::Habitat, index)
                .chain(habitat.chances.iter().map(|(id, _)| *id))
        });
        SettingId::all_in(Scope::World, 0)
            .chain(SettingId::all_in(Scope::Plants, species).filter(move |_| has_plants))
            .chain((0..species).flat_map(|species| SettingId::all_in(Scope::Species, species)))
            .chain(of_habitats.collect::<Vec<_>>())
    }

    /// The settings in which another model of the same species and habitats differs from this one.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = SettingId> {
        let only_theirs =
            other.settings().filter(|&id| id.within.is_some() && self.has_default(id));
        self.settings().chain(only_theirs).filter(|&id| !self.agrees_on(other, id))
    }

    /// The breeding times that there are, and then the starving times.
    pub fn timers(&self) -> impl Iterator<Item = SettingId> {
        let named = |key: &'static str| self.settings().filter(move |id| id.key == key);
        named("breed").chain(named("starve")).filter(|&id| !self.has_default(id))
    }

    /// Finds a setting by a name such as `edges`, `fox.breed`, `plants.regrow`, `hedge.cover` or
    /// `hedge.fox.catch_chance`.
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
        match (self.find_series(owner), self.find_habitat(owner)) {
            (Ok(series), _) => SettingId::find(self.scope_of(series), series, key),
            (_, Ok(habitat)) => SettingId::find(Scope::Habitat, habitat, key).map_err(|fault| {
                format!(
                    "{fault} (a chance there is written as in {}.{}.death_chance)",
                    normalise(owner),
                    normalise(self.name(0))
                )
            }),
            (Err(fault), _) => {
                let mut dots =
                    owner.match_indices('.').map(|(at, _)| (&owner[..at], &owner[at + 1..]));
                match dots
                    .find_map(|(habitat, series)| Some((self.find_habitat(habitat).ok()?, series)))
                {
                    Some((habitat, series)) => self.find_local_chance(habitat, series, key),
                    None if self.habitats.is_empty() => Err(fault),
                    None => Err(unknown(
                        owner.split('.').next().unwrap_or(owner),
                        "in this model",
                        &self.all_names(),
                    )),
                }
            }
        }
    }

    fn scope_of(&self, series: usize) -> Scope {
        if series < self.species.len() { Scope::Species } else { Scope::Plants }
    }

    /// The name that `--set` takes.
    pub fn setting_name(&self, id: SettingId) -> String {
        let habitat = |index: usize| normalise(&self.habitats[index].name);
        let name = match id.scope {
            Scope::World => id.key.to_owned(),
            Scope::Plants => format!("plants.{}", id.key),
            Scope::Species => format!("{}.{}", normalise(self.name(id.series)), id.key),
            Scope::Habitat => format!("{}.{}", habitat(id.series), id.key),
        };
        id.within.map_or(name.clone(), |index| format!("{}.{name}", habitat(index)))
    }

    /// Such as " in Hedge", for a chance that holds only there.
    fn place_in_words(&self, id: SettingId) -> String {
        id.within.map_or(String::new(), |habitat| format!(" in {}", self.habitats[habitat].name))
    }

    /// Such as "Ladybirds starve", for a form or a report.
    pub fn setting_label(&self, id: SettingId) -> String {
        let owner = match id.scope {
            Scope::World => return crate::text::capitalise(&id.label.replace('_', " ")),
            Scope::Habitat => &self.habitats[id.series].name,
            // "Foxes breed" has a verb, but "Fox catch chance" does not.
            _ if id.key.contains('_') && id.label == id.key => self.name(id.series),
            _ => self.plural(id.series),
        };
        format!("{owner} {}{}", id.label.replace('_', " "), self.place_in_words(id))
    }

    /// Such as "ladybird starving time", for a sentence.
    pub fn setting_noun(&self, id: SettingId) -> String {
        let noun = id.noun.replace('_', " ");
        let owner = match id.scope {
            Scope::World => return noun,
            Scope::Habitat => &self.habitats[id.series].name,
            _ => self.name(id.series),
        };
        format!("{owner} {noun}{}", self.place_in_words(id)).to_lowercase()
    }

    pub fn value(&self, id: SettingId) -> String {
        match id.within {
            None => (id.get)(self, id.series),
            Some(_) => self.local_chance(id).map_or(NONE.to_owned(), ToString::to_string),
        }
    }

    /// Such as "after 3 turns without a meal", for a report.
    pub fn value_in_words(&self, id: SettingId) -> String {
        if let Some(land) =
            self.land.as_ref().filter(|land| id.kind == Kind::Land && land.size.cells() > 40)
        {
            return format!("a map of {} places", land.size);
        }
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
        if id.within.is_some() {
            self.set_local_chance(
                id,
                (!is_none(value)).then(|| Chances::parse(value)).transpose()?,
            );
            return Ok(());
        }
        (id.set)(self, id.series, value)?;
        if id.role == Role::Label {
            self.species.iter_mut().for_each(Species::respell_plural);
        }
        Ok(())
    }

    pub fn reset(&mut self, id: SettingId) {
        match id.within {
            None => (id.reset)(self, id.series),
            Some(_) => self.set_local_chance(id, None),
        }
    }

    /// What the setting lacks in order to have any effect, if anything.
    pub fn unmet_need(&self, id: SettingId) -> Option<&'static str> {
        (id.needs)(self, id.series)
    }

    /// A setting that must be given has no default.
    pub fn has_default(&self, id: SettingId) -> bool {
        match id.within {
            None => !id.is_required && (id.is_default)(self, id.series),
            Some(_) => self.local_chance(id).is_none(),
        }
    }

    /// Whether a setting has the same value in another model of the same species.
    pub fn agrees_on(&self, other: &Self, id: SettingId) -> bool {
        match id.within {
            None => (id.agree)(self, other, id.series),
            Some(_) => self.local_chance(id) == other.local_chance(id),
        }
    }

    /// Whether the classic engine can play it: one prey and its predator, listed in that order.
    pub fn is_classic(&self) -> bool {
        let is_playable = |id: SettingId| match id.classic {
            Classic::Any => true,
            Classic::OnlyDefault => self.has_default(id),
            Classic::When(can_play) => can_play(self, id.series),
        };
        self.species.len() == 2
            && self.habitats.is_empty()
            && self.settings().all(|id| is_playable(id) || self.unmet_need(id).is_some())
    }
}
