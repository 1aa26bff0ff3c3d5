//! The chart beside the grid in a recording. As on the screen, each series has a strip with its own
//! scale.

use anyhow::Result;
use plotters::style::text_anchor::HPos;

use super::dark_canvas::{DarkCanvas, FAINT_TEXT, Font, TEXT};
use super::events::EventMarks;
use super::figure::Axis;
use super::grid_image::{Legend, SOIL};
use super::{Raster, ticks};
use crate::grid::Size;
use crate::simulation::WorldLog;

const SHORTEST_SPAN: u64 = 20;
const LONGEST_SPAN: u64 = 300;
const LABEL: Font = Font(17, FAINT_TEXT);
/// The margins round the strips, in pixels.
const LEFT: i32 = 64;
const RIGHT: i32 = 28;
const TOP: i32 = 24;
const BOTTOM: i32 = 56;
/// Each strip has its name in a row of this height.
const NAME_HEIGHT: i32 = 30;
/// Lines for more events than this would hide the counts.
const MOST_EVENT_LINES: usize = 20;

pub fn draw(log: &WorldLog, turn: u64, legend: &Legend, size: Size) -> Result<Raster> {
    let mut canvas = DarkCanvas::new(size)?;
    let (right, bottom) = (size.width as i32 - RIGHT, size.height as i32 - BOTTOM);
    let first = turn.saturating_sub(LONGEST_SPAN);
    let span = ticks::growing_span(turn).clamp(SHORTEST_SPAN, LONGEST_SPAN);
    let x =
        |turn: f64| LEFT + ((turn - first as f64) / span as f64 * f64::from(right - LEFT)) as i32;
    let most_parts = if first < 100_000 { 6 } else { 3 };
    for (turn, label) in Axis::new("", [first as f64, (first + span) as f64], most_parts).ticks {
        canvas.line(vec![(x(turn), bottom), (x(turn), bottom + 5)], FAINT_TEXT, 1);
        canvas.text(&label, LABEL, (x(turn), bottom + 18), HPos::Center)?;
    }
    canvas.text("Turn", LABEL, ((LEFT + right) / 2, bottom + 40), HPos::Center)?;
    let events = EventMarks::of(log, [first, turn], turn).symbols;
    for (&turn, symbol) in &events {
        let x = x(turn as f64);
        canvas.text(&symbol.to_string(), Font(LABEL.0, TEXT), (x, TOP - 8), HPos::Center)?;
    }
    let pitch = (bottom - TOP) / legend.series.len() as i32;
    for (index, series) in legend.series.iter().enumerate() {
        let base = bottom - pitch * (legend.series.len() - 1 - index) as i32;
        let height = pitch - NAME_HEIGHT.min(pitch / 2);
        let counts = || (first..=turn).map(|turn| (turn, log.history.row(turn)[index]));
        let highest = counts().map(|(_, count)| count).max().unwrap_or(0);
        let axis = Axis::from_zero("", [0.0, highest.into()], 5);
        let y = |count: f64| base - (count / axis.range[1] * f64::from(height)).round() as i32;
        let has_room = height >= 24 * (axis.ticks.len() as i32 - 1);
        for &(count, _) in &axis.ticks {
            if has_room || axis.range.contains(&count) {
                let line = SOIL.towards(TEXT, if count == 0.0 { 0.45 } else { 0.12 });
                canvas.line(vec![(LEFT, y(count)), (right, y(count))], line, 1);
                canvas.text(
                    &ticks::short_label(count),
                    LABEL,
                    (LEFT - 8, y(count)),
                    HPos::Right,
                )?;
            }
        }
        // The lines break between the strips, so that they do not cross the names.
        for &turn in events.keys().filter(|_| events.len() <= MOST_EVENT_LINES) {
            let x = x(turn as f64);
            canvas.line(vec![(x, base - height), (x, base)], FAINT_TEXT, 1);
        }
        let font = Font(if pitch > 80 { 20 } else { 16 }, series.colour);
        let name = font.shortened(&series.plural, right - LEFT);
        canvas.text(&name, font, (right, base - height - font.0 * 3 / 5), HPos::Right)?;
        let points = counts().map(|(turn, count)| (x(turn as f64), y(count.into())));
        canvas.line(points.collect(), series.colour, 3);
    }
    Ok(canvas.into_raster())
}
