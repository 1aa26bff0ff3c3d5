//! `.golf` and `.golfr`: a square board's side, then cells as row × side + column.

use std::io::{Read, Write};

use anyhow::{Context, Result, ensure};

use super::lines::{Lines, fields, parse_integer, without_comment};
use super::{Pattern, board_size};
use greenfly::grid::Size;
use greenfly::life::{Area, Cells};
use greenfly::text::joined;

/// Reads the board's side. In the older form every cell is on the same line, and those are read
/// too.
fn read_side(lines: &mut Lines, cells: &mut Cells) -> Result<Size> {
    loop {
        let header = lines.next(|line, _| {
            let (side, indices) =
                without_comment(line).split_once(':').unwrap_or((without_comment(line), ""));
            if side.is_empty() {
                return Ok(None);
            }
            let side = parse_integer(side.trim()).context("expected the board's side")?;
            let size = board_size(side, side)?;
            read_indices(indices, size, cells).map(|()| Some(size))
        })?;
        if let Some(size) =
            header.context("it is empty; the first line must be the board's side")?
        {
            return Ok(size);
        }
    }
}

fn read_indices(line: &str, size: Size, cells: &mut Cells) -> Result<()> {
    fields(line).try_for_each(|field| {
        let (index, side) = (parse_integer(field)?, i64::from(size.width));
        ensure!(
            (0..side * side).contains(&index),
            "the cell {index} is outside the {size} board, whose last is {}",
            side * side - 1
        );
        Ok(cells.set((index % side, index / side), true)?)
    })
}

pub(super) fn read(input: &mut dyn Read) -> Result<Pattern> {
    let (mut lines, mut cells) = (Lines::new(input)?, Cells::default());
    let size = read_side(&mut lines, &mut cells)?;
    lines.each(|line, _| read_indices(line, size, &mut cells))?;
    let note = lines.cut_short_note(|| Some(cells.bounds()?.last().1 * i64::from(size.width)));
    Ok(Pattern { note, ..Pattern::on_board(cells, size) })
}

/// A recording, read a frame at a time.
pub struct Frames<'a> {
    lines: Lines<'a>,
    pub size: Size,
    frames_of_one_cell: u64,
    has_larger_frame: bool,
}

impl<'a> Frames<'a> {
    pub fn new(input: &'a mut dyn Read) -> Result<Self> {
        let mut lines = Lines::new(input)?;
        let size = read_side(&mut lines, &mut Cells::default())?;
        Ok(Self { lines, size, frames_of_one_cell: 0, has_larger_frame: false })
    }

    pub fn next_frame(&mut self) -> Result<Option<Cells>> {
        self.lines.next(|line, _| {
            let (mut cells, count) = (Cells::default(), fields(line).take(2).count());
            self.frames_of_one_cell += u64::from(count == 1);
            self.has_larger_frame |= count > 1;
            read_indices(line, self.size, &mut cells).map(|()| cells)
        })
    }

    /// Returns any warning about the recording. Call it once every frame has been read.
    pub fn note(&self) -> Option<String> {
        let is_cut = self.lines.unfinished_field.as_ref().map(|last| {
            format!(
                "it stops without a line end, so its last frame may be cut short, \
                 and the number {last} with it"
            )
        });
        let is_list = (self.frames_of_one_cell > 1 && !self.has_larger_frame).then(|| {
            "each line is read as a frame, and none has more than one cell; \
             if the lines are the cells of one board, rename the file to end in .golf"
                .to_owned()
        });
        joined([is_cut, is_list])
    }
}

pub(super) fn read_last_frame(input: &mut dyn Read) -> Result<Pattern> {
    let (mut frames, mut last) = (Frames::new(input)?, None);
    while let Some(frame) = frames.next_frame()? {
        last = Some(frame);
    }
    let cells = last.context("it has no frames")?;
    Ok(Pattern { note: frames.note(), ..Pattern::on_board(cells, frames.size) })
}

fn indices(cells: &Cells, square: Area) -> impl Iterator<Item = i64> {
    let index =
        move |(x, y): (i64, i64)| (y - square.corner.1) * square.width as i64 + x - square.corner.0;
    cells.live().filter(move |&point| square.contains(point)).map(index)
}

pub fn write_size(out: &mut dyn Write, square: Area) -> Result<()> {
    Ok(writeln!(out, "{}", square.width)?)
}

pub(super) fn write(out: &mut dyn Write, cells: &Cells, square: Area) -> Result<()> {
    write_size(out, square)?;
    Ok(indices(cells, square).try_for_each(|index| writeln!(out, "{index}"))?)
}

/// A frame of up to a mebibyte takes one write, so that a killed program leaves whole frames.
pub fn write_frame(out: &mut dyn Write, cells: &Cells, square: Area) -> Result<()> {
    let (mut line, mut digits) = (Vec::new(), itoa::Buffer::new());
    for index in indices(cells, square) {
        if line.len() >= 1 << 20 {
            out.write_all(&line)?;
            line.clear();
        }
        line.extend(digits.format(index).bytes().chain([b',']));
    }
    line.pop();
    line.push(b'\n');
    Ok(out.write_all(&line)?)
}
