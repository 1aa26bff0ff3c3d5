//! What one measure adds up to, over the runs of one combination.

use super::measure::{is_a_count, recorded_id};
use super::plan::Plan;
use super::result::Measured;
use super::sample::Sample;
use crate::colour::Rgb;
use crate::model::Model;
use crate::stats::Moments;

/// A measure's course has at most this many turns.
const MOST_POINTS: u64 = 256;

#[derive(Clone)]
pub struct MeasureSummary {
    is_recorded: bool,
    /// Whether nothing can change it once every creature is gone. Plants would go on growing.
    can_settle: bool,
    /// The runs' last values. It has no runs if the model does not record the measure.
    pub last: Sample,
    /// The runs' values at evenly spaced rows of `series.csv`.
    course: Vec<Moments>,
}

fn rows_between_points(plan: &Plan) -> usize {
    plan.most_series_rows().div_ceil(MOST_POINTS).max(1) as usize
}

impl MeasureSummary {
    pub fn new(plan: &Plan, model: &Model, name: &str) -> Self {
        let id = recorded_id(model, name);
        // Only a chart with a colour for each combination draws the course.
        let has_course = id.is_some() && plan.combinations.len() <= Rgb::CATEGORIES.len();
        let points = (plan.most_series_rows() as usize).div_ceil(rows_between_points(plan));
        Self {
            is_recorded: id.is_some(),
            can_settle: id
                .is_some_and(|id| id.series < model.species.len() && is_a_count(id.quantity())),
            last: Sample::default(),
            course: vec![Moments::default(); if has_course { points } else { 0 }],
        }
    }

    /// `is_dead` says that the run stopped early with no creature left, and none to be released.
    pub fn add(&mut self, plan: &Plan, measured: &Measured, is_short: bool, is_dead: bool) {
        if !self.is_recorded {
            return;
        }
        let is_settled = is_dead && self.can_settle;
        self.last.add(measured.last, is_short && !is_settled);
        self.last.settled_runs += u64::from(is_settled);
        let (later, stride) = (measured.last.filter(|_| is_settled), rows_between_points(plan));
        for (point, values) in self.course.iter_mut().enumerate() {
            let value = measured.rows.get(point * stride).copied().unwrap_or(later);
            value.into_iter().for_each(|value| values.add(value));
        }
    }

    /// Each turn of the course, with the values of the runs that have one there.
    pub fn course(&self, plan: &Plan) -> impl Iterator<Item = (u64, Moments)> {
        let step = plan.series_step.unwrap_or(1) * rows_between_points(plan) as u64;
        self.course.iter().zip(0_u64..).map(move |(&values, point)| (point * step, values))
    }
}
