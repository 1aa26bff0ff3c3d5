//! The columns of `runs.csv` and `summary.csv`. Each is described once, with its name and its value.

use std::io::Write;

use anyhow::Result;

use super::outcomes::Ending;
use super::plan::{Combination, Plan};
use super::quantity::Quantity;
use super::result::RunResult;
use super::summary::Summary;
use super::words::unused_name;
use crate::model::garden;
use crate::simulation::EngineKind;
use crate::stats::Interval;
use crate::text::{csv_text, decimal};

pub const DIGITS: usize = 10;

/// Gives a cell's text, from the index of the row's combination and the row's results.
type Cell<'a, Row> = Box<dyn Fn(usize, &Row) -> String + 'a>;

/// The columns of a file that has a row for each `Row`.
pub struct Columns<'a, Row> {
    plan: &'a Plan,
    columns: Vec<(String, Cell<'a, Row>)>,
}

fn optional(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

fn real(value: Option<f64>) -> String {
    optional(value.map(|value| decimal(value, DIGITS)))
}

/// Each way for a run to end, with a name that no other has.
fn named_endings(plan: &Plan) -> Vec<(Ending, String)> {
    let mut named: Vec<(Ending, String)> = Vec::new();
    for ending in Ending::all(plan) {
        let name = unused_name(&ending.name(), |name| named.iter().any(|(_, taken)| taken == name));
        named.push((ending, name));
    }
    named
}

impl<'a, Row> Columns<'a, Row> {
    fn has(&self, name: &str) -> bool {
        self.columns.iter().any(|(taken, _)| taken == name)
    }

    /// Adds a column. Species can be named so that two have one name, and the later then gains a number.
    fn add_by_index(&mut self, name: impl ToString, cell: impl Fn(usize, &Row) -> String + 'a) {
        let name = unused_name(&csv_text(&name.to_string()), |name| self.has(name));
        self.columns.push((name, Box::new(cell)));
    }

    /// Adds a setting's column, unless the setting has one already.
    fn add_setting(&mut self, name: &str, cell: impl Fn(&Combination) -> String + 'a) {
        if !self.has(&csv_text(name)) {
            self.add(name, move |combination, _| cell(combination));
        }
    }

    fn add(&mut self, name: impl ToString, cell: impl Fn(&Combination, &Row) -> String + 'a) {
        let combinations = &self.plan.combinations;
        self.add_by_index(name, move |index, row| cell(&combinations[index], row));
    }

    /// Adds a value's column, and one for each end of its interval.
    fn add_interval<T>(
        &mut self,
        name: &str,
        interval: impl Fn(&Row) -> Option<Interval<T>> + Copy + 'a,
        show: fn(Option<T>) -> String,
    ) where
        T: 'a,
    {
        self.add(name, move |_, row| show(interval(row).map(|interval| interval.value)));
        self.add(format!("{name}_low"), move |_, row| {
            show(interval(row).map(|interval| interval.low))
        });
        self.add(format!("{name}_high"), move |_, row| {
            show(interval(row).map(|interval| interval.high))
        });
    }

    /// The columns that say which combination a row is of, and that start both files.
    fn leading(plan: &'a Plan) -> Self {
        let mut columns = Self { plan, columns: Vec::new() };
        columns.add("width", |combination, _| combination.model.size.width.to_string());
        columns.add("height", |combination, _| combination.model.size.height.to_string());
        if !plan.is_of_gardens() {
            columns.add_varied(&[]);
            return columns;
        }
        for (name, id) in garden::sweep_columns() {
            // A timer that is `none` has an empty cell.
            columns.add(name, move |combination, _| {
                optional(combination.model.value(id).parse::<u32>().ok())
            });
        }
        columns
    }

    fn add_varied(&mut self, except: &[&str]) {
        let plan = self.plan;
        for (index, name) in
            plan.varied.iter().enumerate().filter(|(_, name)| !except.contains(&name.as_str()))
        {
            self.add_setting(&name.replace('-', "_"), move |combination| {
                csv_text(&combination.values[index])
            });
        }
    }

    /// Adds the rest of the columns that both files have.
    fn with_trailing(mut self) -> Self {
        self.add_setting("keep_going", |combination| combination.model.keep_going.to_string());
        self.add("start", |combination, _| csv_text(&combination.start));
        self.add_varied(&garden::WITHOUT_SWEEP_COLUMNS);
        let plan = self.plan;
        if plan.design.is_some() {
            self.add_by_index("design_row", |index, _| optional(plan.design_row(index)));
        }
        self
    }

    pub fn write_header(&self, csv: &mut csv::Writer<impl Write>) -> Result<()> {
        Ok(csv.write_record(self.columns.iter().map(|(name, _)| name))?)
    }

    pub fn write_row(
        &self,
        csv: &mut csv::Writer<impl Write>,
        combination: usize,
        row: &Row,
    ) -> Result<()> {
        Ok(csv.write_record(self.columns.iter().map(|(_, cell)| cell(combination, row)))?)
    }
}

impl<'a> Columns<'a, RunResult> {
    pub fn of_runs(plan: &'a Plan) -> Self {
        let (mut columns, endings) = (Self::leading(plan), named_endings(plan));
        columns.add("replicate", |_, run| {
            let (replicate, _) = plan.place_of(run.run);
            (replicate + 1).to_string()
        });
        columns.add("seed", |_, run| plan.seed_of(run.run).to_string());
        columns.add("turns", |_, run| run.turns.to_string());
        columns.add("outcome", move |combination, run| {
            let (outcome, _) = run.extinction(&[]);
            let ending =
                endings.iter().find(|(ending, _)| ending.matches(&combination.model, outcome));
            optional(ending.map(|(_, name)| csv_text(name)))
        });
        columns.add_values(Quantity::counts(plan));
        for series in plan.series() {
            columns.add(format!("final_{}", series.column), move |combination, run| {
                let index = combination.model.names().position(|name| name == series.name);
                optional(index.map(|index| run.last[index]))
            });
        }
        columns.add("extinct_turn", |_, run| optional(run.extinct_turns.iter().flatten().min()));
        for (index, name) in ["period", "lag"].into_iter().enumerate() {
            columns.add(name, move |_, run| {
                optional(run.cycle.map(|cycle| cycle[index] as f64 / 100.0))
            });
        }
        columns = columns.with_trailing();
        if !columns.has("engine") {
            let changes: Vec<Option<u64>> =
                plan.combinations.iter().map(Combination::engine_change).collect();
            columns.add_by_index("engine", move |index, run| match changes[index] {
                Some(turn) if turn < run.turns.into() => EngineKind::General.to_string(),
                _ => plan.combinations[index].engine.to_string(),
            });
        }
        columns.add_values(Quantity::measures(plan));
        columns
    }

    fn add_values(&mut self, quantities: Vec<Quantity>) {
        let plan = self.plan;
        for quantity in quantities {
            let Some(name) = quantity.column() else { continue };
            self.add(name, move |_, run| real(quantity.of_run(plan, run)));
        }
    }
}

impl<'a> Columns<'a, Summary> {
    /// Writes all of `summary.csv`.
    pub fn write_summaries(
        out: &mut dyn Write,
        plan: &'a Plan,
        summaries: &[Summary],
    ) -> Result<()> {
        let (mut csv, columns) = (csv::Writer::from_writer(out), Self::of_summaries(plan));
        columns.write_header(&mut csv)?;
        for (combination, summary) in summaries.iter().enumerate() {
            columns.write_row(&mut csv, combination, summary)?;
        }
        Ok(csv.flush()?)
    }

    fn of_summaries(plan: &'a Plan) -> Self {
        let mut columns = Self::leading(plan);
        columns.add("runs", |_, summary| summary.runs.to_string());
        for (ending, name) in named_endings(plan) {
            columns.add(name, move |combination, summary| {
                summary.all_losses.runs_ending(&ending, &combination.model).to_string()
            });
        }
        columns.add_interval("extinct_share", |summary| summary.all_losses.share(), real);
        columns.add_interval(
            "median_turns",
            |summary| Some(summary.all_losses.lifetimes.median()),
            |turn| optional(turn.flatten()),
        );
        Quantity::counts(plan).iter().for_each(|count| columns.add_mean(count));
        for series in plan.series() {
            columns.add(
                format!("{}_density", series.name.to_lowercase()),
                move |combination, summary| {
                    let mean = summary.counts(&series.name).values.mean();
                    real(mean.map(|mean| mean / combination.model.size.cells() as f64))
                },
            );
        }
        columns.add("cycling_runs", |_, summary| summary.cycling_runs.to_string());
        for (index, name) in ["period", "lag"].into_iter().enumerate() {
            columns.add(name, move |_, summary| {
                optional(summary.cycle().map(|cycle| format!("{:.2}", cycle[index])))
            });
        }
        columns = columns.with_trailing();
        Quantity::counts(plan).iter().for_each(|count| columns.add_ends_of_mean(count));
        if plan.burn_in > 0 {
            columns.add("runs_after_burn_in", |_, summary| summary.runs_with_means().to_string());
        }
        for measure in Quantity::measures(plan) {
            columns.add_mean(&measure);
            columns.add_ends_of_mean(&measure);
            let name = format!("{}_runs", measure.column().unwrap_or_default());
            columns.add(name, move |_, summary| measure.sample(summary).values.count.to_string());
        }
        columns
    }

    fn add_mean(&mut self, quantity: &Quantity) {
        let (Some(name), quantity) = (quantity.column(), quantity.clone()) else { return };
        self.add(name, move |_, summary| real(quantity.unscaled_sample(summary).values.mean()));
    }

    /// Adds the two ends of the mean's interval.
    fn add_ends_of_mean(&mut self, quantity: &Quantity) {
        for (index, end) in ["low", "high"].into_iter().enumerate() {
            let (Some(name), quantity) = (quantity.column(), quantity.clone()) else { return };
            self.add(format!("{name}_{end}"), move |_, summary| {
                let interval = quantity.unscaled_sample(summary).values.interval();
                real(interval.map(|interval| [interval.low, interval.high][index]))
            });
        }
    }
}
