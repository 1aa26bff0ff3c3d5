//! What is kept of one run.

use super::plan::RunSpec;
use crate::simulation::{Outcome, WorldLog};

const MOST_TRACE_POINTS: u64 = 512;

/// The counts are kept as whole numbers, so that no processor rounds them differently.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunResult {
    pub run: u64,
    pub turns: u32,
    /// The last row of the Table.
    pub last: Vec<u32>,
    /// The sum of each of the Table's columns.
    pub sums: Vec<u64>,
    /// The sum of each column over the turns before the burn-in's end. It is empty without one.
    pub burn_in_sums: Vec<u64>,
    /// For each species, the turn at which it died out.
    pub extinct_turns: Vec<Option<u32>>,
    /// The period and the lag after the burn-in, in hundredths of a turn.
    pub cycle: Option<[i64; 2]>,
    /// The first release measured cycles by a method that often misread large worlds.
    pub has_old_cycle: bool,
    /// For some runs, a row of means for each [`RunResult::trace_stride`] turns. Single turns would
    /// not do: they could all fall on the turn when a species breeds.
    pub trace: Vec<u32>,
    /// The rows for `series.csv`, one after another.
    pub rows: Vec<u32>,
    /// There is one for each of the plan's measures.
    pub measures: Vec<Measured>,
}

/// One measure in one run. A value that does not exist, such as the mean of no creatures, is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measured {
    /// The value at the run's last turn.
    pub last: Option<f64>,
    /// The value in each of the run's rows of `series.csv`.
    pub rows: Vec<Option<f64>>,
}

fn column_sum(rows: &[u32], width: usize, series: usize) -> u64 {
    rows.chunks_exact(width).map(|row| u64::from(row[series])).sum()
}

/// The mean of one series, over rows of `width` counts.
pub fn column_mean(rows: &[u32], width: usize, series: usize) -> u32 {
    if rows.len() == width {
        return rows[series];
    }
    (column_sum(rows, width, series) as f64 / (rows.len() / width) as f64).round_ties_even() as u32
}

impl RunResult {
    pub fn new(spec: &RunSpec, log: &WorldLog) -> Self {
        let (history, turns, width) = (&log.history, log.history.turns(), log.history.width());
        let pair = log.start.model.cycle_pair();
        let cycle = pair.and_then(|pair| history.cycle_from(spec.burn_in, pair).ok());
        let mut result = Self {
            run: spec.run,
            turns: turns as u32,
            last: history.last().to_vec(),
            sums: (0..width).map(|series| history.statistics(series).sum).collect(),
            extinct_turns: (0..log.model().species.len())
                .map(|species| log.extinction(species, turns).map(|turn| turn as u32))
                .collect(),
            cycle: cycle
                .map(|cycle| [cycle.period, cycle.lag].map(|turns| (100.0 * turns).round() as i64)),
            ..Self::default()
        };
        let all_rows = history.counts(0..=turns);
        if spec.is_traced {
            let blocks = all_rows.chunks(result.trace_stride() * width);
            result.trace = blocks
                .flat_map(|rows| (0..width).map(move |series| column_mean(rows, width, series)))
                .collect();
        }
        if spec.burn_in > 0 {
            let early = history.counts(0..=spec.burn_in - 1);
            result.burn_in_sums =
                (0..width).map(|series| column_sum(early, width, series)).collect();
        }
        result.rows = match spec.series_step {
            None => Vec::new(),
            Some(1) => all_rows.to_vec(),
            Some(step) => {
                all_rows.chunks(width).step_by(step as usize).flatten().copied().collect()
            }
        };
        result
    }

    /// The stride is a power of two, so that runs of different lengths have turns in common.
    pub fn trace_stride(&self) -> usize {
        (u64::from(self.turns) + 1).div_ceil(MOST_TRACE_POINTS).next_power_of_two() as usize
    }

    /// The mean count from the end of the burn-in on. It is `None` if the run stopped before that.
    pub fn mean(&self, series: usize, burn_in: u64) -> Option<f64> {
        let rows = u64::from(self.turns).checked_sub(burn_in)? + 1;
        let sum = self.sums[series].checked_sub(*self.burn_in_sums.get(series).unwrap_or(&0))?;
        Some(sum as f64 / rows as f64)
    }

    /// Which species died out, other than those `ignored`, and the turn at which the first did.
    pub fn extinction(&self, ignored: &[usize]) -> (Outcome, Option<u32>) {
        let turns = self.extinct_turns.iter().enumerate();
        let counted = turns.filter(|(species, turn)| turn.is_some() && !ignored.contains(species));
        let outcome = Outcome::of(counted.clone().map(|(species, _)| species));
        (outcome, counted.filter_map(|(_, turn)| *turn).min())
    }
}
