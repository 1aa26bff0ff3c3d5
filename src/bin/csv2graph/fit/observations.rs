//! The counts that a model is fitted to, and how well it fits them.

use greenfly::stats::Run;

/// A fitted curve is drawn through this many points.
const CURVE_POINTS: u32 = 4000;
/// A fit is poor if it explains less of the variation than this.
const POOR_BELOW: f64 = 0.7;

#[derive(Clone, Debug)]
pub struct Fit {
    /// Rates are per unit of the run's time.
    pub parameters: Vec<(&'static str, f64)>,
    /// The share of the logarithms' variation about each series' mean that the curves explain.
    pub r_squared: f64,
    /// The run's series that were fitted. `curves` has them in this order.
    pub series: Vec<usize>,
    pub curves: Run,
    /// The number of counts that were left out, as they have no logarithm.
    pub zeros: usize,
    /// Of a long run, only one row in so many is used.
    pub stride: usize,
}

impl Fit {
    pub fn is_poor(&self) -> bool {
        self.r_squared < POOR_BELOW
    }
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum NoFit {
    #[error("a fit needs at least {} counts above zero in each series", FEWEST_COUNTS)]
    TooFewCounts,
    #[error("a series never changes, so there is nothing to fit")]
    Flat,
    #[error("no curve of the model follows these counts")]
    Failed,
}

const FEWEST_COUNTS: usize = 4;

/// The scales are chosen so that the numbers are near 1 in any units.
pub struct Observations<const N: usize> {
    /// They rise from 0 to 1.
    pub times: Vec<f64>,
    /// At each time, the logarithm of each count over its series' mean, or NaN for a gap.
    pub logs: Vec<[f64; N]>,
    pub means: [f64; N],
    /// The length of time, in the run's units, that is scaled to 1.
    pub duration: f64,
    start: f64,
    series: [usize; N],
    zeros: usize,
    stride: usize,
}

impl<const N: usize> Observations<N> {
    pub fn new(run: &Run, series: [usize; N], most_rows: usize) -> Result<Self, NoFit> {
        let counts =
            |row: &[f64]| series.map(|series| Some(row[series + 1]).filter(|&count| count > 0.0));
        let usable = || run.rows().filter(|row| counts(row).iter().any(Option::is_some));
        let stride = usable().count().div_ceil(most_rows).max(1);
        let rows: Vec<&[f64]> = usable().step_by(stride).collect();
        let mut means = [0.0; N];
        for (index, mean) in means.iter_mut().enumerate() {
            let values: Vec<f64> = rows.iter().filter_map(|row| counts(row)[index]).collect();
            if values.len() < FEWEST_COUNTS {
                return Err(NoFit::TooFewCounts);
            } else if values.iter().all(|&value| value == values[0]) {
                return Err(NoFit::Flat);
            }
            *mean = values.iter().sum::<f64>() / values.len() as f64;
        }
        let (start, duration) = (rows[0][0], rows[rows.len() - 1][0] - rows[0][0]);
        let logs = |row: &&[f64]| {
            std::array::from_fn(|index| {
                counts(row)[index].map_or(f64::NAN, |count| count.ln() - means[index].ln())
            })
        };
        let zeros_of = |&series: &usize| run.points(series).filter(|point| point.1 <= 0.0).count();
        Ok(Self {
            times: rows.iter().map(|row| (row[0] - start) / duration).collect(),
            logs: rows.iter().map(logs).collect(),
            zeros: series.iter().map(zeros_of).sum(),
            means,
            duration,
            start,
            series,
            stride,
        })
    }

    /// The logarithms of one series, without its gaps.
    pub fn logs_of(&self, index: usize) -> impl Iterator<Item = f64> {
        self.logs.iter().map(move |row| row[index]).filter(|log| !log.is_nan())
    }

    pub fn count(&self) -> usize {
        (0..N).map(|index| self.logs_of(index).count()).sum()
    }

    /// `model` has a row of logarithms for each time.
    pub fn residuals(&self, model: &[[f64; N]]) -> impl Iterator<Item = f64> {
        let pairs = self.logs.as_flattened().iter().zip(model.as_flattened());
        pairs.filter(|(seen, _)| !seen.is_nan()).map(|(seen, expected)| seen - expected)
    }

    /// Describes the fit of `model`, which gives the logarithms at any rising times from 0 to 1.
    pub fn fit(
        &self,
        parameters: Vec<(&'static str, f64)>,
        model: impl Fn(&[f64]) -> Option<Vec<[f64; N]>>,
    ) -> Result<Fit, NoFit> {
        let variation = |index: usize| {
            let mean = self.logs_of(index).sum::<f64>() / self.logs_of(index).count() as f64;
            self.logs_of(index).map(|log| (log - mean).powi(2)).sum::<f64>()
        };
        let expected = model(&self.times).ok_or(NoFit::Failed)?;
        let unexplained: f64 = self.residuals(&expected).map(|residual| residual * residual).sum();
        let r_squared = 1.0 - unexplained / (0..N).map(variation).sum::<f64>();
        if !r_squared.is_finite() || parameters.iter().any(|(_, value)| !value.is_finite()) {
            return Err(NoFit::Failed);
        }
        let times: Vec<f64> =
            (0..=CURVE_POINTS).map(|at| f64::from(at) / f64::from(CURVE_POINTS)).collect();
        let mut cells = Vec::new();
        for (time, logs) in times.iter().zip(model(&times).ok_or(NoFit::Failed)?) {
            cells.push(self.start + time * self.duration);
            cells.extend(logs.iter().zip(self.means).map(|(log, mean)| mean * log.exp()));
        }
        Ok(Fit {
            parameters,
            r_squared,
            series: self.series.into(),
            curves: Run::new(cells, N + 1),
            zeros: self.zeros,
            stride: self.stride,
        })
    }
}
