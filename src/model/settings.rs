//! The table of settings. Model files, flags, events, sweeps, forms, reports and saves all read it.

use super::definition::{Model, Movement};
use super::names::{normalise, unknown};
use super::values::{self, Kind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    World,
    Plants,
    Species,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Role {
    /// It changes how a world is shown, and not what happens in it.
    Label,
    /// It matters only at turn 0.
    Start,
    /// It can be changed at any turn.
    Rule,
}

pub struct Setting {
    pub key: &'static str,
    pub scope: Scope,
    pub role: Role,
    pub kind: Kind,
    /// It follows a species' plural in forms and reports: "Foxes *breed*".
    pub label: &'static str,
    /// It follows a species' name in a sentence: "fox *breeding time*".
    pub noun: &'static str,
    /// It fits beside a field of a form.
    pub help: &'static str,
    /// How a report words the value, which stands for the `{}`.
    pub phrase: &'static str,
    pub(super) is_required: bool,
    pub(super) get: fn(&Model, usize) -> String,
    pub(super) set: fn(&mut Model, usize, &str) -> Result<(), String>,
    /// Says what the setting lacks, if it can have no effect.
    pub(super) needs: fn(&Model, usize) -> Option<&'static str>,
}

/// Describes a field of the model, of its plants or of each species. The items after the help
/// replace defaults.
macro_rules! setting {
    ($scope:ident $field:ident as $key:literal, $codec:ident, $role:ident, $help:literal $(, $item:ident: $value:expr)*) => {
        Setting {
            $($item: $value,)*
            ..Setting {
                key: $key,
                scope: Scope::$scope,
                role: Role::$role,
                kind: values::$codec.kind,
                label: $key,
                noun: $key,
                help: $help,
                phrase: "{}",
                is_required: false,
                get: |model, _species| {
                    let owner = owner!($scope, model, _species, as_ref, get);
                    owner.map_or(String::new(), |owner| (values::$codec.show)(&owner.$field, model))
                },
                set: |model, _species, text| {
                    let value = (values::$codec.parse)(text, model)?;
                    if let Some(owner) = owner!($scope, model, _species, as_mut, get_mut) {
                        owner.$field = value;
                    }
                    Ok(())
                },
                needs: |_, _| None,
            }
        }
    };
}

macro_rules! owner {
    (World, $model:ident, $species:ident, $plants:ident, $get:ident) => {
        Some($model)
    };
    (Plants, $model:ident, $species:ident, $plants:ident, $get:ident) => {
        $model.plants.$plants()
    };
    (Species, $model:ident, $species:ident, $plants:ident, $get:ident) => {
        $model.species.$get($species)
    };
}

fn needs_starve(model: &Model, species: usize) -> Option<&'static str> {
    model.species[species].starve.is_none().then_some("starve")
}

#[rustfmt::skip]
static SETTINGS: &[Setting] = &[
    setting!(World title as "title", TEXT, Label, "the world's name"),
    setting!(World about as "about", TEXT, Label, "what to watch for"),
    setting!(World size as "size", SIZE, Start, "columns x rows"),
    setting!(World edges as "edges", EDGES, Rule, "walls, or wrap round"),
    setting!(World neighbours as "neighbours", NEIGHBOURS, Rule, "4, or 8 with the diagonals"),
    setting!(World ages as "ages", AGES, Start, "founders are newborn or mixed"),
    setting!(World order as "order", ORDER, Rule, "the species, as they act"),
    setting!(World keep_going as "keep_going", SWITCH, Rule, "true stops only when all are gone"),

    setting!(Plants name as "name", NAME, Label, "the plants' name"),
    setting!(Plants colour as "colour", COLOUR, Label, "#rrggbb"),
    setting!(Plants cover as "cover", CERTAINTY, Start, "chance that a cell starts green"),
    setting!(Plants regrow as "regrow", TURNS, Rule, "turns that a bare cell waits",
        label: "regrowth", noun: "regrowing time", phrase: "after {}", is_required: true),
    setting!(Plants regrow_chance as "regrow_chance", CERTAINTY, Rule, "each turn after that wait"),

    setting!(Species name as "name", NAME, Label, "the name of one", is_required: true),
    setting!(Species plural as "plural", NAME, Label, "the name of several"),
    setting!(Species letter as "letter", LETTER, Label, "its mark on screens and maps"),
    setting!(Species colour as "colour", COLOUR, Label, "#rrggbb"),
    setting!(Species count as "count", AMOUNT, Start, "founders, or a share such as 5%", is_required: true),
    setting!(Species breed as "breed", TURNS, Rule, "after this many turns",
        noun: "breeding time", phrase: "after {}", is_required: true),
    setting!(Species starve as "starve", OPTIONAL_TURNS, Rule, "after this many without a meal",
        noun: "starving time", phrase: "after {} without a meal"),
    setting!(Species eats as "eats", FOOD, Rule, "names, or none", label: "eat", noun: "food"),
    setting!(Species movement as "move", MOVEMENT, Rule, "wander, roam or stay", noun: "movement"),
    setting!(Species catch_chance as "catch_chance", CERTAINTY, Rule, "of catching the prey it chose",
        needs: |model, species| model.prey_of(species).next().is_none().then_some("a species in eats")),
    setting!(Species meal as "meal", OPTIONAL_TURNS, Rule, "turns a meal adds; none fills up",
        label: "gain", phrase: "{} from a meal",
        needs: |model, species| needs_starve(model, species).or(model.species[species].eats.is_empty().then_some("eats"))),
    setting!(Species breed_chance as "breed_chance", CERTAINTY, Rule, "each turn, once it is ready"),
    setting!(Species breed_reserve as "breed_reserve", RESERVE, Rule, "the least with which it breeds", needs: needs_starve),
    setting!(Species share_reserve as "share_reserve", SWITCH, Rule, "true gives the newborn half", needs: needs_starve),
    setting!(Species birth as "birth", BIRTH, Rule, "beside, or behind as it moves", label: "give birth",
        needs: |model, species| {
            let never_moves = model.species[species].movement == Movement::Stay && model.prey_of(species).next().is_none();
            never_moves.then_some("a way to move")
        }),
    setting!(Species mutates_to as "mutates_to", OPTIONAL_SPECIES, Rule, "another species, or none", label: "mutate to", noun: "mutant"),
    setting!(Species mutation_chance as "mutation_chance", RISK, Rule, "that a newborn is a mutant",
        needs: |model, species| model.species[species].mutates_to.is_none().then_some("mutates_to")),
    setting!(Species lifespan as "lifespan", OPTIONAL_TURNS, Rule, "at most this many turns, or none",
        label: "live", phrase: "for at most {}"),
    setting!(Species death_chance as "death_chance", RISK, Rule, "of dying anyway, each turn"),
    setting!(Species optional as "optional", SWITCH, Rule, "true goes on without it"),
];

/// One setting of one model: a row of the table, and the series that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct SettingId {
    row: usize,
    /// It is 0 for a setting of the whole world.
    pub series: usize,
}

impl std::ops::Deref for SettingId {
    type Target = Setting;

    fn deref(&self) -> &Setting {
        &SETTINGS[self.row]
    }
}

impl SettingId {
    pub(super) fn all_in(scope: Scope, series: usize) -> impl Iterator<Item = Self> {
        (0..SETTINGS.len()).map(move |row| Self { row, series }).filter(move |id| id.scope == scope)
    }

    /// A setting with this key, whatever it belongs to. Settings that share a key share a kind.
    pub fn any_with_key(key: &str) -> Option<Self> {
        let wanted = normalise(key);
        (0..SETTINGS.len()).map(|row| Self { row, series: 0 }).find(|id| id.key == wanted)
    }

    pub(super) fn find(scope: Scope, series: usize, key: &str) -> Result<Self, String> {
        let wanted = normalise(key);
        Self::all_in(scope, series).find(|id| id.key == wanted).ok_or_else(|| {
            let keys: Vec<_> = Self::all_in(scope, series).map(|id| id.key).collect();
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
        named("breed").chain(named("starve").filter(|id| self.species[id.series].starve.is_some()))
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
        SettingId::find(
            if series < self.species.len() { Scope::Species } else { Scope::Plants },
            series,
            key,
        )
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
            Scope::Species if id.key.contains('_') && id.label == id.key => self.name(id.series),
            Scope::Species => &self.species[id.series].plural,
            Scope::Plants => self.name(id.series),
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

    /// What the setting lacks in order to have any effect, if anything.
    pub fn unmet_need(&self, id: SettingId) -> Option<&'static str> {
        (id.needs)(self, id.series)
    }

    /// It is `None` for a setting that must be given.
    pub fn default_value(&self, id: SettingId) -> Option<String> {
        let mut blank = Self::blank(self.species.len(), self.plants.is_some());
        for (blank, own) in blank.species.iter_mut().zip(&self.species) {
            blank.name.clone_from(&own.name);
        }
        (!id.is_required).then(|| blank.value(id))
    }

    pub fn has_default(&self, id: SettingId) -> bool {
        self.default_value(id) == Some(self.value(id))
    }
}
