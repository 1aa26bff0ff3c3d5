//! Shares the room beside the grid among its panels. Every series keeps its count and its chart.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use super::{forecast, phase, populations, summary};
use crate::screen::snapshot::Snapshot;
use crate::screen::state::WorldPage;
use greenfly::terminal::theme::Theme;

const LOWEST_PHASE_PLOT: u16 = 10;

struct Panels {
    summary: Rect,
    chart: Rect,
    forecast: Rect,
    phase: Rect,
}

impl Panels {
    fn new(area: Rect, page: &WorldPage, snapshot: &Snapshot) -> Self {
        let series = snapshot.series.len() as u16;
        let chart_height = |rows_each: u16| populations::FRAME_ROWS + series * rows_each;
        let readable_rows = (10 / series).clamp(1, 4);
        let [least_summary, full_summary] = summary::heights(snapshot);
        let forecast_height = page.forecaster.as_ref().map_or(0, |_| {
            let others = least_summary + chart_height(readable_rows.min(2));
            forecast::height(snapshot, area.width, area.height.saturating_sub(others))
        });
        let spare = area.height.saturating_sub(forecast_height + chart_height(readable_rows));
        let summary_height = Constraint::Length(spare.clamp(least_summary, full_summary));
        let [summary, rest] = Layout::vertical([summary_height, Constraint::Fill(1)]).areas(area);
        let room = rest.height.saturating_sub(forecast_height);
        let has_pair = snapshot.model.cycle_pair().is_some();
        let phase_height = (room / 5 * 2).min(room.saturating_sub(chart_height(5)));
        let is_phase_below = has_pair && phase_height >= LOWEST_PHASE_PLOT;
        let [mut chart, forecast, mut phase] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(forecast_height),
            Constraint::Length(if is_phase_below { phase_height } else { 0 }),
        ])
        .areas(rest);
        if has_pair && !is_phase_below && chart.width >= 72 && room >= LOWEST_PHASE_PLOT {
            [chart, phase] =
                Layout::horizontal([Constraint::Fill(3), Constraint::Fill(2)]).areas(chart);
        }
        Self { summary, chart, forecast, phase }
    }
}

pub fn draw(frame: &mut Frame, area: Rect, page: &WorldPage, snapshot: &Snapshot, theme: Theme) {
    let panels = Panels::new(area, page, snapshot);
    summary::draw(frame, panels.summary, page, snapshot, theme);
    populations::Chart::new(panels.chart, snapshot, page.forecast()).draw(frame, theme);
    forecast::draw(frame, panels.forecast, page, snapshot, theme);
    phase::draw(frame, panels.phase, snapshot, theme);
}

/// The turn already played that is at a place on the chart.
pub fn turn_at(area: Rect, page: &WorldPage, at: (u16, u16)) -> Option<u64> {
    let snapshot = page.snapshot.as_ref()?;
    let chart = Panels::new(area, page, snapshot).chart;
    populations::Chart::new(chart, snapshot, page.forecast()).turn_at(at)
}
