//! The counts at every turn from 0, which are a Table's rows.

use std::ops::RangeInclusive;

use crate::machine::{OutOfMemory, reserve};

#[derive(Clone, Debug, PartialEq)]
pub struct History {
    /// The rows, one after another. There is always at least one.
    counts: Vec<u32>,
    /// There is one for each series.
    columns: Vec<Column>,
    turns: u64,
}

#[derive(Clone, Debug, PartialEq)]
struct Column {
    /// It leaves out the last row, which an edit can replace.
    earlier: Statistics,
    /// The turns at which the count fell to 0. An edit or a release can bring it back.
    losses: Vec<u64>,
}

/// A count, and the first turn that had it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extreme {
    pub count: u32,
    pub turn: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Statistics {
    pub highest: Extreme,
    pub lowest: Extreme,
    pub sum: u64,
}

/// Which species have died out. One that was never there has not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Coexisting,
    Extinct(usize),
    SeveralExtinct,
}

impl Outcome {
    /// It takes the indices of the species that have died out.
    pub fn of(mut extinct: impl Iterator<Item = usize>) -> Self {
        match (extinct.next(), extinct.next()) {
            (None, _) => Self::Coexisting,
            (Some(species), None) => Self::Extinct(species),
            _ => Self::SeveralExtinct,
        }
    }
}

impl Statistics {
    const EMPTY: Self = Self {
        highest: Extreme { count: 0, turn: 0 },
        lowest: Extreme { count: u32::MAX, turn: 0 },
        sum: 0,
    };

    #[inline]
    fn add(&mut self, count: u32, turn: u64) {
        self.sum += u64::from(count);
        if count > self.highest.count {
            self.highest = Extreme { count, turn };
        }
        if count < self.lowest.count {
            self.lowest = Extreme { count, turn };
        }
    }
}

impl History {
    pub fn new(start: &[u32]) -> Self {
        let columns =
            start.iter().map(|_| Column { earlier: Statistics::EMPTY, losses: Vec::new() });
        Self { counts: start.to_vec(), columns: columns.collect(), turns: 0 }
    }

    /// `counts` holds at least one row of `width` counts.
    pub fn from_counts(counts: &[u32], width: usize) -> Result<Self, OutOfMemory> {
        let mut history = Self::new(&counts[..width]);
        reserve(&mut history.counts, counts.len())?;
        counts[width..].chunks_exact(width).for_each(|row| history.push(row));
        Ok(history)
    }

    /// Makes sure that the next row can be pushed.
    #[inline]
    pub fn reserve_row(&mut self) -> Result<(), OutOfMemory> {
        reserve(&mut self.counts, self.columns.len())
    }

    #[inline]
    pub fn push(&mut self, row: &[u32]) {
        for (column, &count) in self.columns.iter_mut().zip(row) {
            let before = self.counts[self.counts.len() - row.len()];
            column.earlier.add(before, self.turns);
            if count == 0 && before > 0 {
                column.losses.push(self.turns + 1);
            }
            self.counts.push(count);
        }
        self.turns += 1;
    }

    pub fn replace_last(&mut self, row: &[u32]) {
        let (turn, start) = (self.turns, self.counts.len() - row.len());
        self.counts[start..].copy_from_slice(row);
        for (series, column) in self.columns.iter_mut().enumerate() {
            column.losses.pop_if(|loss| *loss == turn);
            if turn > 0 && row[series] == 0 && self.counts[start - row.len() + series] > 0 {
                column.losses.push(turn);
            }
        }
    }

    /// The number of series.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The last turn.
    #[inline]
    pub fn turns(&self) -> u64 {
        self.turns
    }

    #[inline]
    pub fn row(&self, turn: u64) -> &[u32] {
        &self.counts[turn as usize * self.width()..][..self.width()]
    }

    #[inline]
    pub fn last(&self) -> &[u32] {
        self.row(self.turns)
    }

    /// The rows of those of these turns that have been played, one after another.
    pub fn counts(&self, turns: RangeInclusive<u64>) -> &[u32] {
        let [start, end] = [*turns.start(), self.turns.min(*turns.end()) + 1]
            .map(|turn| turn as usize * self.width());
        self.counts.get(start..end).unwrap_or_default()
    }

    pub fn statistics(&self, series: usize) -> Statistics {
        let mut statistics = self.columns[series].earlier;
        statistics.add(self.last()[series], self.turns);
        statistics
    }

    pub fn mean(&self, series: usize) -> f64 {
        self.statistics(series).sum as f64 / (self.turns + 1) as f64
    }

    /// The turn at which a series died out, if it is gone at `turn` and was there before.
    pub fn extinction(&self, series: usize, turn: u64) -> Option<u64> {
        let losses = &self.columns[series].losses;
        let latest = losses[..losses.partition_point(|&loss| loss <= turn)].last();
        latest.copied().filter(|_| self.row(turn)[series] == 0)
    }
}
