//! Shows figures in the terminal, one after another.

use std::time::Instant;

use anyhow::Result;
use crossterm::event::KeyCode::{self, Char};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use crate::terminal_chart::{Chart, Trace};
use greenfly::machine::signals::Stopped;
use greenfly::plot::Rgb;
use greenfly::plot::figure::{Curve, Figure, Panel, Stroke};
use greenfly::terminal::event_loop::{App, EventLoop};
use greenfly::terminal::input::Input;
use greenfly::terminal::keys::{Binding, action_for, hints};
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::{hint_line, panel};

#[derive(Clone, Copy)]
enum Action {
    Next,
    Previous,
    Quit,
}

const KEYS: &[Binding<Action>] = &[
    Binding {
        keys: &[
            (KeyCode::Enter, Action::Next),
            (KeyCode::Esc, Action::Next),
            (KeyCode::Right, Action::Next),
            (Char(' '), Action::Next),
        ],
        label: "Enter, Esc",
        hint: Some("close this graph"),
        help: "",
    },
    Binding {
        keys: &[(KeyCode::Left, Action::Previous)],
        label: "←",
        hint: Some("previous"),
        help: "",
    },
    Binding { keys: &[(Char('q'), Action::Quit)], label: "Q", hint: Some("close all"), help: "" },
];

/// What tells curves apart when there are no colours.
const GLYPHS: [char; 12] = ['o', 'x', '+', '*', '#', '@', '%', '=', '&', '$', '~', '^'];

struct Gallery<'a> {
    figures: &'a [Figure],
    shown: usize,
    theme: Theme,
}

pub fn show(figures: &[Figure]) -> Result<()> {
    let mut gallery = Gallery { figures, shown: 0, theme: Theme::from_environment() };
    EventLoop::default().run(&mut gallery)?.map_or(Ok(()), |signal| Err(Stopped(signal).into()))
}

impl App for Gallery<'_> {
    fn input(&mut self, input: Input) {
        let Input::Key(key) = input else { return };
        self.shown = match action_for(KEYS, key) {
            Some(Action::Next) => self.shown + 1,
            Some(Action::Previous) => self.shown.saturating_sub(1),
            Some(Action::Quit) => self.figures.len(),
            None => self.shown,
        };
    }

    fn update(&mut self, _area: Rect) -> Option<Instant> {
        None
    }

    fn draw(&self, frame: &mut Frame) {
        let (figure, theme) = (&self.figures[self.shown], self.theme);
        let [body, keys] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
        let count =
            Line::from(format!(" {} of {} ", self.shown + 1, self.figures.len())).right_aligned();
        let block = panel(&figure.title, theme).title_bottom(count);
        let legend_lines = legend_lines(figure, block.inner(body).width, theme);
        let heights = [
            Constraint::Length(1),
            Constraint::Length(legend_lines.len() as u16),
            Constraint::Fill(1),
        ];
        let [subtitle, legend, panels] = Layout::vertical(heights).areas(block.inner(body));
        frame.render_widget(block, body);
        frame.render_widget(Line::from(figure.subtitle.as_str()).centered(), subtitle);
        frame.render_widget(Text::from(legend_lines).centered(), legend);
        let (rows, columns) = figure.grid();
        let equal = |count: usize| vec![Constraint::Fill(1); count];
        let rows = Layout::vertical(equal(rows)).split(panels);
        let areas =
            rows.iter().flat_map(|&row| Layout::horizontal(equal(columns)).split(row).to_vec());
        for (panel, area) in figure.panels.iter().zip(areas) {
            draw_panel(frame, area, panel, &figure.legend, theme);
        }
        frame.render_widget(hint_line(&hints(KEYS), keys.width, theme), keys);
    }

    fn escape_exits(&self) -> bool {
        self.shown + 1 == self.figures.len()
    }

    fn is_done(&self) -> bool {
        self.shown >= self.figures.len()
    }
}

/// Fills as many lines as the legend needs, without splitting an entry.
fn legend_lines(figure: &Figure, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let mut lines = vec![Line::default()];
    for ((name, colour), glyph) in figure.legend.iter().zip(GLYPHS) {
        let text = format!(" {} {name} ", if theme == Theme::Plain { glyph } else { '━' });
        let entry = Span::styled(text, theme.ink(*colour).bold());
        match lines.last_mut() {
            Some(line) if line.width() + entry.width() <= width.into() => line.push_span(entry),
            _ => lines.push(entry.into()),
        }
    }
    lines
}

fn draw_panel(
    frame: &mut Frame,
    area: Rect,
    panel: &Panel,
    legend: &[(String, Rgb)],
    theme: Theme,
) {
    let trace = |curve: &Curve| {
        let apart = curve.points.iter().flat_map(|&point| [point, (f64::NAN, f64::NAN)]);
        let points = if matches!(curve.stroke, Stroke::Dots | Stroke::Marks) {
            apart.collect()
        } else {
            curve.points.clone()
        };
        let glyph = legend
            .iter()
            .zip(GLYPHS)
            .find(|(entry, _)| entry.1 == curve.colour && legend.len() > 1);
        Trace { points, colour: curve.colour, glyph: glyph.map(|(_, glyph)| glyph) }
    };
    let (arrows, curves): (Vec<_>, Vec<_>) =
        panel.curves.iter().partition(|curve| curve.stroke == Stroke::Arrows);
    let traces = curves.into_iter().map(trace).collect();
    let mut chart = Chart::new(traces, panel.x.range, panel.y.range, theme);
    chart.arrows = arrows.iter().flat_map(|curve| curve.points.as_chunks().0).copied().collect();
    chart.right_top = panel.right.as_ref().map(|axis| axis.range[1]);
    chart.fixed_ticks =
        [&panel.x, &panel.y].map(|axis| (!axis.has_plain_ticks()).then(|| axis.ticks.clone()));
    chart.marks = panel.marks.iter().map(|mark| (mark.0, "┊")).collect();
    let [above, plot, below] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
            .areas(area);
    frame.render_widget(Line::styled(&panel.y.label, Style::new()), above);
    if let Some(right) = &panel.right {
        frame.render_widget(Line::from(right.label.as_str()).right_aligned(), above);
    }
    frame.render_widget(&chart, plot);
    for ((x, text), row) in panel.marks.iter().zip(plot.rows().step_by(2)) {
        let Some(column) = chart.column_at(plot, *x) else { continue };
        let width = Line::from(text.as_str()).width() as u16;
        let left = if column + 1 + width <= row.right() {
            column + 1
        } else {
            column.saturating_sub(width)
        };
        frame.render_widget(text.as_str(), Rect { x: left, width, ..row }.intersection(row));
    }
    frame.render_widget(Line::from(panel.x.label.as_str()).centered(), below);
}
