//! Labelled fields, checked one by one.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Wrap};

use super::dialog;
use crate::text::printable;
use crate::tui::theme::Theme;

const LONGEST_VALUE: usize = 4096;

pub struct Field {
    label: &'static str,
    note: &'static str,
    value: String,
    error: Option<String>,
}

impl Field {
    pub fn new(label: &'static str, value: impl ToString, note: &'static str) -> Self {
        Self { label, note, value: value.to_string(), error: None }
    }
}

pub enum FormEvent<T> {
    Submitted(T),
    Cancelled,
}

pub struct Form {
    title: &'static str,
    fields: Vec<Field>,
    /// Enter submits here, as it does in the last field.
    last_main_field: usize,
    value_width: u16,
    focus: usize,
    /// Whether the next character replaces the value.
    selected: bool,
}

impl Form {
    pub fn new(title: &'static str, fields: Vec<Field>) -> Self {
        Self {
            title,
            last_main_field: fields.len() - 1,
            fields,
            value_width: 13,
            focus: 0,
            selected: true,
        }
    }

    pub fn with_main_fields(self, count: usize) -> Self {
        Self { last_main_field: count - 1, ..self }
    }

    pub fn with_value_width(self, value_width: u16) -> Self {
        Self { value_width, ..self }
    }

    pub fn value(&self, field: usize) -> &str {
        self.fields[field].value.trim()
    }

    /// A field's value, or else a fault that names the field.
    pub fn number(
        &self,
        field: usize,
        range: std::ops::RangeInclusive<u64>,
    ) -> Result<u64, (usize, String)> {
        crate::text::whole_number(self.value(field), range).map_err(|fault| (field, fault))
    }

    /// `read` turns the values into a result, or names the first field at fault and why.
    pub fn key<T>(
        &mut self,
        key: KeyCode,
        read: impl Fn(&Self) -> Result<T, (usize, String)>,
    ) -> Option<FormEvent<T>> {
        let count = self.fields.len();
        let next = match key {
            KeyCode::Esc => return Some(FormEvent::Cancelled),
            KeyCode::Enter | KeyCode::Tab | KeyCode::Down => (self.focus + 1) % count,
            KeyCode::BackTab | KeyCode::Up => (self.focus + count - 1) % count,
            _ => {
                self.edit(key);
                return None;
            }
        };
        let submits =
            key == KeyCode::Enter && [self.last_main_field, count - 1].contains(&self.focus);
        for field in &mut self.fields {
            field.error = None;
        }
        self.selected = true;
        match read(self) {
            Ok(result) if submits => return Some(FormEvent::Submitted(result)),
            // A later field may be wrong only because it has not been typed yet.
            Err((field, fault)) if submits || field <= self.focus => {
                self.fields[field].error = Some(fault);
                self.focus = if key == KeyCode::Enter { field } else { next };
            }
            _ => self.focus = next,
        }
        None
    }

    fn edit(&mut self, key: KeyCode) {
        let value = &mut self.fields[self.focus].value;
        match key {
            KeyCode::Char(typed) if self.selected => *value = typed.into(),
            KeyCode::Char(typed) if value.len() < LONGEST_VALUE => value.push(typed),
            KeyCode::Backspace => drop(value.pop()),
            KeyCode::Delete => value.clear(),
            KeyCode::Right | KeyCode::End => {}
            _ => return,
        }
        self.selected = false;
    }

    pub fn draw(&self, frame: &mut Frame, verb: &str, theme: Theme) {
        let label_width =
            self.fields.iter().map(|field| field.label.len() as u16).max().unwrap_or(0) + 1;
        let note_width = 72_u16.saturating_sub(label_width + self.value_width + 2).max(20);
        let height_of = |(index, field): (usize, &Field)| {
            let lines = field
                .error
                .as_ref()
                .map_or(1, |error| error.len().div_ceil(usize::from(note_width) - 5));
            lines as u16 + u16::from(index == self.last_main_field && index + 1 < self.fields.len())
        };
        let heights: Vec<u16> = self.fields.iter().enumerate().map(height_of).collect();
        let submits = [self.last_main_field, self.fields.len() - 1].contains(&self.focus);
        let hints =
            [("Enter", if submits { verb } else { "next" }), ("↑↓", "move"), ("Esc", "cancel")];
        let hints: Vec<_> =
            hints.into_iter().filter(|(key, _)| *key != "↑↓" || self.fields.len() > 1).collect();
        let size = (label_width + self.value_width + note_width + 2, heights.iter().sum());
        let mut area = dialog(frame, self.title, size, &hints, theme);
        // On a short screen, the first fields give way to the one in focus.
        let fits = |first: &usize| heights[*first..=self.focus].iter().sum::<u16>() <= area.height;
        let first = (0..self.focus).find(fits).unwrap_or(self.focus);
        let columns = Layout::horizontal([
            Constraint::Length(label_width),
            Constraint::Length(self.value_width),
            Constraint::Fill(1),
        ])
        .spacing(1);
        for (index, &height) in heights.iter().enumerate().skip(first) {
            let height = height.min(area.height);
            self.draw_field(frame, index, columns.areas(Rect { height, ..area }), theme);
            area = Rect { y: area.y + height, height: area.height - height, ..area };
        }
    }

    fn draw_field(
        &self,
        frame: &mut Frame,
        index: usize,
        [label, value, note]: [Rect; 3],
        theme: Theme,
    ) {
        let (field, focused) = (&self.fields[index], index == self.focus);
        let text: Vec<char> = printable(&field.value).chars().collect();
        let tail: String =
            text[text.len().saturating_sub(usize::from(value.width.max(2)) - 1)..].iter().collect();
        let style = match (focused, self.selected) {
            (true, true) => Style::new().reversed(),
            (true, false) => Style::new().bold(),
            (false, _) => Style::new(),
        };
        let typed = Span::styled(tail, style);
        if focused && !value.is_empty() {
            frame.set_cursor_position((value.x + typed.width() as u16, value.y));
        }
        frame.render_widget(
            Span::styled(field.label, if focused { theme.key() } else { Style::new() }),
            label,
        );
        frame.render_widget(typed, value);
        let remark = match &field.error {
            Some(error) => Span::styled(error, theme.trouble()),
            None => Span::styled(field.note, theme.faint()),
        };
        frame.render_widget(Paragraph::new(remark).wrap(Wrap { trim: true }), note);
    }
}
