//! Draws a form, and scrolls one that is taller than the screen.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use super::Form;
use crate::screen::widgets::shortened;
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::dialog;
use greenfly::text::printable;

/// The inside of a dialog that suits 80 columns, and what its frame adds.
const WIDTH: u16 = 72;
const FRAME_WIDTH: u16 = 6;
const WIDEST_LABEL: usize = 38;
/// With less room than this, notes are cut short instead of wrapped.
const NARROWEST_NOTE: u16 = 20;

impl Form {
    pub fn draw(&self, frame: &mut Frame, verb: &str, theme: Theme) {
        let widest = self.fields.iter().map(|field| field.label.width()).max().unwrap_or(0);
        let label_width = widest.min(WIDEST_LABEL) as u16 + 1;
        let before_note = label_width + self.value_width + 2;
        let width = WIDTH.max(before_note + NARROWEST_NOTE);
        let room = width.min(frame.area().width.saturating_sub(FRAME_WIDTH));
        let heights = self.heights(room.saturating_sub(before_note));
        let height = heights.iter().sum::<usize>().min(frame.area().height.into()) as u16;
        let inside = dialog(frame, &self.title, (width, height), &self.hints(verb), theme);
        let (first, end) = self.scroll(&heights, inside.height.into());
        let columns = Layout::horizontal([
            Constraint::Length(label_width),
            Constraint::Length(self.value_width),
            Constraint::Fill(1),
        ])
        .spacing(1);
        let mut area = inside;
        for (index, &height) in heights.iter().enumerate().take(end).skip(first) {
            let height = height.min(area.height.into()) as u16;
            self.draw_field(frame, index, columns.areas(Rect { height, ..area }), theme);
            area = Rect { y: area.y + height, height: area.height - height, ..area };
        }
        let hidden = [('↑', first), ('↓', self.fields.len() - end)]
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(|(arrow, count)| Span::styled(format!(" {arrow} {count} more "), theme.key()));
        let top_border = Rect { y: inside.y.saturating_sub(1), height: 1, ..inside };
        frame.render_widget(Line::from_iter(hidden).right_aligned(), top_border);
    }

    fn hints<'a>(&self, verb: &'a str) -> Vec<(&'a str, &'a str)> {
        [
            ("Enter", if self.enter_submits() { verb } else { "next" }),
            ("↑↓", "move"),
            ("Esc", "cancel"),
        ]
        .into_iter()
        .filter(|(key, _)| *key != "↑↓" || self.fields.len() > 1)
        .collect()
    }

    /// The height of each field. A blank row follows the main fields.
    fn heights(&self, note_width: u16) -> Vec<usize> {
        let height_of = |index: usize| {
            let field = &self.fields[index];
            let lines = match &field.error {
                Some(error) => wrapped_lines(&printable(error), note_width.into()),
                None if note_width < NARROWEST_NOTE => 1,
                None => wrapped_lines(&field.note, note_width.into()),
            };
            lines + usize::from(index == self.last_main_field && index + 1 < self.fields.len())
        };
        (0..self.fields.len()).map(height_of).collect()
    }

    /// Moves the view only as far as the focus needs. Returns the first field in view, and the one
    /// after the last.
    fn scroll(&self, heights: &[usize], room: usize) -> (usize, usize) {
        let earliest_start = |last: usize| last + 1 - fitting(heights[..=last].iter().rev(), room);
        let first = (self.in_view.get().0)
            .clamp(earliest_start(self.focus), self.focus)
            .min(earliest_start(heights.len() - 1));
        self.in_view.set((first, first + fitting(heights[first..].iter(), room)));
        self.in_view.get()
    }

    fn draw_field(
        &self,
        frame: &mut Frame,
        index: usize,
        [label, value, note]: [Rect; 3],
        theme: Theme,
    ) {
        let (field, focused) = (&self.fields[index], index == self.focus);
        let style = match (focused, field.is_selected()) {
            (true, true) => Style::new().reversed(),
            (true, false) => Style::new().bold(),
            (false, _) => Style::new(),
        };
        // The last column is for the cursor.
        let input = field.printable_input();
        let scroll = input.visual_scroll(value.width.saturating_sub(1).into());
        if focused && !value.is_empty() {
            let cursor = input.visual_cursor().saturating_sub(scroll) as u16;
            frame.set_cursor_position((value.x + cursor, value.y));
        }
        frame.render_widget(
            Span::styled(&field.label, if focused { theme.key() } else { Style::new() }),
            label,
        );
        let typed = match focused {
            true => Paragraph::new(Span::styled(input.value(), style)).scroll((0, scroll as u16)),
            false => Paragraph::new(shortened(input.value(), value.width.into())),
        };
        frame.render_widget(typed, value);
        let remark = match &field.error {
            Some(error) => Span::styled(printable(error), theme.trouble()),
            None => Span::styled(&field.note, theme.faint()),
        };
        frame.render_widget(Paragraph::new(remark).wrap(Wrap { trim: true }), note);
    }
}

/// How many of `heights` fit in `room`, one under another. The first always counts.
fn fitting<'a>(heights: impl Iterator<Item = &'a usize>, room: usize) -> usize {
    let totals = heights.scan(0, |total, height| {
        *total += height;
        Some(*total)
    });
    totals.take_while(|&total| total <= room).count().max(1)
}

/// The lines that `text` takes when it is broken between words.
fn wrapped_lines(text: &str, width: usize) -> usize {
    let (mut lines, mut used, width) = (0, 0, width.max(1));
    for word in text.split_whitespace().map(UnicodeWidthStr::width) {
        if lines > 0 && used + 1 + word <= width {
            used += 1 + word;
        } else {
            lines += word.div_ceil(width);
            used = word.saturating_sub(1) % width + 1;
        }
    }
    lines.max(1)
}
