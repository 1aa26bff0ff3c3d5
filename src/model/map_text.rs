//! A grid as text, a row a line: each species' letter, `#` for rock, and `.` or a space for empty.

use super::definition::Model;
use super::error::ModelError;
use super::map::{Map, Occupant};
use crate::grid::{Position, Size};
use crate::machine::{check_memory, reserve};

const CELLS_BETWEEN_MEMORY_CHECKS: u64 = 8 << 20;

struct Row {
    codes: Vec<u8>,
    /// Its length without the spaces at its end.
    typed: usize,
    framed: bool,
    dotted: bool,
    /// Whether every second place is a space, and no other.
    spaced: bool,
}

#[doc(hidden)]
impl Model {
    pub fn letter(&self, occupant: Occupant) -> char {
        match occupant {
            Occupant::Empty => '.',
            Occupant::Rock => '#',
            Occupant::Creature(species) => self.species[usize::from(species)].letter,
        }
    }

    /// A species' letter counts in either case.
    pub fn occupant_for(&self, letter: char) -> Option<Occupant> {
        match letter {
            // The game's screen shows a middle dot, and pasted text often has no-break spaces.
            '.' | ' ' | '·' | '\u{a0}' => Some(Occupant::Empty),
            '#' => Some(Occupant::Rock),
            _ => {
                let found =
                    self.species.iter().position(|species| is_same_letter(species.letter, letter));
                found.map(|species| Occupant::Creature(species as u8))
            }
        }
    }

    /// The lines of a map of this model's size, each with its line end.
    pub fn map_lines(
        &self,
        occupant: impl Fn(Position) -> Occupant,
    ) -> impl Iterator<Item = String> {
        (0..self.size.height).map(move |y| {
            (0..self.size.width)
                .map(|x| self.letter(occupant(Position::new(x, y))))
                .chain(['\n'])
                .collect()
        })
    }

    /// Reads a map in this model's letters. The lines have no line ends.
    pub fn read_map(
        &self,
        lines: impl Iterator<Item = Result<String, String>>,
    ) -> Result<Map, ModelError> {
        let mut rows = Vec::new();
        let (mut cells, mut checked_cells) = (0, CELLS_BETWEEN_MEMORY_CHECKS / 4);
        let (mut has_begun, mut frame_bottom) = (false, None);
        for (index, line) in lines.enumerate() {
            let line = line?;
            let row = self
                .read_row(&line)
                .map_err(|message| ModelError { line: Some(index + 1), message })?;
            if !line.trim().is_empty() {
                if frame_bottom.is_some() {
                    let message =
                        "only a frame's top and bottom can be of -; use # for a rock".to_owned();
                    return Err(ModelError { line: frame_bottom, message });
                }
                frame_bottom = (row.is_none() && has_begun).then_some(index + 1);
                has_begun = true;
            }
            cells += row.as_ref().map_or(0, |row| row.codes.len() as u64);
            if index >= 2 * Size::MAX_SIDE as usize || cells > Size::MAX_CELLS {
                return Err("it has more than 65,535 rows or 1,000,000,000 cells"
                    .to_owned()
                    .into());
            }
            if cells >= checked_cells {
                checked_cells = cells + CELLS_BETWEEN_MEMORY_CHECKS;
                check_memory(2 * CELLS_BETWEEN_MEMORY_CHECKS).map_err(|error| error.to_string())?;
            }
            rows.extend(row);
        }
        drop_stray_space(&mut rows);
        if rows.iter().any(|row| row.dotted) && rows.iter().all(|row| row.spaced) {
            // The game's screen shows a grid like this, and many people type one so.
            rows.iter_mut()
                .for_each(|row| row.codes = row.codes.iter().copied().step_by(2).collect());
        }
        let width = rows.iter().map(|row| row.codes.len()).max().unwrap_or(0);
        if width == 0 {
            return Err(
                format!("it is empty; a map has a row a line, of {}", self.map_key()).into()
            );
        }
        let size = Size::new(width as u32, rows.len() as u32);
        size.check_limits()?;
        let mut codes = Vec::new();
        reserve(&mut codes, width * rows.len()).map_err(|error| error.to_string())?;
        for mut row in rows {
            row.codes.resize(width, Occupant::Empty.code());
            codes.append(&mut row.codes);
        }
        Ok(Map::new(size, codes))
    }

    /// It is `None` for the top or bottom of a frame.
    fn read_row(&self, line: &str) -> Result<Option<Row>, String> {
        let trimmed = line.trim();
        if trimmed.contains('-') && trimmed.chars().all(|c| "-+| ".contains(c)) {
            return Ok(None);
        }
        let (inside, skipped) = match trimmed.strip_prefix('|') {
            Some(rest) => (
                rest.strip_suffix('|').unwrap_or(rest),
                line.chars().take_while(|&c| c != '|').count() + 1,
            ),
            None => (line.trim_end_matches('\t'), 0),
        };
        let mut codes = Vec::with_capacity(inside.len());
        for (index, letter) in inside.chars().enumerate() {
            let occupant = self.occupant_for(letter).ok_or_else(|| {
                format!(
                    "column {}: '{letter}' is not a cell; use {}",
                    skipped + index + 1,
                    self.map_key()
                )
            })?;
            codes.push(occupant.code());
        }
        let framed = skipped > 0;
        let typed = if framed { codes.len() } else { inside.trim_end().chars().count() };
        let spaced = inside
            .trim_end()
            .chars()
            .enumerate()
            .all(|(index, letter)| (letter == ' ') == (index % 2 == 1));
        Ok(Some(Row { codes, typed, spaced, framed, dotted: inside.contains(['.', '·']) }))
    }

    fn map_key(&self) -> String {
        let entry = |species: &super::definition::Species| {
            format!("{} ({}), ", species.letter, species.name.to_lowercase())
        };
        self.species.iter().map(entry).collect::<String>() + "# (rock), and . or space (empty)"
    }
}

pub fn is_same_letter(first: char, second: char) -> bool {
    first.eq_ignore_ascii_case(&second)
        || (!first.is_ascii() && first.to_lowercase().eq(second.to_lowercase()))
}

/// Where empty cells are spaces, a blank line is a row. Where they are drawn, it is only layout.
fn drop_stray_space(rows: &mut Vec<Row>) {
    while rows.last().is_some_and(|row| row.codes.is_empty()) {
        rows.pop();
    }
    let uneven = rows.windows(2).any(|pair| pair[0].codes.len() != pair[1].codes.len());
    let typed_widths = || rows.iter().map(|row| row.typed).filter(|&typed| typed > 0);
    let drawn_in_full = rows.iter().any(|row| row.framed || row.dotted)
        && typed_widths().min() == typed_widths().max();
    if drawn_in_full && (uneven || rows.iter().all(|row| row.typed > 0)) {
        rows.retain(|row| row.typed > 0);
        for row in rows {
            row.codes.truncate(row.typed);
        }
    }
}
