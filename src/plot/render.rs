//! Draws a [`Figure`] as pixels or as SVG.

use std::ops::Range;

use anyhow::{Context, Result, anyhow};
use plotters::coord::Shift;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::Canvas;
use super::figure::{Axis, Curve, Figure, Panel, Point, Stroke};
use super::font;
use super::svg::Svg;
use super::{Raster, Rgb};
use crate::grid::Size;

pub(super) const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
pub(super) const INK: Rgb = Rgb(34, 34, 34);
pub(super) const GREY: Rgb = Rgb(100, 100, 100);
pub(super) const GRID: Rgb = Rgb(226, 226, 226);

/// The picture's size, and the height of its ordinary text, which all other lengths follow.
#[derive(Clone, Copy)]
pub struct Paper {
    pub size: Size,
    pub text: u32,
}

impl Paper {
    /// A size that prints sharply across a page.
    pub const REPORT: Self = Self { size: Size::new(1600, 1000), text: 28 };

    fn em(self, share: f64) -> i32 {
        (f64::from(self.text) * share).round().max(1.0) as i32
    }

    fn font(self, share: f64, colour: Rgb) -> TextStyle<'static> {
        (FONT, self.em(share)).into_font().color(&plotters_colour(colour))
    }
}

fn plotters_colour(Rgb(red, green, blue): Rgb) -> RGBColor {
    RGBColor(red, green, blue)
}

pub fn to_raster(figure: &Figure, paper: Paper) -> Result<Raster> {
    let mut pixmap = tiny_skia::Pixmap::new(paper.size.width, paper.size.height)
        .context("the picture has no size")?;
    draw(figure, paper, &Canvas(&mut pixmap).into_drawing_area())
        .map_err(|error| anyhow!("cannot draw the graph: {error}"))?;
    let pixels = pixmap.pixels().iter().map(|pixel| Rgb(pixel.red(), pixel.green(), pixel.blue()));
    Ok(Raster { size: paper.size, pixels: pixels.collect() })
}

pub fn to_svg(figure: &Figure, paper: Paper) -> Result<String> {
    let mut svg = String::new();
    let area = Svg(SVGBackend::with_string(&mut svg, (paper.size.width, paper.size.height)))
        .into_drawing_area();
    draw(figure, paper, &area).map_err(|error| anyhow!("cannot draw the graph: {error}"))?;
    drop(area);
    Ok(svg.replacen("<svg ", r#"<svg stroke-linejoin="round" stroke-linecap="round" "#, 1))
}

type Drawn<Backend, T = ()> =
    Result<T, DrawingAreaErrorKind<<Backend as DrawingBackend>::ErrorType>>;

fn draw<B: DrawingBackend>(
    figure: &Figure,
    paper: Paper,
    area: &DrawingArea<B, Shift>,
) -> Drawn<B> {
    area.fill(&WHITE)?;
    let mut top = paper.em(0.7);
    for (text, share, colour) in [(&figure.title, 1.5, INK), (&figure.subtitle, 0.95, GREY)] {
        if !text.is_empty() {
            let natural = width_of(text, paper.font(share, colour));
            let room = f64::from(paper.size.width) * 0.94 / f64::from(natural.max(1));
            let style =
                paper.font(share * room.min(1.0), colour).pos(Pos::new(HPos::Center, VPos::Top));
            area.draw_text(text, &style, (paper.size.width as i32 / 2, top))?;
            top += paper.em(share * 1.25);
        }
    }
    top = draw_legend(figure, paper, area, top)?;
    // The panels of a grid are small, and so is their text.
    let paper = Paper { text: paper.text * 5 / (4 + figure.grid().1 as u32), ..paper };
    let label_width = |axis: &Axis| {
        axis.ticks.iter().map(|tick| width_of(&tick.1, paper.font(0.9, INK))).max().unwrap_or(0)
            + paper.em(2.2)
    };
    let left = figure.panels.iter().map(|panel| label_width(&panel.y)).max().unwrap_or(0);
    let (_, below) = area.split_vertically(top);
    for (panel, area) in figure.panels.iter().zip(below.split_evenly(figure.grid())) {
        draw_panel(panel, paper, &area, [left, panel.right.as_ref().map_or(0, label_width)])?;
    }
    area.present()
}

/// The most room that text of this SVG font size takes in a browser.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    use unicode_width::UnicodeWidthChar;

    // The font lacks the wide letters of East Asia, and measures each as a narrow box.
    let wide_letters = text.chars().filter(|letter| letter.width() == Some(2)).count() as f64;
    // plotters gives a font's size as the height of a line, which is about 1.2 times the size in SVG.
    size * (f64::from(width_of(text, (FONT, 120).into())) / 100.0 + 0.6 * wide_letters)
}

fn width_of(text: &str, style: TextStyle) -> i32 {
    font::measure(text, style.font.get_size()).0 as i32
}

/// Draws the legend in rows above the panels, where it covers no data. Returns the y below it.
fn draw_legend<B: DrawingBackend>(
    figure: &Figure,
    paper: Paper,
    area: &DrawingArea<B, Shift>,
    mut top: i32,
) -> Drawn<B, i32> {
    let style = paper.font(1.0, INK).pos(Pos::new(HPos::Left, VPos::Center));
    let width = |entry: &(String, Rgb)| width_of(&entry.0, style.clone()) + paper.em(3.2);
    let mut entries = &figure.legend[..];
    while !entries.is_empty() {
        let row_width = |count: usize| entries[..count].iter().map(width).sum::<i32>();
        let count = (2..=entries.len())
            .rfind(|&count| row_width(count) < paper.size.width as i32)
            .unwrap_or(1);
        let (mut x, y) =
            ((paper.size.width as i32 - row_width(count)) / 2 + paper.em(0.7), top + paper.em(0.7));
        for entry in &entries[..count] {
            let swatch = plotters_colour(entry.1).stroke_width(paper.em(0.2) as u32);
            area.draw(&PathElement::new([(x, y), (x + paper.em(1.3), y)], swatch))?;
            area.draw_text(&entry.0, &style, (x + paper.em(1.8), y))?;
            x += width(entry);
        }
        (entries, top) = (&entries[count..], top + paper.em(1.3));
    }
    Ok(top)
}

fn draw_panel<B: DrawingBackend>(
    panel: &Panel,
    paper: Paper,
    area: &DrawingArea<B, Shift>,
    [left, right]: [i32; 2],
) -> Drawn<B> {
    let last_label = panel.x.ticks.last().map_or(0, |tick| width_of(&tick.1, paper.font(0.9, INK)));
    let mut chart = ChartBuilder::on(area)
        .margin(paper.em(0.6))
        .margin_right(
            paper.em(0.6) + if right == 0 { paper.em(0.6).max(last_label / 2) } else { 0 },
        )
        .x_label_area_size(paper.em(2.6))
        .y_label_area_size(left)
        .right_y_label_area_size(right)
        .build_cartesian_2d(Scale(&panel.x), Scale(&panel.y))?
        .set_secondary_coord(Scale(&panel.x), Scale(panel.right.as_ref().unwrap_or(&panel.y)));
    let axis_line = plotters_colour(GREY).stroke_width(paper.em(0.06) as u32);
    // A long label is made smaller, to fit beside its axis.
    let room = f64::from(area.dim_in_pixel().1) - f64::from(paper.em(2.0));
    let label_font = |axis: &Axis| {
        let natural = f64::from(width_of(&axis.label, paper.font(1.0, INK)).max(1));
        paper.font((room / natural).clamp(0.5, 1.0), INK)
    };
    let widest =
        panel.x.ticks.iter().map(|tick| width_of(&tick.1, paper.font(0.9, INK))).max().unwrap_or(0);
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(plotters_colour(GRID))
        .axis_style(axis_line)
        .x_labels(((area.dim_in_pixel().0 as i32 - left - right) / (widest + paper.em(0.6))).max(1)
            as usize)
        .y_labels(usize::from(u8::MAX))
        .x_label_style(paper.font(0.9, INK))
        .y_label_style(paper.font(0.9, panel.y.colour.unwrap_or(INK)))
        .axis_desc_style(label_font(&panel.y))
        .x_desc(&panel.x.label)
        .y_desc(&panel.y.label)
        .draw()?;
    if let Some(axis) = &panel.right {
        chart
            .configure_secondary_axes()
            .axis_style(axis_line)
            .y_labels(usize::from(u8::MAX))
            .label_style(paper.font(0.9, axis.colour.unwrap_or(INK)))
            .axis_desc_style(label_font(axis))
            .y_desc(&axis.label)
            .draw()?;
    }
    panel.curves.iter().try_for_each(|curve| draw_curve(curve, paper, chart.plotting_area()))?;
    draw_marks(panel, paper, chart.plotting_area())
}

/// Each text goes beside its line, on the side with more room, and below any text in its way.
fn draw_marks<B: DrawingBackend>(
    panel: &Panel,
    paper: Paper,
    area: &DrawingArea<B, Cartesian2d<Scale, Scale>>,
) -> Drawn<B> {
    let [bottom, top] = panel.y.range;
    let style = paper.font(0.85, INK).pos(Pos::new(HPos::Left, VPos::Top));
    let mut placed: Vec<(i32, Range<i32>)> = Vec::new();
    for &(x, _) in &panel.marks {
        let pen = plotters_colour(GREY).stroke_width(paper.em(0.07) as u32);
        area.draw(&PathElement::new([(x, bottom), (x, top)], pen))?;
    }
    for (x, text) in panel.marks.iter().filter(|mark| !mark.1.is_empty()) {
        let (width, gap) = (width_of(text, style.clone()), paper.em(0.25));
        let pixel = area.map_coordinate(&(*x, top)).0;
        let left =
            if pixel + gap + width < area.get_pixel_range().0.end { gap } else { -gap - width };
        let span = pixel + left - gap..pixel + left + width + gap;
        let is_free = |row: &i32| {
            placed.iter().all(|(other_row, other)| {
                other_row != row || other.end <= span.start || span.end <= other.start
            })
        };
        let row = (0..).find(is_free).unwrap_or(0);
        let down = gap + row * paper.em(1.1);
        let backing = Rectangle::new(
            [(left - gap / 2, down), (left + width + gap / 2, down + paper.em(0.9))],
            WHITE.mix(0.85).filled(),
        );
        area.draw(
            &(EmptyElement::at((*x, top))
                + backing
                + Text::new(text.clone(), (left, down), style.clone())),
        )?;
        placed.push((row, span));
    }
    Ok(())
}

fn draw_arrowhead<B: DrawingBackend>(
    [from, to]: [Point; 2],
    length: f64,
    colour: RGBColor,
    area: &DrawingArea<B, Cartesian2d<Scale, Scale>>,
) -> Drawn<B> {
    let [start, end] = [from, to].map(|point| area.map_coordinate(&point));
    let angle = f64::from(end.1 - start.1).atan2(f64::from(end.0 - start.0));
    let corner = |turn: f64| {
        let (sine, cosine) = (angle + turn).sin_cos();
        ((length * cosine).round() as i32, (length * sine).round() as i32)
    };
    let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
    area.draw(
        &(EmptyElement::at(middle) + Polygon::new([0.0, 2.5, -2.5].map(corner), colour.filled())),
    )
}

fn draw_curve<B: DrawingBackend>(
    curve: &Curve,
    paper: Paper,
    area: &DrawingArea<B, Cartesian2d<Scale, Scale>>,
) -> Drawn<B> {
    let colour = plotters_colour(curve.colour);
    let size = |share: f64| paper.em(share) as u32;
    let dots = |points: &[(f64, f64)], radius: u32| {
        points.iter().try_for_each(|&point| area.draw(&Circle::new(point, radius, colour.filled())))
    };
    let line_width = size(if curve.points.len() > 1500 { 0.07 } else { 0.11 });
    curve.stretches().try_for_each(|stretch| match (curve.stroke, stretch) {
        (Stroke::Band, _) => area.draw(&Polygon::new(stretch, colour.mix(0.18))),
        (Stroke::Arrows, _) => stretch
            .as_chunks()
            .0
            .iter()
            .try_for_each(|&ends| draw_arrowhead(ends, size(0.45).into(), colour, area)),
        (Stroke::Dots, _) => dots(stretch, size(0.07)),
        (Stroke::Marks, _) => dots(stretch, size(0.25)),
        // A value between two gaps has no line, so it is drawn as a dot.
        (_, [_]) => dots(stretch, size(0.14)),
        (Stroke::Line, _) => area.draw(&PathElement::new(stretch, colour.stroke_width(line_width))),
        (Stroke::Faint, _) => {
            area.draw(&PathElement::new(stretch, colour.mix(0.35).stroke_width(size(0.04))))
        }
    })
}

/// An [`Axis`] as plotters wants it.
#[derive(Clone)]
struct Scale<'a>(&'a Axis);

impl Ranged for Scale<'_> {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let [low, high] = self.0.range;
        from + ((value - low) / (high - low) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            return Vec::new();
        }
        let stride = self.0.ticks.len().div_ceil(hint.max_num_points().max(1)).max(1);
        self.0.ticks.iter().step_by(stride).map(|tick| tick.0).collect()
    }

    fn range(&self) -> Range<f64> {
        self.0.range[0]..self.0.range[1]
    }
}

impl ValueFormatter<f64> for Scale<'_> {
    fn format_ext(&self, value: &f64) -> String {
        self.0
            .ticks
            .iter()
            .find(|tick| tick.0 == *value)
            .map_or(String::new(), |tick| tick.1.clone())
    }
}
