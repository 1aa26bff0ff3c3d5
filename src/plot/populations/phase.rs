//! One population against another.

use super::drawing::{
    LabelledRun, MOST_RUNS_DRAWN_IN_FULL, Populations, Values, fit_colour, under_fit,
};
use crate::plot::Rgb;
use crate::plot::figure::{Axis, Curve, Figure, Panel, Point, Stroke};
use crate::plot::thinning::thin_dots;
use crate::text::listed;

/// A longer path would be a blot, so its points are drawn instead.
const LONGEST_PATH: usize = 20_000;
const MOST_ARROWS: usize = 16;
/// Arrows are kept this far apart, as a share of the plot's size.
const ARROW_SPACING: f64 = 0.12;

impl Populations<'_> {
    /// Draws each other series against the first of the pair. One series has no such plot.
    pub fn phase(&self) -> Option<Figure> {
        let [prey, predator] = self.pair?;
        let others = (0..self.names.len()).filter(|series| ![prey, predator].contains(series));
        let upright: Vec<usize> = [predator].into_iter().chain(others).collect();
        let names: Vec<String> = upright.iter().map(|&series| self.names[series].clone()).collect();
        let title = format!("{} against {}", listed(&names, "and"), self.names[prey]);
        let panels = upright.iter().map(|&series| self.phase_panel([prey, series])).collect();
        let mut legend = Vec::new();
        if upright.len() == 1 {
            let both =
                if self.are_populations([prey, predator]) { "populations" } else { "series" };
            legend.push((format!("Both {both} as time passes"), Rgb::CATEGORIES[0]));
            let fit = self.runs.iter().find_map(|run| self.fitted(run, predator));
            legend.extend(fit.map(|_| ("Fitted".to_owned(), fit_colour(Rgb::CATEGORIES[0]))));
        }
        let mut figure = self.figure(&title, legend, panels);
        figure.subtitle += if figure.subtitle.is_empty() { "" } else { "; " };
        figure.subtitle += "a dot marks the start";
        Some(figure)
    }

    fn phase_panel(&self, pair: [usize; 2]) -> Panel {
        let is_alone = self.names.len() == 2;
        let [x, y] = pair.map(|series| match (&self.names[series], self.extent(&[series])) {
            (_, extent) if is_alone => self.count_axis(&self.series_label(series), extent, 10),
            (name, extent) => self.count_axis(name, extent, 5),
        });
        let colour = if is_alone { Rgb::CATEGORIES[0] } else { self.colours[pair[1]] };
        let counts = |run| path(pair.map(|series| self.counts(run, series)));
        let rows: usize = self.runs.iter().map(|run| run.run.row_count()).sum();
        let is_dotted = |run: &LabelledRun| run.run.row_count() > 100 && rows > LONGEST_PATH;
        let dots = |points: &mut dyn Iterator<Item = Point>| thin_dots(points, x.range, y.range);
        let curve = |(index, run)| match self.pen(index, colour) {
            (colour, _) if is_dotted(run) => {
                Curve::new(dots(&mut counts(run)), colour, Stroke::Dots)
            }
            (colour, stroke) => Curve::new(counts(run).collect(), colour, stroke),
        };
        // Many runs have one colour, so their dots are thinned together.
        let is_crowd = self.runs.len() > Rgb::CATEGORIES.len();
        let shares_dots = |run: &&LabelledRun| is_crowd && is_dotted(run);
        let runs = || self.runs.iter();
        let separate_curves = runs().enumerate().filter(|(_, run)| !shares_dots(run)).map(curve);
        let mut curves = self.visible(separate_curves, &x, &y);
        let shared = dots(&mut runs().filter(shares_dots).flat_map(counts));
        curves.extend((!shared.is_empty()).then(|| Curve::new(shared, colour, Stroke::Dots)));
        if matches!(self.runs[..], [LabelledRun { fit: Some(_), .. }]) {
            curves = curves.into_iter().flat_map(under_fit).collect();
        }
        for (index, run) in runs().enumerate().take(Rgb::CATEGORIES.len()) {
            let colour = fit_colour(self.pen(index, colour).0);
            let fitted: Vec<Point> = path(pair.map(|series| self.fitted(run, series))).collect();
            let followed = if fitted.is_empty() {
                counts(run).take(LONGEST_PATH).collect()
            } else {
                fitted.clone()
            };
            curves.push(Curve::new(fitted, colour, Stroke::Line));
            curves.push(Curve::new(arrows(&followed, &x, &y), colour, Stroke::Arrows));
        }
        let mut starts = runs().filter_map(|run| counts(run).find(|at| !(at.0 + at.1).is_nan()));
        let starts = match self.runs.len() {
            ..=MOST_RUNS_DRAWN_IN_FULL => starts.collect(),
            _ => dots(&mut starts),
        };
        let start_colour =
            if colour == Rgb::SPECIES[1] { Rgb::CATEGORIES[0] } else { Rgb::SPECIES[1] };
        curves.push(Curve::new(starts, start_colour, Stroke::Marks));
        Panel::new(x, y, curves)
    }
}

/// It is empty unless both series are there.
fn path([across, up]: [Option<Values>; 2]) -> impl Iterator<Item = Point> {
    across.zip(up).into_iter().flat_map(|(across, up)| across.iter().zip(up.iter()))
}

/// Chooses steps of the path to put arrowheads on, and returns the two ends of each.
fn arrows(path: &[Point], x: &Axis, y: &Axis) -> Vec<Point> {
    let offset = |from: Point, to: Point| {
        ((to.0 - from.0) / (x.range[1] - x.range[0]), (to.1 - from.1) / (y.range[1] - y.range[0]))
    };
    let distance = |from: Point, to: Point| offset(from, to).0.hypot(offset(from, to).1);
    let (mut ends, mut middles) = (Vec::new(), Vec::<Point>::new());
    for (index, &from) in path.iter().enumerate() {
        // A step of a few pixels has no clear direction, so it runs on to a later point.
        let later = path[index..].iter().take(40).position(|&to| distance(from, to) > 0.015);
        let Some(end) = later.map(|ahead| index + ahead) else { continue };
        let (to, wider) =
            (path[end], offset(path[index.saturating_sub(1)], path[(end + 1).min(path.len() - 1)]));
        let (step, middle) = (offset(from, to), (from.0.midpoint(to.0), from.1.midpoint(to.1)));
        // A breeding pulse makes single steps go against the way that the cycle turns.
        let follows_cycle = step.0 * wider.0 + step.1 * wider.1
            > 0.8 * step.0.hypot(step.1) * wider.0.hypot(wider.1);
        let is_unbroken = path[index..end].iter().all(|at| !(at.0 + at.1).is_nan());
        let is_clear = || middles.iter().all(|&other| distance(other, middle) > ARROW_SPACING);
        if follows_cycle && is_unbroken && middles.len() < MOST_ARROWS && is_clear() {
            middles.push(middle);
            ends.extend([from, to]);
        }
    }
    ends
}
