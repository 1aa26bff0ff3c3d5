//! The populations over time. Each series has a strip with its own scale, so that a rare species
//! is as easy to follow as a common one, and the strips share their turns.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::screen::forecaster::ForecastSummary;
use crate::screen::snapshot::{Rows, Snapshot};
use crate::screen::widgets::{Braille, Dot, EvenScale, shortened};
use greenfly::plot::ticks;
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::panel;
use greenfly::text::with_commas;
use greenfly::timeline::Band;

/// The border and the time axis take at least this many rows.
pub const FRAME_ROWS: u16 = 3;
/// A strip of fewer rows is filled in, because a line of so few dots is hard to follow.
const LOWEST_LINE_STRIP: u16 = 3;
/// A strip this tall can spare a row for its name.
const LOWEST_NAMED_STRIP: u16 = 7;

pub struct Chart<'a> {
    area: Rect,
    snapshot: &'a Snapshot,
    forecast: Option<&'a ForecastSummary>,
    /// The area inside the axes. The time axis is in the row below it.
    plot: Rect,
    strips: Vec<Strip>,
    time: EvenScale,
    /// Whether the turns are written in a row below the axis, rather than along it.
    has_label_row: bool,
    /// These explain the marks. The first goes in the border, and the next above it if it can.
    notes: Vec<String>,
}

struct Strip {
    top: u16,
    height: u16,
    is_named: bool,
    scale: EvenScale,
}

impl Strip {
    /// Each tick's row from the bottom, and its label. A strip of one row has only its top.
    fn labels(&self) -> impl Iterator<Item = (u16, String)> {
        let ticks = self.scale.ticks(0, self.height.max(2)).skip(usize::from(self.height == 1));
        ticks.map(|(row, count)| (row.min(self.height - 1), ticks::short_label(count as f64)))
    }

    fn dot_row(&self, count: u32) -> i32 {
        let rows = self.scale.place(count.into());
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

fn notes(snapshot: &Snapshot, forecast: Option<&ForecastSummary>) -> Vec<String> {
    let fork = snapshot.parent.as_ref().map(|parent| match is_comparing(forecast) {
        true => "the thin line is as it was".to_owned(),
        false => {
            format!(
                "┊ forked at {}; world {} is dim",
                with_commas(parent.parting_turn),
                parent.world
            )
        }
    });
    fork.into_iter().chain(snapshot.events.caption.clone()).collect()
}

fn is_comparing(forecast: Option<&ForecastSummary>) -> bool {
    forecast.is_some_and(ForecastSummary::is_comparison)
}

impl<'a> Chart<'a> {
    pub fn new(area: Rect, snapshot: &'a Snapshot, forecast: Option<&'a ForecastSummary>) -> Self {
        let (inside, series) = (area.inner(Margin::new(1, 1)), snapshot.series.len() as u16);
        let mut rows = inside.height.saturating_sub(1);
        let mut take_row = |least_each: u16| {
            let has_room = rows > series * least_each.min(rows / series).max(1);
            rows -= u16::from(has_room);
            has_room
        };
        let mut notes = notes(snapshot, forecast);
        if notes.len() > 1 && !take_row(3) {
            notes.truncate(1);
        }
        let has_label_row = take_row(5);
        let (shown, height) = (series.min(rows), (rows / series).max(1));
        if shown < series {
            notes = vec![format!("{} more need a taller screen", series - shown)];
        }
        let is_named = height >= LOWEST_NAMED_STRIP;
        let strip = |index: u16| {
            // The rows that are left over go between the strips.
            let bottom = inside.y + (index + 1) * rows / shown;
            let height = height - u16::from(is_named);
            let highest = highest(snapshot, forecast, index.into());
            let scale = EvenScale::for_counts(highest, height, 2);
            Strip { top: bottom - height, height, is_named, scale }
        };
        let strips: Vec<Strip> = (0..shown).map(strip).collect();
        let labels = strips.iter().flat_map(Strip::labels).map(|(_, label)| label.len() as u16);
        let margin = labels.fold(3, u16::max) + 1;
        // The last column is for each strip's letter.
        let width = inside.width.saturating_sub(margin + 1);
        let last_turn = snapshot.rows.first_turn + snapshot.chart_span;
        let time =
            EvenScale::for_turns(snapshot.chart_span, width, ticks::label(last_turn as f64).len());
        let plot = Rect::new(inside.x + margin, inside.y, width, rows);
        Self { area, snapshot, forecast, plot, strips, time, has_label_row, notes }
    }

    pub fn turn_at(&self, at: (u16, u16)) -> Option<u64> {
        let turns =
            self.plot.contains(at.into()).then(|| self.time.value_at(at.0 - self.plot.x))?;
        Some((self.snapshot.rows.first_turn + turns.round() as u64).min(self.snapshot.last_turn))
    }

    fn dot_column(&self, turn: u64) -> i32 {
        (2.0 * self.time.place(turn as f64 - self.snapshot.rows.first_turn as f64) + 1.0) as i32
    }

    fn column(&self, turn: u64) -> Option<u16> {
        let column = u16::try_from(self.dot_column(turn) / 2).ok()?;
        (turn >= self.snapshot.rows.first_turn && column < self.plot.width)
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
        for (series, strip) in self.strips.iter().enumerate() {
            self.draw_counts(buffer, series, strip, theme);
            self.draw_scale(buffer, series, strip, theme);
        }
    }

    fn draw_time_axis(&self, buffer: &mut Buffer, theme: Theme) {
        let (plot, faint) = (self.plot, theme.faint());
        for y in plot.top()..plot.bottom() {
            buffer.set_string(plot.x - 1, y, "│", faint);
        }
        let axis = format!("└{}", "─".repeat(plot.width.into()));
        buffer.set_string(plot.x - 1, plot.bottom(), axis, faint);
        for (column, turn) in self.time.ticks(self.snapshot.rows.first_turn, plot.width) {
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
        let (snapshot, plot) = (self.snapshot, self.plot);
        let events = &snapshot.events.symbols;
        // Lines for very many events would hide the counts.
        let event_turns = events.keys().filter(|_| events.len() <= usize::from(plot.width / 5));
        let fork = snapshot.parent.iter().map(|parent| &parent.parting_turn);
        let is_inside = snapshot.turn < snapshot.last_turn || snapshot.view.shows_forecast;
        let now = is_inside.then_some((snapshot.turn, "│"));
        for (turn, symbol) in event_turns.chain(fork).map(|&turn| (turn, "┊")).chain(now) {
            for (x, y) in self.column(turn).into_iter().cycle().zip(plot.top()..plot.bottom()) {
                buffer.set_string(x, y, symbol, theme.faint());
            }
        }
    }

    fn draw_counts(&self, buffer: &mut Buffer, series: usize, strip: &Strip, theme: Theme) {
        let snapshot = self.snapshot;
        let area = Rect { y: strip.top, height: strip.height, ..self.plot };
        let (mut dots, colour) = (Braille::new(area), snapshot.series[series].colour);
        let (bright, dim) = (theme.ink(colour), theme.dimmed(colour, 0.65));
        let dot = |(turn, count): (u64, u32)| (self.dot_column(turn), strip.dot_row(count));
        let line = |rows: &Rows| rows.points(series).map(dot).collect::<Vec<Dot>>();
        let medians =
            |fan: &[Band]| fan.iter().map(|band| dot((band.turn, band.median))).collect::<Vec<_>>();
        if let Some(forecast) = self.forecast {
            for band in &forecast.fans[series] {
                let (x, low) = dot((band.turn, band.low));
                let stipple = (low..=strip.dot_row(band.high)).filter(|y| (x + 2 * y) % 4 == 0);
                stipple.for_each(|y| dots.set((x, y), theme.dimmed(colour, 0.35)));
            }
            dots.thin_line(
                &medians(&forecast.fans_without_change[series]),
                theme.dimmed(colour, 1.0),
            );
            dots.thick_line(&medians(&forecast.fans[series]), bright);
        }
        if let Some(parent) = snapshot.parent.as_ref().filter(|_| !is_comparing(self.forecast)) {
            dots.thin_line(&line(&parent.rows), dim);
        }
        match strip.height {
            ..LOWEST_LINE_STRIP => dots.filled_line(&line(&snapshot.rows), bright),
            _ => dots.thick_line(&line(&snapshot.rows), bright),
        }
        dots.render(area, buffer);
        if series == 0 {
            for (&turn, symbol) in &snapshot.events.symbols {
                let Some(x) = self.column(turn) else { continue };
                buffer[(x, self.plot.y)].set_char(*symbol).set_style(Style::reset());
            }
        }
    }

    fn draw_scale(&self, buffer: &mut Buffer, series: usize, strip: &Strip, theme: Theme) {
        let (plot, series) = (self.plot, &self.snapshot.series[series]);
        for (row, label) in strip.labels() {
            let (x, y) = (plot.x - 1 - label.len() as u16, strip.top + strip.height - 1 - row);
            let spans =
                [Span::styled(label, theme.ink(series.colour)), Span::styled("┤", theme.faint())];
            buffer.set_line(x, y, &Line::from_iter(spans), plot.x - x);
        }
        let style = theme.species(series.colour);
        if strip.is_named {
            let name = shortened(&series.plural, plot.width.into());
            buffer.set_string(plot.right() - name.width() as u16, strip.top - 1, name, style);
        } else {
            buffer[(plot.right(), strip.top)].set_char(series.letter).set_style(style);
        }
    }
}

/// The highest count that a series' strip must hold.
fn highest(snapshot: &Snapshot, forecast: Option<&ForecastSummary>, series: usize) -> u32 {
    let parent = snapshot.parent.iter().filter(|_| !is_comparing(forecast));
    let rows = parent.map(|parent| &parent.rows).chain([&snapshot.rows]);
    let ahead = forecast.into_iter().flat_map(|forecast| {
        let medians = forecast.fans_without_change[series].iter().map(|band| band.median);
        forecast.fans[series].iter().map(|band| band.high).chain(medians)
    });
    rows.map(|rows| rows.highest(series)).chain(ahead).max().unwrap_or(0)
}
