//! The one check of a model, for starting a world and for opening a saved one alike.
//!
//! Whether a rule's value is valid depends only on what is fixed at the start, such as the size
//! and the species. So a change that passed once passes at any turn, after any other changes.

use super::amount::{Amount, WHOLE};
use super::chances::Chances;
use super::definition::{Edges, Habitat, Model, Species};
use super::event::Action;
use super::ids::{Scope, SettingId};
use super::map_text::is_same_letter;
use super::names::normalise;

/// A wrapped side any shorter would make two neighbours the same cell.
const SHORTEST_WRAPPED_SIDE: u32 = 3;

#[doc(hidden)]
impl Model {
    /// Checks the settings, the room for the founders, and the events.
    pub fn check(&self) -> Result<(), String> {
        self.check_settings().map_err(|(id, fault)| self.fault_in(&[], id, &fault))?;
        self.check_room()?;
        self.check_events()
    }

    /// Events are checked as they are read. This is for when the size or the names have changed since.
    pub fn check_events(&self) -> Result<(), String> {
        let rules = Self { events: Vec::new(), ..self.clone() };
        for event in &self.events {
            let checked = match &event.action {
                Action::Set(id, value) => rules.with_values(&[(*id, value.clone())]).map(drop),
                action => self.check_place(action.place()),
            };
            checked.map_err(|fault| format!("the event '{}': {fault}", self.event_text(event)))?;
        }
        Ok(())
    }

    /// Finds settings that are each well formed, but that cannot go together. It returns the
    /// first that is at fault, and the cause.
    pub(super) fn check_settings(&self) -> Result<(), (SettingId, String)> {
        self.settings()
            .try_for_each(|id| self.fault_of(id).map_or(Ok(()), |fault| Err((id, fault))))
    }

    fn fault_of(&self, id: SettingId) -> Option<String> {
        if let Some(Chances::ByLevel(_)) = self.chances(id) {
            let has_trait =
                self.species.get(id.series).is_some_and(|species| species.trait_name.is_some());
            return (!has_trait).then(|| {
                "must be one chance from 0 to 1, such as 0.25; a list is for a species with a trait".to_owned()
            });
        }
        match id.scope {
            Scope::World => self.fault_of_world(id),
            Scope::Plants | Scope::Species => self.fault_of_series(id),
            Scope::Habitat => self.fault_of_habitat(id),
        }
    }

    fn fault_of_world(&self, id: SettingId) -> Option<String> {
        match id.key {
            "size" => {
                let map = self.map.as_ref().filter(|map| map.size != self.size)?;
                Some(format!("it does not match the map, which is {}; leave it out", map.size))
            }
            "edges" => (self.edges == Edges::Wrap
                && self.size.width.min(self.size.height) < SHORTEST_WRAPPED_SIDE)
                .then(|| {
                    format!("a grid that wraps must be at least 3x3, and this is {}", self.size)
                }),
            "measure" => self.measures.iter().find_map(|&id| self.check_measure(id).err()),
            _ => None,
        }
    }

    fn fault_of_series(&self, id: SettingId) -> Option<String> {
        let (species, earlier) = (self.species.get(id.series), &self.species[..id.series]);
        let itself = Some(id.series);
        let fault = match id.key {
            "name" | "plural" => {
                let name = normalise(&self.value(id));
                let has_it = |other: &Species| {
                    normalise(&other.name) == name || normalise(&other.written_plural) == name
                };
                let is_taken = earlier.iter().any(has_it)
                    || (species.is_some() && self.plants.is_some() && name == "plants");
                return is_taken.then(|| used_twice(&self.value(id)));
            }
            "letter" => {
                let others = earlier.iter().map(|other| (other.letter, &*other.name));
                return taken_letter(species?.letter, others);
            }
            "eats" if species?.eats.contains(&id.series) => "cannot eat its own kind; take it out",
            "infects" if species?.infects.contains(&id.series) => {
                "cannot infect its own kind; take it out"
            }
            "mutates_to" if species?.mutates_to == itself => {
                "cannot mutate to itself; name another"
            }
            "becomes" if species?.becomes == itself => "cannot become itself; name another",
            _ => return None,
        };
        Some(format!("a species {fault}"))
    }

    fn fault_of_habitat(&self, id: SettingId) -> Option<String> {
        let (habitat, earlier) = (&self.habitats[id.series], &self.habitats[..id.series]);
        match id.key {
            // With a dot, `a.b.cover` could be the setting of a habitat or of a series in one.
            "name" if habitat.name.contains('.') => {
                Some("a habitat's name cannot hold a dot".to_owned())
            }
            "name" => {
                let prefix = normalise(&habitat.name) + ".";
                let is_taken = self.find_series(&habitat.name).is_ok()
                    || self.find_habitat(&habitat.name) != Ok(id.series)
                    || self.names().any(|name| normalise(name).starts_with(&prefix));
                is_taken.then(|| used_twice(&habitat.name))
            }
            "letter" if habitat.letter == '/' => {
                Some("/ separates the rows of a land; choose another".to_owned())
            }
            "letter" => taken_letter(
                habitat.letter,
                earlier.iter().map(|other| (other.letter, &*other.name)),
            ),
            "cover" => {
                let parts = |habitat: &Habitat| {
                    if let Amount::Share(parts) = habitat.cover { parts } else { 0 }
                };
                let sum: u64 = self.habitats[..=id.series].iter().skip(1).map(parts).sum();
                (sum > WHOLE)
                    .then(|| format!("the covers add up to {}; lower one", Amount::Share(sum)))
            }
            _ => None,
        }
    }
}

fn used_twice(name: &str) -> String {
    format!("the name '{name}' is used twice; choose another")
}

fn taken_letter<'a>(
    letter: char,
    mut others: impl Iterator<Item = (char, &'a str)>,
) -> Option<String> {
    let (_, name) = others.find(|(other, _)| is_same_letter(*other, letter))?;
    Some(format!("the letter '{letter}' is already that of {name}; choose another"))
}
