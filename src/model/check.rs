//! Finds settings that are each well formed, but that cannot go together.

use super::amount::{Amount, WHOLE};
use super::definition::{Edges, Model};
use super::event::Action;
use super::map_text::is_same_letter;
use super::names::normalise;
use super::settings::SettingId;

/// A wrapped side any shorter would make two neighbours the same cell.
const SHORTEST_WRAPPED_SIDE: u32 = 3;

#[doc(hidden)]
impl Model {
    /// Returns the first setting that is at fault, and the cause.
    pub(super) fn check_settings(&self) -> Result<(), (SettingId, String)> {
        self.settings()
            .try_for_each(|id| self.fault_of(id).map_or(Ok(()), |fault| Err((id, fault))))
    }

    fn fault_of(&self, id: SettingId) -> Option<String> {
        let own = self.species.get(id.series);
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
                let is_taken = earlier.iter().any(|other| {
                    normalise(&other.name) == name || normalise(&other.plural) == name
                }) || (own.is_some() && self.plants.is_some() && name == "plants");
                is_taken
                    .then(|| format!("the name '{}' is used twice; choose another", self.value(id)))
            }
            "letter" => {
                let letter = own?.letter;
                let other = earlier.iter().find(|other| is_same_letter(other.letter, letter))?;
                Some(format!(
                    "the letter '{letter}' is already that of {}; choose another",
                    other.name
                ))
            }
            "eats" => own?
                .eats
                .contains(&id.series)
                .then(|| "a species cannot eat its own kind; take it out".to_owned()),
            "mutates_to" => (own?.mutates_to == Some(id.series))
                .then(|| "a species cannot mutate to itself; name another".to_owned()),
            _ => None,
        }
    }

    /// Describes settings that are allowed, but that probably do not do what was meant.
    pub fn doubts(&self) -> Vec<String> {
        if self.events.iter().any(|event| matches!(event.action, Action::Set(..))) {
            return Vec::new();
        }
        let doubts = self.species.iter().flat_map(|own| {
            let name = normalise(&own.name);
            let never_mutates = own.mutates_to.is_some() && own.mutation_chance == 0.0;
            let never_breeds = own.starve.is_some_and(|full| full < own.breed_reserve);
            [
                never_mutates.then(|| {
                    format!("{name}.mutates_to has no effect while {name}.mutation_chance is 0")
                }),
                never_breeds.then(|| {
                    let plural = own.plural.to_lowercase();
                    format!(
                        "{plural} never breed while {name}.breed_reserve is above {name}.starve"
                    )
                }),
            ]
        });
        doubts.flatten().collect()
    }

    /// Checks that the founders fit on the grid.
    pub fn check_room(&self) -> Result<(), String> {
        let share = |index: usize| match self.species[index].count {
            Amount::Share(parts) if self.drawn(index) == 0 => parts,
            _ => 0,
        };
        let shares: u64 = (0..self.species.len()).map(share).sum();
        if shares > WHOLE {
            return Err(format!(
                "the counts add up to {} of the cells; lower one",
                Amount::Share(shares)
            ));
        }
        let creatures: u64 = self.scattered().into_iter().map(u64::from).sum();
        let free_cells = self.free_cells();
        if creatures > free_cells.into() {
            return Err(format!(
                "{creatures} creatures do not fit in {free_cells} free cells; lower a count, or enlarge the grid"
            ));
        }
        Ok(())
    }

    /// Tries each `set` on the rules that will hold when it first happens. It returns the index of
    /// the first event that is at fault, and the cause.
    pub fn check_events(&self) -> Result<(), (usize, String)> {
        let mut order: Vec<usize> = (0..self.events.len()).collect();
        order.sort_by_key(|&index| self.events[index].first);
        let mut model = Self { events: Vec::new(), ..self.clone() };
        for index in order {
            if let Action::Set(id, value) = &self.events[index].action {
                model = model.with_values(&[(*id, value.clone())]).map_err(|fault| {
                    (
                        index,
                        format!("the event '{}': {fault}", self.event_text(&self.events[index])),
                    )
                })?;
            }
        }
        Ok(())
    }
}
