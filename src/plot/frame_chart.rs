//! The chart beside the grid in a recording. As on the screen, each series and each measure has a
//! strip with its own scale.

use anyhow::Result;
use plotters::style::text_anchor::HPos;

use super::dark_canvas::{DarkCanvas, FAINT_TEXT, Font, TEXT};
use super::figure::Axis;
use super::grid_image::{Legend, SOIL};
use super::{Raster, ticks};
use crate::grid::Size;
use crate::simulation::WorldLog;
use crate::timeline::{EventMarks, Rows};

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
/// Measures that would make the strips lower than this are left out.
const LOWEST_STRIP: i32 = 44;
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
    let EventMarks { symbols: events, names, .. } = EventMarks::of(log, [first, turn], turn);
    let font = Font(LABEL.0, TEXT);
    for (&turn, symbol) in &events {
        let next = events.range(turn + 1..).next();
        let (left, end) =
            (x(turn as f64), next.map_or(size.width as i32, |(&next, _)| x(next as f64) - 8));
        canvas.text(&symbol.to_string(), font, (left, TOP - 8), HPos::Center)?;
        if let Some(name) = names.get(&turn).map(|name| font.shortened(name, end - left - 9)) {
            canvas.text(name.trim_start_matches('…'), font, (left + 9, TOP - 8), HPos::Left)?;
        }
    }
    let rows = Rows::of(log, [first, turn]);
    let of_series = legend.series.iter().map(|series| (series.plural.clone(), series.colour, None));
    let of_measures = rows.measures.iter().map(|measure| {
        let colour = legend.series[measure.id.series].colour;
        (log.model().measure_label(measure.id), colour, measure.fixed_top())
    });
    let most_strips = legend.series.len().max(((bottom - TOP) / LOWEST_STRIP) as usize);
    let strips: Vec<_> = of_series.chain(of_measures).take(most_strips).collect();
    let pitch = (bottom - TOP) / strips.len() as i32;
    for (index, (name, colour, fixed_top)) in strips.iter().enumerate() {
        let base = bottom - pitch * (strips.len() - 1 - index) as i32;
        let height = pitch - NAME_HEIGHT.min(pitch / 2);
        let axis = Axis::from_zero("", [0.0, fixed_top.unwrap_or_else(|| rows.highest(index))], 5);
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
        let font = Font(if pitch > 80 { 20 } else { 16 }, *colour);
        let name = font.shortened(name, right - LEFT);
        canvas.text(&name, font, (right, base - height - font.0 * 3 / 5), HPos::Right)?;
        for line in rows.lines(index).into_iter().filter(|line| !line.is_empty()) {
            let points = line.into_iter().map(|(turn, value)| (x(turn as f64), y(value)));
            canvas.line(points.collect(), *colour, 3);
        }
    }
    Ok(canvas.into_raster())
}
