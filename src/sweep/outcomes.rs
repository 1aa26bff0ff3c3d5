//! The ways in which a sweep's runs can end, whichever species its combinations have.

use super::plan::Plan;
use crate::colour::Rgb;
use crate::model::{Action, Amount, Model, Series};
use crate::simulation::Outcome;

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Extinct(Series),
    /// This is called `both` in the garden, as released.
    Several {
        is_both: bool,
    },
    Coexisting,
}

impl Ending {
    /// The endings are in the order of the columns of `summary.csv`.
    pub fn all(plan: &Plan) -> Vec<Self> {
        let ([mut species, _], is_both) = (plan.species_and_plants(), plan.is_of_gardens());
        if is_both {
            species.reverse();
        }
        let several = (species.len() > 1).then_some(Self::Several { is_both });
        species.into_iter().map(Self::Extinct).chain(several).chain([Self::Coexisting]).collect()
    }

    /// The endings in which a species dies out.
    pub fn losses(plan: &Plan) -> Vec<Self> {
        Self::all(plan).into_iter().filter(|ending| *ending != Self::Coexisting).collect()
    }

    pub fn of(model: &Model, outcome: Outcome) -> Self {
        match outcome {
            Outcome::Coexisting => Self::Coexisting,
            Outcome::Extinct(species) => Self::Extinct(model.series().swap_remove(species)),
            Outcome::SeveralExtinct => Self::Several { is_both: model.has_garden_series() },
        }
    }

    /// Whether that outcome, in a run of this model, is this ending.
    pub fn matches(&self, model: &Model, outcome: Outcome) -> bool {
        match (self, outcome) {
            (Self::Extinct(series), Outcome::Extinct(species)) => {
                series.name == model.species[species].name
            }
            (Self::Several { .. }, Outcome::SeveralExtinct)
            | (Self::Coexisting, Outcome::Coexisting) => true,
            _ => false,
        }
    }

    /// The name that CSV files have for it.
    pub fn name(&self) -> String {
        match self {
            Self::Extinct(series) => format!("{}_extinct", series.column),
            Self::Several { is_both } => {
                if *is_both { "both_extinct" } else { "several_extinct" }.to_owned()
            }
            Self::Coexisting => "coexisting".to_owned(),
        }
    }

    /// Who died out, such as `ladybirds` or `both species`.
    pub fn who(&self) -> String {
        match self {
            Self::Extinct(series) => series.plural.to_lowercase(),
            Self::Several { is_both: true } => "both species".to_owned(),
            Self::Several { is_both: false } => "several species".to_owned(),
            Self::Coexisting => "no species".to_owned(),
        }
    }

    pub fn colour(&self) -> Rgb {
        match self {
            Self::Extinct(series) => series.colour,
            _ => Rgb(110, 80, 160),
        }
    }
}

/// The names of the species that only mutation brings into any of the worlds. Their few mutants come
/// and go, which is no extinction worth reporting.
pub fn mutant_species(plan: &Plan) -> Vec<String> {
    let is_placed = |model: &Model, species: usize| {
        let is_release = |action: &Action| matches!(action, Action::Release(released, ..) if *released == species);
        model.species[species].count != Amount::Number(0)
            || model.events.iter().any(|event| is_release(&event.action))
    };
    // A mutant's later stages come and go with it.
    let is_only_mutant = |model: &Model, species: usize| {
        let is_mutant =
            |source: usize| model.species.iter().any(|parent| parent.mutates_to == Some(source));
        !is_placed(model, species)
            && model.sources(species).any(is_mutant)
            && !model.sources(species).any(|source| is_placed(model, source))
    };
    let is_never_placed = |name: &String| {
        plan.combinations.iter().all(|combination| {
            let model = &combination.model;
            let species = model.species.iter().position(|species| species.name == *name);
            species.is_none_or(|species| is_only_mutant(model, species))
        })
    };
    let [species, _] = plan.species_and_plants();
    species.into_iter().map(|series| series.name).filter(is_never_placed).collect()
}

/// The end of the caption of a figure about extinction. It is empty for a sweep with no such species.
pub fn mutants_caption(plan: &Plan) -> &'static str {
    if mutant_species(plan).is_empty() {
        ""
    } else {
        " The loss of a species that arises only by mutation is not counted."
    }
}
