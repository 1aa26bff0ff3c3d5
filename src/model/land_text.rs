//! A land as text: a row a line, or rows joined with `/`, in the habitats' letters and `#` for rock.

use super::definition::{Habitat, Model};
use super::land::Land;
use super::map_text::is_same_letter;
use crate::grid::Size;
use crate::machine::reserve;

#[doc(hidden)]
impl Model {
    /// Blank lines, and spaces anywhere, are only layout.
    pub fn read_land(&self, text: &str) -> Result<Land, String> {
        if self.habitats.is_empty() {
            return Err("it needs habitats; add a [[habitats]] for each of its letters".to_owned());
        }
        let (mut codes, mut width, mut height) = (Vec::new(), None, 0);
        reserve(&mut codes, text.len()).map_err(|error| error.to_string())?;
        for row in text.split(['\n', '/']).filter(|row| !row.trim().is_empty()) {
            let start = codes.len();
            height += 1;
            for letter in row.chars().filter(|letter| !letter.is_whitespace()) {
                let code = self.habitat_for(letter).ok_or_else(|| {
                    let column = codes.len() - start + 1;
                    format!(
                        "row {height}, column {column}: '{letter}' is not a habitat; use {}",
                        self.land_key()
                    )
                })?;
                codes.push(code);
            }
            let (length, first) = (codes.len() - start, *width.get_or_insert(codes.len()));
            if length != first {
                return Err(format!(
                    "row {height} has a length of {length}, and row 1 of {first}; make them alike"
                ));
            }
        }
        let width =
            width.ok_or_else(|| format!("it is empty; write rows of {}", self.land_key()))?;
        let size = Size::new(u32::try_from(width).unwrap_or(u32::MAX), height);
        size.check_limits()?;
        Ok(Land::new(size, codes))
    }

    fn habitat_for(&self, letter: char) -> Option<u8> {
        let habitat =
            self.habitats.iter().position(|habitat| is_same_letter(habitat.letter, letter));
        habitat.map(|index| index as u8).or((letter == '#').then_some(Land::ROCK))
    }

    /// The text that [`Model::read_land`] reads back, with `/` between its rows.
    pub fn land_text(&self, land: &Land) -> String {
        let letter =
            |&code: &u8| self.habitats.get(usize::from(code)).map_or('#', |habitat| habitat.letter);
        land.rows()
            .map(|row| row.iter().map(letter).collect::<String>())
            .collect::<Vec<_>>()
            .join("/")
    }

    fn land_key(&self) -> String {
        let entry =
            |habitat: &Habitat| format!("{} ({}), ", habitat.letter, habitat.name.to_lowercase());
        self.habitats.iter().map(entry).collect::<String>() + "and # (rock)"
    }
}
