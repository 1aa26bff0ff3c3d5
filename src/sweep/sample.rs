//! The values that some runs gave for one quantity, and whether their mean can be compared.

use crate::stats::Moments;

/// A mean is compared only if at most one run in this many falls short. If none could, a single
/// unlucky run in a thousand would silence the report.
pub const RUNS_PER_SHORT_RUN: u64 = 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub values: Moments,
    pub runs: u64,
    /// The runs that have no value, or one from fewer turns than the sweep asks for.
    pub short_runs: u64,
    /// The runs whose value is only a lower bound, as they were still going at the last turn.
    pub censored_runs: u64,
    /// The runs that stopped early with a value that no later turn could have changed.
    pub settled_runs: u64,
}

impl Sample {
    pub fn add(&mut self, value: Option<f64>, is_short: bool) {
        self.runs += 1;
        self.short_runs += u64::from(is_short || value.is_none());
        value.into_iter().for_each(|value| self.values.add(value));
    }

    pub fn merged(self, other: Self) -> Self {
        Self {
            values: self.values.merged(other.values),
            runs: self.runs + other.runs,
            short_runs: self.short_runs + other.short_runs,
            censored_runs: self.censored_runs + other.censored_runs,
            settled_runs: self.settled_runs + other.settled_runs,
        }
    }

    pub fn total(samples: &[Self]) -> Self {
        samples.iter().copied().fold(Self::default(), Self::merged)
    }

    /// Whether the mean is of nearly all the runs, over all the turns.
    pub fn is_comparable(&self) -> bool {
        self.runs > 0 && !self.falls_short()
    }

    pub fn falls_short(&self) -> bool {
        self.short_runs * RUNS_PER_SHORT_RUN > self.runs
    }

    pub fn short_share(&self) -> f64 {
        self.short_runs as f64 / self.runs.max(1) as f64
    }
}
