//! The things that a sweep reports of each run, and by which it compares combinations.
//!
//! Columns, sentences and figures are all made from a [`Quantity`], so a new one needs only this file
//! and its value in a [`RunResult`].

use super::measure::{Measure, is_a_count};
use super::outcomes::{Ending, mutants_caption};
use super::plan::Plan;
use super::result::RunResult;
use super::sample::Sample;
use super::summary::Summary;
use super::words;
use crate::colour::Rgb;
use crate::model::{LEVELS, Series};
use crate::stats::{Anova, Moments, wilson_of_share};
use crate::text::{capitalise, percent, pluralise, with_commas};

/// A density is a count in this many cells.
const DENSITY_CELLS: f64 = 100.0;
pub const HIGHEST_LEVEL: f64 = (LEVELS - 1) as f64;

#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    /// Whether any species died out.
    Extinction,
    /// Whether the run had this ending.
    Ending(Ending),
    /// The turn of the first extinction, or the last turn if there was none.
    Lifetime,
    /// The mean count from the burn-in on.
    Count(Series),
    /// That mean for each 100 cells. It stands in for the count where the grids differ in size.
    Density(Series),
    /// A measure's value at the last turn.
    Measure(Measure),
}

/// A quantity's mean, and its 95% interval if there are values enough for one.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

impl Quantity {
    pub fn counts(plan: &Plan) -> Vec<Self> {
        plan.series().into_iter().map(Self::Count).collect()
    }

    /// The counts, or the densities if the grids differ in size.
    pub fn abundances(plan: &Plan) -> Vec<Self> {
        let kind = if plan.has_unlike_sizes() { Self::Density } else { Self::Count };
        plan.series().into_iter().map(kind).collect()
    }

    pub fn measures(plan: &Plan) -> Vec<Self> {
        Measure::all(plan).into_iter().map(Self::Measure).collect()
    }

    /// The quantities that have something to show for these runs.
    pub fn worth_showing(plan: &Plan, summaries: &[Summary]) -> Vec<Self> {
        let extinctions =
            || summaries.iter().map(|summary| (summary.losses().runs(), summary.runs));
        let has_extinction = extinctions().any(|(extinct, _)| extinct > 0);
        let has_lifetime = extinctions().any(|(extinct, runs)| 2 * extinct > runs);
        let is_present = |quantity: &Self| {
            summaries.iter().any(|summary| quantity.sample(summary).values.mean() > Some(0.0))
        };
        let means = Self::abundances(plan).into_iter().filter(is_present);
        let survival =
            [has_extinction.then_some(Self::Extinction), has_lifetime.then_some(Self::Lifetime)];
        survival.into_iter().flatten().chain(means).chain(Self::measures(plan)).collect()
    }

    pub fn is_share(&self) -> bool {
        matches!(self, Self::Extinction | Self::Ending(_))
    }

    /// Whether it is a trait's mean.
    pub fn is_level(&self) -> bool {
        matches!(self, Self::Measure(measure) if measure.is_level())
    }

    pub fn is_of_survival(&self) -> bool {
        self.is_share() || *self == Self::Lifetime
    }

    /// The series that a count or a density is of.
    pub fn series(&self) -> Option<&Series> {
        match self {
            Self::Count(series) | Self::Density(series) => Some(series),
            _ => None,
        }
    }

    /// What the counts of a combination are multiplied by to give this quantity.
    pub fn scale(&self, summary: &Summary) -> f64 {
        match self {
            Self::Density(_) | Self::Measure(Measure { is_density: true, .. }) => {
                DENSITY_CELLS / summary.model.size.cells() as f64
            }
            _ => 1.0,
        }
    }

    /// The name of its column in `runs.csv`, and of its mean in `summary.csv`. It is `None` for a
    /// quantity whose released columns follow no pattern.
    pub fn column(&self) -> Option<String> {
        match self {
            Self::Count(series) => Some(format!("mean_{}", series.column)),
            Self::Measure(measure) => Some(format!("final_{}", measure.name)),
            _ => None,
        }
    }

    /// The value in its [column](Self::column) for one run.
    pub fn of_run(&self, plan: &Plan, run: &RunResult) -> Option<f64> {
        match self {
            Self::Count(series) => {
                let index = plan.model_of(run.run).names().position(|name| name == series.name)?;
                run.mean(index, plan.burn_in)
            }
            Self::Measure(measure) => run.measures.get(measure.index)?.last,
            _ => None,
        }
    }

    /// The values of a combination's runs. For a share, each is 0 or 1.
    pub fn sample(&self, summary: &Summary) -> Sample {
        let sample = self.unscaled_sample(summary);
        Sample { values: sample.values.scaled(self.scale(summary)), ..sample }
    }

    /// As [`Self::sample`], but for the whole grid, as `summary.csv` has it.
    pub fn unscaled_sample(&self, summary: &Summary) -> Sample {
        let (runs, losses) = (summary.runs, summary.losses());
        let of_survival = |values: Moments, censored_runs: u64| Sample {
            values,
            runs,
            short_runs: if summary.starts_late { runs } else { losses.cut_short },
            censored_runs,
            settled_runs: 0,
        };
        let share = |some: u64| {
            of_survival(Moments::repeated(1.0, some).merged(Moments::repeated(0.0, runs - some)), 0)
        };
        match self {
            Self::Extinction => share(losses.runs()),
            Self::Ending(ending) => share(losses.runs_ending(ending, &summary.model)),
            Self::Lifetime => of_survival(losses.lifetimes.moments(), runs - losses.runs()),
            Self::Count(series) | Self::Density(series) => summary.counts(&series.name),
            Self::Measure(measure) => summary.measures[measure.index].last,
        }
    }

    pub fn samples(&self, summaries: &[Summary]) -> Vec<Sample> {
        summaries.iter().map(|summary| self.sample(summary)).collect()
    }

    /// A share is given as a percentage. No interval goes below zero, or above the highest level.
    pub fn estimate(&self, sample: &Sample) -> Option<Estimate> {
        let (values, value) = (sample.values, sample.values.mean()?);
        Some(if self.is_share() {
            let share = wilson_of_share(value, values.count);
            Estimate {
                value: 100.0 * value,
                interval: Some([100.0 * share.low, 100.0 * share.high]),
            }
        } else {
            let most = if self.is_level() { HIGHEST_LEVEL } else { f64::INFINITY };
            Estimate {
                value,
                interval: values.interval().map(|ends| [ends.low.max(0.0), ends.high.min(most)]),
            }
        })
    }

    /// The chance of groups that differ so much, if their settings made no difference.
    pub fn p_value(&self, anova: &Anova) -> f64 {
        if self.is_share() { anova.p_of_shares() } else { anova.p_of_means() }
    }

    pub fn value_in_words(&self, value: f64) -> String {
        if self.is_share() { percent(value / 100.0) } else { words::amount(value) }
    }

    /// Such as `312 (305 to 319)`, or `at least 725` where some values are only lower bounds.
    pub fn estimate_in_words(&self, sample: &Sample) -> String {
        let Some(Estimate { value, interval }) = self.estimate(sample) else {
            return "-".to_owned();
        };
        let value = self.value_in_words(value);
        match interval.map(|ends| ends.map(|end| self.value_in_words(end))) {
            _ if sample.censored_runs > 0 => format!("at least {value}"),
            Some([low, high]) => format!("{value} ({low} to {high})"),
            None => value,
        }
    }

    /// Such as `the mean count of foxes`.
    pub fn in_words(&self) -> String {
        match self {
            Self::Extinction => "the share of runs in which a species died out".to_owned(),
            Self::Ending(ending) => format!("the share of runs in which {} died out", ending.who()),
            Self::Lifetime => "the mean time before a species died out".to_owned(),
            Self::Count(series) => format!("the mean count of {}", series.plural.to_lowercase()),
            Self::Density(series) => {
                format!("the mean density of {}", series.plural.to_lowercase())
            }
            Self::Measure(measure) => format!(
                "the {} {}{}",
                if measure.is_total() { "total" } else { "final" },
                measure.noun,
                if measure.is_density { " per 100 cells" } else { "" }
            ),
        }
    }

    pub fn title(&self) -> String {
        capitalise(self.in_words().trim_start_matches("the "))
    }

    pub fn unit(&self) -> &'static str {
        match self {
            Self::Extinction | Self::Ending(_) => "Share of runs (%)",
            Self::Lifetime => "Turns",
            Self::Count(_) => "Mean count",
            Self::Density(_) => "Mean per 100 cells",
            Self::Measure(measure) => measure.unit(),
        }
    }

    pub fn colour(&self) -> Rgb {
        match self {
            Self::Extinction => Rgb(70, 80, 100),
            Self::Ending(ending) => ending.colour(),
            Self::Lifetime => Rgb::CATEGORIES[0],
            Self::Measure(measure) => measure.colour,
            Self::Count(series) | Self::Density(series) => series.colour,
        }
    }

    /// What the runs did that [fall short](Sample::short_runs), as in "3 runs stopped early".
    pub fn shortfall(&self, plan: &Plan) -> &'static str {
        match self {
            Self::Measure(measure) if !is_a_count(measure.kind) => "stopped early or had no value",
            Self::Count(_) | Self::Density(_) | Self::Measure(_) => "stopped early",
            _ if plan.has_unlike_first_turns() => "started late or stopped early",
            _ => "stopped early for lack of a species",
        }
    }

    /// Says what turns and runs the values are from, for a figure that may be seen by itself.
    pub fn caption(&self, plan: &Plan, total: &Sample) -> String {
        let [burn_in, turns] = [plan.burn_in, plan.turns].map(with_commas);
        let some =
            |runs: u64| format!("{} of the {}", with_commas(runs), pluralise(total.runs, "run"));
        let mut text = match self {
            Self::Count(_) => format!("Means are over turns {burn_in} to {turns}."),
            Self::Density(_) => format!(
                "Means are over turns {burn_in} to {turns}, and per 100 cells, as the grids differ in size."
            ),
            Self::Measure(measure) => format!(
                "Each is a mean of the runs’ {} {turns}{}.",
                if measure.is_total() { "totals up to turn" } else { "values at turn" },
                if plan.has_unlike_sizes() { ", on grids that differ in size" } else { "" }
            ),
            _ => format!("Runs were followed up to turn {turns}.{}", mutants_caption(plan)),
        };
        if total.censored_runs > 0 {
            text += &format!(
                " {} lost no species, and count only up to their last turn, so a mean that includes them is a lower bound.",
                some(total.censored_runs)
            );
        }
        if total.settled_runs > 0 {
            text += &format!(
                " In {}, every creature died sooner, after which the value could not change.",
                some(total.settled_runs)
            );
        }
        if total.short_runs > 0 {
            let treatment = match self {
                Self::Measure(_) if total.values.count < total.runs => {
                    "; a mean is only of the runs that have a value, each from its own last turn"
                }
                Self::Measure(_) => "; each counts with the value from its own last turn",
                _ if self.is_of_survival() => "",
                _ if plan.burn_in > 0 => {
                    "; each is averaged up to its own end, or left out if that came in the burn-in"
                }
                _ => "; each is averaged up to its own end",
            };
            text += &format!(" {} {}{treatment}.", some(total.short_runs), self.shortfall(plan));
        }
        text
    }
}
