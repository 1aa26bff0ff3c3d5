use crossterm::event::KeyCode::{self, Char};

use crate::workbench::Transform;
use greenfly::terminal::keys::{Binding, pan_binding, zoom_binding};

#[derive(Clone, Copy)]
pub enum Action {
    Next,
    Previous,
    PlayOrPause,
    Speed(isize),
    Step(i32),
    Clear,
    Fill,
    RemoveEdges,
    Edit(Edit),
    Patterns,
    Save,
    Open,
    Snapshot,
    Record,
    View(View),
    Help,
    Exit,
}

/// What is done with the cursor, a selection, or a piece that is being placed.
#[derive(Clone, Copy)]
pub enum Edit {
    ShowCursor,
    Move(i32, i32),
    Toggle,
    Select,
    SelectAll,
    Copy,
    Cut,
    Erase,
    Lift,
    Insert,
    Transform(Transform),
    Place,
    PutAway,
}

#[derive(Clone, Copy)]
pub enum View {
    Zoom(bool),
    Pan(i32, i32),
    Fit,
    GridLines,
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

const fn zoom(inwards: bool) -> Action {
    View(View::Zoom(inwards))
}

const fn pan(right: i32, down: i32) -> Action {
    View(View::Pan(right, down))
}

const ZOOM: Binding<Action> = zoom_binding!(zoom, None);
const PAN: Binding<Action> = pan_binding!(pan, "Pan, as does dragging with the right button");
const FIT: Binding<Action> = key(
    &[(Char('z'), View(View::Fit)), (Char('g'), View(View::GridLines))],
    "Z G",
    None,
    "Keep the whole pattern in view; show grid lines",
);
const HELP: Binding<Action> = key(&[(Char('?'), Help)], "?", Some("help"), "Show these keys");

pub const KEYS: &[Binding<Action>] = &[
    key(
        &[(KeyCode::Enter, Next), (KeyCode::Right, Next)],
        "→",
        Some("next"),
        "A step forward, as does Enter",
    ),
    key(&[(KeyCode::Left, Previous)], "←", None, "A step back"),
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
    key(
        &[(Char('['), Step(-1)), (Char(']'), Step(1))],
        "[ ]",
        None,
        "Halve or double the generations in a step",
    ),
    key(
        &[(Char('e'), Edit(Edit::ShowCursor))],
        "E",
        Some("draw"),
        "Draw with the keys; or use the left button",
    ),
    key(
        &[(Char('p'), Patterns)],
        "P",
        Some("patterns"),
        "Place a classic pattern; or paste RLE text",
    ),
    key(&[(Char('d'), Fill)], "D", Some("random"), "Fill at random"),
    key(&[(Char('s'), Save)], "S", Some("save"), "Save the board in output/Saved"),
    key(
        &[(Char('v'), Edit(Edit::Select)), (Char('a'), Edit(Edit::SelectAll))],
        "V",
        Some("select"),
        "Select a rectangle to copy, move or turn; A selects all",
    ),
    key(&[(Char('i'), Edit(Edit::Insert))], "I", None, "Insert what was copied or cut"),
    key(&[(Char('b'), RemoveEdges)], "B", None, "Make the board unbounded"),
    key(
        &[(KeyCode::Backspace, Clear)],
        "Backspace",
        None,
        "Clear. An unsaved drawing is saved first",
    ),
    key(&[(Char('f'), Open)], "F", None, "List files, and open one"),
    key(&[(Char('c'), Snapshot)], "C", None, "Save a picture in output/Snapshots"),
    key(&[(Char('r'), Record)], "R", None, "Start or stop recording in output/Recordings"),
    ZOOM,
    PAN,
    FIT,
    HELP,
    key(&[(KeyCode::Esc, Exit)], "Esc", Some("exit"), "Close a dialog, or else exit"),
];

const ARROWS: &[(KeyCode, Action)] = &[
    (KeyCode::Left, Edit(Edit::Move(-1, 0))),
    (KeyCode::Right, Edit(Edit::Move(1, 0))),
    (KeyCode::Up, Edit(Edit::Move(0, -1))),
    (KeyCode::Down, Edit(Edit::Move(0, 1))),
];
const ESCAPE: &[(KeyCode, Action)] = &[(KeyCode::Esc, Edit(Edit::PutAway))];
const TURN: Binding<Action> = key(
    &[(Char('t'), Edit(Edit::Transform(Transform::TurnClockwise)))],
    "T",
    Some("turn"),
    "Turn it a quarter clockwise",
);
const FLIP: Binding<Action> = key(
    &[
        (Char('f'), Edit(Edit::Transform(Transform::FlipLeftRight))),
        (Char('u'), Edit(Edit::Transform(Transform::FlipUpDown))),
    ],
    "F U",
    Some("flip"),
    "Flip it left to right; flip it upside down",
);

/// The keys while the cursor is shown. Other keys keep their usual actions.
pub const CURSOR_KEYS: &[Binding<Action>] = &[
    key(ARROWS, "←↑↓→", Some("move"), ""),
    key(
        &[(Char('x'), Edit(Edit::Toggle)), (Char('o'), Edit(Edit::Toggle))],
        "X",
        Some("flip the cell"),
        "",
    ),
    key(&[], "P", Some("patterns"), ""),
    key(&[], "V", Some("select"), ""),
    key(&[(Char('e'), Edit(Edit::PutAway))], "Enter", Some("next"), ""),
    key(ESCAPE, "Esc", Some("done"), ""),
];

/// The keys while a rectangle is selected. Other keys keep their usual actions.
pub const SELECTION_KEYS: &[Binding<Action>] = &[
    key(ARROWS, "←↑↓→", Some("size"), "Move one corner; or drag with the left button"),
    key(&[], "V", None, "Start again from that corner; A selects all"),
    key(
        &[(Char('c'), Edit(Edit::Copy))],
        "C",
        Some("copy"),
        "Copy, also as RLE text to the clipboard",
    ),
    key(&[(Char('x'), Edit(Edit::Cut))], "X", Some("cut"), "Cut"),
    key(
        &[(KeyCode::Backspace, Edit(Edit::Erase)), (KeyCode::Delete, Edit(Edit::Erase))],
        "Backspace",
        None,
        "Erase",
    ),
    key(&[(Char('m'), Edit(Edit::Lift))], "M", Some("move"), "Lift it, to put it somewhere else"),
    TURN,
    FLIP,
    HELP,
    key(ESCAPE, "Esc", Some("done"), "Select nothing"),
];

/// The keys while a piece is being placed. Other keys are ignored.
pub const PLACING_KEYS: &[Binding<Action>] = &[
    key(ARROWS, "←↑↓→", Some("move"), "Move it; or click or drag with the left button"),
    TURN,
    FLIP,
    key(
        &[(KeyCode::Enter, Edit(Edit::Place)), (Char(' '), Edit(Edit::Place))],
        "Enter",
        Some("place"),
        "Add its live cells to the board",
    ),
    key(&[(Char('b'), RemoveEdges)], "B", None, "Make the board unbounded"),
    ZOOM,
    PAN,
    FIT,
    HELP,
    key(ESCAPE, "Esc", Some("cancel"), "Leave the board as it was"),
];
