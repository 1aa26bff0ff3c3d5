//! All that the runs of one combination add up to.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::measure_summary::MeasureSummary;
use super::outcomes::{Ending, mutant_species};
use super::plan::{Combination, Plan};
use super::result::{RunResult, column_mean};
use super::sample::Sample;
use crate::model::{Action, Event, Model};
use crate::simulation::Outcome;
use crate::stats::{Interval, Lifetimes, Moments, wilson};

#[derive(Clone)]
pub struct Summary {
    pub model: Arc<Model>,
    pub runs: u64,
    /// Whether other combinations start at an earlier turn, and so are at risk for longer.
    pub starts_late: bool,
    /// The losses of all species, as the CSV files have them.
    pub all_losses: Losses,
    /// The losses of all but the mutants, if the model has any.
    losses_but_mutants: Option<Box<Losses>>,
    /// The runs that stopped early while a species still lived, and so could have been played on.
    pub stopped_with_life: u64,
    /// For each series, the runs' mean counts.
    counts: Vec<Sample>,
    /// There is one for each of the plan's measures.
    pub measures: Vec<MeasureSummary>,
    pub cycling_runs: u64,
    /// The runs whose cycles the first release measured.
    pub old_cycles: u64,
    /// How many runs had each period, and each lag, in hundredths of a turn.
    cycles: [BTreeMap<i64, u64>; 2],
    traces: Vec<Trace>,
}

/// Which species died out in some runs, and when.
#[derive(Clone)]
pub struct Losses {
    /// The species whose loss is not counted.
    ignored: Vec<usize>,
    /// Each outcome that has been seen, with its number of runs.
    outcomes: Vec<(Outcome, u64)>,
    /// The times until the first extinction.
    pub lifetimes: Lifetimes,
    /// The runs that stopped early with no extinction, as one does that lacks a species.
    pub cut_short: u64,
}

/// One run's populations over time.
#[derive(Clone)]
struct Trace {
    /// The number of turns in a row's mean. It is a power of two.
    stride: usize,
    rows: Vec<u32>,
    is_short: bool,
}

/// One series at one turn, over the runs that reached it.
pub struct Spread {
    pub turn: usize,
    pub mean: f64,
    pub band: Option<[f64; 2]>,
}

/// What the band round a mean holds.
#[derive(Clone, Copy)]
pub enum Band {
    /// The 95% confidence interval of the mean.
    Confidence,
    /// The runs from the 10th to the 90th percentile.
    MiddleRuns,
}

impl Band {
    /// There must be at least one count.
    fn around(self, counts: &mut [u32]) -> Option<[f64; 2]> {
        let runs = counts.len();
        match self {
            Self::Confidence => {
                let interval =
                    Moments::of(counts.iter().map(|&count| f64::from(count))).interval()?;
                Some([interval.low.max(0.0), interval.high])
            }
            Self::MiddleRuns => Some([runs / 10, runs - 1 - runs / 10].map(|rank| {
                let (_, count, _) = counts.select_nth_unstable(rank);
                f64::from(*count)
            })),
        }
    }
}

impl Losses {
    fn new(first_turn: u32, ignored: Vec<usize>) -> Self {
        Self {
            ignored,
            outcomes: Vec::new(),
            lifetimes: Lifetimes::from_turn(first_turn),
            cut_short: 0,
        }
    }

    fn add(&mut self, result: &RunResult, is_short: bool) {
        let (outcome, turn) = result.extinction(&self.ignored);
        match self.outcomes.iter_mut().find(|(seen, _)| *seen == outcome) {
            Some((_, runs)) => *runs += 1,
            None => self.outcomes.push((outcome, 1)),
        }
        self.lifetimes.add(turn.unwrap_or(result.turns), turn.is_some());
        self.cut_short += u64::from(is_short && turn.is_none());
    }

    fn count(&self, is_counted: impl Fn(Outcome) -> bool) -> u64 {
        self.outcomes.iter().filter(|(outcome, _)| is_counted(*outcome)).map(|(_, runs)| runs).sum()
    }

    /// The number of runs in which any species died out.
    pub fn runs(&self) -> u64 {
        self.count(|outcome| outcome != Outcome::Coexisting)
    }

    pub fn runs_ending(&self, ending: &Ending, model: &Model) -> u64 {
        self.count(|outcome| ending.matches(model, outcome))
    }

    pub fn share(&self) -> Option<Interval<f64>> {
        (!self.outcomes.is_empty()).then(|| wilson(self.runs(), self.count(|_| true)))
    }
}

impl Summary {
    /// Makes an empty summary for each combination.
    pub fn for_each_combination(plan: &Plan) -> Vec<Self> {
        let (mutant_names, are_starts_unlike) =
            (mutant_species(plan), plan.has_unlike_first_turns());
        let earliest =
            plan.combinations.iter().filter_map(|combination| combination.first_turn).min();
        let summary = |Combination { model, first_turn, .. }: &Combination| {
            let mutants: Vec<usize> = (0..model.species.len())
                .filter(|&species| mutant_names.contains(&model.species[species].name))
                .collect();
            let losses = |ignored| Losses::new(first_turn.unwrap_or(0), ignored);
            Self {
                model: model.clone(),
                runs: 0,
                starts_late: are_starts_unlike && (first_turn.is_none() || *first_turn != earliest),
                all_losses: losses(Vec::new()),
                losses_but_mutants: (!mutants.is_empty()).then(|| losses(mutants).into()),
                stopped_with_life: 0,
                counts: vec![Sample::default(); model.series_count()],
                measures: (plan.measures.iter())
                    .map(|name| MeasureSummary::new(plan, model, name))
                    .collect(),
                cycling_runs: 0,
                old_cycles: 0,
                cycles: Default::default(),
                traces: Vec::new(),
            }
        };
        plan.combinations.iter().map(summary).collect()
    }

    pub fn add(&mut self, plan: &Plan, result: RunResult) {
        let is_short = u64::from(result.turns) < plan.turns;
        self.runs += 1;
        self.all_losses.add(&result, is_short);
        self.losses_but_mutants.iter_mut().for_each(|losses| losses.add(&result, is_short));
        let has_life = result.last[..self.model.species.len()].iter().any(|&count| count > 0);
        self.stopped_with_life += u64::from(is_short && has_life);
        for (series, sample) in self.counts.iter_mut().enumerate() {
            sample.add(result.mean(series, plan.burn_in), is_short);
        }
        let is_to_come = |event: &Event| {
            matches!(event.action, Action::Release(..)) && event.last > result.turns.into()
        };
        let is_dead = is_short && !has_life && !self.model.events.iter().any(is_to_come);
        for (summary, measured) in self.measures.iter_mut().zip(&result.measures) {
            summary.add(plan, measured, is_short, is_dead);
        }
        self.old_cycles += u64::from(result.has_old_cycle);
        self.cycling_runs += u64::from(result.cycle.is_some());
        for (counts, hundredths) in self.cycles.iter_mut().zip(result.cycle.into_iter().flatten()) {
            *counts.entry(hundredths).or_default() += 1;
        }
        if !result.trace.is_empty() {
            self.traces.push(Trace { stride: result.trace_stride(), rows: result.trace, is_short });
        }
    }

    /// The losses that the report tells of, which leave out those of mutants.
    pub fn losses(&self) -> &Losses {
        self.losses_but_mutants.as_deref().unwrap_or(&self.all_losses)
    }

    /// How many of those runs had this ending.
    pub fn losses_by(&self, ending: &Ending) -> u64 {
        self.losses().runs_ending(ending, &self.model)
    }

    fn series_named(&self, name: &str) -> Option<usize> {
        self.model.names().position(|known| known == name)
    }

    /// The runs' mean counts for the series of this name. There are none if the model lacks it.
    pub fn counts(&self, name: &str) -> Sample {
        self.series_named(name).map(|series| self.counts[series]).unwrap_or_default()
    }

    /// The number of runs that stopped before the sweep's last turn.
    pub fn stopped_early(&self) -> u64 {
        self.counts[0].short_runs
    }

    /// The number of runs that outlasted the burn-in.
    pub fn runs_with_means(&self) -> u64 {
        self.counts[0].values.count
    }

    /// The number of runs that [`Summary::over_time`] draws on.
    pub fn traced_runs(&self) -> u64 {
        self.traces.len() as u64
    }

    pub fn traced_runs_stopped_early(&self) -> u64 {
        self.traces.iter().filter(|trace| trace.is_short).count() as u64
    }

    /// The median period and lag of the runs that have a cycle. A mean could fall between two
    /// kinds of cycle, at a value that no run has.
    pub fn cycle(&self) -> Option<[f64; 2]> {
        let [period, lag] = self.cycles.each_ref().map(|counts| {
            let mut passed = 0;
            let middle = counts.iter().find(|(_, count)| {
                passed += **count;
                2 * passed >= self.cycling_runs
            });
            middle.map(|(&hundredths, _)| hundredths as f64 / 100.0)
        });
        Some([period?, lag?])
    }

    /// One series at up to about `most_points` turns. The list ends where fewer than a tenth of the
    /// runs are left, as a mean of so few would mislead.
    pub fn over_time(&self, name: &str, most_points: usize, band: Band) -> Vec<Spread> {
        let Some(series) = self.series_named(name) else { return Vec::new() };
        let width = self.model.series_count();
        let stride_for = |trace: &Trace| {
            trace.stride * (trace.rows.len() / width).div_ceil(most_points).next_power_of_two()
        };
        let stride = self.traces.iter().map(stride_for).max().unwrap_or(1);
        let at = |turn: usize| {
            let reached = self.traces.iter().filter_map(|trace| {
                let shift = trace.stride.ilog2();
                let rest =
                    trace.rows.get((turn >> shift) * width..).filter(|rest| !rest.is_empty())?;
                Some(column_mean(&rest[..rest.len().min((stride >> shift) * width)], width, series))
            });
            let mut counts: Vec<u32> = reached.collect();
            let runs = counts.len();
            (runs > 0 && runs * 10 >= self.traces.len()).then(|| Spread {
                turn,
                mean: counts.iter().map(|&count| u64::from(count)).sum::<u64>() as f64
                    / runs as f64,
                band: band.around(&mut counts),
            })
        };
        (0..).step_by(stride).map_while(at).collect()
    }
}
