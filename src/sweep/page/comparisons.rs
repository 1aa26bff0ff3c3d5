//! Figures with a row for each combination, series, ending or setting.

use crate::plot::Rgb;
use crate::plot::figure::{Axis, extent};
use crate::plot::sheet::{IntervalRow, Sheet};
use crate::sweep::findings::Finding;
use crate::sweep::quantity::{Estimate, HIGHEST_LEVEL, Quantity};
use crate::sweep::report::Report;
use crate::sweep::sample::{RUNS_PER_SHORT_RUN, Sample};
use crate::sweep::words;
use crate::text::{capitalise, percent, pluralise, with_commas};

pub const INTERVALS: &str = "The dark lines are 95% confidence intervals.";
/// The colour of a value that cannot be compared with the others.
pub const GREY: Rgb = Rgb(196, 196, 196);

/// Such as `over 5% of the runs stopped early`.
pub fn too_many_short(report: &Report, quantity: &Quantity) -> String {
    let share = percent(1.0 / RUNS_PER_SHORT_RUN as f64);
    format!("over {share} of the runs {}", quantity.shortfall(report.plan))
}

/// An axis from zero that has room for all these estimates.
pub fn axis_for(quantity: &Quantity, estimates: impl Iterator<Item = Estimate>) -> Axis {
    if quantity.is_level() {
        return Axis::new(quantity.unit(), [0.0, HIGHEST_LEVEL], 5);
    }
    let highest = |estimate: Estimate| estimate.interval.map_or(estimate.value, |[_, high]| high);
    Axis::from_zero(quantity.unit(), extent(estimates.map(highest)), 6)
}

pub fn row(label: String, quantity: &Quantity, sample: &Sample) -> IntervalRow {
    let estimate = quantity.estimate(sample);
    IntervalRow {
        label,
        value: estimate.map(|estimate| estimate.value),
        interval: estimate.and_then(|estimate| estimate.interval),
        remark: quantity.estimate_in_words(sample),
        colour: quantity.colour(),
    }
}

fn rows_figure(title: &str, caption: &str, quantity: &Quantity, rows: &[IntervalRow]) -> Sheet {
    let estimates =
        rows.iter().filter_map(|row| Some(Estimate { value: row.value?, interval: row.interval }));
    let intervals = if rows.iter().any(|row| row.interval.is_some()) { INTERVALS } else { "" };
    Sheet::new(Sheet::FULL_WIDTH, title, &format!("{caption} {intervals}"))
        .with_rows(&axis_for(quantity, estimates), rows)
}

/// Has a row for each combination. For extinction, it also says which species died.
pub fn each_combination(report: &Report, quantity: &Quantity) -> Sheet {
    let samples = quantity.samples(&report.summaries);
    let rows =
        report.summaries.iter().zip(&samples).enumerate().map(|(index, (summary, sample))| {
            let label = words::label(report.plan, index, ", ");
            let label = if label.is_empty() { "All runs".to_owned() } else { label };
            let mut row = row(label, quantity, sample);
            if *quantity == Quantity::Extinction && summary.losses().runs() > 0 {
                let losses = report.losses.iter().map(|ending| (ending, summary.losses_by(ending)));
                let parts: Vec<String> = losses
                    .filter(|&(_, runs)| runs > 0)
                    .map(|(ending, runs)| format!("{} in\u{a0}{}", ending.who(), with_commas(runs)))
                    .collect();
                row.remark += &format!(": {}", parts.join(", "));
            }
            if sample.falls_short() {
                let (short, all) = (with_commas(sample.short_runs), pluralise(sample.runs, "run"));
                let remark = format!("{short} of {all} {}", quantity.shortfall(report.plan));
                row.remark =
                    if row.value.is_some() { format!("{}; {remark}", row.remark) } else { remark };
                row.colour = GREY;
            }
            row
        });
    let mut caption = quantity.caption(report.plan, &Sample::total(&samples));
    if samples.iter().any(Sample::falls_short) {
        let reason = too_many_short(report, quantity);
        caption += &format!(" A pale grey bar cannot be compared with any other, since {reason}.");
    }
    rows_figure(&quantity.title(), &caption, quantity, &rows.collect::<Vec<_>>())
}

/// For a sweep of one combination, this has a row for each count. There must be at least one.
pub fn each_series(report: &Report, counts: &[&Quantity]) -> Sheet {
    let summary = &report.summaries[0];
    let rows = counts.iter().filter_map(|count| {
        Some(row(count.series()?.plural.clone(), count, &count.sample(summary)))
    });
    let caption = counts[0].caption(report.plan, &counts[0].sample(summary));
    rows_figure("Mean counts", &caption, counts[0], &rows.collect::<Vec<_>>())
}

/// For a sweep of one combination, this has a row for each way to lose a species.
pub fn each_ending(report: &Report) -> Sheet {
    let (summary, any) = (&report.summaries[0], Quantity::Extinction);
    let rows = report.losses.iter().cloned().map(|ending| {
        let (label, quantity) = (capitalise(&ending.who()), Quantity::Ending(ending));
        row(label, &quantity, &quantity.sample(summary))
    });
    let caption = any.caption(report.plan, &any.sample(summary));
    rows_figure("Which species died out", &caption, &any, &rows.collect::<Vec<_>>())
}

pub fn ranking(report: &Report, Finding { quantity, ranking, .. }: &Finding) -> Sheet {
    let rows = ranking.iter().map(|influence| IntervalRow {
        label: report.groupings.all[influence.grouping].title(),
        value: Some(100.0 * influence.anova.explained()),
        interval: None,
        remark: percent(influence.anova.explained()),
        colour: quantity.colour(),
    });
    let title = format!("What decides {}", quantity.in_words());
    let mut caption =
        quantity.caption(report.plan, &Sample::total(&quantity.samples(&report.summaries)));
    caption += " A bar is what a setting explains by itself, over the values tried.";
    if !report.groupings.is_crossed {
        caption +=
            " Settings that rise or fall together in the design are each given the other’s effect.";
    }
    let axis = Axis::new("Variance explained (%)", [0.0, 100.0], 5);
    Sheet::new(Sheet::HALF_WIDTH, &title, &caption).with_rows(&axis, &rows.collect::<Vec<_>>())
}
