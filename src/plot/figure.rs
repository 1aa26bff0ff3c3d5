//! A chart as data, ready for a picture, a page or the terminal.

use super::{Rgb, font, ticks};

pub type Point = (f64, f64);

pub struct Figure {
    pub title: String,
    pub subtitle: String,
    pub legend: Vec<(String, Rgb)>,
    /// They fill the rows of [`Figure::grid`], from the top left.
    pub panels: Vec<Panel>,
}

impl Figure {
    /// Returns the first letter of its text that a PNG cannot show.
    pub fn missing_letter(&self) -> Option<char> {
        let labels = self.panels.iter().flat_map(|panel| {
            let axes = [&panel.x, &panel.y].into_iter().chain(&panel.right);
            axes.map(|axis| &axis.label).chain(panel.marks.iter().map(|mark| &mark.1))
        });
        let legend = self.legend.iter().map(|entry| &entry.0);
        let texts = [&self.title, &self.subtitle].into_iter().chain(legend).chain(labels);
        texts.flat_map(|text| text.chars()).find(|&letter| !font::has_letter(letter))
    }

    /// The rows and columns of panels. A few go one above another.
    pub fn grid(&self) -> (usize, usize) {
        let columns = match self.panels.len() {
            0..=3 => 1,
            4..=6 => 2,
            _ => 3,
        };
        (self.panels.len().div_ceil(columns), columns)
    }
}

pub struct Panel {
    pub x: Axis,
    pub y: Axis,
    /// A second scale on the right. Curves are always given on the first.
    pub right: Option<Axis>,
    pub curves: Vec<Curve>,
    /// Places on the x axis that have an upright line, each with its text.
    pub marks: Vec<(f64, String)>,
}

impl Panel {
    pub fn new(x: Axis, y: Axis, curves: Vec<Curve>) -> Self {
        Self { x, y, right: None, curves, marks: Vec::new() }
    }
}

pub struct Curve {
    /// A point that is not a number is a gap.
    pub points: Vec<Point>,
    pub colour: Rgb,
    pub stroke: Stroke,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Line,
    /// Thin and see-through, for one of many.
    Faint,
    Dots,
    /// Large dots.
    Marks,
    /// The points are the outline of a shaded area.
    Band,
    /// Each two points have an arrowhead between them, which points to the second.
    Arrows,
}

impl Curve {
    pub fn new(points: Vec<Point>, colour: Rgb, stroke: Stroke) -> Self {
        Self { points, colour, stroke }
    }

    pub fn stretches(&self) -> impl Iterator<Item = &[Point]> {
        self.points.split(|(x, y)| x.is_nan() || y.is_nan()).filter(|stretch| !stretch.is_empty())
    }
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub label: String,
    /// The two ends, which are finite and differ.
    pub range: [f64; 2],
    pub ticks: Vec<(f64, String)>,
    pub colour: Option<Rgb>,
}

impl Axis {
    pub fn new(label: &str, [low, high]: [f64; 2], most_parts: usize) -> Self {
        let is_flat = high - low <= (low.abs() * 1e-12).max(1e-300);
        let range = [low, if is_flat { low + (low.abs() * 1e-6).max(1.0) } else { high }];
        let ticks = ticks::ticks(range, most_parts)
            .into_iter()
            .map(|tick| (tick, ticks::label(tick)))
            .collect();
        Self { label: label.to_owned(), range, ticks, colour: None }
    }

    /// An axis that includes zero, and ends on round numbers.
    pub fn from_zero(label: &str, [low, high]: [f64; 2], most_parts: usize) -> Self {
        let (low, high) = (low.min(0.0), high.max(0.0));
        if high - low < 1e-300 {
            return Self::new(label, [0.0, 1.0], 1);
        }
        let step = ticks::step(high - low, most_parts);
        let range = [(low / step).floor() * step, (high / step).ceil() * step];
        Self::new(label, range, ((range[1] - range[0]) / step).round() as usize)
    }

    /// An axis of dates. The range is in days since the start of 1970.
    pub fn of_dates(label: &str, range: [f64; 2], most_parts: usize) -> Self {
        let axis = Self::new(label, range, most_parts);
        Self { ticks: ticks::date_ticks(axis.range, most_parts), ..axis }
    }

    /// A log scale, on which values are given as their powers of ten. It ends on round numbers.
    pub fn logarithmic(label: &str, [low, high]: [f64; 2], most_parts: usize) -> Self {
        let round = || [0.0, 2_f64.log10(), 5_f64.log10(), 1.0].into_iter();
        let below = round().map(|part| low.floor() + part).rfind(|&end| end <= low + 1e-9);
        let above = round().map(|part| high.floor() + part).find(|&end| end > high + 1e-9);
        let range = [below.unwrap_or(low), above.unwrap_or(high + 1.0)];
        Self {
            label: label.to_owned(),
            range,
            ticks: ticks::log_ticks(range, most_parts),
            colour: None,
        }
    }

    /// Whether each tick is labelled with its own value, unlike those of dates and log scales.
    pub fn has_plain_ticks(&self) -> bool {
        self.ticks.iter().all(|(value, text)| *text == ticks::label(*value))
    }

    /// An axis from zero to at least `highest`, with its ticks level with this one's.
    pub fn partner(&self, label: &str, highest: f64) -> Self {
        let parts = self.ticks.len().max(2) - 1;
        let step = ticks::step(highest, parts);
        let ticks =
            (0..=parts).map(|part| step * part as f64).map(|tick| (tick, ticks::label(tick)));
        Self { ticks: ticks.collect(), ..Self::new(label, [0.0, step * parts as f64], parts) }
    }

    pub fn coloured(self, colour: Rgb) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

/// The least and the greatest, passing over gaps.
pub fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let [low, high] =
        values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| {
            [low.min(value), high.max(value)]
        });
    if low <= high { [low, high] } else { [0.0; 2] }
}
