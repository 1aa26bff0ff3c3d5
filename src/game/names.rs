//! The names of a game's files.

use std::path::Path;

use crate::store::has_extension;

pub fn report_name(game: u64) -> String {
    format!("Information{game}.txt")
}

/// The game that a file belongs to, if its name is one that a game gives. Case is ignored, as
/// some file systems ignore it.
pub fn game_number(name: &str) -> Option<u64> {
    let number = |digits: &str| {
        digits.parse::<u64>().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let name = name.to_lowercase();
    let (stem, extension) = name.rsplit_once('.')?;
    let (kind, numbers) = stem.split_at(stem.find(|c: char| c.is_ascii_digit())?);
    match (kind, extension) {
        ("information", "txt") => number(numbers),
        ("table" | "measures", "csv") | ("start", "txt" | "world" | "toml") => {
            let (game, world) = numbers.split_once('w')?;
            number(world).and(number(game))
        }
        _ => None,
    }
}

/// Whether `path` is a result that an earlier game left.
pub fn is_game_file(path: &Path) -> bool {
    let game = path.file_name().and_then(|name| game_number(&name.to_string_lossy()));
    let is_result = has_extension(path, "txt") || has_extension(path, "world");
    is_result
        && path.exists()
        && game.is_some_and(|game| path.with_file_name(report_name(game)).exists())
}
