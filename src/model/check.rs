//! The one check of a model, for starting a world and for opening a saved one alike.
//!
//! Whether a rule's value is valid depends only on what is fixed at the start, such as the size
//! and the species. So a change that passed once passes at any turn, after any other changes.

use super::definition::{Edges, Model, Species};
use super::event::Action;
use super::ids::SettingId;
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
            if let Action::Set(id, value) = &event.action {
                let in_event = |fault| format!("the event '{}': {fault}", self.event_text(event));
                rules.with_values(&[(*id, value.clone())]).map_err(in_event)?;
            }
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
        let species = self.species.get(id.series);
        let earlier = &self.species[..id.series];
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
            "name" | "plural" => {
                let name = normalise(&self.value(id));
                let has_it = |other: &Species| {
                    normalise(&other.name) == name || normalise(&other.written_plural) == name
                };
                let is_taken = earlier.iter().any(has_it)
                    || (species.is_some() && self.plants.is_some() && name == "plants");
                is_taken
                    .then(|| format!("the name '{}' is used twice; choose another", self.value(id)))
            }
            "letter" => {
                let letter = species?.letter;
                let other = earlier.iter().find(|other| is_same_letter(other.letter, letter))?;
                Some(format!(
                    "the letter '{letter}' is already that of {}; choose another",
                    other.name
                ))
            }
            "eats" => species?
                .eats
                .contains(&id.series)
                .then(|| "a species cannot eat its own kind; take it out".to_owned()),
            "mutates_to" => (species?.mutates_to == Some(id.series))
                .then(|| "a species cannot mutate to itself; name another".to_owned()),
            _ => None,
        }
    }
}
