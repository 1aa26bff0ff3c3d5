//! Parsers for flags' values, whose errors say what would be accepted.

use std::path::Path;

use anyhow::bail;

use super::exit::Usage;
use crate::game::{MAX_TURNS, is_game_file};
use crate::grid::Size;
use crate::text::{shown, whole_number};
use crate::world::World;

pub fn size(text: &str) -> Result<Size, String> {
    let size = text.parse().map_err(|error| format!("{error}, with sides from 1 to 65,535"))?;
    World::check_size(size).map_err(|error| error.to_string())?;
    Ok(size)
}

pub fn creatures(text: &str) -> Result<u32, String> {
    whole_number(text, 0..=World::MAX_CELLS).map(|count| count as u32)
}

pub fn timer(text: &str) -> Result<u8, String> {
    whole_number(text, 1..=255).map(|turns| turns as u8)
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

/// Goes by the extension.
pub fn format_of<Format: Copy>(
    flag: &str,
    path: &Path,
    formats: &[(&str, Format)],
) -> anyhow::Result<Format> {
    if is_game_file(path) {
        bail!(Usage(format!(
            "{flag} {}: that is a result of an earlier game; choose another name",
            shown(path)
        )));
    }
    let known = formats
        .iter()
        .find(|(known, _)| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(known)));
    let endings =
        || formats.iter().map(|(end, _)| format!(".{end}")).collect::<Vec<_>>().join(" or ");
    Ok(known
        .ok_or_else(|| {
            Usage(format!("{flag} {}: the name must end in {}", shown(path), endings()))
        })?
        .1)
}
