//! The mean and spread of values that arrive one at a time, and tests between groups of them.

use std::cell::Cell;

use statrs::function::beta::{checked_beta_reg, inv_beta_reg};
use statrs::function::gamma::checked_gamma_ur;

use super::{Interval, Z_95};

/// Beyond this many degrees of freedom, series in 1/df are more exact than the beta function.
const MANY_DEGREES: f64 = 1000.0;

thread_local! {
    /// The number of values in the last interval, and the percentile of t that it took.
    static LAST_T: Cell<(u64, f64)> = const { Cell::new((0, 0.0)) };
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    pub count: u64,
    sum: f64,
    /// The sum of the squared distances from the mean.
    squares: f64,
}

impl Moments {
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let (count, sum) =
            values.clone().fold((0, 0.0), |(count, sum), value| (count + 1, sum + value));
        let mean = sum / count as f64;
        Self { count, sum, squares: values.map(|value| (value - mean).powi(2)).sum() }
    }

    /// So many values that are all the same.
    pub fn repeated(value: f64, count: u64) -> Self {
        Self { count, sum: value * count as f64, squares: 0.0 }
    }

    pub fn add(&mut self, value: f64) {
        *self = self.merged(Self::repeated(value, 1));
    }

    /// Joins two sets by the update of Chan, Golub and LeVeque (1979).
    pub fn merged(self, other: Self) -> Self {
        let count = self.count + other.count;
        let between = self.mean().zip(other.mean()).map_or(0.0, |(ours, theirs)| {
            (ours - theirs).powi(2) * self.count as f64 * other.count as f64 / count as f64
        });
        Self { count, sum: self.sum + other.sum, squares: self.squares + other.squares + between }
    }

    /// The same values, each multiplied by `factor`.
    pub fn scaled(self, factor: f64) -> Self {
        Self { sum: self.sum * factor, squares: self.squares * factor * factor, ..self }
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    /// Student's t interval for the mean, at 95%. It needs two values.
    pub fn interval(&self) -> Option<Interval<f64>> {
        let (value, count) = (self.mean().filter(|_| self.count > 1)?, self.count as f64);
        // Most groups have as many values as the last, and the percentile is slow to find.
        if LAST_T.get().0 != self.count {
            LAST_T.set((self.count, t_95(count - 1.0)));
        }
        let half = LAST_T.get().1 * (self.squares / (count - 1.0) / count).sqrt();
        Some(Interval { value, low: value - half, high: value + half })
    }
}

/// The 97.5th percentile of Student's t distribution.
fn t_95(degrees: f64) -> f64 {
    if degrees > MANY_DEGREES {
        // Abramowitz and Stegun, 26.7.5.
        let power = |exponent: i32| Z_95.powi(exponent);
        let terms = [
            (power(3) + Z_95) / 4.0,
            (5.0 * power(5) + 16.0 * power(3) + 3.0 * Z_95) / 96.0,
            (3.0 * power(7) + 19.0 * power(5) + 17.0 * power(3) - 15.0 * Z_95) / 384.0,
        ];
        return Z_95 + terms.iter().rfold(0.0, |sum, term| (sum + term) / degrees);
    }
    let x = inv_beta_reg(degrees / 2.0, 0.5, 0.05);
    (degrees * (1.0 - x) / x).sqrt()
}

/// A one-way analysis of variance: how much of the values' variation lies between their groups.
#[derive(Clone, Copy, Debug)]
pub struct Anova {
    groups: f64,
    count: f64,
    between: f64,
    within: f64,
}

impl Anova {
    /// It is `None` unless two groups have values, and one has more than a single value.
    pub fn of(groups: impl Iterator<Item = Moments>) -> Option<Self> {
        let (mut all, mut within, mut filled) = (Moments::default(), 0.0, 0);
        for group in groups.filter(|group| group.count > 0) {
            (all, within, filled) = (all.merged(group), within + group.squares, filled + 1);
        }
        // Rounding alone can set equal values this far apart.
        let rounding = (1e-12 * all.mean()?).powi(2) * all.count as f64;
        let between = Some(all.squares - within).filter(|&between| between > rounding);
        (filled > 1 && all.count > filled).then(|| Self {
            groups: filled as f64,
            count: all.count as f64,
            between: between.unwrap_or(0.0),
            within,
        })
    }

    /// The number of values.
    pub fn count(&self) -> f64 {
        self.count
    }

    /// The share of the variance that the groups explain, less what they would by chance. This is
    /// Kelley's epsilon squared (1935).
    pub fn explained(&self) -> f64 {
        if self.between == 0.0 {
            return 0.0;
        }
        let by_chance = (self.groups - 1.0) * self.within / (self.count - self.groups);
        ((self.between - by_chance) / (self.between + self.within)).max(0.0)
    }

    /// The p-value of the F test.
    pub fn p_of_means(&self) -> f64 {
        if self.between == 0.0 {
            return 1.0;
        }
        let (between_degrees, within_degrees) = (self.groups - 1.0, self.count - self.groups);
        if within_degrees > MANY_DEGREES * between_degrees {
            return self.p_of_shares();
        }
        let unexplained = self.within / (self.between + self.within);
        checked_beta_reg(within_degrees / 2.0, between_degrees / 2.0, unexplained).unwrap_or(1.0)
    }

    /// For values of 0 and 1, the p-value of the "N - 1" chi-square test (Campbell, 2007). With
    /// very many values, the F test comes to the same.
    pub fn p_of_shares(&self) -> f64 {
        if self.between == 0.0 {
            return 1.0;
        }
        let chi_square = (self.count - 1.0) * self.between / (self.between + self.within);
        checked_gamma_ur((self.groups - 1.0) / 2.0, chi_square / 2.0).unwrap_or(1.0)
    }
}

/// The expected values are from SciPy 1.17: `t.ppf`, `ttest_1samp`, `f_oneway` and `chi2.sf`.
#[cfg(test)]
mod tests {
    use super::*;

    fn moments(values: &[f64]) -> Moments {
        Moments::of(values.iter().copied())
    }

    #[test]
    fn the_interval_agrees_with_scipy_even_far_from_zero() {
        for (degrees, t) in [
            (1.0, 12.706_204_736_175),
            (29.0, 2.045_229_642_133),
            (999.0, 1.962_341_461_133),
            (1001.0, 1.962_336_705_281),
            (1e8, 1.959_964_008_263),
        ] {
            assert!((t_95(degrees) - t).abs() < 1e-9, "{degrees}: {}", t_95(degrees));
        }
        for offset in [0.0, 1e9] {
            let interval = moments(&[3.0, 5.0, 4.0, 9.0].map(|value| value + offset)).interval();
            assert!((interval.unwrap().low - offset - 1.065_153_695_7).abs() < 1e-6);
        }
        assert_eq!(moments(&[3.0]).interval(), None);
    }

    #[test]
    fn the_tests_agree_with_scipy() {
        let groups =
            [&[3.0, 5.0, 4.0, 9.0][..], &[8.0, 7.0, 12.0], &[], &[1.0, 2.0, 2.0, 4.0, 3.0]];
        let anova = Anova::of(groups.into_iter().map(moments)).unwrap();
        assert!((anova.p_of_means() - 0.006_579_702_968).abs() < 1e-10);
        let excess = 2.0 * (9.242_177_722_153 - 1.0);
        assert!((anova.explained() - excess / (excess + 11.0)).abs() < 1e-10);

        let share = |ones| Moments::repeated(1.0, ones).merged(Moments::repeated(0.0, 10 - ones));
        let anova = Anova::of([3, 9].into_iter().map(share)).unwrap();
        assert!((anova.p_of_shares() - 0.007_601_641_475).abs() < 1e-10);
    }

    #[test]
    fn equal_values_do_not_differ_and_single_ones_have_no_test() {
        let anova = Anova::of([&[0.1; 3][..], &[0.1; 7]].into_iter().map(moments)).unwrap();
        assert_eq!([anova.p_of_means(), anova.explained()], [1.0, 0.0]);
        assert!(Anova::of([[1.0], [2.0]].iter().map(|values| moments(values))).is_none());
    }
}
