//! A cursor on the grid, for looking at cells and changing them.

use crossterm::event::KeyCode::{self, Char};

use super::viewport::Viewport;
use greenfly::grid::Position;
use greenfly::model::{Layer, Model, Occupant};
use greenfly::simulation::Edit;
use greenfly::terminal::keys::{Binding, KeyHelp, action_for, describe};

#[derive(Clone, Copy)]
pub struct Editor {
    pub cursor: Position,
    /// What the mouse places: the last thing placed by key, or until then the last species.
    pub brush: Option<Brush>,
}

#[derive(Clone, Copy)]
pub enum Brush {
    Occupant(Occupant),
    /// Grows a plant, or removes one when `false`.
    Plant(bool),
    Habitat(u8),
}

impl Brush {
    pub fn paint(self, at: Position) -> Edit {
        match self {
            Self::Occupant(occupant) => Edit::occupant(at, occupant),
            Self::Plant(grows) => Edit::plant(at, grows),
            Self::Habitat(habitat) => Edit::Cells(Layer::Habitat, vec![(at, habitat.into())]),
        }
    }
}

impl Editor {
    pub fn at(cursor: Position, viewport: &mut Viewport) -> Self {
        viewport.reveal(cursor, 2);
        Self { cursor, brush: None }
    }

    /// Moves the cursor, unless that would take it off the grid.
    pub fn move_by(&mut self, right: i32, down: i32, viewport: &mut Viewport) {
        let Position { x, y } = self.cursor;
        let next = Position::new(x.saturating_add_signed(right), y.saturating_add_signed(down));
        if viewport.grid().contains(next) {
            self.cursor = next;
        }
        viewport.reveal(self.cursor, 2);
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
    Place(Brush),
    Help,
    Close,
}

use EditorAction::{Close, Help, Move, Place};

/// The editor's fixed keys. Each species is also placed by its letter and each habitat by its
/// number, and other keys keep their usual actions.
const EDITOR_KEYS: &[Binding<EditorAction>] = &[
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
        keys: &[(Char('#'), Place(Brush::Occupant(Occupant::Rock)))],
        label: "#",
        hint: Some("rock"),
        help: "Place a rock",
    },
    Binding {
        keys: &[
            (Char('.'), Place(Brush::Occupant(Occupant::Empty))),
            (KeyCode::Delete, Place(Brush::Occupant(Occupant::Empty))),
            (KeyCode::Backspace, Place(Brush::Occupant(Occupant::Empty))),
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

const PLANT_KEYS: &[Binding<EditorAction>] = &[Binding {
    keys: &[(Char(','), Place(Brush::Plant(true))), (Char(';'), Place(Brush::Plant(false)))],
    label: ", ;",
    hint: Some("plant"),
    help: "Grow a plant; take one away",
}];

/// The editor's keys for a model, for the help and the line of hints. If `is_brief`, the species
/// share one entry, and so do the habitats.
pub fn editor_keys(model: &Model, is_brief: bool) -> Vec<KeyHelp> {
    let mut keys = describe(EDITOR_KEYS);
    let entry = |label: String, name: String| KeyHelp {
        label,
        help: format!("Place a newborn {name}"),
        hint: Some(name),
    };
    let all = model.species.iter();
    let species = match is_brief {
        true => vec![entry(all.map(|species| species.letter).collect(), "creature".to_owned())],
        false => all
            .map(|species| entry(species.letter.to_string(), species.name.to_lowercase()))
            .collect(),
    };
    keys.splice(
        1..1,
        species
            .into_iter()
            .chain(habitat_keys(model, is_brief))
            .chain(describe(PLANT_KEYS).into_iter().filter(|_| model.plants.is_some())),
    );
    keys
}

fn habitat_keys(model: &Model, is_brief: bool) -> Vec<KeyHelp> {
    let entry = |label: String, name: &str| KeyHelp {
        label,
        help: format!("Make the cell {name}"),
        hint: Some(name.to_lowercase()),
    };
    match model.habitats.len() {
        count @ 2.. if is_brief => vec![entry(format!("1-{count}"), "habitat")],
        _ => (1..)
            .zip(&model.habitats)
            .map(|(number, habitat)| entry(format!("{number}"), &habitat.name))
            .collect(),
    }
}

/// Finds the editor's action for a key. A species' letter takes priority over any other use of that
/// key.
pub fn editor_action(model: &Model, key: KeyCode) -> Option<EditorAction> {
    let occupant = key.as_char().and_then(|letter| model.occupant_for(letter));
    let creature = occupant.filter(|occupant| occupant.species().is_some());
    let number = key.as_char().and_then(|digit| digit.to_digit(10));
    let habitat = number.filter(|number| (1..=model.habitats.len() as u32).contains(number));
    creature
        .map(|creature| Place(Brush::Occupant(creature)))
        .or(habitat.map(|number| Place(Brush::Habitat(number as u8 - 1))))
        .or(action_for(EDITOR_KEYS, key))
        .or(action_for(PLANT_KEYS, key).filter(|_| model.plants.is_some()))
}
