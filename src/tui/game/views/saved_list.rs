use std::path::{Path, PathBuf};

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{List, ListState};

use crate::text::shown;
use crate::tui::theme::Theme;
use crate::tui::widgets::dialog;

pub fn draw(frame: &mut Frame, paths: &[PathBuf], choice: usize, theme: Theme) {
    let hints = [("↑↓", "choose"), ("Enter", "open"), ("Esc", "cancel")];
    let area = dialog(
        frame,
        "Saved worlds, the newest first",
        (66, paths.len().clamp(1, 14) as u16),
        &hints,
        theme,
    );
    if paths.is_empty() {
        return frame
            .render_widget(Line::from("There are none yet. W saves the world in play."), area);
    }
    let line = |path: &PathBuf| {
        let [name, folder] = [path.file_name().map(Path::new), path.parent()]
            .map(|part| part.map_or(String::new(), shown));
        Line::from(vec![
            name.into(),
            ratatui::text::Span::styled(format!("  in {folder}"), theme.faint()),
        ])
    };
    let list = List::new(paths.iter().map(line))
        .highlight_symbol("▸ ")
        .highlight_style(Style::new().bold());
    frame.render_stateful_widget(list, area, &mut ListState::default().with_selected(Some(choice)));
}
