//! The populations over time, and against each other.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};

use crate::plot::{Rgb, ticks};
use crate::text::grouped;
use crate::tui::game::snapshot::Snapshot;
use crate::tui::theme::{FAINT, Theme};
use crate::tui::widgets::{Chart, Trace, panel};
use crate::world::Population;

/// Recedes on a dark background and on a light one.
const DIM: Rgb = Rgb(120, 120, 120);

/// The latest turns of the phase plot are drawn brighter, to show where it has got to.
const BRIGHT_TURNS: usize = 12;

fn top(rows: &[Population], species: usize) -> f64 {
    ticks::round_up(rows.iter().map(|row| row.counts()[species]).max().unwrap_or(0).into(), 4)
}

fn populations(snapshot: &Snapshot, theme: Theme) -> Chart {
    let points = |first_row: u64, rows: &[Population], species: usize| {
        (first_row..)
            .zip(rows)
            .map(|(turn, row)| (turn as f64, row.counts()[species].into()))
            .collect()
    };
    let (old_first, old_rows) =
        snapshot.parent.as_ref().map_or((0, &[][..]), |parent| (parent.first_row, &parent.rows));
    let old = |species: usize| Trace {
        points: points(old_first, old_rows, species),
        colour: Rgb::SPECIES[species].towards(DIM, 0.75),
        glyph: None,
    };
    let new = |species: usize| Trace {
        points: points(snapshot.first_row, &snapshot.rows, species),
        colour: Rgb::SPECIES[species],
        glyph: Some(['o', 'x'][species]),
    };
    let turns = [snapshot.first_row, snapshot.first_row + snapshot.view.chart_turns]
        .map(|turn| turn as f64);
    let all_rows = [&snapshot.rows, old_rows].concat();
    let mut chart = Chart::new(
        vec![old(0), old(1), new(0), new(1)],
        turns,
        [0.0, top(&all_rows, 0).max(top(&all_rows, 1))],
        theme,
    );
    chart.marks.extend((snapshot.turn < snapshot.last_turn).then_some((snapshot.turn as f64, "│")));
    chart.marks.extend(snapshot.parent.as_ref().map(|parent| (parent.parting_turn as f64, "┊")));
    chart
}

/// The turn already played that is at a place on the chart.
pub fn turn_at(area: Rect, snapshot: &Snapshot, at: (u16, u16)) -> Option<u64> {
    let turn = populations(snapshot, Theme::Plain).x_at(area.inner(Margin::new(1, 1)), at)?;
    Some((turn.round() as u64).min(snapshot.last_turn))
}

pub fn draw_populations(frame: &mut Frame, area: Rect, snapshot: &Snapshot, theme: Theme) {
    let mut block = panel("Population by turn", theme);
    if let Some(parent) = &snapshot.parent {
        block = block.title_bottom(format!(
            " ┊ forked at {}; world {} is dim ",
            grouped(parent.parting_turn),
            parent.world
        ));
    }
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
