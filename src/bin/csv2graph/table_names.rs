//! From what the user types to the tables that are meant.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use greenfly::store::{has_extension, newest_files};
use greenfly::terminal::exit::Usage;
use greenfly::text::display_path;

const GAME_FOLDER: &str = "output";

/// Looks in the current folder and then in the game's, with or without `.csv`, and expands
/// wildcards that the shell could not.
pub fn find(name: &Path) -> Result<Vec<PathBuf>> {
    let mut with_extension = name.as_os_str().to_owned();
    with_extension.push(".csv");
    let places = |name: &Path| [name.to_owned(), Path::new(GAME_FOLDER).join(name)];
    if let Some(path) = [places(name), places(with_extension.as_ref())]
        .concat()
        .into_iter()
        .find(|path| path.exists())
    {
        return Ok(vec![path]);
    }
    for pattern in places(name) {
        let matches = glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten();
        let matches: Vec<PathBuf> = matches.filter(|path| !is_graph(path)).collect();
        if !matches.is_empty() {
            return Ok(matches);
        }
    }
    let also = if name.is_relative() { ", here or in output/" } else { "" };
    bail!("{}: there is no such file{also}", display_path(name))
}

/// Graphs are written beside their tables and under their names, so wildcards match them too.
fn is_graph(path: &Path) -> bool {
    has_extension(path, "png") || has_extension(path, "svg")
}

pub fn ask() -> Result<Vec<PathBuf>> {
    let tables = newest_files(&[GAME_FOLDER.into()], |path| {
        path.extension().is_some_and(|end| end == "csv")
            && path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("Table"))
    });
    let newest = tables.iter().take(5).rev().filter_map(|table| table.file_name());
    let newest: Vec<String> = newest.map(|name| display_path(name.as_ref())).collect();
    if !newest.is_empty() {
        writeln!(io::stderr(), "The newest in output/: {}", newest.join(" "))?;
    }
    write!(io::stderr(), "Tables to draw (file names, separated by spaces): ")?;
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let names = if Path::new(line.trim()).is_file() {
        vec![line.trim().to_owned()]
    } else {
        split_words(&line)
    };
    if names.is_empty() {
        bail!(Usage("no table was named".to_owned()));
    }
    Ok(names.into_iter().map(PathBuf::from).collect())
}

/// Quotes keep a name with spaces whole. A backslash does not: it is Windows' path separator.
fn split_words(line: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut rest = line.trim();
    while let Some(first) = rest.chars().next() {
        let (word, after) = match first {
            '"' | '\'' => rest[1..].split_once(first).unwrap_or((&rest[1..], "")),
            _ => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        words.push(word.to_owned());
        rest = after.trim_start();
    }
    words
}

#[cfg(test)]
mod tests {
    #[test]
    fn typed_names_split_at_spaces_outside_quotes() {
        assert_eq!(
            super::split_words(" a.csv  \"my runs\\b.csv\" it's.csv\r\n"),
            ["a.csv", "my runs\\b.csv", "it's.csv"]
        );
    }
}
