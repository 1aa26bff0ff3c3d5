//! `.txt`: `WIDTH HEIGHT`, then `X Y` for each live cell. Such files run to hundreds of megabytes.

use std::io::{BufRead, Read, Write};

use anyhow::{Context, Result};

use super::lines::{Lines, parse_pair};
use super::{Pattern, board_size, check_place};
use greenfly::life::{Area, Cells, Edges};

pub fn read(input: &mut dyn Read) -> Result<Pattern> {
    let mut lines = Lines::new(input)?;
    let size = loop {
        let header = lines.next(|line, _| {
            parse_pair(line, "WIDTH HEIGHT")?
                .map(|(width, height)| board_size(width, height))
                .transpose()
        })?;
        if let Some(size) = header.context("it is empty; the first line must be WIDTH HEIGHT")? {
            break size;
        }
    };
    let (mut cells, area) = (Cells::default(), Area::of(size));
    loop {
        let (buffer, mut used, mut count) = (lines.input.fill_buf()?, 0, 0);
        while let Some((point, length)) =
            parse_plain_line(&buffer[used..]).filter(|(point, _)| area.contains(*point))
        {
            cells.set(point, true)?;
            (used, count) = (used + length, count + 1);
        }
        lines.input.consume(used);
        lines.number += count;
        let any_line = |line: &str, _| match parse_pair(line, "X Y")? {
            Some(point) => {
                check_place(point, Edges::Dead(size)).and_then(|()| Ok(cells.set(point, true)?))
            }
            None => Ok(()),
        };
        if lines.next(any_line)?.is_none() {
            let note = lines.cut_short_note(|| Some(cells.bounds()?.last().1));
            return Ok(Pattern { note, ..Pattern::on_board(cells, size) });
        }
    }
}

/// Parses two numbers of up to seven digits with one space between them, and returns them with the
/// line's length.
#[inline]
fn parse_plain_line(text: &[u8]) -> Option<((i64, i64), usize)> {
    let text: &[u8; 16] = text.first_chunk()?;
    let (x, first) = digits(text, b' ')?;
    let (y, second) = digits(&text[first..], b'\n')?;
    Some(((x, y), first + second))
}

/// Parses a number from eight bytes at once. The length that it returns counts the byte that ends
/// the number.
#[inline]
fn digits(text: &[u8], end: u8) -> Option<(i64, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    // Digits become their values, and any other byte 10 or more. The first is the lowest byte.
    let bytes = u64::from_le_bytes(*text.first_chunk()?) ^ (EACH_BYTE * b'0' as u64);
    // Adding 118 sets the top bit of a byte from 10 up, if it is not set already.
    let not_digits = (bytes.wrapping_add(EACH_BYTE * 118) | bytes) & (EACH_BYTE * 0x80);
    let count = not_digits.trailing_zeros() as usize / 8;
    if !(1..8).contains(&count) || text[count] != end {
        return None;
    }
    // The shift drops what follows the number, and gives it leading zeros up to eight digits.
    let ones = bytes << (64 - 8 * count);
    // Each step joins neighbouring groups of digits: 1 2 3 4 to 12 34, and that to 1234.
    let twos = (ones.wrapping_mul(10) + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100) + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    let eight = (fours.wrapping_mul(10_000) + (fours >> 32)) & 0xffff_ffff;
    Some((eight as i64, count + 1))
}

/// A number as text, and its length. All 16 bytes are always copied, which is quicker.
#[derive(Clone, Copy)]
struct NumberText([u8; 16], usize);

impl NumberText {
    fn new(number: i64, end: u8) -> Self {
        let (mut bytes, mut digits) = ([end; 16], itoa::Buffer::new());
        let digits = digits.format(number).as_bytes();
        bytes[..digits.len()].copy_from_slice(digits);
        Self(bytes, digits.len() + 1)
    }

    /// Returns where the text ends. The buffer must have room.
    #[inline(always)]
    fn put(&self, buffer: &mut [u8], at: usize) -> usize {
        if let Some(room) = buffer[at..].first_chunk_mut() {
            *room = self.0;
        }
        at + self.1
    }
}

pub fn write(out: &mut dyn Write, cells: &Cells, area: Area) -> Result<()> {
    const BUFFER: usize = 1 << 18;
    /// The text of this many columns is made in advance. A billion would not fit in memory.
    const PREPARED_COLUMNS: u64 = 50_000;
    /// The most text for one word of 64 cells, at two numbers each. The buffer is emptied only
    /// between words.
    const WORD_BYTES: usize = 64 * 2 * 16;
    writeln!(out, "{} {}", area.width, area.height)?;
    let columns: Vec<NumberText> =
        (0..area.width.min(PREPARED_COLUMNS) as i64).map(|x| NumberText::new(x, b' ')).collect();
    let (mut buffer, mut used) = (vec![0; BUFFER + WORD_BYTES], 0);
    let (mut row_y, mut row) = (area.corner.1, NumberText::new(0, b'\n'));
    for ((left, y), mut word) in cells.words() {
        if y != row_y {
            (row_y, row) = (y, NumberText::new(y - area.corner.1, b'\n'));
        }
        while word != 0 {
            let x = left + i64::from(word.trailing_zeros()) - area.corner.0;
            word &= word - 1;
            used = match columns.get(x as usize) {
                Some(column) => column.put(&mut buffer, used),
                None => NumberText::new(x, b' ').put(&mut buffer, used),
            };
            used = row.put(&mut buffer, used);
        }
        if used >= BUFFER {
            out.write_all(&buffer[..std::mem::take(&mut used)])?;
        }
    }
    Ok(out.write_all(&buffer[..used])?)
}
