//! Where a world came from, when that was not a new grid.

use std::collections::HashMap;

use crate::text::counted;
use crate::world::{Cell, Change, Edit, Events, Rules};

#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Source,
    pub turn: u64,
    /// Up to that turn.
    pub totals: Events,
    /// The first of the world's changes that its source did not have.
    pub first_change: usize,
}

#[derive(Clone, Debug)]
pub enum Source {
    World(usize),
    File(String),
}

/// What `changes` came to, in words. `rules` and `seed` are from before them.
pub fn describe(changes: &[Change], rules: Rules, seed: u64) -> String {
    let (new_rules, new_seed) = Change::rules_and_seed_after(changes, rules, seed);
    let settings = |rules: Rules, seed: u64| {
        [
            rules.greenfly_breed().into(),
            rules.ladybird_breed().into(),
            rules.ladybird_starve().into(),
            seed,
        ]
    };
    let names =
        ["greenfly breeding time", "ladybird breeding time", "ladybird starving time", "seed"];
    let pairs =
        names.into_iter().zip(settings(rules, seed).into_iter().zip(settings(new_rules, new_seed)));
    let mut parts: Vec<String> = pairs
        .filter(|(_, (old, new))| old != new)
        .map(|(name, (old, new))| format!("{name} from {old} to {new}"))
        .collect();
    let cells: HashMap<_, _> = changes
        .iter()
        .filter_map(
            |change| if let Edit::Cell(at, cell) = change.edit { Some((at, cell)) } else { None },
        )
        .collect();
    for kind in [Cell::Greenfly, Cell::Ladybird, Cell::Rock, Cell::Empty] {
        match (kind, cells.values().filter(|&&cell| cell == kind).count() as u64) {
            (_, 0) => {}
            (Cell::Greenfly, count @ 2..) => parts.push(format!("{count} greenflies placed")),
            (Cell::Greenfly, _) => parts.push("1 greenfly placed".to_owned()),
            (Cell::Ladybird, count) => parts.push(counted(count, "ladybird") + " placed"),
            (Cell::Rock, count) => parts.push(counted(count, "rock") + " placed"),
            (Cell::Empty, count) => parts.push(counted(count, "cell") + " cleared"),
        }
    }
    if parts.is_empty() { "nothing".to_owned() } else { parts.join("; ") }
}
