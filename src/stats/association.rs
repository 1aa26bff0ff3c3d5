use statrs::function::gamma::checked_gamma_ur;

/// Pearson's chi-squared test of a 2x2 table, without Yates's correction, as schools teach it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Association {
    /// The counts that the totals of the rows and columns give, if there is no association.
    pub expected: [[f64; 2]; 2],
    /// (O − E)² / E for each cell of the table.
    pub terms: [[f64; 2]; 2],
    pub chi_square: f64,
    pub p: f64,
}

impl Association {
    /// The value that chance exceeds one time in twenty, with one degree of freedom.
    pub const CRITICAL_VALUE: f64 = super::Z_95 * super::Z_95;
    /// The usual rule is that the test needs this much in every expected count.
    pub const LEAST_EXPECTED: f64 = 5.0;

    /// It is `None` if a row or a column is empty.
    pub fn of(observed: [[u32; 2]; 2]) -> Option<Self> {
        let observed = observed.map(|row| row.map(f64::from));
        let rows = observed.map(|[left, right]| left + right);
        let columns = [0, 1].map(|column| observed[0][column] + observed[1][column]);
        if rows.contains(&0.0) || columns.contains(&0.0) {
            return None;
        }
        let expected = rows.map(|row| columns.map(|column| row * column / (rows[0] + rows[1])));
        let term = |row: usize, column: usize| {
            (observed[row][column] - expected[row][column]).powi(2) / expected[row][column]
        };
        let terms = [0, 1].map(|row| [term(row, 0), term(row, 1)]);
        let chi_square: f64 = terms.as_flattened().iter().sum();
        let p = checked_gamma_ur(0.5, chi_square / 2.0).unwrap_or(1.0);
        Some(Self { expected, terms, chi_square, p })
    }

    pub fn has_enough_counts(&self) -> bool {
        self.expected.as_flattened().iter().all(|&count| count >= Self::LEAST_EXPECTED)
    }
}

#[cfg(test)]
mod tests {
    use super::Association;

    /// From SciPy 1.17: `chi2_contingency(table, correction=False)` and `chi2.ppf(0.95, 1)`.
    #[test]
    fn agrees_with_scipy() {
        for (table, chi_square, p, expected) in [
            (
                [[22, 8], [6, 14]],
                9.145_021_645_022,
                2.493_956_888_7e-3,
                [[16.8, 13.2], [11.2, 8.8]],
            ),
            (
                [[2, 18], [15, 5]],
                17.289_002_557_545,
                3.210_395_095_4e-5,
                [[8.5, 11.5], [8.5, 11.5]],
            ),
            ([[3, 1], [1, 5]], 3.402_777_777_778, 6.508_672_649_3e-2, [[1.6, 2.4], [2.4, 3.6]]),
            ([[5, 5], [5, 5]], 0.0, 1.0, [[5.0, 5.0], [5.0, 5.0]]),
        ] {
            let ours = Association::of(table).unwrap();
            assert!((ours.chi_square - chi_square).abs() < 1e-10, "{ours:?}");
            assert!((ours.p / p - 1.0).abs() < 1e-9 && ours.expected == expected, "{ours:?}");
            assert_eq!(ours.has_enough_counts(), table != [[3, 1], [1, 5]]);
        }
        assert!((Association::CRITICAL_VALUE - 3.841_458_820_694_124).abs() < 1e-12);
    }

    #[test]
    fn an_empty_row_or_column_gives_no_test() {
        assert_eq!(Association::of([[4, 6], [0, 0]]), None);
        assert_eq!(Association::of([[4, 0], [6, 0]]), None);
    }
}
