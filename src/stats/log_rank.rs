//! The log-rank test (Mantel, 1966): do several groups share one survival curve?

use std::collections::BTreeMap;

use super::survival::{Exits, Lifetimes};

/// The most multiplications spent on the covariances.
const MOST_WORK: usize = 2_000_000_000;

/// For each turn, the groups that had exits then, by index.
type ExitsByTurn = BTreeMap<u32, Vec<(usize, Exits)>>;

#[derive(Clone, Copy, Debug)]
pub struct LogRank {
    pub chi_square: f64,
    pub degrees_of_freedom: usize,
    pub p: f64,
    /// With very many groups, the sum of (observed - expected)² / expected is used. It can only
    /// understate the difference.
    pub is_approximate: bool,
}

impl LogRank {
    /// The runs that each group needs for the p-value to be trusted. With n runs in each, chance
    /// alone raises the statistic by about df / (n - 1), which this keeps to half its spread.
    pub fn fewest_runs(&self) -> u64 {
        1 + (2.0 * self.degrees_of_freedom as f64).sqrt().ceil() as u64
    }
}

/// The result is `None` where there is nothing to compare.
pub fn log_rank(groups: &[&Lifetimes]) -> Option<LogRank> {
    let mut exits_by_turn: ExitsByTurn = BTreeMap::new();
    for (group, lifetimes) in groups.iter().enumerate() {
        for (&turn, &exits) in lifetimes.exits.range(lifetimes.entry() + 1..) {
            exits_by_turn.entry(turn).or_default().push((group, exits));
        }
    }
    let count = groups.len();
    let work = count.saturating_mul(count).saturating_mul(exits_by_turn.len() + count);
    let is_approximate = work > MOST_WORK;
    let (chi_square, degrees_of_freedom) = if is_approximate {
        approximate_statistic(groups, &exits_by_turn)
    } else {
        exact_statistic(groups, &exits_by_turn)
    };
    (degrees_of_freedom > 0).then(|| {
        let p = statrs::function::gamma::checked_gamma_ur(
            degrees_of_freedom as f64 / 2.0,
            chi_square / 2.0,
        );
        LogRank { chi_square, degrees_of_freedom, p: p.unwrap_or(1.0), is_approximate }
    })
}

/// The number of a group's runs that are ever at risk.
fn entrants(group: &Lifetimes) -> f64 {
    let exits = group.exits.range(group.entry() + 1..);
    exits.map(|(_, exits)| exits.events + exits.censored).sum::<u64>() as f64
}

/// A run's expected events are the pooled hazard over its time at risk, so the time that this takes
/// is in step with the exits, however many groups there are.
fn approximate_statistic(groups: &[&Lifetimes], exits_by_turn: &ExitsByTurn) -> (f64, usize) {
    let mut waiting: Vec<usize> = (0..groups.len()).collect();
    waiting.sort_by_key(|&group| std::cmp::Reverse(groups[group].entry()));
    let (mut at_risk, mut hazard) = (0.0, 0.0);
    let [mut hazard_at_entry, mut observed, mut expected] =
        [(); 3].map(|()| vec![0.0; groups.len()]);
    for (&turn, exits) in exits_by_turn {
        while let Some(group) = waiting.pop_if(|group| groups[*group].entry() < turn) {
            at_risk += entrants(groups[group]);
            hazard_at_entry[group] = hazard;
        }
        hazard += exits.iter().map(|(_, exits)| exits.events as f64).sum::<f64>() / at_risk;
        for &(group, exits) in exits {
            let leaving = (exits.events + exits.censored) as f64;
            observed[group] += exits.events as f64;
            expected[group] += leaving * (hazard - hazard_at_entry[group]);
            at_risk -= leaving;
        }
    }
    let terms = || observed.iter().zip(&expected).filter(|(_, expected)| **expected > 0.0);
    let sum = terms().map(|(observed, expected)| (observed - expected).powi(2) / expected).sum();
    (sum, terms().count().saturating_sub(1))
}

fn exact_statistic(groups: &[&Lifetimes], exits_by_turn: &ExitsByTurn) -> (f64, usize) {
    let count = groups.len();
    let mut waiting: Vec<f64> = groups.iter().map(|group| entrants(group)).collect();
    let mut at_risk = vec![0.0; count];
    let mut excess = vec![0.0; count];
    let mut covariance = vec![vec![0.0; count]; count];
    for (&turn, exits) in exits_by_turn {
        for group in (0..count).filter(|&group| groups[group].entry() < turn) {
            at_risk[group] += std::mem::take(&mut waiting[group]);
        }
        let (all, events) = (
            at_risk.iter().sum::<f64>(),
            exits.iter().map(|(_, exits)| exits.events as f64).sum::<f64>(),
        );
        for (group, risk) in at_risk.iter().enumerate() {
            excess[group] -= events * risk / all;
        }
        let weight = events * (all - events) / (all * all * (all - 1.0).max(1.0));
        for (group, row) in covariance.iter_mut().enumerate() {
            row.iter_mut()
                .zip(&at_risk)
                .for_each(|(cell, other)| *cell -= weight * at_risk[group] * other);
            row[group] += weight * at_risk[group] * all;
        }
        for &(group, exits) in exits {
            excess[group] += exits.events as f64;
            at_risk[group] -= (exits.events + exits.censored) as f64;
        }
    }
    quadratic_form(covariance, excess)
}

/// xᵀ V⁻ x and the rank of V, by Gaussian elimination that passes over dependent rows.
fn quadratic_form(mut matrix: Vec<Vec<f64>>, mut vector: Vec<f64>) -> (f64, usize) {
    let negligible =
        1e-9 * matrix.iter().enumerate().map(|(index, row)| row[index]).fold(1.0, f64::max);
    let (mut sum, mut rank) = (0.0, 0);
    while let (Some(row), Some(value)) = (matrix.pop(), vector.pop()) {
        let pivot = row[matrix.len()];
        if pivot > negligible {
            (sum, rank) = (sum + value * value / pivot, rank + 1);
            for ((other, other_value), entry) in matrix.iter_mut().zip(&mut vector).zip(&row) {
                *other_value -= entry / pivot * value;
                other
                    .iter_mut()
                    .zip(&row)
                    .for_each(|(cell, factor)| *cell -= entry / pivot * factor);
            }
        }
    }
    (sum, rank)
}

#[cfg(test)]
mod tests {
    use super::super::survival::tests::three_groups;
    use super::*;

    /// From lifelines 0.30: `multivariate_logrank_test`.
    #[test]
    fn agrees_with_lifelines() {
        let test = log_rank(&three_groups().each_ref()).unwrap();
        assert_eq!((test.degrees_of_freedom, test.is_approximate), (2, false));
        assert!(
            (test.chi_square - 13.552_607_996_5).abs() < 1e-9
                && (test.p - 0.001_140_482_343).abs() < 1e-11
        );
    }

    /// The first group has 2 deaths where 5/6 are expected, and the second 1 where 13/6 are.
    #[test]
    fn the_approximation_agrees_with_sums_worked_directly() {
        let group = |exits: [(u32, bool); 2]| {
            let mut lifetimes = Lifetimes::default();
            exits.into_iter().for_each(|(turn, is_event)| lifetimes.add(turn, is_event));
            lifetimes
        };
        let pair = [group([(1, true), (2, true)]), group([(3, true), (4, false)])];
        let test = log_rank(&pair.each_ref().repeat(1000)).unwrap();
        let (early, late): (f64, f64) = (5.0 / 6.0, 13.0 / 6.0);
        let sum = (2.0 - early).powi(2) / early + (1.0 - late).powi(2) / late;
        assert!(test.is_approximate && (test.chi_square - 1000.0 * sum).abs() < 1e-6);
    }

    #[test]
    fn a_group_is_at_risk_only_after_its_entry() {
        let group = |entry: u32, turns: &[u32]| {
            let mut lifetimes = Lifetimes::from_turn(entry);
            turns.iter().for_each(|&turn| lifetimes.add(turn, true));
            lifetimes
        };
        // The first group's early deaths count for nothing, and after turn 10 the two are alike.
        let test =
            log_rank(&[&group(0, &[1, 2, 3, 10, 12, 15]), &group(10, &[4, 12, 15])]).unwrap();
        assert_eq!((test.chi_square, test.degrees_of_freedom), (0.0, 1));
        assert!(log_rank(&[&group(0, &[1, 2, 3]), &group(10, &[12, 15])]).is_none());
    }

    #[test]
    fn equal_groups_do_not_differ_however_many_and_one_has_no_test() {
        let [group, ..] = three_groups();
        for count in [2, 2000] {
            let test = log_rank(&vec![&group; count]).unwrap();
            assert_eq!((test.degrees_of_freedom, test.is_approximate), (count - 1, count == 2000));
            assert!(test.p > 0.999);
        }
        assert!(log_rank(&[&group]).is_none());
    }
}
