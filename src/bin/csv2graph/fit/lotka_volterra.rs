//! The Lotka-Volterra model: x' = αx - βxy, y' = δxy - γy.
//!
//! The sum of squares has a false minimum for every wrong number of cycles, so the starts come from
//! a search. The counts' means and spreads give an orbit, which is tried at every speed and phase.

use super::observations::{Fit, NoFit, Observations};
use super::optimiser::minimise;
use super::orbit::{Orbit, Rates, height};
use greenfly::stats::Run;

const MOST_ROWS: usize = 4000;
/// The search looks at this many rows, for up to so many cycles, in steps of a fifth of a cycle.
const SEARCH_ROWS: usize = 1000;
const MOST_CYCLES: usize = 200;
const SPEEDS_A_CYCLE: usize = 5;
const PHASES: usize = 16;
const BEST_STARTS: usize = 4;

/// Fits the four rates and the starting counts to a prey's series and a predator's.
pub fn lotka_volterra(run: &Run, pair: [usize; 2]) -> Result<Fit, NoFit> {
    let seen = Observations::new(run, pair, MOST_ROWS)?;
    let best = minimise(&seen, solve, starts(&seen).ok_or(NoFit::Failed)?)?;
    let [alpha, gamma] = [0, 1].map(|at| best[at].exp() / seen.duration);
    let [prey, predators] = [0, 1].map(|at| best[2 + at].exp() * seen.means[at]);
    let parameters = vec![
        ("alpha", alpha),
        ("beta", alpha / predators),
        ("gamma", gamma),
        ("delta", gamma / prey),
    ];
    seen.fit(parameters, |times| solve(&best, times))
}

/// The parameters are the logarithms of α and γ, the equilibrium counts, and the starting counts
/// over those.
fn solve(parameters: &[f64], times: &[f64]) -> Option<Vec<[f64; 2]>> {
    let &[alpha, gamma, prey, predators, a, b] = parameters else { return None };
    let mut logs = Rates { alpha: alpha.exp(), gamma: gamma.exp() }.solve([a, b], times)?;
    logs.iter_mut().for_each(|row| *row = [row[0] + prey, row[1] + predators]);
    Some(logs)
}

fn starts(seen: &Observations<2>) -> Option<Vec<Vec<f64>>> {
    let mean = |index: usize, of: fn(f64) -> f64| {
        seen.logs_of(index).map(of).sum::<f64>() / seen.logs_of(index).count() as f64
    };
    // Over whole cycles the mean counts are the equilibrium, and γ<a(e^a - 1)> = α<b(e^b - 1)>.
    let [prey, predators] = [0, 1].map(|index| mean(index, |log| log * log.exp_m1()));
    let ratio = (prey / predators).sqrt();
    let rates = Rates { alpha: ratio, gamma: 1.0 / ratio };
    let orbit = Orbit::new(rates, rates.gamma * mean(0, height) + rates.alpha * mean(1, height))?;

    let most = (seen.times.len() / 3).clamp(2, MOST_CYCLES);
    let speeds = (1..=most * SPEEDS_A_CYCLE).map(|step| step as f64 / SPEEDS_A_CYCLE as f64);
    let trials: Vec<Trial> = speeds.filter_map(|cycles| best_phase(seen, &orbit, cycles)).collect();
    let mut dips: Vec<&Trial> = trials
        .windows(3)
        .filter(|near| near[1].misfit <= near[0].misfit.min(near[2].misfit))
        .map(|near| &near[1])
        .collect();
    dips.sort_by(|a, b| a.misfit.total_cmp(&b.misfit));
    // With under one cycle the means are far from the equilibrium, so slow orbits are always tried.
    let chosen = dips.into_iter().take(BEST_STARTS).chain(trials.iter().step_by(2).take(3));
    let start = |trial: &Trial| {
        let (speed, [a, b]) = (trial.cycles * orbit.period, orbit.points[trial.place(0.0)]);
        vec![(rates.alpha * speed).ln(), (rates.gamma * speed).ln(), 0.0, 0.0, a, b]
    };
    Some(chosen.map(start).collect())
}

/// An orbit that is gone round `cycles` times, and is at the point `phase` halfway through.
struct Trial {
    cycles: f64,
    phase: usize,
    misfit: f64,
}

impl Trial {
    fn place(&self, time: f64) -> usize {
        // Whole laps are added to keep the number above zero.
        let laps = (time - 0.5) * self.cycles + MOST_CYCLES as f64;
        ((laps * Orbit::POINTS as f64) as usize + self.phase) % Orbit::POINTS
    }
}

fn best_phase(seen: &Observations<2>, orbit: &Orbit, cycles: f64) -> Option<Trial> {
    let stride = seen.times.len().div_ceil(SEARCH_ROWS);
    let trial = |index: usize| {
        let mut trial = Trial { cycles, phase: index * Orbit::POINTS / PHASES, misfit: 0.0 };
        for row in (0..seen.times.len()).step_by(stride) {
            let (logs, point) = (seen.logs[row], orbit.points[trial.place(seen.times[row])]);
            // `max` turns a gap's NaN into 0.
            let square = |index: usize| {
                ((logs[index] - point[index]) * (logs[index] - point[index])).max(0.0)
            };
            trial.misfit += square(0) + square(1);
        }
        trial
    };
    (0..PHASES).map(trial).min_by(|a, b| a.misfit.total_cmp(&b.misfit))
}
