//! A land from a file: the habitats' letters, a table or an ESRI grid of their numbers, a NumPy
//! matrix, or a picture in their colours.

mod cells;
mod esri;
mod picture;
mod table;

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Result, anyhow, bail, ensure};

use self::cells::{Line, checked_size, code_of_number, room_for};
use super::npy;
use super::plain_text::{PlainText, decode, read_line};
use crate::machine::reserve;
use crate::model::{Land, Model};

/// NumPy writes 25 bytes for each cell of a text file.
const MOST_TEXT_BYTES: u64 = 4 << 30;
/// The kind of a text file is judged from this many of its lines.
const FIRST_LINES: usize = 40;

/// The file's contents say which kind it is. Only where the habitats' letters are digits does its
/// `extension` matter.
pub fn read(mut input: impl Read, extension: &str, model: &Model) -> Result<Land> {
    ensure!(
        !model.habitats.is_empty(),
        "this model has no habitats; give --model a file with [[habitats]], or a --preset that has them"
    );
    let mut start = Vec::new();
    input.by_ref().take(8).read_to_end(&mut start)?;
    let input = Cursor::new(start.clone()).chain(input);
    match start[..] {
        [0x89, b'P', b'N', b'G', ..] => picture::read(input, model),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
            bail!("it is a TIFF; export it as ESRI ASCII, as `gdal_translate -of AAIGrid` does")
        }
        [0xff, 0xd8, 0xff, ..] => bail!("it is a JPEG, which blurs colours; save it as a PNG"),
        _ if start.starts_with(npy::MAGIC) => read_matrix(input, model),
        _ => read_text(input, extension, model),
    }
}

fn read_matrix(input: impl Read, model: &Model) -> Result<Land> {
    let matrix = npy::Matrix::open(input)?;
    let size = checked_size(matrix.width as u64, matrix.height as u64)?;
    let mut codes = room_for(size.cells())?;
    codes.resize(size.cells() as usize, 0);
    matrix.each_cell(|x, y, value| {
        codes[y as usize * size.width as usize + x as usize] = code_of_number(value, model)
            .ok_or_else(|| {
                anyhow!("the cell [{y}, {x}]: {}", cells::fault(&value.to_string(), model))
            })?;
        Ok(())
    })?;
    Ok(Land::new(size, codes))
}

fn read_text(input: impl Read, extension: &str, model: &Model) -> Result<Land> {
    let mut lines = lines_of(BufReader::new(PlainText::new(input)?));
    let first: Vec<Line> = lines.by_ref().take(FIRST_LINES).collect::<Result<_>>()?;
    ensure!(!first.is_empty(), "it is empty; write rows of {}", cells::key(model));
    let is_esri = first.iter().any(|line| esri::is_header(&line.text));
    let is_table = ["csv", "tsv", "asc"].contains(&&*extension.to_lowercase())
        || first.iter().any(|line| is_row_of_table(&line.text, model));
    let delimiter = table::delimiter(&first);
    let lines = first.into_iter().map(Ok).chain(lines);
    match () {
        () if is_esri => esri::read(lines, model),
        () if is_table => table::read(lines, delimiter, model),
        () => read_letters(lines, model),
    }
}

/// Whether a line has separators or quotes, or numbers that are not the habitats' letters.
fn is_row_of_table(line: &str, model: &Model) -> bool {
    let is_letter = |mark: char| model.habitats.iter().any(|habitat| habitat.letter == mark);
    let are_numbers =
        line.split_whitespace().all(|cell| cell == "NA" || cell.parse::<f64>().is_ok())
            && line.chars().any(|mark| mark.is_ascii_digit() && !is_letter(mark));
    are_numbers || line.contains([',', ';', '"'])
}

/// Gives the lines that are not blank.
fn lines_of(text: impl BufRead) -> impl Iterator<Item = Result<Line>> {
    let (mut text, mut number) = (text.take(MOST_TEXT_BYTES), 0);
    let mut next = move || -> Result<Option<Line>> {
        loop {
            let bytes = read_line(&mut text)?;
            ensure!(text.limit() > 0, "it has over 4 GiB; save it as .npy");
            number += 1;
            let line = decode(&bytes).replace(['\n', '\u{1a}'], "");
            // Tabs can stand between empty cells, so only spaces make a line blank.
            if bytes.is_empty() || !line.trim_matches(' ').is_empty() {
                return Ok((!bytes.is_empty()).then_some(Line { number, text: line }));
            }
        }
    };
    std::iter::from_fn(move || next().transpose())
}

fn read_letters(lines: impl Iterator<Item = Result<Line>>, model: &Model) -> Result<Land> {
    let (mut text, mut letters) = (Vec::new(), 0);
    for line in lines {
        let line = line?.text.replace(char::is_whitespace, "");
        letters += line.chars().count() as u64;
        cells::check_cells(letters)?;
        reserve(&mut text, line.len() + 1)?;
        text.extend(line.bytes().chain([b'\n']));
    }
    let land = model.read_land(str::from_utf8(&text)?);
    land.map_err(|fault| anyhow!(crate::text::printable(&fault)))
}
