//! Shares the room beside the grid among its panels. Every series keeps its count and its chart.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use super::{forecast, histogram, phase, populations, summary};
use crate::screen::scene::Scene;
use crate::screen::state::WorldPage;
use greenfly::terminal::theme::Theme;

const LOWEST_PHASE_PLOT: u16 = 10;

struct Panels {
    summary: Rect,
    histogram: Rect,
    chart: Rect,
    forecast: Rect,
    phase: Rect,
}

impl Panels {
    fn new(area: Rect, page: &WorldPage, scene: &Scene) -> Self {
        let measures = scene.rows.measures.len() as u16;
        let strips = scene.counts.len() as u16 + measures;
        let names = measures + u16::from(!scene.events.names.is_empty());
        let chart_height = |rows_each: u16| populations::FRAME_ROWS + names + strips * rows_each;
        let readable_rows = (10 / strips).clamp(1, 4);
        let [least_summary, full_summary] = summary::heights(scene, area.width);
        let forecast_height = page.forecaster.as_ref().map_or(0, |_| {
            let others = least_summary + chart_height(readable_rows.min(2));
            forecast::height(scene, area.width, area.height.saturating_sub(others))
        });
        let without = |others: u16| area.height.saturating_sub(forecast_height + others);
        let histogram_height = {
            let ([lowest, highest], rows) =
                (histogram::HEIGHTS, histogram::rows(scene, area.width));
            let room =
                without(least_summary + chart_height(if forecast_height > 0 { 2 } else { 1 }));
            let wanted = (area.height / 4 / rows.max(1)).clamp(lowest, highest) * rows;
            if room < lowest { 0 } else { wanted.min(room) }
        };
        let spare = without(histogram_height + chart_height(readable_rows));
        let [summary, histogram, rest] = Layout::vertical([
            Constraint::Length(spare.clamp(least_summary, full_summary)),
            Constraint::Length(histogram_height),
            Constraint::Fill(1),
        ])
        .areas(area);
        let room = rest.height.saturating_sub(forecast_height);
        let has_pair = scene.model.cycle_pair().is_some();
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
        Self { summary, histogram, chart, forecast, phase }
    }
}

pub fn draw(frame: &mut Frame, area: Rect, page: &WorldPage, scene: &Scene, theme: Theme) {
    let panels = Panels::new(area, page, scene);
    summary::draw(frame, panels.summary, page, scene, theme);
    populations::Chart::new(panels.chart, scene, page.forecast()).draw(frame, theme);
    histogram::draw(frame, panels.histogram, scene, theme);
    forecast::draw(frame, panels.forecast, page, scene, theme);
    phase::draw(frame, panels.phase, scene, theme);
}

/// The turn already played that is at a place on the chart.
pub fn turn_at(area: Rect, page: &WorldPage, at: (u16, u16)) -> Option<u64> {
    let scene = page.scene.as_ref()?;
    let chart = Panels::new(area, page, scene).chart;
    populations::Chart::new(chart, scene, page.forecast()).turn_at(at)
}
