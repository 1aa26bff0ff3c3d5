//! Populations over time, with gaps, and not always evenly spaced.

use std::slice::ChunksExact;

use super::{Cycle, NoCycle, find_cycle};

#[derive(Clone, Debug)]
pub struct Run {
    /// The rows, one after another. Each is a time and then a value for each series. Time rises,
    /// and a gap is not a number.
    cells: Vec<f64>,
    width: usize,
}

/// It describes the values that are there, and leaves out the gaps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub count: usize,
    pub min: f64,
    pub max: f64,
    pub mean: f64,
}

impl Run {
    /// `cells` holds rows of `width` numbers, each starting with its time.
    pub fn new(cells: Vec<f64>, width: usize) -> Self {
        Self { cells, width }
    }

    pub fn from_rows<const WIDTH: usize>(rows: impl IntoIterator<Item = [f64; WIDTH]>) -> Self {
        Self::new(rows.into_iter().flatten().collect(), WIDTH)
    }

    pub fn rows(&self) -> ChunksExact<'_, f64> {
        self.cells.chunks_exact(self.width)
    }

    pub fn row_count(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn swap_series(&mut self, first: usize, second: usize) {
        self.cells.chunks_exact_mut(self.width).for_each(|row| row.swap(first + 1, second + 1));
    }

    /// Keeps only the rows from the first time to the last, both included.
    pub fn keep_times(&mut self, [first, last]: [f64; 2]) {
        let before = self.rows().take_while(|row| row[0] < first).count();
        let through = self.rows().take_while(|row| row[0] <= last).count();
        self.cells.truncate(through * self.width);
        self.cells.drain(..before.min(through) * self.width);
    }

    /// Replaces the rows by the mean of each `window` of rows, placed at its middle. A gap stays one.
    /// A run with fewer rows than that has none left.
    pub fn smooth(&mut self, window: usize) {
        let (width, count) = (self.width, (self.row_count() + 1).saturating_sub(window));
        for column in 0..width {
            let (mut sum, mut present, mut nonzero) = (0.0, 0, 0);
            let mut add = |value: f64, sign: i64| {
                if !value.is_nan() {
                    (present, nonzero) = (present + sign, nonzero + sign * i64::from(value != 0.0));
                    // Rounding errors must not keep a population from being exactly zero.
                    sum = if nonzero == 0 { 0.0 } else { sum + sign as f64 * value };
                }
                sum / present as f64
            };
            let at = |row: usize| row * width + column;
            (0..(window - 1).min(self.row_count())).for_each(|row| _ = add(self.cells[at(row)], 1));
            for row in 0..count {
                let mean = add(self.cells[at(row + window - 1)], 1);
                add(self.cells[at(row)], -1);
                let middle =
                    [(window - 1) / 2, window / 2].map(|offset| self.cells[at(row + offset)]);
                self.cells[at(row)] = match column {
                    0 => middle[0].midpoint(middle[1]),
                    _ if middle[0].is_nan() => f64::NAN,
                    _ => mean,
                };
            }
        }
        self.cells.truncate(count * width);
    }

    /// The first time and the last.
    pub fn span(&self) -> Option<[f64; 2]> {
        Some([self.rows().next()?[0], self.rows().next_back()?[0]])
    }

    /// The time from each row to the next.
    pub fn steps(&self) -> impl Iterator<Item = f64> {
        self.rows().zip(self.rows().skip(1)).map(|(row, next)| next[0] - row[0])
    }

    /// The times and values of a series, without its gaps.
    pub fn points(&self, series: usize) -> impl Iterator<Item = (f64, f64)> {
        self.rows().map(move |row| (row[0], row[series + 1])).filter(|point| !point.1.is_nan())
    }

    pub fn summary(&self, series: usize) -> Option<Summary> {
        let (mut count, mut min, mut max, mut sum) = (0, f64::INFINITY, f64::NEG_INFINITY, 0.0);
        for (_, value) in self.points(series) {
            (count, min, max, sum) = (count + 1, value.min(min), value.max(max), sum + value);
        }
        (count > 0).then(|| Summary { count, min, max, mean: sum / count as f64 })
    }

    /// The cycle of a prey's series and a predator's, in the units of the time column.
    pub fn cycle(&self, pair: [usize; 2]) -> Result<Cycle, NoCycle> {
        self.cycle_of(pair.map(Some))
    }

    /// The period of one series. It is clearer beside another that follows the same cycle.
    pub fn period(&self, series: usize, beside: Option<usize>) -> Option<f64> {
        self.cycle_of([Some(series), beside]).ok()?.periods[0]
    }

    /// Gaps and uneven steps are bridged by straight lines. An absent series is all zeros.
    fn cycle_of(&self, pair: [Option<usize>; 2]) -> Result<Cycle, NoCycle> {
        let count = self.row_count();
        let [first, last] = self.span().filter(|_| count > 1).ok_or(NoCycle::TooShort)?;
        let step = (last - first) / (count - 1) as f64;
        let has_gap = |&series: &usize| self.rows().any(|row| row[series + 1].is_nan());
        if self.is_evenly_spaced() && !pair.iter().flatten().any(has_gap) {
            let row = |index: usize| {
                pair.map(|series| series.map_or(0.0, |at| self.cells[index * self.width + at + 1]))
            };
            return find_cycle(count, row).map(|cycle| cycle.scaled(step));
        }
        let mut steps: Vec<f64> = self.steps().collect();
        let median = *steps.select_nth_unstable_by((count - 1) / 2, f64::total_cmp).1;
        let step = median.max(step / 4.0);
        let count = ((last - first) / step).round() as usize + 1;
        let [prey, predators] = pair.map(|series| {
            series.map_or_else(|| vec![0.0; count], |series| self.resampled(series, step, count))
        });
        find_cycle(count, |index| [prey[index], predators[index]]).map(|cycle| cycle.scaled(step))
    }

    fn is_evenly_spaced(&self) -> bool {
        let Some([first, last]) = self.span().filter(|_| self.row_count() > 1) else { return true };
        let step = (last - first) / (self.row_count() - 1) as f64;
        let is_in_place = |(index, row): (usize, &[f64])| {
            (row[0] - first - index as f64 * step).abs() < step / 100.0
        };
        self.rows().enumerate().all(is_in_place)
    }

    /// The most memory that [`Run::cycle`] takes to resample the rows, at up to four steps a row.
    pub fn resampling_bytes(&self) -> u64 {
        let is_regular = self.is_evenly_spaced() && !self.cells.iter().any(|cell| cell.is_nan());
        if is_regular { 0 } else { self.row_count() as u64 * (8 + 4 * 16) }
    }

    fn resampled(&self, series: usize, step: f64, count: usize) -> Vec<f64> {
        let mut points = self.points(series).peekable();
        let mut before = points.peek().copied().unwrap_or_default();
        let value_at = |index: usize| {
            let time = self.cells[0] + index as f64 * step;
            while let Some(point) = points.next_if(|point| point.0 <= time) {
                before = point;
            }
            match points.peek() {
                Some(after) if after.0 > before.0 => {
                    before.1 + (after.1 - before.1) * (time - before.0) / (after.0 - before.0)
                }
                _ => before.1,
            }
        };
        (0..count).map(value_at).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::SharedCycle;

    #[test]
    fn a_moving_average_is_centred_and_keeps_gaps_and_zeros() {
        let smoothed = |values: &[f64], window| {
            let mut run =
                Run::from_rows((0..).zip(values).map(|(time, &value)| [f64::from(time), value]));
            run.smooth(window);
            format!("{:?}", run.cells)
        };
        assert_eq!(smoothed(&[3.0, 6.0, 12.0, f64::NAN, 2.0], 3), "[1.0, 7.0, 2.0, 9.0, 3.0, NaN]");
        assert_eq!(smoothed(&[1.0, 3.0, 7.0], 2), "[0.5, 2.0, 1.5, 5.0]");
        assert!(smoothed(&[0.1, 0.7, 0.2, 0.0, 0.0], 2).ends_with("3.5, 0.0]"));
        assert_eq!(smoothed(&[1.0, 2.0], 5), "[]");
    }

    #[test]
    fn the_period_is_in_units_of_time_despite_gaps_and_missing_rows() {
        let wave = |time: f64| (time * std::f64::consts::TAU / 10.0).sin();
        let row = |index: u32| {
            let time = f64::from(index) / 4.0;
            [time, if index.is_multiple_of(11) { f64::NAN } else { wave(time) }, wave(time - 2.0)]
        };
        let run = Run::from_rows((0..400).filter(|index| index % 7 != 3).map(row));
        let SharedCycle { period, lag, .. } = run.cycle([0, 1]).and_then(Cycle::shared).unwrap();
        assert!((period - 10.0).abs() < 0.1 && (lag - 2.0).abs() < 0.1, "{period} {lag}");
        assert_eq!(run.period(1, None).map(f64::round), Some(10.0));
    }
}
