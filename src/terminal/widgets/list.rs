//! A dialog for choosing one of a list.

use std::path::{Path, PathBuf};

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, ListState};

use super::dialog;
use crate::terminal::theme::Theme;
use crate::text::display_path;

pub fn move_choice(choice: usize, count: usize, key: KeyCode) -> usize {
    let count = count.max(1);
    match key {
        KeyCode::Up | KeyCode::Left | KeyCode::BackTab => (choice + count - 1) % count,
        KeyCode::Down | KeyCode::Right | KeyCode::Tab => (choice + 1) % count,
        KeyCode::PageUp => choice.saturating_sub(10),
        KeyCode::PageDown => (choice + 10).min(count - 1),
        KeyCode::Home => 0,
        KeyCode::End => count - 1,
        _ => choice,
    }
}

fn list(frame: &mut Frame, title: &str, lines: Vec<Line>, choice: usize, theme: Theme) {
    let width = lines.iter().map(Line::width).fold(36, usize::max).min(200) as u16 + 2;
    let area = dialog(
        frame,
        title,
        (width, lines.len().min(14) as u16),
        &[("↑↓", "move"), ("Enter", "choose"), ("Esc", "cancel")],
        theme,
    );
    choices(frame, area, lines, choice);
}

pub fn choices(frame: &mut Frame, area: Rect, lines: Vec<Line>, choice: usize) {
    let list = List::new(lines).highlight_symbol("▸ ").highlight_style(Style::new().bold());
    frame.render_stateful_widget(list, area, &mut ListState::default().with_selected(Some(choice)));
}

pub fn file_list(frame: &mut Frame, paths: &[PathBuf], choice: usize, if_none: &str, theme: Theme) {
    let line = |path: &PathBuf| {
        let [name, folder] = [path.file_name().map(Path::new), path.parent()]
            .map(|part| part.map_or(String::new(), display_path));
        Line::from(vec![name.into(), Span::styled(format!("  in {folder}"), theme.faint())])
    };
    let lines = paths.iter().map(line).chain(paths.is_empty().then(|| Line::from(if_none)));
    list(frame, "Open a file (the newest first)", lines.collect(), choice, theme);
}
