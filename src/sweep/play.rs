//! Plays one run, and measures it at the turns that the sweep reports.

use anyhow::Result;

use super::measure::recorded_id;
use super::plan::RunSpec;
use super::result::{Measured, RunResult};
use crate::machine::reserve;
use crate::model::MeasureId;
use crate::simulation::{Setup, Simulation};

pub struct Run {
    spec: RunSpec,
    simulation: Simulation,
    /// The measures that this run's model records.
    ids: Vec<MeasureId>,
    /// For each of the plan's measures, its place in `ids`, if it has one.
    places: Vec<Option<usize>>,
    /// The values for `series.csv` so far, a row of `ids` after another.
    rows: Vec<Option<f64>>,
}

impl Run {
    /// `setup` is that of the run's combination, and `measures` are the plan's.
    pub fn start(spec: RunSpec, setup: &Setup, measures: &[String]) -> Result<Self> {
        let (mut ids, mut places) = (Vec::new(), Vec::new());
        for id in measures.iter().map(|name| recorded_id(setup.model(), name)) {
            places.push(id.map(|_| ids.len()));
            ids.extend(id);
        }
        // Measuring the grid takes as long as many turns, so the log is not to do it at each.
        let simulation = Simulation::start_recording(setup.with_seed(spec.seed), Vec::new(), 1)?;
        let mut run = Self { spec, simulation, ids, places, rows: Vec::new() };
        let Some(saved) = setup.saved.as_ref().map(|file| &file.world) else { return Ok(run) };
        // The turns before a saved world's own are not played, so they have only what it recorded.
        while let Some(turn) = run.next_row().filter(|&turn| turn < saved.turn()) {
            let recorded = |id: &MeasureId| {
                let column = saved.measures.iter().position(|known| known == id)?;
                let value = saved.measured.get(turn as usize * saved.measures.len() + column);
                value.copied().filter(|value| !value.is_nan())
            };
            reserve(&mut run.rows, run.ids.len())?;
            run.rows.extend(run.ids.iter().map(recorded));
        }
        Ok(run)
    }

    /// The next turn that is to be measured for `series.csv`.
    fn next_row(&self) -> Option<u64> {
        Some(self.spec.series_step? * self.rows.len().checked_div(self.ids.len())? as u64)
    }

    /// Plays on. It gives the result at the run's end, or `None` if `should_pause` says so first.
    pub fn advance(
        &mut self,
        should_pause: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<RunResult>> {
        loop {
            let (next_row, last_turn) = (self.next_row(), self.spec.turns);
            let target = next_row.map_or(last_turn, |turn| turn.min(last_turn));
            self.simulation.play_towards(target, should_pause, |_| {})?;
            let world = self.simulation.world();
            let row = (next_row == Some(world.turn())).then(|| world.measure(&self.ids));
            reserve(&mut self.rows, row.as_ref().map_or(0, Vec::len))?;
            self.rows.extend(row.iter().flatten());
            if world.turn() >= last_turn || self.simulation.is_at_end() {
                return Ok(Some(self.result(&row.unwrap_or_else(|| world.measure(&self.ids)))));
            }
            if should_pause() {
                return Ok(None);
            }
        }
    }

    fn result(&self, last_values: &[Option<f64>]) -> RunResult {
        let measured = |place: usize| Measured {
            last: last_values[place],
            rows: self.rows.iter().skip(place).step_by(self.ids.len()).copied().collect(),
        };
        let measures = self.places.iter().map(|place| place.map(measured).unwrap_or_default());
        let result = RunResult::new(&self.spec, self.simulation.log());
        RunResult { measures: measures.collect(), ..result }
    }
}
