//! The game's keys.

use crossterm::event::KeyCode::{self, Char};

use greenfly::game::SaveFormat;
use greenfly::terminal::keys::{Binding, pan_binding, zoom_binding};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    PassTurns,
    PlayOrPause,
    Step(i64),
    GoTo,
    ToStart,
    ToEnd,
    Edit,
    Rules,
    Act,
    Forecast,
    Save(SaveFormat),
    Open,
    Record,
    Settings,
    NewWorld,
    /// Zooms in, or out when `false`.
    Zoom(bool),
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
        keys: &[(Char('g'), Action::GoTo)],
        label: "G",
        hint: None,
        help: "Go to any turn; or click it on the chart",
    },
    Binding {
        keys: &[(KeyCode::Home, Action::ToStart), (KeyCode::End, Action::ToEnd)],
        label: "Home End",
        hint: None,
        help: "Go to turn 0, or to the latest turn",
    },
    Binding {
        keys: &[(Char('e'), Action::Edit)],
        label: "E",
        hint: None,
        help: "Look at cells and edit them; or click one",
    },
    Binding {
        keys: &[(Char('t'), Action::Rules)],
        label: "T",
        hint: None,
        help: "Change the rules. Any change starts a new world",
    },
    Binding {
        keys: &[(Char('a'), Action::Act)],
        label: "A",
        hint: None,
        help: "Act now: cull, release, mark or convert",
    },
    Binding {
        keys: &[(Char('p'), Action::Forecast)],
        label: "P",
        hint: None,
        help: "Show or hide the forecast",
    },
    Binding {
        keys: &[(Char('w'), Action::Save(SaveFormat::World))],
        label: "W",
        hint: None,
        help: "Save the world as it is at this turn",
    },
    Binding {
        keys: &[(Char('f'), Action::Open)],
        label: "F",
        hint: None,
        help: "List saved worlds, and open one",
    },
    Binding {
        keys: &[(Char('c'), Action::Save(SaveFormat::Picture))],
        label: "C",
        hint: None,
        help: "Save a picture of the grid",
    },
    Binding {
        keys: &[(Char('r'), Action::Record)],
        label: "R",
        hint: None,
        help: "Start or stop recording a GIF",
    },
    zoom_binding!(Action::Zoom, Some("zoom")),
    pan_binding!(Action::Pan, "Pan left, down, up and right, as does dragging"),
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
