//! A message on the status line.

use std::path::PathBuf;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Text;
use ratatui::widgets::Clear;
use unicode_width::UnicodeWidthStr;

use crate::terminal::theme::Theme;
use crate::text::{display_path, printable};

/// What came of the last action. It stays until the next key.
pub enum Message {
    Info(String),
    Error(String),
}

impl Message {
    /// Draws it on the `status` line. A long message grows upward from there, so that none of it is lost.
    pub fn draw(&self, frame: &mut Frame, status: Rect, theme: Theme) {
        let (text, style) = match self {
            Self::Info(text) => (text, Style::new()),
            Self::Error(text) => (text, theme.trouble()),
        };
        let lines = wrapped(&printable(text), status.width.into());
        let extra = (lines.len() - 1).min(status.y.into()) as u16;
        let area = Rect { y: status.y - extra, height: status.height + extra, ..status };
        frame.render_widget(Clear, area);
        frame.render_widget(Text::from_iter(lines).style(style), area);
    }
}

/// Breaks after a semicolon if that is enough, and otherwise between words. It returns at least
/// one line.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for clause in text.split_inclusive("; ").map(str::trim_end) {
        let fits = clause.width() < width;
        for part in clause.split(|c| c == ' ' && !fits) {
            match lines.last_mut() {
                Some(last) if last.is_empty() || last.width() + part.width() < width => {
                    last.extend([" ", part])
                }
                _ => lines.push(format!(" {part}")),
            }
        }
    }
    lines
}

pub fn saved(path: PathBuf) -> String {
    format!("Saved {}", display_path(&path))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_message_loses_no_word() {
        let lines = super::wrapped("one two; three four; five six seven eight", 16);
        assert_eq!(lines, [" one two;", " three four;", " five six seven", " eight"]);
    }
}
