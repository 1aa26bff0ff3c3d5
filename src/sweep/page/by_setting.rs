//! Figures that set a quantity against one setting, with the runs pooled over the others.
//!
//! A group whose runs fell short is never drawn. Its mean would be of other turns or of other
//! combinations than its neighbours', and could show a fall as a rise.

use anyhow::Result;

use super::comparisons::{INTERVALS, axis_for, row, too_many_short};
use super::over_time::band;
use crate::plot::Rgb;
use crate::plot::figure::{Axis, Curve, Panel, Point, Stroke, extent};
use crate::plot::sheet::{IntervalRow, Sheet};
use crate::sweep::findings::MOST_LISTED;
use crate::sweep::groups::{Grouping, Pooling};
use crate::sweep::quantity::{Estimate, Quantity};
use crate::sweep::report::Report;
use crate::sweep::sample::Sample;
use crate::sweep::words;
use crate::text::{capitalise, with_commas};

const MOST_DOTS: usize = 400;
/// With more points than this, a line has a band instead of a mark and a bar at each.
const MOST_MARKS: usize = 30;
const MOST_POINTS: usize = 1000;

/// One combination's own value.
struct Dot {
    combination: usize,
    value: f64,
}

/// Makes a figure for each setting that has two groups to compare, with the one that matters most
/// first. They share their scale.
pub fn figures(report: &Report, quantity: &Quantity) -> Result<Vec<Sheet>> {
    let (samples, ranking) = (quantity.samples(&report.summaries), report.ranking(quantity));
    let mut order: Vec<usize> = (0..report.groupings.all.len()).collect();
    order.sort_by_key(|&index| {
        ranking.iter().position(|influence| influence.grouping == index).unwrap_or(usize::MAX)
    });
    let mut figures: Vec<SettingFigure> = (order.into_iter())
        .map(|index| {
            let grouping = &report.groupings.all[index];
            SettingFigure {
                report,
                quantity,
                grouping,
                pooled: report.groupings.pooled(grouping, &samples),
            }
        })
        .collect();
    figures.retain(|figure| figure.shown().count() > 1);
    let dots = dots(report, quantity, &samples);
    let estimates = figures
        .iter()
        .flat_map(SettingFigure::shown)
        .filter_map(|sample| quantity.estimate(sample));
    let of_dots = dots.iter().map(|dot| Estimate { value: dot.value, interval: None });
    let axis = axis_for(quantity, estimates.chain(of_dots));
    let draw = |figure: &SettingFigure| match &figure.grouping.numbers {
        Some(numbers) => figure.of_numbers(
            &axis,
            dots.iter().map(|dot| (numbers[dot.combination], dot.value)).collect(),
        ),
        None => Ok(figure.of_words(&axis)),
    };
    figures.iter().map(draw).collect()
}

/// Only a design that samples its settings has dots.
fn dots(report: &Report, quantity: &Quantity, samples: &[Sample]) -> Vec<Dot> {
    // A share of very few runs says nothing by itself.
    let has_dots = !report.groupings.is_crossed && (!quantity.is_share() || report.plan.runs >= 5);
    let count = if has_dots { samples.len() } else { 0 };
    // A sample such as Saltelli's repeats its values in blocks, which an even stride could follow.
    let scattered = |place: usize| (place as f64 * 0.618_033_988_75).fract() * count as f64;
    let index = |place: usize| if count <= MOST_DOTS { place } else { scattered(place) as usize };
    let dot = |combination: usize| {
        let sample = Some(&samples[combination]).filter(|sample| sample.is_comparable())?;
        Some(Dot { combination, value: quantity.estimate(sample)?.value })
    };
    (0..count.min(MOST_DOTS)).map(index).filter_map(dot).collect()
}

struct SettingFigure<'a> {
    report: &'a Report<'a>,
    quantity: &'a Quantity,
    grouping: &'a Grouping,
    /// There is a sample for each group.
    pooled: Vec<Sample>,
}

impl SettingFigure<'_> {
    fn shown(&self) -> impl Iterator<Item = &Sample> {
        self.pooled.iter().filter(|sample| sample.is_comparable())
    }

    /// `marks` says how to read the marks.
    fn sheet(&self, marks: &str) -> Sheet {
        let Self { report, quantity, grouping, .. } = *self;
        let is_alone = report.groupings.all.len() == 1;
        let shown = self.shown().copied().fold(Sample::default(), Sample::merged);
        let left_out = self.pooled.iter().filter(|sample| sample.falls_short()).count() as u64;
        let caption = [
            (!is_alone).then(|| "Averaged over the other settings.".to_owned()),
            Some(quantity.caption(report.plan, &shown)),
            (left_out > 0).then(|| {
                let [some, all] = [left_out, self.pooled.len() as u64].map(with_commas);
                format!("Nothing is drawn for {some} of the {all} values, where {}.", too_many_short(report, quantity))
            }),
            Some(marks.to_owned()),
            (report.groupings.pooling == Pooling::Combinations).then(|| {
                "Each combination counts once, so an interval is for the mean of such combinations, not of these runs.".to_owned()
            }),
        ];
        Sheet::new(
            if is_alone { Sheet::FULL_WIDTH } else { Sheet::HALF_WIDTH },
            &format!("{}, by {}", quantity.title(), grouping.title()),
            &caption.into_iter().flatten().collect::<Vec<_>>().join(" "),
        )
    }

    fn of_words(&self, axis: &Axis) -> Sheet {
        let groups = self.grouping.groups.iter().zip(&self.pooled);
        let mut rows: Vec<IntervalRow> = groups
            .filter(|(_, sample)| sample.is_comparable())
            .map(|(group, sample)| row(group.label.clone(), self.quantity, sample))
            .collect();
        let mut marks = INTERVALS.to_owned();
        if rows.len() > MOST_LISTED {
            let (count, half) = (with_commas(rows.len() as u64), MOST_LISTED / 2);
            marks += &format!(" Of {count} values, only the highest and lowest {half} are shown.");
            rows.sort_by(|a, b| b.value.unwrap_or(0.0).total_cmp(&a.value.unwrap_or(0.0)));
            rows.drain(half..rows.len() - half);
        }
        self.sheet(&marks).with_rows(axis, &rows)
    }

    fn of_numbers(&self, y: &Axis, dots: Vec<Point>) -> Result<Sheet> {
        let Self { report, quantity, grouping, .. } = *self;
        let positions = grouping.groups.iter().map(|group| group.position);
        let values = || positions.clone().chain(dots.iter().map(|&(x, _)| x));
        let [low, high] = extent(values());
        let margin = (high - low) / 25.0;
        let mut x = Axis::new(&self.axis_label(), [low - margin, high + margin], 10);
        // A setting that was given only whole numbers may have no values between them.
        let is_whole = values().all(|value| value.fract() == 0.0);
        x.ticks.retain(|(value, label)| *value >= 0.0 && (!is_whole || !label.contains('.')));

        let mut marks = match self.pooled.len() > MOST_MARKS {
            true => "The band holds 95% intervals.".to_owned(),
            false => "Bars are 95% intervals.".to_owned(),
        };
        if !dots.is_empty() {
            let all = with_commas(report.summaries.len() as u64);
            marks += &format!(" Dots show {} of the {all} combinations", dots.len());
            let has_short =
                report.summaries.iter().any(|summary| quantity.sample(summary).falls_short());
            marks += if has_short { ", from those whose runs lasted." } else { "." };
        }
        let faint = quantity.colour().towards(Rgb(255, 255, 255), 0.3);
        let (mut curves, mut legend) = (vec![Curve::new(dots, faint, Stroke::Dots)], Vec::new());
        if *quantity == Quantity::Extinction {
            legend.push(("any species".to_owned(), quantity.colour()));
            for ending in report.losses.iter().cloned() {
                let (label, loss) = (ending.who(), Quantity::Ending(ending));
                let pooled = report.groupings.pooled(grouping, &loss.samples(&report.summaries));
                if pooled.iter().any(|sample| sample.values.mean() > Some(0.0)) {
                    curves.push(Curve::new(
                        line_through(&self.estimates(&loss, &pooled)),
                        loss.colour(),
                        Stroke::Line,
                    ));
                    legend.push((label, loss.colour()));
                }
            }
            if let [_, (only, _)] = &legend[..] {
                legend = vec![(only.clone(), quantity.colour())];
                curves.pop();
            }
        }
        curves.extend(self.line_with_intervals());
        self.sheet(&marks).with_legend(&legend).with_panel(Panel::new(x, y.clone(), curves))
    }

    fn axis_label(&self) -> String {
        let first = &self.report.plan.combinations[0].values[self.grouping.setting];
        let unit = match first {
            _ if first.ends_with('%') => " (%)",
            _ if first.contains('x') => " (cells along each side)",
            _ => "",
        };
        capitalise(&self.grouping.noun) + unit
    }

    /// Each group's position, with its estimate if it is drawn.
    fn estimates(&self, quantity: &Quantity, pooled: &[Sample]) -> Vec<(f64, Option<Estimate>)> {
        let estimate = |group: usize| {
            let sample = &pooled[group];
            (
                self.grouping.groups[group].position,
                quantity.estimate(sample).filter(|_| sample.is_comparable()),
            )
        };
        words::spread_over(pooled.len(), MOST_POINTS).map(estimate).collect()
    }

    fn line_with_intervals(&self) -> Vec<Curve> {
        let (colour, estimates) =
            (self.quantity.colour(), self.estimates(self.quantity, &self.pooled));
        let mut curves = Vec::new();
        for stretch in estimates
            .split(|(_, estimate)| estimate.is_none())
            .filter(|stretch| !stretch.is_empty())
        {
            let intervals: Vec<(f64, [f64; 2])> = stretch
                .iter()
                .filter_map(|&(x, estimate)| Some((x, estimate?.interval?)))
                .collect();
            if self.pooled.len() > MOST_MARKS && stretch.len() > 1 {
                curves.push(band(&intervals, colour));
            } else {
                let bars = intervals
                    .into_iter()
                    .flat_map(|(x, [low, high])| [(x, low), (x, high), (x, f64::NAN)]);
                curves.push(Curve::new(bars.collect(), colour, Stroke::Line));
                curves.push(Curve::new(line_through(stretch), colour, Stroke::Marks));
            }
        }
        curves.push(Curve::new(line_through(&estimates), colour, Stroke::Line));
        curves
    }
}

/// The line breaks where there is no estimate.
fn line_through(estimates: &[(f64, Option<Estimate>)]) -> Vec<Point> {
    let point = |&(x, estimate): &(f64, Option<Estimate>)| {
        (x, estimate.map_or(f64::NAN, |estimate| estimate.value))
    };
    estimates.iter().map(point).collect()
}
