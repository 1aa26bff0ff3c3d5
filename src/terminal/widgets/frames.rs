//! Boxes, and the two ways of showing keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph};

use crate::terminal::keys::KeyHelp;
use crate::terminal::theme::Theme;

pub fn panel(title: &str, theme: Theme) -> Block<'static> {
    let title = Span::styled(format!(" {title} "), Style::reset().bold());
    Block::bordered().border_type(BorderType::Rounded).border_style(theme.faint()).title(title)
}

pub fn recording_title(theme: Theme) -> Line<'static> {
    Line::styled(" ● recording ", theme.trouble()).right_aligned()
}

/// Draws a box in the middle of the screen, and returns its inside: the given size, if it fits.
pub fn dialog(
    frame: &mut Frame,
    title: &str,
    (width, height): (u16, u16),
    hints: &[(&str, &str)],
    theme: Theme,
) -> Rect {
    let area = frame.area().centered(Constraint::Length(width + 6), Constraint::Length(height + 4));
    let roomy = u16::from(area.height >= height + 4);
    let block = panel(title, theme)
        .border_style(theme.key().not_bold())
        .title_bottom(hint_line(hints, area.width, theme).centered())
        .padding(Padding::symmetric(2, roomy));
    frame.render_widget(Clear, area);
    frame.render_widget(&block, area);
    block.inner(area)
}

/// Shows as many hints as fit. The last two, help and exit, are the last to go.
pub fn hint_line(hints: &[(&str, &str)], width: u16, theme: Theme) -> Line<'static> {
    let mut hints = hints.to_vec();
    loop {
        let spans = hints.iter().flat_map(|(key, meaning)| {
            [
                Span::styled(format!(" {key}"), theme.key()),
                Span::styled(format!(" {meaning} "), Style::reset()),
            ]
        });
        let line = Line::from_iter(spans);
        if line.width() <= width.into() || hints.len() <= 2 {
            return line;
        }
        hints.remove(hints.len() - 3);
    }
}

pub fn help(frame: &mut Frame, bindings: &[KeyHelp], theme: Theme) {
    let key_width = bindings.iter().map(|binding| binding.label.chars().count()).max().unwrap_or(0);
    let line = |binding: &KeyHelp| {
        Line::from(vec![
            Span::styled(format!("{:key_width$}  ", binding.label), theme.key()),
            binding.help.clone().into(),
        ])
    };
    let lines: Vec<Line> = bindings.iter().map(line).collect();
    let width = lines.iter().map(Line::width).max().unwrap_or(0);
    let area =
        dialog(frame, "Help", (width as u16, lines.len() as u16), &[("Esc", "close")], theme);
    frame.render_widget(Paragraph::new(lines), area);
}
