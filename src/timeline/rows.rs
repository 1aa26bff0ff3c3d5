//! The counts and measures of some of a world's turns, for a chart.

use crate::model::{Counts, MeasureId, Quantity};
use crate::simulation::WorldLog;

pub struct Rows {
    pub first_turn: u64,
    pub counts: Vec<Counts>,
    /// The measures that are worth a strip. A trait's spread is one only if it was asked for.
    pub measures: Vec<MeasureRows>,
}

pub struct MeasureRows {
    pub id: MeasureId,
    first_turn: u64,
    values: Vec<Option<f64>>,
}

impl Rows {
    /// It has those of the turns that have been played.
    pub fn of(log: &WorldLog, [first_turn, last_turn]: [u64; 2]) -> Self {
        let rows = log.history.counts(first_turn..=last_turn).chunks_exact(log.history.width());
        let is_wanted = |(_, id): &(usize, &MeasureId)| {
            id.quantity() != Quantity::TraitSpread || log.start.model.measures.contains(id)
        };
        let measure = |(column, &id): (usize, &MeasureId)| {
            let turns = (first_turn..).take(rows.len());
            let values = turns.map(|turn| log.measured.value(turn, column)).collect();
            MeasureRows { id, first_turn, values }
        };
        let measures = log.measured.ids.iter().enumerate().filter(is_wanted).map(measure).collect();
        Self { first_turn, counts: rows.map(Counts::new).collect(), measures }
    }

    /// The points of a strip: a series or, after those, a measure. There is a list of them for each
    /// stretch of turns that have a value.
    pub fn lines(&self, strip: usize) -> Vec<Vec<(u64, f64)>> {
        match self.counts.first().map(|row| strip.checked_sub(row.len())) {
            None => Vec::new(),
            Some(Some(measure)) => self.measures[measure].lines(),
            Some(None) => {
                let counts = self.counts.iter().map(|row| f64::from(row[strip]));
                vec![(self.first_turn..).zip(counts).collect()]
            }
        }
    }

    pub fn highest(&self, strip: usize) -> f64 {
        self.lines(strip).iter().flatten().map(|&(_, value)| value).fold(0.0, f64::max)
    }
}

impl MeasureRows {
    fn lines(&self) -> Vec<Vec<(u64, f64)>> {
        let points: Vec<_> = (self.first_turn..)
            .zip(&self.values)
            .map(|(turn, value)| Some((turn, (*value)?)))
            .collect();
        points.split(Option::is_none).map(|line| line.iter().flatten().copied().collect()).collect()
    }

    pub fn value_at(&self, turn: u64) -> Option<f64> {
        *self.values.get(turn.checked_sub(self.first_turn)? as usize)?
    }

    /// The top of its scale, if that is the same at every turn.
    pub fn fixed_top(&self) -> Option<f64> {
        (self.id.quantity() == Quantity::TraitMean).then_some(15.0)
    }
}
