//! One field of a form, and the editing of its value.

use crossterm::event::KeyCode;
use tui_input::{Input, InputRequest};

use greenfly::text::{printable, with_commas};

/// The most bytes in a value.
const LONGEST_VALUE: usize = 4096;

pub struct Field {
    pub(super) label: String,
    pub(super) note: String,
    pub(super) error: Option<String>,
    input: Input,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The next character replaces the value.
    Selected,
    /// The cursor has stayed at the end, so Delete has nothing ahead of it and clears the value.
    Appending,
    CursorMoved,
}

impl Field {
    pub fn new(label: impl Into<String>, value: impl ToString, note: impl Into<String>) -> Self {
        Self {
            label: printable(&label.into()),
            note: printable(&note.into()),
            error: None,
            input: Input::new(value.to_string()),
            stage: Stage::Selected,
        }
    }

    pub(super) fn value(&self) -> &str {
        self.input.value()
    }

    /// The value and its cursor, with control characters spelt out.
    pub(super) fn printable_input(&self) -> Input {
        let before_cursor: String = self.value().chars().take(self.input.cursor()).collect();
        Input::new(printable(self.value())).with_cursor(printable(&before_cursor).chars().count())
    }

    pub(super) fn is_selected(&self) -> bool {
        self.stage == Stage::Selected
    }

    pub(super) fn select(&mut self) {
        self.input.handle(InputRequest::GoToEnd);
        self.stage = Stage::Selected;
    }

    pub(super) fn edit(&mut self, key: KeyCode) {
        let request = match key {
            KeyCode::Char(typed) => return self.insert(&typed.to_string()),
            KeyCode::Backspace => InputRequest::DeletePrevChar,
            KeyCode::Delete if self.stage == Stage::CursorMoved => InputRequest::DeleteNextChar,
            KeyCode::Delete => InputRequest::DeleteLine,
            KeyCode::Left => InputRequest::GoToPrevChar,
            KeyCode::Right => InputRequest::GoToNextChar,
            KeyCode::Home => InputRequest::GoToStart,
            KeyCode::End => InputRequest::GoToEnd,
            _ => return,
        };
        self.input.handle(request);
        if matches!(key, KeyCode::Left | KeyCode::Home) {
            self.stage = Stage::CursorMoved;
        } else if self.is_selected() {
            self.stage = Stage::Appending;
        }
    }

    /// Tabs and line ends become spaces, so that two numbers never join into one.
    pub(super) fn paste(&mut self, text: &str) {
        let text = text.trim_matches(char::is_control).replace(char::is_control, " ");
        if !text.is_empty() {
            self.insert(&text);
        }
    }

    fn insert(&mut self, text: &str) {
        let kept = if self.is_selected() { 0 } else { self.value().len() };
        if kept + text.len() > LONGEST_VALUE {
            let limit = with_commas(LONGEST_VALUE as u64);
            self.error = Some(format!("too long: a field holds {limit} bytes"));
            return;
        }
        if self.is_selected() {
            self.input.reset();
            self.stage = Stage::Appending;
        }
        for character in text.chars() {
            self.input.handle(InputRequest::InsertChar(character));
        }
    }
}
