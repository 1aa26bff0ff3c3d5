//! `--land`: reads each file once, and gives the world its size if nothing else does.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::game::open_land;
use crate::grid::Size;
use crate::model::{Habitat, Land, Model};
use crate::text::{display_path, listed};

/// Whether a value of `land` in `--vary` or a design names a file. No habitat's letter is a dot.
pub fn names_a_file(value: &str) -> bool {
    value.contains('.')
}

/// The lands met so far, so that a sweep's combinations share them.
#[derive(Default)]
pub struct Lands {
    /// Each is kept with the names, letters and colours that it was read by.
    files: HashMap<(PathBuf, String), Arc<Land>>,
    distinct: HashSet<Arc<Land>>,
    /// The files that a note has called stretched.
    stretched: HashSet<PathBuf>,
    pub notes: Vec<String>,
}

impl Lands {
    pub fn open(&mut self, path: &Path, model: &Model) -> Result<Arc<Land>> {
        let labels = |habitat: &Habitat| {
            format!("{} ({}, {})", habitat.name, habitat.letter, habitat.colour.hex())
        };
        let key = (path.to_owned(), model.habitats.iter().map(labels).collect());
        if let Some(land) = self.files.get(&key) {
            return Ok(land.clone());
        }
        let land = self.shared(&open_land(path, model)?.into());
        // That is the sign of numbers that start at 1, and of a picture in other colours.
        let habitats = model.habitats.iter().zip(land.counts_on(land.size)).enumerate();
        let unused: Vec<String> = habitats
            .filter(|(_, (_, cells))| *cells == 0)
            .map(|(index, (Habitat { name, letter, colour, .. }, _))| {
                format!(
                    "{name} (the number {index}, the letter {letter} or the colour {})",
                    colour.hex()
                )
            })
            .collect();
        if !unused.is_empty() {
            self.notes.push(format!(
                "no cell of {} is {}",
                display_path(path),
                listed(&unused, "or")
            ));
        }
        self.files.insert(key, land.clone());
        Ok(land)
    }

    /// Returns the one copy of this land that is kept.
    pub fn shared(&mut self, land: &Arc<Land>) -> Arc<Land> {
        self.distinct.get(land).cloned().unwrap_or_else(|| {
            self.distinct.insert(land.clone());
            land.clone()
        })
    }

    pub fn note_stretching(&mut self, path: &Path, land: &Land, grid: Size) {
        if land.size != grid && self.stretched.insert(path.to_owned()) {
            self.notes.push(format!(
                "{} has {} cells, and is stretched to fit a grid of {grid}",
                display_path(path),
                land.size
            ));
        }
    }
}
