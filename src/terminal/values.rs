//! Parsers for flags' values, whose errors say what would be accepted.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};

use super::exit::Usage;
use crate::game::{game_number, is_game_file};
use crate::model::MAX_TURNS;
use crate::store::has_extension;
use crate::text::{display_path, whole_number};

/// Splits `NAME=VALUE`.
pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').ok_or("write NAME=VALUE, such as edges=wrap or ladybird.breed=6")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

pub fn seed(text: &str) -> Result<u64, String> {
    whole_number(text, 0..=u64::MAX)
}

pub fn turns(text: &str) -> Result<u64, String> {
    whole_number(text, 0..=MAX_TURNS)
}

pub fn threads(text: &str) -> Result<usize, String> {
    whole_number(text, 1..=1024).map(|threads| threads as usize)
}

/// Chooses a file's format by its extension.
pub fn format_of<Format: Copy>(
    flag: &str,
    path: &Path,
    formats: &[(&str, Format)],
) -> Result<Format> {
    if is_game_file(path) {
        bail!(Usage(format!(
            "{flag} {}: that is a result of an earlier game; choose another name",
            display_path(path)
        )));
    }
    let known = formats.iter().find(|(known, _)| has_extension(path, known));
    let endings =
        || formats.iter().map(|(end, _)| format!(".{end}")).collect::<Vec<_>>().join(" or ");
    Ok(known
        .ok_or_else(|| {
            Usage(format!("{flag} {}: the name must end in {}", display_path(path), endings()))
        })?
        .1)
}

/// Refuses two outputs that are one file, however they are written.
pub fn distinct(paths: &[&Path]) -> Result<()> {
    let places: Vec<PathBuf> = paths.iter().map(|path| place_of(path)).collect();
    if let Some(index) = (1..paths.len()).find(|&index| places[..index].contains(&places[index])) {
        let path = display_path(paths[index]);
        bail!(Usage(format!("{path} would be written twice; give each output its own name")));
    }
    Ok(())
}

/// Refuses to write something else over the file that is being read.
pub fn not_the_input(flag: &str, path: &Path, input: &Path) -> Result<()> {
    if place_of(path) == place_of(input) {
        bail!(Usage(format!(
            "{flag} {}: that is the input; choose another name",
            display_path(path)
        )));
    }
    Ok(())
}

/// Refuses a name that this game or a later one could give a file of its own in `folder`.
pub fn not_a_game_name(flag: &str, path: &Path, folder: &Path) -> Result<()> {
    let place = place_of(path);
    let game = place.file_name().and_then(|name| game_number(&name.to_string_lossy()));
    if game.is_some() && place.parent() == Some(&place_of(folder)) {
        bail!(Usage(format!(
            "{flag} {}: such names in the output folder are for a game's own files; \
             choose another name",
            display_path(path)
        )));
    }
    Ok(())
}

/// Returns the same path for every way of writing it. Unlike `canonicalize`, it works on a file yet
/// to be made.
fn place_of(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            _ => place.push(part),
        }
        if matches!(part, Component::Normal(_)) {
            place = place.canonicalize().unwrap_or(place);
        }
    }
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    if ignores_case { place.to_string_lossy().to_lowercase().into() } else { place }
}
