//! Solves the Lotka-Volterra equations.
//!
//! With a and b the logarithms of the prey and the predators over their equilibrium counts, the
//! equations are a' = α(1 - e^b) and b' = γ(e^a - 1). In that form no count can go below zero.

use ivp::prelude::{FirstOrderSystem, Ivp, Method};

/// This is enough for hundreds of cycles, and soon ends a trial of absurd rates.
const MOST_STEPS: usize = 20_000;

#[derive(Clone, Copy)]
pub struct Rates {
    pub alpha: f64,
    pub gamma: f64,
}

impl FirstOrderSystem for Rates {
    fn derivative(&self, _time: f64, logs: &[f64], change: &mut [f64]) {
        change[0] = -self.alpha * logs[1].exp_m1();
        change[1] = self.gamma * logs[0].exp_m1();
    }
}

impl Rates {
    /// Returns a and b at each of `times`, which rise from 0. The method is Dormand and Prince's.
    pub fn solve(self, start: [f64; 2], times: &[f64]) -> Option<Vec<[f64; 2]>> {
        let problem = Ivp::first_order(&self, 0.0, *times.last()?, &start).method(Method::DOP853);
        let problem = problem.rtol(1e-10).atol(1e-10).max_steps(MOST_STEPS).t_eval(times.to_vec());
        let solution = problem.solve().ok().filter(|solution| solution.y.len() == times.len())?;
        Some(solution.y.iter().map(|logs| [logs[0], logs[1]]).collect())
    }
}

/// One lap of a closed orbit, at evenly spaced times from the prey's peak.
pub struct Orbit {
    pub period: f64,
    pub points: Vec<[f64; 2]>,
}

impl Orbit {
    pub const POINTS: usize = 256;

    /// The orbit on which γ(e^a - 1 - a) + α(e^b - 1 - b), which never changes, is `energy`.
    pub fn new(rates: Rates, energy: f64) -> Option<Self> {
        let peaks = (0..2000).map(|step| 1e-4 * 1.006_f64.powi(step));
        let start = [peaks.into_iter().find(|&peak| rates.gamma * height(peak) >= energy)?, 0.0];
        let evenly = |length: f64, count: usize| -> Vec<f64> {
            (0..count).map(|index| length * index as f64 / count as f64).collect()
        };
        // A small orbit takes 2π/√(αγ), and a large one takes longer in step with its energy.
        let longest =
            10.0 / (rates.alpha * rates.gamma).sqrt() + 3.0 * energy / (rates.alpha * rates.gamma);
        let times = evenly(longest, 4000);
        let laps = rates.solve(start, &times)?;
        let closes = laps.windows(2).position(|pair| pair[0][1] < 0.0 && pair[1][1] >= 0.0)?;
        let period = times[closes + 1];
        Some(Self { period, points: rates.solve(start, &evenly(period, Self::POINTS))? })
    }
}

/// One species' part of the energy, for each unit of its rate.
pub fn height(log: f64) -> f64 {
    log.exp_m1() - log
}
