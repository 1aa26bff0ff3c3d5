//! Estimates of the size of a population.

/// The density in a sample, times the whole area. It is `None` if nothing was sampled.
pub fn density_times_area(counted: u64, sampled_area: u64, area: u64) -> Option<f64> {
    (sampled_area > 0).then(|| counted as f64 * area as f64 / sampled_area as f64)
}

/// The numbers of a study by mark and recapture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recapture {
    /// The first catch, all of which was marked.
    pub marked: u32,
    /// The second catch.
    pub caught: u32,
    /// Those in the second catch that had a mark.
    pub recaptured: u32,
}

impl Recapture {
    /// The Lincoln index, MC / R. It is `None` if nothing was recaptured.
    pub fn lincoln(self) -> Option<f64> {
        let product = f64::from(self.marked) * f64::from(self.caught);
        (self.recaptured > 0).then(|| product / f64::from(self.recaptured))
    }

    /// Chapman's form, (M + 1)(C + 1) / (R + 1) − 1. In a closed, mixed population it is unbiased
    /// unless a catch with no marks is likely, and then it is too low.
    pub fn chapman(self) -> f64 {
        let [marked, caught, recaptured] =
            [self.marked, self.caught, self.recaptured].map(|number| f64::from(number) + 1.0);
        marked * caught / recaptured - 1.0
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Discrete, Hypergeometric};

    use super::*;

    #[test]
    fn estimates_are_those_worked_by_hand() {
        assert_eq!(density_times_area(37, 160, 1600), Some(370.0));
        assert_eq!(density_times_area(0, 0, 1600), None);
        let study = Recapture { marked: 50, caught: 40, recaptured: 8 };
        assert_eq!((study.lincoln(), study.chapman()), (Some(250.0), 2091.0 / 9.0 - 1.0));
        let study = Recapture { recaptured: 0, ..study };
        assert_eq!((study.lincoln(), study.chapman()), (None, 2090.0));
    }

    /// The means are from SciPy 1.17, summed over `hypergeom(population, marked, caught).pmf`.
    #[test]
    fn the_mean_of_chapmans_estimate_agrees_with_scipy() {
        for (population, marked, caught, expected) in
            [(200, 50, 40, 199.999_763_442_865), (1000, 30, 30, 628.192_896_875_718)]
        {
            let chances = Hypergeometric::new(population, marked.into(), caught.into()).unwrap();
            let term = |recaptured: u32| {
                chances.pmf(recaptured.into()) * Recapture { marked, caught, recaptured }.chapman()
            };
            let mean: f64 = (0..=marked.min(caught)).map(term).sum();
            assert!((mean - expected).abs() < 1e-6, "{mean}");
        }
    }
}
