//! What a sweep's report needs to know of each measure.

use super::plan::{Combination, Plan};
use crate::colour::Rgb;
use crate::model::{MeasureId, Model, Quantity};

#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    /// Its place among the plan's measures.
    pub index: usize,
    pub name: String,
    /// Such as `clumping of rabbits`.
    pub noun: String,
    pub kind: Quantity,
    /// Whether it is given for each 100 cells, because the grids differ in size.
    pub is_density: bool,
    pub colour: Rgb,
}

/// The names of all that any of the combinations records, each once.
pub fn measure_names(combinations: &[Combination]) -> Vec<String> {
    let mut names = Vec::new();
    for Combination { model, .. } in combinations {
        for name in model.measured().into_iter().map(|id| model.measure_name(id)) {
            names.extend((!names.contains(&name)).then_some(name));
        }
    }
    names
}

/// It is `None` if this model does not record the measure, though another of the sweep's does.
pub fn recorded_id(model: &Model, name: &str) -> Option<MeasureId> {
    model.measured().into_iter().find(|&id| model.measure_name(id) == name)
}

/// Whether it is a number of creatures, cells or patches, and so grows with the grid.
pub fn is_a_count(kind: Quantity) -> bool {
    !matches!(kind, Quantity::Clumping | Quantity::TraitMean | Quantity::TraitSpread)
}

fn noun(model: &Model, id: MeasureId) -> String {
    let (name, plural) = (model.name(id.series), model.plural(id.series));
    let trait_name = model.species.get(id.series).and_then(|species| species.trait_name.as_deref());
    let trait_name = trait_name.unwrap_or_default();
    match id.quantity() {
        Quantity::Clumping => format!("clumping of {plural}"),
        Quantity::Patches => format!("number of {name} patches"),
        Quantity::LargestPatch => format!("size of the largest {name} patch"),
        Quantity::TraitMean => format!("mean {trait_name} of {plural}"),
        Quantity::TraitSpread => format!("standard deviation of {name} {trait_name}"),
        _ => format!("number of {}", model.measure_label(id).trim_end_matches(" so far")),
    }
    .to_lowercase()
}

impl Measure {
    pub fn all(plan: &Plan) -> Vec<Self> {
        let has_unlike_sizes = plan.has_unlike_sizes();
        let describe = |(index, name): (usize, &String)| {
            let mut models = plan.combinations.iter().map(|combination| &combination.model);
            let (model, id) = models.find_map(|model| Some((model, recorded_id(model, name)?)))?;
            Some(Self {
                index,
                name: name.clone(),
                noun: noun(model, id),
                kind: id.quantity(),
                is_density: has_unlike_sizes && is_a_count(id.quantity()),
                colour: model.series()[id.series].colour,
            })
        };
        plan.measures.iter().enumerate().filter_map(describe).collect()
    }

    /// Whether it adds up over a run, as opposed to describing one turn.
    pub fn is_total(&self) -> bool {
        matches!(self.kind, Quantity::Total(_))
    }

    /// Whether it is a trait's mean, which lies from 0 to 15 and has no true zero.
    pub fn is_level(&self) -> bool {
        self.kind == Quantity::TraitMean
    }

    pub fn unit(&self) -> &'static str {
        match self.kind {
            _ if self.is_density => "Mean per 100 cells",
            Quantity::Clumping => "Clumping (1 is scattered)",
            Quantity::TraitMean => "Level, from 0 to 15",
            Quantity::TraitSpread => "Levels",
            Quantity::LargestPatch => "Cells",
            _ => "Mean number",
        }
    }
}
