//! What the kinds of land file share: their limits, and the meaning of one cell.

use anyhow::{Result, anyhow, ensure};

use crate::grid::Size;
use crate::machine::reserve;
use crate::model::{Land, Model};
use crate::text::clipped;

const MOST_CELLS: u64 = 100_000_000;

/// What R, pandas and spreadsheets write for a missing value, and the letter for rock.
const NO_DATA: [&str; 5] = ["", "#", "NA", "N/A", "#N/A"];

pub struct Line {
    /// It counts from 1.
    pub number: u64,
    pub text: String,
}

pub fn check_cells(cells: u64) -> Result<()> {
    ensure!(
        cells <= MOST_CELLS,
        "a land can have at most 100,000,000 cells; make it coarser, and it is stretched over the grid"
    );
    Ok(())
}

pub fn checked_size(width: u64, height: u64) -> Result<Size> {
    let [width, height] = [width, height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    let size = Size::new(width, height);
    check_cells(size.cells())?;
    size.check_limits().map_err(|fault| anyhow!("{fault}; crop it, or make it coarser"))?;
    Ok(size)
}

pub fn room_for(bytes: u64) -> Result<Vec<u8>> {
    let mut codes = Vec::new();
    reserve(&mut codes, bytes as usize)?;
    Ok(codes)
}

/// A decimal comma counts as a point.
pub fn number(cell: &str) -> Option<f64> {
    cell.parse().or_else(|_| cell.replace(',', ".").parse()).ok()
}

/// GIS programs mark a cell with no data by -9999, or by the lowest float of 32 or 64 bits.
pub fn code_of_number(value: f64, model: &Model) -> Option<u8> {
    if value.is_nan() || value == -9999.0 || (f64::MIN..-3.39e38).contains(&value) {
        return Some(Land::ROCK);
    }
    let code = value as u8;
    (f64::from(code) == value && usize::from(code) < model.habitats.len()).then_some(code)
}

/// Reads a habitat's number, letter or name, or a cell with no data.
pub fn code_of_text(cell: &str, model: &Model) -> Option<u8> {
    if let Some(value) = number(cell) {
        return code_of_number(value, model);
    }
    let lower = cell.to_lowercase();
    let named = model.habitats.iter().position(|habitat| {
        habitat.letter.to_lowercase().eq(lower.chars()) || habitat.name.to_lowercase() == lower
    });
    let has_no_data = NO_DATA.iter().any(|mark| mark.eq_ignore_ascii_case(cell));
    named.map(|index| index as u8).or(has_no_data.then_some(Land::ROCK))
}

/// Such as `0 (crop), 1 (hedge), and -9999 or NaN (rock)`.
pub fn key(model: &Model) -> String {
    let habitats = model.habitats.iter().enumerate();
    let entries =
        habitats.map(|(index, habitat)| format!("{index} ({}), ", habitat.name.to_lowercase()));
    entries.collect::<String>() + "and -9999 or NaN (rock)"
}

pub fn fault(cell: &str, model: &Model) -> String {
    format!("'{}' is not a habitat; number the cells {}", clipped(cell), key(model))
}
