//! How long runs last, when some were stopped before their end was seen.

use std::collections::BTreeMap;

use super::{Interval, Moments, Z_95};

/// The runs that left at one turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exits {
    pub events: u64,
    /// They count as at risk up to and including this turn.
    pub censored: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Lifetimes {
    pub(super) exits: BTreeMap<u32, Exits>,
    pub(super) runs: u64,
    entry: u32,
}

impl Lifetimes {
    /// For runs that start at `entry`, and so are at risk only in the turns after it.
    pub fn from_turn(entry: u32) -> Self {
        Self { entry, ..Self::default() }
    }

    pub fn entry(&self) -> u32 {
        self.entry
    }

    /// The last turn at which a run left.
    pub fn last_turn(&self) -> u32 {
        self.exits.last_key_value().map_or(self.entry, |(&turn, _)| turn)
    }

    /// The turns at which the runs left. If all were censored at one turn, their mean is the mean
    /// survival time restricted to that turn.
    pub fn moments(&self) -> Moments {
        let turns = self
            .exits
            .iter()
            .map(|(&turn, exits)| Moments::repeated(turn.into(), exits.events + exits.censored));
        turns.fold(Moments::default(), Moments::merged)
    }

    /// Adds the runs of a group that entered at the same turn.
    pub fn merge(&mut self, other: &Self) {
        for (&turn, theirs) in &other.exits {
            let ours = self.exits.entry(turn).or_default();
            (ours.events, ours.censored) =
                (ours.events + theirs.events, ours.censored + theirs.censored);
        }
        self.runs += other.runs;
    }

    pub fn add(&mut self, turn: u32, is_event: bool) {
        let exits = self.exits.entry(turn).or_default();
        *if is_event { &mut exits.events } else { &mut exits.censored } += 1;
        self.runs += 1;
    }

    /// The Kaplan-Meier share surviving beyond each turn that has an exit, with a 95% band from
    /// Greenwood's variance on the log(-log) scale.
    pub fn survival(&self) -> impl Iterator<Item = (u32, Interval<f64>)> {
        let (mut at_risk, mut share, mut greenwood) = (self.runs as f64, 1.0_f64, 0.0);
        // The band has no width at 0 and 1, so the exact binomial bound stands in.
        let exact_bound = 0.025_f64.powf(1.0 / self.runs as f64);
        self.exits.iter().map(move |(&turn, exits)| {
            let events = exits.events as f64;
            share *= (at_risk - events) / at_risk;
            greenwood += events / (at_risk * (at_risk - events));
            at_risk -= events + exits.censored as f64;
            let spread = (Z_95 * greenwood.sqrt() / share.ln().abs()).exp();
            let (low, high) = match share {
                0.0 => (0.0, 1.0 - exact_bound),
                1.0 => (exact_bound, 1.0),
                _ => (share.powf(spread), share.powf(1.0 / spread)),
            };
            (turn, Interval { value: share, low, high })
        })
    }

    /// The first turn at which the curve, and each edge of its band, is down to a half
    /// (Brookmeyer and Crowley, 1982). `None` where that is not reached.
    pub fn median(&self) -> Interval<Option<u32>> {
        let first_half = |edge: fn(Interval<f64>) -> f64| {
            self.survival()
                .find(|&(_, share)| share.value < 1.0 && edge(share) <= 0.5 + 1e-9)
                .map(|(turn, _)| turn)
        };
        Interval {
            value: first_half(|share| share.value),
            low: first_half(|share| share.low),
            high: first_half(|share| share.high),
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    fn lifetimes(events: &[u32], censored: &[u32]) -> Lifetimes {
        let mut lifetimes = Lifetimes::default();
        events.iter().for_each(|&turn| lifetimes.add(turn, true));
        censored.iter().for_each(|&turn| lifetimes.add(turn, false));
        lifetimes
    }

    pub fn three_groups() -> [Lifetimes; 3] {
        [
            lifetimes(&[3, 5, 5, 8, 12, 12, 13, 17, 21, 21, 26, 30], &[9, 12, 30, 30, 30]),
            lifetimes(&[2, 2, 4, 5, 7, 7, 9, 11, 12, 16], &[30]),
            lifetimes(&[14, 22, 28], &[6, 30, 30, 30, 30, 30]),
        ]
    }

    /// From lifelines 0.30: `KaplanMeierFitter` and `median_survival_times`.
    #[test]
    fn agrees_with_lifelines() {
        let groups = three_groups();
        let medians = groups
            .each_ref()
            .map(Lifetimes::median)
            .map(|median| [median.value, median.low, median.high]);
        assert_eq!(
            medians,
            [[Some(17), Some(8), Some(30)], [Some(7), Some(2), Some(12)], [None, Some(14), None]]
        );
        let (_, at_12) = groups[0].survival().find(|(turn, _)| *turn == 12).unwrap();
        for (ours, theirs) in [
            (at_12.value, 0.637_254_901_961),
            (at_12.low, 0.362_785_860_679),
            (at_12.high, 0.818_537_931_113),
        ] {
            assert!((ours - theirs).abs() < 1e-11, "{at_12:?}");
        }
    }

    #[test]
    fn a_few_runs_put_no_upper_bound_on_the_median() {
        assert_eq!(lifetimes(&[9], &[]).median().high, None);
        assert_eq!(lifetimes(&[9; 6], &[]).median().high, Some(9));
    }
}
