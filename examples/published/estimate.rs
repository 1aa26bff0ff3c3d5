//! Figures with their standard errors, and the fits that give them.

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl Estimate {
    pub fn of_mean(values: &[f64]) -> Self {
        let (value, count) = (mean(values), values.len() as f64);
        Self { value, error: (squared_deviations(values) / (count * (count - 1.0))).sqrt() }
    }

    /// The jackknife: `without` holds the value as it is with each sample left out in turn.
    pub fn by_jackknife(value: f64, without: &[f64]) -> Self {
        let count = without.len() as f64;
        Self { value, error: (squared_deviations(without) * (count - 1.0) / count).sqrt() }
    }

    /// The value at 0 of the least-squares line through independent estimates. One estimate is
    /// returned as it is.
    pub fn at_zero(points: &[(f64, Self)]) -> Self {
        if let [(_, only)] = points {
            return *only;
        }
        let places: Vec<f64> = points.iter().map(|(place, _)| *place).collect();
        let (centre, spread) = (mean(&places), squared_deviations(&places));
        let weight = |place: f64| 1.0 / places.len() as f64 - centre * (place - centre) / spread;
        let variance = points.iter().map(|(place, point)| (weight(*place) * point.error).powi(2));
        Self {
            value: points.iter().map(|(place, point)| weight(*place) * point.value).sum(),
            error: variance.sum::<f64>().sqrt(),
        }
    }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn squared_deviations(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|value| (value - mean).powi(2)).sum()
}

/// The least-squares parabola through five values at -2, -1, 0, 1 and 2.
pub struct Parabola([f64; 3]);

impl Parabola {
    pub fn through([a, b, c, d, e]: [f64; 5]) -> Self {
        let square = (2.0 * (a + e - c) - b - d) / 14.0;
        Self([(a + b + c + d + e) / 5.0 - 2.0 * square, (2.0 * (e - a) + d - b) / 10.0, square])
    }

    pub fn at(&self, place: f64) -> f64 {
        self.0[0] + place * (self.0[1] + place * self.0[2])
    }

    /// The zero that is nearest to the middle value. It is not a number if there is none.
    pub fn zero(&self) -> f64 {
        let [constant, slope, square] = self.0;
        -2.0 * constant / (slope + (slope * slope - 4.0 * square * constant).sqrt().copysign(slope))
    }
}
