//! What a graph of populations is made from, and the parts that both kinds of graph share.

use crate::plot::Rgb;
use crate::plot::figure::{Axis, Curve, Figure, Panel, Stroke, extent};
use crate::plot::thinning::Coverage;
use crate::stats::Run;
use crate::text::capitalise;

/// With more runs than this, those that the others would hide are not drawn.
pub const MOST_RUNS_DRAWN_IN_FULL: usize = 1000;
/// An axis goes at least this far past the highest value, so that a plateau is clear of the frame.
pub const HEADROOM: f64 = 1.04;
/// Beside a fitted curve, up to this many rows are drawn as points.
const MOST_POINTS: usize = 120;

/// What a series is known to be, which decides the words on its graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Population,
    /// A measure of a world. Each has a unit of its own, so none shares an axis.
    Measure,
    Unknown,
}

pub struct Populations<'a> {
    pub time_name: String,
    /// Whether the times are days since the start of 1970.
    pub has_dates: bool,
    pub names: Vec<String>,
    pub quantities: Vec<Quantity>,
    pub colours: Vec<Rgb>,
    /// The series along and up a phase plot, if there are two or more. Any prey is the first.
    pub pair: Option<[usize; 2]>,
    /// Where the numbers come from. It ends the usual title.
    pub source: String,
    /// The parts of the subtitle.
    pub remarks: Vec<String>,
    pub runs: Vec<LabelledRun<'a>>,
    pub style: Style,
}

/// What the user chooses.
#[derive(Default)]
pub struct Style {
    pub title: Option<String>,
    pub x_label: Option<String>,
    pub y_label: Option<String>,
    pub is_log: bool,
    /// Times that have an upright line, each with its text.
    pub marks: Vec<(f64, String)>,
}

pub struct LabelledRun<'a> {
    pub label: String,
    pub run: &'a Run,
    /// For each series of the figure, its index in this run. Overlaid tables may lack some.
    pub series: &'a [Option<usize>],
    pub fit: Option<FittedCurves<'a>>,
}

/// The curves of a model that was fitted to a run.
#[derive(Clone, Copy)]
pub struct FittedCurves<'a> {
    pub curves: &'a Run,
    /// For each curve, the run's series that it follows.
    pub series: &'a [usize],
}

/// One series of a run or of a fit, ready to draw.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub run: &'a Run,
    series: usize,
    is_log: bool,
}

impl Values<'_> {
    /// There is one for each row. A value that a log scale cannot show is a gap.
    pub fn iter(self) -> impl Iterator<Item = f64> {
        self.run.rows().map(move |row| match row[self.series + 1] {
            value if !self.is_log => value,
            value if value > 0.0 => value.log10(),
            _ => f64::NAN,
        })
    }
}

impl<'a> Populations<'a> {
    /// An upper estimate of the memory that making either figure takes.
    pub fn figure_bytes(&self) -> u64 {
        let curves = |run: &LabelledRun| {
            (32 * run.run.row_count().min(8000) as u64 + 100) * self.names.len() as u64
        };
        // Later runs are mostly hidden.
        self.runs.iter().take(20 * MOST_RUNS_DRAWN_IN_FULL).map(curves).sum()
    }

    /// Whether the legend names the runs, and not the series.
    pub fn has_legend_of_runs(&self) -> bool {
        (2..=Rgb::CATEGORIES.len()).contains(&self.runs.len())
    }

    pub(super) fn are_populations(&self, series: impl IntoIterator<Item = usize>) -> bool {
        series.into_iter().all(|series| self.quantities[series] == Quantity::Population)
    }

    /// Returns the label of an axis that shows only this series.
    pub(super) fn series_label(&self, series: usize) -> String {
        let name = &self.names[series];
        // A name that ends in its unit, or already says what it is, needs no other word.
        let says_enough = name.ends_with(')') || name.to_lowercase().contains("population");
        match self.are_populations([series]) && !says_enough {
            true => format!("{name} population"),
            false => name.clone(),
        }
    }

    pub(super) fn counts(&self, run: &LabelledRun<'a>, series: usize) -> Option<Values<'a>> {
        Some(Values { run: run.run, series: run.series[series]?, is_log: self.style.is_log })
    }

    pub(super) fn fitted(&self, run: &LabelledRun<'a>, series: usize) -> Option<Values<'a>> {
        let fit = run.fit?;
        let series = fit.series.iter().position(|&fitted| Some(fitted) == run.series[series])?;
        Some(Values { run: fit.curves, series, is_log: self.style.is_log })
    }

    /// Leaves out the curves that would not show among very many.
    pub(super) fn visible(
        &self,
        curves: impl Iterator<Item = Curve>,
        x: &Axis,
        y: &Axis,
    ) -> Vec<Curve> {
        let (keeps_all, mut coverage) =
            (self.runs.len() <= MOST_RUNS_DRAWN_IN_FULL, Coverage::new(x.range, y.range));
        curves.filter(|curve| keeps_all || coverage.add_if_visible(&curve.points)).collect()
    }

    /// The least and the greatest value that is drawn for any of these series.
    pub(super) fn extent(&self, series: &[usize]) -> [f64; 2] {
        let of_run =
            |run| series.iter().flat_map(move |&it| [self.counts(run, it), self.fitted(run, it)]);
        extent(self.runs.iter().flat_map(of_run).flatten().flat_map(Values::iter))
    }

    pub(super) fn count_axis(&self, label: &str, [low, high]: [f64; 2], most_parts: usize) -> Axis {
        match self.style.is_log {
            true => Axis::logarithmic(label, [low, high], most_parts),
            false => Axis::from_zero(label, [low, high * HEADROOM], most_parts),
        }
    }

    /// Each run has a colour of its own while there are enough of them.
    pub(super) fn pen(&self, run: usize, otherwise: Rgb) -> (Rgb, Stroke) {
        match self.runs.len() {
            1 => (otherwise, Stroke::Line),
            _ if self.has_legend_of_runs() => (Rgb::CATEGORIES[run], Stroke::Line),
            _ => (otherwise, Stroke::Faint),
        }
    }

    /// Adds the user's own words, and the legend of runs if there is one.
    pub(super) fn figure(
        &self,
        title: &str,
        mut legend: Vec<(String, Rgb)>,
        mut panels: Vec<Panel>,
    ) -> Figure {
        if self.has_legend_of_runs() {
            legend = self.runs.iter().map(|run| run.label.clone()).zip(Rgb::CATEGORIES).collect();
        }
        let (Style { x_label, y_label, .. }, is_alone) = (&self.style, panels.len() == 1);
        for Panel { x, y, .. } in &mut panels {
            x.label = x_label.clone().unwrap_or(x.label.clone());
            // Only its label tells which series a panel shows.
            match y_label {
                Some(label) if is_alone => y.label = label.clone(),
                Some(label) => y.label = format!("{}: {label}", y.label),
                None => {}
            }
        }
        // A measure's name is spelled as it is typed.
        let is_measure = self.quantities[0] == Quantity::Measure;
        let title = if is_measure { title.to_owned() } else { capitalise(title) };
        let title = self.style.title.clone().unwrap_or(format!("{title}: {}", self.source));
        let scale = self.style.is_log.then(|| "log scale".to_owned());
        let subtitle = self.remarks.iter().cloned().chain(scale).collect::<Vec<_>>().join("; ");
        Figure { title, subtitle, legend, panels }
    }
}

/// A fitted curve is a darker line than the counts that it follows.
pub fn fit_colour(colour: Rgb) -> Rgb {
    colour.towards(Rgb(0, 0, 0), 0.42)
}

/// Under a fitted curve, a few counts are drawn as points on a faint line.
pub fn under_fit(curve: Curve) -> Vec<Curve> {
    if curve.points.len() > MOST_POINTS || curve.stroke != Stroke::Line {
        return vec![curve];
    }
    let points = Curve::new(curve.points.clone(), curve.colour, Stroke::Marks);
    vec![Curve { stroke: Stroke::Faint, ..curve }, points]
}
