//! The predators against their prey, over the latest cycle, with arrows that show the way round.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use crate::screen::scene::Scene;
use crate::screen::widgets::{Braille, Dot, EvenScale, joined};
use greenfly::plot::ticks;
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::{arrowhead, panel};
use greenfly::text::pluralise;

/// The path covers this many turns until a cycle has been measured.
const USUAL_TURNS: usize = 60;
/// The dots of the path from one arrow to the next.
const ARROW_SPACING: usize = 20;
/// The columns that "; ● is now" takes.
const NOW_NOTE_WIDTH: usize = 10;
const LABEL_WIDTH: u16 = 6;

pub fn draw(frame: &mut Frame, area: Rect, scene: &Scene, theme: Theme) {
    let Some(pair @ [prey, predator]) = scene.model.cycle_pair() else { return };
    let (rows, series) = (&scene.rows, &scene.legend.series);
    let past = &rows.counts[..=(scene.turn - rows.first_turn) as usize];
    let turns = scene.cycle.map_or(USUAL_TURNS, |cycle| cycle.period.ceil() as usize).max(12);
    // Predators that started together breed together. A mean over that time hides the zigzag.
    let window = usize::from(scene.model.species[predator].breed.unwrap_or(1)).clamp(1, turns / 6);
    let first = past.len().saturating_sub(turns + 1);
    let title =
        format!("{} against {}", series[predator].plural, series[prey].plural.to_lowercase());
    let shown = pluralise((past.len() - 1 - first) as u64, "turn");
    let mut note = format!(" Last {shown}{} ", if window > 1 { ", smoothed" } else { "" });
    if usize::from(area.width) >= note.len() + NOW_NOTE_WIDTH + 2 {
        note = format!("{}; ● is now ", note.trim_end());
    }
    let block = panel(&title, theme).title_bottom(note);
    let (inside, buffer) = (block.inner(area), frame.buffer_mut());
    block.render(area, buffer);
    if inside.width < LABEL_WIDTH + 12 || inside.height < 5 {
        return;
    }
    let plot = Rect::new(
        inside.x + LABEL_WIDTH,
        inside.y,
        inside.width - LABEL_WIDTH - 3,
        inside.height - 2,
    );
    let means = |last: usize| {
        let rows = &past[(last + 1).saturating_sub(window)..=last];
        pair.map(|index| {
            rows.iter().map(|row| f64::from(row[index])).sum::<f64>() / rows.len() as f64
        })
    };
    let path: Vec<[f64; 2]> = (first..past.len()).map(means).collect();
    let highest = |axis: usize| path.iter().map(|at| at[axis].ceil() as u64).max().unwrap_or(0);
    let x = EvenScale::for_counts(highest(0), plot.width, 8);
    let y = EvenScale::for_counts(highest(1), plot.height, 2);
    draw_axes(buffer, plot, [x, y], pair.map(|index| theme.ink(series[index].colour)), theme);
    let dot = |at: &[f64; 2]| {
        ((2.0 * x.place(at[0]) + 1.0) as i32, (4.0 * y.place(at[1])).round() as i32 + 1)
    };
    draw_path(buffer, plot, &path.iter().map(dot).collect::<Vec<_>>(), theme);
}

fn draw_axes(
    buffer: &mut Buffer,
    plot: Rect,
    [x, y]: [EvenScale; 2],
    inks: [Style; 2],
    theme: Theme,
) {
    let faint = theme.faint();
    for row in plot.top()..plot.bottom() {
        buffer.set_string(plot.x - 1, row, "│", faint);
    }
    let axis = format!("└{}", "─".repeat(plot.width.into()));
    buffer.set_string(plot.x - 1, plot.bottom(), axis, faint);
    for (column, count) in x.ticks(0, plot.width) {
        let (column, label) = (plot.x + column, ticks::short_label(count as f64));
        buffer.set_string(column, plot.bottom(), "┬", faint);
        buffer.set_string(column - label.len() as u16 / 2, plot.bottom() + 1, label, inks[0]);
    }
    for (row, count) in y.ticks(0, plot.height) {
        let (row, label) = (plot.bottom() - 1 - row, ticks::short_label(count as f64));
        buffer.set_string(plot.x - 1, row, "┤", faint);
        buffer.set_string((plot.x - 1).saturating_sub(label.len() as u16), row, label, inks[1]);
    }
}

fn draw_path(buffer: &mut Buffer, plot: Rect, points: &[Dot], theme: Theme) {
    let mut dots = Braille::new(plot);
    dots.thin_line(points, Style::new());
    dots.render(plot, buffer);
    let mut put = |(x, y): Dot, symbol: char| {
        let at = (plot.x + x as u16 / 2, (plot.bottom() - 1).saturating_sub(y as u16 / 4));
        if plot.contains(at.into()) {
            buffer[at].set_char(symbol).set_style(theme.key());
        }
    };
    let path: Vec<Dot> = joined(points).collect();
    for stretch in path.windows(7).rev().skip(ARROW_SPACING / 2).step_by(ARROW_SPACING) {
        let (right, up) = (stretch[6].0 - stretch[0].0, stretch[6].1 - stretch[0].1);
        put(stretch[3], arrowhead(right.into(), up.into()));
    }
    path.last().into_iter().for_each(|&now| put(now, '●'));
}
