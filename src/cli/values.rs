//! Parsers for flags' values, whose errors say what would be accepted.

use crate::game::MAX_TURNS;
use crate::grid::Size;
use crate::text::whole_number;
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
