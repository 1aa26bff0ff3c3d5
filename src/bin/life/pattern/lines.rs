//! What the text formats share: numbered lines, and the numbers on them.

use std::io::{BufRead, BufReader, Chain, Cursor, Read};

use anyhow::{Context, Result, anyhow};

use greenfly::formats::plain_text::{PlainText, decode, read_line};
use greenfly::machine::check_memory;
use greenfly::text::clipped;

const BUFFER: usize = 1 << 18;
/// The limit is high because a recording has a whole frame on one line.
const LONGEST_LINE: usize = 512 << 20;

pub struct Lines<'a> {
    pub input: BufReader<Chain<Cursor<Vec<u8>>, PlainText<'a>>>,
    /// The number of the line last read.
    pub number: u64,
    /// The last field of the file, once it is read, if no line end follows it.
    pub unfinished_field: Option<String>,
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a mut dyn Read) -> Result<Self> {
        // The start is read in full now, so that a short read cannot cut the preview.
        let (mut text, mut start) = (PlainText::new(input)?, Vec::new());
        text.longest_line = LONGEST_LINE;
        text.by_ref().take(BUFFER as u64).read_to_end(&mut start)?;
        Ok(Self {
            input: BufReader::with_capacity(BUFFER, Cursor::new(start).chain(text)),
            number: 0,
            unfinished_field: None,
        })
    }

    /// Returns the start of the text, and leaves it unread.
    pub fn preview(&mut self) -> Result<String> {
        Ok(decode(self.input.fill_buf()?))
    }

    /// Gives `read` the next line without its line end, and adds the line's number to an error.
    pub fn next<T>(&mut self, read: impl FnOnce(&str, u64) -> Result<T>) -> Result<Option<T>> {
        let line = read_line(&mut self.input)?;
        if line.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        // Decoding and parsing may copy the line.
        let copies = if line.is_ascii() { 2 } else { 6 };
        check_memory(copies * line.len() as u64)
            .with_context(|| format!("line {} is too long", self.number))?;
        let line = String::from_utf8(line).unwrap_or_else(|error| decode(error.as_bytes()));
        if !line.ends_with('\n') {
            self.unfinished_field = fields(&line).last().map(clipped);
        }
        read(line.trim_end_matches('\n'), self.number)
            .with_context(|| format!("line {}", self.number))
            .map(Some)
    }

    pub fn each(&mut self, mut read: impl FnMut(&str, u64) -> Result<()>) -> Result<()> {
        while self.next(&mut read)?.is_some() {}
        Ok(())
    }

    /// Warns of a list of cells that stops in the middle of a number. Programs write such lists in
    /// order, so a whole last number has at least as many digits as `largest`.
    pub fn cut_short_note(&self, largest: impl FnOnce() -> Option<i64>) -> Option<String> {
        let last: u64 = self.unfinished_field.as_ref()?.parse().ok()?;
        (last.max(1).ilog10() < largest()?.checked_ilog10()?).then(|| {
            format!("it stops without a line end, so its last number, {last}, may be cut short")
        })
    }
}

pub fn quoted(text: &str) -> String {
    format!("'{}'", clipped(text))
}

pub fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// Splits a line at spaces, commas and semicolons, leaving out any comment.
pub fn fields(line: &str) -> impl Iterator<Item = &str> {
    without_comment(line)
        .split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
        .filter(|field| !field.is_empty())
}

/// Parses `3`, and also `3.0` and `3.000e+00` as NumPy writes them.
pub fn parse_integer(field: &str) -> Result<i64> {
    let real = || {
        field
            .parse::<f64>()
            .ok()
            .filter(|real| real.fract() == 0.0 && real.abs() < 1e15)
            .map(|real| real as i64)
    };
    field
        .parse()
        .ok()
        .filter(|number: &i64| number.unsigned_abs() <= 1 << 61)
        .or_else(real)
        .with_context(|| format!("{} is not a whole number", quoted(field)))
}

pub fn parse_pair(line: &str, expected: &str) -> Result<Option<(i64, i64)>> {
    match fields(line).take(3).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [first, second] => parse_integer(first)
            .and_then(|first| Ok(Some((first, parse_integer(second)?))))
            .with_context(|| format!("expected {expected}")),
        _ => Err(anyhow!("expected two numbers, {expected}, and found {}", quoted(line))),
    }
}
