//! An ESRI ASCII grid: a header of keys and values, and then the numbers from the top row down.

use anyhow::{Context, Result, bail, ensure};

use super::cells::{Line, checked_size, code_of_text, fault, number, room_for};
use crate::model::{Land, Model};
use crate::text::{clipped, with_commas};

/// Only the first three matter, since a world has no place on the Earth.
const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "nodata_value",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
];

/// The line's place in [`KEYS`], and its value.
fn entry(line: &str) -> Option<(usize, &str)> {
    let (key, value) = line.trim().split_once(char::is_whitespace)?;
    Some((KEYS.iter().position(|known| known.eq_ignore_ascii_case(key))?, value.trim()))
}

pub fn is_header(line: &str) -> bool {
    entry(line).is_some_and(|(key, _)| key < 2)
}

pub fn read(lines: impl Iterator<Item = Result<Line>>, model: &Model) -> Result<Land> {
    let (mut lines, mut header) = (lines.peekable(), [const { None }; KEYS.len()]);
    while let Some(Ok(line)) = lines.peek()
        && let Some((key, value)) = entry(&line.text)
    {
        header[key] = Some((line.number, value.to_owned()));
        lines.next();
    }
    let side = |key: usize| {
        let (line, text) = header[key].as_ref().with_context(|| {
            format!("it must start with its header, which needs a line such as '{} 100'", KEYS[key])
        })?;
        let side = number(text).filter(|side| side.fract() == 0.0 && *side >= 0.0);
        side.map(|side| side as u64).with_context(|| {
            format!("line {line}: {} must be a whole number, not '{}'", KEYS[key], clipped(text))
        })
    };
    let size = checked_size(side(0)?, side(1)?)?;
    let no_data = header[2].as_ref().map(|(_, text)| (text, number(text)));
    let has_no_data = |cell: &str| {
        no_data
            .is_some_and(|(text, value)| cell == text || (value.is_some() && number(cell) == value))
    };
    let (mut codes, cells) = (room_for(size.cells())?, with_commas(size.cells()));
    for line in lines {
        let Line { number, text } = line?;
        for (cell, place) in text.split_whitespace().zip(1..) {
            ensure!(
                (codes.len() as u64) < size.cells(),
                "line {number}: there are more than the {cells} cells of a {size} grid; correct ncols and nrows"
            );
            match has_no_data(cell).then_some(Land::ROCK).or_else(|| code_of_text(cell, model)) {
                Some(code) => codes.push(code),
                None => bail!("line {number}, cell {place}: {}", fault(cell, model)),
            }
        }
    }
    ensure!(
        codes.len() as u64 == size.cells(),
        "it has {} of the {cells} cells of a {size} grid; export it again, or correct ncols and nrows",
        with_commas(codes.len() as u64)
    );
    Ok(Land::new(size, codes))
}
