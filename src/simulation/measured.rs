//! The measures at every turn from 0, which are the rows of a Measures file.

use crate::model::MeasureId;

#[derive(Clone, Debug, Default)]
pub struct Measured {
    pub ids: Vec<MeasureId>,
    /// The rows, one after another. A value that does not exist is NaN.
    pub values: Vec<f64>,
}

impl Measured {
    /// The turns that have been measured. While a saved world is played again to be measured,
    /// they are fewer than the history has.
    pub fn rows(&self) -> u64 {
        self.values.len().checked_div(self.ids.len()).unwrap_or(0) as u64
    }

    /// The value of the measure in this column at a turn, if it has one.
    pub fn value(&self, turn: u64, column: usize) -> Option<f64> {
        let value = self.values.get(turn as usize * self.ids.len() + column);
        value.copied().filter(|value| !value.is_nan())
    }

    /// The values of the turns up to this one.
    pub fn up_to(&self, turn: u64) -> &[f64] {
        &self.values[..self.rows().min(turn + 1) as usize * self.ids.len()]
    }
}
