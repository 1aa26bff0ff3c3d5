//! The populations over time, and against each other.

use ratatui::Frame;
use ratatui::layout::Rect;

use crate::plot::{Rgb, ticks};
use crate::tui::game::snapshot::Snapshot;
use crate::tui::theme::{FAINT, Theme};
use crate::tui::widgets::{Chart, Trace, panel};
use crate::world::Population;

/// The latest turns of the phase plot are drawn brighter, to show where it has got to.
const BRIGHT_TURNS: usize = 12;

fn top(rows: &[Population], species: usize) -> f64 {
    ticks::round_up(rows.iter().map(|row| row.counts()[species]).max().unwrap_or(0).into(), 4)
}

fn populations(snapshot: &Snapshot, theme: Theme) -> Chart {
    let trace = |species: usize| Trace {
        points: (snapshot.first_row..)
            .zip(&snapshot.rows)
            .map(|(turn, row)| (turn as f64, row.counts()[species].into()))
            .collect(),
        colour: Rgb::SPECIES[species],
        glyph: Some(['o', 'x'][species]),
    };
    let turns = [snapshot.first_row, snapshot.first_row + snapshot.view.chart_turns]
        .map(|turn| turn as f64);
    let highest = top(&snapshot.rows, 0).max(top(&snapshot.rows, 1));
    let mut chart = Chart::new(vec![trace(0), trace(1)], turns, [0.0, highest], theme);
    chart.marks.extend((snapshot.turn < snapshot.last_turn).then_some((snapshot.turn as f64, "│")));
    chart
}

pub fn draw_populations(frame: &mut Frame, area: Rect, snapshot: &Snapshot, theme: Theme) {
    let block = panel("Population by turn", theme);
    frame.render_widget(&block, area);
    frame.render_widget(&populations(snapshot, theme), block.inner(area));
}

pub fn draw_phase(frame: &mut Frame, area: Rect, snapshot: &Snapshot, theme: Theme) {
    let past = &snapshot.rows[..=(snapshot.turn - snapshot.first_row) as usize];
    let trace = |rows: &[Population], colour: Rgb, glyph: Option<char>| Trace {
        points: rows.iter().map(|row| (row.greenflies.into(), row.ladybirds.into())).collect(),
        colour,
        glyph,
    };
    let latest = &past[past.len().saturating_sub(BRIGHT_TURNS)..];
    let traces = vec![trace(past, FAINT, None), trace(latest, Rgb::SPECIES[1], Some('*'))];
    let mut chart =
        Chart::new(traces, [0.0, top(&snapshot.rows, 0)], [0.0, top(&snapshot.rows, 1)], theme);
    chart.x_label = ticks::short_label;
    let block = panel("Ladybirds against greenflies", theme);
    frame.render_widget(&block, area);
    frame.render_widget(&chart, block.inner(area));
}
