//! The list of classic patterns, with a picture of the chosen one and a line about it.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::Line;

use super::board::Picture;
use crate::workbench::CLASSICS;
use greenfly::grid::Size;
use greenfly::life::Squares;
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::{choices, dialog};

const NAMES_WIDTH: u16 = 25;
/// The size of the preview in characters. It holds the widest and the tallest pattern, in half
/// blocks.
const PREVIEW: (u16, u16) = (40, 10);

pub fn draw(choice: usize, frame: &mut Frame, theme: Theme) {
    let hints =
        [("↑↓", "move"), ("Enter", "place"), ("M", "move or turn it first"), ("Esc", "cancel")];
    let area = dialog(frame, "Patterns", (NAMES_WIDTH + PREVIEW.0, PREVIEW.1 + 2), &hints, theme);
    let [upper, about] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).spacing(1).areas(area);
    let [names, preview] =
        Layout::horizontal([Constraint::Length(NAMES_WIDTH), Constraint::Fill(1)]).areas(upper);
    choices(frame, names, CLASSICS.iter().map(|classic| classic.name.into()).collect(), choice);
    frame.render_widget(Line::from(CLASSICS[choice].about), about);

    let Ok(piece) = CLASSICS[choice].piece() else { return };
    let is_small =
        2 * piece.area.width < preview.width.into() && piece.area.height < preview.height.into();
    let side = if is_small { 4 } else { 2 };
    let count =
        Size::new(2 * u32::from(preview.width) / side, 4 * u32::from(preview.height) / side);
    let (x, y) = piece.area.middle();
    let corner = (x - i64::from(count.width / 2), y - i64::from(count.height / 2));
    let squares = Squares { corner, count, side: 1 };
    Picture {
        squares,
        lit: piece.sample(squares),
        side,
        marked: None,
        has_grid_lines: false,
        theme,
    }
    .draw(preview, frame.buffer_mut());
}
