//! Plays a small sweep on one thread, a slice of time at a time, and keeps its files in memory.

use anyhow::Result;

use super::columns::Columns;
use super::measure::measure_names;
use super::page;
use super::plan::Plan;
use super::play::Run;
use super::report::Report;
use super::result::RunResult;
use super::summary::Summary;
use crate::simulation::Setup;

pub struct MemorySweep {
    pub plan: Plan,
    /// There is one for each combination.
    setups: Vec<Setup>,
    results: Vec<RunResult>,
    /// The next run, if it has begun.
    playing: Option<Run>,
}

pub struct MemoryReport {
    pub sentences: Vec<String>,
    /// There is one for each combination.
    pub summaries: Vec<Summary>,
    /// Each file's name and text.
    pub files: [(&'static str, String); 3],
}

impl MemorySweep {
    pub fn new(plan: Plan, setups: Vec<Setup>) -> Self {
        let plan = Plan { measures: measure_names(&plan.combinations), ..plan };
        Self { plan, setups, results: Vec::new(), playing: None }
    }

    pub fn finished_runs(&self) -> u64 {
        self.results.len() as u64
    }

    /// Plays until `runs` are finished, or until `should_pause` says so.
    pub fn advance(&mut self, runs: u64, should_pause: &(dyn Fn() -> bool + Sync)) -> Result<()> {
        while self.finished_runs() < runs && !should_pause() {
            let spec = self.plan.spec_of(self.finished_runs());
            let setup = &self.setups[self.plan.combination_of(spec.run)];
            let start = || Run::start(spec, setup, &self.plan.measures);
            let mut run = self.playing.take().map_or_else(start, Ok)?;
            match run.advance(should_pause)? {
                Some(result) => self.results.push(result),
                None => self.playing = Some(run),
            }
        }
        Ok(())
    }

    /// Reports on the runs that are finished.
    pub fn report(&self) -> Result<MemoryReport> {
        let plan = &self.plan;
        let mut summaries = Summary::for_each_combination(plan);
        let (mut runs, columns) = (csv::Writer::from_writer(Vec::new()), Columns::of_runs(plan));
        columns.write_header(&mut runs)?;
        for result in &self.results {
            let (_, combination) = plan.place_of(result.run);
            columns.write_row(&mut runs, combination, result)?;
            summaries[combination].add(plan, result.clone());
        }
        let (report, mut summary) = (Report::new(plan, summaries), Vec::new());
        Columns::write_summaries(&mut summary, plan, &report.summaries)?;
        let files = [
            ("report.html", page::html(&report)?),
            ("summary.csv", String::from_utf8(summary)?),
            ("runs.csv", String::from_utf8(runs.into_inner()?)?),
        ];
        let sentences = [report.sentences(), report.warnings()].concat();
        Ok(MemoryReport { sentences, summaries: report.summaries, files })
    }
}
