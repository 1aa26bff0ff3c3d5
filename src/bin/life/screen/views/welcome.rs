//! What a newcomer sees on the empty board.

use ratatui::Frame;
use ratatui::layout::Constraint;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::board::ALIVE;
use crate::screen::Workbench;
use greenfly::life::Rule;
use greenfly::plot::Rgb;
use greenfly::text::listed;

const WIDTH: u16 = 34;
const HEIGHT: u16 = 14;
/// The usual colour of a key is too dark on the board.
const KEY: Rgb = Rgb(95, 215, 255);

const FIRST_KEYS: [(&str, &str); 4] = [
    ("P", "Place a classic pattern"),
    ("D", "Fill the board at random"),
    ("E", "Draw, or use the mouse"),
    ("Space", "Play"),
];

pub fn rule_in_words(rule: Rule) -> String {
    let [births, survivals] =
        rule.counts().map(|counts| counts.iter().map(u16::to_string).collect::<Vec<_>>());
    let neighbours = |counts: &[String]| {
        format!("{} live neighbour{}", listed(counts, "or"), if counts == ["1"] { "" } else { "s" })
    };
    match (births.is_empty(), survivals.is_empty()) {
        (true, true) => "No cell is born, and none survives.".to_owned(),
        (true, false) => {
            format!("No cell is born, and one survives with {}.", neighbours(&survivals))
        }
        (false, true) => format!("A cell is born with {}, and none survives.", neighbours(&births)),
        (false, false) => format!(
            "A cell is born with {}, and survives with {}.",
            neighbours(&births),
            listed(&survivals, "or")
        ),
    }
}

pub fn draw(workbench: &Workbench, frame: &mut Frame) {
    let (board, theme) = (workbench.camera.screen_area(), workbench.theme);
    if board.width < WIDTH || board.height < HEIGHT {
        return;
    }
    let rule = workbench.session.universe().rule();
    let title = match rule {
        Rule::CONWAY => "Conway's Game of Life".to_owned(),
        _ => format!("Life, with the rule {rule}"),
    };
    let key = |(key, meaning): (&str, &'static str)| {
        Line::from(vec![Span::styled(format!("{key:7}"), theme.ink(KEY).bold()), meaning.into()])
    };
    let mut lines = vec![Line::styled(title, Style::new().bold()), Line::default()];
    lines.extend([format!("{} Otherwise it dies.", rule_in_words(rule)).into(), Line::default()]);
    lines.extend(FIRST_KEYS.map(key));
    lines.extend([
        Line::default(),
        "You can also paste a pattern here, as RLE or .cells text.".into(),
    ]);
    frame.render_widget(
        Paragraph::new(lines).wrap(Wrap { trim: true }).style(theme.ink(ALIVE)),
        board.centered(Constraint::Length(WIDTH), Constraint::Length(HEIGHT)),
    );
}
