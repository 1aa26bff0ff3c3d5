//! Opens the files that a world can start from.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use crate::formats::{land, map, model_file, world_file};
use crate::model::{Land, Map, Model};
use crate::simulation::{Conditions, Setup};
use crate::text::display_path;

pub fn random_seed() -> u64 {
    rand::random_range(0..Conditions::DRAWN_SEEDS)
}

fn read_file<T>(path: &Path, failure: &str, read: impl FnOnce(File) -> Result<T>) -> Result<T> {
    File::open(path)
        .map_err(Into::into)
        .and_then(read)
        .with_context(|| format!("{failure} {}", display_path(path)))
}

/// Goes on from a saved world, just as it was.
pub fn open_saved(path: &Path) -> Result<Setup> {
    read_file(path, "cannot load", |file| world_file::open(file, display_path(path)))
}

pub fn open_map(path: &Path, model: &Model) -> Result<Map> {
    read_file(path, "cannot read the map", |file| map::read(file, model))
}

pub fn open_land(path: &Path, model: &Model) -> Result<Land> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    read_file(path, "cannot read the land", |file| land::read(file, &extension, model))
}

/// Returns the model and the file's text. The founders need not fit if flags will change them.
pub fn open_model(path: &Path, founders_must_fit: bool) -> Result<(Model, String)> {
    read_file(path, "cannot read the model", |file| {
        let text = model_file::read_text(file)?;
        Ok((Model::read_toml(&text, founders_must_fit)?, text))
    })
}
