//! Simpson's index of diversity, in the two forms that school boards use.

/// N(N − 1) / Σn(n − 1), which AQA uses. It is `None` unless some species has two or more.
pub fn simpson_reciprocal(counts: &[u64]) -> Option<f64> {
    let pairs = |count: u64| count as f64 * count.saturating_sub(1) as f64;
    let alike: f64 = counts.iter().copied().map(pairs).sum();
    (alike > 0.0).then(|| pairs(counts.iter().sum()) / alike)
}

/// 1 − Σ(n / N)², which OCR and AP use. It is `None` if nothing was counted.
pub fn simpson_complement(counts: &[u64]) -> Option<f64> {
    let total = counts.iter().sum::<u64>() as f64;
    let squares = counts.iter().map(|&count| (count as f64 / total).powi(2));
    (total > 0.0).then(|| 1.0 - squares.sum::<f64>())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From SciPy 1.17, by the chance that two draws are of one species: the sum of
    /// `hypergeom(N, n, 2).pmf(2)` for the first form, and of `binom(2, n / N).pmf(2)` for the second.
    #[test]
    fn agrees_with_scipy() {
        let counts = [12, 3, 40, 0, 1, 9];
        assert!((simpson_reciprocal(&counts).unwrap() - 2.350_282_485_875_706).abs() < 1e-12);
        assert!((simpson_complement(&counts).unwrap() - 0.565_680_473_372_781).abs() < 1e-12);
    }

    #[test]
    fn too_few_give_no_value() {
        assert_eq!((simpson_reciprocal(&[1, 1]), simpson_complement(&[1, 1])), (None, Some(0.5)));
        assert_eq!((simpson_reciprocal(&[0, 0]), simpson_complement(&[0, 0])), (None, None));
        assert_eq!((simpson_reciprocal(&[9]), simpson_complement(&[9])), (Some(1.0), Some(0.0)));
    }
}
