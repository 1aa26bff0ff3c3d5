use crossterm::event::KeyCode::{self, Char};

use crate::tui::keys::{Binding, pan_binding, zoom_binding};

#[derive(Clone, Copy)]
pub enum Action {
    Next,
    Previous,
    PlayOrPause,
    Speed(isize),
    Clear,
    Fill,
    Cursor,
    MoveCursor(i32, i32),
    Toggle,
    Patterns,
    Save,
    Open,
    Snapshot,
    Record,
    Zoom(bool),
    Pan(i32, i32),
    Fit,
    GridLines,
    Help,
    Exit,
}

use Action::*;

const fn key(
    keys: &'static [(KeyCode, Action)],
    label: &'static str,
    hint: Option<&'static str>,
    help: &'static str,
) -> Binding<Action> {
    Binding { keys, label, hint, help }
}

pub const KEYS: &[Binding<Action>] = &[
    key(
        &[(KeyCode::Enter, Next), (KeyCode::Right, Next)],
        "→",
        Some("next"),
        "The next generation, as does Enter",
    ),
    key(&[(KeyCode::Left, Previous)], "←", None, "The previous generation"),
    key(&[(Char(' '), PlayOrPause)], "Space", Some("play"), "Play or pause"),
    key(
        &[
            (Char('<'), Speed(-1)),
            (Char(','), Speed(-1)),
            (Char('>'), Speed(1)),
            (Char('.'), Speed(1)),
        ],
        "< >",
        None,
        "Slower, faster",
    ),
    key(&[(Char('e'), Cursor)], "E", Some("draw"), "Draw with the keys; or use the left button"),
    key(&[(Char('p'), Patterns)], "P", Some("patterns"), "Place a classic pattern"),
    key(&[(Char('d'), Fill)], "D", Some("random"), "Fill at random"),
    key(
        &[(KeyCode::Backspace, Clear)],
        "Backspace",
        None,
        "Clear. An unsaved drawing is saved first",
    ),
    key(&[(Char('s'), Save)], "S", Some("save"), "Save the board in output/Saved"),
    key(&[(Char('f'), Open)], "F", None, "List files, and open one"),
    key(&[(Char('c'), Snapshot)], "C", None, "Save a picture in output/Snapshots"),
    key(&[(Char('r'), Record)], "R", None, "Start or stop recording in output/Recordings"),
    zoom_binding!(Zoom, None),
    pan_binding!(Pan, "Pan, as does dragging with the right button"),
    key(&[(Char('z'), Fit)], "Z", None, "Fit the view to the pattern"),
    key(&[(Char('g'), GridLines)], "G", None, "Grid lines, where cells are large enough"),
    key(&[(Char('?'), Help)], "?", Some("help"), "Show these keys"),
    key(&[(KeyCode::Esc, Exit)], "Esc", Some("exit"), "Close a dialog, or else exit"),
];

/// While the cursor is up. Any other key does what it always does.
pub const CURSOR_KEYS: &[Binding<Action>] = &[
    key(
        &[
            (KeyCode::Left, MoveCursor(-1, 0)),
            (KeyCode::Right, MoveCursor(1, 0)),
            (KeyCode::Up, MoveCursor(0, -1)),
            (KeyCode::Down, MoveCursor(0, 1)),
        ],
        "←↑↓→",
        Some("move"),
        "",
    ),
    key(&[(Char('x'), Toggle), (Char('o'), Toggle)], "X", Some("flip the cell"), ""),
    key(&[], "P", Some("place a pattern"), ""),
    key(&[], "Enter", Some("next"), ""),
    key(&[(KeyCode::Esc, Cursor)], "Esc", Some("done"), ""),
];
