//! Decides whether `1,234` is over a thousand or under two. The rest of the file usually tells.

use anyhow::{Result, bail, ensure};

use super::numbers::{DecimalMark, Number};
use greenfly::machine::reserve;

pub struct Decimals {
    mark: Option<DecimalMark>,
    /// The index among the cells and the mark of each number read before the decimal mark was known.
    ambiguous: Vec<(usize, DecimalMark)>,
    first_ambiguous_line: u64,
}

fn thousands(value: f64) -> f64 {
    (value * 1000.0).round()
}

impl Decimals {
    pub fn new(mark: Option<DecimalMark>) -> Self {
        Self { mark, ambiguous: Vec::new(), first_ambiguous_line: 0 }
    }

    #[inline]
    pub fn value(&mut self, number: Number, index: usize, line: u64) -> Result<f64> {
        match (number, self.mark) {
            (Number::Plain(value), _) => Ok(value),
            (Number::NeedsMark(value, needed), _) => {
                let mark = *self.mark.get_or_insert(needed);
                ensure!(
                    mark == needed,
                    "line {line}: {value} is written for a decimal {}, but the table uses a decimal {}",
                    needed.name(),
                    mark.name()
                );
                Ok(value)
            }
            (Number::Ambiguous(value, used), Some(mark)) => {
                Ok(if used == mark { value } else { thousands(value) })
            }
            (Number::Ambiguous(value, used), None) => {
                if self.ambiguous.is_empty() {
                    self.first_ambiguous_line = line;
                }
                reserve(&mut self.ambiguous, 1)?;
                self.ambiguous.push((index, used));
                Ok(value)
            }
        }
    }

    /// Corrects the numbers that were ambiguous.
    pub fn resolve(
        self,
        cells: &mut [f64],
        width: usize,
        delimiter: u8,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let Some(&(index, used)) = self.ambiguous.first() else {
            return Ok(());
        };
        let (line, value) = (self.first_ambiguous_line, cells[index]);
        let column = index % width;
        let written =
            format!("{value:.3}").replace('.', if used == DecimalMark::Comma { "," } else { "." });
        // Counts that are whole until they pass 999 are not decimals.
        let all_have_marks = |column: usize| {
            let marked = self.ambiguous.iter().filter(|cell| cell.0 % width == column).count();
            marked == cells.chunks_exact(width).filter(|row| !row[column].is_nan()).count()
        };
        let mark = match (self.mark, used, delimiter) {
            (Some(mark), ..) => mark,
            (None, DecimalMark::Point, b',') => DecimalMark::Point,
            (None, DecimalMark::Point, b'\t' | b' ' | b'|') | (None, DecimalMark::Comma, b';')
                if all_have_marks(column) =>
            {
                used
            }
            (None, DecimalMark::Comma, b',') if !all_have_marks(column) => {
                notes.push(format!(
                    "line {line}: took '{written}' as {}; if it is {value}, use --decimal comma",
                    thousands(value)
                ));
                DecimalMark::Point
            }
            _ => bail!(
                "line {line}: '{written}' could be {value} or {}; say which with --decimal point or --decimal comma",
                thousands(value)
            ),
        };
        for (index, _) in self.ambiguous.into_iter().filter(|cell| cell.1 != mark) {
            cells[index] = thousands(cells[index]);
        }
        Ok(())
    }
}
