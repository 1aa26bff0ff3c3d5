//! A cursor on the grid, for looking at cells and changing them.

use crossterm::event::KeyCode::{self, Char};

use super::jobs::Job;
use super::state::{Dialog, GameScreen, Page};
use crate::grid::{Position, Viewport};
use crate::tui::keys::Binding;
use crate::world::{Cell, Edit};

#[derive(Clone, Copy)]
pub struct Editor {
    pub cursor: Position,
    /// What the mouse places: the last thing placed by key.
    pub brush: Cell,
}

impl Editor {
    pub fn at(cursor: Position, viewport: &mut Viewport) -> Self {
        viewport.reveal(cursor, 2);
        Self { cursor, brush: Cell::Ladybird }
    }

    pub fn in_the_middle(viewport: &mut Viewport) -> Self {
        let window = viewport.window();
        Self::at(
            window.first_cell(Position::new(window.patches.width / 2, window.patches.height / 2)),
            viewport,
        )
    }
}

#[derive(Clone, Copy)]
pub enum EditorAction {
    Move(i32, i32),
    Place(Cell),
    Help,
    Close,
}

use EditorAction::{Close, Help, Move, Place};

/// Any other key does what it always does.
pub const EDITOR_KEYS: &[Binding<EditorAction>] = &[
    Binding {
        keys: &[
            (KeyCode::Left, Move(-1, 0)),
            (KeyCode::Right, Move(1, 0)),
            (KeyCode::Up, Move(0, -1)),
            (KeyCode::Down, Move(0, 1)),
        ],
        label: "←↑↓→",
        hint: Some("move"),
        help: "Move the cursor",
    },
    Binding {
        keys: &[(Char('o'), Place(Cell::Greenfly))],
        label: "o",
        hint: Some("greenfly"),
        help: "Place a greenfly",
    },
    Binding {
        keys: &[(Char('x'), Place(Cell::Ladybird))],
        label: "x",
        hint: Some("ladybird"),
        help: "Place a ladybird",
    },
    Binding {
        keys: &[(Char('#'), Place(Cell::Rock))],
        label: "#",
        hint: Some("rock"),
        help: "Place a rock",
    },
    Binding {
        keys: &[
            (Char('.'), Place(Cell::Empty)),
            (KeyCode::Delete, Place(Cell::Empty)),
            (KeyCode::Backspace, Place(Cell::Empty)),
        ],
        label: ".",
        hint: Some("remove"),
        help: "Empty the cell, as do Delete and the right button",
    },
    Binding {
        keys: &[],
        label: "Click",
        hint: None,
        help: "Place what was last placed; drag to paint",
    },
    Binding { keys: &[(Char('?'), Help)], label: "?", hint: Some("help"), help: "Show these keys" },
    Binding {
        keys: &[(KeyCode::Esc, Close), (Char('e'), Close)],
        label: "Esc",
        hint: Some("done"),
        help: "Put the cursor away",
    },
];

impl GameScreen {
    pub fn is_editing(&self) -> bool {
        matches!(&self.page, Page::World(page) if page.editor.is_some())
    }

    pub fn act_in_editor(&mut self, action: EditorAction) {
        let Page::World(page) = &mut self.page else { return };
        let Some(editor) = &mut page.editor else { return };
        match action {
            Move(right, down) => {
                let next = Position::new(
                    editor.cursor.x.saturating_add_signed(right),
                    editor.cursor.y.saturating_add_signed(down),
                );
                if page.viewport.grid().contains(next) {
                    editor.cursor = next;
                }
                page.viewport.reveal(editor.cursor, 2);
            }
            Place(cell) => {
                editor.brush = cell;
                let edit = Edit::Cell(editor.cursor, cell);
                page.viewport.reveal(editor.cursor, 2);
                self.edit([edit]);
            }
            Help => self.dialog = Some(Dialog::Help),
            Close => page.editor = None,
        }
    }

    /// Pauses, so that the edits and those after them fall on one turn.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) {
        self.pause();
        match self.jobs.back_mut() {
            Some(Job::Edit(waiting)) => waiting.extend(edits),
            _ => self.jobs.push_back(Job::Edit(edits.into_iter().collect())),
        }
    }
}
