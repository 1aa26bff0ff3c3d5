//! Labelled fields, checked one by one.

mod field;
#[cfg(test)]
mod tests;
mod view;

use std::cell::Cell;

use crossterm::event::KeyCode;

pub use field::Field;

pub enum FormEvent<T> {
    Submitted(T),
    Cancelled,
}

pub struct Form {
    title: String,
    fields: Vec<Field>,
    /// Enter submits the form from this field, as it does from the last.
    last_main_field: usize,
    /// Whether it does so from every later field too.
    has_early_submit: bool,
    value_width: u16,
    focus: usize,
    /// The first field on the screen, and the one after the last. Only drawing can know them.
    in_view: Cell<(usize, usize)>,
}

impl Form {
    pub fn new(title: impl Into<String>, fields: Vec<Field>) -> Self {
        Self {
            title: title.into(),
            last_main_field: fields.len() - 1,
            fields,
            has_early_submit: false,
            value_width: 13,
            focus: 0,
            in_view: Cell::default(),
        }
    }

    pub fn with_main_fields(self, count: usize) -> Self {
        Self { last_main_field: count - 1, ..self }
    }

    /// Suits a form that is too long to go through to its end.
    pub fn with_early_submit(self) -> Self {
        Self { has_early_submit: true, ..self }
    }

    fn enter_submits(&self) -> bool {
        [self.last_main_field, self.fields.len() - 1].contains(&self.focus)
            || (self.has_early_submit && self.focus > self.last_main_field)
    }

    pub fn with_value_width(self, value_width: u16) -> Self {
        Self { value_width, ..self }
    }

    pub fn value(&self, field: usize) -> &str {
        self.fields[field].value().trim()
    }

    /// A field's value, or else a fault that names the field.
    pub fn number(
        &self,
        field: usize,
        range: std::ops::RangeInclusive<u64>,
    ) -> Result<u64, (usize, String)> {
        greenfly::text::whole_number(self.value(field), range).map_err(|fault| (field, fault))
    }

    /// Handles a key. `read` turns the values into a result, or names the first field at fault and
    /// why.
    pub fn key<T>(
        &mut self,
        key: KeyCode,
        read: impl Fn(&Self) -> Result<T, (usize, String)>,
    ) -> Option<FormEvent<T>> {
        let count = self.fields.len();
        let (first, end) = self.in_view.get();
        let page = (end - first).max(1);
        let next = match key {
            KeyCode::Esc => return Some(FormEvent::Cancelled),
            KeyCode::Enter | KeyCode::Tab | KeyCode::Down => (self.focus + 1) % count,
            KeyCode::BackTab | KeyCode::Up => (self.focus + count - 1) % count,
            KeyCode::PageDown => (self.focus + page).min(count - 1),
            KeyCode::PageUp => self.focus.saturating_sub(page),
            _ => {
                self.fields[self.focus].edit(key);
                return None;
            }
        };
        let submits = key == KeyCode::Enter && self.enter_submits();
        for field in &mut self.fields {
            field.error = None;
            field.select();
        }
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

    /// Types `text` into the field in focus. A line end in it submits nothing.
    pub fn paste(&mut self, text: &str) {
        self.fields[self.focus].paste(text);
    }
}
