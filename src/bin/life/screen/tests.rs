//! The workbench's screens as snapshots, driven by keys.

use crossterm::event::KeyCode;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::*;
use greenfly::grid::Size;

/// The 80x24 screen after `keys`, from an empty square board. `§` pastes an R-pentomino.
fn screen(side: u32, theme: Theme, keys: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let options = BoardOptions { size: Some(Size::new(side, side)), ..BoardOptions::default() };
    let mut session = Session::new(options.blank_board(), folder.path());
    let mut workbench = Workbench::new(&mut session, options, theme);
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    let keys = keys.chars().map(|key| match key {
        '\r' => KeyCode::Enter,
        '←' => KeyCode::Left,
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '→' => KeyCode::Right,
        letter => KeyCode::Char(letter),
    });
    for key in [KeyCode::Null].into_iter().chain(keys) {
        match key {
            KeyCode::Char('§') => workbench.paste("b2o$2o$bo!"),
            _ => workbench.input(Input::Key(key)),
        }
        while workbench.session.goal().is_some() {
            workbench.play_on().unwrap();
        }
        let draw = |frame: &mut Frame| {
            workbench.update(frame.area());
            workbench.draw(frame);
        };
        terminal.draw(draw).unwrap();
    }
    terminal.backend().to_string()
}

#[test]
fn a_glider_after_four_generations() {
    insta::assert_snapshot!(screen(9, Theme::TrueColour, "p\r\r\r\r\r"));
}

#[test]
fn drawing_with_grid_lines_and_no_colour() {
    insta::assert_snapshot!(screen(9, Theme::Plain, "gex←x↑"));
}

#[test]
fn a_glider_gun_in_dots() {
    insta::assert_snapshot!(screen(80, Theme::Indexed, "p↑\r"));
}

#[test]
fn the_list_of_patterns() {
    insta::assert_snapshot!(screen(9, Theme::TrueColour, "p"));
}

#[test]
fn the_welcome() {
    insta::assert_snapshot!(screen(80, Theme::TrueColour, ""));
}

#[test]
fn a_pasted_pattern_that_is_turned_and_moved_with_no_colour() {
    insta::assert_snapshot!(screen(9, Theme::Plain, "§t←←↑"));
}

#[test]
fn a_selection_with_no_colour() {
    insta::assert_snapshot!(screen(9, Theme::Plain, "§\rv→→↓"));
}

#[test]
fn a_glider_gun_after_a_trillion_generations() {
    insta::assert_snapshot!(screen(80, Theme::Plain, &format!("bp↑\r{}\r", "]".repeat(40))));
}

#[test]
fn help() {
    insta::assert_snapshot!(screen(9, Theme::TrueColour, "?"));
}
