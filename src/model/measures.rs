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
}

/// Each has its key, and the words that follow a series' name on a chart. Every total is a
/// measure too.
const OF_THE_GRID: [(Quantity, &str, &str); 3] = [
    (Quantity::Clumping, "clumping", "clumping"),
    (Quantity::Patches, "patches", "patches"),
    (Quantity::LargestPatch, "largest_patch", "largest patch"),
];

fn rows() -> impl Iterator<Item = (Quantity, &'static str, &'static str)> {
    let totals =
        Total::ALL.iter().map(|&total| (Quantity::Total(total), total.key(), total.label()));
    OF_THE_GRID.into_iter().chain(totals)
}

impl MeasureId {
    fn row(self) -> (Quantity, &'static str, &'static str) {
        rows().nth(self.row).unwrap_or(OF_THE_GRID[0])
    }

    pub fn quantity(self) -> Quantity {
        self.row().0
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
        let Some((owner, key)) = name.rsplit_once('.') else {
            return Err(format!(
                "'{}' is not a measure; name a species and what to measure, as in {}.clumping",
                crate::text::clipped(name.trim()),
                normalise(self.name(0))
            ));
        };
        let (series, keys) = (self.find_series(owner)?, rows().map(|(_, key, _)| key));
        let keys: Vec<&str> = keys.collect();
        let row = keys.iter().position(|&known| known == normalise(key));
        Ok(MeasureId { row: row.ok_or_else(|| unknown(key, "a measure", &keys))?, series })
    }

    /// The name that `--measure` takes, and that heads its column.
    pub fn measure_name(&self, id: MeasureId) -> String {
        let (_, key, _) = id.row();
        format!("{}.{key}", normalise(self.name(id.series)))
    }

    /// Such as "Rabbit clumping" or "Rabbits eaten so far", for a chart or a report.
    pub fn measure_label(&self, id: MeasureId) -> String {
        match id.row() {
            (Quantity::Total(Total::Births), ..) if id.series == self.species.len() => {
                format!("{} grown so far", self.plural(id.series))
            }
            (Quantity::Total(_), _, label) => format!("{} {label} so far", self.plural(id.series)),
            (_, _, label) => format!("{} {label}", self.name(id.series)),
        }
    }

    /// What is recorded at every turn.
    pub fn measured(&self) -> Vec<MeasureId> {
        self.measures.clone()
    }
}
