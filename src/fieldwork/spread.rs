//! The summary and the histogram of many estimates.

use crate::stats::Moments;

/// The estimates that have a value, in order.
pub struct Spread(Vec<f64>);

/// The bars of a histogram. The first is centred on 0, and the last also holds all beyond it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bins {
    pub width: f64,
    pub count: usize,
}

impl Spread {
    pub fn of(estimates: &[Option<f64>]) -> Self {
        let mut values: Vec<f64> = estimates.iter().flatten().copied().collect();
        values.sort_by(f64::total_cmp);
        Self(values)
    }

    pub fn mean(&self) -> Option<f64> {
        Moments::of(self.0.iter().copied()).mean()
    }

    /// The range that holds the middle 95%.
    pub fn middle(&self) -> Option<[f64; 2]> {
        let outside = self.0.len() / 40;
        Some([*self.0.get(outside)?, self.0[self.0.len() - 1 - outside]])
    }

    pub fn histogram(&self, Bins { width, count }: Bins) -> Vec<u32> {
        let mut bars = vec![0; count];
        for value in &self.0 {
            // Without the small nudge, rounding errors would share out values on a bar's edge.
            bars[((value / width + 0.500_001) as usize).min(count - 1)] += 1;
        }
        bars
    }
}

impl Bins {
    /// The axis reaches twice the truth, so that most surveys of one world share it, and further if
    /// the spreads need it. Estimates come in steps of `grain`, and each bar holds as many steps.
    pub fn to_fit(spreads: &[Spread], truth: u32, grain: f64) -> Self {
        let highest = spreads.iter().filter_map(Spread::middle).map(|[_, high]| high);
        let top = highest.fold(2.0 * f64::from(truth.max(1)), f64::max);
        let rough = top / 30.0;
        let power = 10_f64.powf(rough.log10().floor());
        let round = [1.0, 2.0, 5.0].into_iter().find(|digit| digit * power >= rough);
        let width = (round.unwrap_or(10.0) * power / grain).round().max(1.0) * grain;
        Self { width, count: (top / width).ceil() as usize + 2 }
    }
}
