//! A line chart in braille dots, with round numbers on its axes.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Line};

use greenfly::plot::{Rgb, ticks};
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::arrowhead;

const RIGHT_MARGIN: u16 = 8;

pub struct Trace {
    /// A point that is not a number is a gap.
    pub points: Vec<(f64, f64)>,
    pub colour: Rgb,
    /// It is drawn with this when there are no colours, or else with dots.
    pub glyph: Option<char>,
}

pub struct Chart {
    /// The last is on top.
    pub traces: Vec<Trace>,
    pub x: [f64; 2],
    pub y: [f64; 2],
    /// The top of a second scale, on the right.
    pub right_top: Option<f64>,
    pub x_label: fn(f64) -> String,
    /// Places on the x axis to mark with an upright line.
    pub marks: Vec<(f64, &'static str)>,
    /// Each has an arrowhead between its two points, which points to the second.
    pub arrows: Vec<[(f64, f64); 2]>,
    /// Ticks for the x and the y axis, in place of round numbers.
    pub fixed_ticks: [Option<Vec<(f64, String)>>; 2],
    pub theme: Theme,
}

impl Chart {
    pub fn new(traces: Vec<Trace>, x: [f64; 2], y: [f64; 2], theme: Theme) -> Self {
        Self {
            traces,
            x,
            y,
            right_top: None,
            x_label: ticks::label,
            marks: Vec::new(),
            arrows: Vec::new(),
            fixed_ticks: [None, None],
            theme,
        }
    }

    fn y_ticks(&self, area: Rect) -> Vec<(f64, String)> {
        let most = usize::from(area.height.saturating_sub(3) / 2).clamp(1, 8);
        if let Some(fixed) = &self.fixed_ticks[1] {
            return at_most(fixed, most + 1);
        }
        let mut ticks = ticks::ticks(self.y, most);
        // One tick alone gives no scale.
        if let [only] = ticks[..] {
            ticks.extend(ticks::ticks(self.y, 8).pop().filter(|&top| top > only));
        }
        ticks.into_iter().map(|tick| (tick, ticks::short_label(tick))).collect()
    }

    /// The part of `area` inside the axes.
    fn plot_area(&self, area: Rect) -> Rect {
        let margin =
            self.y_ticks(area).iter().map(|(_, label)| label.len() as u16 + 1).fold(4, u16::max);
        Rect::new(
            area.x + margin,
            area.y,
            area.width
                .saturating_sub(margin + if self.right_top.is_some() { RIGHT_MARGIN } else { 1 }),
            area.height.saturating_sub(2),
        )
    }

    /// The column of the screen that an x is drawn in, if there is room to draw.
    pub fn column_at(&self, area: Rect, x: f64) -> Option<u16> {
        let plot = self.plot_area(area);
        (!plot.is_empty()).then(|| self.column_of(x, plot))
    }

    fn column_of(&self, x: f64, plot: Rect) -> u16 {
        plot.x
            + ((x - self.x[0]) / (self.x[1] - self.x[0]) * f64::from(2 * plot.width - 1)).round()
                as u16
                / 2
    }

    fn row_of(&self, y: f64, plot: Rect) -> u16 {
        let down = (self.y[1] - y) / (self.y[1] - self.y[0]) * f64::from(plot.height - 1);
        // A character is four dots high, and the top of the scale is on the third of them.
        plot.y + (4.0 * down + 2.0).round() as u16 / 4
    }

    fn draw_arrows(&self, plot: Rect, buffer: &mut Buffer) {
        let is_within = |[low, high]: [f64; 2], value: f64| (low..=high).contains(&value);
        for &[from, to] in &self.arrows {
            let (x, y) = (from.0.midpoint(to.0), from.1.midpoint(to.1));
            // A character is about twice as high as it is wide.
            let right = (to.0 - from.0) / (self.x[1] - self.x[0]) * f64::from(plot.width);
            let up = (to.1 - from.1) / (self.y[1] - self.y[0]) * f64::from(2 * plot.height);
            if is_within(self.x, x) && is_within(self.y, y) {
                let cell = &mut buffer[(self.column_of(x, plot), self.row_of(y, plot))];
                cell.set_char(arrowhead(right, up)).set_style(self.theme.key());
            }
        }
    }

    fn draw_axes(&self, area: Rect, plot: Rect, buffer: &mut Buffer) {
        let faint = self.theme.faint();
        let mut put = |x: u16, y: u16, text: &str| buffer.set_string(x, y, text, faint);
        for y in plot.top()..plot.bottom() {
            put(plot.x - 1, y, "│");
        }
        put(plot.x - 1, plot.bottom(), &format!("└{}", "─".repeat(plot.width.into())));
        for (tick, label) in self.y_ticks(area) {
            let y = self.row_of(tick, plot);
            put(plot.x - 1 - label.len() as u16, y, &format!("{label}┤"));
            if let Some(top) = self.right_top {
                put(plot.right(), y, &format!("├{}", ticks::short_label(tick / self.y[1] * top)));
            }
        }
        let fitting = |label: &str| (usize::from(plot.width) / (label.len() + 4)).clamp(1, 10);
        let x_ticks = match &self.fixed_ticks[0] {
            Some(fixed) => at_most(fixed, fixed.last().map_or(1, |tick| fitting(&tick.1))),
            None => {
                let round = ticks::ticks(self.x, fitting(&(self.x_label)(self.x[1].round())));
                round.into_iter().map(|tick| (tick, (self.x_label)(tick))).collect()
            }
        };
        for (tick, label) in x_ticks {
            let column = self.column_of(tick, plot);
            let width = label.len() as u16;
            put(column, plot.bottom(), "┬");
            if width <= area.width {
                put(
                    column.saturating_sub(width / 2).clamp(area.x, area.right() - width),
                    plot.bottom() + 1,
                    &label,
                );
            }
        }
    }
}

fn at_most(ticks: &[(f64, String)], most: usize) -> Vec<(f64, String)> {
    ticks.iter().step_by(ticks.len().div_ceil(most).max(1)).cloned().collect()
}

impl Widget for &Chart {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let plot = self.plot_area(area);
        if plot.width < 4 || plot.height < 2 {
            return;
        }
        self.draw_axes(area, plot, buffer);
        for &(x, symbol) in self.marks.iter().filter(|(x, _)| (self.x[0]..=self.x[1]).contains(x)) {
            for y in plot.top()..plot.bottom() {
                buffer.set_string(self.column_of(x, plot), y, symbol, self.theme.faint());
            }
        }
        for trace in &self.traces {
            let glyph = trace.glyph.filter(|_| self.theme == Theme::Plain);
            let colour = self.theme.colour(trace.colour);
            // The ends of the scale go in the middle of their rows, where the ticks are.
            let dot = (self.y[1] - self.y[0]) / f64::from(4 * (plot.height - 1));
            let y = if glyph.is_some() { self.y } else { [self.y[0] - dot, self.y[1] + 2.0 * dot] };
            let canvas = Canvas::default().x_bounds(self.x).y_bounds(y);
            let canvas =
                canvas.marker(glyph.map_or(Marker::Braille, Marker::Custom)).paint(|context| {
                    let is_gap = |(x, y): &(f64, f64)| x.is_nan() || y.is_nan();
                    for stretch in trace.points.split(is_gap).filter(|stretch| !stretch.is_empty())
                    {
                        for (from, to) in
                            stretch.iter().zip(stretch[1..].iter().chain(stretch.last()))
                        {
                            context.draw(&Line::new(from.0, from.1, to.0, to.1, colour));
                        }
                    }
                });
            canvas.render(plot, buffer);
        }
        self.draw_arrows(plot, buffer);
    }
}
