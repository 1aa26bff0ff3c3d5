//! A measure's course, from the turns that `series.csv` has.

use anyhow::Result;

use super::comparisons::axis_for;
use super::over_time::band;
use crate::plot::Rgb;
use crate::plot::figure::{Axis, Curve, Panel, Stroke};
use crate::plot::sheet::Sheet;
use crate::sweep::quantity::{Estimate, Quantity};
use crate::sweep::report::Report;
use crate::sweep::sample::Sample;
use crate::sweep::words;
use crate::text::{capitalise, pluralise};

/// Has a curve for each combination. It is `None` unless some curve has two points.
pub fn figure(report: &Report, quantity: &Quantity) -> Option<Result<Sheet>> {
    let Quantity::Measure(measure) = quantity else { return None };
    let (plan, mut curves, mut legend) = (report.plan, Vec::new(), Vec::new());
    let (mut estimates, mut lacks_values) = (Vec::new(), false);
    for (index, (summary, colour)) in report.summaries.iter().zip(Rgb::CATEGORIES).enumerate() {
        let colour = if report.summaries.len() == 1 { measure.colour } else { colour };
        let mut points: Vec<(f64, Option<Estimate>)> = Vec::new();
        for (turn, values) in summary.measures[measure.index].course(plan) {
            let is_drawn = values.count * 10 >= summary.runs;
            lacks_values |= values.count < summary.runs;
            let values = values.scaled(quantity.scale(summary));
            let estimate = quantity.estimate(&Sample { values, ..Sample::default() });
            points.push((turn as f64, estimate.filter(|_| is_drawn)));
        }
        if points.iter().filter(|(_, estimate)| estimate.is_some()).count() < 2 {
            continue;
        }
        for stretch in points.split(|(_, estimate)| estimate.is_none()) {
            let intervals: Vec<_> = stretch
                .iter()
                .filter_map(|&(x, estimate)| Some((x, estimate?.interval?)))
                .collect();
            curves.extend((!intervals.is_empty()).then(|| band(&intervals, colour)));
        }
        let means = points.iter().map(|&(x, point)| (x, point.map_or(f64::NAN, |at| at.value)));
        curves.push(Curve::new(means.collect(), colour, Stroke::Line));
        estimates.extend(points.iter().filter_map(|&(_, estimate)| estimate));
        let label = words::label(plan, index, ", ");
        legend.extend((!label.is_empty()).then_some((label, colour)));
    }
    if curves.is_empty() {
        return None;
    }
    // The interval of a mean of two or three runs can dwarf everything else.
    let highest = estimates.iter().map(|estimate| estimate.value).fold(0.0, f64::max);
    let capped = |estimate: Estimate| Estimate {
        interval: estimate.interval.map(|ends| ends.map(|end| end.min(1.25 * highest))),
        ..estimate
    };
    let y = axis_for(quantity, estimates.into_iter().map(capped));
    for (_, value) in curves.iter_mut().flat_map(|curve| &mut curve.points) {
        *value = value.clamp(y.range[0], y.range[1]);
    }
    let runs = Sample::total(&quantity.samples(&report.summaries)).runs;
    let mut caption = format!(
        "Drawn from {}. The bands hold 95% confidence intervals of the means.",
        pluralise(runs, "run")
    );
    if lacks_values {
        caption += " Each mean is only of the runs that have a value at that turn, and none is \
                    drawn where fewer than a tenth do.";
    }
    let title = format!("{}, over time", capitalise(&measure.noun));
    let x = Axis::new("Turn", [0.0, plan.turns as f64], 10);
    let sheet = Sheet::new(Sheet::FULL_WIDTH, &title, &caption).with_legend(&legend);
    Some(sheet.with_panel(Panel::new(x, y, curves)))
}
