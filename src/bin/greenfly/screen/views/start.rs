//! The start screen: the rules in a few lines, and the ways to begin.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use crate::screen::menu::Choice;
use crate::screen::state::GameScreen;
use greenfly::model::Model;
use greenfly::terminal::theme::Theme;
use greenfly::terminal::widgets::hint_line;

const WIDTH: u16 = 78;

const NAME: [&str; 3] = [
    "▄▀▀▀  █▀▀▄ █▀▀▀ █▀▀▀ █▄  █ █▀▀▀ █   ▀▄ ▄▀",
    "█  ▀█ █▀█  █▀▀  █▀▀  █ ▀▄█ █▀▀  █     █  ",
    " ▀▀▀  ▀  ▀ ▀▀▀▀ ▀▀▀▀ ▀   ▀ ▀    ▀▀▀▀  ▀  ",
];

fn introduction(theme: Theme) -> Vec<Line<'static>> {
    let garden = Model::garden();
    let mut lines: Vec<Line> = NAME
        .map(|row| Line::styled(row, theme.species(garden.species[0].colour)).centered())
        .into();
    lines.extend([
        Line::styled("greenfly: predators and prey in a walled garden", theme.faint()).centered(),
        Line::default(),
        Line::from(vec![
            Span::styled("  o Greenflies", theme.species(garden.species[0].colour)),
            "  wander, and breed every 3 turns.".into(),
        ]),
        Line::from(vec![
            Span::styled("  x Ladybirds ", theme.species(garden.species[1].colour)),
            "  move first, and eat a greenfly if one is beside them.".into(),
        ]),
        Line::from("                They breed every 8 turns, and starve after 3 with no meal."),
        Line::from("  The world stops when either species dies out."),
        Line::default(),
    ]);
    lines
}

pub fn draw(frame: &mut Frame, screen: &GameScreen, choice: usize) {
    let theme = screen.theme;
    let [body, hints] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
    let mut lines = introduction(theme);
    for (index, (digit, option)) in Choice::all(screen.has_last_world).into_iter().enumerate() {
        match option {
            Choice::Lesson(_) if index == 2 => {
                lines.extend([Line::default(), Line::styled("  Lessons", theme.faint())])
            }
            Choice::LastWorld => lines.push(Line::default()),
            Choice::MoreWorlds if !screen.has_last_world => lines.push(Line::default()),
            _ => {}
        }
        let [name, description] = option.label();
        let (pointer, style) = if index == choice {
            ("▸", Style::new().bold().reversed())
        } else {
            (" ", Style::new().bold())
        };
        lines.push(Line::from(vec![
            Span::styled(format!("{pointer} {digit}  "), theme.key()),
            Span::styled(format!(" {name:17}"), style),
            format!(" {description}").into(),
        ]));
    }
    // On a short screen the choices stay, and the introduction goes.
    lines.drain(..lines.len().saturating_sub(body.height.into()));
    let area = body.centered(Constraint::Length(WIDTH), Constraint::Length(lines.len() as u16));
    frame.render_widget(Paragraph::new(lines), area);
    if let Some(message) = &screen.message {
        let [_, status] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(body);
        message.draw(frame, status, theme);
    }
    let keys = [("↑↓", "choose"), ("Enter", "start"), ("?", "help"), ("Esc", "exit")];
    frame.render_widget(hint_line(&keys, hints.width, theme), hints);
}
