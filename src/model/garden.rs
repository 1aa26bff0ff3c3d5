//! The classic game's special cases. The first release knew no other model, so its flags, its
//! saved worlds and its sweeps' columns speak of the garden alone, and they must go on working.

use std::sync::LazyLock;

use super::amount::Amount;
use super::definition::Model;
use super::ids::SettingId;
use super::preset::Preset;
use crate::grid::Size;

/// A flag that is short for a `--set`.
pub struct Shorthand {
    pub flag: &'static str,
    pub setting: &'static str,
    pub value_name: &'static str,
    pub help: &'static str,
}

#[rustfmt::skip]
pub const SHORTHANDS: [Shorthand; 6] = [
    Shorthand { flag: "size", setting: "size", value_name: "WxH",
        help: "Columns x rows; sides 1 to 65,535, at most 1,000,000,000 cells" },
    Shorthand { flag: "greenflies", setting: "greenfly.count", value_name: "N",
        help: "Greenflies at the start: a number, or a share of the free cells" },
    Shorthand { flag: "ladybirds", setting: "ladybird.count", value_name: "N",
        help: "Ladybirds at the start: a number, or a share of the free cells" },
    Shorthand { flag: "greenfly-breed", setting: "greenfly.breed", value_name: "N",
        help: "Turns after which a greenfly breeds, 1 to 255" },
    Shorthand { flag: "ladybird-breed", setting: "ladybird.breed", value_name: "N",
        help: "Turns after which a ladybird breeds, 1 to 255" },
    Shorthand { flag: "ladybird-starve", setting: "ladybird.starve", value_name: "N",
        help: "Turns without a meal that kill a ladybird, 1 to 255" },
];

/// The setting that a shorthand flag stands for. Any other name is a setting's already.
pub fn setting_for(name: &str) -> &str {
    SHORTHANDS.iter().find(|short| short.flag == name).map_or(name, |short| short.setting)
}

/// A sweep of gardens has no column for these when they vary, since its others tell of them.
pub const WITHOUT_SWEEP_COLUMNS: [&str; 4] = ["size", "map", "load", "preset"];

/// The columns that follow the width and the height in a sweep of gardens, each with its setting.
pub fn sweep_columns() -> impl Iterator<Item = (String, SettingId)> {
    SHORTHANDS.iter().filter(|short| short.flag != "size").filter_map(|short| {
        Some((short.flag.replace('-', "_"), GARDEN.find_setting(short.setting).ok()?))
    })
}

static GARDEN: LazyLock<Model> = LazyLock::new(|| Preset::GARDEN.model());

#[doc(hidden)]
impl Model {
    /// The classic game.
    pub fn garden() -> Self {
        GARDEN.clone()
    }

    /// The garden that the first release's files describe by these numbers, if they are in range.
    pub fn garden_of(size: Size, founders: [u32; 2], timers: [u8; 3]) -> Option<Self> {
        let mut model = Self { size, ..Self::garden() };
        let [greenfly, ladybird] = &mut model.species[..] else { return None };
        [greenfly.count, ladybird.count] = founders.map(Amount::Number);
        (greenfly.breed, ladybird.breed, ladybird.starve) = timers.map(Some).into();
        (size.check_limits().is_ok() && !timers.contains(&0)).then_some(model)
    }

    /// Whether its Tables have the garden's columns.
    pub fn has_garden_series(&self) -> bool {
        self.has_series_of(&GARDEN)
    }

    /// The title and the words on what to watch for, unless they are the classic game's, which go
    /// without saying.
    pub fn title_and_about(&self) -> [Option<&str>; 2] {
        [(&self.title, &GARDEN.title), (&self.about, &GARDEN.about)]
            .map(|(text, usual)| (!text.is_empty() && text != usual).then_some(text.as_str()))
    }

    /// Whether it is the classic game but for its title, its measures, and what the first release's
    /// flags can say: the size, the map, the founders, the timers and `keep_going`.
    pub fn is_plain_garden(&self) -> bool {
        let is_free = |key: &str| {
            ["title", "about", "measure", "size", "keep_going", "count", "breed", "starve"]
                .contains(&key)
        };
        self.events.is_empty()
            && self.is_classic()
            && self.settings().all(|id| is_free(id.key) || self.agrees_on(&GARDEN, id))
    }

    /// The shorthand flags, with their values, that make a plain garden into this one.
    pub fn garden_flags(&self) -> Vec<(&'static str, String)> {
        let fixed = self.clone().with_counts_fixed();
        let has_usual_timers = self.timers().all(|id| self.agrees_on(&GARDEN, id));
        let flag = |short: &Shorthand| {
            let id = self.find_setting(short.setting).ok()?;
            let is_needed = match id.key {
                "size" => self.map.is_none(),
                "count" => self.map.as_ref().is_none_or(|map| !map.has_creatures()),
                _ => !has_usual_timers,
            };
            is_needed.then(|| (short.flag, fixed.value(id)))
        };
        SHORTHANDS.iter().filter_map(flag).collect()
    }
}
