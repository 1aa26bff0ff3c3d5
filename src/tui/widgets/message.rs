use std::path::PathBuf;

use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::text::{printable, shown};
use crate::tui::theme::Theme;

/// What came of the last action. It stays until the next key.
pub enum Message {
    News(String),
    Trouble(String),
}

impl Message {
    pub fn line(&self, theme: Theme) -> Line<'static> {
        let (text, style) = self.text_and_style(theme);
        Line::styled(text, style)
    }

    /// Broken after semicolons where it is wider than `width`, so that no part is pushed off.
    pub fn lines(&self, width: u16, theme: Theme) -> Vec<Line<'static>> {
        let (text, style) = self.text_and_style(theme);
        let mut lines: Vec<String> = Vec::new();
        for part in text.split_inclusive(';') {
            match lines.last_mut() {
                Some(last) if last.width() + part.width() <= width.into() => last.push_str(part),
                _ => lines.push(part.to_owned()),
            }
        }
        lines.into_iter().map(|line| Line::styled(line, style)).collect()
    }

    fn text_and_style(&self, theme: Theme) -> (String, Style) {
        let (text, style) = match self {
            Self::News(text) => (text, Style::new()),
            Self::Trouble(text) => (text, theme.trouble()),
        };
        (format!(" {}", printable(text)), style)
    }
}

pub fn saved(path: PathBuf) -> String {
    format!("Saved {}", shown(&path))
}
