//! Logistic growth: x' = rx(1 - x/K).

use super::observations::{Fit, NoFit, Observations};
use super::optimiser::minimise;
use greenfly::stats::Run;

const MOST_ROWS: usize = 50_000;

/// Fits r, K and the starting count to one series.
pub fn logistic(run: &Run, series: usize) -> Result<Fit, NoFit> {
    let seen = Observations::new(run, [series], MOST_ROWS)?;
    let (first, last) = (seen.logs[0][0], seen.logs[seen.logs.len() - 1][0]);
    let start = |rate: f64| vec![rate.ln(), last + 0.1, first];
    let best = minimise(&seen, solve, [1.0, 5.0, 20.0, 100.0, 2000.0].map(start).into())?;
    let parameters =
        vec![("r", best[0].exp() / seen.duration), ("K", best[1].exp() * seen.means[0])];
    seen.fit(parameters, |times| solve(&best, times))
}

/// The parameters are the logarithms of r, K and the starting count.
fn solve(parameters: &[f64], times: &[f64]) -> Option<Vec<[f64; 1]>> {
    let &[rate, capacity, start] = parameters else { return None };
    let (rate, excess) = (rate.exp(), (capacity - start).exp_m1());
    Some(times.iter().map(|time| [capacity - (excess * (-rate * time).exp()).ln_1p()]).collect())
}
