//! Populations against time.

use super::drawing::{HEADROOM, LabelledRun, Populations, Quantity, Values, fit_colour, under_fit};
use crate::plot::Rgb;
use crate::plot::figure::{Axis, Curve, Figure, Panel, Point, Stroke, extent};
use crate::plot::thinning::thin_line;
use crate::text::listed;

/// A series whose peak is under this share of the highest goes on an axis at the right.
const DWARFED: f64 = 0.1;

impl Populations<'_> {
    /// One run has all its series in one panel, if they can share it. Otherwise each has a panel.
    pub fn over_time(&self) -> Figure {
        let runs = self.runs.iter().flat_map(|run| [Some(run.run), run.fit.map(|fit| fit.curves)]);
        let marks = self.style.marks.iter().map(|mark| mark.0);
        let times = extent(runs.flatten().filter_map(|run| run.span()).flatten().chain(marks));
        let time = match self.has_dates {
            true => Axis::of_dates(&self.time_name, times, 10),
            false => Axis::new(&self.time_name, times, 10),
        };
        let (legend, mut panels) = match &self.runs[..] {
            [run] if self.can_share_a_panel() => self.one_panel(run, &time),
            _ => (
                Vec::new(),
                (0..self.names.len()).map(|series| self.series_panel(series, &time)).collect(),
            ),
        };
        panels.iter_mut().for_each(|panel| panel.marks.clone_from(&self.style.marks));
        self.figure(&self.subject(), legend, panels)
    }

    /// Returns what the usual title says that the graph shows.
    fn subject(&self) -> String {
        let names: Vec<String> = self.names.iter().map(|name| without_unit(name)).collect();
        let are_populations = self.are_populations(0..names.len());
        let says_population = names.concat().to_lowercase().contains("population");
        match names.len() {
            2.. if self.quantities.iter().all(|&it| it == Quantity::Measure) => {
                "Measures".to_owned()
            }
            6.. if are_populations => "Populations".to_owned(),
            count @ 6.. => format!("{count} series"),
            _ if !are_populations || says_population => listed(&names, "and"),
            1 => format!("{} population", names[0]),
            _ => format!("{} populations", listed(&names, "and")),
        }
    }

    /// Populations can always be compared. Other series can, unless two axes would flatten one.
    fn can_share_a_panel(&self) -> bool {
        let all = 0..self.names.len();
        if all.len() == 1 || self.are_populations(all.clone()) {
            return true;
        }
        let peaks: Vec<f64> = all.map(|series| self.extent(&[series])[1]).collect();
        let dwarfed = |peaks: &[f64]| {
            let highest = extent(peaks.iter().copied())[1];
            Vec::from_iter(
                peaks.iter().copied().filter(|peak| (1e-300..DWARFED * highest).contains(peak)),
            )
        };
        !self.quantities.contains(&Quantity::Measure)
            && (self.style.is_log || dwarfed(&dwarfed(&peaks)).is_empty())
    }

    fn one_panel(&self, run: &LabelledRun, time: &Axis) -> (Vec<(String, Rgb)>, Vec<Panel>) {
        let all: Vec<usize> = (0..self.names.len()).collect();
        let extents: Vec<[f64; 2]> = match self.style.is_log {
            true => vec![self.extent(&all); all.len()],
            false => all.iter().map(|&series| self.extent(&[series])).collect(),
        };
        let [lowest, highest] = extent(extents.concat());
        let (small, large): (Vec<usize>, Vec<usize>) = all.iter().partition(|&&series| {
            lowest >= 0.0 && (1e-300..DWARFED * highest).contains(&extents[series][1])
        });
        let label = match self.are_populations(all.clone()) {
            true => "Population".to_owned(),
            false => self.shared_label(&all),
        };
        let mut y = self.count_axis(&label, [lowest, highest], 10);
        let mut legend: Vec<_> = self.names.iter().cloned().zip(self.colours.clone()).collect();
        let (mut right, mut right_scale) = (None, 1.0);
        if !small.is_empty() {
            let partner =
                y.partner("", HEADROOM * extent(small.iter().map(|&series| extents[series][1]))[1]);
            right_scale = y.range[1] / partner.range[1];
            (y, right) = (self.labelled_for(&large, y), Some(self.labelled_for(&small, partner)));
            small.iter().for_each(|&series| legend[series].0 += " (right axis)");
        }
        let (mut curves, mut fits) = (Vec::new(), Vec::new());
        for series in all {
            let scale = if small.contains(&series) { right_scale } else { 1.0 };
            let curve =
                |values, colour| Curve::new(line(values, time, scale), colour, Stroke::Line);
            let counts = self.counts(run, series).map(|values| curve(values, self.colours[series]));
            let Some(fitted) = self.fitted(run, series) else {
                curves.extend(counts);
                continue;
            };
            let colour = fit_colour(self.colours[series]);
            curves.extend(counts.into_iter().flat_map(under_fit));
            fits.push(curve(fitted, colour));
            legend.push((format!("{}, fitted", self.names[series]), colour));
        }
        curves.extend(fits);
        (legend, vec![Panel { right, ..Panel::new(time.clone(), y, curves) }])
    }

    /// Names an axis after the series that are read off it.
    fn labelled_for(&self, series: &[usize], axis: Axis) -> Axis {
        let axis = Axis { label: self.shared_label(series), ..axis };
        if let [only] = *series { axis.coloured(self.colours[only]) } else { axis }
    }

    fn shared_label(&self, series: &[usize]) -> String {
        match *series {
            [only] => self.series_label(only),
            [first, second] => format!("{} and {}", self.names[first], self.names[second]),
            _ if self.are_populations(series.iter().copied()) => "Population".to_owned(),
            _ => "Value".to_owned(),
        }
    }

    fn series_panel(&self, series: usize, time: &Axis) -> Panel {
        let (runs, colour) = (|| self.runs.iter().enumerate(), self.colours[series]);
        let counts = runs().filter_map(|(index, run)| {
            let (colour, stroke) = self.pen(index, colour);
            Some(Curve::new(line(self.counts(run, series)?, time, 1.0), colour, stroke))
        });
        let y = self.count_axis(&self.names[series], self.extent(&[series]), 5);
        let mut curves = self.visible(counts, time, &y);
        curves.extend(runs().filter_map(|(index, run)| {
            let (colour, stroke) = self.pen(index, colour);
            Some(Curve::new(line(self.fitted(run, series)?, time, 1.0), fit_colour(colour), stroke))
        }));
        Panel::new(time.clone(), y, curves)
    }
}

fn without_unit(name: &str) -> String {
    name.split_once(" (").map_or(name, |(name, _)| name).to_owned()
}

fn line(values: Values, time: &Axis, scale: f64) -> Vec<Point> {
    let run = values.run;
    let usual = run.steps().fold(f64::INFINITY, f64::min) * 1.5;
    // In an evenly spaced table, rows that are missing are a gap.
    let is_even = run.steps().filter(|&step| step < usual).count() * 10 >= run.row_count() * 9;
    let longest = if is_even { usual } else { f64::INFINITY };
    let mut before = f64::INFINITY;
    let with_gap = |(row, value): (&[f64], f64)| {
        let step = row[0] - std::mem::replace(&mut before, row[0]);
        (step > longest)
            .then_some((row[0] - step / 2.0, f64::NAN))
            .into_iter()
            .chain([(row[0], value * scale)])
    };
    thin_line(run.rows().zip(values.iter()).flat_map(with_gap), time.range)
}
