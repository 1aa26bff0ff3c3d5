//! Figures with the turn along the bottom: survival curves, and populations.

use anyhow::Result;

use crate::plot::Rgb;
use crate::plot::figure::{Axis, Curve, Panel, Point, Stroke, extent};
use crate::plot::sheet::Sheet;
use crate::stats::{Interval, Lifetimes};
use crate::sweep::groups::Pooling;
use crate::sweep::outcomes::mutants_caption;
use crate::sweep::quantity::Quantity;
use crate::sweep::report::Report;
use crate::sweep::summary::{Band, Spread, Summary};
use crate::sweep::words;
use crate::text::{pluralise, with_commas};

/// A chart has no more curves than there are colours to label them with.
pub const MOST_CURVES: usize = Rgb::CATEGORIES.len();
/// A survival curve has at most about this many steps.
const STEPS: u64 = 300;
const POINTS_IN_FULL_WIDTH: usize = 512;
const POINTS_IN_HALF_WIDTH: usize = 256;

/// Shades the area between the two ends of each interval.
pub fn band(intervals: &[(f64, [f64; 2])], colour: Rgb) -> Curve {
    let edge = |side: usize| intervals.iter().map(move |(x, ends)| (*x, ends[side]));
    Curve::new(edge(0).chain(edge(1).rev()).collect(), colour, Stroke::Band)
}

/// The last turn at which any run was still at risk, so that the survival charts share an axis.
pub fn last_turn(summaries: &[Summary]) -> u64 {
    summaries.iter().map(|summary| summary.losses().lifetimes.last_turn().into()).max().unwrap_or(0)
}

/// Returns the band, and then the curve.
fn survival_curves(lifetimes: &Lifetimes, last_turn: u64, colour: Rgb) -> [Curve; 2] {
    let mut steps: Vec<(u32, Interval<f64>)> = Vec::new();
    let column = |turn: u32| u64::from(turn) * STEPS / last_turn.max(1);
    for (turn, share) in lifetimes.survival() {
        steps.pop_if(|(last, _)| column(*last) == column(turn));
        steps.push((turn, share));
    }
    let staircase = |edge: fn(&Interval<f64>) -> f64| {
        // Before any run has ended, the band is as wide as it is for none ending at all.
        let mut level = steps
            .first()
            .filter(|(_, share)| share.value == 1.0)
            .map_or(1.0, |(_, share)| edge(share));
        let mut points: Vec<Point> = vec![(lifetimes.entry().into(), 100.0 * level)];
        for (turn, share) in &steps {
            points.extend([level, edge(share)].map(|level| (f64::from(*turn), 100.0 * level)));
            level = edge(share);
        }
        points
    };
    let outline = staircase(|share| share.low)
        .into_iter()
        .chain(staircase(|share| share.high).into_iter().rev());
    [
        Curve::new(outline.collect(), colour, Stroke::Band),
        Curve::new(staircase(|share| share.value), colour, Stroke::Line),
    ]
}

fn survival_panel(last_turn: u64, curves: Vec<Curve>) -> Panel {
    let y = Axis::new("Share of runs (%)", [0.0, 100.0], 5);
    Panel::new(Axis::new("Turn", [0.0, last_turn as f64], 10), y, curves)
}

pub fn survival_of_one(report: &Report, combination: usize, last_turn: u64) -> Result<Sheet> {
    let title =
        format!("Runs with no extinction: {}", words::label(report.plan, combination, ", "));
    let curves = survival_curves(
        &report.summaries[combination].losses().lifetimes,
        last_turn,
        Rgb::CATEGORIES[0],
    );
    Sheet::new(Sheet::HALF_WIDTH, &title, "The band holds 95% intervals.")
        .with_panel(survival_panel(last_turn, curves.into()))
}

/// Shows each of a few combinations. Many are pooled by the setting that matters most, if their runs
/// all start at one turn. Of many curves, only a few that span the range are drawn.
pub fn survival_of_several(report: &Report) -> Result<Sheet> {
    const CURVES_OF_MANY: usize = 6;
    let (summaries, mut subtitle) =
        (&report.summaries, "The bands hold 95% confidence intervals.".to_owned());
    let entry = summaries[0].losses().lifetimes.entry();
    let can_pool = summaries.len() > MOST_CURVES
        && report.groupings.pooling != Pooling::Nothing
        && summaries.iter().all(|summary| summary.losses().lifetimes.entry() == entry);
    let rankings =
        [Quantity::Lifetime, Quantity::Extinction].map(|quantity| report.ranking(&quantity));
    let strongest = rankings.into_iter().find_map(|ranking| ranking.first()).filter(|_| can_pool);
    let grouping = strongest.map(|influence| &report.groupings.all[influence.grouping]);
    let mut pooled =
        vec![Lifetimes::from_turn(entry); grouping.map_or(0, |grouping| grouping.groups.len())];
    if let Some(grouping) = grouping {
        grouping
            .group_of
            .iter()
            .zip(summaries)
            .for_each(|(&group, summary)| pooled[group].merge(&summary.losses().lifetimes));
        subtitle += &format!(
            " Each curve pools the runs by {}, over the other settings.",
            grouping.title()
        );
    }
    let all: Vec<&Lifetimes> = match grouping {
        Some(_) => pooled.iter().collect(),
        None => summaries.iter().map(|summary| &summary.losses().lifetimes).collect(),
    };
    let label = |index: usize| match grouping {
        Some(grouping) => grouping.label(index),
        None => words::label(report.plan, index, ", "),
    };
    let mut chosen: Vec<(usize, f64)> =
        (0..all.len()).filter_map(|index| Some((index, all[index].moments().mean()?))).collect();
    if chosen.len() > MOST_CURVES {
        chosen.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        chosen.dedup_by_key(|(_, lifetime)| *lifetime);
        chosen =
            words::spread_over(chosen.len(), CURVES_OF_MANY).map(|place| chosen[place]).collect();
        subtitle += &format!(
            " The figure has {} of the {} curves, from the shortest-lived to the longest-lived.",
            chosen.len(),
            with_commas(all.len() as u64)
        );
    }
    if summaries.iter().any(|summary| summary.losses().cut_short > 0) {
        subtitle += " A run that stopped early for lack of a species counts only until then.";
    }
    subtitle += mutants_caption(report.plan);
    let (last_turn, coloured) =
        (last_turn(summaries), || chosen.iter().map(|&(index, _)| index).zip(Rgb::CATEGORIES));
    let curves =
        coloured().flat_map(|(index, colour)| survival_curves(all[index], last_turn, colour));
    let labelled = coloured().filter(|_| summaries.len() > 1);
    Sheet::new(Sheet::FULL_WIDTH, "Runs in which no species has yet died out", &subtitle)
        .with_legend(&labelled.map(|(index, colour)| (label(index), colour)).collect::<Vec<_>>())
        .with_panel(survival_panel(last_turn, curves.collect()))
}

/// Returns the band, and then the line of the means. Each count is multiplied by `scale`.
fn population_curves(spreads: &[Spread], scale: f64, colour: Rgb) -> [Curve; 2] {
    let interval =
        |spread: &Spread| Some((spread.turn as f64, spread.band?.map(|end| scale * end)));
    let intervals: Vec<_> = spreads.iter().filter_map(interval).collect();
    let means = spreads.iter().map(|spread| (spread.turn as f64, scale * spread.mean));
    [band(&intervals, colour), Curve::new(means.collect(), colour, Stroke::Line)]
}

fn population_axes<'a>(
    unit: &str,
    curves: impl Iterator<Item = &'a Curve> + Clone,
) -> (Axis, Axis) {
    let points = curves.flat_map(|curve| &curve.points);
    let x = Axis::new("Turn", extent(points.clone().map(|&(turn, _)| turn)), 10);
    (x, Axis::from_zero(unit, extent(points.map(|&(_, count)| count)), 6))
}

/// Says which runs the curves of these combinations are from.
fn population_caption<'a>(
    report: &Report,
    most_points: usize,
    summaries: impl Iterator<Item = &'a Summary> + Clone,
) -> String {
    let total = |count: fn(&Summary) -> u64| summaries.clone().map(count).sum::<u64>();
    let (traced, all) = (total(Summary::traced_runs), total(|summary| summary.runs));
    let mut caption = match traced < all {
        true => {
            format!("Drawn from the first {} of {}.", with_commas(traced), pluralise(all, "run"))
        }
        false => format!("Drawn from {}.", pluralise(all, "run")),
    };
    if report.plan.turns >= most_points as u64 {
        caption += " Long runs are averaged over blocks of turns.";
    }
    let stopped = total(Summary::traced_runs_stopped_early);
    if stopped > 0 {
        caption += &format!(
            " {} stopped early, so each mean is only of the runs still going at that turn. A curve ends \
             where fewer than a tenth of its runs are left.",
            with_commas(stopped)
        );
    }
    caption
}

/// Makes a figure for each series, with a curve for each combination.
pub fn populations_compared(report: &Report) -> Result<Vec<Sheet>> {
    let figure = |quantity: &Quantity| {
        let (series, mut curves, mut legend) = (quantity.series()?, Vec::new(), Vec::new());
        let mut highest_mean = 0.0_f64;
        for (index, (summary, colour)) in report.summaries.iter().zip(Rgb::CATEGORIES).enumerate() {
            let spreads = summary.over_time(&series.name, POINTS_IN_FULL_WIDTH, Band::Confidence);
            if !spreads.is_empty() {
                let scale = quantity.scale(summary);
                highest_mean =
                    spreads.iter().map(|spread| scale * spread.mean).fold(highest_mean, f64::max);
                curves.extend(population_curves(&spreads, scale, colour));
                legend.push((words::label(report.plan, index, ", "), colour));
            }
        }
        // The interval of a mean of two or three runs can dwarf everything else.
        let (x, y) = population_axes(quantity.unit(), curves.iter());
        let y = Axis::from_zero(&y.label, [0.0, y.range[1].min(1.25 * highest_mean)], 6);
        for (_, count) in curves.iter_mut().flat_map(|curve| &mut curve.points) {
            *count = count.min(y.range[1]);
        }
        let with_series =
            report.summaries.iter().filter(|summary| quantity.sample(summary).runs > 0);
        let caption = population_caption(report, POINTS_IN_FULL_WIDTH, with_series)
            + " The bands hold 95% confidence intervals of the means.";
        let sheet =
            Sheet::new(Sheet::FULL_WIDTH, &format!("{} over time", series.plural), &caption);
        Some(sheet.with_legend(&legend).with_panel(Panel::new(x, y, curves)))
    };
    Quantity::abundances(report.plan).iter().filter_map(figure).collect()
}

/// Makes a figure for each of these combinations, with a curve for each series, on shared axes.
pub fn populations_of_each(report: &Report, combinations: &[usize]) -> Result<Vec<Sheet>> {
    let is_alone = report.summaries.len() == 1;
    let (width, points) = match is_alone {
        true => (Sheet::FULL_WIDTH, POINTS_IN_FULL_WIDTH),
        false => (Sheet::HALF_WIDTH, POINTS_IN_HALF_WIDTH),
    };
    // All the series have one unit.
    let abundance = Quantity::abundances(report.plan).swap_remove(0);
    let curves_of = |&index: &usize| -> Vec<Curve> {
        let summary = &report.summaries[index];
        let curves = summary.model.series().into_iter().flat_map(|series| {
            let spreads = summary.over_time(&series.name, points, Band::MiddleRuns);
            population_curves(&spreads, abundance.scale(summary), series.colour)
        });
        curves.collect()
    };
    let all_curves: Vec<Vec<Curve>> = combinations.iter().map(curves_of).collect();
    let (x, y) = population_axes(abundance.unit(), all_curves.iter().flatten());
    let figure = |(&index, curves): (&usize, Vec<Curve>)| {
        let summary = &report.summaries[index];
        let series = summary.model.series().into_iter();
        let title = match is_alone {
            true => "Populations over time".to_owned(),
            false => format!("Populations: {}", words::label(report.plan, index, ", ")),
        };
        let caption = population_caption(report, points, [summary].into_iter())
            + " The bands hold the middle 80% of the runs.";
        Sheet::new(width, &title, &caption)
            .with_legend(&series.map(|series| (series.plural, series.colour)).collect::<Vec<_>>())
            .with_panel(Panel::new(x.clone(), y.clone(), curves))
    };
    combinations.iter().zip(all_curves).map(figure).collect()
}
