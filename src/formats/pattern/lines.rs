//! What the text formats share: numbered lines, and the comments that keep a board and a rule.

use std::io::{BufRead, BufReader, Chain, Cursor, Read, Write};

use anyhow::{Context, Result, anyhow};

use super::{Pattern, board_size};
use crate::formats::plain_text::{PlainText, decode};
use crate::life::{Board, Edges, Rule};
use crate::text::clipped;

pub const MACROCELL: &str =
    "it is a macrocell file ([M2]), which is not supported; save it from Golly as RLE";

const BUFFER: usize = 1 << 18;
/// A recording has a whole frame on a line.
const LONGEST_LINE: usize = 512 << 20;

pub struct Lines<'a> {
    pub input: BufReader<Chain<Cursor<Vec<u8>>, PlainText<'a>>>,
    /// Of the line last read.
    pub number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a mut dyn Read) -> Result<Self> {
        // Read ahead in full, so that the preview is never short.
        let (mut text, mut start) = (PlainText::new(input)?, Vec::new());
        text.longest_line = LONGEST_LINE;
        text.by_ref().take(BUFFER as u64).read_to_end(&mut start)?;
        Ok(Self {
            input: BufReader::with_capacity(BUFFER, Cursor::new(start).chain(text)),
            number: 0,
        })
    }

    /// The start of the text, which is left unread.
    pub fn preview(&mut self) -> Result<String> {
        Ok(decode(self.input.fill_buf()?))
    }

    /// Gives `read` the next line without its line end, and adds the line's number to an error.
    pub fn next<T>(&mut self, read: impl FnOnce(&str, u64) -> Result<T>) -> Result<Option<T>> {
        let mut line = Vec::new();
        if self.input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        read(decode(&line).trim_end_matches('\n'), self.number)
            .with_context(|| format!("line {}", self.number))
            .map(Some)
    }

    pub fn each(mut self, mut read: impl FnMut(&str, u64) -> Result<()>) -> Result<()> {
        while self.next(&mut read)?.is_some() {}
        Ok(())
    }
}

pub fn quoted(text: &str) -> String {
    format!("'{}'", clipped(text))
}

pub fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// Without a comment, and between spaces, commas or semicolons.
pub fn fields(line: &str) -> impl Iterator<Item = &str> {
    without_comment(line)
        .split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
        .filter(|field| !field.is_empty())
}

/// `3`, and also `3.0` and `3.000e+00` as NumPy writes them.
pub fn whole(field: &str) -> Result<i64> {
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
        .filter(|whole: &i64| whole.unsigned_abs() < 1 << 61)
        .or_else(real)
        .with_context(|| format!("{} is not a whole number", quoted(field)))
}

pub fn pair(line: &str, expected: &str) -> Result<Option<(i64, i64)>> {
    match fields(line).take(3).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [first, second] => whole(first)
            .and_then(|first| Ok(Some((first, whole(second)?))))
            .with_context(|| format!("expected {expected}")),
        _ => Err(anyhow!("expected two numbers, {expected}, and found {}", quoted(line))),
    }
}

pub fn rule_on_line(text: &str, line: u64) -> Option<Result<Rule>> {
    Some(text.parse().map_err(|fault: String| anyhow!("line {line}: {fault}")))
}

/// For formats with no place of their own for a board or a rule.
pub fn write_remarks(out: &mut dyn Write, start: &str, board: &Board) -> Result<()> {
    if let Some(size) = board.edges().size() {
        writeln!(out, "{start}Board {size} {}", board.edges().name())?;
    }
    if board.rule() != Rule::CONWAY {
        writeln!(out, "{start}Rule {}", board.rule())?;
    }
    Ok(())
}

pub fn read_remark(text: &str, line: u64, pattern: &mut Pattern) {
    if let ["Board", size, name] = text.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        let size = size
            .parse::<crate::grid::Size>()
            .ok()
            .and_then(|size| board_size(size.width.into(), size.height.into()).ok());
        let mut kinds = size
            .into_iter()
            .flat_map(|size| [Edges::Dead(size), Edges::Frame(size), Edges::Wrap(size)]);
        pattern.edges = kinds.find(|edges| edges.name() == name).unwrap_or(pattern.edges);
    } else if let Some(rule) = declared_rule(text).filter(|word| looks_like_rule(word)) {
        pattern.rule = rule_on_line(rule, line);
    }
}

/// The word in `Rule WORD`. More words make it prose, unless there is a `:` or `=`.
fn declared_rule(remark: &str) -> Option<&str> {
    let (label, rest) = remark.trim().split_once([':', '=', ' ', '\t'])?;
    let mut words = rest.trim_start_matches([':', '=', ' ', '\t']).split_whitespace();
    let word = words.next().filter(|_| label.eq_ignore_ascii_case("rule"))?;
    let has_mark = remark.trim()[label.len()..].trim_start().starts_with([':', '=']);
    (has_mark || words.next().is_none()).then(|| word.trim_end_matches(['.', ',', ';']))
}

/// Supported or not. A comment such as `Rule 110` or `Rule: unknown` must not refuse a file.
fn looks_like_rule(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_digit = |c: char| c.is_ascii_digit();
    word.parse::<Rule>().is_ok()
        || (word.contains('/') && word.contains(is_digit))
        || word.strip_prefix(['b', 's', 'r']).is_some_and(|rest| rest.starts_with(is_digit))
        || (word.starts_with("map") && word.len() > 8)
        || word.ends_with("history")
}
