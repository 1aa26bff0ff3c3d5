use ratatui::text::Line;

use crate::text::printable;
use crate::tui::theme::Theme;

/// What came of the last action. It stays until the next key.
pub enum Message {
    News(String),
    Trouble(String),
}

impl Message {
    pub fn line(&self, theme: Theme) -> Line<'static> {
        match self {
            Self::News(text) => Line::from(format!(" {}", printable(text))),
            Self::Trouble(text) => Line::styled(format!(" {}", printable(text)), theme.trouble()),
        }
    }
}
