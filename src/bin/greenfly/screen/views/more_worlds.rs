//! The list of more worlds, above the whole description of the one that is chosen.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use crate::screen::menu::OtherWorld;
use crate::screen::widgets::{padded, shortened};
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::{choices, dialog};

const WIDEST_NAME: usize = 24;
const WIDEST: u16 = 120;
/// A blank row and the description.
const ROWS_BELOW: u16 = 4;

pub fn draw(frame: &mut Frame, worlds: &[OtherWorld], choice: usize, theme: Theme) {
    let labels: Vec<[String; 2]> = worlds.iter().map(OtherWorld::label).collect();
    let height = worlds.len().min(frame.area().height.into()) as u16 + ROWS_BELOW;
    let hints = [("↑↓", "move"), ("Enter", "choose"), ("Esc", "cancel")];
    let inside = dialog(frame, "More worlds", (WIDEST, height), &hints, theme);
    let below = if inside.height >= 2 * ROWS_BELOW { ROWS_BELOW } else { 0 };
    let [list, about] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(below)]).areas(inside);
    let rows = usize::from(list.height).max(1);
    let first = choice.saturating_sub(rows / 2).min(labels.len().saturating_sub(rows));
    let name_width =
        labels.iter().map(|[name, _]| name.width()).fold(0, usize::max).min(WIDEST_NAME);
    let line = |[name, description]: &[String; 2]| {
        let name = padded(&format!("{name} "), name_width + 2);
        let description =
            shortened(description, usize::from(list.width).saturating_sub(name.width() + 2));
        Line::from(vec![name.into(), Span::styled(description, theme.faint())])
    };
    choices(frame, list, labels.iter().skip(first).take(rows).map(line).collect(), choice - first);
    if let Some([_, description]) = labels.get(choice) {
        let text = Paragraph::new(vec![Line::default(), description.as_str().into()]);
        frame.render_widget(text.wrap(Wrap { trim: true }), about);
    }
    let hidden = [('↑', first), ('↓', labels.len().saturating_sub(first + rows))]
        .into_iter()
        .filter(|&(_, count)| count > 0)
        .map(|(arrow, count)| Span::styled(format!(" {arrow} {count} more "), theme.key()));
    let above = Rect { y: inside.y.saturating_sub(1), height: inside.height.min(1), ..inside };
    frame.render_widget(Line::from_iter(hidden).right_aligned(), above);
}
