//! Divides the screen between the grid, the panels beside it and the two lines below.

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use greenfly::grid::{Position, Size, Window};

/// The width of the side panels: what a 20x20 grid leaves of 80 columns.
const SIDE_WIDTH: u16 = 38;
const NARROWEST_SIDE: u16 = 30;

/// Where each part of the screen goes. A part that has no room is empty. The grid is measured in
/// pixels of half a character, which are square.
pub struct WorldLayout {
    pub grid_panel: Rect,
    pub grid: Rect,
    pub side: Rect,
    pub status: Rect,
    pub hints: Rect,
}

impl WorldLayout {
    /// The most pixels that the grid may take.
    pub fn room_for_grid(area: Rect) -> Size {
        let side = match area.width {
            ..56 => 0,
            56..80 => NARROWEST_SIDE,
            width => SIDE_WIDTH.max(width / 4),
        };
        Size::new(
            area.width.saturating_sub(side + 2).into(),
            2 * u32::from(area.height.saturating_sub(4)),
        )
    }

    pub fn new(area: Rect, window: Window) -> Self {
        let [body, status, hints] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)])
                .areas(area);
        let (room, pixels) = (Self::room_for_grid(area), window.pixels());
        // The panel is at least square, so that those beside it keep still as the zoom changes.
        let width = pixels.width.max(room.height).min(room.width) as u16 + 2;
        let [grid_panel, side] =
            Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas(body);
        let grid = grid_panel.inner(Margin::new(1, 1)).centered(
            Constraint::Length(pixels.width as u16),
            Constraint::Length(pixels.height.div_ceil(2) as u16),
        );
        Self { grid_panel, grid, side, status, hints }
    }

    /// The most turns on the chart. At about two turns a dot, it shows a few cycles of the default
    /// world.
    pub fn chart_turns(&self) -> u64 {
        (4 * u64::from(self.side.width) / 50 * 50).max(100)
    }

    /// The upper pixel of the character at a column and row of the screen.
    pub fn pixel_at(&self, at: (u16, u16)) -> Option<Position> {
        let pixel =
            || Position::new((at.0 - self.grid.x).into(), 2 * u32::from(at.1 - self.grid.y));
        self.grid.contains(at.into()).then(pixel)
    }
}
