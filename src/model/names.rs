//! Finds what a user means by a name, and suggests the nearest right one.

use super::definition::{Model, Species};
use crate::text::clipped;

/// Names match in any case, and with `-` or a space for `_`.
pub fn normalise(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// Says that `wrong` is not a `what`, and names the nearest of `right`, or else all of them.
pub fn unknown(wrong: &str, what: &str, right: &[&str]) -> String {
    let typed = normalise(&clipped(wrong));
    let distance = |name: &&&str| strsim::damerau_levenshtein(&typed, &normalise(name));
    let advice = match right.iter().min_by_key(distance) {
        Some(nearest) if distance(&nearest) <= (typed.len().max(nearest.len()) / 3).max(1) => {
            format!("did you mean {nearest}?")
        }
        _ => format!("use one of {}", right.join(", ")),
    };
    format!("'{}' is not {what}; {advice}", clipped(wrong.trim()))
}

#[doc(hidden)]
impl Model {
    /// Finds a species by its name or plural, or the plants by their name or as `plants`.
    pub fn find_series(&self, name: &str) -> Result<usize, String> {
        let wanted = normalise(name);
        let is_wanted = |name: &str| normalise(name) == wanted;
        let with = |name_of: fn(&Species) -> &str| {
            self.species.iter().position(|species| is_wanted(name_of(species)))
        };
        let species =
            with(|species| &species.name).or_else(|| with(|species| &species.written_plural));
        let plants =
            self.plants.as_ref().filter(|plants| is_wanted(&plants.name) || wanted == "plants");
        let series = species.or(plants.map(|_| self.species.len()));
        match series.or_else(|| with(|species| &species.plural)) {
            Some(series) => Ok(series),
            None if wanted == "plants" => {
                Err("this model has no plants; add a [plants] table to a model file".to_owned())
            }
            None => Err(unknown(name, "in this model", &self.names().collect::<Vec<_>>())),
        }
    }

    pub fn find_species(&self, name: &str) -> Result<usize, String> {
        match self.find_series(name)? {
            series if series < self.species.len() => Ok(series),
            _ => Err(format!("'{}' is the plants, and a species is needed here", name.trim())),
        }
    }

    pub fn find_habitat(&self, name: &str) -> Result<usize, String> {
        let names: Vec<&str> = self.habitats.iter().map(|habitat| &*habitat.name).collect();
        names.iter().position(|known| normalise(known) == normalise(name)).ok_or_else(
            || match names[..] {
                [] => {
                    "this model has no habitats; add [[habitats]] tables to a model file".to_owned()
                }
                _ => unknown(name, "a habitat", &names),
            },
        )
    }

    /// The names of the series, and then of the habitats.
    pub(super) fn all_names(&self) -> Vec<&str> {
        self.names().chain(self.habitats.iter().map(|habitat| &*habitat.name)).collect()
    }

    pub fn name(&self, series: usize) -> &str {
        self.names().nth(series).unwrap_or_default()
    }

    pub fn plural(&self, series: usize) -> &str {
        self.species.get(series).map_or(self.name(series), |species| &species.plural)
    }

    /// Such as "both species" or "rabbits and foxes".
    pub fn species_in_words(&self, species: impl Iterator<Item = usize>) -> String {
        let plurals: Vec<String> = species.map(|index| self.plural(index).to_lowercase()).collect();
        match (plurals.len(), self.species.len()) {
            (2, 2) => "both species".to_owned(),
            (some @ 3.., all) if some == all => "all species".to_owned(),
            _ => crate::text::listed(&plurals, "and"),
        }
    }
}
