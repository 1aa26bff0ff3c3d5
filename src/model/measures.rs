//! The table of measures: what can be recorded of a series at every turn, beside its count.
//! `simulation/measures.rs` works them out.

use super::definition::Model;
use super::ids::MeasureId;
use super::names::{normalise, unknown};
use super::totals::Total;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Total(Total),
    Clumping,
    Patches,
    LargestPatch,
    InHabitat,
    TraitMean,
    TraitSpread,
    Marked,
}

/// Each has its key, and the words that follow a series' name on a chart. Every total is a
/// measure too.
const OF_THE_GRID: [(Quantity, &str, &str); 7] = [
    (Quantity::Clumping, "clumping", "clumping"),
    (Quantity::Patches, "patches", "patches"),
    (Quantity::LargestPatch, "largest_patch", "largest patch"),
    (Quantity::InHabitat, "in.HABITAT", "in"),
    (Quantity::TraitMean, "trait", "mean"),
    (Quantity::TraitSpread, "trait_sd", "standard deviation of"),
    (Quantity::Marked, "marked", "marked"),
];

fn rows() -> impl Iterator<Item = (Quantity, &'static str, &'static str)> {
    let totals =
        Total::ALL.iter().map(|&total| (Quantity::Total(total), total.key(), total.label()));
    OF_THE_GRID.into_iter().chain(totals)
}

impl MeasureId {
    pub fn of(quantity: Quantity, series: usize) -> Self {
        let row = rows().position(|(known, ..)| known == quantity).unwrap_or(0);
        Self { row, series, habitat: 0 }
    }

    fn row(self) -> (Quantity, &'static str, &'static str) {
        rows().nth(self.row).unwrap_or(OF_THE_GRID[0])
    }

    pub fn quantity(self) -> Quantity {
        self.row().0
    }

    /// Whether it can have values that are not whole numbers.
    pub fn is_fractional(self) -> bool {
        matches!(self.quantity(), Quantity::Clumping | Quantity::TraitMean | Quantity::TraitSpread)
    }

    /// One of its values, as a screen or a report shows it.
    pub fn rounded(self, value: f64) -> String {
        format!("{value:.*}", if self.is_fractional() { 2 } else { 0 })
    }

    /// Whether it only ever grows, so that a longer run has more of it.
    pub fn is_cumulative(self) -> bool {
        matches!(self.quantity(), Quantity::Total(_))
    }
}

#[doc(hidden)]
impl Model {
    /// Finds a measure by a name such as `rabbit.clumping`.
    pub fn find_measure(&self, name: &str) -> Result<MeasureId, String> {
        // A species' name may hold a dot, so each place to divide the text is tried.
        let mut breaks = name.rmatch_indices('.').map(|(at, _)| (&name[..at], &name[at + 1..]));
        let Some(last_break) = breaks.clone().next() else {
            return Err(format!(
                "'{}' is not a measure; name a species and what to measure, as in {}.clumping",
                crate::text::clipped(name.trim()),
                normalise(self.name(0))
            ));
        };
        let (owner, key) =
            breaks.find(|(owner, _)| self.find_series(owner).is_ok()).unwrap_or(last_break);
        let (series, key) = (self.find_series(owner)?, normalise(key));
        let id = match key.strip_prefix("in.") {
            Some(habitat) => MeasureId {
                habitat: self.find_habitat(habitat)?,
                ..MeasureId::of(Quantity::InHabitat, series)
            },
            None => {
                let found = rows().find(|(_, known, _)| *known == key).ok_or_else(|| {
                    unknown(&key, "a measure", &rows().map(|(_, key, _)| key).collect::<Vec<_>>())
                })?;
                MeasureId::of(found.0, series)
            }
        };
        self.check_measure(id).map(|()| id)
    }

    pub(super) fn check_measure(&self, id: MeasureId) -> Result<(), String> {
        let (name, species) = (self.name(id.series), self.species.get(id.series));
        match id.quantity() {
            Quantity::TraitMean | Quantity::TraitSpread
                if species.is_none_or(|species| species.trait_name.is_none()) =>
            {
                Err(format!(
                    "{name} has no trait to measure; give it one, or measure something else"
                ))
            }
            Quantity::Marked if species.is_none() => {
                Err("plants cannot be marked; name a species".to_owned())
            }
            _ => Ok(()),
        }
    }

    /// The name that `--measure` takes, and that heads its column.
    pub fn measure_name(&self, id: MeasureId) -> String {
        let owner = normalise(self.name(id.series));
        match id.row() {
            (Quantity::InHabitat, ..) => {
                format!("{owner}.in.{}", normalise(&self.habitats[id.habitat].name))
            }
            (_, key, _) => format!("{owner}.{key}"),
        }
    }

    /// Such as "Rabbit clumping" or "Rabbits eaten so far", for a chart or a report.
    pub fn measure_label(&self, id: MeasureId) -> String {
        let (name, plural, (quantity, _, words)) =
            (self.name(id.series), self.plural(id.series), id.row());
        let trait_name =
            self.species.get(id.series).and_then(|species| species.trait_name.as_deref());
        match quantity {
            Quantity::Total(Total::Births) if id.series == self.species.len() => {
                format!("{plural} grown so far")
            }
            Quantity::Total(_) => format!("{plural} {words} so far"),
            Quantity::InHabitat => format!("{plural} {words} {}", self.habitats[id.habitat].name),
            Quantity::TraitMean | Quantity::TraitSpread => {
                format!("{name} {words} {}", trait_name.unwrap_or_default().to_lowercase())
            }
            Quantity::Marked => format!("{plural} {words}"),
            _ => format!("{name} {words}"),
        }
    }

    /// What is recorded at every turn: the model's measures, and then each trait's mean and spread.
    pub fn measured(&self) -> Vec<MeasureId> {
        let with_traits =
            (0..self.species.len()).filter(|&index| self.species[index].trait_name.is_some());
        let of_traits = with_traits.flat_map(|index| {
            [Quantity::TraitMean, Quantity::TraitSpread]
                .map(|quantity| MeasureId::of(quantity, index))
        });
        self.measures
            .iter()
            .copied()
            .chain(of_traits.filter(|id| !self.measures.contains(id)))
            .collect()
    }
}
