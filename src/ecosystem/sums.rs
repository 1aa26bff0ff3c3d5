//! Counts what happens in a turn, without leaving the vectors.

use crate::bits::Bits;
use crate::model::{MAX_SERIES, Total, Totals};

/// Each total of each series, as a count in every word of a vector. Adding up a vector's words is
/// slow, so it waits until the end.
pub struct Sums<B>([[B; Total::ALL.len()]; MAX_SERIES]);

impl<B: Bits> Sums<B> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([[B::zeroed(); _]; _])
    }

    #[inline(always)]
    pub fn add(&mut self, series: usize, total: Total, lanes: B) {
        let sum = &mut self.0[series][total as usize];
        *sum = sum.add_words(lanes.count_in_words());
    }

    /// Adds the counts of the first so many `series` to `totals`.
    #[inline(always)]
    pub fn add_to(&self, totals: &mut Totals, series: usize) {
        for (tally, sums) in totals.iter_mut().zip(&self.0).take(series) {
            for (&total, sum) in Total::ALL.iter().zip(sums) {
                tally[total] += sum.sum_words();
            }
        }
    }
}
