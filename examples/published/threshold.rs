//! Finds a threshold from the bending of a count with time.
//!
//! At a threshold the count falls as a power of time, which is a straight line on log scales. On one
//! side the line bends down, and on the other up, so no exponent needs to be known. Where one is
//! given, the threshold is instead where the end of the line has that slope.

use anyhow::{Result, ensure};
use greenfly::Simulation;
use greenfly::model::Model;
use rayon::prelude::*;

use crate::estimate::{Estimate, Parabola, mean};
use crate::processes::Process;

/// Five values of a process's parameter, played at one time step.
pub struct Scan {
    pub step: f64,
    middle: f64,
    process: &'static Process,
    /// For each value and each world, the count at each turn.
    counts: Vec<Vec<Vec<f64>>>,
}

impl Scan {
    pub fn all_of(process: &'static Process) -> Result<Vec<Self>> {
        let mut scans = Vec::new();
        let mut first_seed = 0;
        for &(step, middle) in process.scans {
            let mut scan = Self { step, middle, process, counts: Vec::new() };
            let turns = (process.duration / step).round() as u64;
            for place in -2..=2 {
                let model = Model::from_toml(&(process.model)(scan.value_at(place.into()), step))?;
                let seeds = (first_seed..first_seed + process.worlds).into_par_iter();
                scan.counts
                    .push(seeds.map(|seed| play(&model, seed, turns)).collect::<Result<_>>()?);
                first_seed += process.worlds;
            }
            ensure!(
                scan.zero(scan.turns(), None).abs() <= 2.0,
                "{}, at a step of {step}: the departures {:.3?} do not pass through 0",
                process.name,
                scan.departures(scan.turns(), None)
            );
            scans.push(scan);
        }
        Ok(scans)
    }

    pub fn turns(&self) -> usize {
        self.counts[0][0].len() - 1
    }

    /// The threshold, as the turns up to `last` show it.
    pub fn threshold(&self, last: usize) -> Estimate {
        self.jackknife(|left_out| self.value_at(self.zero(last, left_out)))
    }

    /// The power of time with which the count falls at the threshold.
    pub fn exponent(&self) -> Estimate {
        self.jackknife(|left_out| {
            let logs = self.logs(self.turns(), left_out);
            let slopes = logs.map(|[early, _, late]| (early - late) / 16_f64.ln());
            Parabola::through(slopes).at(self.zero(self.turns(), left_out))
        })
    }

    /// The mean count, over the worlds of one value, in the second half of the turns up to `last`.
    pub fn mean_count(&self, value: usize, last: usize, left_out: Option<usize>) -> f64 {
        let worlds = self.counts[value].iter().enumerate();
        let kept = worlds.filter(|(world, _)| Some(*world) != left_out);
        mean(&kept.map(|(_, counts)| mean(&counts[last / 2..=last])).collect::<Vec<_>>())
    }

    fn value_at(&self, place: f64) -> f64 {
        self.middle + place * self.process.spacing
    }

    /// For each value, the log of the count at three times, each four times the one before.
    fn logs(&self, last: usize, left_out: Option<usize>) -> [[f64; 3]; 5] {
        std::array::from_fn(|value| {
            [last / 16, last / 4, last].map(|turn| self.mean_count(value, turn, left_out).ln())
        })
    }

    /// For each value, how far the line is from what it would be at the threshold.
    fn departures(&self, last: usize, left_out: Option<usize>) -> [f64; 5] {
        self.logs(last, left_out).map(|[early, middle, late]| match self.process.exponent {
            None => early - 2.0 * middle + late,
            Some(exponent) => late - middle + exponent * 4_f64.ln(),
        })
    }

    fn zero(&self, last: usize, left_out: Option<usize>) -> f64 {
        Parabola::through(self.departures(last, left_out)).zero()
    }

    fn jackknife(&self, figure: impl Fn(Option<usize>) -> f64) -> Estimate {
        let without: Vec<f64> = (0..self.counts[0].len()).map(Some).map(&figure).collect();
        Estimate::by_jackknife(figure(None), &without)
    }
}

/// Returns the first species' count at each turn.
fn play(model: &Model, seed: u64, turns: u64) -> Result<Vec<f64>> {
    let mut world = Simulation::builder().model(model.clone()).seed(seed).build()?;
    world.run(turns)?;
    let mut counts: Vec<f64> = world.table().map(|counts| counts[0].into()).collect();
    counts.resize(turns as usize + 1, 0.0);
    Ok(counts)
}
