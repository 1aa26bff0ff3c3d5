//! Least squares by the Levenberg-Marquardt method, from several starts.

use rmpfit::{MPConfig, MPFitter, MPPar, MPResult};

use super::observations::{NoFit, Observations};

/// Each start gets a few steps, and only the best goes on to the end.
const TRIAL_STEPS: usize = 15;
const FINAL_STEPS: usize = 150;
/// The parameters are logarithms. Where the counts do not settle one, it stops this far from its start.
const FURTHEST: f64 = 12.0;
/// Where a model cannot be solved, residuals of this size turn the search back.
const PENALTY: f64 = 1e3;

/// Gives the logarithms that some parameters lead to at some times, unless they cannot be found.
pub type Model<const N: usize> = fn(&[f64], &[f64]) -> Option<Vec<[f64; N]>>;

struct Problem<'a, const N: usize> {
    seen: &'a Observations<N>,
    model: Model<N>,
    bounds: Vec<MPPar>,
    config: MPConfig,
}

impl<const N: usize> MPFitter for Problem<'_, N> {
    fn eval(&mut self, parameters: &[f64], residuals: &mut [f64]) -> MPResult<()> {
        residuals.fill(PENALTY);
        let expected = (self.model)(parameters, &self.seen.times).unwrap_or_default();
        for (place, residual) in residuals.iter_mut().zip(self.seen.residuals(&expected)) {
            *place = if residual.is_finite() { residual } else { PENALTY };
        }
        Ok(())
    }

    fn number_of_points(&self) -> usize {
        self.seen.count()
    }

    fn config(&self) -> &MPConfig {
        &self.config
    }

    fn parameters(&self) -> &[MPPar] {
        &self.bounds
    }
}

/// Returns the parameters with the least sum of squares.
pub fn minimise<const N: usize>(
    seen: &Observations<N>,
    model: Model<N>,
    starts: Vec<Vec<f64>>,
) -> Result<Vec<f64>, NoFit> {
    let improve = |mut parameters: Vec<f64>, max_iter: usize| {
        let bound = |&start: &f64| MPPar {
            limited_low: true,
            limited_up: true,
            limit_low: start - FURTHEST,
            limit_up: start + FURTHEST,
            // The step for derivatives must be well above the solver's own error.
            step: 1e-6,
            ..MPPar::new()
        };
        let config = MPConfig { max_iter, ftol: 1e-9, step_factor: 1.0, ..MPConfig::new() };
        let mut problem =
            Problem { seen, model, bounds: parameters.iter().map(bound).collect(), config };
        let status = problem.mpfit(&mut parameters).ok()?;
        Some((status.best_norm, parameters))
    };
    let starts = starts.into_iter().filter(|start| start.iter().all(|value| value.is_finite()));
    let trials = starts.filter_map(|start| improve(start, TRIAL_STEPS));
    let (_, best) = trials.min_by(|a, b| a.0.total_cmp(&b.0)).ok_or(NoFit::Failed)?;
    Ok(improve(best.clone(), FINAL_STEPS).map_or(best, |(_, better)| better))
}
