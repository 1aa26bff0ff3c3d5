use crossterm::event::KeyCode::{self, Char};

use crate::tui::keys::Binding;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    PassTurns,
    PlayOrPause,
    Step(i64),
    Settings,
    NewWorld,
    Zoom { inwards: bool },
    Pan(i32, i32),
    Help,
    Exit,
}

pub const WORLD_KEYS: &[Binding<Action>] = &[
    Binding {
        keys: &[(KeyCode::Enter, Action::PassTurns)],
        label: "Enter",
        hint: Some("step"),
        help: "Pass as many turns as the speed says",
    },
    Binding {
        keys: &[(Char(' '), Action::PlayOrPause)],
        label: "Space",
        hint: Some("play/pause"),
        help: "Play or pause; interrupt a long batch",
    },
    Binding {
        keys: &[(KeyCode::Left, Action::Step(-1)), (KeyCode::Right, Action::Step(1))],
        label: "← →",
        hint: None,
        help: "One turn back, one turn forward",
    },
    Binding {
        keys: &[(Char('s'), Action::Settings)],
        label: "S",
        hint: Some("settings"),
        help: "Set the speed and the display mode",
    },
    Binding {
        keys: &[(Char('n'), Action::NewWorld)],
        label: "N",
        hint: Some("new world"),
        help: "Finish this world and go to the start screen",
    },
    Binding {
        keys: &[
            (Char('+'), Action::Zoom { inwards: true }),
            (Char('='), Action::Zoom { inwards: true }),
            (Char('-'), Action::Zoom { inwards: false }),
        ],
        label: "+ -",
        hint: Some("zoom"),
        help: "Zoom in and out, as does the mouse wheel",
    },
    Binding {
        keys: &[
            (Char('h'), Action::Pan(-1, 0)),
            (Char('j'), Action::Pan(0, 1)),
            (Char('k'), Action::Pan(0, -1)),
            (Char('l'), Action::Pan(1, 0)),
        ],
        label: "h j k l",
        hint: None,
        help: "Pan left, down, up and right, as does dragging",
    },
    Binding {
        keys: &[(Char('?'), Action::Help)],
        label: "?",
        hint: Some("help"),
        help: "Show these keys",
    },
    Binding {
        keys: &[(KeyCode::Esc, Action::Exit)],
        label: "Esc",
        hint: Some("exit"),
        help: "Close a dialog, or else finish the files and exit",
    },
];
