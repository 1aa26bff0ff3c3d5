//! The populations over time. Each series and each measure has a strip with its own scale, so that
//! a rare species is as easy to follow as a common one, and the strips share their turns.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::screen::forecaster::ForecastSummary;
use crate::screen::scene::Scene;
use crate::screen::widgets::{Braille, Dot, EvenScale, shortened};
use greenfly::plot::{Rgb, ticks};
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::panel;
use greenfly::text::with_commas;
use greenfly::timeline::{Band, Rows};

/// The border and the time axis take at least this many rows.
pub const FRAME_ROWS: u16 = 3;
/// A strip of fewer rows is filled in, because a line of so few dots is hard to follow.
const LOWEST_LINE_STRIP: u16 = 3;
/// A strip this tall can spare a row for its name.
const LOWEST_NAMED_STRIP: u16 = 7;

pub struct Chart<'a> {
    area: Rect,
    scene: &'a Scene,
    forecast: Option<&'a ForecastSummary>,
    /// The area inside the axes. The time axis is in the row below it.
    plot: Rect,
    strips: Vec<Strip>,
    time: EvenScale,
    /// Whether the turns are written in a row below the axis, rather than along it.
    has_label_row: bool,
    /// Whether events have a row above the strips, for their names.
    has_event_row: bool,
    /// These explain the marks. The first goes in the border, and the next above it if it can.
    notes: Vec<String>,
}

struct Strip {
    top: u16,
    height: u16,
    colour: Rgb,
    /// It goes in the row above the strip. Without one, a series has its letter.
    name: Option<String>,
    /// A measure's value at the turn being shown. It follows the name, and is never cut short.
    value: String,
    /// A scale counts in whole numbers, so this many of its units make 1.
    units: f64,
    scale: EvenScale,
}

impl Strip {
    /// `index` counts the series and then the measures. A measure's name is outside `height`.
    fn new(
        scene: &Scene,
        forecast: Option<&ForecastSummary>,
        index: usize,
        bottom: u16,
        height: u16,
    ) -> Self {
        let measure =
            index.checked_sub(scene.counts.len()).map(|index| &scene.rows.measures[index]);
        let series = &scene.legend.series[measure.map_or(index, |measure| measure.id.series)];
        let value = measure.map_or(String::new(), |measure| {
            let value = measure.value_at(scene.turn).map(|value| measure.id.rounded(value));
            format!(": {}", value.as_deref().unwrap_or("none"))
        });
        let (name, height) = match measure {
            Some(measure) => (Some(scene.model.measure_label(measure.id)), height),
            None if height >= LOWEST_NAMED_STRIP => (Some(series.plural.clone()), height - 1),
            None => (None, height),
        };
        let fixed_top = measure.and_then(|measure| measure.fixed_top());
        let has_tenths =
            fixed_top.is_none() && measure.is_some_and(|measure| measure.id.is_fractional());
        let units = if has_tenths { 10.0 } else { 1.0 };
        let highest = fixed_top.unwrap_or_else(|| highest(scene, forecast, index));
        let scale = EvenScale::for_counts((highest * units).ceil() as u64, height, 2);
        Self { top: bottom - height, height, colour: series.colour, name, value, units, scale }
    }

    /// Each tick's row from the bottom, and its label. A strip of one row has only its top.
    fn labels(&self) -> impl Iterator<Item = (u16, String)> {
        let ticks = self.scale.ticks(0, self.height.max(2)).skip(usize::from(self.height == 1));
        ticks.map(|(row, count)| {
            (row.min(self.height - 1), ticks::short_label(count as f64 / self.units))
        })
    }

    fn dot_row(&self, value: f64) -> i32 {
        let rows = self.scale.place(value * self.units);
        match self.height {
            // A low strip needs all its dots but the top row, and only a count of 0 has none.
            ..LOWEST_LINE_STRIP => {
                let share = rows / f64::from(self.height.max(2) - 1);
                (share * f64::from(4 * self.height - 1)).ceil() as i32 - 1
            }
            _ => (4.0 * rows).round() as i32 + 1,
        }
    }
}

fn notes(scene: &Scene, forecast: Option<&ForecastSummary>) -> Vec<String> {
    let fork = scene.parent.as_ref().map(|parent| match is_comparing(forecast) {
        true => "the thin line is as it was".to_owned(),
        false => {
            format!(
                "┊ forked at {}; world {} is dim",
                with_commas(parent.parting_turn),
                parent.world
            )
        }
    });
    fork.into_iter().chain(scene.events.caption.clone()).collect()
}

fn is_comparing(forecast: Option<&ForecastSummary>) -> bool {
    forecast.is_some_and(ForecastSummary::is_comparison)
}

impl<'a> Chart<'a> {
    pub fn new(area: Rect, scene: &'a Scene, forecast: Option<&'a ForecastSummary>) -> Self {
        let inside = area.inner(Margin::new(1, 1));
        let (series, measures) = (scene.counts.len() as u16, scene.rows.measures.len() as u16);
        // Each measure has a row for its name.
        let (all, mut rows) = (series + measures, inside.height.saturating_sub(1));
        let mut take_row = |least_each: u16| {
            let spare = rows.saturating_sub(measures);
            let has_room = spare > all * least_each.min(spare / all).max(1);
            rows -= u16::from(has_room);
            has_room
        };
        let has_event_row = !scene.events.names.is_empty() && take_row(1);
        let mut notes = notes(scene, forecast);
        if notes.len() > 1 && !take_row(3) {
            notes.truncate(1);
        }
        let has_label_row = (measures == 0 || inside.height > 4 * all) && take_row(5);
        let measures = measures.min(rows.saturating_sub(series) / 2);
        let (shown, strip_rows) = (series.min(rows) + measures, rows - measures);
        if shown < all {
            notes = vec![format!("{} more need a taller screen", all - shown)];
        }
        let strip = |index: u16| {
            let above = u16::from(has_event_row) + (index + 1).saturating_sub(series);
            let [top, bottom] = [index, index + 1].map(|index| index * strip_rows / shown);
            // The rows that are left over go between the strips, unless names do that already.
            let height = if measures == 0 { strip_rows / shown } else { bottom - top };
            Strip::new(scene, forecast, index.into(), inside.y + above + bottom, height)
        };
        let strips: Vec<Strip> = (0..shown).map(strip).collect();
        let labels = strips.iter().flat_map(Strip::labels).map(|(_, label)| label.len() as u16);
        let margin = labels.fold(3, u16::max) + 1;
        // The last column is for each strip's letter.
        let width = inside.width.saturating_sub(margin + 1);
        let last_turn = scene.rows.first_turn + scene.chart_span;
        let time =
            EvenScale::for_turns(scene.chart_span, width, ticks::label(last_turn as f64).len());
        let plot = Rect::new(inside.x + margin, inside.y, width, rows + u16::from(has_event_row));
        Self { area, scene, forecast, plot, strips, time, has_label_row, has_event_row, notes }
    }

    pub fn turn_at(&self, at: (u16, u16)) -> Option<u64> {
        let turns =
            self.plot.contains(at.into()).then(|| self.time.value_at(at.0 - self.plot.x))?;
        Some((self.scene.rows.first_turn + turns.round() as u64).min(self.scene.last_turn))
    }

    fn dot_column(&self, turn: u64) -> i32 {
        (2.0 * self.time.place(turn as f64 - self.scene.rows.first_turn as f64) + 1.0) as i32
    }

    fn column(&self, turn: u64) -> Option<u16> {
        let column = u16::try_from(self.dot_column(turn) / 2).ok()?;
        (turn >= self.scene.rows.first_turn && column < self.plot.width)
            .then(|| self.plot.x + column)
    }

    pub fn draw(&self, frame: &mut Frame, theme: Theme) {
        let room = usize::from(self.area.width.saturating_sub(4));
        let mut notes = self.notes.iter().map(|note| format!(" {} ", shortened(note, room)));
        let block =
            panel("Population by turn", theme).title_bottom(notes.next().unwrap_or_default());
        let (inside, buffer) = (block.inner(self.area), frame.buffer_mut());
        block.render(self.area, buffer);
        if self.plot.width < 4 || self.plot.is_empty() {
            return;
        }
        if let Some(note) = notes.next() {
            buffer.set_string(inside.x, inside.bottom() - 1, note, theme.faint());
        }
        self.draw_time_axis(buffer, theme);
        self.draw_marks(buffer, theme);
        for (index, strip) in self.strips.iter().enumerate() {
            self.draw_values(buffer, index, strip, theme);
        }
        self.draw_events(buffer);
        for (index, strip) in self.strips.iter().enumerate() {
            self.draw_scale(buffer, index, strip, theme);
        }
    }

    fn draw_time_axis(&self, buffer: &mut Buffer, theme: Theme) {
        let (plot, faint) = (self.plot, theme.faint());
        for y in plot.top()..plot.bottom() {
            buffer.set_string(plot.x - 1, y, "│", faint);
        }
        let axis = format!("└{}", "─".repeat(plot.width.into()));
        buffer.set_string(plot.x - 1, plot.bottom(), axis, faint);
        for (column, turn) in self.time.ticks(self.scene.rows.first_turn, plot.width) {
            let (x, label) = (plot.x + column, ticks::label(turn as f64));
            let left = x.saturating_sub(label.len() as u16 / 2);
            buffer.set_string(x, plot.bottom(), "┬", faint);
            if left > self.area.x && left + (label.len() as u16) < self.area.right() {
                buffer.set_string(
                    left,
                    plot.bottom() + u16::from(self.has_label_row),
                    label,
                    faint,
                );
            }
        }
    }

    /// Draws upright lines at the turn being shown, at a fork and at events.
    fn draw_marks(&self, buffer: &mut Buffer, theme: Theme) {
        let (scene, plot) = (self.scene, self.plot);
        let events = &scene.events.symbols;
        // Lines for very many events would hide the counts.
        let event_turns = events.keys().filter(|_| events.len() <= usize::from(plot.width / 5));
        let fork = scene.parent.iter().map(|parent| &parent.parting_turn);
        let is_inside = scene.turn < scene.last_turn || scene.view.shows_forecast;
        let now = is_inside.then_some((scene.turn, "│"));
        for (turn, symbol) in event_turns.chain(fork).map(|&turn| (turn, "┊")).chain(now) {
            for (x, y) in self.column(turn).into_iter().cycle().zip(plot.top()..plot.bottom()) {
                buffer.set_string(x, y, symbol, theme.faint());
            }
        }
    }

    /// Draws each event's symbol, and as much of its name as fits before the next.
    fn draw_events(&self, buffer: &mut Buffer) {
        let events = &self.scene.events;
        let marks = events
            .symbols
            .iter()
            .filter_map(|(turn, symbol)| Some((self.column(*turn)?, turn, symbol)));
        let mut end = self.plot.right() + u16::from(self.has_event_row);
        for (x, turn, symbol) in marks.rev() {
            let name = events.names.get(turn).filter(|_| self.has_event_row && end > x + 1);
            let name = name.map_or(String::new(), |name| shortened(name, (end - x - 1).into()));
            // With room for only an ellipsis, the name's first letter says more.
            let name = events
                .names
                .get(turn)
                .filter(|_| name == "…")
                .map_or(name.as_str(), String::as_str);
            if end > x {
                buffer.set_stringn(
                    x,
                    self.plot.y,
                    format!("{symbol}{name}"),
                    (end - x).into(),
                    Style::reset(),
                );
            }
            end = x;
        }
    }

    fn draw_values(&self, buffer: &mut Buffer, index: usize, strip: &Strip, theme: Theme) {
        let (scene, colour) = (self.scene, strip.colour);
        let area = Rect { y: strip.top, height: strip.height, ..self.plot };
        let mut dots = Braille::new(area);
        let (bright, dim) = (theme.ink(colour), theme.dimmed(colour, 0.65));
        let dot = |(turn, value): (u64, f64)| (self.dot_column(turn), strip.dot_row(value));
        let lines = |rows: &Rows| -> Vec<Vec<Dot>> {
            rows.lines(index).into_iter().map(|line| line.into_iter().map(dot).collect()).collect()
        };
        let medians = |fan: &[Band]| {
            fan.iter().map(|band| dot((band.turn, band.median.into()))).collect::<Vec<_>>()
        };
        // Only the counts are forecast.
        if let Some(forecast) = self.forecast.filter(|forecast| index < forecast.fans.len()) {
            for band in &forecast.fans[index] {
                let (x, low) = dot((band.turn, band.low.into()));
                let stipple =
                    (low..=strip.dot_row(band.high.into())).filter(|y| (x + 2 * y) % 4 == 0);
                stipple.for_each(|y| dots.set((x, y), theme.dimmed(colour, 0.35)));
            }
            dots.thin_line(
                &medians(&forecast.fans_without_change[index]),
                theme.dimmed(colour, 1.0),
            );
            dots.thick_line(&medians(&forecast.fans[index]), bright);
        }
        if let Some(parent) = scene.parent.as_ref().filter(|_| !is_comparing(self.forecast)) {
            lines(&parent.rows).iter().for_each(|line| dots.thin_line(line, dim));
        }
        for line in lines(&scene.rows) {
            match strip.height {
                ..LOWEST_LINE_STRIP => dots.filled_line(&line, bright),
                _ => dots.thick_line(&line, bright),
            }
        }
        dots.render(area, buffer);
    }

    fn draw_scale(&self, buffer: &mut Buffer, index: usize, strip: &Strip, theme: Theme) {
        let plot = self.plot;
        for (row, label) in strip.labels() {
            let (x, y) = (plot.x - 1 - label.len() as u16, strip.top + strip.height - 1 - row);
            let spans =
                [Span::styled(label, theme.ink(strip.colour)), Span::styled("┤", theme.faint())];
            buffer.set_line(x, y, &Line::from_iter(spans), plot.x - x);
        }
        let style = theme.species(strip.colour);
        if let Some(name) = &strip.name {
            let room = usize::from(plot.width).saturating_sub(strip.value.len());
            let name = shortened(&(shortened(name, room) + &strip.value), plot.width.into());
            buffer.set_string(plot.right() - name.width() as u16, strip.top - 1, name, style);
        } else {
            let letter = self.scene.legend.series[index].letter;
            buffer[(plot.right(), strip.top)].set_char(letter).set_style(style);
        }
    }
}

/// The highest value that a strip must hold.
fn highest(scene: &Scene, forecast: Option<&ForecastSummary>, index: usize) -> f64 {
    let parent = scene.parent.iter().filter(|_| !is_comparing(forecast));
    let rows = parent.map(|parent| &parent.rows).chain([&scene.rows]);
    let forecast = forecast.filter(|forecast| index < forecast.fans.len());
    let ahead = forecast.into_iter().flat_map(|forecast| {
        let medians = forecast.fans_without_change[index].iter().map(|band| band.median);
        forecast.fans[index].iter().map(|band| band.high).chain(medians)
    });
    rows.map(|rows| rows.highest(index)).chain(ahead.map(f64::from)).fold(0.0, f64::max)
}
