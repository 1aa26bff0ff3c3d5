//! Draws the workbench.

mod board;
mod patterns;
mod welcome;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::Block;

use super::edit::Tool;
use super::keys::KEYS;
use super::{Dialog, SPEEDS, Workbench};
use greenfly::life::Area;
use greenfly::terminal::keys::{describe, hints};
use greenfly::terminal::widgets::{file_list, help, hint_line, panel, recording_title};
use greenfly::text::{pluralise, with_commas};

fn split(area: Rect) -> [Rect; 3] {
    Layout::vertical([Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)])
        .areas(area)
}

pub fn room_for_board(area: Rect) -> Rect {
    split(area)[0].inner(Margin::new(1, 1))
}

pub fn draw(workbench: &Workbench, frame: &mut Frame) {
    let (theme, tool_keys) = (workbench.theme, workbench.tool.keys());
    let [body, status, keys] = split(frame.area());
    frame.render_widget(border(workbench, body.width.into()), body);
    board::draw(workbench, room_for_board(frame.area()), frame);
    let is_welcoming = workbench.is_new
        && matches!(workbench.tool, Tool::None)
        && workbench.session.universe().population() == 0;
    if is_welcoming {
        welcome::draw(workbench, frame);
    }
    match &workbench.message {
        Some(message) => message.draw(frame, status, theme),
        None => frame.render_widget(Line::from(format!(" {}", status_text(workbench))), status),
    }
    frame.render_widget(hint_line(&hints(tool_keys), keys.width, theme), keys);
    match &workbench.dialog {
        Some(Dialog::Help) if matches!(workbench.tool, Tool::Cursor(_)) => {
            help(frame, &describe(KEYS), theme)
        }
        Some(Dialog::Help) => help(frame, &describe(tool_keys), theme),
        Some(Dialog::Patterns(choice)) => patterns::draw(*choice, frame, theme),
        Some(Dialog::Files(paths, choice)) => {
            file_list(frame, paths, *choice, "There are none yet. S saves the board.", theme)
        }
        None => {}
    }
}

fn border(workbench: &Workbench, width: usize) -> Block<'static> {
    let universe = workbench.session.universe();
    let (edges, population) = (universe.edges(), universe.population());
    let title = |population: String| {
        format!("Generation {}  Population {population}", with_commas(universe.generation()))
    };
    let title = Some(title(with_commas(population)))
        .filter(|title| title.len() + 4 <= width || population < 1_000_000)
        .unwrap_or_else(|| title(format!("about {:.3e}", population as f64)));
    let shape = edges
        .size()
        .map_or("unbounded".to_owned(), |size| format!("{size}, {} edges", edges.name()));
    let left = format!(" {}, {shape} ", universe.rule());
    let state = if workbench.playing.is_some() { "playing" } else { "paused" };
    let right = match (SPEEDS[workbench.speed], workbench.step) {
        (speed, 0) => format!(" {state}, {} a second ", with_commas(speed)),
        (speed, step) => format!(" {state}, {} of 2^{step} a second ", pluralise(speed, "step")),
    };
    let mut block = panel(&title, workbench.theme).title_bottom(left.clone());
    if left.len() + right.len() + 2 <= width {
        block = block.title_bottom(Line::from(right).right_aligned());
    }
    if workbench.session.is_recording() {
        block = block.title(recording_title(workbench.theme));
    }
    block
}

fn status_text(workbench: &Workbench) -> String {
    let camera = &workbench.camera;
    let (view, is_part) =
        (camera.area_in_view(), camera.sees_whole().is_some_and(|whole| whole != [true; 2]));
    let placed = |Area { corner: (x, y), width, height }| format!("{width}x{height} at {x},{y}");
    if let (Some(goal), None) = (workbench.session.goal(), workbench.playing) {
        return format!("Playing to generation {}; Space stops", with_commas(goal));
    }
    match (&workbench.tool, camera.scale().cells) {
        (Tool::Cursor((x, y)), _) => format!("Cell {x},{y}"),
        (&Tool::Selection { anchor, corner }, _) => {
            format!("Selected {}. Use the arrows, or drag", placed(Area::between(anchor, corner)))
        }
        (Tool::Placing { piece, .. }, _) => {
            format!(
                "Placing {}, {}",
                pluralise(piece.population(), "live cell"),
                placed(piece.area)
            )
        }
        (Tool::None, 1) if is_part => {
            format!("{}x{} cells are in view: + and - zoom, h j k l pan", view.width, view.height)
        }
        (Tool::None, 1) if workbench.is_new => String::new(),
        (Tool::None, 1) => welcome::rule_in_words(workbench.session.universe().rule()),
        (Tool::None, cells) => format!("{0}x{0} cells a dot", with_commas(cells)),
    }
}
